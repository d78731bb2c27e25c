"""From Probar to its result, alone and in a class, and a bystander's turn meanwhile.

python -m benchmarks.probar [--alumnos 30] [--base postgres]

It exits with 1 if a row misses its target. See docs/bots.md.
"""

import argparse
import math
import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import orjson
import uvloop

from benchmarks import vecino
from benchmarks.carga import medida
from benchmarks.carga.estorbos import ENTRENADORES
from taller.caja import construccion
from tests.apoyo.postgres import Postgres, carpeta_de_programas

SIMPLE = (Path(__file__).parents[1] / "ejemplos/escalera/golpe.py").read_text()
SIN_FIN = "def elegir(vista):\n    while True:\n        pass\n"
# It takes nearly all that it may on every turn, so one battle holds a worker for long.
LENTO = """import time
def elegir(vista):
    hasta = time.time() + 1.5
    while time.time() < hasta:
        sum(range(100_000))
    return "pasar" if "pasar" in vista["acciones"] else vista["acciones"][0]
"""
P99_MS = 100
PACIENCIA = 120


class Alumno:
    """It sends what the page sends, as often."""

    def __init__(self, blanco, numero):
        self._servidor = blanco.urls[numero % 2].removeprefix("http://")
        self._cabeceras = {"Authorization": f"Bearer w{ENTRENADORES + numero}"}

    def pedir(self, ruta, **cuerpo):
        with closing(HTTPConnection(self._servidor, timeout=PACIENCIA)) as conexion:
            metodo, datos = ("POST", orjson.dumps(cuerpo)) if cuerpo else ("GET", None)
            conexion.request(metodo, f"/api/taller{ruta}", datos, self._cabeceras)
            respuesta = conexion.getresponse()
            leido = orjson.loads(respuesta.read())
        assert respuesta.status == 200, leido
        return leido

    def empezar(self, codigo):
        envio = {"cambios": {"bot.py": codigo}, "base": 0, "pestana": f"{time.time_ns():x}"}
        self._revision = self.pedir("/versiones", **envio, paso=1)["revision"]
        self._id = self.pedir("/pruebas", rival="normal")["id_prueba"]

    def cancelar(self):
        self.pedir(f"/pruebas/{self._id}/cancelacion", ya=True)

    def probar(self):
        """Seconds until the page would show the result."""
        inicio = time.monotonic()
        self.empezar(SIMPLE)
        while time.monotonic() < inicio + PACIENCIA:
            prueba = self.pedir(f"?revision={self._revision}")["prueba"]
            if prueba["estado"] == "terminada":
                return time.monotonic() - inicio
            time.sleep(min(2, 0.2 + 0.1 * prueba["en_marcha"]))
        self.cancelar()
        return math.inf


def a_la_vez(cuantos, blanco, _):
    with ThreadPoolExecutor(cuantos) as hilos:
        return max(hilos.map(lambda n: Alumno(blanco, n).probar(), range(cuantos)))


def tras_otros(blanco, _):
    otros = [Alumno(blanco, n) for n in range(1, 5)]
    for alumno, codigo in zip(otros, (LENTO, LENTO, SIN_FIN, SIN_FIN), strict=True):
        alumno.empezar(codigo)
    time.sleep(1)
    segundos = Alumno(blanco, 0).probar()
    for alumno in otros:
        alumno.cancelar()
    return segundos


def main():
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--alumnos", type=int, default=30)
    lector.add_argument("--base", choices=["sqlite", "postgres"], default="sqlite")
    pedido = lector.parse_args()
    cuantos, base = pedido.alumnos, ""
    filas = [
        ("One student, with no worker running", partial(a_la_vez, 1), 5),
        ("One student", partial(a_la_vez, 1), 5),
        (f"{cuantos} at once", partial(a_la_vez, cuantos), 60),
        ("One, behind two endless loops and two slow bots", tras_otros, 30),
    ]
    construccion.preparar()
    print("| Probar | Last result, s | Target | Server's CPU, s | Bystander's p99, ms | Holds |")
    print("| --- " * 6 + "|", flush=True)
    cumplen, opciones = [], argparse.Namespace(datos=0.01, remitentes=max(5, cuantos))
    with ExitStack() as pila:
        if pedido.base == "postgres":
            base = pila.enter_context(Postgres(carpeta_de_programas())).base_nueva()
        otro = pila.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
        servidor = pila.enter_context(vecino.montar(opciones, [], base))
        for numero in (0, 1):  # Opening the page comes first, and a node then loads its routes.
            Alumno(servidor.blanco, numero).pedir("")
        for titulo, estorbo, meta in filas:
            caso, gasto = vecino.Caso(titulo, estorbo), medida.Gasto(servidor.pid)
            antes = gasto.cpu()
            with medida.sin_recolector():
                segundos, esperas = uvloop.run(vecino.medir(servidor, caso, otro, PACIENCIA))
            p99 = 1000 * statistics.quantiles(esperas, n=100, method="inclusive")[98]
            cumplen.append(segundos < meta and p99 < P99_MS)
            cifras = f"{segundos:.1f} | {meta} | {gasto.cpu() - antes:.1f} | {p99:.0f}"
            print(f"| {titulo} | {cifras} | {'Yes' if cumplen[-1] else 'NO'} |", flush=True)
    return not all(cumplen)


if __name__ == "__main__":
    sys.exit(main())
