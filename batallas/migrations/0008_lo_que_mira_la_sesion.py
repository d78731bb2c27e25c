from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("batallas", "0007_limite_y_mandos")]

    operations = [
        migrations.AddField("presencia", "mira", models.BigIntegerField(null=True)),
        migrations.RunSQL(
            "UPDATE batallas_presencia SET mira = (SELECT batalla_id FROM batallas_espectador e"
            " WHERE e.entrenador_id = batallas_presencia.entrenador_id)",
            migrations.RunSQL.noop,
        ),
        migrations.DeleteModel("Espectador"),
    ]
