from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("aulas", "0001_inicial"),
    ]

    operations = [
        migrations.AddField(
            model_name="alumno",
            name="apellidos",
            field=models.CharField(blank=True, max_length=100),
        ),
    ]
