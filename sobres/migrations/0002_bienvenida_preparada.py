from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sobres", "0001_inicial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BienvenidaPreparada",
            fields=[
                ("usuario", models.CharField(max_length=24, primary_key=True, serialize=False)),
                ("especies", models.JSONField()),
            ],
        ),
    ]
