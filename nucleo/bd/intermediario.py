"""Telling whether a pooler stands between us and PostgreSQL, and what it does with sessions."""

from contextlib import closing
from typing import Any

from django.db import connection

_PRUEBAS = 5  # Other clients' traffic may hide it once.


def comparte_las_sesiones() -> bool:
    """As PgBouncer does in transaction mode, which breaks prepared statements and session locks."""
    connection.ensure_connection()
    una = connection.connection
    with connection.wrap_database_errors:
        if (propio := _pid(una)) == una.info.backend_pid:  # A pooler gives out ids of its own.
            return False
        with closing(connection.get_new_connection(connection.get_connection_params())) as otra:
            for _ in range(_PRUEBAS):
                # The other's transaction stays open, and may have taken this one's session.
                if _pid(otra) == propio or _pid(una) != propio:
                    return True
                otra.rollback()
    return False


def _pid(conexion: Any) -> int:
    return int(conexion.execute("SELECT pg_backend_pid()").fetchone()[0])
