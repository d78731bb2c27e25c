"""channels-redis's pub/sub layer, with less work for each message.

The stock layer borrows a connection for every `PUBLISH`, sleeps until its reply, and sets a timer
for every read. Names, serialisation and subscriptions are unchanged here, so the two interoperate.
"""

import asyncio
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection

_PAUSA_TRAS_UN_FALLO = 0.1


class CapaDeRedis(RedisPubSubChannelLayer):  # type: ignore[misc]
    def _get_layer(self) -> Any:
        if (capa := self._layers.get(asyncio.get_running_loop())) is None:
            capa = super()._get_layer()
            capa._shards = [_Conexion(fragmento.host, capa) for fragmento in capa._shards]
        return capa


class _Conexion(RedisSingleShardConnection):  # type: ignore[misc]
    _salida: Any = None

    async def publish(self, channel: str, message: bytes) -> None:
        """Each one then reads the reply to the one before, which has nearly always arrived.

        So a connection that has failed or gone silent shows one message late.
        """
        async with self._lock:
            try:
                if nueva := self._salida is None:
                    self._ensure_redis()
                    self._salida = self._redis.connection_pool.make_connection()
                await self._salida.send_command("PUBLISH", channel, message, check_health=False)
                if not nueva:
                    await self._salida.read_response()
            except BaseException:
                await self._cerrar_la_salida()
                raise

    async def flush(self) -> None:
        async with self._lock:
            await self._cerrar_la_salida()
        await super().flush()

    async def _cerrar_la_salida(self) -> None:
        salida, self._salida = self._salida, None
        if salida:
            await salida.disconnect(nowait=True)

    async def _do_receiving(self) -> None:
        while True:
            try:
                match await self._pubsub.parse_response(block=True):
                    case [b"message", canal, datos]:
                        self._receive_message({"channel": canal, "data": datos})
                    case aviso:
                        await self._pubsub.handle_message(aviso)
            except Exception:  # The next read connects and subscribes again.
                await asyncio.sleep(_PAUSA_TRAS_UN_FALLO)
