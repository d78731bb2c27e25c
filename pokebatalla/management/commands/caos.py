import secrets
import shutil
import tempfile
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.management.base import BaseCommand

from nucleo.errores import ErrorDeJuego
from pokebatalla.caos import auditoria, informe
from pokebatalla.caos.auditoria.evidencia import Evidencia
from pokebatalla.caos.ensayo import Ensayo, Opciones
from pokebatalla.caos.fallos import TIPOS
from pokebatalla.caos.postgres import base_temporal
from pokebatalla.caos.retardo import con_retardo
from pokebatalla.lanzador import anuncio, redis
from pokebatalla.management.argumentos import entero_entre


class Command(BaseCommand):
    help = (
        "Pone bots a jugar en un clúster temporal, le mata y congela procesos, y audita que nada "
        "se perdió. No toca tus datos. Termina con 1 si la auditoría halla algo."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        for opcion, minimo, maximo, inicial, ayuda in (
            ("--semilla", 0, 10**9, None, "Fija los fallos y su orden. Si falta, es al azar."),
            ("--fallos", 0, 1000, len(TIPOS), "Cuántos se causan (%(default)s)."),
            ("--retardo", 0, 100, 0, "Milisegundos que tarda cada petición a --postgres."),
            ("--batallas", 1, 20000, 50, "Cuántas se juegan como mínimo (%(default)s)."),
            ("--jugadores", 2, 200, 24, "Cuántos bots juegan a la vez (%(default)s)."),
        ):
            tipo = entero_entre(minimo, maximo)
            parser.add_argument(opcion, type=tipo, default=inicial, metavar="N", help=ayuda)
        parser.add_argument(
            "--tipos",
            nargs="+",
            choices=list(TIPOS),
            default=list(TIPOS),
            metavar="TIPO",
            help=f"Solo estos fallos: {', '.join(TIPOS)}.",
        )
        parser.add_argument(
            "--conservar",
            action="store_true",
            help="No borra la carpeta, que guarda la base, el registro y lo que recibió cada bot.",
        )
        parser.add_argument(
            "--postgres",
            metavar="URL",
            help="Usa ese servidor de PostgreSQL. Crea en él una base nueva, y al final la borra.",
        )

    def handle(self, *args: Any, **o: Any) -> None:
        if not redis.programa():
            raise ErrorDeJuego(
                "redis_no_contesta", f"El ensayo necesita Redis. {redis.como_instalarlo()}"
            )
        semilla = secrets.randbelow(10**6) if o["semilla"] is None else o["semilla"]
        opciones = Opciones(semilla, o["fallos"], o["batallas"], o["jugadores"], o["tipos"])
        with ExitStack() as pila:
            url = ""
            if o["postgres"] is not None:
                url = pila.enter_context(base_temporal(o["postgres"], conservar=o["conservar"]))
                if o["retardo"]:
                    url = pila.enter_context(con_retardo(url, o["retardo"]))
            carpeta = Path(tempfile.mkdtemp(prefix="pokebatalla-caos-"))
            if not o["conservar"]:
                pila.callback(shutil.rmtree, carpeta, ignore_errors=True)
            base = f"PostgreSQL (base {urlsplit(url).path[1:]})" if url else "SQLite"
            anuncio.decir(f"Semilla {semilla}, con {base}, en {carpeta}")
            Ensayo(opciones, carpeta, url, anuncio.decir).correr()
            anuncio.decir("Auditando…\n")
            evidencia = Evidencia.abrir(carpeta, url)
            hallazgos = auditoria.auditar(evidencia)
            anuncio.decir(informe.redactar(evidencia, hallazgos))
        if any(hallazgos.values()):
            if not o["conservar"]:
                anuncio.decir(f"\nPara investigarlo, repite con: --semilla {semilla} --conservar")
            raise SystemExit(1)
