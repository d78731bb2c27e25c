"""How far `trainers.dat` lags behind the database, and what keeping it up costs. See docs/files.md.

Run it from the repository's root: python -m benchmarks.archivos [TRAINERS ...]
"""

import json
import multiprocessing
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import django
import psutil

POKEMON_POR_ENTRENADOR, BATALLAS_POR_ENTRENADOR = 30, 10
PASO, CAMBIOS_POR_PASO, PASOS = 0.05, 15, 300  # 300 trainers change each second, for 15 seconds.


def escribir_archivos(carpeta, cuantos):
    from django.contrib.auth.hashers import make_password

    from tests.apoyo.datos import leer_catalogo

    azar, especies, clave = Random(1), list(leer_catalogo().especies), make_password("1234")

    def cuenta(n):
        ids = range(n * POKEMON_POR_ENTRENADOR, (n + 1) * POKEMON_POR_ENTRENADOR)
        return {
            "usuario": f"jugador{n}",
            "id": n,
            "clave": clave,
            "monedas": 0,
            "revision": 1,
            "inventario": [{"id": id, "especie": azar.choice(especies)} for id in ids],
            "equipos_guardados": {"uno": list(ids[:3])},
        }

    (carpeta / "trainers.dat").write_text(json.dumps([cuenta(n) for n in range(1, cuantos + 1)]))
    with (carpeta / "battles.log").open("w") as diario:
        for id in range(1, cuantos * BATALLAS_POR_ENTRENADOR + 1):
            jugadores = [f"jugador{n + 1}" for n in azar.sample(range(cuantos), 2)]
            linea = {"id": id, "fecha": "2025-01-01", "jugadores": jugadores, "ganador": None}
            print(json.dumps(linea), file=diario)


def archivar(listo, fin):
    """In a process of its own, as the launcher's is."""
    django.setup()
    from pokebatalla.archivos.sincronizador import sincronizando

    with sincronizando():
        listo.set()
        fin.wait()


def monedas_del_primero(ruta):
    with ruta.open("rb") as archivo:
        return int(re.search(rb'"monedas": (\d+)', archivo.read(1000))[1])


def retrasos_con_carga(ruta, cuantos):
    """Each step also numbers the first trainer's coins, which shows when that step is on disk."""
    from nucleo.bd import sql

    azar, confirmados, retrasos = Random(2), [], []
    base, inicio = monedas_del_primero(ruta), time.monotonic()
    while len(retrasos) < PASOS:
        if len(confirmados) < min(PASOS, (time.monotonic() - inicio) / PASO):
            ids = [1, *azar.sample(range(2, cuantos + 1), CAMBIOS_POR_PASO - 1)]
            with sql.transaccion():
                pagar = "UPDATE entrenadores_entrenador SET monedas = monedas + 1 WHERE id = %s"
                sql.ejecutar_varias(pagar, [(id,) for id in ids])
            confirmados.append(time.monotonic())
        visibles, ahora = monedas_del_primero(ruta) - base, time.monotonic()
        retrasos += [ahora - momento for momento in confirmados[len(retrasos) : visibles]]
        time.sleep(0.005)
    return retrasos


def editar_y_esperar(ruta):
    from nucleo.bd import sql

    ruta.write_bytes(ruta.read_bytes().replace(b'"elo": 1000', b'"elo": 1234', 1))
    while sql.valor("SELECT elo FROM batallas_puntuacion WHERE entrenador_id = 1") != 1234:
        time.sleep(0.02)


def cronometrar(proceso, funcion, *argumentos):
    """Its result, the seconds it took, and the share of a core that `proceso` used meanwhile."""
    inicio, cpu = time.monotonic(), sum(proceso.cpu_times()[:2])
    resultado = funcion(*argumentos)
    segundos = time.monotonic() - inicio
    return resultado, segundos, (sum(proceso.cpu_times()[:2]) - cpu) / segundos


def medir(cuantos):
    django.setup()
    from pokebatalla.preparacion import preparar

    carpeta = Path(os.environ["POKEBATALLA_DATOS"])
    ruta, yo = carpeta / "trainers.dat", psutil.Process()
    escribir_archivos(carpeta, cuantos)
    print(f"{cuantos} trainers (load average {psutil.getloadavg()[0]:.1f})")
    for nombre in ("rebuild", "next start"):
        _, segundos, parte = cronometrar(yo, preparar)
        print(f"  {nombre:<12}{segundos:.2f} s ({segundos * parte:.2f} s of CPU)", flush=True)
    listo, fin = multiprocessing.Event(), multiprocessing.Event()
    hijo = multiprocessing.Process(target=archivar, args=(listo, fin))
    hijo.start()
    try:
        listo.wait()
        sincronizador = psutil.Process(hijo.pid)
        print(f"  idle        {cronometrar(sincronizador, time.sleep, 10)[2]:.1%} of a core")
        memoria = sincronizador.memory_info().rss
        retrasos, _, parte = cronometrar(sincronizador, retrasos_con_carga, ruta, cuantos)
        memoria = sincronizador.memory_info().rss - memoria
        print(f"  file        {ruta.stat().st_size / 1e6:.1f} MB")
        print(
            f"  lag         median {statistics.median(retrasos):.2f} s, worst {max(retrasos):.2f} s"
        )
        print(f"  under load  {parte:.1%} of a core, {memoria / 1e6:+.0f} MB")
        _, segundos, parte = cronometrar(sincronizador, editar_y_esperar, ruta)
        print(f"  hand edit   {segundos:.2f} s ({segundos * parte:.2f} s of CPU)", flush=True)
    finally:
        fin.set()
        hijo.join()


def main():
    multiprocessing.set_start_method("spawn")
    os.environ["DJANGO_SETTINGS_MODULE"] = "pokebatalla.settings"
    os.environ.pop("DATABASE_URL", None)
    for cuantos in map(int, sys.argv[1:] or (1_000, 10_000)):
        with tempfile.TemporaryDirectory(prefix="pokebatalla-") as carpeta:
            os.environ["POKEBATALLA_DATOS"] = carpeta
            proceso = multiprocessing.Process(target=medir, args=(cuantos,))
            proceso.start()
            proceso.join()
        if proceso.exitcode:
            sys.exit(1)


if __name__ == "__main__":
    main()
