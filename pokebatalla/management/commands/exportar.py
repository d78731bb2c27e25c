from typing import Any

from django.core.management import BaseCommand

from pokebatalla.archivos import averias, custodia
from pokebatalla.archivos.archivador import Archivador
from pokebatalla.preparacion import preparar


class Command(BaseCommand):
    help = "Escribe todos los archivos de la carpeta de datos a partir de la base de datos."
    requires_system_checks = ()

    def handle(self, *args: Any, **opciones: Any) -> None:
        preparar()
        archivador = Archivador()
        with averias.explicadas(), archivador.turno():
            if lugar := custodia.en_otro_lugar(archivador.carpeta):
                custodia.trasladar(archivador.carpeta, archivador.espejos)
                self.stdout.write(f"Desde ahora los archivos se guardan aquí, y no en {lugar}.")
            archivador.escribir(todo=True)
        for espejo in archivador.espejos:
            self.stdout.write(f"Al día: {espejo.ruta}")
