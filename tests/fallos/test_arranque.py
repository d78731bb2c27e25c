"""What is wrong with the machine or its settings is said at the start, with no traceback."""

import re
import runpy
import sqlite3
import subprocess
from importlib.util import find_spec
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from redis import Redis

from nucleo.errores import ErrorDeJuego
from pokebatalla import preparacion
from pokebatalla.lanzador import procesos, puertos, redis_ajeno, tls

pytestmark = pytest.mark.lento(0.5)


@pytest.mark.parametrize(
    "acl,clave,causa",
    [
        ("&* +@all", "mala", "invalid username-password pair"),
        ("resetchannels +@all", "buena", "permissions to access"),
        ("&* +@all -subscribe", "buena", "'subscribe'"),
        ("resetchannels &pokebatalla.* +@pubsub +@connection", "buena", None),
    ],
)
def test_un_nodo_no_arranca_si_redis_lo_rechaza_y_da_sus_palabras(
    banco_sqlite, settings, acl, clave, causa
):
    acceso = banco_sqlite.acceso_a_redis
    settings.REDIS_URL = f"redis://otro:{clave}@127.0.0.1:{acceso['port']}/0"
    with Redis(**acceso) as cliente:
        cliente.execute_command("ACL", "SETUSER", "otro", "reset", "on", ">buena", *acl.split())
    if causa is None:
        redis_ajeno.exigir_que_sirva(settings.REDIS_URL)
        return
    settings.ALLOWED_HOSTS = []

    with pytest.raises(ErrorDeJuego, match=causa):
        call_command("nodo", "--nombre", "otro", "--puerto", str(puertos.libres("127.0.0.1", 1)))


def test_manage_test_nombra_la_orden_que_corre_las_pruebas(banco_sqlite):
    hecho = banco_sqlite.orden("test", "-v", "2", str(banco_sqlite.carpeta))

    assert hecho.returncode == 1 and "scripts/probar" in hecho.stderr


def test_un_sqlite_demasiado_viejo_se_explica(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")

    with pytest.raises(CommandError, match=r"3\.34\.1.*3\.35"):
        preparacion.migrar()


@pytest.mark.parametrize(
    "variable,url",
    [("DATABASE_URL", "postgresql://yo:{}@equipo/base"), ("REDIS_URL", "redis://:{}@equipo/0")],
)
@pytest.mark.parametrize(
    "clave", ["uno/dos", "uno?dos", "uno#dos", "123/dos", "uno[dos", "a@b/dos"]
)
def test_una_clave_con_signos_se_explica_sin_mostrarla_y_escrita_asi_vale(
    monkeypatch, variable, url, clave
):
    monkeypatch.setenv(variable, url.format(clave))
    with pytest.raises(ImproperlyConfigured, match="%2F") as rechazo:
        runpy.run_path(find_spec("pokebatalla.settings").origin)
    assert not re.search(r"\b(uno|dos|123)\b", str(rechazo.value))

    monkeypatch.setenv(variable, url.format(quote(clave, safe="")))
    ajustes = runpy.run_path(find_spec("pokebatalla.settings").origin)
    assert variable == "REDIS_URL" or ajustes["DATABASES"]["default"]["PASSWORD"] == clave


def test_un_certificado_guardado_en_windows_sirve_con_su_cadena(tmp_path):
    from twisted.internet.endpoints import serverFromString

    (tmp_path / "otro").mkdir()
    propio, intermedio = (tls.preparar(carpeta, []) for carpeta in (tmp_path, tmp_path / "otro"))
    texto = f"{propio.ruta.read_text()}# Emisión\n{intermedio.ruta.read_text()}"
    propio.ruta.write_text(texto, encoding="utf-8-sig", newline="\r\n")
    propio.llave.write_text(propio.llave.read_text(), newline="\r\n")

    escucha = serverFromString(None, puertos.descripcion("::1", 1, propio.ruta, propio.llave))

    (eslabon,) = escucha._sslContextFactory.extraCertChain
    assert eslabon.digest("sha256").decode() == intermedio.huella


def test_una_salida_que_no_es_utf_8_no_estropea_una_importacion(banco_sqlite, tmp_path):
    tienda = (banco_sqlite.carpeta / "tienda.dat").read_text(encoding="utf-8")
    otra = tmp_path / "tienda.json"
    otra.write_text(re.sub(r'"precio": \d+', '"precio": 4321', tienda), encoding="utf-8")

    hecho = subprocess.run(
        procesos.orden_propia("importar", "--simular", str(otra)),
        env=banco_sqlite.entorno | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=False,
    )

    assert hecho.returncode == 0, hecho.stderr
    assert b"? 4321" in hecho.stdout  # It was an arrow.
