"""PostgreSQL a network away, against SQLite, in one run. See docs/performance.md.

python -m benchmarks.postgres
"""

import argparse
import statistics
import time
from contextlib import ExitStack
from typing import NamedTuple

import psycopg
import uvloop

from benchmarks.carga import medida
from benchmarks.carga.grafica import cifra
from benchmarks.carga.nuestro import Nuestro
from pokebatalla.caos.retardo import con_retardo
from tests.apoyo.postgres import Postgres, carpeta_de_programas


class Caso(NamedTuple):
    retardo_ms: float | None  # None is SQLite.
    nodos: int
    batallas: int
    ritmo: float | None = None  # Seconds between a battle's turns. None is flat out.


CASOS = {
    "sqlite": Caso(None, 2, 300),
    "cerca": Caso(1.25, 2, 300),
    "cerca4": Caso(1.25, 4, 300),
    "lejos": Caso(9.7, 2, 200, 5),
    "lejos4": Caso(9.7, 4, 200, 5),
}


def main() -> None:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--casos", nargs="+", choices=CASOS, default=list(CASOS))
    lector.add_argument("--segundos", type=float, default=15, help="Of warm-up, and then measured.")
    opciones = lector.parse_args()
    medida.permitir_muchos_sockets()
    print(
        "| Database | Round trip, ms | Nodes | Battles | Turns/s | p50, ms | p99, ms"
        " | CPU per turn, ms | Of it, PostgreSQL's |\n" + "| --- " * 9 + "|"
    )
    with Postgres(carpeta_de_programas()) as postgres:
        postgres.sql("ALTER SYSTEM SET fsync = on")
        postgres.sql("SELECT pg_reload_conf()")
        for nombre in opciones.casos:
            print(_medir(CASOS[nombre], postgres, opciones.segundos), flush=True)


def _medir(caso: Caso, postgres: Postgres, segundos: float) -> str:
    with ExitStack() as pila:
        url, viaje, pids = "", "", []
        if caso.retardo_ms is None:
            servidor = Nuestro(2 * caso.batallas, nodos=caso.nodos)
        else:
            directa = postgres.base_nueva()
            servidor = Nuestro(2 * caso.batallas, nodos=caso.nodos, postgres=directa)
            url = pila.enter_context(con_retardo(directa, caso.retardo_ms))
            servidor.cluster.entorno["DATABASE_URL"] = url
            viaje = cifra(_ida_y_vuelta_ms(url))
            pids = [int((postgres.carpeta / "datos" / "postmaster.pid").read_text().split()[0])]
        pila.enter_context(servidor)
        m = uvloop.run(medida.medir(servidor, caso.batallas, segundos, segundos, caso.ritmo, pids))
    carga = f"{caso.batallas}, {'paced' if caso.ritmo else 'flat out'}"
    cifras = map(cifra, (m.turnos_por_segundo, m.p50_ms, m.p99_ms, m.cpu_ms))
    celdas = ["PostgreSQL" if url else "SQLite", viaje, str(caso.nodos), carga, *cifras]
    return f"| {' | '.join(celdas)} | {cifra(m.cpu_de_la_base_ms) if url else ''} |"


def _ida_y_vuelta_ms(url: str) -> float:
    viajes = []
    with psycopg.connect(url, autocommit=True) as conexion:
        for _ in range(100):
            antes = time.perf_counter()
            conexion.execute("SELECT 1")
            viajes.append(time.perf_counter() - antes)
    return 1000 * statistics.median(viajes)


if __name__ == "__main__":
    main()
