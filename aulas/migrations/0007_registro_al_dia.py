import logging
from typing import Any

from django.db import migrations

from aulas.inscripcion import AVISO
from aulas.rastros import en_un_acto


def avisar_de_la_inscripcion(apps: Any, editor: Any) -> None:
    """With a group, and no mode chosen, it used to be open."""
    grupos, Acto = apps.get_model("aulas", "Grupo").objects.all(), apps.get_model("aulas", "Acto")
    if grupos and not apps.get_model("aulas", "Inscripcion").objects.exists():
        Acto.objects.bulk_create(Acto(grupo=grupo, texto=AVISO) for grupo in grupos)
        logging.getLogger("pokebatalla").warning(AVISO)


def quitar_los_usuarios_anteriores(apps: Any, editor: Any) -> None:
    anteriores = apps.get_model("aulas", "NombreAnterior").objects
    actuales = dict(anteriores.values_list("usuario", "entrenador__username"))
    for acto in apps.get_model("aulas", "Acto").objects.all() if actuales else ():
        acto.texto = en_un_acto(acto.texto, actuales)
        acto.save()


class Migration(migrations.Migration):
    dependencies = [("aulas", "0006_sacados")]
    operations = [
        migrations.RunPython(avisar_de_la_inscripcion),
        migrations.RunPython(quitar_los_usuarios_anteriores),
    ]
