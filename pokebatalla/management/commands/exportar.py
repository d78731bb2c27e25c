from typing import Any

from django.core.management import BaseCommand

from pokebatalla.archivos import averias, custodia
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from pokebatalla.preparacion import preparar


class Command(BaseCommand):
    help = "Escribe todos los archivos de la carpeta de datos a partir de la base de datos."
    requires_system_checks = ()

    def handle(self, *args: Any, **opciones: Any) -> None:
        preparar()
        datos = CarpetaDeDatos()
        with averias.explicadas(), datos.turno():
            if lugar := custodia.en_otro_lugar(datos.carpeta):
                custodia.trasladar(datos.carpeta, datos.espejos)
                self.stdout.write(f"Desde ahora los archivos se guardan aquí, y no en {lugar}.")
            datos.escribir(todo=True)
        for espejo in datos.espejos:
            self.stdout.write(f"Al día: {espejo.ruta}")
