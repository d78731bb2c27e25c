from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("nucleo", "0004_novedades")]

    operations = [
        migrations.CreateModel(
            name="FalloDeRespaldo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fecha", models.DateTimeField()),
                ("causa", models.TextField()),
            ],
        ),
    ]
