"""A real cluster on a folder and ports of its own, for the demo, the chaos run and tests."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from nucleo.errores import ErrorDeJuego
from pokebatalla.carpeta import RESPALDOS
from pokebatalla.lanzador import ficha, local, procesos, puertos
from pokebatalla.lanzador.ficha import Ficha

_ESPERA_AL_ARRANCAR = 120


class ClusterTemporal:
    """`with ClusterTemporal() as cluster:` runs `servir`, then stops it and deletes its folder.

    A `carpeta` that is passed in is kept. The caller's DATABASE_URL, REDIS_URL and POKEBATALLA_*
    are not inherited: set what is wanted in `entorno`.
    """

    def __init__(
        self,
        carpeta: Path | None = None,
        *,
        nodos: int = 2,
        argumentos: Sequence[str] = (),
        entorno: Mapping[str, str] | None = None,
    ) -> None:
        self._desechable = carpeta is None
        self.carpeta = (carpeta or Path(tempfile.mkdtemp(prefix="pokebatalla-"))).resolve()
        self.carpeta.mkdir(parents=True, exist_ok=True)
        self.entorno = {
            nombre: valor
            for nombre, valor in procesos.entorno_propio(self.carpeta).items()
            if nombre not in ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
            and (nombre == "POKEBATALLA_DATOS" or not nombre.startswith("POKEBATALLA_"))
        }
        # Even if the temporary folder is inside a checkout, nothing goes to the user's.
        self.entorno["POKEBATALLA_RESPALDOS"] = str(self.carpeta / RESPALDOS)
        self.entorno |= entorno or {}
        self.urls: list[str] = []
        self.lanzador: subprocess.Popen[bytes] | None = None
        self._nodos, self._argumentos = nodos, ["--host", "127.0.0.1", *argumentos]
        self._puerto = puertos.libres("127.0.0.1", 2 * nodos)  # With room for HTTPS.

    def __enter__(self) -> Self:
        try:
            self.arrancar()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.detener()
        if self._desechable:
            shutil.rmtree(self.carpeta, ignore_errors=True)

    def arrancar(self) -> None:
        """Start, or start again on the same ports, and wait for every node."""
        orden = procesos.orden_propia(
            "servir", "--puerto", str(self._puerto), "--nodos", str(self._nodos), *self._argumentos
        )
        with (self.carpeta / "servidor.log").open("ab") as salida:
            self.lanzador = procesos.lanzar(orden, self.carpeta, self.entorno, salida, aparte=True)
        self.esperar()

    def esperar(self) -> None:
        """Until every node can serve."""
        limite = time.monotonic() + _ESPERA_AL_ARRANCAR
        while not (urls := local.en_marcha(self.carpeta, entero=True)):
            if (
                self.lanzador is None
                or self.lanzador.poll() is not None
                or time.monotonic() > limite
            ):
                raise ErrorDeJuego("arranque_fallido", f"El servidor no arrancó.\n{self.registro}")
            time.sleep(0.05)
        self.urls = sorted(urls)

    def detener(self) -> None:
        if self.lanzador and self.lanzador.poll() is None:
            self.lanzador.terminate()
            try:
                self.lanzador.wait(30)
            except subprocess.TimeoutExpired:
                self.lanzador.kill()
                self.lanzador.wait()
        local.limpiar(self.carpeta)

    def orden(self, *argumentos: str, entrada: str = "") -> subprocess.CompletedProcess[str]:
        """Run `manage.py` on this cluster's data, running or not."""
        return subprocess.run(
            procesos.orden_propia(*argumentos),
            env=self.entorno,
            input=entrada,
            capture_output=True,
            encoding="utf-8",
            timeout=_ESPERA_AL_ARRANCAR,
            check=False,
        )

    @property
    def ficha(self) -> Ficha:
        """The current `servidor.json`, with every pid."""
        actual = ficha.leer(self.carpeta)
        assert actual is not None
        return actual

    @property
    def registro(self) -> str:
        return (self.carpeta / "servidor.log").read_text(encoding="utf-8", errors="replace")
