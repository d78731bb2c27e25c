from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("aulas", "0007_registro_al_dia")]

    operations = [
        migrations.AddField(
            model_name="temporada",
            name="por_cerrar",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
