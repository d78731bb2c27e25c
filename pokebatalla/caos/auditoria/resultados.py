"""Every battle was settled once, with the result that its log gives."""

from collections import Counter
from collections.abc import Iterator

from pokebatalla.caos.auditoria.base import Fila
from pokebatalla.caos.auditoria.cotejo import cotejar
from pokebatalla.caos.auditoria.evidencia import Evidencia

_ELO_INICIAL, _K = 1000, 32


def liquidadas(evidencia: Evidencia) -> Iterator[str]:
    base, partidas = evidencia.base, evidencia.partidas
    yield from (f"La batalla {fila['batalla_id']} sigue en curso." for fila in base.en_curso)
    resultados = (fila["batalla_id"] for fila in base.resultados)
    yield from cotejar(list(partidas), resultados, "Batalla sin resultado", "Resultado de más")
    yield from cotejar(
        ((partida.id, usuario) for partida in partidas.values() for usuario in partida.personas),
        ((fila["batalla_id"], fila["usuario"]) for fila in base.participaciones),
        "Batalla que falta en un historial",
        "Batalla que sobra en un historial",
    )


def repetibles(evidencia: Evidencia) -> Iterator[str]:
    for partida in evidencia.partidas.values():
        if resultado := partida.resultado:
            vencedor = resultado["ganador"] if resultado["motivo"] == "victoria" else None
            anotado = vencedor, resultado["turnos"]
            if anotado != (repetido := (partida.vencedor, len(partida.posiciones) - 1)):
                yield f"Batalla {partida.id}: consta {anotado} y al repetirla sale {repetido}."
            if resultado["motivo"] == "tiempo" and resultado["ganador"] not in partida.mas_sanos:
                yield f"Batalla {partida.id}: ganó por tiempo quien tenía menos salud."


def elo(evidencia: Evidencia) -> Iterator[str]:
    filas = evidencia.base.puntuaciones
    variantes = {partida.variante for partida in evidencia.partidas.values()}
    for variante in sorted(variantes | {fila["variante"] for fila in filas}):
        suyas = [fila for fila in filas if fila["variante"] == variante]
        yield from (f"En {variante}, {h}" for h in _elo_en(variante, suyas, evidencia))


def _elo_en(variante: str, filas: list[Fila], evidencia: Evidencia) -> Iterator[str]:
    if suma := sum(fila["elo"] - _ELO_INICIAL for fila in filas):
        yield f"el Elo ganado y el perdido suman {suma}."
    puntos, victorias, derrotas = Counter[str](), Counter[str](), Counter[str]()
    for resultado in evidencia.base.resultados:
        partida, ganador = evidencia.partidas.get(resultado["batalla_id"]), resultado["ganador"]
        if partida is None or partida.variante != variante:
            continue
        if partida.paga and not partida.bot and ganador in partida.jugadores:
            perdedor = partida.jugadores[1 - partida.jugadores.index(ganador)]
            cambio = round(_K / (1 + 10 ** ((puntos[ganador] - puntos[perdedor]) / 400)))
            puntos.update({ganador: cambio, perdedor: -cambio})
            victorias[ganador] += 1
            derrotas[perdedor] += 1
    reales = {fila["usuario"]: (fila["elo"], fila["victorias"], fila["derrotas"]) for fila in filas}
    for usuario in sorted({*reales, *puntos}):
        debido = _ELO_INICIAL + puntos[usuario], victorias[usuario], derrotas[usuario]
        if debido != (real := reales.get(usuario)):
            yield f"{usuario} tiene Elo, victorias y derrotas {real}, y le tocan {debido}."
