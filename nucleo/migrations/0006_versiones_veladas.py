import zlib
from typing import Any

from django.db import migrations

from nucleo.archivos.velo import velar

ARCHIVOS = ("aulas.dat", "torneos.dat")


def velar_lo_guardado(apps: Any, editor: Any) -> None:
    for version in apps.get_model("nucleo", "VersionDeArchivo").objects.filter(
        archivo__in=ARCHIVOS
    ):
        version.comprimido = zlib.compress(velar(zlib.decompress(version.comprimido)), 1)
        version.save()
    estados = apps.get_model("nucleo", "EstadoDeArchivo").objects.filter(pk__in=ARCHIVOS)
    for estado in estados.exclude(contenido=""):
        estado.contenido = velar(estado.contenido.encode()).decode()
        estado.save()


class Migration(migrations.Migration):
    dependencies = [("nucleo", "0005_fallo_de_respaldo")]
    operations = [migrations.RunPython(velar_lo_guardado)]
