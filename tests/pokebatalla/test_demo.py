import re
import subprocess

import psutil

from pokebatalla.lanzador.procesos import entorno_propio, orden_propia


def lanzar_demo(tmp_path):
    (tmp_path / "tmp").mkdir()
    entorno = entorno_propio(tmp_path / "datos", TMPDIR=str(tmp_path / "tmp"))
    entorno.pop("DJANGO_SETTINGS_MODULE", None)
    return subprocess.Popen(
        orden_propia("demo"), cwd=tmp_path, env=entorno, stdout=subprocess.PIPE, encoding="utf-8"
    )


def leer_hasta_la_sala(demo):
    """What it has printed so far, and the processes that it runs by then."""
    salida = ""
    while "id_sala=" not in salida:
        salida += (linea := demo.stdout.readline())
        assert linea, salida
    hijos = psutil.Process(demo.pid).children(recursive=True)
    assert len(hijos) >= 4, "The launcher, Redis and two nodes"
    return salida, hijos


def exigir_que_no_quede_nada(tmp_path, hijos):
    assert not [hijo for hijo in hijos if hijo.is_running() and hijo.status() != "zombie"]
    assert list(tmp_path.rglob("*")) == [tmp_path / "tmp"]


def test_la_demo_juega_el_ejemplo_en_dos_nodos_y_no_deja_rastro(tmp_path):
    with lanzar_demo(tmp_path) as demo:
        salida, hijos = leer_hasta_la_sala(demo)
        salida += demo.stdout.read()
    assert demo.returncode == 0
    assert len(set(re.findall(r"sobre gratis · en (\w+)", salida))) == 2
    for parte in ("id_sala=S-1001", "Tu Charmander usa", "+100 monedas", "+30 monedas", "Ganador:"):
        assert parte in salida
    assert sorted(re.findall(r"Monedas +(\d+)", salida)) == ["130", "200"]
    exigir_que_no_quede_nada(tmp_path, hijos)


def test_una_demo_interrumpida_tampoco_deja_rastro(tmp_path):
    with lanzar_demo(tmp_path) as demo:
        _, hijos = leer_hasta_la_sala(demo)
        demo.terminate()
        demo.stdout.read()
    assert demo.returncode == 130
    exigir_que_no_quede_nada(tmp_path, hijos)
