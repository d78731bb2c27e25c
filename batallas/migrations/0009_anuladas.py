from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("batallas", "0008_lo_que_mira_la_sesion")]

    operations = [
        migrations.AddField(
            model_name="resultado", name="anulada", field=models.BooleanField(db_default=False)
        ),
        migrations.AddIndex(
            model_name="resultado",
            index=models.Index(
                fields=["batalla"], condition=models.Q(anulada=True), name="anuladas"
            ),
        ),
    ]
