"""What a bot may import, playing on a server, and the ring's report. See docs/bots.md."""

from batallas.bots.imaginacion import Imaginada
from nucleo.mensajes.batalla import Vista
from pokebatalla.bots.catalogo import leer_catalogo
from taller.ayudas import Imaginacion, normal

__all__ = ["Imaginada", "Vista", "imaginar", "normal"]

imaginar = Imaginacion(leer_catalogo).imaginar
