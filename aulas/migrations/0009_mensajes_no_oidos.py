from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("aulas", "0008_cierre_por_partes")]

    operations = [migrations.AddField("mensaje", "oido", models.BooleanField(db_default=True))]
