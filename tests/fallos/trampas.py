"""Runs inside a node under test, and makes it fail at the exact point that a test chose.

A test arms a trap by leaving `trampas/<node>.<point>.<n>.armada` in the data folder. The node
renames it to `.saltada` as it springs; with the action `seguir`, that is all that it does.
`<node>.<name>.pregunta` calls one of `PREGUNTAS`.
"""

import asyncio
import functools
import gc
import json
import os
import pkgutil
import signal
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

from django.apps import AppConfig
from django.conf import settings
from django.db import OperationalError

# Each is a function, and whether the trap springs before it or after it.
PUNTOS = {
    "antes_de_resolver": ("batallas.partida.actor:ConsumidorDeBatalla._resolver", "antes"),
    "antes_de_guardar": ("batallas.partida.actas:guardar_varias", "antes"),
    # On PostgreSQL that one statement is the commit too.
    "guardado_sin_confirmar": ("batallas.partida.actas:guardar_varias", "despues"),
    "confirmado_sin_responder": ("batallas.partida.actor:ConsumidorDeBatalla._guardar", "despues"),
    "antes_de_mostrar_el_turno": ("batallas.partida.emision:Emision.turno", "antes"),
    "mostrado_a_uno": ("batallas.partida.entrega:mostrar", "despues"),
    "a_medio_pagar": ("entrenadores.monedero:pagar", "despues"),
    "liquidado_sin_confirmar": ("batallas.partida.actor:liquidar", "despues"),
    "antes_de_mostrar_el_fin": ("batallas.partida.emision:Emision.fin", "antes"),
    "emparejado_sin_confirmar": ("torneos.marcha:_emparejar", "despues"),
    "cobrado_sin_confirmar": ("entrenadores.monedero:cobrar", "despues"),
    "en_una_tuberia": ("psycopg:Pipeline.__exit__", "antes"),
    "registro_sin_confirmar": ("entrenadores.cuentas:entrar", "despues"),
    "entrada_sin_confirmar": ("batallas.servicio:ServicioDeBatallas.al_entrar", "despues"),
    "equipo_sin_confirmar": ("batallas.encuentros.rivales:medir_de_nuevo", "despues"),
    "sala_leida": ("batallas.sentencias:ocupantes_con", "despues"),
    "antes_de_entrar": ("nodos.sesiones:Sesiones.entrar", "antes"),
    "antes_de_pedir_a_otro_nodo": ("nodos.red:Red.pedir", "antes"),
    "orden_en_el_buzon": ("batallas.partida.supervisor:Supervisor._recibir_orden", "despues"),
    "frenado_en_sqlite": ("nucleo.bd.cola:ColaDeEscritura._la_tiene_otro", "despues"),
    "frenado_en_postgresql": ("nucleo.bd.sql:Conflicto.__init__", "despues"),
    "antes_de_cifrar": ("django.contrib.auth.hashers:Argon2PasswordHasher.encode", "antes"),
    "antes_de_verificar": ("entrenadores.claves:Argon2.verify", "antes"),
}
_adelanto = {"batallas": 0, "calendario": 0}


class Trampas(AppConfig):
    name = "tests.fallos"

    def ready(self):
        if puerto := os.environ.get("TRAMPA_PUERTO_HABITUAL"):
            pkgutil.resolve_name("pokebatalla.lanzador.puertos").PUERTO_HABITUAL = int(puerto)
        if sys.argv[1:2] == ["servir"]:  # Inside the transaction that marks a file as exported.
            saltar = functools.partial(_saltar, settings.DATOS / "trampas", "lanzador.exportando.")
            _envolver("pokebatalla.archivos.espejo:lotes", "antes", saltar)
        if sys.argv[1:2] == ["nodo"]:
            nodo = sys.argv[sys.argv.index("--nombre") + 1]
            carpeta = settings.DATOS / "trampas"
            carpeta.mkdir(exist_ok=True)
            for punto, (ruta, cuando) in PUNTOS.items():
                if ruta.startswith("psycopg") and "psycopg" not in sys.modules:
                    continue
                _envolver(ruta, cuando, functools.partial(_saltar, carpeta, f"{nodo}.{punto}."))
            anotar = functools.partial(_anotar_si_es_exclusiva, carpeta / f"{nodo}.exclusivas")
            _envolver("nucleo.bd.sql:transaccion", "antes", anotar)
            _trucar_los_relojes()
            threading.Thread(target=_contestar, args=(carpeta, nodo), daemon=True).start()


