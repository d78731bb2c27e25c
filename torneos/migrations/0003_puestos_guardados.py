"""Tournaments that have finished keep the places that they showed, whatever the rules are now."""

from typing import Any

from django.db import migrations

from torneos.reglas import formato1


def guardar_los_puestos(apps: Any, editor: Any) -> None:
    Torneo, Inscrito = (apps.get_model("torneos", nombre) for nombre in ("Torneo", "Inscrito"))
    for torneo in Torneo.objects.filter(estado="terminado"):
        inscritos = list(torneo.inscritos.all())
        filas = torneo.cruces.order_by("numero").values_list(
            "ronda", "uno__siembra", "otro__siembra", "ganador__siembra", "motivo"
        )
        plazas = {inscrito.siembra: inscrito.plaza for inscrito in inscritos}
        lugares = formato1.lugares(torneo.sistema, plazas, [formato1.Cruce(*f) for f in filas])
        for inscrito in inscritos:
            inscrito.puesto, inscrito.desempate, inscrito.podio = lugares[inscrito.siembra]
        Inscrito.objects.bulk_update(inscritos, ["puesto", "desempate", "podio"])


def seguir_los_abiertos(apps: Any, editor: Any) -> None:
    """A battle that is running takes its tournament's orders from now on."""
    apps.get_model("torneos", "Torneo").objects.filter(estado="pausado").update(
        pausado_por="organizador"
    )
    en_juego = apps.get_model("torneos", "Cruce").objects.filter(fase="jugando").values("batalla")
    apps.get_model("batallas", "Batalla").objects.filter(pk__in=en_juego).update(dirigida=True)


class Migration(migrations.Migration):
    dependencies = [("torneos", "0002_limite_y_pausas"), ("batallas", "0007_limite_y_mandos")]

    operations = [
        migrations.RunPython(guardar_los_puestos, migrations.RunPython.noop),
        migrations.RunPython(seguir_los_abiertos, migrations.RunPython.noop),
    ]
