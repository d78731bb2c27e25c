"""Rebuilding, backing up and restoring, with real commands and nodes, on both databases."""

import json
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.apoyo.cluster import Cluster, empezar, esperar_a, exigir_registro_limpio, jugar_turno
from tests.apoyo.puntos import puntuar_en

pytestmark = pytest.mark.lento(6)

ARCHIVOS = ("pokemon.dat", "tienda.dat", "trainers.dat", "battles.log")


def correr(cluster, *argumentos):
    hecho = cluster.orden(*map(str, argumentos))
    assert hecho.returncode == 0 and "Traceback" not in hecho.stderr, hecho.stderr
    return hecho.stdout


def archivos(cluster):
    return {nombre: (cluster.carpeta / nombre).read_bytes() for nombre in ARCHIVOS}


def privado(ruta):
    return stat.S_IMODE(ruta.stat().st_mode) == 0o600


def jugar_y_respaldar(cluster, respaldo):
    """One battle settled, a team with a gap, a hand edit, and a backup taken mid-battle."""
    ana, luis = (cluster.jugador(0, usuario).preparar() for usuario in ("ana", "luis"))
    ids = cluster.dar(ana, "onix", "abra", "mew")
    ana("crear_equipo roto " + ",".join(f"#{id}" for id in ids))
    ana(f"liberar #{ids[-1]}")
    tienda = cluster.carpeta / "tienda.dat"
    tienda.write_bytes(tienda.read_bytes().replace(b'"precio": 100', b'"precio": 7'))
    esperar_a(lambda: ana("tienda")["sobres"][0]["precio"] == 7)
    empezar(ana, luis)
    luis("rendirse")
    ana.evento("fin"), luis.evento("fin")
    esperar_a((cluster.carpeta / "battles.log").read_bytes)
    empezar(ana, luis)
    jugar_turno(ana, luis)
    (cluster.carpeta / "imagenes").mkdir(exist_ok=True)
    (cluster.carpeta / "imagenes" / "sala.webp").write_bytes(b"una imagen")
    correr(cluster, "respaldar", respaldo)
    assert "en marcha" in cluster.orden("restaurar", str(respaldo)).stderr
    jugar_turno(ana, luis)
    cluster.jugador(0, "tardio")
    return ids[-1]


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.largo)])
def nueva_base(request):
    """Gives the environment for an empty database."""
    if request.param == "sqlite":
        return dict
    crear = request.getfixturevalue("postgres").base_nueva
    return lambda: {"DATABASE_URL": crear()}


def test_la_base_se_pierde_y_vuelve_de_los_archivos_y_luego_de_un_respaldo(tmp_path, nueva_base):
    carpeta, respaldo = tmp_path / "datos", tmp_path / "copia.zip"
    with Cluster(carpeta, nodos=1, entorno=nueva_base()) as cluster:
        hueco = jugar_y_respaldar(cluster, respaldo)
        exigir_registro_limpio(cluster)
        assert all(map(privado, [respaldo, *carpeta.glob("*.sqlite3*"), carpeta / "trainers.dat"]))
    antes, secreto = archivos(cluster), (carpeta / "secreto.key").read_bytes()
    assert b'"tardio"' in antes["trainers.dat"]

    (carpeta / "pokebatalla.sqlite3").unlink(missing_ok=True)
    (carpeta / "pokebatalla.sqlite3-wal").write_bytes(b"de la base anterior")
    cluster = Cluster(carpeta, nodos=1, entorno=nueva_base())
    with ThreadPoolExecutor() as hilos:
        list(hilos.map(correr, [cluster] * 2, ["exportar"] * 2))
    assert archivos(cluster) == antes
    nuevo = "INSERT INTO entrenadores_pokemon (entrenador_id, especie_id, nivel, experiencia)"
    assert cluster.sql(f"{nuevo} VALUES (1, 1, 1, 0) RETURNING id")[0][0] > hueco

    (carpeta / "imagenes" / "sala.webp").unlink()
    (carpeta / "secreto.key").write_text("otro")
    assert "antes-de-restaurar" in correr(cluster, "restaurar", respaldo)
    [apartado] = carpeta.glob("respaldos/*/trainers.dat")
    assert b'"tardio"' in apartado.read_bytes()
    assert (carpeta / "imagenes" / "sala.webp").read_bytes() == b"una imagen"
    assert (carpeta / "secreto.key").read_bytes() == secreto and privado(carpeta / "secreto.key")
    cuentas = json.loads(archivos(cluster)["trainers.dat"])["entrenadores"]
    assert [cuenta["usuario"] for cuenta in cuentas] == ["ana", "luis"]
    assert archivos(cluster)["battles.log"] == antes["battles.log"]
    with cluster:
        ana = cluster.jugador(0, "ana")
        assert ana.evento("estado")["turno"] == 2
        cluster.jugador(0, "nueva")
        esperar_a(lambda: b'"nueva"' in archivos(cluster)["trainers.dat"])
        exigir_registro_limpio(cluster)


