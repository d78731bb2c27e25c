from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("aulas", "0012_entregas")]

    operations = [
        migrations.AddField(
            model_name="integrante", name="desde", field=models.DateTimeField(null=True)
        )
    ]
