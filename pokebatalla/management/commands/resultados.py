from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from aulas import actos, grupos, resultados, temporadas
from aulas.progreso import Periodo
from nucleo.archivos.base import instantanea
from pokebatalla.carpeta import escribir_privado
from pokebatalla.preparacion import preparar


class Command(BaseCommand):
    help = "Escribe una hoja de cálculo con una fila para cada alumno."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archivo", type=Path, help="Su final, .csv o .xlsx, da el formato.")
        parser.add_argument("--grupo", metavar="NOMBRE", help="Sin él, todos los jugadores.")
        parser.add_argument("--temporada", metavar="NOMBRE", help="Una ya cerrada.")
        for opcion, cual in (("--desde", "Primer"), ("--hasta", "Último")):
            ayuda = f"{cual} día del progreso y las tareas. Sin fechas, las de la temporada."
            parser.add_argument(opcion, metavar="AAAA-MM-DD", help=ayuda)

    def handle(self, *args: Any, archivo: Path, **opciones: Any) -> None:
        formato = archivo.suffix.lower().removeprefix(".")
        if formato not in resultados.FORMATOS:
            raise CommandError(f"El nombre {archivo} debe terminar en .csv o en .xlsx")
        periodo = Periodo.pedido(opciones["desde"], opciones["hasta"])
        preparar()
        with instantanea():
            grupo = None if opciones["grupo"] is None else grupos.buscar(opciones["grupo"])
            cerrada = opciones["temporada"] and temporadas.buscar(grupo, opciones["temporada"])
            tabla = resultados.tabla(grupo, cerrada or None, periodo)
        try:
            escribir_privado(archivo, tabla.como(formato))
        except OSError:
            raise CommandError(
                f"No se puede escribir {archivo}. Ciérralo si está abierto, o elige otra carpeta."
            ) from None
        self.stdout.write(f"{actos.contar(len(tabla.filas), 'fila')} en {archivo}")
