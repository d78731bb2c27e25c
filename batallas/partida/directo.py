"""Pushing a battle's turns to the sockets that follow it, which need no session.

A node reads the followed battles' logs in one query, and replays each new turn once for all of
its viewers. The battle itself does nothing for them, so a crowd cannot slow a turn, and nothing
is lost when the battle changes node.
"""

import asyncio
from dataclasses import dataclass, field
from functools import partial

import orjson

from batallas import consultas
from batallas.models import EnCurso
from nodos.conexion import ConexionDeJugador
from nodos.local import NodoLocal, intentar
from nodos.servicios import Servicio
from nucleo.mensajes.mirar import Cronica, EventoCronica

SEGUNDOS_ENTRE_LECTURAS = 0.2


@dataclass(slots=True)
class _Seguida:
    cronica: Cronica
    jugadas: str | None = None  # The log as last read. With None, the next read replays it.
    # How many entries of `turnos` each one has.
    seguidores: dict[ConexionDeJugador, int] = field(default_factory=dict)


class Directo(Servicio):
    def __init__(self, nodo: NodoLocal) -> None:
        super().__init__(nodo)
        self._seguidas: dict[int, _Seguida] = {}
        self._vigilando = False

    async def seguir(self, seguidor: ConexionDeJugador, batalla_id: int, desde: int) -> None:
        """Send the turns from `desde` now, and each new one as it comes."""
        seguida = self._seguidas.get(batalla_id)
        if seguida is None:
            cronica = await self.nodo.base.leer(partial(consultas.cronica, batalla_id))
            seguida = self._seguidas.get(batalla_id) or _Seguida(cronica)
        self.dejar(seguidor)
        seguidor.enchufe.enviar(_evento(seguida.cronica, desde))
        if seguida.cronica["fin"]:
            return
        seguida.seguidores[seguidor] = max(desde, len(seguida.cronica["turnos"]))
        self._seguidas[batalla_id] = seguida
        if not self._vigilando:
            self._vigilando = True
            self.nodo.lanzar(self._vigilar())

    def dejar(self, seguidor: ConexionDeJugador) -> None:
        for seguida in self._seguidas.values():
            seguida.seguidores.pop(seguidor, None)

    async def _vigilar(self) -> None:
        while self._seguidas:
            await asyncio.sleep(SEGUNDOS_ENTRE_LECTURAS)
            await intentar(self._leer)
        self._vigilando = False

    async def _leer(self) -> None:
        for batalla_id, seguida in list(self._seguidas.items()):
            seguida.seguidores = {s: n for s, n in seguida.seguidores.items() if not s.cerrado}
            if not seguida.seguidores:
                del self._seguidas[batalla_id]
        ids = list(self._seguidas)
        registros = await self.nodo.base.leer(partial(_jugadas, ids))
        for batalla_id in ids:
            jugadas = registros.get(batalla_id)
            if jugadas is None or jugadas != self._seguidas[batalla_id].jugadas:
                await intentar(partial(self._repartir, batalla_id, jugadas))

    async def _repartir(self, batalla_id: int, jugadas: str | None) -> None:
        seguida = self._seguidas[batalla_id]
        cronica = await self.nodo.base.leer(partial(consultas.cronica, batalla_id))
        seguida.cronica, seguida.jugadas = cronica, jugadas
        total = len(cronica["turnos"])
        eventos: dict[int, bytes] = {}
        for seguidor, vistos in seguida.seguidores.items():
            if vistos < total or cronica["fin"]:
                if vistos not in eventos:
                    eventos[vistos] = _evento(cronica, vistos)
                seguidor.enchufe.enviar(eventos[vistos])
                seguida.seguidores[seguidor] = total
        if cronica["fin"]:
            del self._seguidas[batalla_id]


def _jugadas(ids: list[int]) -> dict[int, str]:
    return dict(EnCurso.objects.filter(pk__in=ids).values_list("pk", "jugadas"))


def _evento(cronica: Cronica, desde: int) -> bytes:
    evento: EventoCronica = {
        **cronica,
        "evento": "cronica",
        "desde": desde,
        "turnos": cronica["turnos"][desde:],
    }
    return orjson.dumps(evento)
