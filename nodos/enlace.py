"""Ordered, exactly-once delivery between two nodes, over a wire that may drop anything. Pure.

Channels delivers at most once, and Redis may die. So messages are numbered and kept until they are
acknowledged. Each batch says which number it starts at, and the nodes send one on every
heartbeat even if it is empty, so a receiver always notices a gap and asks for the rest again.
"""

from typing import Any

Mensaje = list[Any]
Lote = dict[str, Any]


class Enlace:
    __slots__ = ("_acusados", "_enviados", "_hay_hueco", "_recibidos", "_sin_acuse")

    def __init__(self) -> None:
        self._sin_acuse: list[Mensaje] = []
        self._acusados = 0
        self._enviados = 0
        self._recibidos = 0
        self._hay_hueco = False

    def poner(self, mensaje: Mensaje) -> None:
        self._sin_acuse.append(mensaje)

    def preparar_lote(self) -> Lote:
        """Everything that is waiting, in one batch."""
        lote = {
            "desde": self._enviados,
            "mensajes": self._sin_acuse[self._enviados - self._acusados :],
            "acuse": self._recibidos,
            "repite": self._hay_hueco,
        }
        self._enviados = self._acusados + len(self._sin_acuse)
        self._hay_hueco = False
        return lote

    def recibir_lote(self, lote: Lote) -> tuple[list[Mensaje], bool]:
        """The messages that are new, and whether either side has lost some and must send now."""
        if lote["acuse"] > self._acusados:
            del self._sin_acuse[: lote["acuse"] - self._acusados]
            self._acusados = lote["acuse"]
        self._enviados = self._acusados if lote["repite"] else max(self._enviados, self._acusados)
        if lote["desde"] > self._recibidos:
            self._hay_hueco = True
            return [], True
        nuevos = lote["mensajes"][self._recibidos - lote["desde"] :]
        self._recibidos += len(nuevos)
        return nuevos, lote["repite"]
