from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nucleo", "0003_versiones_de_archivos"),
    ]

    operations = [
        migrations.CreateModel(
            name="Novedad",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entrenador", models.BigIntegerField()),
                ("nodo", models.BigIntegerField()),
                ("tema", models.CharField(max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name="Oyente",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entrenador", models.BigIntegerField()),
                ("nodo", models.BigIntegerField()),
                ("sello", models.BigIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("entrenador", "nodo"), name="oyente_unico")
                ],
            },
        ),
    ]
