"""What one client, or one fault, does to a server while `benchmarks.vecino` times the others.

Each runs in a process of its own until `hasta`, on the monotonic clock, and says what it did.
"""

import json
import re
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from random import Random
from threading import Barrier
from typing import NamedTuple
from urllib.parse import urlencode

import psutil

from batallas.bots.lineas import elegir_linea
from tests.apoyo.cluster import Jugador
from tests.apoyo.postgres import conexiones_mudas

MB = 2**20
ANALISIS, ESPERA_DE_UN_ANALISIS = 30, 120
RECIBOS = 270_000
# Trainers by number, as `poblar` makes them. The bystanders come first.
PROFE, RICO, EXPLORADOR, PRIMERO_DEL_RESTO, ENTRENADORES = 10, 11, 12, 20, 110
FORMULARIO = {"Content-Type": "application/x-www-form-urlencoded"}


class Blanco(NamedTuple):
    urls: list[str]
    carpeta: Path
    lanzador: int
    postgres: str


class Incompleto(str):
    """What a row got, when that was not all that it had to. The row fails."""


def preparar(recibos: int) -> None:
    """Inside `manage.py shell`, after `poblar`."""
    from django.utils import timezone

    from entrenadores import intercambios
    from entrenadores.models import Entrenador, Pokemon
    from entrenadores.recibos import VIGENCIA
    from laberintos import edicion
    from nucleo.bd import sql
    from sobres.models import Sobre, TipoDeSobre
    from tests.entrenadores.test_cuenta_enorme import sesion_de
    from tests.laberintos.generados import documento_de, salas_de

    with sql.transaccion():
        todos = {int(e.username[1:]): e for e in Entrenador.objects.all()}
        Entrenador.objects.filter(pk=todos[PROFE].pk).update(is_staff=True, is_superuser=True)
        rico, tipo = todos[RICO], TipoDeSobre.objects.all()[0]
        especie = (
            Pokemon.objects.filter(entrenador=rico, especie__nombre="geodude").get().especie_id
        )
        Pokemon.objects.bulk_create(
            Pokemon(entrenador=rico, especie_id=especie) for _ in range(20_000)
        )
        Sobre.objects.bulk_create(Sobre(entrenador=rico, tipo=tipo) for _ in range(5000))
        for numero in range(PRIMERO_DEL_RESTO, ENTRENADORES):
            suyo = "geodude" if numero % 2 else "pidgey"
            for _ in range(intercambios.MAXIMO_DE_OFERTAS):
                intercambios.ofrecer(sesion_de(todos[numero]), rico.username, suyo, "squirtle")
        fecha = sql.guardable(timezone.now() - 2 * VIGENCIA)
        sql.ejecutar_varias(
            "INSERT INTO entrenadores_recibo (entrenador_id, unica, respuesta, fecha)"
            " VALUES (%s, %s, %s, %s)",
            [(rico.pk, f"viejo{n}", "x" * 200, fecha) for n in range(recibos)],
        )
    laberinto = documento_de(salas_de("llaves_iguales", 0, total=200, llaves=60))
    edicion.guardar(edicion.validar(laberinto | {"clave": "duro", "publicado": True}), "", "j0")


def nada(blanco: Blanco, hasta: float) -> str:
    time.sleep(max(0, hasta - time.monotonic()))
    return ""


def formularios(blanco: Blanco, hasta: float) -> str:
    cuerpo = b"a=1&" * (5 * MB)
    return en_bucle(
        2, hasta, lambda n: pedir(blanco.urls[n], "POST", "/", cuerpo, FORMULARIO).status
    )


def entrar_al_admin(blanco: Blanco) -> dict[str, str]:
    """The headers of a superuser's session."""
    return abrir_sesion(blanco.urls[0], "/admin/login/", username=f"j{PROFE}", password="1234")


def abrir_sesion(url: str, ruta: str, **credenciales: str) -> dict[str, str]:
    """The headers of the session that a sign-in form gives."""
    csrf = "a" * 32
    cabeceras = {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf}
    entrada = pedir(url, "POST", ruta, urlencode(credenciales).encode(), FORMULARIO | cabeceras)
    cabeceras["Cookie"] += (
        "; " + re.findall(r"sessionid=\w+", entrada.getheader("Set-Cookie", ""))[0]
    )
    return cabeceras


