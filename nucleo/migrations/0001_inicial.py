from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archivo", models.CharField(max_length=40)),
                ("clave", models.BigIntegerField()),
                ("numero", models.BigIntegerField()),
                ("sello", models.BigIntegerField()),
                ("pendiente", models.BooleanField(help_text="Cambió y aún no se ha exportado.")),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("pendiente", True)),
                        fields=["archivo"],
                        name="revision_pendiente",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("archivo", "clave"), name="revision_unica")
                ],
            },
        ),
    ]
