"""The terminal client. It imports no Django: all that it knows comes over the WebSocket."""

from pokebatalla.consola.arranque import main

__all__ = ["main"]