def test_con_postgresql_exportar_traslada_los_archivos_sin_leer_los_viejos(tmp_path, postgres):
    entorno = {"DATABASE_URL": postgres.base_nueva()}
    una, otra = (Cluster(tmp_path / nombre, entorno=entorno) for nombre in ("una", "otra"))
    correr(una, "exportar")
    una.sql("UPDATE sobres_tipodesobre SET precio = 7")
    (otra.carpeta / "tienda.dat").write_text('[{"tipo": "basico", "precio": 9}]')
    assert "Desde ahora" in correr(otra, "exportar")
    assert una.sql("SELECT DISTINCT precio, en_venta FROM sobres_tipodesobre") == [(7, True)]
    assert b'"precio": 7' in archivos(otra)["tienda.dat"]
    assert "9" in (otra.carpeta / "tienda.dat.anterior").read_text()


def test_un_respaldo_danado_o_una_base_danada_se_explican_y_no_cambian_nada(tmp_path):
    cluster, base = Cluster(tmp_path), tmp_path / "pokebatalla.sqlite3"
    base.write_bytes(b"esto no es una base de datos" * 100)
    for orden, causa in ((["exportar"], "está dañada"), (["restaurar", str(base)], "está dañado")):
        hecho = cluster.orden(*orden)
        assert hecho.returncode == 1 and causa in hecho.stderr and "Traceback" not in hecho.stderr
    assert base.read_bytes().startswith(b"esto no es")
    assert not (tmp_path / "trainers.dat").exists()


def test_una_ventana_abierta_antes_de_restaurar_no_borra_lo_jugado_despues(tmp_path):
    cluster, nuevas = Cluster(tmp_path / "datos"), tmp_path / "nuevas.json"
    nuevas.write_text('[{"usuario": "ana", "clave": "1234"}]')
    correr(cluster, "importar", nuevas)
    correr(cluster, "respaldar", tmp_path / "copia.zip")
    for elo in range(1001, 1005):
        puntuar_en(cluster, "ana", elo)
    correr(cluster, "exportar")
    ventana = archivos(cluster)["trainers.dat"]
    correr(cluster, "restaurar", tmp_path / "copia.zip")
    puntuar_en(cluster, "ana", 1500)
    (cluster.carpeta / "trainers.dat").write_bytes(ventana)
    correr(cluster, "exportar")
    assert cluster.sql("SELECT elo FROM batallas_puntuacion") == [(1500,)]


def test_importar_no_falla_porque_su_salida_no_sea_utf_8(tmp_path):
    (tienda := tmp_path / "mia.json").write_text('[{"tipo": "basico", "precio": 5}]')
    cluster = Cluster(tmp_path / "datos", entorno={"PYTHONIOENCODING": "ascii"})
    assert "precio 100 ? 5" in correr(cluster, "importar", tienda)
