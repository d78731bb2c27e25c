"""Pokebatalla as `servir` runs it by default: two nodes, Redis, SQLite and the files."""

import asyncio
import random
import secrets
import subprocess
from pathlib import Path
from typing import Any, Self

import orjson
from websockets.asyncio.client import ClientConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from benchmarks.carga.medida import PAUSA_MINIMA, abrir
from pokebatalla.cliente.enlace import ENTRE_PINGS
from pokebatalla.lanzador import procesos
from pokebatalla.lanzador.temporal import ClusterTemporal

_PING = Frame(Opcode.PING, b"hola").serialize(mask=True)


class Jugador:
    """It sends what `pokebatalla.cliente` sends: `unica` with every request, and pings."""

    def __init__(self, ws: ClientConnection) -> None:
        self.ws = ws
        self.evento: dict[str, Any] = {}
        self._bucle = asyncio.get_running_loop()
        self._programar_un_ping(self._bucle.time() + random.random() * ENTRE_PINGS)

    def _programar_un_ping(self, hora: float) -> None:
        """The library's keepalive sends the same, at twice the cost to the cores that we share."""
        self._bucle.call_at(hora, self._enviar_un_ping, hora)

    def _enviar_un_ping(self, hora: float) -> None:
        if self.ws.state is State.OPEN:
            self.ws.transport.write(_PING)
            self._programar_un_ping(hora + ENTRE_PINGS)

    @classmethod
    async def entrar(cls, url: str, numero: int, compresion: str | None = None) -> Self:
        jugador = cls(await abrir(url.replace("http", "ws", 1) + "/ws/", compresion))
        await jugador.pedir(f"reanudar t{numero}")
        return jugador

    async def enviar(self, orden: str, **campos: int) -> None:
        peticion = {"id": 1, "orden": orden, "unica": secrets.token_urlsafe(12), **campos}
        await self.ws.send(orjson.dumps(peticion), text=True)

    async def recibir(self, *, respuesta: bool, evento: bool) -> dict[str, Any]:
        """Wait for a reply, a battle event, or both, and return the reply's data."""
        datos: dict[str, Any] = {}
        while respuesta or evento:
            mensaje = orjson.loads(await self.ws.recv(decode=False))
            if "id" in mensaje:
                if not mensaje["ok"]:
                    raise RuntimeError(mensaje)
                datos, respuesta = mensaje["datos"], False
            elif mensaje["evento"] in ("inicio", "turno", "fin"):
                self.evento, evento = mensaje, False
        return datos

    async def pedir(self, orden: str, *, evento: bool = False) -> dict[str, Any]:
        await self.enviar(orden)
        return await self.recibir(respuesta=True, evento=evento)


class Pareja:
    """Its two players are on different nodes."""

    opciones = ""
    compresion: str | None = None

    def __init__(self, urls: list[str], numero: int) -> None:
        self._urls, self._numero = urls, numero

    async def conectar(self) -> None:
        self.jugadores = [
            await Jugador.entrar(
                self._urls[(self._numero + lado) % len(self._urls)],
                2 * self._numero + lado,
                self.compresion,
            )
            for lado in (0, 1)
        ]

    async def empezar(self) -> None:
        uno, otro = self.jugadores
        sala = (await uno.pedir(f"crear_sala tiempo_turno=300{self.opciones}"))["id_sala"]
        await otro.pedir(f"unirse_sala {sala}{self.opciones}")
        await uno.pedir(f"iniciar_batalla {sala}", evento=True)
        await otro.recibir(respuesta=False, evento=True)

    async def turno(self, movimientos: tuple[int, int]) -> None:
        for jugador, movimiento in zip(self.jugadores, movimientos, strict=True):
            await jugador.enviar(f"ataque {movimiento}", turno=jugador.evento["turno"])
        for jugador in self.jugadores:
            await jugador.recibir(respuesta=True, evento=True)

    async def sigue(self) -> bool:
        return bool(self.jugadores[0].evento["evento"] != "fin")

    async def cerrar(self) -> None:
        for jugador in self.jugadores:
            await jugador.ws.close()


class ParejaEnEspejo(Pareja):
    """As with Showdown, a turn is a pair of moves. Picks and replacements add to its CPU."""

    opciones = " variante=espejo"

    async def empezar(self) -> None:
        await super().empezar()
        await self.sigue()

    async def turno(self, movimientos: tuple[int, int]) -> None:
        ordenes = []
        for jugador, movimiento in zip(self.jugadores, movimientos, strict=True):
            acciones = jugador.evento["acciones"]
            ataques = [linea for linea in acciones if linea.startswith("ataque")] or acciones
            ordenes.append(ataques[movimiento % len(ataques)])
        await self._decidir(ordenes)

    async def sigue(self) -> bool:
        while (viva := await super().sigue()) and self.jugadores[0].evento["fase"] != "accion":
            await asyncio.sleep(PAUSA_MINIMA)
            await self._decidir([next(iter(j.evento["acciones"]), "") for j in self.jugadores])
        return viva

    async def _decidir(self, ordenes: list[str]) -> None:
        for jugador, orden in zip(self.jugadores, ordenes, strict=True):
            if orden:
                await jugador.enviar(orden, turno=jugador.evento["turno"])
        for jugador, orden in zip(self.jugadores, ordenes, strict=True):
            await jugador.recibir(respuesta=bool(orden), evento=True)


class Nuestro:
    def __init__(
        self,
        entrenadores: int,
        pokemon: int = 3,
        batallas: int = 0,
        carpeta: Path | None = None,
        *,
        espejo: bool = False,
        nodos: int = 2,
        postgres: str = "",
        codigo: Path | None = None,
    ) -> None:
        """`codigo` is another checkout of the project, to run in place of this one."""
        entorno = {"DATABASE_URL": postgres} | ({"PYTHONPATH": str(codigo)} if codigo else {})
        self.cluster = ClusterTemporal(carpeta, nodos=nodos, entorno=entorno)
        self._pareja = ParejaEnEspejo if espejo else Pareja
        guion = (
            f"from benchmarks.carga.poblar import *; poblar({entrenadores}, {pokemon}, {batallas})"
        )
        orden = procesos.orden_propia("shell", "--no-imports", "-c", guion)
        subprocess.run(orden, env=self.cluster.entorno, check=True, stdout=subprocess.DEVNULL)

    def __enter__(self) -> Self:
        self.cluster.__enter__()
        self.pid = self.cluster.ficha.lanzador
        return self

    def __exit__(self, *_: object) -> None:
        registro = self.cluster.registro
        self.cluster.__exit__()
        if "Traceback" in registro:
            raise RuntimeError(registro)

    def pareja(self, numero: int) -> Pareja:
        return self._pareja(self.cluster.urls, numero)
