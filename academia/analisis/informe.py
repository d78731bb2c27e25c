"""A whole analysis, for both players, as it is stored."""

from collections.abc import Sequence
from itertools import islice, pairwise, product
from statistics import fmean
from typing import Any, TypedDict

from academia.analisis import alineacion, curva, decisiones, suerte
from academia.analisis.decisiones import Decision, Hallazgo
from academia.analisis.ensayos import Ensayos
from academia.analisis.explicaciones import (
    Narrador,
    Rotulo,
    de_cada_diez,
    de_la_alineacion,
    si_nadie_cambia,
)
from academia.analisis.mesa import Estilo
from academia.analisis.suerte import Golpe, Turno
from batallas import reglamentos
from batallas.motor.estado import (
    LADOS,
    Accion,
    Desenlace,
    Fase,
    Instantanea,
    Jugada,
    Motivo,
    Posicion,
)
from batallas.tactica.estado import ALINEACIONES, Alineacion
from entrenadores.fichas import Catalogo

VERSION = 1  # A stored analysis of another version is worked out again.
MOMENTOS = 3
TURNOS_CON_SUERTE = 40
# In turns, at some 25 µs each. The choices get what the curve, the dice and the picks leave.
TRABAJO = 62_000
PARTE_DEL_PERDEDOR = 0.7
TRABAJO_DE_LOS_EQUIPOS = 6_000
MUNDOS_DE_LOS_EQUIPOS = 60
SIN_OPCIONES = 0.1  # The teams decided if no way of playing wins more than this,
NUNCA_CERCA = 0.4  # and the curve, which is cautious in a narrow race, never gave more than this.
CASI_TAN_BUENA = 0.15


class MomentoGuardado(TypedDict):
    """Choices are their letters in the log."""

    turno: int
    clase: str
    jugada: str
    mejor: str | None
    explicacion: str
    # For trying again: the choices that count as right, and what is said to each choice.
    buenas: list[str]
    veredictos: dict[str, str]


class LadoGuardado(TypedDict):
    resumen: str
    momentos: list[MomentoGuardado]


class Informe(TypedDict):
    curva: list[float]  # The first side's.
    decidieron_los_equipos: bool
    lados: list[LadoGuardado]


def analizar(
    instantanea: Instantanea,
    semilla: str,
    jugadas: str,
    desenlace: Desenlace,
    catalogo: Catalogo,
    rotulo: Rotulo = str.capitalize,
) -> Informe:
    """`catalogo` serves only to imagine a bench that the classic rules hide."""
    turnos = reconstruir(instantanea, semilla, jugadas)
    estados = [reglamentos.de(instantanea).inicial(instantanea), *(t.despues for t in turnos)]
    ensayos = Ensayos(estados[-1].instantanea, catalogo)
    puntos = curva.trazar(ensayos, estados)
    saltos = [despues - antes for antes, despues in pairwise(puntos)]
    bruscos = sorted(turnos, key=lambda turno: -abs(saltos[turno.antes.turno - 1]))
    golpes = suerte.hallar(ensayos, bruscos[:TURNOS_CON_SUERTE], MOMENTOS - 1)
    al_elegir, ganador = _al_elegir(ensayos, turnos, rotulo), desenlace.ganador
    hallazgos: dict[int, list[Hallazgo]] = {}
    perdedor = 1 if ganador == 0 else 0
    for lado, parte in ((perdedor, PARTE_DEL_PERDEDOR), (1 - perdedor, 1)):
        caben, trabajo = MOMENTOS - len(al_elegir[lado]), parte * (TRABAJO - ensayos.gastado)
        hallazgos[lado] = decisiones.hallar(ensayos, _decisiones(bruscos, lado), caben, trabajo)
    equipos = (
        ensayos.clasica
        and ganador is not None
        and not (golpes or any(h.es_error for h in hallazgos[1 - ganador]))
        and max(1 - punto if ganador == 0 else punto for punto in puntos) <= NUNCA_CERCA
        and _sin_opciones(ensayos, estados[0], 1 - ganador)
    )
    lados: list[LadoGuardado] = []
    for lado in LADOS:
        momentos = al_elegir[lado]
        caben = MOMENTOS - len(momentos)
        momentos += _momentos(turnos, lado, hallazgos[lado], golpes, caben, rotulo)
        final = 1 - puntos[-1] if lado else puntos[-1]
        frases = [
            _como_acabo(desenlace, estados[-1], lado, final),
            _de_los_equipos(ganador == lado) if equipos else _balance(momentos, turnos),
        ]
        lados.append({"resumen": " ".join(filter(None, frases)), "momentos": momentos})
    return {
        "curva": [round(punto, 2) for punto in puntos],
        "decidieron_los_equipos": equipos,
        "lados": lados,
    }


