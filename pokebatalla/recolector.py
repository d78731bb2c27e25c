"""When the garbage collector runs. It stops every socket of the node while it does."""

import asyncio
import gc
import sys

_CRECIMIENTO = 0.5
_CRECIMIENTO_MINIMO = 100_000  # Blocks.
# Python counts allocations less frees. In steady play that stays low while the young objects pile
# up, and at 3,500 battles one collection of them took 60 ms.
_SEGUNDOS_ENTRE_BARRIDOS = 0.5
# More than a batch of turns holds at once, so that what it soon frees sets off no collection.
_OBJETOS_JOVENES = 8000
_NUNCA = 2**31 - 1


class Recolector:
    """A full collection runs only once the heap has grown by half since the last one.

    Python's own rule counts the objects that grow old, even if they are then freed. With 2,000
    sockets that is a stop of a third of a second every minute, which finds next to nothing.

    What was there at the start does not count, so a small node's garbage goes in short stops.
    """

    def __init__(self) -> None:
        self._fijos = self._bloques = sys.getallocatedblocks()

    def instalar(self, bucle: asyncio.AbstractEventLoop) -> None:
        # What is loaded by now lasts for ever, so the collector need not walk it again.
        gc.freeze()
        # The incremental collector of the first 3.14s has no third threshold, and no long stops.
        # There the second one means something else, and a 1 makes every collection far slower.
        if gc.get_threshold()[2] == 0:
            return
        # Only `_barrer` makes objects old, so that most of a long page's garbage dies young.
        gc.set_threshold(_OBJETOS_JOVENES, _NUNCA, _NUNCA)
        self._barrer(bucle)

    def _barrer(self, bucle: asyncio.AbstractEventLoop) -> None:
        gc.collect(1)
        margen = max(_CRECIMIENTO_MINIMO, _CRECIMIENTO * (self._bloques - self._fijos))
        if sys.getallocatedblocks() > self._bloques + margen:
            gc.collect()
            self._bloques = sys.getallocatedblocks()
        bucle.call_later(_SEGUNDOS_ENTRE_BARRIDOS, self._barrer, bucle)
