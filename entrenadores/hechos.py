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
    """They finished it."""

    clave: str


@dataclass(frozen=True, slots=True)
class Ruta:
    """A battle of that day's route was won or lost, and left them with `etapas` won."""

    dia: date
    etapas: int


@dataclass(frozen=True, slots=True)
class Laberinto:
    clave: str
    escapo: bool


@dataclass(frozen=True, slots=True)
class Duelo:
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

    batalla: int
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
    """False if it repeats what is there, so that no script can fill the table."""
    fila = _fila(suceso)
    fila.entrenador_id, fila.fecha = entrenador_id, timezone.now()
    desde = principio_de(timezone.localdate(fila.fecha))
    if isinstance(suceso, Visita):
        desde = max(desde, fila.fecha - ENTRE_VISITAS)
    iguales = Hecho.objects.filter(
        entrenador=entrenador_id, clase=fila.clase, fecha__gte=desde, clave=fila.clave
    )
    if not isinstance(suceso, Problema):
        iguales = iguales.filter(valor=fila.valor)
    if iguales.exists():
        return False
    fila.save()
    return True


def _fila(suceso: Guardable) -> Hecho:
    match suceso:
        case Visita():
            return Hecho(clase=Clase.VISITA, valor=1)
        case Problema(id, tema, correcto):
            return Hecho(clase=Clase.PROBLEMA, clave=id, tema=tema, valor=int(correcto))
        case Leccion(clave):
            return Hecho(clase=Clase.LECCION, clave=clave, valor=1)
        case Ruta(dia, etapas):
            return Hecho(clase=Clase.RUTA, clave=dia.isoformat(), valor=etapas)
        case Laberinto(clave, escapo):
            return Hecho(clase=Clase.LABERINTO, clave=clave, valor=int(escapo))
        case Duelo(etapa, superada):
            return Hecho(clase=Clase.DUELO, clave=etapa, valor=int(superada))
        case Taller(nivel, superado):
            return Hecho(clase=Clase.TALLER, clave=nivel, valor=int(superado))
        case Entrega(tarea):
            return Hecho(clase=Clase.ENTREGA, clave=tarea, valor=1)
    assert_never(suceso)