def reconstruir(instantanea: Instantanea, semilla: str, jugadas: str) -> list[Turno]:
    tirar, turnos = reglamentos.de(instantanea).tirar, []
    for (antes, _), paso in pairwise(reglamentos.repetir(instantanea, semilla, jugadas)):
        elecciones: Any = reglamentos.elecciones_de(jugadas, antes.turno)
        turnos.append(Turno(antes, elecciones, tirar(semilla, antes.turno), *paso))
    return turnos


def _decisiones(turnos: Sequence[Turno], lado: int) -> list[Decision]:
    """Those with more than one thing to choose. A position that comes again counts once."""
    distintas: dict[object, Decision] = {}
    for turno in turnos:
        antes = turno.antes
        if antes.fase is not Fase.EQUIPO and len(antes.acciones(lado)) > 1:
            jugada = _lo_jugado(turno, lado)
            clave = antes.salud, antes.activos, jugada
            distintas.setdefault(clave, Decision(antes, lado, jugada))
    return list(distintas.values())


def _lo_jugado(turno: Turno, lado: int) -> Accion:
    """What the rules play for someone who ran out of time, or else their choice."""
    jugada: Any = turno.jugadas[lado]
    if jugada is not Accion.TIEMPO_AGOTADO:
        return Accion(jugada.letra)
    if turno.antes.fase is Fase.RELEVO:
        return decisiones.opciones(turno.antes, lado)[0]
    return Accion.PASAR


def _al_elegir(
    ensayos: Ensayos, turnos: Sequence[Turno], rotulo: Rotulo
) -> list[list[MomentoGuardado]]:
    """For each side, its pick in `espejo` if that was an error."""
    momentos: list[list[MomentoGuardado]] = [[], []]
    if not turnos or turnos[0].antes.fase is not Fase.EQUIPO:
        return momentos
    inicio, jugadas = turnos[0].antes, turnos[0].jugadas
    elegidas = [j if isinstance(j, Alineacion) else ALINEACIONES[0, 1, 2] for j in jugadas]
    for lado, hallada in enumerate(alineacion.revisar(ensayos, inicio, elegidas)):
        if hallada:
            texto = de_la_alineacion(hallada, inicio.instantanea.prestados, rotulo)
            if jugadas[lado] is Accion.TIEMPO_AGOTADO:
                texto = f"Se te acabó el tiempo, y jugaste con los tres primeros. {texto}"
            momentos[lado] = [_momento(inicio.turno, "error", hallada.mala, hallada.buena, texto)]
    return momentos


def _momento(
    turno: int, clase: str, jugada: Jugada, mejor: Jugada | None, explicacion: str
) -> MomentoGuardado:
    return {
        "turno": turno,
        "clase": clase,
        "jugada": jugada.letra,
        "mejor": mejor.letra if mejor else None,
        "explicacion": explicacion,
        "buenas": [],
        "veredictos": {},
    }


def _momentos(
    turnos: Sequence[Turno],
    lado: int,
    hallazgos: Sequence[Hallazgo],
    golpes: Sequence[Golpe],
    caben: int,
    rotulo: Rotulo,
) -> list[MomentoGuardado]:
    """The largest, one for each turn. Errors go first, so no roll hides the risk that was taken."""
    pesos: list[tuple[float, int, Hallazgo | Golpe]] = [
        *((h.ganancia + h.es_error, h.decision.estado.turno, h) for h in hallazgos),
        *((abs(g.con - g.sin), g.lance.turno.antes.turno, g) for g in golpes),
    ]
    elegidos: dict[int, Hallazgo | Golpe] = {}
    for _, numero, cual in sorted(pesos, key=lambda peso: -peso[0]):
        elegidos.setdefault(numero, cual)
    momentos = []
    for numero, cual in islice(elegidos.items(), caben):
        turno = turnos[numero - 1]
        narrador = Narrador(turno.antes, lado, rotulo)
        jugada = _lo_jugado(turno, lado)
        if isinstance(cual, Golpe):
            momento = _momento(numero, "suerte", jugada, None, narrador.suerte(cual))
        else:
            texto = narrador.decision(cual, turno.jugadas[lado] is Accion.TIEMPO_AGOTADO)
            clase = "error" if cual.es_error else "acierto"
            momento = _momento(numero, clase, jugada, cual.buena, texto)
            _juzgar(momento, narrador, cual)
        momentos.append(momento)
    return sorted(momentos, key=lambda momento: momento["turno"])


