from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def anotar_los_ids(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    ofertas = apps.get_model("entrenadores", "Intercambio").objects
    for oferta in ofertas.filter(estado="pendiente"):
        oferta.id_ofrecido, oferta.id_pedido = oferta.ofrecido["id"], oferta.pedido["id"]
        oferta.save(update_fields=["id_ofrecido", "id_pedido"])


class Migration(migrations.Migration):
    dependencies = [
        ("entrenadores", "0004_identidad"),
    ]

    operations = [
        migrations.AddField(
            model_name="intercambio",
            name="id_ofrecido",
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="intercambio",
            name="id_pedido",
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="intercambio",
            index=models.Index(fields=["oferente", "estado"], name="ofertas_por_oferente"),
        ),
        migrations.AddIndex(
            model_name="intercambio",
            index=models.Index(fields=["destinatario", "estado"], name="ofertas_por_destinatario"),
        ),
        migrations.AddIndex(
            model_name="intercambio",
            index=models.Index(fields=["id_ofrecido", "estado"], name="ofertas_por_id_ofrecido"),
        ),
        migrations.AddIndex(
            model_name="intercambio",
            index=models.Index(fields=["id_pedido", "estado"], name="ofertas_por_id_pedido"),
        ),
        migrations.AddIndex(
            model_name="pokemon",
            index=models.Index(
                fields=["entrenador", "especie", "-nivel", "-experiencia", "id"], name="copias"
            ),
        ),
        migrations.RunPython(anotar_los_ids, migrations.RunPython.noop),
    ]
