"""The console fed from a pipe or a file: one line at a time, and plain text out."""

import os
import sys
from collections.abc import Callable, Iterator

from nucleo.texto import lineas_de
from pokebatalla.cliente import Cliente
from pokebatalla.consola.confianza import Confianza
from pokebatalla.consola.consejos import siguiente_paso
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.controlador import Controlador
from pokebatalla.consola.hilos import en_hilo
from pokebatalla.consola.pantalla import Pantalla, adaptar
from pokebatalla.consola.piezas import consejo


def leer_lineas(leer: Callable[[], bytes]) -> Iterator[str]:
    """The commands in a stream, each as soon as it is whole, however an editor saved them."""
    lineas = (linea.strip() for linea in lineas_de(iter(leer, b"")))
    return (linea for linea in lineas if linea and not linea.startswith("#"))


def escribir_llano(texto: str) -> None:
    sys.stdout.write(adaptar(texto, sys.stdout.encoding))
    sys.stdout.flush()


async def correr(cliente: Cliente, confianza: Confianza) -> int:
    """Run every line of stdin. The exit status is 1 if any of them failed."""
    contexto = Contexto()
    pantalla = Pantalla(escribir_llano, contexto)
    # Not through `sys.stdin`, whose lock a blocked thread would still hold at exit.
    lineas = leer_lineas(lambda: os.read(0, 65536) if sys.stdin else b"")
    fallo, aconsejado = False, ""
    async with Controlador(cliente, pantalla, contexto) as controlador:
        controlador.al_entrar = lambda: confianza.recordar(cliente)
        while (linea := await en_hilo(lambda: next(lineas, None))) is not None:
            pantalla.poner(f"> {controlador.ordenes.eco(linea)}")
            respuesta = await controlador.ejecutar(linea)
            await controlador.esperar_efecto(respuesta)
            fallo |= not respuesta.ok or controlador.sin_servidor
            if respuesta.orden == "salir" or controlador.sin_servidor:
                break
            if respuesta.ok and (paso := siguiente_paso(contexto)) not in (aconsejado, ""):
                pantalla.poner(consejo(aconsejado := paso))
    return int(fallo)
