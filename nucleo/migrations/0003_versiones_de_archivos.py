from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nucleo", "0002_archivos"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="salto_desde",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="revision",
            name="salto_hasta",
            field=models.BigIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="VersionDeArchivo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archivo", models.CharField(max_length=40)),
                ("version", models.CharField(blank=True, max_length=12)),
                ("comprimido", models.BinaryField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("archivo", "version"), name="version_unica")
                ],
            },
        ),
    ]
