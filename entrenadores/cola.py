"""The queue for checking passwords, which is slow. It is shared by sockets and HTTP requests.

The next turn goes to the name that has had fewest since the queue was last empty, and then to the
address. So a script that signs in again and again waits behind everyone else.
"""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager
from typing import NamedTuple

from nucleo.nombres import plegar
from nucleo.web import aforo

# From a checked password to an open session. A browser needs another request for that.
_SEGUNDOS_PARA_TERMINAR = 2
_MAXIMO_DE_NOMBRES = 10_000


class _Puesto(NamedTuple):
    usuario: str
    direccion: str
    aviso: Future[None]


class Cola:
    def __init__(self) -> None:
        self._cerrojo = threading.Lock()
        self._esperan: list[_Puesto] = []
        self._atendido: _Puesto | None = None
        self._por_usuario, self._por_direccion = Counter[str](), Counter[str]()
        self._recientes: dict[str, float] = {}

    @contextmanager
    def turno(self, usuario: str, direccion: str) -> Iterator[None]:
        with self._puesto(usuario, direccion) as aviso:
            aforo.ceder()
            aviso.result()
            yield

    @asynccontextmanager
    async def turno_en_el_bucle(self, usuario: str, direccion: str) -> AsyncIterator[None]:
        with self._puesto(usuario, direccion) as aviso:
            await asyncio.shield(asyncio.wrap_future(aviso))
            yield

    def esta_entrando(self, usuario: str) -> bool:
        with self._cerrojo:
            return _reciente(self._recientes.get(usuario, 0)) or any(
                puesto and puesto.usuario == usuario for puesto in (self._atendido, *self._esperan)
            )

    @contextmanager
    def _puesto(self, usuario: str, direccion: str) -> Iterator[Future[None]]:
        puesto = _Puesto(plegar(usuario[:100]), direccion, Future())
        with self._cerrojo:
            self._esperan.append(puesto)
            self._avanzar()
        try:
            yield puesto.aviso
            with self._cerrojo:
                self._recientes = {u: h for u, h in self._recientes.items() if _reciente(h)}
                self._recientes[puesto.usuario] = time.time()
        finally:
            with self._cerrojo:
                if self._atendido is puesto:
                    self._atendido = None
                else:
                    self._esperan.remove(puesto)
                self._avanzar()

    def _avanzar(self) -> None:
        if self._atendido:
            return
        if not self._esperan or len(self._por_usuario) > _MAXIMO_DE_NOMBRES:
            self._por_usuario.clear()
            self._por_direccion.clear()
        if self._esperan:
            self._atendido = puesto = min(self._esperan, key=self._turnos_tenidos)
            self._esperan.remove(puesto)
            self._por_usuario[puesto.usuario] += 1
            self._por_direccion[puesto.direccion] += 1
            puesto.aviso.set_result(None)

    def _turnos_tenidos(self, puesto: _Puesto) -> tuple[int, int]:
        return self._por_usuario[puesto.usuario], self._por_direccion[puesto.direccion]


def _reciente(hora: float) -> bool:
    return 0 <= time.time() - hora < _SEGUNDOS_PARA_TERMINAR


CLAVES = Cola()
