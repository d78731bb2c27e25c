from typing import Any

from django.db import migrations, models


def copiar_de_las_cuentas(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "postgresql":
        # No record of `trainers.dat` changes, so none gets a new revision. `migrate` puts it back.
        editor.execute(
            "DROP TRIGGER IF EXISTS cambio_trainers_batallas_puntuacion ON batallas_puntuacion"
        )
    editor.execute(
        """INSERT INTO batallas_puntuacion (entrenador_id, variante, elo, victorias, derrotas)
           SELECT id, 'clasica', elo, victorias, derrotas FROM entrenadores_entrenador
           WHERE elo <> 1000 OR victorias > 0 OR derrotas > 0"""
    )


class Migration(migrations.Migration):
    dependencies = [
        ("batallas", "0005_unicas_de_las_elecciones"),
        ("entrenadores", "0006_rotulos"),
    ]
    run_before = [("entrenadores", "0007_sin_elo")]

    operations = [
        migrations.AlterModelOptions(
            name="puntuacion",
            options={"verbose_name": "puntuación", "verbose_name_plural": "puntuaciones"},
        ),
        migrations.AlterField(
            model_name="puntuacion",
            name="variante",
            field=models.CharField(
                choices=[
                    ("clasica", "clasica"),
                    ("nivelada", "nivelada"),
                    ("tactica", "tactica"),
                    ("espejo", "espejo"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="puntuacion",
            index=models.Index(
                fields=["variante", "-elo", "-victorias", "entrenador"], name="escalera"
            ),
        ),
        migrations.RunPython(copiar_de_las_cuentas),
    ]
