"""Messages between nodes: one channel-layer channel per node, and one batch for all that waits.

A message for this same node never touches Redis. A batch takes what one pass of the event loop
left waiting, and no timer holds it back, so batching adds no delay.
"""

import asyncio
import itertools
import logging
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from channels.layers import get_channel_layer

from nodos.cluster import SEGUNDOS_POR_LATIDO_EN_REPOSO
from nodos.enlace import Enlace, Lote

registro = logging.getLogger(__name__)
SILENCIO_TOLERADO = 1.5
_ESPERA_DE_REDIS = 2


class NodoCaido(Exception):
    """The node died before it answered. It may or may not have done what was asked."""


@dataclass(slots=True)
class Remite:
    """Who is waiting for an answer."""

    nodo: int
    numero: int


class Red:
    def __init__(self, id: int) -> None:
        self.id = id
        # Each is called with the sender's id and the message's arguments.
        self.manejadores: dict[str, Callable[..., None]] = {
            "respuesta": self._recibir_respuesta,
            "eco": lambda origen, numero: self.responder(Remite(origen, numero), None),
        }
        self.ultima_averia = -math.inf
        self._bucle = asyncio.get_running_loop()
        # Done once another node says that the cluster has given this one up.
        self.expulsada: asyncio.Future[None] = self._bucle.create_future()
        self._capa: Any = get_channel_layer()
        self._enlaces: dict[int, Enlace] = {}
        self._oidos: dict[int, float] = {}
        self._muertos: set[int] = set()
        self._esperas: dict[int, tuple[int, asyncio.Future[Any]]] = {}
        self._numeros = itertools.count()
        self._por_enviar: set[int] = set()
        self._hay_que_enviar = asyncio.Event()
        self.en_silencio = False  # Another node is not being heard.
        self._en_reposo = False  # Our batches say that nobody is here.
        self._reposan: set[int] = set()  # The nodes whose last batch said so.
        self.despierta = asyncio.Event()  # Clear while every node says so.
        self.despierta.set()
        self._queja = ""  # Redis's own words, for the next warning.
        self._suscrita = self._bucle.time()
        self._escucha = asyncio.create_task(self._escuchar())
        self._envio = asyncio.create_task(self._enviar_sin_fin())

    @property
    def vecinos(self) -> set[int]:
        return set(self._enlaces)

    def enviar(self, destino: int, tipo: str, *argumentos: Any) -> None:
        """Delivered once and in order, unless either node dies."""
        if destino == self.id:
            self.manejadores[tipo](destino, *argumentos)
        elif destino not in self._muertos:
            self._enlace(destino).poner([tipo, *argumentos])
            self._despachar(destino)

    def pedir(self, destino: int, tipo: str, *argumentos: Any) -> "asyncio.Future[Any]":
        """Like `enviar`, with a number first among the arguments for `responder` to answer to."""
        futuro = self._bucle.create_future()
        if destino in self._muertos:
            futuro.set_exception(NodoCaido())
        else:
            numero = next(self._numeros)
            self._esperas[numero] = destino, futuro
            self.enviar(destino, tipo, numero, *argumentos)
        return futuro

    def responder(self, remite: Remite, valor: Any) -> None:
        self.enviar(remite.nodo, "respuesta", remite.numero, valor)

    def latir(self, vivos: Iterable[int], *, en_reposo: bool = False) -> None:
        """Greet every other live node, and notice those that have gone quiet."""
        if not en_reposo:
            self.despertar()
        self._en_reposo = en_reposo
        ahora = self._bucle.time()
        vecinos = [id for id in vivos if id != self.id and id not in self._muertos]
        for vecino in vecinos:
            self._enlace(vecino)
            self._despachar(vecino)
        callados = [id for id in vecinos if self._calla(id, ahora)]
        if en_reposo and not callados and self._reposan.issuperset(vecinos):
            self.despierta.clear()
        else:
            self.despierta.set()
        if callados:
            self._reposan.difference_update(callados)
            self.ultima_averia = ahora
            if len(callados) == len(vecinos) and ahora - self._suscrita > SILENCIO_TOLERADO:
                self._suscribirse_de_nuevo()
        if bool(callados) != self.en_silencio:
            self.en_silencio = bool(callados)
            registro.warning(
                f"Otro nodo no contesta por Redis{self._queja}. Los relojes esperan."
                if callados
                else "Todos los nodos se oyen de nuevo."
            )
            self._queja = ""

    def despertar(self) -> None:
        """Someone has come. The silence of a node that was resting counts from now."""
        if self._en_reposo:
            self._en_reposo = False
            self._oidos.update(dict.fromkeys(self._reposan, self._bucle.time()))
            self.despierta.set()

    def olvidar(self, muerto: int) -> None:
        self._muertos.add(muerto)
        self._reposan.discard(muerto)
        self._enlaces.pop(muerto, None)
        self._oidos.pop(muerto, None)
        self._despachar(muerto)  # It may be alive, but cut off from the database.
        self.ultima_averia = self._bucle.time()
        for numero, (destino, futuro) in list(self._esperas.items()):
            if destino == muerto:
                del self._esperas[numero]
                if not futuro.done():
                    futuro.set_exception(NodoCaido())

    def cerrar(self) -> None:
        self._escucha.cancel()
        self._envio.cancel()
        self._muertos.add(self.id)
        for _, futuro in self._esperas.values():
            futuro.cancel()

    def _calla(self, vecino: int, ahora: float) -> bool:
        reposa = self._en_reposo and vecino in self._reposan
        pausa = SEGUNDOS_POR_LATIDO_EN_REPOSO if reposa else 0
        return ahora - self._oidos[vecino] > pausa + SILENCIO_TOLERADO

    def _enlace(self, vecino: int) -> Enlace:
        if vecino not in self._enlaces:
            self._enlaces[vecino] = Enlace()
            self._oidos[vecino] = self._bucle.time()
        return self._enlaces[vecino]

    def _despachar(self, destino: int) -> None:
        self._por_enviar.add(destino)
        self._hay_que_enviar.set()

    async def _enviar_sin_fin(self) -> None:
        while True:
            await self._hay_que_enviar.wait()
            self._hay_que_enviar.clear()
            destinos, self._por_enviar = self._por_enviar, set()
            for destino in destinos:
                try:
                    lote = {"type": "expulsion", "de": self.id}
                    if destino not in self._muertos:
                        tipo = "reposo" if self._en_reposo else "lote"
                        lote.update(self._enlaces[destino].preparar_lote(), type=tipo)
                    async with asyncio.timeout(_ESPERA_DE_REDIS):
                        await self._capa.send(_canal(destino), lote)
                except Exception as error:  # Whatever Redis did, the link sends it again later.
                    self.ultima_averia = self._bucle.time()
                    self._queja = f" ({str(error) or 'Redis calla'})"

    async def _escuchar(self, desde_cero: bool = False) -> None:
        if desde_cero:
            with suppress(Exception):
                async with asyncio.timeout(_ESPERA_DE_REDIS):
                    await self._capa.flush()
        # If Redis fails here, the silence that follows makes `latir` subscribe again.
        with suppress(Exception):
            while True:
                self._abrir(await self._capa.receive(_canal(self.id)))

    def _suscribirse_de_nuevo(self) -> None:
        """The layer does not recover by itself from some failures, such as one in subscribing."""
        self._suscrita = self._bucle.time()
        self._escucha.cancel()
        self._escucha = asyncio.create_task(self._escuchar(desde_cero=True))

    def _abrir(self, lote: Lote) -> None:
        origen, clase = lote["de"], lote.get("type")
        if clase == "expulsion":
            if not self.expulsada.done():
                self.expulsada.set_result(None)
            return
        if origen in self._muertos:
            self._despachar(origen)
            return
        if clase != "reposo" or origen not in self._enlaces:
            self.despertar()
        mensajes, hubo_perdida = self._enlace(origen).recibir_lote(lote)
        ahora = self._bucle.time()
        # A silence can begin to count and end between two of our heartbeats, unseen by `latir`.
        if hubo_perdida or self._calla(origen, ahora):
            self.ultima_averia = ahora
        self._oidos[origen] = ahora
        (self._reposan.add if clase == "reposo" else self._reposan.discard)(origen)
        if hubo_perdida:
            self._despachar(origen)
        for tipo, *argumentos in mensajes:
            try:
                self.manejadores[tipo](origen, *argumentos)
            except Exception:
                registro.exception("Falló un mensaje «%s» de otro nodo.", tipo)

    def _recibir_respuesta(self, origen: int, numero: int, valor: Any) -> None:
        espera = self._esperas.pop(numero, None)
        if espera and not espera[1].done():
            espera[1].set_result(valor)


def _canal(nodo_id: int) -> str:
    # Ids are random, so two clusters that share a Redis never meet.
    return f"pokebatalla.nodo.{nodo_id}"
