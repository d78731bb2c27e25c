"""The usual accidents, on real processes: `git clean`, a downgrade, a shared PostgreSQL."""

import csv
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import psutil
import pytest

from pokebatalla.archivos.respaldo import deposito
from pokebatalla.lanzador import local, procesos, puertos
from tests.apoyo.cluster import (
    Cluster,
    empezar,
    esperar_a,
    exigir_registro_limpio,
    jugar_hasta_el_fin,
)

RAIZ = Path(__file__).parents[2]
DE_SERIE = {"pokemon.dat", "tienda.dat", "laberintos.dat", "duelos.dat"}
pytestmark = pytest.mark.lento(8)


def correr(cluster, *argumentos):
    hecho = cluster.orden(*map(str, argumentos))
    assert hecho.returncode == 0 and "Traceback" not in hecho.stderr, hecho.stderr
    return hecho.stdout + hecho.stderr


def obedecer(cluster, texto):
    """Run each command that the text gives."""
    ordenes = re.findall(r"(?m)^ +scripts/jugar (.+)$", texto)
    assert ordenes, texto
    for orden in ordenes:
        correr(cluster, *shlex.split(orden))


def test_tras_git_clean_todo_vuelve_con_la_orden_que_da_el_siguiente_arranque(tmp_path):
    copia, casa = tmp_path / "mi copia", tmp_path / "mi casa"
    (copia / "data").mkdir(parents=True)
    for nombre in (".gitignore", *(f"data/{nombre}" for nombre in DE_SERIE)):
        shutil.copy(RAIZ / nombre, copia / nombre)

    def git(*argumentos):
        return subprocess.check_output(["git", *argumentos], cwd=copia, text=True)

    git("init", "-q"), git("add", ".")
    entorno = {"POKEBATALLA_RESPALDOS": "", "HOME": str(casa), "XDG_DATA_HOME": str(casa)}
    cluster = Cluster(copia / "data", nodos=1, entorno=entorno)
    (lista := copia / "lista.txt").write_text("Ana Arango\nLuis Mejía\n", encoding="utf-8")
    correr(cluster, "matricular", lista, "--grupo", "3 A", "--salida", copia / "claves.csv")
    assert len(list(casa.rglob("automatico-*.zip"))) == 1
    with (copia / "claves.csv").open(encoding="utf-8-sig") as claves:
        cuentas = [(fila["usuario"], fila["clave"]) for fila in csv.DictReader(claves)]

    def todo():
        tablas = "aulas_alumno", "aulas_acto", "batallas_batalla", "batallas_resultado"
        filas = [cluster.sql(f"SELECT * FROM {t}") for t in (*tablas, "entrenadores_apunte")]
        return filas, (cluster.carpeta / "secreto.key").read_text()

    with cluster:
        alumnos = [cluster.jugador(0, *cuenta).preparar() for cuenta in cuentas]
        empezar(*alumnos)
        jugar_hasta_el_fin(*alumnos)
        perfil = alumnos[0]("perfil")
    antes = todo()
    assert git("ls-files", "--others", "--exclude-standard") == ""

    git("clean", "-fdxq")

    assert {ruta.name for ruta in cluster.carpeta.iterdir()} == DE_SERIE
    with cluster:
        aviso = local.aviso_de_perdida(cluster.registro)
        assert re.search(r"del \d\d/\d\d/\d{4} a las \d\d:\d\d, con 2 cuentas", aviso)
        assert "repeticiones" in aviso and todo()[1] != antes[1]
        obedecer(cluster, aviso)
    assert todo() == antes
    assert list(casa.rglob("antes-de-restaurar-*/pokebatalla.sqlite3"))
    (cluster.carpeta / "servidor.log").unlink()
    with cluster:
        assert cluster.jugador(0, *cuentas[0])("perfil") == perfil
        assert local.aviso_de_perdida(cluster.registro) == ""
        exigir_registro_limpio(cluster)


def test_un_servidor_se_respalda_con_un_trabajador_de_baja_prioridad_aunque_muera_su_lanzador():
    def respaldos():
        return sorted(cluster.carpeta.glob("respaldos/automatico-*.zip"))

    cluster = Cluster(nodos=1)
    cluster.sql("UPDATE django_migrations SET applied = '2020-01-01 00:00:00'")  # Long overdue.
    with cluster:
        trabajador = psutil.Process(esperar_a(lambda: cluster.ficha.trabajador))
        [primero] = esperar_a(respaldos)
        assert trabajador.nice() >= 10

        primero.unlink()
        cluster.lanzador.kill()

        esperar_a(respaldos)
        exigir_registro_limpio(cluster)
    assert not procesos.vive(trabajador)


