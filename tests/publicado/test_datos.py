"""What people stored with a release opens whole, and answers as that release itself answered.

`fabricar_datos.py` made the fixtures, and shows what they hold.
"""

import io
import json
import sqlite3
import zlib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.apoyo.cluster import Cluster, exigir_registro_limpio
from tests.publicado.fabricar_datos import http, resultados

VERSIONES = sorted(ruta.parent for ruta in Path(__file__).parent.glob("*/visitas.json"))
# The dates that something may expire by. No recorded answer shows them.
PERECEDERAS = {
    "entrenadores_acceso": "creado",
    "entrenadores_intercambio": "fecha",
    "entrenadores_recibo": "fecha",
}


def rejuvenecer(carpeta, fecha):
    """As if it had been stored just now, so that the calendar never changes the result."""
    segundos = (datetime.now(UTC) - datetime.fromisoformat(fecha)).total_seconds()
    (ruta,) = carpeta.rglob("*.sqlite3")
    with closing(sqlite3.connect(ruta)) as base, base:
        for tabla, columna in PERECEDERAS.items():
            cambio = f"UPDATE {tabla} SET {columna} = datetime({columna}, ?)"
            assert base.execute(cambio, [f"{segundos:+.0f} seconds"]).rowcount


def diferencias(antes, ahora, donde=""):
    """An answer may gain fields, and nothing else."""
    if isinstance(antes, dict) and isinstance(ahora, dict):
        for campo, valor in antes.items():
            yield from diferencias(valor, ahora.get(campo, "(absent)"), f"{donde}.{campo}")
    elif isinstance(antes, list) and isinstance(ahora, list) and len(antes) == len(ahora):
        for puesto, par in enumerate(zip(antes, ahora, strict=True)):
            yield from diferencias(*par, f"{donde}[{puesto}]")
    elif antes != ahora:
        yield f"{donde}: was {antes!r}, and is {ahora!r}"


def en_el_orden_de_hoy(respuesta):
    """172fe2a put whoever had not played last in a group's ladder. `CHANGELOG.md` announces it."""
    filas = sorted(
        respuesta["clasificacion"], key=lambda f: (-f["elo"], -f["victorias"], f["usuario"])
    )
    por_usuario = {f["usuario"]: f | {"puesto": puesto} for puesto, f in enumerate(filas, 1)}
    propia = por_usuario[respuesta["propia"]["usuario"]]
    return respuesta | {"clasificacion": list(por_usuario.values()), "propia": propia}


def repetir_la_visita(cluster, pasos):
    sockets = {}
    for paso in pasos:
        match paso:
            case {"quien": quien, "orden": orden}:
                if orden.startswith(("conectar", "reanudar")):
                    sockets[quien] = cluster.visitante()
                campos = {"unica": paso["unica"]} if "unica" in paso else {}
                donde, ahora = f"{quien}> {orden} ", sockets[quien](orden, **campos)
                if orden.startswith("clasificacion grupo="):
                    paso["espera"] = en_el_orden_de_hoy(paso["espera"])
            case {"quien": quien, "evento": evento}:
                donde, ahora = f"{quien}< {evento} ", sockets[quien].evento(evento)
            case {"ruta": ruta, "token": token}:
                donde, ahora = f"GET {ruta} ", json.loads(http(cluster, ruta, token=token))
            case {"resultados": opciones}:
                donde, ahora = f"resultados {opciones} ", resultados(cluster, *opciones)
            case {"tarjeta": tarjeta}:
                donde = "POST /api/tarjeta "
                ahora = json.loads(http(cluster, "/api/tarjeta", {"tarjeta": tarjeta}))
            case _:
                donde = paso["imagen"]
                ahora = list(Image.open(io.BytesIO(http(cluster, donde))).size)
        yield from diferencias(paso["espera"], ahora, donde)


@pytest.mark.lento(5)
@pytest.mark.parametrize("forma", ["carpeta", "archivos", "respaldo"])
@pytest.mark.parametrize("version", VERSIONES, ids=lambda version: version.name)
def test_lo_que_guardo_una_version_publicada_se_abre_entero(version, forma, tmp_path):
    visitas = json.loads((version / "visitas.json").read_bytes())
    cluster = Cluster(tmp_path / "datos", nodos=1)
    extraido = tmp_path / "respaldo" if forma == "respaldo" else cluster.carpeta
    with ZipFile(version / f"{forma}.zip") as zip:
        zip.extractall(extraido)
        nombres = zip.namelist()
    if forma != "archivos":
        rejuvenecer(extraido, visitas["fecha"])
    if forma == "respaldo":
        with ZipFile(tmp_path / "respaldo.zip", "w") as zip:
            for nombre in nombres:
                zip.write(extraido / nombre, nombre)
        restaurado = cluster.orden("restaurar", zip.filename)
        assert restaurado.returncode == 0, restaurado.stderr

    with cluster:
        pasos = visitas["archivos" if forma == "archivos" else "carpeta"]
        assert list(repetir_la_visita(cluster, pasos)) == []
        admins = cluster.sql("SELECT username FROM entrenadores_entrenador WHERE is_superuser")
        assert admins == ([] if forma == "archivos" else [("profe",)])
        assert list(cluster.carpeta.glob("*.rechazado")) == []
        nombres = [nombre for (nombre,) in cluster.sql("SELECT nombre FROM aulas_alumno") if nombre]
        inscripcion = json.loads(http(cluster, "/api/inscripcion"))["inscripcion"]
        assert inscripcion == ("codigo" if nombres else "abierta")
        assert forma == "respaldo" or bool(nombres) == ("ahora su código" in cluster.registro)
        for (guardada,) in cluster.sql("SELECT comprimido FROM nucleo_versiondearchivo"):
            assert not any(nombre.encode() in zlib.decompress(guardada) for nombre in nombres)
        exigir_registro_limpio(cluster)
