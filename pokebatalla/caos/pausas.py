"""How long each fault held play up, as the players saw it."""

from bisect import bisect_left
from collections import defaultdict

from pokebatalla.caos.auditoria.testimonios import Testimonios


def medir(testimonios: Testimonios) -> dict[str, list[float]]:
    """By kind, and for each fault: the longest that any player then waited for a next turn."""
    horas = [hora for hora, _ in testimonios.fallos]
    peores = [0.0] * len(horas)
    for (batalla, _), vistas in testimonios.vistas.items():
        if batalla in testimonios.plantones:
            continue
        turno, antes = vistas[0].turno, vistas[0].t
        for vista in vistas:
            if vista.turno > turno:
                culpable = bisect_left(horas, vista.t) - 1
                if culpable >= 0 and antes < testimonios.tregua:
                    espera = vista.t - max(antes, horas[culpable])
                    peores[culpable] = max(peores[culpable], espera)
                turno, antes = vista.turno, vista.t
    por_tipo = defaultdict(list)
    for (_, nombre), peor in zip(testimonios.fallos, peores, strict=True):
        por_tipo[nombre].append(peor)
    return por_tipo
