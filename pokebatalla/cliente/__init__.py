"""The Python client, for the console and for bots. It imports no Django. See docs/client.md."""

from nucleo.comandos import Datos
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import Vista
from nucleo.mensajes.eventos import Evento
from pokebatalla.cliente.direcciones import normalizar
from pokebatalla.cliente.enlace import CertificadoRechazado
from pokebatalla.cliente.sesion import Cliente, Respuesta

__all__ = [
    "CertificadoRechazado",
    "Cliente",
    "Datos",
    "ErrorDeJuego",
    "Evento",
    "Respuesta",
    "Vista",
    "normalizar",
]
