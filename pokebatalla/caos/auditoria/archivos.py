"""The data files say what the database says."""

import json
from collections.abc import Iterator
from pathlib import Path

from pokebatalla.caos.auditoria.base import Base, Fila
from pokebatalla.caos.auditoria.cotejo import cotejar


def comparar(carpeta: Path, base: Base) -> Iterator[str]:
    try:
        yield from _comparar(carpeta, base)
    except (OSError, ValueError, KeyError) as error:
        yield f"Un archivo falta o está roto: {error!r}"
    yield from (f"El servidor rechazó {ruta.name}." for ruta in carpeta.glob("*.rechazado"))


def _comparar(carpeta: Path, base: Base) -> Iterator[str]:
    def lista(archivo: str, campo: str) -> list[Fila]:
        return list(json.loads((carpeta / archivo).read_bytes())[campo])

    cuentas = lista("trainers.dat", "entrenadores")
    clasicas = {p["usuario"]: p for p in base.puntuaciones if p["variante"] == "clasica"}
    al_empezar = {"elo": 1000, "victorias": 0, "derrotas": 0}
    con_su_elo = [
        c | {cifra: clasicas.get(c["usuario"], al_empezar)[cifra] for cifra in al_empezar}
        for c in base.cuentas
    ]
    yield from _cotejar("trainers.dat", con_su_elo, cuentas)
    for filas, campo in (
        (base.pokemon, "inventario"),
        (base.sobres, "sobres_pendientes"),
        ([p for p in base.puntuaciones if p["variante"] != "clasica"], "variantes"),
    ):
        escritas = [{**cosa, "usuario": c["usuario"]} for c in cuentas for cosa in c.get(campo, [])]
        yield from _cotejar("trainers.dat", filas, escritas)
    yield from _cotejar("pokemon.dat", base.especies, lista("pokemon.dat", "especies"))
    yield from _cotejar("tienda.dat", base.tienda, lista("tienda.dat", "sobres"))
    torneos = lista("torneos.dat", "torneos")
    yield from _cotejar("torneos.dat", base.torneos, torneos)
    campos = ("torneo_id", "ronda", "uno", "otro", "ganador", "batalla_id")
    cruces = [{campo: cruce[campo] for campo in campos} for cruce in base.cruces]
    yield from _cotejar("torneos.dat", cruces, [c for torneo in torneos for c in _cruces(torneo)])
    jugadores = {fila["id"]: [fila["jugador1"], fila["jugador2"]] for fila in base.batallas}
    resultados = [
        {
            "id": fila["batalla_id"],
            "jugadores": jugadores.get(fila["batalla_id"]),
            "ganador": fila["ganador"] or None,
            **{campo: fila[campo] for campo in ("motivo", "turnos", "nodo", "resumen")},
        }
        for fila in base.resultados
    ]
    lineas = (carpeta / "battles.log").read_bytes().splitlines()
    yield from _cotejar("battles.log", resultados, list(map(json.loads, lineas)))


def _cruces(torneo: Fila) -> Iterator[Fila]:
    usuarios = {inscrito["siembra"]: inscrito["usuario"] for inscrito in torneo["inscritos"]}
    for cruce in torneo["cruces"]:
        uno, otro, ganador = (usuarios.get(cruce.get(lado)) for lado in ("uno", "otro", "gana"))
        lados = {"uno": uno, "otro": otro, "ganador": ganador}
        yield {**cruce, **lados, "torneo_id": torneo["id"], "batalla_id": cruce.get("batalla")}


def _cotejar(archivo: str, filas: list[Fila], escritas: list[Fila]) -> Iterator[str]:
    campos = list(filas[0]) if filas else ["id"]
    de_la_base, del_archivo = (
        [tuple(f"{campo}={fila.get(campo)}" for campo in campos) for fila in origen]
        for origen in (filas, escritas)
    )
    return cotejar(de_la_base, del_archivo, f"Falta en {archivo}", f"Sobra en {archivo}")
