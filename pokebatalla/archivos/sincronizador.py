"""The thread that keeps the files in step while the server runs, SQLite's among them."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

from nucleo.bd import wal
from pokebatalla.archivos import averias, carga, custodia, disco
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from pokebatalla.archivos.diario import EspejoDelDiario
from pokebatalla.archivos.espejo import Espejo

registro = logging.getLogger(__name__)

CERROJO_DE_MANDO = ".archivero.lock"

# All in seconds.
SONDEO = 0.2
SONDEO_EN_REPOSO = 0.5
HASTA_EL_REPOSO = 5.0  # With every file in step.
SONDEO_DEL_RELEVO = 1.0
PAUSA_ENTRE_EXPORTACIONES = 0.55
# An editor saves in several steps. A file is read once it is still, and refused once it has been
# still for longer.
QUIETO_PARA_LEER = 0.1
QUIETO_PARA_RECHAZAR = 0.7
PAUSA_TRAS_FALLO = 1.0
ESPERA_AL_DETENER = 10.0

# A large file is exported less often, to stay within these.
PARTE_DE_UN_NUCLEO = 1 / 6
BYTES_POR_SEGUNDO = 12_000_000


class Ronda:
    """One look at the folder, with the clock passed in. It remembers what it saw the last time."""

    def __init__(
        self, archivador: CarpetaDeDatos, reloj: Callable[[], float] = time.monotonic
    ) -> None:
        self._datos, self._reloj = archivador, reloj
        self._no_antes_de: dict[str, float] = {}
        self._ediciones: dict[str, tuple[str, float]] = {}  # A signature, and since when.
        self._fallos: dict[str, str] = {}
        self._costes: dict[str, float] = {}  # The CPU time of each file's last export.
        self._ultimo_atraso = reloj()

    @property
    def pausa(self) -> float:
        """Until the next look."""
        en_reposo = self._reloj() - self._ultimo_atraso > HASTA_EL_REPOSO
        return SONDEO_EN_REPOSO if en_reposo else SONDEO

    def dar(self) -> None:
        if self._reloj() < self._no_antes_de.get("", 0):
            return
        with self.vigilando(""):
            atrasados = [e for e in self._datos.atrasados() if self._le_toca(e)]
            if not atrasados:
                return
            self._ultimo_atraso = self._reloj()
            if custodia.en_otro_lugar(self._datos.carpeta):
                self._no_antes_de[""] = self._reloj() + PAUSA_TRAS_FALLO
                return
            try:
                with self._datos.turno(espera=SONDEO):
                    carga.cargar_los_nuevos(self._datos.espejos)
                    for espejo in atrasados:
                        with self.vigilando(espejo.nombre):
                            self._atender(espejo)
            except Timeout:
                return  # A command has the folder, and will leave it in step.

    @contextmanager
    def vigilando(self, nombre: str) -> Iterator[None]:
        """Nothing stops the thread. A fault is logged once, and so is its end."""
        que = nombre or "los archivos"
        try:
            yield
        except Exception as error:
            prevista = isinstance(error, (*averias.AVERIAS, CommandError))
            causa = averias.explicar(error) if isinstance(error, averias.AVERIAS) else str(error)
            if self._fallos.get(nombre) != causa:
                aviso = "No se puede poner al día %s; se seguirá intentando. %s"
                registro.error(aviso, que, causa, exc_info=not prevista)
            self._fallos[nombre] = causa
            self._no_antes_de[nombre] = self._reloj() + PAUSA_TRAS_FALLO
            if connection.vendor == "postgresql":
                connection.close()
        else:
            if self._fallos.pop(nombre, None):
                registro.info("Ya se puede poner al día %s.", que)

    def _le_toca(self, espejo: Espejo) -> bool:
        if self._reloj() >= self._no_antes_de.get(espejo.nombre, 0):
            return True
        # The pause is for exports. An edit does not wait for it.
        return espejo.nombre not in self._fallos and disco.firma(espejo.ruta) != espejo.escrita

    def _atender(self, espejo: Espejo) -> None:
        if espejo.editado() and not self._leer(espejo):
            return
        inicio, cpu = self._reloj(), time.thread_time()
        espejo.exportar()
        # One costly export, such as that after an import, says nothing about the next.
        anterior = self._costes.get(espejo.nombre, 0.0)
        coste = self._costes[espejo.nombre] = time.thread_time() - cpu
        pausa = max(PAUSA_ENTRE_EXPORTACIONES, min(coste, anterior) / PARTE_DE_UN_NUCLEO)
        if not isinstance(espejo, EspejoDelDiario) and espejo.ruta.exists():
            pausa = max(pausa, espejo.ruta.stat().st_size / BYTES_POR_SEGUNDO)
        self._no_antes_de[espejo.nombre] = inicio + pausa

    def _leer(self, espejo: Espejo) -> bool:
        firma, ahora = disco.firma(espejo.ruta), self._reloj()
        vista, desde = self._ediciones.get(espejo.nombre, ("", 0.0))
        if firma != vista:
            self._ediciones[espejo.nombre] = firma, ahora
            return False
        if ahora - desde < QUIETO_PARA_LEER:
            return False
        return espejo.leer_edicion(ahora - desde >= QUIETO_PARA_RECHAZAR) is not None


class Sincronizador(threading.Thread):
    """Start one in every process that may keep the files, after `preparar`.

    One of them works, and the others wait to take over. The first to start is the one, so start
    the launcher's before the nodes: there it shares no interpreter with a battle.
    """

    def __init__(self, carpeta: Path | None = None) -> None:
        super().__init__(name="sincronizador", daemon=True)
        self._datos = CarpetaDeDatos(carpeta)
        self._mando = FileLock(self._datos.carpeta / CERROJO_DE_MANDO)
        self._fin = threading.Event()
        self.al_mando = False

    def run(self) -> None:
        ronda = Ronda(self._datos)
        try:
            while True:
                if not self.al_mando:
                    with ronda.vigilando("el cerrojo de los archivos"):
                        self.al_mando = self._tomar_el_mando()
                if self.al_mando:
                    ronda.dar()
                    with ronda.vigilando("el archivo de la base de datos"):
                        wal.volcar_si_crecio()
                if self._fin.wait(ronda.pausa if self.al_mando else SONDEO_DEL_RELEVO):
                    break
            with ronda.vigilando(""):
                self._datos.sincronizar(ESPERA_AL_DETENER)
        finally:
            self.al_mando = False
            self._mando.release()
            connection.close()

    def detener(self) -> None:
        """Export what is pending, and end."""
        self._fin.set()
        if self.is_alive():
            self.join()

    def _tomar_el_mando(self) -> bool:
        try:
            self._mando.acquire(blocking=False)
        except Timeout:
            return False
        return True


@contextmanager
def sincronizando() -> Iterator[Sincronizador]:
    """Keep the files in step for as long as the block runs."""
    sincronizador = Sincronizador()
    sincronizador.start()
    try:
        yield sincronizador
    finally:
        sincronizador.detener()
