"""Exercise 5: try each attack in imagined battles, and keep the one that ends best."""

import random

import cruces

from pokebatalla.bots import imaginar, normal

ENSAYOS = 3
TURNOS = 6


def ensayar(vista: dict, accion: str, semilla: int) -> float:
    batalla = imaginar(vista, semilla)
    batalla = batalla.jugar(accion, normal(batalla.vista_del_rival))
    for _ in range(TURNOS):
        if batalla.resultado is None:
            batalla = batalla.jugar(normal(batalla.vista), normal(batalla.vista_del_rival))
    mia, suya = batalla.salud
    return mia - suya


def elegir(vista: dict) -> str:
    ataques = [accion for accion in vista["acciones"] if accion.startswith("ataque")]
    if not ataques:
        return cruces.elegir(vista)
    # The same luck for every attack, or luck would choose.
    semillas = [random.randrange(10**9) for _ in range(ENSAYOS)]
    return max(ataques, key=lambda accion: sum(ensayar(vista, accion, s) for s in semillas))
