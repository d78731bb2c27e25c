from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from nucleo.archivos import Archivo, Ilegible, Informe
from nucleo.archivos.importacion import abrir, anotando
from nucleo.archivos.informe import agrupar
from nucleo.archivos.lector import leer_acotado
from nucleo.bd import sql
from nucleo.nombres import enumerar
from pokebatalla.archivos import averias
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from pokebatalla.archivos.copias import importar_con_copia
from pokebatalla.archivos.progreso import Progreso
from pokebatalla.preparacion import preparar

_MAXIMO_DE_CAMBIOS = 40


class Command(BaseCommand):
    help = "Añade al juego lo que haya en estos archivos. Cada uno entra entero o no entra."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archivos", nargs="+", type=Path, metavar="ARCHIVO")
        parser.add_argument("--simular", action="store_true", help="Informa y no cambia nada.")
        parser.add_argument(
            "--omitir-invalidos",
            action="store_true",
            help="Toma los registros válidos y lista los demás.",
        )
        parser.add_argument(
            "--reemplazar",
            action="store_true",
            help="Deja que una cuenta del archivo ocupe el lugar de la que aquí se llama igual. "
            "Antes guarda una copia.",
        )

    def handle(self, *args: Any, archivos: list[Path], **opciones: Any) -> None:
        simular, omitir = opciones["simular"], opciones["omitir_invalidos"]
        reemplazar = opciones["reemplazar"]
        progreso = Progreso(lambda linea: self.stderr.write(linea, str))
        informes = {
            ruta: Informe(
                simular=simular, omitir_invalidos=omitir, avance=progreso, reemplazar=reemplazar
            )
            for ruta in archivos
        }
        # Read first: one of them may be in the data folder, where `preparar` would replace it.
        leidos = [
            (informes[ruta], *leido) for ruta in informes if (leido := _leer(ruta, informes[ruta]))
        ]
        preparar()
        with averias.explicadas():
            _importar(leidos, encadenar=simular and len(leidos) > 1)
            for ruta, informe in informes.items():
                self._contar(ruta, informe)
            CarpetaDeDatos().sincronizar()
        if rechazados := [r.name for r, i in informes.items() if not i.aceptado or i.sin_provecho]:
            salvable = any(not i.aceptado and not i.ilegible for i in informes.values())
            otra_salida = ", o toma solo lo válido con --omitir-invalidos" if salvable else ""
            raise CommandError(
                f"No se importó {enumerar(rechazados, 'ni')}. Corrígelo{otra_salida}."
            )

    def _contar(self, ruta: Path, informe: Informe) -> None:
        como = f" (como {informe.archivo})" if informe.archivo not in ("", ruta.name) else ""
        self.stdout.write(f"{ruta.name}{como}: {informe.resumen}.")
        if informe.aceptado:
            lineas = [f"  nuevo: {alta}" for alta in informe.altas]
            lineas += [f"  cambia: {cambio}" for cambio in informe.cambios]
            if (sobran := len(lineas) - _MAXIMO_DE_CAMBIOS) > 0:
                lineas[_MAXIMO_DE_CAMBIOS:] = [f"  …y {sobran} más."]
            for linea in lineas:
                self.stdout.write(linea)
        for aviso in agrupar(informe.avisos):
            self.stdout.write(f"  aviso: {aviso}", self.style.WARNING)
        for problema in agrupar(informe.problemas):
            self.stdout.write(f"  problema: {problema}", self.style.ERROR)
        if informe.simular and informe.aceptado:
            self.stdout.write("  Es una simulación: no se cambió nada.")


def _leer(ruta: Path, informe: Informe) -> tuple[Archivo[Any], Any] | None:
    with anotando(informe):
        try:
            contenido = leer_acotado(ruta)
        except FileNotFoundError:
            raise Ilegible(f"No existe {ruta}. Revisa la ruta.") from None
        except IsADirectoryError:
            raise Ilegible("Es una carpeta. Nombra los archivos que hay dentro.") from None
        except OSError as error:
            raise Ilegible(f"No se puede leer: {error.strerror}.") from None
        return abrir(contenido, ruta.name)
    return None


def _importar(leidos: list[tuple[Informe, Archivo[Any], Any]], encadenar: bool) -> None:
    """Species go before the trainers who own them, in whatever order the files were named."""
    with ExitStack() as pila:
        if encadenar:  # Each simulated file has to see what the earlier ones would have added.
            pila.enter_context(sql.transaccion(larga=True))
            pila.callback(transaction.set_rollback, True)
        for informe, archivo, documento in sorted(leidos, key=lambda leido: leido[1].orden):
            informe.encadenado = encadenar
            importar_con_copia(archivo, documento, informe)
