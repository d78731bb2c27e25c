import gc
import os
import signal
from contextlib import closing
from unittest.mock import patch

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpResponse
from servestatic.middleware import ServeStaticMiddleware

from pokebatalla import preparacion

pytest.register_assert_rewrite("tests.fallos")
pytest_plugins = [
    "tests.apoyo.azar",
    "tests.apoyo.administracion",
    "tests.apoyo.archivos",
    "tests.apoyo.bots",
    "tests.apoyo.cluster",
    "tests.apoyo.datos",
    "tests.apoyo.navegador",
    "tests.apoyo.firefox",  # After the module that it imports, or pytest cannot rewrite that one.
    "tests.apoyo.postgres",
    "tests.apoyo.seleccion",
    "tests.apoyo.simulado",
    "tests.apoyo.terminal",
]


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and so would the programs that tests send it to."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """The garbage collector was a seventh of the CPU time, mostly walking imported modules."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """The tests' database is made as a server's new one is."""
    migrar = migrate.Command.handle

    def estrenar_y_migrar(*argumentos, **opciones):
        preparacion.estrenar(MigrationExecutor(connection))
        return migrar(*argumentos, **opciones)

    with patch.object(migrate.Command, "handle", estrenar_y_migrar):
        yield


@pytest.fixture(scope="session", autouse=True)
def un_solo_indice_de_estaticos():
    """Each of Django's test clients would index every static file, which costs many requests."""
    indexar, indice = ServeStaticMiddleware.add_files_from_finders, {}

    def indexar_una_vez(self):
        if not indice:
            indexar(self)
            indice.update(self.files)
        self.files.update(indice)

    with patch.object(ServeStaticMiddleware, "add_files_from_finders", indexar_una_vez):
        yield


@pytest.fixture(scope="session", autouse=True)
def estaticos_de_live_server():
    """Read once, as a node does. `live_server` has no socket, so its pages ask for no news."""
    servir, leidos = StaticFilesHandler.serve, {"/static/nucleo/saldo.js": (b"", "text/javascript")}

    def servir_de_memoria(self, peticion):
        if peticion.path not in leidos:
            with closing(servir(self, peticion)) as respuesta:
                leidos[peticion.path] = respuesta.getvalue(), respuesta["Content-Type"]
        return HttpResponse(*leidos[peticion.path], headers={"Cache-Control": "max-age=600"})

    with patch.object(StaticFilesHandler, "serve", servir_de_memoria):
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Under CI a skipped test is a failure: nothing may go unchecked for want of a program."""
    informe = yield
    if informe.skipped and os.environ.get("CI") and not item.config.getoption("rapido"):
        informe.outcome = "failed"
        informe.longrepr = f"Skipped under CI: {informe.longrepr}"
    return informe
