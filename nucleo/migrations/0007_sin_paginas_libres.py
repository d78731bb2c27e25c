from typing import Any

from django.db import migrations


def compactar(apps: Any, editor: Any) -> None:
    """Earlier releases left deleted names in SQLite's free pages."""
    con_aulas = "aulas_acto" in editor.connection.introspection.table_names()
    if editor.connection.vendor == "sqlite" and con_aulas:
        with editor.connection.cursor() as cursor:
            if cursor.execute("SELECT 1 FROM aulas_acto LIMIT 1").fetchone():
                cursor.execute("VACUUM")


class Migration(migrations.Migration):
    atomic = False  # VACUUM cannot run in a transaction.
    dependencies = [("nucleo", "0006_versiones_veladas")]
    operations = [migrations.RunPython(compactar)]
