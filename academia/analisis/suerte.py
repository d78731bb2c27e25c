"""Which single roll of the dice mattered, with both players' choices held as they were."""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

from academia.analisis import curva
from academia.analisis.ensayos import Ensayos
from batallas.motor import azar as clasico
from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.estado import LADOS, Fase, Jugada, Posicion
from batallas.motor.sucesos import Ataque, Debilitado
from batallas.tactica.sucesos import Apoyo, Condicion, Despertar, Etapa, Fallo, Impedido, Suceso

TRABAJO = 5_000
MUNDOS_DE_CRIBA, MUNDOS_DE_CONFIRMACION = 8, 64
MAXIMO_DE_LANCES = 12
CAMBIO = 0.25  # In wins, from the other way that the die could fall.
_CARAS = {
    "desempate": range(2),
    "porcentaje": range(PORCENTAJE_MINIMO, PORCENTAJE_MAXIMO + 1),
    "precision": range(100),
    "efecto": range(100),
    "condicion": range(12),
}
_NOTABLES = (Ataque, Apoyo, Fallo, Condicion, Impedido, Despertar, Etapa, Debilitado)


class Turno(NamedTuple):
    antes: Posicion
    jugadas: tuple[Jugada, Jugada]
    dados: Any
    despues: Posicion
    sucesos: Sequence[Suceso]


class Lance(NamedTuple):
    """A die that fell the less likely way, or on an even chance."""

    turno: Turno
    lado: int  # Whose die. For a tie in speed, who went first.
    dado: str
    probabilidad: float  # Of what happened.
    a_favor: bool  # Of `lado`, as a player would read it: a hit, a knockout, going first.
    otro_estado: Posicion  # Had it fallen the other way.
    otros_sucesos: Sequence[Suceso]


class Golpe(NamedTuple):
    """A `Lance` that is confirmed to matter, with the first side's share of wins."""

    lance: Lance
    con: float
    sin: float


def hallar(ensayos: Ensayos, turnos: Sequence[Turno], cuantos: int) -> list[Golpe]:
    """`turnos` has the likeliest to matter first. At most one for each turn."""
    inicio = ensayos.gastado
    notas: list[tuple[float, Lance]] = []
    for lance in islice(_lances(ensayos, turnos), MAXIMO_DE_LANCES):
        if ensayos.gastado < inicio + TRABAJO / 2:
            con, sin = _comparar(ensayos, lance, "criba", MUNDOS_DE_CRIBA)
            notas.append((_peso(lance, con, sin), lance))
    golpes: list[Golpe] = []
    for nota, lance in sorted(notas, key=lambda par: -par[0]):
        if nota < CAMBIO * 0.6 or len(golpes) == cuantos or ensayos.gastado > inicio + TRABAJO:
            break
        if all(golpe.lance.turno is not lance.turno for golpe in golpes):
            con, sin = _comparar(ensayos, lance, "confirmacion", MUNDOS_DE_CONFIRMACION)
            golpes += [Golpe(lance, con, sin)] if _peso(lance, con, sin) >= CAMBIO else []
    return golpes


def _peso(lance: Lance, con: float, sin: float) -> float:
    """Negative for a miss that happened to help, which says more of the imagined players."""
    return con - sin if lance.a_favor == (lance.lado == 0) else sin - con


def _comparar(ensayos: Ensayos, lance: Lance, serie: str, mundos: int) -> tuple[float, float]:
    con, sin = (
        fmean(
            ensayos.jugar(mundo, 0).gano
            for mundo in islice(ensayos.mundos(estado, serie, curva.ESTILOS), mundos)
        )
        for estado in (lance.turno.despues, lance.otro_estado)
    )
    return con, sin


def _lances(ensayos: Ensayos, turnos: Sequence[Turno]) -> Iterator[Lance]:
    nombres = ["porcentaje"] if ensayos.clasica else [n for n in _CARAS if n != "desempate"]
    for turno in turnos:
        if turno.antes.fase is Fase.ACCION:
            dados = [(lado, nombre) for lado in LADOS for nombre in nombres]
            for lado, dado in ((turno.dados.desempate, "desempate"), *dados):
                if lance := _lance(ensayos, turno, lado, dado):
                    yield lance


def _lance(ensayos: Ensayos, turno: Turno, lado: int, dado: str) -> Lance | None:
    def con(cara: int) -> tuple[Posicion, Sequence[Suceso]]:
        ensayos.gastado += 1
        dados = _trucar(turno.dados, lado, dado, cara)
        return ensayos.reglamento.resolver(turno.antes, turno.jugadas, dados)

    caras, real = _CARAS[dado], _resumen(turno.sucesos)
    if all(_resumen(con(cara)[1]) == real for cara in (caras[0], caras[-1])):
        return None
    otros = [paso for paso in map(con, caras) if _resumen(paso[1]) != real]
    probabilidad = 1 - len(otros) / len(caras)
    if probabilidad > 0.5:
        return None
    # Each die does `lado` most good at one end of its faces.
    paralisis = any(
        type(suceso) is Impedido and (suceso.lado, suceso.condicion) == (lado, "paralisis")
        for suceso in (*turno.sucesos, *otros[0][1])
    )
    mejor = caras[-1] if dado == "porcentaje" or (dado == "condicion" and paralisis) else caras[0]
    a_favor = dado == "desempate" or _resumen(con(mejor)[1]) == real
    return Lance(turno, lado, dado, probabilidad, a_favor, *otros[len(otros) // 2])


def _trucar(dados: Any, lado: int, dado: str, cara: int) -> Any:
    if dado == "desempate":
        return dados._replace(desempate=cara)
    pareja = list(dados[1])
    pareja[lado] = cara if type(dados) is clasico.Azar else pareja[lado]._replace(**{dado: cara})
    return type(dados)(dados.desempate, tuple(pareja))


def _resumen(sucesos: Sequence[Suceso]) -> list[tuple[type, int]]:
    """What happened, without its figures."""
    return [(type(suceso), suceso.lado) for suceso in sucesos if isinstance(suceso, _NOTABLES)]
