import re
import subprocess
import sys
from pathlib import Path

from tests.apoyo.azar import sufijo

BOT = Path(__file__).parents[3] / "ejemplos" / "bot.py"


def test_el_bot_de_ejemplo_juega_una_batalla_entera(cluster):
    usuario = "bot" + sufijo(3)
    salida = subprocess.check_output(
        [sys.executable, BOT, cluster.urls[0], usuario],
        env={**cluster.entorno, "POKEBATALLA_CLAVE": "mi clave"},
        encoding="utf-8",
    )
    ganador, turnos = re.fullmatch(r"Gana (\S+) en (\d+) turnos\.\n", salida).groups()
    [batalla] = cluster.jugador(1, usuario, '"mi clave"')("historial")["batallas"]
    assert (batalla["motivo"], batalla["turnos"]) == ("victoria", int(turnos))
    assert (ganador == usuario) == (batalla["resultado"] == "victoria")
    assert len(BOT.read_text(encoding="utf-8").splitlines()) <= 42
