"""The classic figures now live with the other variants'. A migration of `batallas` copies them."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("entrenadores", "0006_rotulos")]

    operations = [
        migrations.RemoveIndex(model_name="entrenador", name="clasificacion"),
        migrations.RemoveField(model_name="entrenador", name="elo"),
        migrations.RemoveField(model_name="entrenador", name="victorias"),
        migrations.RemoveField(model_name="entrenador", name="derrotas"),
        migrations.AddIndex(
            model_name="entrenador",
            index=models.Index(
                fields=["id"], condition=models.Q(is_active=False), name="desactivados"
            ),
        ),
    ]
