"""Which ids the imported rows get."""

from collections.abc import Iterable, Sequence

from django.db import models

from nucleo.archivos import Informe, Origen
from nucleo.archivos.base import MAXIMO_ID, Ids, lotes
from pokebatalla.archivos.cuentas.plan import Cuenta, Pieza


class Numerador:
    """A row keeps the id that one of our own exports gave it, if that is free.

    Another server's export may only take ids that this one never used: an old id may be the gap in
    somebody's team. Use it once the rows that the import removes are gone.
    """

    def __init__(self, modelo: type[models.Model], informe: Informe) -> None:
        self._filas = modelo._default_manager
        self._informe = informe
        self._ids = Ids(modelo)
        self._minimo = self._ids.gastados + 1 if informe.origen is Origen.AJENO else 1

    def numerar(
        self, piezas: Sequence[tuple[Cuenta, Pieza]], huecos: Sequence[tuple[Cuenta, Pieza]] = ()
    ) -> None:
        pedidos = [self._pedido(cuenta, pieza) for cuenta, pieza in piezas]
        ocupados = self._ocupados(p for p in pedidos if 0 < p <= self._ids.gastados)
        for pedido, (_, pieza) in zip(pedidos, piezas, strict=True):
            if pedido and pedido not in ocupados:
                ocupados.add(pedido)
                pieza.id = self._ids.apartar(pedido)
        for cuenta, hueco in huecos:  # A gap may well be a Pokémon that somebody else has now.
            hueco.id = self._ids.apartar(self._pedido(cuenta, hueco, es_hueco=True))
        for _, pieza in (*piezas, *huecos):
            pieza.id = pieza.id or self._ids.nuevo()
        if self._informe.se_guarda:
            self._ids.fijar()

    def _pedido(self, cuenta: Cuenta, pieza: Pieza, es_hueco: bool = False) -> int:
        minimo = 1 if es_hueco and cuenta.continua else self._minimo
        if isinstance(pieza.pedido, int) and cuenta.escrita.revision is not None:
            return pieza.pedido if minimo <= pieza.pedido <= MAXIMO_ID else 0
        return 0

    def _ocupados(self, ids: Iterable[int]) -> set[int]:
        return {
            id
            for lote in lotes(list(ids), 900)
            for id in self._filas.filter(pk__in=lote).values_list("pk", flat=True)
        }
