"""The way back, for whoever finds the database lost, damaged or ahead of the code."""

import os
import shlex
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from pokebatalla.archivos.respaldo import crear, deposito
from pokebatalla.archivos.respaldo.deposito import Respaldo
from pokebatalla.carpeta import BASE_NUEVA, programa

# For how long after a loss each start says so. The first may have had nobody watching.
_INSISTENCIA = timedelta(days=7)


@cache
def migraciones_conocidas() -> frozenset[deposito.Migracion]:
    return frozenset(MigrationLoader(None).disk_migrations)


def se_entiende(respaldo: Respaldo) -> bool:
    """False for a later release's."""
    return respaldo.formato <= deposito.FORMATO and respaldo.migraciones <= migraciones_conocidas()


def ordenes(respaldo: Path) -> str:
    ruta = f'"{respaldo}"' if os.name == "nt" else shlex.quote(str(respaldo))
    return f"    {programa()} detener\n    {programa()} restaurar {ruta}"


def al_ultimo() -> str:
    """How to restore the newest backup that this release can, if there is one."""
    if not (respaldos := _restaurables()):
        return ""
    return (
        f"Para volver al respaldo {_descripcion(respaldos[0])} (lo que hay ahora se aparta, no "
        f"se borra):\n{ordenes(respaldos[0].ruta)}"
    )


def tras_una_perdida() -> str:
    """What to say if this database is new, and has taken the place of one that was backed up."""
    creada = crear.nacimiento()
    if timezone.now() - creada > _INSISTENCIA:
        return ""
    anteriores = [r for r in _restaurables() if r.fecha < creada and r.base != creada.isoformat()]
    if not anteriores:
        return ""
    ultimo = anteriores[0]
    lineas = [
        f"{BASE_NUEVA}, del {_fecha(creada)}, y hay un respaldo de la anterior, "
        f"{_descripcion(ultimo)}.",
        "Los archivos .dat que queden traen cuentas, grupos y resultados, pero no las "
        "repeticiones, el chat, los reportes, las partidas en curso ni los permisos de "
        "administración.",
        "Para recuperarlo todo (lo que hay ahora se aparta, no se borra):",
        ordenes(ultimo.ruta),
    ]
    # After two losses in a row, the newest is of the empty database in between.
    for otro in anteriores:
        if otro.base != ultimo.base and otro.cuentas > ultimo.cuentas:
            lineas += [f"O el de otra anterior, {_descripcion(otro)}:", ordenes(otro.ruta)]
            break
    return "\n".join(lineas)


def _restaurables() -> list[Respaldo]:
    return [r for r in deposito.listar() if r.motor == connection.vendor and se_entiende(r)]


def _descripcion(respaldo: Respaldo) -> str:
    cuentas = f", con {respaldo.cuentas} cuenta{'s' * (respaldo.cuentas != 1)}"
    return f"del {_fecha(respaldo.fecha)}{cuentas if respaldo.base else ''}"


def _fecha(momento: datetime) -> str:
    return f"{timezone.localtime(momento):%d/%m/%Y a las %H:%M}"
