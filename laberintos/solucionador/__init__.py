"""The one solver behind the author's warnings, the player's hints and the par. Pure.

Every answer is proved. Where the `Presupuesto` runs out first, the answer is None: unknown.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

from laberintos.reglas.juego import Estado, Jugada, empezar
from laberintos.reglas.plano import Objeto, Plano, Salir
from laberintos.solucionador.alcance import Alcance, Regiones
from laberintos.solucionador.camino import Camino, Meta
from laberintos.solucionador.jugadas import Recorrido, concretar
from laberintos.solucionador.modelo import Modelo
from laberintos.solucionador.presupuesto import Agotado, Presupuesto
from laberintos.solucionador.trampa import meta_de_perder

__all__ = ["Analisis", "Presupuesto", "Recorrido", "Solucion", "analizar", "ganable", "resolver"]


@dataclass(frozen=True)
class Solucion:
    ganable: bool | None
    recorrido: Recorrido | None = None

    @property
    def par(self) -> int | None:
        return len(self.recorrido.jugadas) if self.recorrido and self.recorrido.minimo else None


@dataclass(frozen=True)
class Analisis:
    solucion: Solucion
    inalcanzables: tuple[int, ...] | None = None
    inutiles: tuple[Objeto, ...] | None = None  # Items that no game can ever use.
    atrapa: bool | None = None  # Whether a game that could be won can be lost, dropping nothing.
    trampa: Recorrido | None = None
    sin_vuelta: bool = False  # There are one-way doors, so an item dropped before one may be lost.

    @property
    def completo(self) -> bool:
        """Nothing is unknown."""
        if self.inutiles is None or self.solucion.ganable is None:
            return False
        sin_dudas = self.atrapa is False or bool(self.trampa and self.trampa.minimo)
        return not self.solucion.ganable or (self.solucion.par is not None and sin_dudas)


def ganable(plano: Plano, estado: Estado, presupuesto: Presupuesto) -> bool | None:
    """Whether the game can still be won. Far cheaper than finding out how."""
    return _Busqueda(plano, estado, presupuesto).ganable()


def resolver(plano: Plano, estado: Estado, presupuesto: Presupuesto) -> Solucion:
    """The shortest way out from `estado`."""
    return _Busqueda(plano, estado, presupuesto).resolver()


def analizar(plano: Plano, presupuesto: Presupuesto) -> Analisis:
    """All that an author is told. The cheap questions go first, so a cap loses the fewest."""
    busqueda = _Busqueda(plano, empezar(plano), presupuesto)
    analisis = Analisis(Solucion(busqueda.ganable()), sin_vuelta=bool(busqueda.modelo.sin_vuelta))
    with suppress(Agotado):
        analisis = replace(analisis, inalcanzables=busqueda.inalcanzables())
        analisis = replace(analisis, inutiles=busqueda.inutiles())
    analisis = replace(analisis, solucion=busqueda.resolver())
    if analisis.solucion.ganable:
        with suppress(Agotado):
            atrapa, trampa = busqueda.trampa()
            analisis = replace(analisis, atrapa=atrapa, trampa=trampa)
    return analisis


class _Busqueda:
    def __init__(self, plano: Plano, estado: Estado, presupuesto: Presupuesto) -> None:
        self.plano = plano
        self.estado = estado
        self.presupuesto = presupuesto
        self.modelo = Modelo(plano, estado)
        self.regiones = Regiones(self.modelo)
        self.salida = Alcance(self.regiones, presupuesto, sala=self.modelo.final)

    def ganable(self) -> bool | None:
        with suppress(Agotado):
            if self.modelo.final not in self.modelo.hitos.salas or not self._llega(self.salida):
                return False
            if self.modelo.holgado:
                return True
        return None

    def resolver(self) -> Solucion:
        modelo = self.modelo
        if (posible := self.ganable()) is False:
            return Solucion(False)
        with suppress(Agotado):
            sitio = modelo.final, modelo.hitos.salas[modelo.final]
            meta = Meta({sitio}, lambda nodo: nodo.sala == modelo.final)
            if (ruta := Camino(modelo, meta, self.presupuesto).buscar()) is None:
                return Solucion(False)
            if recorrido := concretar(self.plano, self.estado, modelo, ruta):
                salir = next(a for a in self.plano.acciones.values() if isinstance(a, Salir))
                jugadas = (*recorrido.jugadas, Jugada("hacer", salir.id))
                return Solucion(True, replace(recorrido, jugadas=jugadas))
        return Solucion(posible)

    def trampa(self) -> tuple[bool | None, Recorrido | None]:
        modelo = self.modelo
        meta = meta_de_perder(self.regiones, self.salida, self.presupuesto)
        try:
            ruta = Camino(modelo, meta, self.presupuesto).buscar() if meta.sitios else None
        except Agotado:
            # With no one-way door every suspect is guilty, whatever the way to it.
            return (True if meta.completa and not modelo.sin_vuelta else None), None
        if ruta is None:
            return (False if modelo.holgado else None), None
        if recorrido := concretar(self.plano, self.estado, modelo, ruta):
            return True, replace(recorrido, minimo=recorrido.minimo and modelo.holgado)
        return (True if modelo.holgado else None), None

    def inalcanzables(self) -> tuple[int, ...]:
        abiertas: dict[int, bool] = {}
        for sala in self.modelo.hitos.salas:
            if (region := self.regiones.de_sala[sala]) not in abiertas:
                abiertas[region] = self._llega(Alcance(self.regiones, self.presupuesto, sala=sala))
        regiones = enumerate(self.regiones.de_sala, 1)
        return tuple(id for id, region in regiones if not abiertas.get(region))

    def inutiles(self) -> tuple[Objeto, ...]:
        posibles = sum(1 << uso for uso in self.modelo.hitos.usos)
        return tuple(
            objeto
            for objeto, numero in self.modelo.objetos.items()
            if not (usos := self.modelo.usos_de[numero] & posibles)
            or not self._llega(Alcance(self.regiones, self.presupuesto, usos=usos))
        )

    def _llega(self, alcance: Alcance) -> bool:
        return alcance.desde(self.modelo.inicio, self.modelo.en_mano)