def test_antes_de_migrar_hay_un_respaldo_y_una_base_posterior_se_rechaza_intacta(tmp_path):
    cluster = Cluster(tmp_path, nodos=1)
    with ZipFile(RAIZ / "tests/publicado/5d19ca4/carpeta.zip") as zip:
        zip.extractall(tmp_path)
    publicadas = set(cluster.sql("SELECT app, name FROM django_migrations"))

    dicho = correr(cluster, "exportar")

    [previo] = tmp_path.glob("respaldos/*")
    assert f"restaurar {previo}" in dicho
    indice = deposito.abrir(previo)
    assert (indice.formato, indice.migraciones) == (1, publicadas)  # What that release restores.

    cluster.sql("INSERT INTO django_migrations VALUES (999, 'academia', '0099_futura', '2099')")
    datos = [tmp_path / "pokebatalla.sqlite3", *tmp_path.glob("*.dat")]
    antes = [ruta.read_bytes() for ruta in datos]
    for orden in (["migrate"], ["servir", "--puerto", "0", "--apagar-tras", "1"]):
        rechazo = cluster.orden(*orden)
        assert rechazo.returncode == 1 and "versión más nueva" in rechazo.stderr
    assert [ruta.read_bytes() for ruta in datos] == antes

    obedecer(cluster, rechazo.stderr)
    assert cluster.sql("SELECT 1 FROM django_migrations WHERE name = '0099_futura'") == []


def test_restaurar_en_postgresql_solo_toca_nuestras_tablas(tmp_path, postgres):
    cluster = Cluster(tmp_path / "datos", entorno={"DATABASE_URL": postgres.base_nueva()})
    ajenas = ("auth_tokens", "torneos_ajedrez", "django_otra")
    for tabla in ajenas:
        cluster.sql(f"CREATE TABLE {tabla} AS SELECT 1 AS n")
    correr(cluster, "respaldar", copia := tmp_path / "copia.zip")
    with ZipFile(copia) as zip:
        assert not {f"base/{tabla}.csv" for tabla in ajenas} & set(zip.namelist())
    cluster.sql("CREATE VIEW precios AS SELECT precio FROM sobres_tipodesobre")

    rechazo = cluster.orden("restaurar", str(copia))

    assert rechazo.returncode == 1 and "precios" in rechazo.stderr
    assert cluster.sql("SELECT * FROM precios") and (cluster.carpeta / "tienda.dat").exists()

    # As a later release would leave it: with a table of ours that this one does not know.
    cluster.sql("DROP VIEW precios; ALTER TABLE aulas_acto RENAME TO academia_acto")
    cluster.sql("INSERT INTO django_migrations VALUES (999, 'academia', '0001', now())")
    correr(cluster, "restaurar", copia)
    assert cluster.sql("SELECT to_regclass('academia_acto')") == [(None,)]
    assert [cluster.sql(f"SELECT n FROM {tabla}") for tabla in ajenas] == [[(1,)]] * 3


@contextmanager
def pgbouncer(url, **modos):
    """Gives a URL that leads to that database for each pool mode."""
    programa = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if programa is None:
        pytest.skip("PgBouncer is not installed")
    base, puerto = urlsplit(url), puertos.libres("127.0.0.1", 1)
    destino = f"host=127.0.0.1 port={base.port} dbname={base.path[1:]}"
    destino += f" user={base.username} password={base.password}"
    bases = "".join(f"{nombre} = {destino} pool_mode={modo}\n" for nombre, modo in modos.items())

    def escucha():
        with socket.socket() as sonda:
            return sonda.connect_ex(("127.0.0.1", puerto)) == 0

    with tempfile.TemporaryDirectory() as carpeta:
        Path(carpeta).chmod(0o755)
        (ajustes := Path(carpeta) / "pgbouncer.ini").write_text(
            f"[databases]\n{bases}[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {puerto}\n"
            "unix_socket_dir =\nauth_type = any\n"
        )
        usuario = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        with subprocess.Popen([programa, "-q", ajustes], user=usuario) as proceso:
            try:
                esperar_a(escucha, 20)
                yield [f"postgresql://juego@127.0.0.1:{puerto}/{nombre}" for nombre in modos]
            finally:
                proceso.kill()


def test_tras_pgbouncer_en_modo_transaccion_no_se_arranca(tmp_path, postgres):
    with pgbouncer(postgres.base_nueva(), mala="transaction", buena="session") as urls:
        mala, buena = (Cluster(tmp_path, entorno={"DATABASE_URL": url}) for url in urls)

        rechazo = mala.orden("servir", "--puerto", "0", "--apagar-tras", "1")

        assert rechazo.returncode == 1 and "pool_mode=transaction" in rechazo.stderr
        assert "en marcha" not in rechazo.stdout and "Traceback" not in rechazo.stderr
        guion = "from nucleo.bd.intermediario import *; print(comparte_las_sesiones())"
        entorno = buena.entorno | {"DJANGO_SETTINGS_MODULE": "pokebatalla.settings"}
        assert subprocess.check_output([sys.executable, "-c", guion], env=entorno) == b"False\n"
