"""The command line: `manage.py ARGS`, and `pokebatalla ARGS` once installed.

Imports here are late on purpose: the console must show its prompt without loading Django.
"""

import gc
import io
import os
import sys
import tempfile
from pathlib import Path

from nucleo.errores import ErrorDeJuego
from pokebatalla.management.argumentos import traducir_argparse

# Django's own commands that use the database. They find it ready, and what they write is exported.
_CON_DATOS = {"changepassword", "createsuperuser", "dbshell", "loaddata", "shell"}
# On a stopped server, a backup follows these.
_ESCRIBEN = {"cerrar_temporada", "docente", "importar", "inscripcion", "matricular", *_CON_DATOS}
# These bring their own cluster, and leave the user's data folder alone.
_APARTE = {"caos", "demo"}


def main() -> None:
    traducir_argparse()
    if respaldos := os.environ.get("POKEBATALLA_RESPALDOS"):  # `servir` changes its directory.
        os.environ["POKEBATALLA_RESPALDOS"] = str(Path(respaldos).expanduser().resolve())
    for salida in (sys.stdout, sys.stderr):
        # Redirected on Windows they are not UTF-8, and an arrow must not end the command.
        if isinstance(salida, io.TextIOWrapper):
            salida.reconfigure(errors="replace")
    orden = "".join(sys.argv[1:2])
    try:
        if orden == "consola":
            from pokebatalla import consola

            sys.exit(consola.main(sys.argv[2:]))
        if orden == "enfrentar":  # It needs no data folder, and Django's apps take a second.
            from pokebatalla.management.commands.enfrentar import Command

            Command().run_from_argv(sys.argv)
        elif orden in _APARTE:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as carpeta:
                os.environ["POKEBATALLA_DATOS"] = carpeta
                _con_django(orden)
        else:
            _con_django(orden)
    except ErrorDeJuego as error:
        sys.exit(error.mensaje)
    except KeyboardInterrupt:
        sys.exit(130)


def _con_django(orden: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokebatalla.settings")
    from django.core.management import CommandError, execute_from_command_line, get_commands
    from django.db import DatabaseError

    from nucleo.nombres import citar, sugerir

    _arrancar_django()
    if orden and not orden.startswith("-") and orden not in {*get_commands(), "help", "version"}:
        salida = sugerir(orden, get_commands(), "Para verlas todas: help")
        raise ErrorDeJuego("orden_desconocida", f"No existe la orden {citar(orden)}. {salida}")
    ayuda = bool({"-h", "--help"} & set(sys.argv))
    try:
        if orden in _CON_DATOS and not ayuda:
            from pokebatalla.archivos.sincronizador import sincronizando
            from pokebatalla.preparacion import preparar

            preparar()
            with sincronizando():
                execute_from_command_line(sys.argv)
        else:
            execute_from_command_line(sys.argv)
        if orden in _ESCRIBEN and not ayuda and "--simular" not in sys.argv:
            from pokebatalla.preparacion import respaldar_si_no_hay_servidor

            respaldar_si_no_hay_servidor()
    except CommandError as error:  # From `preparar`. Django prints those of its commands.
        sys.exit(str(error))
    except DatabaseError as error:
        if orden == "shell" or "--traceback" in sys.argv:
            raise
        from pokebatalla.archivos import averias

        raise ErrorDeJuego("base_no_disponible", averias.explicar(error)) from None


def _arrancar_django() -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured

    gc.disable()  # Importing makes many objects and no garbage.
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise ErrorDeJuego("ajustes_invalidos", str(error)) from None
    except OSError as error:
        raise ErrorDeJuego(
            "arranque_fallido",
            f"No se puede usar {error.filename} ({error.strerror}). Arregla sus permisos, o elige "
            "otra carpeta de datos con POKEBATALLA_DATOS.",
        ) from None
    finally:
        gc.freeze()
        gc.set_threshold(20_000)  # At Python's 700, collecting is a fifth of a migration.
        gc.enable()