def subida(blanco: Blanco, hasta: float) -> str:
    """A file that is read whole and then refused: one that goes in has the database to itself."""
    url, cabeceras = blanco.urls[0], entrar_al_admin(blanco)
    ficha = json.dumps({"color": "añil", "medidas": [{"alto": 10, "ancho": 20}] * 20}).encode()
    cuerpo = b'--x\r\nContent-Disposition: form-data; name="archivo"; filename="a.json"\r\n\r\n'
    cuerpo += b'{"cosas": [%s]}\r\n--x--\r\n' % b",".join([ficha] * (100 * MB // len(ficha)))
    cabeceras["Content-Type"] = "multipart/form-data; boundary=x"
    return en_bucle(
        1, hasta, lambda _: pedir(url, "POST", "/admin/importar/", cuerpo, cabeceras).status
    )


def recibos_viejos(blanco: Blanco) -> int:
    with _sqlite(blanco) as base:
        consulta = (
            "SELECT count(*) FROM entrenadores_recibo WHERE fecha < datetime('now', '-1 day')"
        )
        return int(base.execute(consulta).fetchone()[0])


def purga(blanco: Blanco, hasta: float) -> str:
    antes = recibos_viejos(blanco)
    nada(blanco, hasta)
    return f"{antes - recibos_viejos(blanco)} purged"


def olvidar_los_recibos(blanco: Blanco) -> None:
    """So that the rest of the purge does not count against the next rows."""
    while recibos_viejos(blanco):
        with _sqlite(blanco) as base:
            base.execute(
                "DELETE FROM entrenadores_recibo WHERE id IN (SELECT id FROM entrenadores_recibo"
                " WHERE fecha < datetime('now', '-1 day') LIMIT 50000)"
            )


def entradas(blanco: Blanco, hasta: float) -> str:
    def entrar(numero: int) -> object:
        url, usuario = blanco.urls[numero % 2], f"j{PRIMERO_DEL_RESTO + numero}"
        if numero % 4 < 2:
            cuerpo = json.dumps({"usuario": usuario, "clave": "1234"}).encode()
            return pedir(url, "POST", "/api/sesion", cuerpo).status
        with _jugador(url) as jugador:
            return _orden(jugador, f"conectar {usuario} 1234")

    return en_bucle(60, hasta, entrar)


def cuenta_enorme(blanco: Blanco, hasta: float) -> str:
    oferta = f"intercambiar j{PRIMERO_DEL_RESTO} geodude pidgey"
    return _ordenes(
        blanco, RICO, hasta, lambda _: ["liberar geodude", "abrir_sobre ultimo", oferta]
    )


def laberinto(blanco: Blanco, hasta: float) -> str:
    def ida_y_vuelta(jugador: Jugador) -> list[str]:
        salas = jugador("laberinto jugar Generado")["habitaciones"]
        acciones = next(sala["acciones"] for sala in salas if sala["inicial"])
        destino = next(a["nombre"] for a in acciones if a["tipo"] == "ir").split()[-1]
        return [f"laberinto ir {destino}", "laberinto ir 0"]

    return _ordenes(blanco, EXPLORADOR, hasta, ida_y_vuelta)


def analisis(blanco: Blanco, hasta: float) -> str:
    """Each plays a whole `espejo` practice, and then all ask. It lasts while any still waits."""
    todos = Barrier(ANALISIS, timeout=60)

    def analizar(numero: int) -> float | None:
        with _jugador(blanco.urls[numero % 2]) as jugador:
            jugador(f"reanudar t{ENTRENADORES - 1 - numero}")  # `entradas` ends the first tokens.
            time.sleep(numero / 10)  # They play at ease, so that the row times only the analyses.
            jugador("practicar normal variante=espejo")
            while (vista := jugador.evento("inicio", "turno", "fin"))["evento"] != "fin":
                if vista["acciones"]:
                    time.sleep(0.4)
                    jugador(elegir_linea("normal", vista, Random(numero)))
            todos.wait()
            antes = time.monotonic()
            jugador("analizar")
            with suppress(TimeoutError):  # Workers yield to all else on a busy machine.
                if jugador.evento("analisis", espera=ESPERA_DE_UN_ANALISIS)["listo"]:
                    return time.monotonic() - antes
            return None

    with ThreadPoolExecutor(ANALISIS) as hilos:
        esperas = [espera for espera in hilos.map(analizar, range(ANALISIS)) if espera]
    hecho = f"{len(esperas)} of {ANALISIS} told, the last after {max(esperas, default=0):.0f} s"
    return hecho if len(esperas) == ANALISIS else Incompleto(hecho)


def paginas(blanco: Blanco, hasta: float) -> str:
    rutas = ("/", "/clasificacion/", "/batallas/", "/entrenadores/@j0/")
    return en_bucle(120, hasta, lambda n: pedir(blanco.urls[n % 2], "GET", rutas[n // 30]).status)


def lanzador_congelado(blanco: Blanco, hasta: float) -> str:
    """Stop it again and again, until it is caught with the lock."""
    lanzador = psutil.Process(blanco.lanzador)
    try:
        with _sqlite(blanco, espera=0.3) as base, suppress(sqlite3.OperationalError):
            while time.monotonic() < hasta + 20:
                lanzador.suspend()
                base.execute("BEGIN IMMEDIATE")
                base.execute("UPDATE nucleo_revision SET pendiente = TRUE WHERE clave = 0")
                base.execute("COMMIT")
                lanzador.resume()
                time.sleep(0.001)
            raise RuntimeError("The launcher was never caught with the lock")
        time.sleep(10)
        return f"then it was {lanzador.status()}"
    finally:
        lanzador.resume()


def silencio(blanco: Blanco, hasta: float) -> str:
    with conexiones_mudas(blanco.postgres) as cuantas:
        time.sleep(12)
    return f"{cuantas} connections"


def _ordenes(
    blanco: Blanco, numero: int, hasta: float, elegir: Callable[[Jugador], list[str]]
) -> str:
    """As fast as one socket may send them."""
    with _jugador(blanco.urls[0]) as jugador:
        jugador(f"reanudar t{numero}")
        ordenes, vistos = elegir(jugador), Counter[object]()
        while (antes := time.monotonic()) < hasta:
            vistos[_orden(jugador, ordenes[vistos.total() % len(ordenes)])] += 1
            time.sleep(max(0, antes + 0.011 - time.monotonic()))
    return resumen(vistos)


def _orden(jugador: Jugador, orden: str) -> object:
    return jugador.pedir(orden).get("error", "ok")


def en_bucle(cuantos: int, hasta: float, hacer: Callable[[int], object]) -> str:
    def repetir(numero: int) -> Counter[object]:
        vistos = Counter([hacer(numero)])
        while time.monotonic() < hasta:
            vistos[hacer(numero)] += 1
        return vistos

    with ThreadPoolExecutor(cuantos) as hilos:
        return resumen(sum(hilos.map(repetir, range(cuantos)), Counter()))


def resumen(vistos: Counter[object]) -> str:
    return ", ".join(f"{veces} × {respuesta}" for respuesta, veces in vistos.most_common())


def pedir(
    url: str,
    metodo: str,
    ruta: str,
    cuerpo: bytes | None = None,
    cabeceras: dict[str, str] | None = None,
) -> HTTPResponse:
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=120)) as conexion:
        conexion.request(metodo, ruta, cuerpo, cabeceras or {})
        respuesta = conexion.getresponse()
        respuesta.read()
        return respuesta


@contextmanager
def _jugador(url: str) -> Iterator[Jugador]:
    jugador = Jugador(url)
    try:
        yield jugador
    finally:
        jugador.cerrar()


def _sqlite(blanco: Blanco, espera: float = 20) -> closing[sqlite3.Connection]:
    ruta = blanco.carpeta / "pokebatalla.sqlite3"
    return closing(sqlite3.connect(ruta, timeout=espera, isolation_level=None))
