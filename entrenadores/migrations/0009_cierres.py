from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("entrenadores", "0008_origen_de_un_acceso")]

    operations = [
        migrations.AddField(
            model_name="entrenador",
            name="cierres",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
    ]
