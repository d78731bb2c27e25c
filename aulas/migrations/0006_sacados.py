import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("aulas", "0005_tarjetas_de_un_uso")]

    operations = [
        migrations.AddField(
            model_name="alumno",
            name="sacado_de",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sacados",
                to="aulas.grupo",
            ),
        ),
        migrations.AlterField(
            model_name="alumno",
            name="grupo",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="alumnos",
                to="aulas.grupo",
            ),
        ),
    ]
