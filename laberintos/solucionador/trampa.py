"""The goal of the search for a trap: the first state from which the exit is out of reach.

Only two kinds of step can lose a game: a disputed use, and a move to a room with no free way back.
The worst player carries nothing that they do not use. Dropping things is not looked at.
"""

from laberintos.solucionador.alcance import Alcance, Regiones, Situacion
from laberintos.solucionador.camino import Meta, Nodo
from laberintos.solucionador.modelo import bits, union
from laberintos.solucionador.presupuesto import Presupuesto

# Past this many ways of spending the disputed items, every risky step is taken as a suspect.
REPARTOS = 40_000


def meta_de_perder(regiones: Regiones, salida: Alcance, presupuesto: Presupuesto) -> Meta:
    modelo = regiones.modelo

    def perdida(nodo: Nodo) -> bool:
        if modelo.sin_vuelta >> nodo.sala & 1:
            return not salida.desde(nodo.sala, nodo.gastadas, nodo.usados)
        return not salida.desde(modelo.inicio, 0, _con_sus_hitos(regiones, nodo.usados))

    sitios = _sospechosos(regiones, salida, presupuesto)
    if sitios is not None:
        return Meta(sitios, perdida, derrochar=True, completa=True)
    hitos = modelo.hitos
    sitios = {(sala, hitos.salas[sala]) for sala in bits(modelo.sin_vuelta)}
    sitios |= {
        (modelo.usos[u].sala, h) for u, h in hitos.usos.items() if modelo.disputados >> u & 1
    }
    return Meta(sitios, perdida, derrochar=True)


def _sospechosos(
    regiones: Regiones, salida: Alcance, presupuesto: Presupuesto
) -> set[tuple[int, int]] | None:
    """Every place where a game might be lost, with the disputed uses made by then.

    It errs on the side of suspicion, so an empty set proves that there is no trap.
    """
    modelo = regiones.modelo
    origen = regiones.de_sala[modelo.inicio]
    sitios = set()
    vivos = {0: True}
    pendientes = [(0, Situacion(origen, 0, 0))]
    while pendientes:
        if len(vivos) > REPARTOS:
            return None
        presupuesto.gastar()
        hechos, situacion = pendientes.pop()
        cierre = regiones.agotar(situacion, explorando=True)
        if not modelo.sin_vuelta and cierre.zona >> regiones.de_sala[modelo.final] & 1:
            continue  # The way out is open, and nothing can close it.
        for sala in bits(modelo.sin_vuelta):
            usados = hechos | modelo.hitos.salas[sala]
            if cierre.zona >> regiones.de_sala[sala] & 1 and not salida.desde(sala, 0, usados):
                sitios.add((sala, usados))
        for uso in bits(cierre.dudosos):
            con_este = hechos | modelo.hitos.usos[uso]
            if (reparto := con_este & modelo.disputados) not in vivos:
                vivos[reparto] = salida.desde(modelo.inicio, 0, con_este)
                if vivos[reparto]:
                    _, vistas, usados = cierre.situacion
                    pendientes.append((con_este, Situacion(origen, vistas, usados | 1 << uso)))
            if not vivos[reparto]:
                sitios.add((modelo.usos[uso].sala, con_este))
    return sitios


def _con_sus_hitos(regiones: Regiones, usados: int) -> int:
    """With a way back, the disputed uses alone decide the game: the rest can be done again."""
    modelo = regiones.modelo
    return union(modelo.hitos.usos[uso] for uso in bits(usados & modelo.disputados))