def _envolver(ruta, cuando, saltar):
    modulo, _, atributo = ruta.partition(":")
    clase, _, nombre = atributo.rpartition(".")
    dueno = pkgutil.resolve_name(f"{modulo}:{clase}")
    original = getattr(dueno, nombre)

    def envuelta(*argumentos, **opciones):
        if cuando == "antes":
            saltar()
        resultado = original(*argumentos, **opciones)
        if cuando == "despues":
            saltar()
        return resultado

    async def asincrona(*argumentos, **opciones):
        if cuando == "antes":
            saltar()
        resultado = await original(*argumentos, **opciones)
        if cuando == "despues":
            saltar()
        return resultado

    setattr(dueno, nombre, asincrona if asyncio.iscoroutinefunction(original) else envuelta)


def _saltar(carpeta, prefijo):
    for armada in carpeta.glob(f"{prefijo}*.armada"):
        try:
            accion = armada.read_text()
            saltada = armada.rename(armada.with_suffix(".saltada"))
        except FileNotFoundError:  # Another thread took it.
            continue
        match accion:
            case "matar":
                os.kill(os.getpid(), signal.SIGKILL)
            case "congelar":  # Aimed at this thread, which would otherwise run on for a moment.
                signal.pthread_kill(threading.get_ident(), signal.SIGSTOP)
            case "congelar_sin_remedio":
                while saltada.exists():
                    signal.pthread_kill(threading.get_ident(), signal.SIGSTOP)
            case "fallar":
                raise RuntimeError("Planted by a test")
            case "perder_la_base":
                raise OperationalError("Planted by a test")
            case "esperar":
                while saltada.exists():
                    time.sleep(0.02)
        return


def _anotar_si_es_exclusiva(archivo):
    """A line each time that a thread that runs commands takes all of PostgreSQL."""
    de_ordenes = threading.current_thread().name.startswith(("compartido", "lento", "cifrador"))
    if de_ordenes and pkgutil.resolve_name("nucleo.bd.sql:_tomados").get() is None:
        with archivo.open("a") as lineas:
            print(file=lineas)


def _trucar_los_relojes():
    import twisted.python.runtime  # noqa: F401 (first, so that its timers keep the true time)

    from batallas.motor.relojes import Relojes

    proximo, hora = Relojes.proximo, time.time

    def adelantado(relojes):
        plazo = proximo(relojes)
        return plazo._replace(cuando=plazo.cuando - _adelanto["batallas"])

    Relojes.proximo = adelantado
    time.time = lambda: hora() + _adelanto["calendario"]
    # The jump stands for time spent running. A node would take it for a machine that slept.
    pkgutil.resolve_name("nodos.local").time = SimpleNamespace(time=hora)


def _vidas():
    from nodos.ciclo import CicloDelNodo

    return [objeto for objeto in gc.get_objects() if type(objeto) is CicloDelNodo]


def adelantar(**segundos):
    """Move the battles' clocks, or the time of day, that far ahead of the truth."""
    _adelanto.update(segundos)
    for vida in _vidas():
        batallas = vida.nodo.parte(pkgutil.resolve_name("batallas.servicio:ServicioDeBatallas"))
        vida.nodo.bucle.call_soon_threadsafe(batallas.supervisor.revisar_todas)


def censo():
    gc.unfreeze()
    gc.collect()
    return {
        "tareas": len(asyncio.all_tasks(_vidas()[0].nodo.bucle)),
        "hilos": threading.active_count(),
        "bloques": sys.getallocatedblocks(),
    }


def paciencia(segundos):
    """How long a client may go without reading. Gives what it was."""
    enchufe = pkgutil.resolve_name("pokebatalla.servidor.enchufe")
    antes, enchufe.SEGUNDOS_SIN_LEER = enchufe.SEGUNDOS_SIN_LEER, segundos
    return antes


PREGUNTAS = {"adelantar": adelantar, "censo": censo, "paciencia": paciencia}


def _contestar(carpeta: Path, nodo):
    while True:
        time.sleep(0.1)
        for pregunta in carpeta.glob(f"{nodo}.*.pregunta"):
            funcion = PREGUNTAS[pregunta.name.split(".")[1]]
            pregunta.write_text(json.dumps(funcion(**json.loads(pregunta.read_text()))))
            pregunta.rename(pregunta.with_suffix(".respuesta"))
