"""A running battle's rows: loading them, writing its log, and finding its players."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import orjson

from batallas.models import LIBRE
from batallas.motor.dirigidos import Mando
from batallas.motor.relojes import Conexion
from batallas.variantes import CLASICA
from entrenadores.vigencia import VIGENTE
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
    filas = sql.filas(
        """SELECT b.creada, b.jugador1, b.jugador2, b.bot, b.tiempo_turno, b.instantanea,
                  b.semilla, e.jugadas, b.proposito, b.variante, e.unicas,
                  b.dirigida, b.limite, e.reloj, p.lado, p.entrenador_id
           FROM batallas_encurso e
           JOIN batallas_batalla b ON b.id = e.batalla_id
           LEFT JOIN batallas_puesto p ON p.batalla_id = b.id
           WHERE e.batalla_id = %s AND e.nodo_id = %s""",
        *(batalla_id, nodo_id),
    )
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


# A write that was sent on a connection since lost may arrive after later ones, and commit alone.
_AVANZA = "(length(replace(jugadas, '.', '')) < length(replace({0}, '.', '')) OR jugadas = {0})"
_SIGUE_DENTRO = f"({{0}} = '' OR {VIGENTE.format('{0}')})"
_GUARDAR = f"""
    UPDATE batallas_encurso SET jugadas = %s, unicas = %s, reloj = coalesce(%s, reloj)
    WHERE batalla_id = %s AND nodo_id = %s AND {_AVANZA.format("%s")}
      AND {_SIGUE_DENTRO.format("%s")}"""
_GUARDAR_VARIAS = f"""
    UPDATE batallas_encurso e
    SET jugadas = n ->> 2, unicas = n ->> 3, reloj = coalesce(n ->> 4, reloj)
    FROM jsonb_array_elements(%s::jsonb) n
    WHERE e.batalla_id = (n ->> 0)::bigint AND e.nodo_id = (n ->> 1)::bigint
      AND {_AVANZA.format("(n ->> 2)")} AND {_SIGUE_DENTRO.format("(n ->> 5)")}
    RETURNING e.batalla_id, e.nodo_id"""


def guardar(
    batalla_id: int, nodo_id: int, jugadas: str, unicas: str, reloj: str | None, acceso: str
) -> bool:
    """Write the log. False if it is another node's, has got further, or the token has died."""
    cambios = jugadas, unicas, reloj
    return bool(
        sql.ejecutar(_GUARDAR, *cambios, batalla_id, nodo_id, jugadas, jugadas, acceso, acceso)
    )


def guardar_varias(anotaciones: list[Anotacion]) -> list[bool]:
    """`guardar` for each, in one statement. Only PostgreSQL is given more than one."""
    if len(anotaciones) == 1:
        return [guardar(*anotaciones[0])]
    guardadas = set(sql.filas(_GUARDAR_VARIAS, orjson.dumps(anotaciones, default=tuple).decode()))
    return [anotacion[:2] in guardadas for anotacion in anotaciones]


def mando(batalla_id: int) -> Mando:
    dado = sql.valor("SELECT mando FROM batallas_mandodebatalla WHERE batalla_id = %s", batalla_id)
    return Mando(dado or Mando.SEGUIR)


def publico(batalla_id: int) -> Publico:
    filas = sql.filas(
        """SELECT s.lado, p.nodo_id, p.conexion FROM batallas_puesto s
           LEFT JOIN batallas_presencia p ON p.entrenador_id = s.entrenador_id
           WHERE s.batalla_id = %s""",
        batalla_id,
    )
    hallado = Publico({}, {})
    for lado, nodo, conexion in filas:
        if nodo is None:
            hallado.conexiones[lado] = Conexion.AUSENTE if conexion is None else Conexion.CORTADA
        else:
            hallado.conexiones[lado] = Conexion.PRESENTE
            hallado.jugadores[lado] = Direccion(nodo, conexion)
    return hallado


def ubicar(entrenador_id: int) -> Ubicacion | None:
    """The battle that a trainer is playing."""
    fila = sql.fila(
        "SELECT e.batalla_id, e.nodo_id FROM batallas_puesto s"
        " JOIN batallas_encurso e ON e.batalla_id = s.batalla_id WHERE s.entrenador_id = %s",
        entrenador_id,
    )
    return Ubicacion(*fila) if fila else None
