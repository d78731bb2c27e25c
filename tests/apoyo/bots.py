"""Bot files, and `manage.py bot` as a process."""

import subprocess
import textwrap
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from batallas import reglamentos
from batallas.combate import Combate
from pokebatalla.bots.partidas import Reglas
from pokebatalla.lanzador.procesos import orden_propia

EJEMPLOS = Path(__file__).parents[2] / "ejemplos"


@dataclass(frozen=True)
class ComoEnElServidor(Reglas):
    """The ring, dealing a stored battle's teams and dice."""

    instantanea: str = ""
    dados: str = ""

    def combate(self, numero, nombres):
        return Combate(reglamentos.leer_instantanea(self.instantanea), self.dados, nombres)


def escribir_bot(carpeta, codigo, nombre="mio"):
    ruta = carpeta / f"{nombre}.py"
    carpeta.mkdir(exist_ok=True)
    ruta.write_text(textwrap.dedent(codigo).lstrip("\n"), encoding="utf-8")
    return str(ruta)


@contextmanager
def bot_en(cluster, bot, usuario, *opciones, nodo=0, clave="mi clave"):
    """Its `stdout` has its errors too."""
    orden = ["bot", bot, "--usuario", usuario, *opciones]
    with subprocess.Popen(
        orden_propia(*orden, "--servidor", cluster.urls[nodo]),
        env={**cluster.entorno, "POKEBATALLA_CLAVE": clave},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as proceso:
        try:
            yield proceso
        finally:
            proceso.kill()


def jugar_como_rival(jugador, hasta=lambda evento: False):
    """Answer each turn with its first action. Returns the `fin`, or the event `hasta` takes."""
    while (evento := jugador.evento("inicio", "turno", "estado", "fin"))["evento"] != "fin":
        if hasta(evento):
            break
        if evento["acciones"]:
            jugador.pedir(evento["acciones"][0], turno=evento["turno"])
    return evento
