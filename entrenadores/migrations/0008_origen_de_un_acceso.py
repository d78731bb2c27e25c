from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("entrenadores", "0007_sin_elo")]

    operations = [
        migrations.AddField(
            model_name="acceso",
            name="origen",
            field=models.ForeignKey(
                null=True, on_delete=models.CASCADE, related_name="+", to="entrenadores.acceso"
            ),
        ),
    ]
