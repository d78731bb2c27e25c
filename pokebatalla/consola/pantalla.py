"""Where drawings go: a terminal, with colour and suspense, or a pipe, with neither."""

import asyncio
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress

from rich.console import RenderableType

from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import Colores, plasmar
from pokebatalla.consola.piezas import Pausa

# One column for one, so that frames and tables keep their shape.
_SUPLENTES = dict(zip("╭╮╰╯─│█░●○★✓✗•→↑»«×…·¡¿", "++++-|#.*o*+x*>^><x.-!?", strict=True))
_SUPLENTES |= {"♀": "_F", "♂": "_M"}  # As they are typed without the sign.


def adaptar(texto: str, codificacion: str) -> str:
    """The nearest text that this encoding can write, such as a Windows code page."""
    if _cabe(texto, codificacion):
        return texto
    return "".join(
        letra if _cabe(letra, codificacion) else _SUPLENTES.get(letra) or _sin_tilde(letra)
        for letra in texto
    )


def _cabe(texto: str, codificacion: str) -> bool:
    try:
        texto.encode(codificacion)
    except UnicodeEncodeError:
        return False
    return True


def _sin_tilde(letra: str) -> str:
    return unicodedata.normalize("NFKD", letra)[0].encode("ascii", "replace").decode()


class Pantalla:
    def __init__(
        self, escribir: Callable[[str], None], contexto: Contexto, colores: Colores = None
    ) -> None:
        self._escribir = escribir
        self._contexto = contexto
        self._colores = colores
        # Set to cut every pause short: the player has typed something else.
        self.prisa = asyncio.Event()
        self.animando = False

    def poner(self, *piezas: RenderableType) -> None:
        if texto := plasmar(piezas, self._contexto.ancho, self._colores):
            self._escribir(texto)

    async def mostrar(self, dibujo: Iterable[RenderableType]) -> None:
        listas: list[RenderableType] = []
        for pieza in dibujo:
            if not isinstance(pieza, Pausa):
                listas.append(pieza)
            elif self._contexto.interactivo and not self.prisa.is_set():
                self.poner(*listas)
                listas.clear()
                await self._pausar(pieza.segundos)
        self.poner(*listas)

    async def _pausar(self, segundos: float) -> None:
        self.animando = True
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.prisa.wait(), segundos)
        finally:
            self.animando = False
