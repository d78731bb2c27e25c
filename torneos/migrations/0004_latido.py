from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("torneos", "0003_puestos_guardados")]

    operations = [migrations.AddField("torneo", "latido", models.DateTimeField(null=True))]
