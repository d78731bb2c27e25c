"""The set-up scripts, as far as they can be tried with no network."""

import re
import runpy
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
from unittest.mock import MagicMock

import pytest

RAIZ = Path(__file__).parents[1]
FUENTE = "Collecting orjson==3.13.0\n  Downloading orjson-3.13.0.tar.gz (5 MB)\n"


@pytest.mark.parametrize(
    "salida,causa",
    [
        (FUENTE + "  error: subprocess-exited-with-error\n  Cargo is not installed", "un orjson "),
        (FUENTE + "  ERROR: Failed building wheel for zope.interface\n", "un zope.interface "),
        ("satisfies the requirement numpy==2.5.5 (from versions: 1.3.0, 1.4.1)", "un numpy "),
        (FUENTE + "WARNING: Retrying after 'NewConnectionError(…)'", "Revisa la conexión"),
        ("satisfies the requirement rich==15.0.0 (from versions: none)", "Revisa la conexión"),
        ("OSError: [Errno 28] No space left on device", "disco está lleno"),
        ("THESE PACKAGES DO NOT MATCH THE HASHES", "lo que dijo pip"),
    ],
)
def test_un_fallo_de_pip_solo_se_achaca_a_la_red_si_es_suyo(salida, causa):
    assert causa in runpy.run_path(RAIZ / "scripts/entorno.py")["causa_del_fallo"](salida)


@pytest.mark.parametrize(
    "orden,lista,programas",
    [
        ("servir", "juego", ["redis"]),
        ("--servidor aula", "consola", []),
        ("bot normal --servidor aula", "juego", []),
        ("enfrentar mi_bot.py normal", "juego", []),
    ],
)
def test_solo_se_pide_instalar_redis_a_quien_puede_usarlo(monkeypatch, orden, lista, programas):
    monkeypatch.setitem(sys.modules, "entorno", entorno := MagicMock())
    monkeypatch.setattr(sys, "argv", ["jugar", *orden.split()])
    monkeypatch.setattr(sys, "path", [*sys.path])
    for variable in ("DATABASE_URL", "REDIS_URL"):
        monkeypatch.delenv(variable, raising=False)

    runpy.run_path(RAIZ / "scripts/jugar")

    entorno.preparar.assert_called_once_with(lista, programas)


def test_la_consola_entra_en_otro_servidor_solo_con_los_paquetes_de_su_lista(cluster, tmp_path):
    suyos = set(re.findall(r"(?m)^([\w-]+)==", (RAIZ / "requisitos/consola.txt").read_text()))
    ausentes = [
        modulo
        for modulo, paquetes in packages_distributions().items()
        if not suyos & {paquete.lower().replace("_", "-") for paquete in paquetes}
    ]
    assert {"django", "twisted"} <= set(ausentes)
    guion = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys({ausentes}));"
        "import pokebatalla.consola.terminal; runpy.run_path('manage.py', run_name='__main__')"
    )

    hecho = subprocess.run(
        [sys.executable, "-c", guion, "consola", "--servidor", cluster.urls[0]],
        cwd=RAIZ,
        env=cluster.entorno | {"POKEBATALLA_DATOS": str(tmp_path)},
        input="tienda\n",
        capture_output=True,
        text=True,
        check=False,
    )

    assert hecho.returncode == 0, hecho.stderr
    assert "basico" in hecho.stdout.lower().replace("á", "a")
