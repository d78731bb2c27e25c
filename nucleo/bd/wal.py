"""SQLite's checkpoints, which copy its write-ahead log into the database.

Up to SQLite 3.51.2, a commit that restarts the log just as another connection begins a checkpoint
can lose that commit: https://sqlite.org/wal.html#walresetbug. So automatic checkpoints are off, and
ours run with the write lock held. The one that SQLite runs as its last connection closes is safe.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from nucleo.bd import sql

MARCOS = 1000  # Pages in the log before a checkpoint, as in SQLite's default.
# From https://sqlite.org/fileformat.html#the_write_ahead_log
_CABECERA, _TAMANO_DE_PAGINA, _SAL = 32, slice(8, 12), slice(16, 24)
_CABECERA_DE_MARCO, _SAL_DE_MARCO = 24, slice(8, 16)


def abrir() -> sqlite3.Connection:
    """A plain connection beside Django's, with the same settings."""
    base = _conectar()
    base.executescript(connection.settings_dict["OPTIONS"]["init_command"])
    return base


def volcar_si_crecio() -> None:
    """Some process of a running server must call this every so often."""
    if connection.vendor != "sqlite" or not _crecio(f"{connection.settings_dict['NAME']}-wal"):
        return
    # SQLite refuses a checkpoint inside a transaction, so the lock is another connection's. Its
    # FULL mode would not do: when it cannot get the lock, it goes on without.
    # That connection only takes the lock, since any other statement would parse the whole schema.
    with connection.wrap_database_errors, closing(_conectar()) as cerrojo:
        cerrojo.execute("BEGIN IMMEDIATE")
        sql.filas("PRAGMA wal_checkpoint(PASSIVE)")


def _conectar() -> sqlite3.Connection:
    """It creates no database."""
    uri = f"{Path(connection.settings_dict['NAME']).as_uri()}?mode=rw"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=sql.SEGUNDOS_DE_ESPERA)


def _crecio(ruta: str) -> bool:
    """A restarted log keeps its size and gets a new salt, which every page written since has."""
    try:
        with Path(ruta).open("rb") as wal:
            cabecera = wal.read(_CABECERA)
            marco = _CABECERA_DE_MARCO + int.from_bytes(cabecera[_TAMANO_DE_PAGINA])
            wal.seek(_CABECERA + MARCOS * marco)
            return bool(cabecera) and wal.read(_CABECERA_DE_MARCO)[_SAL_DE_MARCO] == cabecera[_SAL]
    except FileNotFoundError:
        return False
