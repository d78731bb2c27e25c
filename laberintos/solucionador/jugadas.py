"""Turns a route of the search into plays, and proves it by playing them under the real rules."""

from dataclasses import dataclass

from laberintos.reglas.juego import Estado, Jugada, jugar
from laberintos.reglas.plano import Plano
from laberintos.solucionador.camino import Ruta
from laberintos.solucionador.modelo import Modelo, bits


@dataclass(frozen=True)
class Recorrido:
    jugadas: tuple[Jugada, ...]
    minimo: bool  # False if it is known to work, but not that nothing shorter does.


def concretar(plano: Plano, estado: Estado, modelo: Modelo, ruta: Ruta) -> Recorrido | None:
    """None if the route needs more items at once than a player can carry."""
    hallados = []
    for al_pasar in (True, False):
        acciones = _con_las_tomas(modelo, ruta, al_pasar)
        if (jugadas := _haciendo_sitio(plano, estado, acciones)) is not None:
            hallados.append(Recorrido(jugadas, len(jugadas) == len(acciones)))
            if hallados[-1].minimo:
                break
    return min(hallados, key=lambda recorrido: len(recorrido.jugadas), default=None)


def _con_las_tomas(modelo: Modelo, ruta: Ruta, al_pasar: bool) -> list[int]:
    """Each unit is taken on first passing it, as people do, or else as late as can be."""
    tramos = [[pieza.accion] if pieza else [] for pieza, _ in ruta]
    gastadas = 0
    for momento, (pieza, nodo) in enumerate(ruta):
        if pieza is None or pieza.objeto < 0:
            continue
        antes = ruta[momento - 1][1]
        libres = antes.vistas & modelo.unidades_de[pieza.objeto] & ~gastadas
        numero = next(bits(nodo.gastadas & ~antes.gastadas or libres))  # Those in hand come first.
        gastadas |= 1 << numero
        if not modelo.en_mano >> numero & 1:
            unidad = modelo.unidades[numero]
            ocasiones = [
                cuando
                for cuando, (_, paso) in enumerate(ruta[:momento])
                if paso.sala == unidad.sala and paso.vistas >> numero & 1
            ]
            tramos[ocasiones[0 if al_pasar else -1]].append(unidad.accion)
    return [accion for tramo in tramos for accion in tramo]


def _haciendo_sitio(plano: Plano, estado: Estado, acciones: list[int]) -> tuple[Jugada, ...] | None:
    jugadas = []
    for numero, accion in enumerate(acciones):
        nuevas = [Jugada("hacer", accion)]
        if accion in plano.unidades and len(estado.inventario) >= plano.capacidad:
            if (estorbo := _lo_que_sobra(plano, estado, acciones[numero:])) is None:
                return None
            nuevas.insert(0, Jugada("tirar", estorbo))
        for jugada in nuevas:
            estado = jugar(plano, estado, jugada).estado
        jugadas += nuevas
    return tuple(jugadas)


def _lo_que_sobra(plano: Plano, estado: Estado, acciones: list[int]) -> int | None:
    """A unit in the inventory that the rest of the route can do without."""
    for id in estado.inventario:
        objeto = plano.unidades[id].objeto
        saldo = sum(plano.unidades[otra].objeto == objeto for otra in estado.inventario) - 1
        for accion in acciones:
            if getattr(plano.acciones[accion], "objeto", None) == objeto:
                saldo += 1 if accion in plano.unidades else -1
                if saldo < 0:
                    break
        else:
            return id
    return None
