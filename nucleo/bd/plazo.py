"""A deadline for PostgreSQL's replies.

After a failover, a proxy may keep a connection open and never answer on it, which TCP's keepalives
cannot see. A plain timeout would also end a statement that is rightly waiting for an import. So a
connection that waits for long, with no byte moving, is asked about on a new one, and cut unless the
server is at work on it. Its statement then fails like that of any lost connection.
"""

import logging
import socket
import sys
import threading
import time
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from psycopg.pq import TransactionStatus

from nucleo.bd import sql

registro = logging.getLogger(__name__)
# Counted in looks, so a process that was frozen does not blame the server when it wakes.
SEGUNDOS_DE_SILENCIO = 4
_ESPERA_DEL_SONDEO = 2
# `tcpi_bytes_acked` and `tcpi_bytes_received`, in Linux's `struct tcp_info`.
_BYTES_MOVIDOS = slice(120, 136)
# One that waits in `ClientWrite` is sending a large result, faster than we read it.
_CON_VIDA = f"""
    SELECT pid FROM pg_stat_activity WHERE pid = ANY(%s) AND (
        state = 'active' AND wait_event IS DISTINCT FROM 'ClientRead'
        OR state_change > now() - interval '{SEGUNDOS_DE_SILENCIO - 1.5} seconds')"""
Conexion = psycopg.Connection[Any]


class Vigia:
    def __init__(self) -> None:
        self._cerrojo = threading.Lock()
        # How many looks in a row have found each connection waiting.
        self._esperas: WeakKeyDictionary[Conexion, int] = WeakKeyDictionary()
        self._traficos: WeakKeyDictionary[Conexion, bytes] = WeakKeyDictionary()
        self._parametros: dict[str, Any] = {}

    def al_conectar(self, connection: Any, **_: Any) -> None:
        """Receives Django's `connection_created`."""
        with self._cerrojo:
            if not self._parametros:
                threading.Thread(target=self._vigilar, name="vigia", daemon=True).start()
                self._parametros = connection.get_connection_params()
            self._esperas[connection.connection] = 0

    def _vigilar(self) -> None:
        while True:
            time.sleep(1)
            with suppress(psycopg.Error):  # One was closed meanwhile.
                self._mirar()

    def _mirar(self) -> None:
        with self._cerrojo:
            esperas = {c: n + 1 if self._calla(c) else 0 for c, n in self._esperas.items()}
            self._esperas.update(esperas)
        dudosas = {c: c.info.backend_pid for c, n in esperas.items() if n >= SEGUNDOS_DE_SILENCIO}
        if not dudosas:
            return
        con_vida = self._con_vida(list(dudosas.values()))
        if con_vida is None:  # It turns new connections away, and may yet be serving these.
            con_vida = {dudosas[c] for c in dudosas if esperas[c] < sql.SEGUNDOS_DE_ESPERA}
        if mudas := [c for c, pid in dudosas.items() if pid not in con_vida and _espera(c)]:
            registro.error("PostgreSQL no contesta. Se cierran las conexiones, y se abren otras.")
            # The idle ones went the same way, and each would take as long to find out.
            for conexion in mudas + [c for c in esperas if _estado(c) == TransactionStatus.IDLE]:
                _cortar(conexion)

    def _calla(self, conexion: Conexion) -> bool:
        if not _espera(conexion):
            self._traficos.pop(conexion, None)
            return False
        ahora = _trafico(conexion)
        antes, self._traficos[conexion] = self._traficos.get(conexion, ahora), ahora
        return antes == ahora

    def _con_vida(self, pids: list[int]) -> set[int] | None:
        try:
            parametros: Any = {**self._parametros, "connect_timeout": _ESPERA_DEL_SONDEO}
            sonda = psycopg.connect(**parametros, autocommit=True)
        except psycopg.errors.ConnectionTimeout:
            return set()
        except psycopg.Error:
            return None
        plazo = threading.Timer(_ESPERA_DEL_SONDEO, _cortar, [sonda])
        plazo.start()
        try:
            return {pid for (pid,) in sonda.execute(_CON_VIDA, [pids])}
        except psycopg.Error:
            return set()
        finally:
            plazo.cancel()
            sonda.close()


def _estado(conexion: Conexion) -> int:
    return conexion.pgconn.transaction_status


def _espera(conexion: Conexion) -> bool:
    return _estado(conexion) == TransactionStatus.ACTIVE


def _trafico(conexion: Conexion) -> bytes:
    """It changes while bytes come or go. Over a slow link, the server looks idle meanwhile."""
    if sys.platform == "linux":
        with suppress(OSError, psycopg.Error), _enchufe(conexion) as enchufe:
            informe = enchufe.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _BYTES_MOVIDOS.stop)
            return informe[_BYTES_MOVIDOS]
    return b""


def _enchufe(conexion: Conexion) -> socket.socket:
    return socket.socket(fileno=socket.dup(conexion.fileno()))


def _cortar(conexion: Conexion) -> None:
    """Its own thread wakes, and closes it. Closing it from here could crash libpq."""
    with suppress(OSError, psycopg.Error), _enchufe(conexion) as enchufe:
        if not conexion.closed:  # Or the number may be another socket's by now.
            enchufe.shutdown(socket.SHUT_RDWR)


VIGIA = Vigia()
