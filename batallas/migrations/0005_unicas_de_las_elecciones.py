from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("batallas", "0004_variantes"),
    ]

    operations = [
        migrations.AddField(
            model_name="encurso",
            name="unicas",
            field=models.TextField(blank=True, db_default=""),
        ),
    ]
