"""Distances to a goal in an easier maze, whose state is a room and a set of marks collected.

With 15 marks that is 50 × 2¹⁵ states, too many to visit one by one. So a set of mark sets is one
integer of 2¹⁵ bits, and a breadth-first search backwards from the goal takes all of them through a
door with a single `&`. A `permiso` is such an integer: the mark sets that allow something.
"""

from collections import defaultdict
from collections.abc import Iterable

from laberintos.solucionador.modelo import bits
from laberintos.solucionador.presupuesto import Presupuesto


class Tabla:
    def __init__(self, marcas: list[int], presupuesto: Presupuesto) -> None:
        self._presupuesto = presupuesto
        self._bit = {marca: bit for bit, marca in enumerate(marcas)}
        self._ancho = 1 << len(marcas)
        self._indices: dict[int, int] = {}
        # For each room, the binary digits of distance + 1 for every mark set, highest first.
        self._digitos: dict[int, list[bytes]] = {}
        self.todos = (1 << self._ancho) - 1
        self.con = {marca: self._con_el_bit(bit) for marca, bit in self._bit.items()}

    def movimientos(self, sala: int, marcas: int) -> int | None:
        """None if the goal is out of reach."""
        indice = self._indices.get(marcas)
        if indice is None:
            indice = sum((marcas >> marca & 1) << bit for marca, bit in self._bit.items())
            self._indices[marcas] = indice
        octeto, bit = divmod(indice, 8)
        valor = 0
        for digito in self._digitos.get(sala, ()):
            valor = valor << 1 | digito[octeto] >> bit & 1
        return valor - 1 if valor else None

    def medir(
        self,
        metas: Iterable[tuple[int, int]],
        puertas: Iterable[tuple[int, int, int]],
        tomas: Iterable[tuple[int, int, int]],
    ) -> None:
        """Each is a room, then a door's destination or the mark to collect, then a `permiso`."""
        frente: dict[int, int] = defaultdict(int)
        entradas, a_mano = defaultdict(list), defaultdict(list)
        for sala, permiso in metas:
            frente[sala] |= permiso
        for sala, destino, permiso in puertas:
            entradas[destino].append((sala, permiso))
        for sala, marca, permiso in tomas:
            a_mano[sala].append((1 << self._bit[marca], self.con[marca], permiso))
        faltan: dict[int, int] = defaultdict(lambda: self.todos)
        digitos: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        valor = 0
        while frente:
            valor += 1
            siguiente: dict[int, int] = defaultdict(int)
            for sala, nuevos in frente.items():
                self._presupuesto.gastar(0)
                antes = 0
                while a_mano[sala] and nuevos != antes:
                    antes = nuevos
                    for salto, con, permiso in a_mano[sala]:
                        nuevos |= (nuevos & con) >> salto & permiso
                if nuevos := nuevos & faltan[sala]:
                    faltan[sala] ^= nuevos
                    for digito in bits(valor):
                        digitos[sala][digito] |= nuevos
                    for origen, permiso in entradas[sala]:
                        siguiente[origen] |= nuevos & permiso
            frente = siguiente
        octetos = (self._ancho + 7) // 8
        self._digitos = {
            sala: [suyos[d].to_bytes(octetos, "little") for d in range(max(suyos), -1, -1)]
            for sala, suyos in digitos.items()
        }

    def contar(self, permisos: Iterable[int]) -> list[int]:
        """Entry n holds the mark sets that are in more than n of `permisos`."""
        cuenta: list[int] = []
        for permiso in filter(None, permisos):
            self._presupuesto.gastar(0)
            cuenta = [
                tenia | casi & permiso
                for tenia, casi in zip([*cuenta, 0], [self.todos, *cuenta], strict=True)
            ]
        return cuenta

    def _con_el_bit(self, bit: int) -> int:
        """The mark sets that hold one mark: runs of 2^bit zeros and ones."""
        largo = 1 << bit
        patron = ((1 << largo) - 1) << largo
        while (largo := largo * 2) < self._ancho:
            patron |= patron << largo
        return patron
