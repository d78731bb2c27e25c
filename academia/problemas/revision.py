"""All that a shipped problem must satisfy, alone and beside the others."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from math import inf

from academia.problemas import temas
from academia.problemas.coleccion import Problema
from academia.problemas.prueba import Prueba, cifra, legales
from academia.problemas.temario import LECCIONES, TEMAS, TIPOS
from batallas.motor.azar import PORCENTAJE_MAXIMO
from batallas.motor.estado import Accion
from batallas.tactica.dano import factor_de_tipo
from batallas.tactica.estado import Estado

MINIMO = 300
MINIMO_POR_TEMA = 15
POR_LECCION = 3
ADIVINABLE = 0.6  # The share of a theme that either of `temas.adivinanzas` may get right.
POR_CASILLA = 0.3  # The share of the answers that may be in one place on the board.


def reparos(problema: Problema) -> Iterator[str]:
    """Prove it again, from its position alone."""
    estado, respuesta = problema.estado, problema.respuesta
    prueba = Prueba(estado)
    for accion in legales(estado, 0):
        if accion is respuesta and not prueba.gana(accion):
            yield f"its answer, {accion.letra}, is not proved to win"
            return
        if accion is not respuesta and not prueba.pierde(accion):
            yield f"{accion.letra} is not proved to lose"
            return
    for accion in legales(estado, 0):
        desenlace = problema.jugar(accion)[-1][0].desenlace
        if desenlace is None or (desenlace.ganador == 0) != (accion is respuesta):
            yield f"the line of {accion.letra} does not end as it should"
    if problema.tema != TIPOS and es_la_mayor(estado, respuesta):
        yield "its answer is the largest damage figure"
    if not temas.depende(problema.tema, estado, respuesta, inf):
        yield f"it does not turn on {problema.tema}"


def reparos_al_conjunto(problemas: Sequence[Problema]) -> Iterator[str]:
    sueltos = [problema for problema in problemas if problema.leccion is None]
    if len(sueltos) < MINIMO:
        yield f"there are only {len(sueltos)}"
    if len({problema.id for problema in problemas}) < len(problemas):
        yield "two have one id"
    if len({huella(problema.estado) for problema in problemas}) < len(problemas):
        yield "two differ only in names"
    for tema in TEMAS:
        suyos = [problema for problema in sueltos if problema.tema == tema]
        if not MINIMO_POR_TEMA <= len(suyos) <= len(sueltos) / 4:
            yield f"{tema} has {len(suyos)}"
        elif max(adivinables(suyos)) > ADIVINABLE:
            yield f"the name of {tema} gives its answers away"
    for clave, leccion in LECCIONES.items():
        if [p.tema for p in problemas if p.leccion == clave] != [leccion.tema] * POR_LECCION:
            yield f"lesson {clave} lacks its {POR_LECCION} positions"
    for letra, veces in Counter(problema.solucion for problema in sueltos).items():
        if veces > POR_CASILLA * len(sueltos):
            yield f"{veces} answers are {letra}"


def adivinables(problemas: Sequence[Problema]) -> list[float]:
    """The share of them that each of `temas.adivinanzas` gets right."""
    aciertos = [temas.adivinanzas(p.tema, p.estado, p.respuesta) for p in problemas]
    return [sum(suyos) / len(problemas) for suyos in zip(*aciertos, strict=True)]


def es_la_mayor(estado: Estado, accion: Accion) -> bool:
    """Whether no action shows a larger damage figure."""
    cifras = {a: cifra(estado, 0, a, PORCENTAJE_MAXIMO) for a in legales(estado, 0)}
    return cifras[accion] == max(cifras.values())


def huella(estado: Estado) -> Hashable:
    """Equal for positions that differ only in names, or in the order of moves and benches.

    A type is a name too, so only what it does to damage counts.
    """
    equipos, tabla = estado.instantanea.equipos, estado.instantanea.tabla

    def retrato(lado: int, puesto: int) -> str:
        p, marcas = equipos[lado][puesto], estado.marcas[lado][puesto]
        movimientos = []
        for m, gastados in zip(p.movimientos, marcas.gastados, strict=False):
            tipo = m.tipo in p.tipos, sorted(factor_de_tipo(tabla, m, r) for r in equipos[1 - lado])
            quedan = m.usos and m.usos - gastados
            movimientos.append(repr((m.poder, m.precision, m.prioridad, m.efectos, quedan, tipo)))
        movimientos.sort()
        cifras = p.nivel, p.salud_maxima, p.ataque, p.defensa, p.velocidad
        sitio = lado, puesto == estado.activos[lado]
        return repr((sitio, cifras, estado.salud[lado][puesto], marcas.condicion, movimientos))

    retratos = (retrato(lado, n) for lado, equipo in enumerate(equipos) for n in range(len(equipo)))
    return tuple(sorted(retratos)), estado.etapas, estado.protegieron
