"""Getting a data folder ready to use. Every command that touches the database starts here."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from nucleo.bd import cambios, intermediario, sql
from nucleo.nombres import enumerar
from pokebatalla.archivos import averias, custodia, disco
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from pokebatalla.archivos.disco import auxiliares
from pokebatalla.archivos.respaldo import automatico, crear, motores, regreso
from pokebatalla.archivos.sincronizador import CERROJO_DE_MANDO
from pokebatalla.carpeta import ocupado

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
            # Before the files are read: if they are refused, the backup is all the more needed.
            if perdida := regreso.tras_una_perdida():
                _decir_una_vez(perdida)
            datos.leer()
            if sueltos := datos.sueltos():
                aviso = "El juego no lee %s, de %s. Para traer lo que tenga: importar ARCHIVO"
                registro.warning(aviso, enumerar(sueltos, "ni"), datos.carpeta)
            try:
                datos.escribir()
            except OSError as error:  # The database has it all, so the game can go on.
                registro.error("Los archivos no están al día. %s", averias.explicar(error))


@cache
def _decir_una_vez(aviso: str) -> None:
    registro.warning("%s\n", aviso)


def migrar() -> None:
    """The database alone, for a node that leaves the files to another machine."""
    with averias.explicadas(), CarpetaDeDatos().turno():
        _migrar()


def antes_de_migrar(hay_plan: bool) -> None:
    """Django's `migrate` calls it, whoever runs that."""
    _rechazar_si_es_posterior()
    if hay_plan:
        automatico.antes_de_migrar()


def respaldar_si_no_hay_servidor() -> None:
    """After a command that changes data. A running server would see to it within the hour."""
    carpeta = settings.DATOS
    if not ocupado(carpeta / CERROJO_DE_MANDO) and not custodia.en_otro_lugar(carpeta):
        automatico.al_terminar()


def _migrar() -> None:
    if connection.vendor == "sqlite":
        _preparar_sqlite(Path(connection.settings_dict["NAME"]))
    elif intermediario.comparte_las_sesiones():
        raise CommandError(
            "DATABASE_URL pasa por un intermediario que reparte cada transacción, como PgBouncer "
            "con pool_mode=transaction, y así el juego no funciona. Pon en DATABASE_URL la "
            "dirección del propio PostgreSQL."
        )
    with _una_maquina_a_la_vez():
        _rechazar_si_es_posterior()
        ejecutor = MigrationExecutor(connection)
        if ejecutor.migration_plan(ejecutor.loader.graph.leaf_nodes()):
            estrenar(ejecutor)
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        else:  # A migration that was killed at its very end leaves them off.
            cambios.poner_disparadores(connection.alias)
        if connection.vendor == "postgresql":
            motores.marcar_las_tablas()


def estrenar(ejecutor: MigrationExecutor) -> None:
    """An empty database gets today's tables at once, since replaying their history takes seconds.

    So no migration may be the only source of a row. A test compares the two ways' tables.
    """
    if ejecutor.loader.applied_migrations:
        return
    ejecutor.recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for modelo in apps.get_models():
            editor.create_model(modelo)
        for migracion, _ in ejecutor.migration_plan(ejecutor.loader.graph.leaf_nodes()):
            ejecutor.record_migration(migracion)


def _rechazar_si_es_posterior() -> None:
    if not regreso.migraciones_conocidas().issuperset(crear.migraciones_aplicadas()):
        raise CommandError(
            "La base de datos es de una versión más nueva de Pokebatalla, y no se ha tocado. "
            f"Actualiza Pokebatalla para seguir con ella. {regreso.al_ultimo()}".strip()
        )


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
