"""The lines that the up arrow brings back. Secrets never enter it."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit.history import History

from nucleo.nombres import limpiar
from pokebatalla.carpeta import escribir_privado

CABECERA = "# formato 1"
MAXIMO = 500


class Historial(History):
    """One line per entry, oldest first. If the file cannot be written, it lasts for this run."""

    def __init__(self, ruta: Path, recuerdo: Callable[[str], str]) -> None:
        super().__init__()
        self._ruta = ruta
        self._recuerdo = recuerdo

    def append_string(self, string: str) -> None:
        for linea in filter(str.strip, string.splitlines()):
            if (guardada := self._recuerdo(linea)) and self.get_strings()[-1:] != [guardada]:
                super().append_string(guardada)

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            lineas = self._ruta.read_text(encoding="utf-8", errors="replace").splitlines()
            lineas = [linea for linea in lineas if linea != CABECERA and limpiar(linea)]
            if len(lineas) > 2 * MAXIMO:
                escribir_privado(self._ruta, "\n".join([CABECERA, *lineas[-MAXIMO:], ""]).encode())
            return lineas[::-1][:MAXIMO]
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            self._ruta.parent.mkdir(parents=True, exist_ok=True)
            with open(
                self._ruta, "a", encoding="utf-8", opener=lambda r, modo: os.open(r, modo, 0o600)
            ) as archivo:
                archivo.write(f"{string}\n" if archivo.tell() else f"{CABECERA}\n{string}\n")
