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
        idos = _idos(evidencia, torneo)
        if torneo["estado"] != "terminado":
            yield f"{que}: quedó {torneo['estado']}."
        yield from (
            f"{que}: el cruce {cruce['numero']} se perdió por ausencia."
            for cruce in cruces
            if cruce["motivo"] == "ausencia" and not idos & {*_jugadores(cruce)}
        )
        if torneo["sistema"] != "continuo":
            todos = [inscrito["usuario"] for inscrito in _de(torneo, base.inscritos)]
            yield from _rondas(torneo, cruces, todos, idos)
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
        for cruce in (
            cruce for cruce in cruces if cruce["otro"] and cruce["motivo"] != "interrumpido"
        ):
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
        jugaron = {
            cruce[lado]
            for cruce in cruces
            for lado in ("uno", "otro")
            if cruce["batalla_id"] and not cruce[f"falto_{lado}"]
        }
        por_puesto = {fila["puesto"]: fila for fila in filas}.values()
        meritos = [(f["puntos"], f["usuario"] in jugaron, f["desempate"]) for f in por_puesto]
        if filas[1:] and filas[1]["plaza"] != "activo" and filas[0]["puntos"] == filas[1]["puntos"]:
            del meritos[0]  # A leader who has left loses the tie.
        if meritos != sorted(meritos, reverse=True):
            yield f"{que}: su clasificación no está en orden."
        for fila in dichas.get(torneo["id"], {}).get("podio", []):
            if fila["usuario"] not in jugaron:
                yield f"{que}: {fila['usuario']} subió al podio sin jugar."
            campeon = torneo["sistema"] == "eliminatoria" and fila["puesto"] == 1
            if campeon and (fila["usuario"], fila["plaza"]) != (ganadores[-1], "activo"):
                yield f"{que}: {fila['usuario']} es campeón sin ganar la final, o tras irse."


def _rondas(torneo: Fila, cruces: list[Fila], siguen: list[str], idos: set[str]) -> Iterator[str]:
    """Each round seats everyone who has not left, or in a knockout each winner, once."""
    rondas = defaultdict(list)
    for cruce in cruces:
        rondas[cruce["ronda"]].append(cruce)
    if sorted(rondas) != list(range(1, (torneo["rondas"] or 0) + 1)):
        yield f"Torneo {torneo['id']}: era de {torneo['rondas']} rondas, y tiene {sorted(rondas)}."
    for numero, suyos in sorted(rondas.items()):
        donde = f"Torneo {torneo['id']}, ronda {numero}"
        sentados = [usuario for cruce in suyos for usuario in _jugadores(cruce)]
        if torneo["sistema"] == "suizo" and numero > 1:
            siguen = [usuario for usuario in siguen if usuario in sentados or usuario not in idos]
        yield from cotejar(siguen, sentados, f"{donde}: sin emparejar", f"{donde}: de más")
        if torneo["sistema"] == "eliminatoria":
            siguen = [cruce["ganador"] for cruce in suyos]


def _ganador(evidencia: Evidencia, torneo: Fila, cruce: Fila) -> str | None:
    if cruce["otro"] is None:
        return str(cruce["uno"])
    if cruce["motivo"] == "ausencia":
        return next((u for u in _jugadores(cruce) if u not in _idos(evidencia, torneo)), None)
    partida = evidencia.partidas.get(cruce["batalla_id"])
    if cruce["motivo"] == "interrumpido" or not (partida and partida.resultado):
        return None
    pasa_uno = torneo["sistema"] == "eliminatoria" and cruce["ronda"] < torneo["rondas"]
    return partida.resultado["ganador"] or (cruce["uno"] if pasa_uno else None)


def _idos(evidencia: Evidencia, torneo: Fila) -> set[str]:
    salidas = evidencia.testimonios.exitos("salir_torneo")
    return {salida.usuario for salida in salidas if salida.datos["id_torneo"] == torneo["id"]}


def _de(torneo: Fila, filas: list[Fila]) -> list[Fila]:
    return [fila for fila in filas if fila["torneo_id"] == torneo["id"]]


def _jugadores(cruce: Fila) -> list[str]:
    return [usuario for usuario in (cruce["uno"], cruce["otro"]) if usuario]
