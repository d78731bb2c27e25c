from typing import Any

from django.db import migrations


def anotar_integrantes(apps: Any, editor: Any) -> None:
    """Seasons that are already closed kept no names, so today's stand in."""
    editor.execute(
        """INSERT INTO aulas_integrante
               (temporada_id, entrenador_id, grupo_id, nombre_del_grupo, nombre, apellidos)
           SELECT DISTINCT t.id, m.entrenador_id, g.id, COALESCE(g.nombre, ''),
               COALESCE(a.nombre, ''), COALESCE(a.apellidos, '')
           FROM aulas_marca m
           JOIN aulas_temporada t ON t.id = m.temporada_id
           LEFT JOIN aulas_alumno a ON a.entrenador_id = m.entrenador_id
           LEFT JOIN aulas_grupo g ON g.id = COALESCE(t.grupo_id, a.grupo_id)
           WHERE m.entrenador_id IS NOT NULL"""
    )
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP TRIGGER IF EXISTS cambio_aulas_aulas_marca ON aulas_marca")


def marcar_anuladas(apps: Any, _: Any) -> None:
    anuladas = apps.get_model("aulas", "Anulacion").objects.values("batalla")
    apps.get_model("batallas", "Resultado").objects.filter(batalla__in=anuladas).update(
        anulada=True
    )


class Migration(migrations.Migration):
    dependencies = [("aulas", "0003_integrantes"), ("batallas", "0009_anuladas")]

    operations = [
        migrations.RunPython(anotar_integrantes),
        migrations.RunPython(marcar_anuladas),
        migrations.DeleteModel(name="Anulacion"),
    ]
