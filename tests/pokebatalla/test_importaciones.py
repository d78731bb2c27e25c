"""Every node, launcher and command pays in time and memory for what Django's start-up imports."""

import subprocess
import sys

import pytest

from pokebatalla.lanzador import procesos

pytestmark = pytest.mark.lento(3)


def test_arrancar_no_carga_las_bibliotecas_pesadas(tmp_path):
    guion = "import sys, pokebatalla.asgi, pokebatalla.urls; print(*sys.modules)"
    entorno = procesos.entorno_propio(tmp_path, DJANGO_SETTINGS_MODULE="pokebatalla.settings")

    hecho = subprocess.run(
        [sys.executable, "-c", guion], env=entorno, capture_output=True, text=True, check=True
    )

    cargados = set(hecho.stdout.split())
    assert {"torneos.models", "aulas.models"} <= cargados
    assert not {"numpy", "openpyxl", "rustworkx", "pettingzoo"} & cargados
