import pytest
from django.db import connection

from nucleo.bd import cambios, sql

pytestmark = pytest.mark.django_db

_DISPARADORES = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"


def test_al_arrancar_solo_se_tocan_los_disparadores_que_son_de_otra_version():
    de_hoy, esquema = dict(sql.filas(_DISPARADORES)), sql.valor("PRAGMA schema_version")
    cambios.poner_disparadores(connection.alias)
    assert sql.valor("PRAGMA schema_version") == esquema

    cambiado, perdido, *_ = de_hoy
    for nombre in (cambiado, perdido):
        sql.ejecutar(f"DROP TRIGGER {nombre}")
    for nombre in (cambiado, "cambio_que_ya_no_hay", "del_usuario"):
        sql.ejecutar(f"CREATE TRIGGER {nombre} AFTER INSERT ON torneos_torneo BEGIN SELECT 1; END")
    cambios.poner_disparadores(connection.alias)

    ahora = dict(sql.filas(_DISPARADORES))
    assert ahora.pop("del_usuario")
    assert ahora == de_hoy
