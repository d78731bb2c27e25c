"""Getting a data folder ready to use. Every command that touches the database starts here."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from nucleo.bd import cambios, sql
from nucleo.nombres import enumerar
from pokebatalla.archivos import averias, custodia, disco
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from pokebatalla.archivos.disco import auxiliares

registro = logging.getLogger(__name__)
_SQLITE_MINIMO = (3, 35)  # The first with RETURNING.
_CERROJO_DE_MIGRACION = 0x6D696772


def preparar() -> None:
    """Migrate, fill a new folder, rebuild a deleted database, import edits, export what is pending.

    Any number of processes may call it at once. It raises `CommandError`, with a message for
    whoever runs the server, if the game cannot start.
    """
    with averias.explicadas():
        datos = CarpetaDeDatos()
        with datos.turno():
            _migrar()
            if lugar := custodia.en_otro_lugar(datos.carpeta):
                registro.info("Los archivos .dat de este servidor están en %s.", lugar)
            datos.leer()
            if sueltos := datos.sueltos():
                aviso = "El juego no lee %s, de %s. Para traer lo que tenga: importar ARCHIVO"
                registro.warning(aviso, enumerar(sueltos, "ni"), datos.carpeta)
            try:
                datos.escribir()
            except OSError as error:  # The database has it all, so the game can go on.
                registro.error("Los archivos no están al día. %s", averias.explicar(error))


def migrar() -> None:
    """The database alone, for a node that leaves the files to another machine."""
    with averias.explicadas(), CarpetaDeDatos().turno():
        _migrar()


def _migrar() -> None:
    if connection.vendor == "sqlite":
        _preparar_sqlite(Path(connection.settings_dict["NAME"]))
    with _una_maquina_a_la_vez():
        ejecutor = MigrationExecutor(connection)
        if ejecutor.migration_plan(ejecutor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        else:  # A migration that was killed at its very end leaves them off.
            cambios.poner_disparadores(connection.alias)


def _preparar_sqlite(base: Path) -> None:
    if sqlite3.sqlite_version_info < _SQLITE_MINIMO:
        raise CommandError(
            f"Este Python trae SQLite {sqlite3.sqlite_version}, y el juego necesita el 3.35 o uno "
            "posterior. Usa un Python más reciente, como el de uv o el de conda-forge, o pon un "
            "PostgreSQL en DATABASE_URL."
        )
    if not base.exists():
        connection.close()
        for resto in auxiliares(base):  # They belong to the database that was deleted.
            resto.unlink(missing_ok=True)
        base.touch(disco.PRIVADO)  # SQLite gives its other files the same permissions.
    for ruta in (base, *auxiliares(base)):
        with suppress(OSError):  # It is not there, or it is another user's.
            ruta.chmod(disco.PRIVADO)


@contextmanager
def _una_maquina_a_la_vez() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    sql.ejecutar("SELECT pg_advisory_lock(%s)", _CERROJO_DE_MIGRACION)
    try:
        yield
    finally:
        sql.ejecutar("SELECT pg_advisory_unlock(%s)", _CERROJO_DE_MIGRACION)
