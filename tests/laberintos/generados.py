"""Generated mazes, for the solver's tests and its benchmark."""

import random

from laberintos.documento import Documento

FAMILIAS = (
    "arbol",
    "pasillo",
    "zonas",
    "viajante",
    "ciclos",
    "atajos",
    "pozos",
    "señuelos",
    "llaves_iguales",
    "zonas_iguales",
)


def plano_de(salas, inicial=0, final=-1):
    return Documento.model_validate(documento_de(salas, inicial, final)).compilar()


def documento_de(salas, inicial=0, final=-1):
    """`salas` holds each room's actions. Rooms are named by their number."""
    return {
        "nombre": "Generado",
        "inicial": inicial,
        "final": final % len(salas),
        "habitaciones": [{"nombre": n, "acciones": acciones} for n, acciones in enumerate(salas)],
    }


def pequeno(semilla):
    """Anything goes: one-way doors, shared and repeated items, locked takes, chains of uses."""
    azar = random.Random(semilla)
    total, objetos = azar.randint(2, 6), "abcd"[: azar.randint(1, 4)]
    salas = [[] for _ in range(total)]

    def cerrar(accion, probabilidad):
        while azar.random() < probabilidad:
            accion, probabilidad = {"usar": azar.choice(objetos), "habilita": accion}, 0.2
        return accion

    de_vuelta = azar.choice((0.6, 0.9, 1))
    for sala in range(1, total):
        previa = azar.randrange(max(0, sala - 2), sala)
        salas[previa].append(cerrar({"ir": sala}, 0.5))
        if azar.random() < de_vuelta:
            salas[sala].append({"ir": previa})
    for _ in range(azar.randint(0, 3)):
        azar.choice(salas).append(cerrar({"ir": azar.randrange(total)}, 0.4))
    for _ in range(azar.randint(1, 5)):
        sala = min(azar.randrange(total), azar.randrange(total))
        salas[sala].append(cerrar({"agarrar": azar.choice(objetos)}, 0.25))
    return plano_de(salas)


def grande(familia, semilla, total=50, llaves=15):
    return plano_de(salas_de(familia, semilla, total, llaves))


def salas_de(familia, semilla, total, llaves):
    """Every family is a tree of rooms with locked doors, each key somewhere before its door.

    arbol: any shape. pasillo: long and thin. viajante: all keys lie in the open and all doors are
    in a row, a travelling salesman's problem. ciclos: the same, with loops. atajos: extra doors
    that may skip locks. llaves_iguales: any key opens any door. pozos: some doors are one-way.
    señuelos: some keys also fit a lock that leads nowhere. zonas: each door leads to a new zone,
    so every key is needed. zonas_iguales: the same, and any key opens any door.
    """
    azar = random.Random(f"{familia}{semilla}")
    en_fila = familia in ("viajante", "ciclos")
    libres = total - llaves
    cerradas = range(libres, total) if en_fila else sorted(azar.sample(range(2, total), llaves))
    salas = [[] for _ in range(total)]
    alcance = 3 if familia == "pasillo" else azar.choice((4, 10, total))
    sin_vuelta = azar.sample(range(1, total), 3) if familia == "pozos" else ()
    for sala in range(1, total):
        previa = azar.randrange(max(0, sala - alcance), sala)
        if familia.startswith("zonas"):
            previa = azar.randrange(max((c for c in cerradas if c < sala), default=0), sala)
        puerta = {"ir": sala}
        if sala in cerradas:
            previa = sala - 1 if en_fila else previa
            llave = "llave" if familia.endswith("iguales") else f"llave {sala}"
            azar.choice(salas[: min(sala, libres) if en_fila else sala]).append({"agarrar": llave})
            puerta = {"usar": llave, "habilita": puerta}
        salas[previa].append(puerta)
        salas[sala].append({"ir": azar.randrange(total) if sala in sin_vuelta else previa})
    for _ in range(10 if familia in ("ciclos", "atajos") else 0):
        una, otra = azar.sample(range(libres if en_fila else total), 2)
        salas[una].append({"ir": otra})
        salas[otra].append({"ir": una})
    for sala in azar.sample(cerradas, 5) if familia == "señuelos" else ():
        azar.choice(salas).append({"usar": f"llave {sala}", "habilita": {"agarrar": "polvo"}})
    return salas