def _juzgar(momento: MomentoGuardado, narrador: Narrador, hallazgo: Hallazgo) -> None:
    """Only two choices were compared with care, so any other gets the benefit of the doubt."""
    buena, mala = hallazgo.buena, hallazgo.mala
    texto = narrador.decision(hallazgo, sin_tiempo=False)
    momento["buenas"], momento["veredictos"] = (
        [buena.letra],
        {buena.letra: texto, mala.letra: texto},
    )
    for accion, perdida in hallazgo.perdidas.items():
        if perdida < min(CASI_TAN_BUENA, hallazgo.ganancia / 2):
            momento["buenas"].append(accion.letra)
            texto = f"También sirve: sale más o menos igual que con {narrador.jugada(buena)}."
        else:
            parte = max(0, hallazgo.con_la_buena - perdida)
            texto = f"Repitiendo desde aquí, así ganas {de_cada_diez(parte)}. Hay algo mejor."
        momento["veredictos"][accion.letra] = texto


def _sin_opciones(ensayos: Ensayos, inicio: Posicion, lado: int) -> bool:
    """Whether that side hardly ever wins against plain attacks, whoever it starts with."""
    tope = ensayos.gastado + TRABAJO_DE_LOS_EQUIPOS
    mio, suyo = inicio.instantanea.equipos[lado], inicio.instantanea.equipos[1 - lado]
    for primero, estilo in product(range(len(mio)), (Estilo.DIRECTO, Estilo.INQUIETO)):
        equipo = (*mio[primero:], *mio[:primero])
        estilos = (Estilo.DIRECTO, estilo) if lado else (estilo, Estilo.DIRECTO)
        mundos = islice(ensayos.mundos(inicio, "real", [estilos]), MUNDOS_DE_LOS_EQUIPOS)
        if ensayos.gastado > tope:
            return False
        finales = (ensayos.jugar(ensayos.con_equipos(m, lado, equipo, suyo), lado) for m in mundos)
        if fmean(final.gano for final in finales) > SIN_OPCIONES:
            return False
    return True


def _de_los_equipos(gano: bool) -> str:
    if gano:
        return "Decidieron los equipos: con el tuyo bastaba atacar bien para ganar casi siempre."
    return (
        "Decidieron los equipos: contra el suyo pierdes casi siempre, aunque ataques bien o "
        "empieces con otro Pokémon. Prueba con Pokémon de otros tipos, o más fuertes."
    )


def _como_acabo(desenlace: Desenlace, ultimo: Posicion, lado: int, opciones: float) -> str:
    """Said only where the curve does not show the end."""
    if desenlace.ganador is None:
        return "La batalla fue nula."
    if ultimo.desenlace:
        return ""
    gano = desenlace.ganador == lado
    causa = {
        Motivo.RENDICION: "Tu rival se rindió" if gano else "Te rendiste",
        Motivo.ABANDONO: "Tu rival se fue" if gano else "Perdiste por ausencia",
    }.get(desenlace.motivo, "La batalla se decidió por tiempo")
    if not ultimo.hubo_dano:
        return f"{causa} antes del primer golpe."
    return f"{causa}. En esa posición ganas {de_cada_diez(opciones)}.{si_nadie_cambia(ultimo)}"


def _balance(momentos: Sequence[MomentoGuardado], turnos: Sequence[Turno]) -> str:
    errores = sum(momento["clase"] == "error" for momento in momentos)
    if not any(turno.antes.fase is Fase.ACCION for turno in turnos):
        return "No hay jugadas que analizar."
    if not errores:
        return "No se encontró ningún error claro en tus jugadas."
    cuantos = "un turno" if errores == 1 else f"{errores} turnos"
    return f"Al menos en {cuantos} tenías una jugada mucho mejor."
