"""The ASGI application. Its WebSocket needs a node, so serve it with `manage.py nodo`."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokebatalla.settings")
_paginas = get_asgi_application()

from nodos.consumidor import ConsumidorDeJugador  # noqa: E402 (needs the apps loaded)

_jugadores = ConsumidorDeJugador.as_asgi()


async def _websocket(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"].rstrip("/") == "/ws":
        await _jugadores(scope, receive, send)
    else:
        await receive()
        await send({"type": "websocket.close"})


application = ProtocolTypeRouter({"http": _paginas, "websocket": _websocket})
