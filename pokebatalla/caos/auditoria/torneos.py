"""Tournaments: each round was paired once, and the standings follow from the battles."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pokebatalla.caos.auditoria.base import Fila
from pokebatalla.caos.auditoria.cotejo import cotejar
from pokebatalla.caos.auditoria.evidencia import Evidencia


def emparejados(evidencia: Evidencia) -> Iterator[str]:
    base = evidencia.base
    for torneo in base.torneos:
        cruces, que = _de(torneo, base.cruces), f"Torneo {torneo['id']}"
        if torneo["estado"] != "terminado":
            yield f"{que}: quedó {torneo['estado']}."
        yield from (
            f"{que}: el cruce {cruce['numero']} se perdió por ausencia."
            for cruce in cruces
            if cruce["motivo"] == "ausencia"
        )
        if torneo["sistema"] != "continuo":
            yield from _rondas(torneo, cruces, [i["usuario"] for i in _de(torneo, base.inscritos)])
    # A knockout's void battle is played again, and its pairing keeps the second.
    repetidos = Counter(frozenset(_jugadores(c)) for c in base.cruces if c["repetido"])
    citadas = Counter(cruce["batalla_id"] for cruce in base.cruces)
    for batalla in base.batallas:
        if batalla["proposito"] == "torneo" and citadas[batalla["id"]] != 1:
            partida = evidencia.partidas[batalla["id"]]
            repetidos[par := frozenset(partida.jugadores)] -= 1
            if partida.vencedor or repetidos[par] < 0:
                yield f"La batalla {partida.id} es de {citadas[partida.id]} cruces."


def clasificados(evidencia: Evidencia) -> Iterator[str]:
    base = evidencia.base
    dichas = {r.datos["id_torneo"]: r.datos for r in evidencia.testimonios.exitos("torneo")}
    for torneo in base.torneos:
        que, cruces = f"Torneo {torneo['id']}", _de(torneo, base.cruces)
        ganadores = [_ganador(evidencia, torneo, cruce) for cruce in cruces]
        for cruce, ganador in zip(cruces, ganadores, strict=True):
            if cruce["ganador"] != ganador:
                yield f"{que}: el cruce {cruce['numero']} lo ganó {ganador}, no {cruce['ganador']}."
            partida = evidencia.partidas.get(cruce["batalla_id"])
            if partida and partida.jugadores != _jugadores(cruce):
                yield f"{que}: la batalla {partida.id} no es la del cruce {cruce['numero']}."
        puntos, rivales = Counter(ganadores), Counter[str]()
        for cruce in (cruce for cruce in cruces if cruce["otro"]):
            rivales[cruce["uno"]] += puntos[cruce["otro"]]
            rivales[cruce["otro"]] += puntos[cruce["uno"]]
        usuarios = [inscrito["usuario"] for inscrito in _de(torneo, base.inscritos)]
        filas = dichas.get(torneo["id"], {}).get("clasificacion", [])
        yield from cotejar(
            [(usuario, puntos[usuario], rivales[usuario]) for usuario in usuarios],
            [(fila["usuario"], fila["puntos"], fila["desempate"]) for fila in filas],
            f"{que}: falta en su clasificación",
            f"{que}: sobra en su clasificación",
        )
        meritos = [(fila["puntos"], fila["desempate"]) for fila in filas]
        if meritos != sorted(meritos, reverse=True):
            yield f"{que}: su clasificación no está en orden."


def _rondas(torneo: Fila, cruces: list[Fila], siguen: list[str]) -> Iterator[str]:
    """Nobody leaves, so each round seats everyone, or in a knockout each winner, once."""
    rondas = defaultdict(list)
    for cruce in cruces:
        rondas[cruce["ronda"]].append(cruce)
    if sorted(rondas) != list(range(1, (torneo["rondas"] or 0) + 1)):
        yield f"Torneo {torneo['id']}: era de {torneo['rondas']} rondas, y tiene {sorted(rondas)}."
    for numero, suyos in sorted(rondas.items()):
        donde = f"Torneo {torneo['id']}, ronda {numero}"
        sentados = [usuario for cruce in suyos for usuario in _jugadores(cruce)]
        yield from cotejar(siguen, sentados, f"{donde}: sin emparejar", f"{donde}: de más")
        if torneo["sistema"] == "eliminatoria":
            siguen = [cruce["ganador"] for cruce in suyos]


def _ganador(evidencia: Evidencia, torneo: Fila, cruce: Fila) -> str | None:
    if cruce["otro"] is None:
        return str(cruce["uno"])
    partida = evidencia.partidas.get(cruce["batalla_id"])
    if cruce["motivo"] == "interrumpido" or not (partida and partida.resultado):
        return None
    si_es_nula = cruce["uno"] if torneo["sistema"] == "eliminatoria" else None
    return partida.resultado["ganador"] or si_es_nula


def _de(torneo: Fila, filas: list[Fila]) -> list[Fila]:
    return [fila for fila in filas if fila["torneo_id"] == torneo["id"]]


def _jugadores(cruce: Fila) -> list[str]:
    return [usuario for usuario in (cruce["uno"], cruce["otro"]) if usuario]
