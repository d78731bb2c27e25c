"""What holds with no option set: the time zone, and what git leaves out."""

import runpy
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
import tzlocal
from django.core.exceptions import ImproperlyConfigured


def zona():
    tzlocal.reload_localzone()
    return runpy.run_path(find_spec("pokebatalla.settings").origin)["TIME_ZONE"]


@pytest.mark.filterwarnings("ignore:Timezone offset")
def test_la_zona_horaria_es_la_de_la_maquina_salvo_que_se_elija_otra(monkeypatch):
    monkeypatch.setenv("TZ", "America/Bogota")
    assert zona() == "America/Bogota"
    monkeypatch.setenv("POKEBATALLA_ZONA", "Europe/Madrid")
    assert zona() == "Europe/Madrid"
    for mala in ("Bogotá", "America", "../x"):
        monkeypatch.setenv("POKEBATALLA_ZONA", mala)
        with pytest.raises(ImproperlyConfigured, match="POKEBATALLA_ZONA"):
            zona()


def test_git_ignora_listas_claves_resultados_y_respaldos_pero_no_el_codigo(tmp_path):
    privados = ["claves.csv", "3 A.xlsx", "listas/3a.txt", "copia.zip", "data/aulas.dat"]
    privados += ["clase/secreto.key", "clase/trainers.dat", "clase/pokebatalla.sqlite3-wal"]
    codigo = ["data/pokemon.dat", "requisitos/juego.txt", "tests/publicado/x/carpeta.zip"]
    shutil.copy(Path(__file__).parents[2] / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)

    ignorados = subprocess.check_output(
        ["git", "check-ignore", *privados, *codigo], cwd=tmp_path, text=True
    )

    assert ignorados.splitlines() == privados
