"""A new database skips its migrations' history, and must end as if it had not."""

from contextlib import closing

import pytest
from django.db import connection

from tests.apoyo.cluster import Cluster

pytestmark = pytest.mark.lento(5)


def esquema(base):
    """Not the order of columns, nor the names that Django makes up for constraints."""
    tablas = {}
    with base.cursor() as cursor:
        for tabla in base.introspection.table_names():
            columnas = {c[1:] for c in cursor.execute(f"PRAGMA table_xinfo({tabla})").fetchall()}
            restricciones = base.introspection.get_constraints(cursor, tabla).values()
            tablas[tabla] = columnas, sorted(map(repr, restricciones))
        tablas["lo demás"] = cursor.execute(
            "SELECT sql FROM sqlite_master WHERE type <> 'table' AND sql NOT NULL ORDER BY sql"
        ).fetchall()
        tablas["migraciones"] = set(cursor.execute("SELECT app, name FROM django_migrations"))
    return tablas


def test_una_base_nueva_es_como_una_migrada_paso_a_paso(db, tmp_path):
    assert Cluster(tmp_path).orden("migrate").returncode == 0
    with closing(connection.copy()) as migrada:
        migrada.settings_dict["NAME"] = tmp_path / "pokebatalla.sqlite3"
        assert esquema(connection) == esquema(migrada)
