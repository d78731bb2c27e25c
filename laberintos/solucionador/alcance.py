"""Can a goal be reached at all? A search over what has been used, with no steps in it.

Inside a zone, rooms that all lead to each other, walking and taking cost nothing and close no
option. Nor does using an item of which there is enough for every lock. All of that is done at
once. Only two things are choices: which lock gets a scarce item, and which one-way door to take.
"""

from collections.abc import Iterator
from typing import NamedTuple

from laberintos.solucionador.modelo import Modelo, bits, inundar, union
from laberintos.solucionador.presupuesto import Presupuesto


class Situacion(NamedTuple):
    region: int
    vistas: int  # Units that have been within reach.
    usados: int


class Regiones:
    """The maze with each group of rooms that free doors join both ways shrunk to one region."""

    def __init__(self, modelo: Modelo) -> None:
        self.modelo = modelo
        ida, vuelta = modelo.libres(), modelo.libres(al_reves=True)
        self.de_sala = [-1] * modelo.salas
        total = 0
        for sala in range(modelo.salas):
            if self.de_sala[sala] < 0:
                for otra in bits(inundar(1 << sala, ida) & inundar(1 << sala, vuelta)):
                    self.de_sala[otra] = total
                total += 1
        self._ida, self._vuelta = [0] * total, [0] * total
        self._puertas: dict[int, tuple[int, int]] = {}
        for puerta in modelo.puertas:
            desde, hasta = self.de_sala[puerta.sala], self.de_sala[puerta.destino]
            if puerta.tras:
                self._puertas[puerta.tras.bit_length() - 1] = desde, hasta
            else:
                self._ida[desde] |= 1 << hasta
                self._vuelta[hasta] |= 1 << desde
        self._con_puerta = union(1 << uso for uso in self._puertas)
        self._usos, self._sueltas = [0] * total, [0] * total
        self._guardadas: list[tuple[int, int, int]] = []
        for numero, uso in enumerate(modelo.usos):
            self._usos[self.de_sala[uso.sala]] |= 1 << numero
        for numero, unidad in enumerate(modelo.unidades):
            region = self.de_sala[unidad.sala]
            if unidad.tras:
                self._guardadas.append((1 << region, unidad.tras, 1 << numero))
            else:
                self._sueltas[region] |= 1 << numero
        self._zonas: dict[tuple[int, int, bool], tuple[int, int, int, int]] = {}

    def agotar(self, desde: Situacion, *, explorando: bool = False) -> "Cierre":
        """Do all that is no choice.

        `explorando` makes every door two-way, and leaves every disputed use as a choice.
        """
        modelo = self.modelo
        region, vistas, usados = desde
        while True:
            zona, salidas, usos, sueltas = self._zona(region, usados & self._con_puerta, explorando)
            vistas |= sueltas
            for sitio, tras, unidad in self._guardadas:
                if tras & usados and sitio & zona:
                    vistas |= unidad
            antes, dudosos = usados, 0
            for numero in bits(usos & ~usados):
                uso = modelo.usos[numero]
                if uso.tras & ~usados or (hay := modelo.quedan(uso.objeto, vistas, usados)) < 1:
                    continue
                sobra = hay >= (modelo.usos_de[uso.objeto] & ~usados).bit_count()
                if sobra and not (explorando and modelo.disputados >> numero & 1):
                    usados |= 1 << numero
                else:
                    dudosos |= 1 << numero
            if usados == antes:
                primera = (zona & -zona).bit_length() - 1
                return Cierre(Situacion(primera, vistas, usados), zona, salidas, dudosos)

    def _zona(self, region: int, abiertas: int, explorando: bool) -> tuple[int, int, int, int]:
        clave = region, abiertas, explorando
        if clave not in self._zonas:
            ida, vuelta = self._ida.copy(), self._vuelta.copy()
            for uso in bits(abiertas):
                desde, hasta = self._puertas[uso]
                ida[desde] |= 1 << hasta
                vuelta[hasta] |= 1 << desde
            zona = inundar(1 << region, ida)
            if not explorando:
                zona &= inundar(1 << region, vuelta)
            salidas = usos = sueltas = 0
            for parte in bits(zona):
                salidas |= ida[parte]
                usos |= self._usos[parte]
                sueltas |= self._sueltas[parte]
            self._zonas[clave] = zona, salidas & ~zona, usos, sueltas
        return self._zonas[clave]


class Cierre(NamedTuple):
    situacion: Situacion
    zona: int
    salidas: int  # Regions behind a one-way door.
    dudosos: int  # Uses that could be made now, at a price.

    def opciones(self) -> Iterator[Situacion]:
        region, vistas, usados = self.situacion
        for uso in bits(self.dudosos):
            yield Situacion(region, vistas, usados | 1 << uso)
        for salida in bits(self.salidas):
            yield Situacion(salida, vistas, usados)


class Alcance:
    """Answers for one goal, a room or any of some uses, and remembers them between questions."""

    def __init__(
        self, regiones: Regiones, presupuesto: Presupuesto, *, sala: int = -1, usos: int = 0
    ) -> None:
        self._regiones = regiones
        self._presupuesto = presupuesto
        self._region = 1 << regiones.de_sala[sala] if sala >= 0 else 0
        self._usos = usos
        self._sabido: dict[Situacion, bool] = {}

    def desde(self, sala: int, vistas: int = 0, usados: int = 0) -> bool:
        inicial = Situacion(self._regiones.de_sala[sala], vistas, usados)
        # Depth first. Every choice is for good, so no situation comes round again.
        pila: list[tuple[tuple[Situacion, ...], Iterator[Situacion]]] = [((), iter([inicial]))]
        while pila:
            situacion = next(pila[-1][1], None)
            if situacion is None:
                self._sabido.update(dict.fromkeys(pila.pop()[0], False))
                continue
            sabido = self._sabido.get(situacion)
            if sabido is None:
                self._presupuesto.gastar()
                cierre = self._regiones.agotar(situacion)
                sabido = self._llega(cierre) or self._sabido.get(cierre.situacion)
                if sabido is None:
                    pila.append(((situacion, cierre.situacion), cierre.opciones()))
                    continue
                self._sabido[situacion] = sabido
            if sabido:
                for camino, _ in pila:
                    self._sabido.update(dict.fromkeys(camino, True))
                return True
        return False

    def _llega(self, cierre: Cierre) -> bool:
        salas, usos = cierre.zona | cierre.salidas, cierre.situacion.usados | cierre.dudosos
        return bool(salas & self._region or usos & self._usos)
