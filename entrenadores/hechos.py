"""How every game reports what a trainer has done, for progress and homework.

    hechos.anotar(entrenador_id, hechos.Leccion("tipos"))

Call it in the transaction that does the thing, which must hold that trainer's lock, and outside
`sql.de_una_vez`. It takes no other lock. It may pay a task's prize, so read the balance afterwards.
Report every time: what adds nothing to the day's record is dropped here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import assert_never

from django.utils import timezone

from entrenadores import sentencias
from entrenadores.models import Hecho

Clase = Hecho.Clase
ENTRE_VISITAS = timedelta(minutes=15)


@dataclass(frozen=True, slots=True)
class Visita:
    """They signed in, or opened a client that was signed in."""


@dataclass(frozen=True, slots=True)
class Problema:
    """Any try at a problem that is no lesson's. A try shows the answer, so a day's first counts."""

    id: str
    tema: str
    correcto: bool


@dataclass(frozen=True, slots=True)
class Leccion:
    """They finished it, or tried one of its positions."""

    clave: str
    terminada: bool = True


@dataclass(frozen=True, slots=True)
class Ruta:
    """A battle of that day's route was won or lost, and left them with `etapas` won."""

    dia: date
    etapas: int


@dataclass(frozen=True, slots=True)
class Laberinto:
    """They entered it, or escaped."""

    clave: str
    escapo: bool


@dataclass(frozen=True, slots=True)
class Duelo:
    """They started a duel, or won its stage."""

    etapa: str
    superada: bool


@dataclass(frozen=True, slots=True)
class Taller:
    """A run of their bot ended. `nivel` is the exercise, and is empty for a free run."""

    nivel: str
    superado: bool


@dataclass(frozen=True, slots=True)
class Entrega:
    """They handed in a bot for the task with this `clave`."""

    tarea: str


@dataclass(frozen=True, slots=True)
class PracticaGanada:
    """It is told, and not stored: battles keep their own history, which progress reads."""

    bot: str
    variante: str


Guardable = Visita | Problema | Leccion | Ruta | Laberinto | Duelo | Taller | Entrega
Suceso = Guardable | PracticaGanada
Oyente = Callable[[int, Suceso], None]
_OYENTES: list[Oyente] = []


def anotar(entrenador_id: int, suceso: Suceso) -> None:
    if isinstance(suceso, PracticaGanada) or _guardar(entrenador_id, suceso):
        for oyente in _OYENTES:
            oyente(entrenador_id, suceso)


def escuchar(oyente: Oyente) -> Oyente:
    """A decorator. The function is called in the reporter's transaction, and must be brief."""
    _OYENTES.append(oyente)
    return oyente


def principio_de(dia: date) -> datetime:
    """When that day begins in the server's time zone."""
    return timezone.make_aware(datetime.combine(dia, time.min))


def _guardar(entrenador_id: int, suceso: Guardable) -> bool:
    """False if the day has one as good, or any try at that problem: no script fills the table."""
    ahora = timezone.now()
    desde = principio_de(timezone.localdate(ahora))
    if isinstance(suceso, Visita):
        desde = max(desde, ahora - ENTRE_VISITAS)
    clase, clave, valor = _columnas(suceso)
    tema, repetido = (suceso.tema, 0) if isinstance(suceso, Problema) else ("", valor)
    if sentencias.hay_hecho(entrenador_id, clase.value, clave, repetido, desde):
        return False
    sentencias.guardar_hecho(entrenador_id, clase.value, clave, tema, valor, ahora)
    return True


def _columnas(suceso: Guardable) -> tuple[Hecho.Clase, str, int]:
    match suceso:
        case Visita():
            return Clase.VISITA, "", 1
        case Problema(id, _, correcto):
            return Clase.PROBLEMA, id, int(correcto)
        case Leccion(clave, terminada):
            return Clase.LECCION, clave, int(terminada)
        case Ruta(dia, etapas):
            return Clase.RUTA, dia.isoformat(), etapas
        case Laberinto(clave, escapo):
            return Clase.LABERINTO, clave, int(escapo)
        case Duelo(etapa, superada):
            return Clase.DUELO, etapa, int(superada)
        case Taller(nivel, superado):
            return Clase.TALLER, nivel, int(superado)
        case Entrega(tarea):
            return Clase.ENTREGA, tarea, 1
    assert_never(suceso)
