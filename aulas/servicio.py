"""This app's periodic work in each node."""

from collections.abc import Iterable
from functools import partial

from aulas.moderacion import charla, sanciones
from nodos.servicios import Servicio, Tarea, purga

_SEGUNDOS_ENTRE_NOMBRES = 2
_NOMBRES_POR_TANDA = 5


class ServicioDeAulas(Servicio):
    def tareas(self) -> Iterable[Tarea]:
        return (
            purga(self.nodo, charla.purgar),
            Tarea(_SEGUNDOS_ENTRE_NOMBRES, self._poner_los_nombres_pendientes),
        )

    def pide_vigilia(self) -> bool:
        return sanciones.hay_nombres_pendientes()

    async def _poner_los_nombres_pendientes(self) -> None:
        if await self.nodo.base.leer(sanciones.hay_nombres_pendientes):
            await self.nodo.base.escribir(
                partial(sanciones.poner_los_nombres_pendientes, _NOMBRES_POR_TANDA)
            )
