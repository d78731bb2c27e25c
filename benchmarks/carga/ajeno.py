"""Running a server that is not ours."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from pokebatalla.lanzador import puertos


class ServidorAjeno:
    carpeta: Path

    def __init__(self) -> None:
        self.puerto = puertos.libres("127.0.0.1", 1)

    def orden(self) -> list[str]:
        raise NotImplementedError

    def __enter__(self) -> Self:
        with tempfile.TemporaryFile() as salida:
            self._proceso = subprocess.Popen(
                self.orden(),
                cwd=self.carpeta,
                stdin=subprocess.DEVNULL,
                stdout=salida,
                stderr=salida,
                start_new_session=True,
            )
            self.pid, limite = self._proceso.pid, time.monotonic() + 60
            while self._proceso.poll() is None and time.monotonic() < limite:
                with suppress(OSError), socket.create_connection(("127.0.0.1", self.puerto), 1):
                    return self
                time.sleep(0.1)
            self.__exit__()
            salida.seek(0)
            raise RuntimeError(salida.read().decode(errors="replace"))

    def __exit__(self, *_: object) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self._proceso.wait()
