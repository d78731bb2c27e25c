"""Bot files, and `manage.py bot` as a process."""

import subprocess
import textwrap
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from batallas import reglamentos
from batallas.combate import Combate
from pokebatalla.bots.catalogo import leer_catalogo
from pokebatalla.lanzador.procesos import orden_propia
from taller import ring
from taller.caja import construccion
from taller.lectura import leer_bot
from taller.obrero import Obrero
from taller.partidas import Reglas

EJEMPLOS = Path(__file__).parents[2] / "ejemplos"


@dataclass(frozen=True)
class ComoEnElServidor(Reglas):
    """The ring, dealing a stored battle's teams and dice."""

    instantanea: str = ""
    dados: str = ""

    def combate(self, numero, nombres):
        return Combate(reglamentos.leer_instantanea(self.instantanea), self.dados, nombres)


@pytest.fixture(scope="session")
def en_caja():
    """The ring's rules, with the box built."""
    return Reglas("espejo", 1, leer_catalogo(), caja=construccion.preparar())


@pytest.fixture(scope="module")
def obrero():
    with Obrero() as compartido:
        yield compartido


@pytest.fixture
def jugar_bot(obrero, en_caja):
    """Plays a file's first battles."""

    def jugar(ruta, rival="normal", cuantas=2, *, confiar=False, **reglas):
        pareja = leer_bot(str(ruta), confiar=confiar), leer_bot(rival, confiar=confiar)
        return list(ring.jugar_tanda(obrero, pareja, range(cuantas), replace(en_caja, **reglas)))

    return jugar


def en_el_turno_2(carpeta, linea):
    """That line, as line 4, in the first battle alone."""
    return escribir_bot(
        carpeta,
        f"""
        import os, sys
        def elegir(vista):
            if (vista["id_batalla"], vista["turno"]) == (1, 2):
                {linea}
            return vista["acciones"][0]
        """,
    )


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
