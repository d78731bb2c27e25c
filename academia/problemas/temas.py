"""What each theme stands for, and whether a problem really turns on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from academia.problemas.prueba import Prueba, cifra, legales
from academia.problemas.temario import TIPOS
from batallas.motor.estado import Accion
from batallas.tactica.estado import Estado
from entrenadores.fichas import Efecto, FichaDeMovimiento

# These spoil the hardest hit, as the rival's priority may. The rest make the answer work.
TRAMPAS = ("precision", "retroceso")

_EFECTOS: dict[str, Callable[[Efecto], bool]] = {
    "velocidad": lambda efecto: efecto.cual in ("velocidad", "paralisis"),
    "retroceso": lambda efecto: efecto.clase == "retroceso",
    "curacion": lambda efecto: efecto.clase in ("curar", "drenar"),
    "etapas": lambda efecto: efecto.cual in ("ataque", "defensa"),
    "condiciones": lambda efecto: efecto.clase == "condicion",
}


def lleva(tema: str, movimiento: FichaDeMovimiento) -> bool:
    """Whether the theme's name points at this move."""
    if tema == "prioridad":
        return movimiento.prioridad > 0 and movimiento.poder > 0
    if tema == "precision":
        return movimiento.precision <= 70
    return tema in _EFECTOS and any(
        _EFECTOS[tema](efecto) and efecto.probabilidad == 100 for efecto in movimiento.efectos
    )


def senaladas(tema: str, estado: Estado) -> list[Accion]:
    """The solver's actions that the theme's name points at."""
    if tema == "cambios":
        return [accion for accion in legales(estado, 0) if accion.entrante is not None]
    movimientos = estado.activo(0).movimientos
    return [
        accion
        for accion in legales(estado, 0)
        if accion.movimiento is not None and lleva(tema, movimientos[accion.movimiento])
    ]


def se_adelanta(estado: Estado) -> FichaDeMovimiento | None:
    """The rival's attack with priority, if it has one."""
    return next((m for m in estado.activo(1).movimientos if lleva("prioridad", m)), None)


def trampa(tema: str, estado: Estado) -> Accion | None:
    """The largest damage figure, if the theme may be what spoils it."""
    mayor = max(legales(estado, 0), key=partial(cifra, estado, 0))
    if tema in TRAMPAS:
        return mayor if mayor in senaladas(tema, estado) else None
    return mayor if tema == "prioridad" and se_adelanta(estado) else None


def adivinanzas(tema: str, estado: Estado, respuesta: Accion) -> tuple[float, float]:
    """The chance of being right with no thought, in two ways.

    One takes the hardest hit that the theme's name points at, or any such action if some do no
    damage. The other takes the hardest hit of the rest.
    """
    suyas = senaladas(tema, estado)
    otras = [accion for accion in legales(estado, 0) if accion not in suyas]
    golpe = partial(cifra, estado, 0)
    if suyas and all(map(golpe, suyas)):
        suyas = [max(suyas, key=golpe)]
    return (1 / len(suyas) if respuesta in suyas else 0), float(respuesta is max(otras, key=golpe))


def sin_tema(tema: str, estado: Estado) -> Estado:
    """The same position, in a game that lacks the theme."""

    def quitar(movimiento: FichaDeMovimiento) -> FichaDeMovimiento:
        if tema == "prioridad" and movimiento.poder:
            return replace(movimiento, prioridad=0)
        if tema == "precision":
            return replace(movimiento, precision=100)
        if tema in _EFECTOS:
            efectos = tuple(efecto for efecto in movimiento.efectos if not _EFECTOS[tema](efecto))
            return replace(movimiento, efectos=efectos)
        return movimiento

    uno, otro = (
        tuple(replace(p, movimientos=tuple(map(quitar, p.movimientos))) for p in equipo)
        for equipo in estado.instantanea.equipos
    )
    tabla = {} if tema == TIPOS else estado.instantanea.tabla
    estado = estado._replace(
        instantanea=replace(estado.instantanea, equipos=(uno, otro), tabla=tabla)
    )
    if tema != "condiciones":
        return estado
    unas, otras = (tuple(m._replace(condicion=None) for m in lado) for lado in estado.marcas)
    return estado._replace(marcas=(unas, otras))


def depende(tema: str, estado: Estado, respuesta: Accion, presupuesto: float) -> bool:
    """Whether it is proved that, without the theme, the answer loses or the trap wins."""
    if tema == "cambios":
        return respuesta.entrante is not None
    prueba = Prueba(sin_tema(tema, estado), presupuesto)
    if (tentadora := trampa(tema, estado)) and prueba.gana(tentadora):
        return True
    return tema not in TRAMPAS and prueba.pierde(respuesta) is not None
