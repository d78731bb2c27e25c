"""Every battle was settled once, with the result that its log gives."""

from collections import Counter
from collections.abc import Iterator

from pokebatalla.caos.auditoria.cotejo import cotejar
from pokebatalla.caos.auditoria.expediente import Expediente

_ELO_INICIAL, _K = 1000, 32


def liquidadas(expediente: Expediente) -> Iterator[str]:
    base, partidas = expediente.base, expediente.partidas
    yield from (f"La batalla {fila['batalla_id']} sigue en curso." for fila in base.en_curso)
    resultados = (fila["batalla_id"] for fila in base.resultados)
    yield from cotejar(list(partidas), resultados, "Batalla sin resultado", "Resultado de más")
    yield from cotejar(
        ((partida.id, usuario) for partida in partidas.values() for usuario in partida.personas),
        ((fila["batalla_id"], fila["usuario"]) for fila in base.participaciones),
        "Batalla que falta en un historial",
        "Batalla que sobra en un historial",
    )


def repetibles(expediente: Expediente) -> Iterator[str]:
    for partida in expediente.partidas.values():
        if resultado := partida.resultado:
            vencedor = resultado["ganador"] if resultado["motivo"] == "victoria" else None
            anotado = vencedor, resultado["turnos"]
            if anotado != (repetido := (partida.vencedor, len(partida.posiciones) - 1)):
                yield f"Batalla {partida.id}: consta {anotado} y al repetirla sale {repetido}."


def elo(expediente: Expediente) -> Iterator[str]:
    base = expediente.base
    if suma := sum(cuenta["elo"] - _ELO_INICIAL for cuenta in base.cuentas):
        yield f"El Elo ganado y el perdido suman {suma}."
    puntos, victorias, derrotas = Counter[str](), Counter[str](), Counter[str]()
    for resultado in base.resultados:
        partida, ganador = expediente.partidas.get(resultado["batalla_id"]), resultado["ganador"]
        if partida and partida.paga and not partida.bot and ganador in partida.jugadores:
            perdedor = partida.jugadores[1 - partida.jugadores.index(ganador)]
            cambio = round(_K / (1 + 10 ** ((puntos[ganador] - puntos[perdedor]) / 400)))
            puntos.update({ganador: cambio, perdedor: -cambio})
            victorias[ganador] += 1
            derrotas[perdedor] += 1
    for cuenta in base.cuentas:
        usuario = cuenta["usuario"]
        debido = _ELO_INICIAL + puntos[usuario], victorias[usuario], derrotas[usuario]
        if debido != (real := (cuenta["elo"], cuenta["victorias"], cuenta["derrotas"])):
            yield f"{usuario} tiene Elo, victorias y derrotas {real}, y le tocan {debido}."
