from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("sobres", "0002_bienvenida_preparada")]

    operations = [
        migrations.AddField(
            model_name="tipodesobre",
            name="rotulo",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                max_length=60,
                verbose_name="rótulo",
            ),
        ),
    ]
