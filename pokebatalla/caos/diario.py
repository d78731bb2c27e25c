"""`caos.jsonl`: every reply and event that a bot received, and every fault, with its time."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

NOMBRE = "caos.jsonl"
FORMATO = 2


class Diario:
    """On disk, because a long run receives more than is wise to keep in memory."""

    def __init__(self, carpeta: Path) -> None:
        self._archivo = (carpeta / NOMBRE).open("wb")
        self._origen = time.monotonic()
        self.anotar("cabecera", formato=FORMATO)

    @property
    def ahora(self) -> float:
        return round(time.monotonic() - self._origen, 3)

    def anotar(self, tipo: str, **campos: Any) -> None:
        """`tipo` is `respuesta`, `evento`, `fallo`, `planton` when a bot stops choosing on purpose,
        or `incidente` for what must never happen."""
        linea = {"t": self.ahora, "tipo": tipo, **campos}
        self._archivo.write(orjson.dumps(linea, option=orjson.OPT_APPEND_NEWLINE))

    def cerrar(self) -> None:
        self._archivo.close()


def leer(carpeta: Path) -> Iterator[dict[str, Any]]:
    with (carpeta / NOMBRE).open("rb") as archivo:
        yield from map(orjson.loads, archivo)
