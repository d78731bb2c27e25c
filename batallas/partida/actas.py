"""A running battle's rows: loading them, writing its log, and finding its players."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from batallas import sentencias
from batallas.models import LIBRE
from batallas.motor.dirigidos import Mando
from batallas.motor.relojes import Conexion
from batallas.variantes import CLASICA
from nodos.presencias import Direccion
from nucleo.bd import sql


class Ubicacion(NamedTuple):
    """Where a battle runs. `nodo` is None between its node's death and its adoption."""

    batalla: int
    nodo: int | None


class BatallaAjena(Exception):
    """The battle is not this node's: it has ended, or another node adopted it.

    Also when its log has got ahead of this run of it. Its next message starts it again.
    """


@dataclass(frozen=True, slots=True)
class BatallaGuardada:
    id: int
    creada: datetime
    jugadores: tuple[str, str]
    entrenadores: dict[int, int]  # By side. A bot has no entry.
    bot: str
    tiempo_turno: int
    instantanea: str
    semilla: str
    jugadas: str  # When it was loaded.
    proposito: str = LIBRE
    variante: str = CLASICA.nombre
    unicas: str = ""  # When it was loaded.
    dirigida: bool = False
    limite: int = 0
    reloj: str = ""  # When it was loaded.


@dataclass(frozen=True, slots=True)
class Publico:
    conexiones: dict[int, Conexion]  # By side.
    jugadores: dict[int, Direccion]  # By side, for those who are present.


def cargar(batalla_id: int, nodo_id: int) -> BatallaGuardada:
    filas = sentencias.acta(batalla_id, nodo_id)
    if not filas:
        raise BatallaAjena
    creada, uno, otro, *resto = filas[0][:-2]
    entrenadores = {lado: id for *_, lado, id in filas if id is not None}
    return BatallaGuardada(batalla_id, sql.fecha(creada), (uno, otro), entrenadores, *resto)


class Anotacion(NamedTuple):
    batalla_id: int
    nodo_id: int
    jugadas: str
    unicas: str
    reloj: str | None = None  # None for a battle with no limit.
    acceso: str = ""  # The digest of the chooser's token. Empty for a clock or a bot.
    mando: str = ""  # The `Mando` that the choice was accepted under. Empty if any will do.


def guardar_varias(anotaciones: list[Anotacion]) -> list[bool]:
    """Write those logs in one statement. Only PostgreSQL is given more than one.

    False for one that is another node's or has got further, or whose token or `mando` is no more.
    """
    if len(anotaciones) == 1:
        return [sentencias.guardar_jugadas(anotaciones[0])]
    guardadas = sentencias.guardar_varias(anotaciones)
    return [anotacion[:2] in guardadas for anotacion in anotaciones]


def mando(batalla_id: int) -> Mando:
    return Mando(sentencias.mando(batalla_id) or Mando.SEGUIR)


def publico(batalla_id: int) -> Publico:
    hallado = Publico({}, {})
    for lado, nodo, conexion in sentencias.conexiones(batalla_id):
        if nodo is None:
            hallado.conexiones[lado] = Conexion.AUSENTE if conexion is None else Conexion.CORTADA
        else:
            hallado.conexiones[lado] = Conexion.PRESENTE
            hallado.jugadores[lado] = Direccion(nodo, conexion)
    return hallado


def ubicar(entrenador_id: int) -> Ubicacion | None:
    """The battle that a trainer is playing."""
    fila = sentencias.batalla_de(entrenador_id)
    return Ubicacion(*fila) if fila else None
