"""The command line: `manage.py ARGS`, and `pokebatalla ARGS` once installed.

Imports here are late on purpose: the console must show its prompt without loading Django.
"""

import gc
import io
import os
import sys
import tempfile

from nucleo.errores import ErrorDeJuego
from pokebatalla.management.argumentos import traducir_argparse

# Django's own commands that use the database. They find it ready, and what they write is exported.
_CON_DATOS = {"changepassword", "createsuperuser", "dbshell", "loaddata", "shell"}
# These bring their own cluster, and leave the user's data folder alone.
_APARTE = {"caos", "demo"}


def main() -> None:
    traducir_argparse()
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
    from django.core.management import execute_from_command_line, get_commands
    from django.db import DatabaseError

    from nucleo.nombres import citar, sugerir

    _arrancar_django()
    if orden and not orden.startswith("-") and orden not in {*get_commands(), "help", "version"}:
        salida = sugerir(orden, get_commands(), "Para verlas todas: help")
        raise ErrorDeJuego("orden_desconocida", f"No existe la orden {citar(orden)}. {salida}")
    try:
        if orden in _CON_DATOS and not {"-h", "--help"} & set(sys.argv):
            from pokebatalla.archivos.sincronizador import sincronizando
            from pokebatalla.preparacion import preparar

            preparar()
            with sincronizando():
                execute_from_command_line(sys.argv)
        else:
            execute_from_command_line(sys.argv)
    except DatabaseError as error:
        if orden == "shell" or "--traceback" in sys.argv:
            raise
        raise ErrorDeJuego(
            "base_no_disponible",
            f"No se puede usar la base de datos: {error}\nMira que el disco tenga sitio y admita "
            "escrituras, o que DATABASE_URL sea correcta. Si el archivo de SQLite está dañado, "
            "apártalo y se reconstruirá desde los .dat.",
        ) from None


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
        gc.enable()
