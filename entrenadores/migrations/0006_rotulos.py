from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("entrenadores", "0005_indices_de_cuentas_grandes"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrenador",
            name="rotulo",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                max_length=60,
                verbose_name="rótulo",
            ),
        ),
        migrations.AddField(
            model_name="equipo",
            name="rotulo",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                max_length=60,
                verbose_name="rótulo",
            ),
        ),
        migrations.AddField(
            model_name="especie",
            name="rotulo",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                max_length=60,
                verbose_name="rótulo",
            ),
        ),
        migrations.AddField(
            model_name="movimiento",
            name="rotulo",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                max_length=60,
                verbose_name="rótulo",
            ),
        ),
    ]
