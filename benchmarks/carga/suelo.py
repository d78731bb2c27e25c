"""The floor: bare ASGI on stock daphne, both players on one node, no Redis, database or rules."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from benchmarks.carga.ajeno import ServidorAjeno
from benchmarks.carga.medida import abrir

_RESULTADO = {"evento": "turno", "relleno": [{"campo": "x" * 24, "valor": n} for n in range(20)]}
_esperan: dict[str, list[Any]] = defaultdict(list)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Two choices in, two results of about 1 KB out."""
    await receive()
    await send({"type": "websocket.accept"})
    han_elegido = _esperan[scope["path"]]
    while (mensaje := await receive())["type"] == "websocket.receive":
        json.loads(mensaje["text"])
        han_elegido.append(send)
        if len(han_elegido) == 2:
            for enviar in (han_elegido.pop(), han_elegido.pop()):
                await enviar({"type": "websocket.send", "text": json.dumps(_RESULTADO)})


class Pareja:
    def __init__(self, url: str) -> None:
        self._url = url

    async def conectar(self) -> None:
        self.jugadores = [await abrir(self._url), await abrir(self._url)]

    async def empezar(self) -> None:
        """It has no battles to start."""

    async def turno(self, movimientos: tuple[int, int]) -> None:
        for ws, movimiento in zip(self.jugadores, movimientos, strict=True):
            await ws.send(f'{{"id": 1, "orden": "ataque {movimiento}"}}')
        for ws in self.jugadores:
            await ws.recv()

    async def sigue(self) -> bool:
        return True

    async def cerrar(self) -> None:
        for ws in self.jugadores:
            await ws.close()


class Suelo(ServidorAjeno):
    carpeta = Path(__file__).resolve().parents[2]

    def orden(self) -> list[str]:
        return [
            sys.executable,
            "-m",
            "daphne",
            "-v0",
            "-p",
            str(self.puerto),
            f"{__name__}:application",
        ]

    def pareja(self, numero: int) -> Pareja:
        return Pareja(f"ws://127.0.0.1:{self.puerto}/{numero}")
