"""Choosing by trying each plan in many imagined battles.

The work is counted in imagined turns, not timed, so the same dice give the same choice on any
machine. Every plan meets the same worlds, so that luck favours none.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from typing import TypeVar

from batallas.bots.tactico.boceto import Luchador
from batallas.bots.tactico.ensayo import Mundo, Plan, ensayar, tiradas
from batallas.bots.tactico.instinto import Cruces
from batallas.motor.estado import ATAQUES, CAMBIOS, Accion, Fase
from batallas.tactica.estado import ALINEACIONES, Alineacion, Eleccion, Estado, Marcas
from batallas.tactica.lectura import estado_de
from entrenadores.fichas import ETAPAS
from entrenadores.reglas import TAMANO_DE_EQUIPO, Ejemplar
from nucleo.mensajes.batalla import Vista

_T = TypeVar("_T")
# Four times as many won no more often against `normal`, and a node plays them on its event loop.
TURNOS_POR_ELECCION = 500
# In one world of every three, the rival plays with guile.
_ASTUCIA = (False, True, False)
# In wins. An imagined rival never switches, so a switch looks better than it is.
COSTE_DEL_CAMBIO = 0.3
# Without it, a side that is ahead has no reason to finish.
COSTE_DEL_TURNO = 0.05
PESO_DE_LOS_DUELOS = 0.02


def elegir(vista: Vista, azar: Random) -> str:
    estado = estado_de(vista)
    cruces = Cruces(estado.instantanea.tabla)
    eleccion: Eleccion
    if estado.fase is Fase.EQUIPO:
        eleccion = _alinear(estado.instantanea.prestados, cruces, azar)
    else:
        eleccion = _actuar(estado, len(vista["rival"]["equipo"]), cruces, azar)
    return vista["acciones"][estado.acciones(0).index(eleccion)]


def _actuar(estado: Estado, vistos: int, cruces: Cruces, azar: Random) -> Accion:
    equipo, conocidos = luchadores(estado, 0), luchadores(estado, 1)[:vistos]
    propio, rival = equipo[estado.activos[0]], conocidos[estado.activos[1]]
    ids = {luchador.pokemon.id for luchador in conocidos}
    posibles = [_entero(p) for p in estado.instantanea.prestados if p.id not in ids]
    bancas = list(combinations(posibles, len(estado.salud[1]) - vistos))
    azar.shuffle(bancas)
    planes = _planes(estado, equipo)

    def mundo(n: int) -> Mundo:
        return Mundo([*conocidos, *bancas[n % len(bancas)]], _ASTUCIA[n % 3], tiradas(azar))

    def probar(plan: Plan, mundo: Mundo) -> tuple[float, int]:
        nota, turnos = ensayar(cruces, equipo, propio, rival, mundo, plan)
        cambia = plan.luchador is not propio
        return nota - cambia * COSTE_DEL_CAMBIO - turnos * COSTE_DEL_TURNO, turnos

    return planes[_cribar(list(planes), mundo, probar)]


def _planes(estado: Estado, equipo: Sequence[Luchador]) -> dict[Plan, Accion]:
    """Each with its first step. The strongest attacks come first, and win a tie."""
    propio = equipo[estado.activos[0]]
    movimientos, legales = propio.pokemon.movimientos, estado.acciones(0)
    planes = {}
    for cual in sorted(range(len(movimientos)), key=lambda cual: -movimientos[cual].poder):
        if ATAQUES[cual] in legales:
            planes[Plan(propio, cual, 1)] = ATAQUES[cual]
            movimiento = movimientos[cual]
            if not movimiento.poder and any(efecto.cual in ETAPAS for efecto in movimiento.efectos):
                planes[Plan(propio, cual, 2)] = ATAQUES[cual]
    for luchador, cambio in zip(equipo, CAMBIOS, strict=False):
        if cambio in legales:
            planes[Plan(luchador)] = cambio
    return planes or {Plan(propio): Accion.PASAR}


def _alinear(prestados: Sequence[Ejemplar], cruces: Cruces, azar: Random) -> Alineacion:
    """Duels narrow the six down to a few line-ups, and whole battles decide among those."""
    mios, suyos = [_entero(p) for p in prestados], [_entero(p) for p in prestados]

    def duelo(uno: Luchador, otro: Luchador) -> float:
        mundos = [Mundo([otro], astuto, tiradas(azar)) for astuto in _ASTUCIA]
        return sum(ensayar(cruces, [uno], uno, otro, mundo, Plan(uno))[0] for mundo in mundos)

    notas = [sum(duelo(uno, otro) for otro in suyos) for uno in mios]
    mejores = sorted(range(len(mios)), key=lambda puesto: -notas[puesto])[: TAMANO_DE_EQUIPO + 1]
    candidatas = [
        (*trio[n:], *trio[:n])
        for trio in combinations(mejores, TAMANO_DE_EQUIPO)
        for n in range(TAMANO_DE_EQUIPO)
    ]

    def mundo(n: int) -> Mundo:
        return Mundo(azar.sample(suyos, TAMANO_DE_EQUIPO), _ASTUCIA[n % 3], tiradas(azar))

    def probar(puestos: tuple[int, ...], mundo: Mundo) -> tuple[float, int]:
        equipo = [mios[puesto] for puesto in puestos]
        for luchador in equipo:
            luchador.equipo = equipo
        nota, turnos = ensayar(cruces, equipo, equipo[0], mundo.equipo[0], mundo, Plan(equipo[0]))
        return nota + sum(notas[p] for p in puestos) * PESO_DE_LOS_DUELOS, turnos

    return ALINEACIONES[_cribar(candidatas, mundo, probar)]


def _cribar(
    opciones: list[_T],
    mundo: Callable[[int], Mundo],
    probar: Callable[[_T, Mundo], tuple[float, int]],
) -> _T:
    """Successive halving: after each round the worse half drops out, and leaves its time."""
    notas = dict.fromkeys(opciones, 0.0)
    rondas, mundos = (len(opciones) - 1).bit_length(), 0
    for _ in range(rondas):
        quedan = TURNOS_POR_ELECCION // rondas
        while quedan > 0:
            comun = mundo(mundos)
            mundos += 1
            for opcion in opciones:
                nota, gastados = probar(opcion, comun)
                notas[opcion] += nota
                quedan -= gastados + 2  # Setting a battle up costs about two turns.
        opciones = sorted(opciones, key=lambda opcion: -notas[opcion])[: (len(opciones) + 1) // 2]
    return opciones[0]


def luchadores(estado: Estado, lado: int) -> list[Luchador]:
    equipo = []
    for puesto, pokemon in enumerate(estado.instantanea.equipos[lado]):
        salud, marcas = estado.salud[lado][puesto], estado.marcas[lado][puesto]
        if puesto == estado.activos[lado]:
            etapas, protegio = estado.etapas[lado], estado.protegieron[lado]
            equipo.append(Luchador(pokemon, salud, marcas, etapas, protegio))
        else:
            equipo.append(Luchador(pokemon, salud, marcas))
    for luchador in equipo:
        luchador.equipo = equipo
    return equipo


def _entero(pokemon: Ejemplar) -> Luchador:
    return Luchador(pokemon, pokemon.salud_maxima, Marcas())
