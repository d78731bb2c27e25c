import re
import subprocess

import psutil
import pytest

from pokebatalla.lanzador.procesos import entorno_propio, orden_propia
from tests.apoyo.cluster import esperar_a

pytestmark = pytest.mark.lento(8)


def lanzar_demo(tmp_path):
    (tmp_path / "tmp").mkdir()
    entorno = entorno_propio(tmp_path / "datos", TMPDIR=str(tmp_path / "tmp"))
    entorno.pop("DJANGO_SETTINGS_MODULE", None)
    return subprocess.Popen(
        orden_propia("demo"), cwd=tmp_path, env=entorno, stdout=subprocess.PIPE, encoding="utf-8"
    )


def procesos_de_la_demo(tmp_path):
    """Every process of a cluster works in its data folder."""
    carpetas = (proceso.info["cwd"] or "" for proceso in psutil.process_iter(["cwd"]))
    return [carpeta for carpeta in carpetas if carpeta.startswith(str(tmp_path / "tmp"))]


def exigir_que_no_quede_nada(tmp_path):
    assert procesos_de_la_demo(tmp_path) == []
    assert list(tmp_path.rglob("*")) == [tmp_path / "tmp"]


@pytest.mark.largo
def test_la_demo_juega_el_ejemplo_en_dos_nodos_y_no_deja_rastro(tmp_path):
    with lanzar_demo(tmp_path) as demo:
        salida = demo.stdout.read()
    assert demo.returncode == 0
    assert len(set(re.findall(r"sobre gratis · en (\w+)", salida))) == 2
    for parte in ("id_sala=S-1001", "Tu Charmander usa", "+100 monedas", "+30 monedas", "Ganador:"):
        assert parte in salida
    assert sorted(re.findall(r"Monedas +(\d+)", salida)) == ["130", "200"]
    exigir_que_no_quede_nada(tmp_path)


def test_una_demo_interrumpida_tampoco_deja_rastro(tmp_path):
    with lanzar_demo(tmp_path) as demo:
        esperar_a(lambda: len(procesos_de_la_demo(tmp_path)) >= 3, 120)
        demo.terminate()
        demo.stdout.read()
    assert demo.returncode == 130
    exigir_que_no_quede_nada(tmp_path)
