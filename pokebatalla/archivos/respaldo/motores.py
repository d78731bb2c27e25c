"""Copying a whole database out and back, in each engine's own way."""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from nucleo.archivos.base import instantanea
from nucleo.bd import sql
from pokebatalla.archivos.disco import auxiliares

CARPETA = "base"
_SQLITE = f"{CARPETA}/base.sqlite3"
_SECUENCIAS = f"{CARPETA}/secuencias.json"
IMPRESCINDIBLE = {"sqlite": _SQLITE, "postgresql": _SECUENCIAS}  # Written last.
_BLOQUE = 1 << 20

Migracion = tuple[str, str]


def copiar_sqlite(zip: ZipFile, junto_a: Path) -> None:
    """SQLite's backup reads one snapshot, and in WAL mode holds up no writer."""
    connection.ensure_connection()
    with tempfile.TemporaryDirectory(prefix=".respaldo-", dir=junto_a) as carpeta:
        copia = Path(carpeta) / "copia"
        with connection.wrap_database_errors, closing(sqlite3.connect(copia)) as destino:
            connection.connection.backup(destino)
        zip.write(copia, _SQLITE)


def reponer_sqlite(extraido: Path, apartados: Path) -> None:
    base = Path(connection.settings_dict["NAME"])
    nueva = extraido / _SQLITE
    connection.close()
    for ruta in (base, *auxiliares(base)):
        if ruta.exists():
            ruta.replace(apartados / ruta.name)
    nueva.replace(base)


def copiar_postgresql(zip: ZipFile) -> None:
    """`COPY` from one snapshot. It needs no `pg_dump`, which must match the server's version."""
    with instantanea(), connection.cursor() as cursor, connection.wrap_database_errors:
        for tabla in _tablas():
            with (
                zip.open(f"{CARPETA}/{tabla}.csv", "w", force_zip64=True) as destino,
                cursor.copy(f'COPY "{tabla}" TO STDOUT (FORMAT csv, HEADER)') as origen,
            ):
                destino.writelines(origen)
        valores: dict[str, int] = dict(
            sql.filas("SELECT sequencename, last_value FROM pg_sequences")
        )
        secuencias = {tabla: valores.get(nombre) for tabla, nombre in _secuencias().items()}
        zip.writestr(_SECUENCIAS, json.dumps(secuencias))


def reponer_postgresql(extraido: Path, migraciones: list[Migracion]) -> None:
    """In one transaction: the tables are made again as they were then, and filled."""
    with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
        for tabla in _tablas():
            cursor.execute(f'DROP TABLE "{tabla}" CASCADE')
        ejecutor = MigrationExecutor(connection)
        todas = ejecutor.migration_plan(ejecutor.loader.graph.leaf_nodes())
        plan = [paso for paso in todas if (paso[0].app_label, paso[0].name) in migraciones]
        ejecutor.migrate(migraciones, plan)
        tablas = [t for t in _tablas() if (extraido / CARPETA / f"{t}.csv").exists()]
        cursor.execute(f"TRUNCATE {', '.join(map(connection.ops.quote_name, tablas))} CASCADE")
        for tabla in tablas:
            with (extraido / CARPETA / f"{tabla}.csv").open("rb") as origen:
                columnas = origen.readline().decode().strip().replace('"', "").split(",")
                lista = ", ".join(map(connection.ops.quote_name, columnas))
                with cursor.copy(f'COPY "{tabla}" ({lista}) FROM STDIN (FORMAT csv)') as destino:
                    while bloque := origen.read(_BLOQUE):
                        destino.write(bloque)
        valores = json.loads((extraido / _SECUENCIAS).read_bytes())
        for tabla, secuencia in _secuencias().items():
            if valores.get(tabla):
                cursor.execute("SELECT setval(%s, %s)", [secuencia, valores[tabla]])
        cursor.execute("DELETE FROM nucleo_custodia")  # The files go where the restore is run.


def exigir_postgresql_libre() -> None:
    otros = sql.valor(
        "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()"
        " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    if otros:
        raise CommandError(
            f"Hay otras conexiones abiertas a la base de datos ({otros}). Para los nodos de todas "
            "las máquinas, y repite la orden."
        )


def _tablas() -> list[str]:
    """Ours alone: the database may hold somebody else's."""
    propias = ("django_", "auth_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [t for t in connection.introspection.table_names() if t.startswith(propias)]


def _secuencias() -> dict[str, str]:
    with connection.cursor() as cursor:
        return {
            tabla: secuencia["name"]
            for tabla in _tablas()
            for secuencia in connection.introspection.get_sequences(cursor, tabla)
        }
