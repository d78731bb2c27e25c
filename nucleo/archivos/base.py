"""What exports and imports need from the database, on SQLite and PostgreSQL alike."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, models

from nucleo.bd import sql

# An id that a file may keep. It leaves room for more, and JavaScript holds it exactly.
MAXIMO_ID = 10**15
T = TypeVar("T")


@contextmanager
def instantanea() -> Iterator[None]:
    """Reads that all see one moment, and hold up no writer. `atomic` would take SQLite's lock."""
    if connection.in_atomic_block:
        yield
        return
    postgresql = connection.vendor == "postgresql"
    sql.ejecutar("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgresql else "BEGIN")
    try:
        yield
    finally:
        connection.rollback()


def lotes(elementos: Sequence[T], tamano: int) -> Iterator[Sequence[T]]:
    return (elementos[inicio : inicio + tamano] for inicio in range(0, len(elementos), tamano))


class Ids:
    """Hands out a table's ids during an import, so that a file can keep its own. Needs the lock."""

    def __init__(self, modelo: type[models.Model]) -> None:
        self._tabla = modelo._meta.db_table
        if connection.vendor == "postgresql":
            consulta = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
        else:
            consulta = "SELECT seq FROM sqlite_sequence WHERE name = %s"
        dado = sql.valor(consulta, self._tabla) or 0
        # Any id up to this one has had an owner, who may still be named somewhere.
        self.gastados: int = max(dado, sql.valor(f"SELECT MAX(id) FROM {self._tabla}") or 0)
        self._ultimo = self.gastados

    def apartar(self, id: int) -> int:
        """Keep this id from being handed out, now or by the database later."""
        self._ultimo = max(self._ultimo, id)
        return id

    def nuevo(self) -> int:
        return self.apartar(self._ultimo + 1)

    def fijar(self) -> None:
        """Move the table's sequence. On PostgreSQL, no rollback undoes it."""
        if self._ultimo == self.gastados:
            return
        if connection.vendor == "postgresql":
            sql.valor(
                "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", self._tabla, self._ultimo
            )
        else:
            sql.ejecutar("DELETE FROM sqlite_sequence WHERE name = %s", self._tabla)
            sql.ejecutar("INSERT INTO sqlite_sequence VALUES (%s, %s)", self._tabla, self._ultimo)
