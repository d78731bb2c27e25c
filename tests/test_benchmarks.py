"""The benchmarks still run, on our side and at toy size. Their figures are not judged here."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from benchmarks import profundidad
from nucleo.comandos import COMANDOS
from tests.apoyo.navegador import ruta_de_chromium

pytestmark = pytest.mark.lento(20)


def correr(orden, *extra):
    hecho = subprocess.run(
        [sys.executable, "-m", *orden.split(), *extra],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
        check=False,
    )
    assert hecho.returncode == 0, hecho.stderr
    return hecho.stdout


@pytest.mark.parametrize("nombre", ["analisis", "bots", "escala", "postgres", "ruta"])
def test_los_que_no_se_corren_aqui_al_menos_arrancan(nombre):
    assert "usage:" in correr(f"benchmarks.{nombre} --help")


def test_el_vecino_tiene_una_fila_por_cada_orden_y_cada_ruta():
    filas = set(correr("benchmarks.vecino --listar").split())
    assert {f"orden:{nombre}" for nombre in COMANDOS} <= filas
    assert {
        "visitante:seguir",
        "ruta:/api/sesion",
        "visitante:/batallas/<int:batalla_id>/",
    } <= filas


@pytest.mark.largo
def test_la_comparacion_juega_batallas_y_dibuja_su_grafica(tmp_path):
    grafica = tmp_path / "grafica.svg"
    salida = correr(
        "benchmarks.comparar --solo-nuestro --batallas 3 --rondas 1 --calentar 0.5 --segundos 3",
        *("--grafica", str(grafica)),
    )
    (fila,) = (linea for linea in salida.splitlines() if linea.startswith("| 3 | Pokebatalla |"))
    cpu = fila.split("|")[3].strip()
    assert float(cpu) > 0
    assert cpu in "".join(ElementTree.parse(grafica).getroot().itertext())


@pytest.mark.largo
def test_un_truco_se_mide_contra_el_servidor_entero():
    salida = correr("benchmarks.trucos --sin lotes --cargas sola --veces 1")
    _, truco, razon, _ = salida.splitlines()[-1].split("|")
    assert truco == " `lotes` "
    assert float(razon) > 0


def test_la_tabla_de_profundidad_mide_cada_fila():
    jugadas = []

    def jugar(variante, bots, numeros):
        jugadas.append(bots)
        return [profundidad.medir(0, variante, bots, numero) for numero in numeros]

    filas = list(profundidad.filas(profundidad.FILAS, jugar, 1))
    assert sum(bool(fila.meta) for fila in filas) == 10
    assert {bots[0] for bots in jugadas} == {"dificil", "normal", *profundidad.TRUCOS}
    assert filas[0].valor.startswith("100.0%")


def test_las_cifras_del_navegador_se_miden_y_la_primera_carga_cabe_en_300_kb():
    """Bytes, unlike times, are the same on any machine."""
    ruta_de_chromium()
    salida = correr(
        "benchmarks.navegador --turnos 1 --espectadores 4 --solo carga turno espectadores"
    )
    carga, turno, espectadores = (fila.split("|")[2].split() for fila in salida.splitlines()[2:])
    assert 0 < int(carga[0]) < 300
    assert float(turno[1]) > 0
    assert float(espectadores[0]) >= 0
