import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("batallas", "0002_proposito_y_disputa"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="participacion",
            name="fecha",
            field=models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
        ),
        migrations.AddIndex(
            model_name="participacion",
            index=models.Index(fields=["entrenador", "fecha", "batalla"], name="historial"),
        ),
        migrations.RunSQL(
            """UPDATE batallas_participacion SET fecha = COALESCE(
                (SELECT r.fecha FROM batallas_resultado r
                 WHERE r.batalla_id = batallas_participacion.batalla_id), fecha)""",
            migrations.RunSQL.noop,
        ),
    ]
