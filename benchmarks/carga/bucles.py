"""Many senders looping one command or one route, for `benchmarks.vecino`.

The rows come from the command registry and the URL table. A command loops its own example unless
`LINEAS` has better lines, and a route's parameters are 1 unless `PARAMETROS` names them.
"""

import asyncio
import os
import re
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from typing import Any, NamedTuple

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.carga import estorbos
from benchmarks.carga.estorbos import ENTRENADORES, PROFE, RICO, Blanco

HISTORIA = 100_000  # Finished battles.
TURNOS = 95  # Of the live battle that `{batalla}` names.
CRUCES = 10_000
# Tournaments by id. Each sender also directs one of their own.
GRANDE, ABIERTO = 1, 2
_LARGOS = (13, 14)  # The trainers who play the long battle.
_EQUIPO = "charmander,pikachu,pidgey"
_EN_BATALLA = ["practicar facil", "pasar", "ataque 1", "cambiar 2", "rendirse"]
_EN_SALA = ["crear_sala", "decir hola", "salir_sala"]
_EN_UN_TORNEO = [f"unirse_torneo {ABIERTO}", "salir_torneo"]
_UN_EQUIPO = [f"{o}_equipo x {_EQUIPO}" for o in ("crear", "editar")] + ["borrar_equipo x"]
_UN_DUELO = ["duelo iniciar", "duelo defender", "duelo atacar 1", "duelo rendirse"]
# What makes a command do its work each time, and on the largest data. `{n}` is the sender.
LINEAS: dict[str, list[str]] = {
    **dict.fromkeys(("practicar", "ataque", "cambiar", "pasar", "rendirse"), _EN_BATALLA),
    **dict.fromkeys(("crear_sala", "decir", "salir_sala"), _EN_SALA),
    **dict.fromkeys(("unirse_torneo", "salir_torneo"), _EN_UN_TORNEO),
    **dict.fromkeys(("crear_equipo", "editar_equipo", "borrar_equipo"), _UN_EQUIPO),
    **{f"duelo_{o}": _UN_DUELO for o in ("iniciar", "defender", "atacar", "rendirse")},
    **{
        f"laberinto_{o}": ["laberinto jugar Generado", f"laberinto {o}", "laberinto abandonar"]
        for o in ("jugar", "mirar", "pista", "abandonar")
    },
    **{o: [f"{o} {{batalla}}"] for o in ("seguir", "espectar", "repeticion")},
    **{o: [f"bloquear j{RICO}", f"desbloquear j{RICO}"] for o in ("bloquear", "desbloquear")},
    "conectar": ["conectar j{n} 1234"],
    "reanudar": ["reanudar w{n}"],
    "desconectar": ["desconectar", "reanudar w{n}"],
    "cambiar_clave": ["cambiar_clave 1234 1234"],
    "elegir": ["practicar dificil variante=espejo", "elegir 1,2,3", "ataque 1", "rendirse"],
    "analizar": ["practicar facil variante=espejo", "elegir 1,2,3", "rendirse", "analizar"],
    "ayuda": ["ayuda"],
    "inventario": [f"inventario de=j{RICO}"],
    "abrir_sobre": ["comprar_sobre basico", "abrir_sobre ultimo"],
    "liberar": ["liberar geodude"],
    "intercambiar": [f"intercambiar j{RICO} geodude geodude"],
    "buscar_batalla": ["buscar_batalla", "cancelar", "rendirse"],
    "retar": [f"retar j{_LARGOS[0]}", "retar j{vecino}", "cancelar", "rendirse"],
    "reportar": [f"reportar j{RICO} hace trampa"],
    **{
        f"ruta_{o}": ["ruta empezar 1,2,3", "ruta seguir", "ruta cambiar 1 1", "rendirse"]
        for o in ("empezar", "seguir", "cambiar")
    },
    "ruta_tabla": ["ruta tabla semana"],
    "torneo": [f"torneo {GRANDE}"],
    "renombrar_torneo": ["renombrar_torneo {suyo} Copa"],
}
PARAMETROS = {
    "batalla_id": "{batalla}",
    "usuario": f"j{RICO}",
    "formato": "xlsx",
    "alumno_id": str(ENTRENADORES + 1),
    "etapa": "colonia",
    "clave": "duro",
    "app_label": "entrenadores",
}
_PARAMETRO = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
_DESPEDIDA = ("rendirse", "salir_sala", "cancelar", "salir_torneo")


class Inventario(NamedTuple):
    ordenes: dict[str, tuple[list[str], bool]]  # Each one's lines, and whether it is public.
    rutas: dict[str, str]  # Each pattern, and a path that matches it.


def inventario() -> Inventario:
    """Call it in a process that starts no server: it loads the tests' settings."""
    import django
    from django.urls import get_resolver

    from nucleo.comandos import COMANDOS

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.ajustes"
    django.setup()
    # `cambiar_clave` goes last, since it kills the senders' tokens.
    ordenes = {
        nombre: (LINEAS.get(nombre) or [comando.ejemplo or comando.nombre], comando.publico)
        for nombre, comando in sorted(COMANDOS.items(), key=lambda c: c[0] == "cambiar_clave")
    }
    assert LINEAS.keys() <= ordenes.keys()
    rutas = {
        patron: _PARAMETRO.sub(lambda p: PARAMETROS.get(p[1] or p[2], "1"), patron)
        for patron in _patrones(get_resolver(), "/")
    }
    return Inventario(ordenes, rutas)


def _patrones(tabla: Any, prefijo: str) -> Iterator[str]:
    for entrada in tabla.url_patterns:
        patron = prefijo + str(entrada.pattern).strip("^$")
        yield from _patrones(entrada, patron) if hasattr(entrada, "url_patterns") else [patron]


def preparar(remitentes: int, cruces: int) -> None:
    """Inside `manage.py shell`, after `poblar`. The senders are one class, with large accounts."""
    from django.utils import timezone

    from aulas import grupos
    from aulas.models import Alumno
    from entrenadores import cuentas
    from entrenadores.models import Acceso, Entrenador, Especie, Pokemon
    from nucleo.bd import sql
    from torneos.models import Cruce, Inscrito, Torneo

    with sql.transaccion():
        todos = list(Entrenador.objects.order_by("pk"))
        suyos = todos[ENTRENADORES : ENTRENADORES + remitentes]
        grupo = grupos.crear(todos[PROFE], "3 A")
        Alumno.objects.bulk_create(Alumno(entrenador=e, grupo=grupo, nombre="Ana") for e in suyos)
        Acceso.objects.bulk_create(
            Acceso(
                pk=cuentas.resumir(f"w{e.username[1:]}"),
                entrenador=e,
                de_consola=False,
                clave=e.password,
            )
            for e in suyos
        )
        especies = list(Especie.objects.all())
        Pokemon.objects.bulk_create(
            Pokemon(entrenador=e, especie=especie) for e in suyos for especie in especies * 4
        )
        reglas = {"nombre": "Copa", "variante": "espejo", "tiempo_turno": 20, "pausa": 15}
        grande = Torneo.objects.create(
            **reglas, sistema="continuo", minutos=45, estado="terminado", cerrado=timezone.now()
        )
        for organizador in (todos[PROFE], *suyos):
            Torneo.objects.create(**reglas, sistema="suizo", organizador=organizador)
        inscritos = Inscrito.objects.bulk_create(
            Inscrito(torneo=grande, entrenador=e, siembra=n, puesto=n + 1)
            for n, e in enumerate(todos[:256])
        )
        jugadores = cycle(inscritos)
        Cruce.objects.bulk_create(
            Cruce(
                **{"torneo": grande, "numero": n + 1, "ronda": 1, "mesa": n, "fase": "terminado"},
                **{"uno": uno, "otro": otro, "ganador": uno, "motivo": "batalla"},
            )
            for n, uno, otro in zip(range(cruces), jugadores, jugadores, strict=False)
        )


def orden(lineas: list[str], con_sesion: bool, cuantos: int, blanco: Blanco, hasta: float) -> str:
    """Each sender as fast as the limit on a socket allows. Half of them offer compression.

    Their time starts once all have signed in.
    """
    dentro = asyncio.Barrier(cuantos)

    async def repetir(numero: int, batalla: int, segundos: float) -> Counter[object]:
        n, vistos = ENTRENADORES + numero, Counter[object]()
        vecino = ENTRENADORES + (numero + 1) % cuantos
        datos = {"n": n, "vecino": vecino, "suyo": ABIERTO + 1 + numero, "batalla": batalla}
        suyas = cycle(linea.format(**datos) for linea in lineas)
        fin = 0.0
        while not vistos or time.monotonic() < fin:
            with suppress(ConnectionClosed):
                async with _abrir(blanco, numero, "deflate" if numero & 2 else None) as ws:
                    if con_sesion:
                        await _entrar(ws, n)
                    if not fin:
                        await dentro.wait()
                        fin = time.monotonic() + segundos
                    while (antes := time.monotonic()) < fin or not vistos:
                        vistos[await _pedir(ws, next(suyas))] += 1
                        await asyncio.sleep(antes + 0.011 - time.monotonic())
                    for linea in _DESPEDIDA:
                        await _pedir(ws, linea)
        return vistos

    async def todos(segundos: float) -> str:
        async with _batalla_larga(blanco, "{batalla}" in lineas[0]) as batalla:
            vistos = await asyncio.gather(*(repetir(n, batalla, segundos) for n in range(cuantos)))
        return estorbos.resumen(sum(vistos, Counter()))

    return asyncio.run(todos(hasta - time.monotonic()))


def ruta(camino: str, con_sesion: bool, cuantos: int, blanco: Blanco, hasta: float) -> str:
    """With a session, it has both a teacher's cookie and a student's token."""
    de_profe = estorbos.entrar_al_admin(blanco)["Cookie"] if con_sesion else ""

    def repetir(camino: str, fin: float) -> str:
        def pedir(numero: int) -> int:
            url, cabeceras = blanco.urls[numero % 2], {"Accept-Encoding": "gzip"}
            if con_sesion:
                token = f"Bearer w{ENTRENADORES + numero}"
                cabeceras |= {"Cookie": de_profe, "Authorization": token}
            estado = estorbos.pedir(url, "GET", camino, None, cabeceras).status
            if estado == 405:
                estado = estorbos.pedir(url, "POST", camino, b"{}", cabeceras).status
            return estado

        return estorbos.en_bucle(cuantos, fin, pedir)

    async def todos(segundos: float) -> str:
        async with _batalla_larga(blanco, "{batalla}" in camino) as batalla:
            concreto = camino.replace("{batalla}", str(batalla))
            return await asyncio.to_thread(repetir, concreto, time.monotonic() + segundos)

    return asyncio.run(todos(hasta - time.monotonic()))


def avalancha(cuantos: int, veces: int, leen: bool, blanco: Blanco, hasta: float) -> str:
    """Sockets with no account send `seguir` for a long battle, many times at once."""

    async def enviar(numero: int, batalla: int, segundos: float) -> int:
        ws, leidos = await _abrir(blanco, numero, None), 0
        if not leen:
            ws.transport.pause_reading()
        for _ in range(veces):
            await ws.send(orjson.dumps({"id": 1, "orden": f"seguir {batalla}"}), text=True)
        with suppress(TimeoutError, ConnectionClosed):
            async with asyncio.timeout(segundos):
                while True:
                    leidos += len(await ws.recv(decode=False))
        ws.transport.abort()
        return leidos

    async def todos(segundos: float) -> str:
        async with _batalla_larga(blanco, True) as batalla:
            leidos = await asyncio.gather(*(enviar(n, batalla, segundos) for n in range(cuantos)))
        return f"{sum(leidos) // estorbos.MB} MB read"

    return asyncio.run(todos(hasta - time.monotonic()))


@asynccontextmanager
async def _batalla_larga(blanco: Blanco, hace_falta: bool) -> AsyncIterator[int]:
    if not hace_falta:
        yield 0
        return
    async with _abrir(blanco, 0, None) as uno, _abrir(blanco, 1, None) as otro:
        for ws, numero in zip((uno, otro), _LARGOS, strict=True):
            await _pedir(ws, f"reanudar t{numero}")
        sala = orjson.loads(await _respuesta(uno, "crear_sala variante=espejo tiempo_turno=300"))
        await _pedir(otro, f"unirse_sala {sala['datos']['id_sala']} variante=espejo")
        batalla = orjson.loads(await _respuesta(uno, "iniciar_batalla"))["datos"]["id_batalla"]
        for linea in ["elegir 1,2,3"] + ["pasar"] * (TURNOS - 2):
            if (errores := [await _pedir(ws, linea) for ws in (uno, otro)]) != ["ok"] * 2:
                raise RuntimeError(errores)
        yield batalla
        await _pedir(uno, "rendirse")


def _abrir(blanco: Blanco, numero: int, compresion: str | None) -> connect:
    return connect(
        blanco.urls[numero % 2].replace("http", "ws", 1) + "/ws/",
        **{"proxy": None, "max_size": None, "max_queue": None, "ping_interval": None},
        compression=compresion,
        open_timeout=60,
    )


async def _entrar(ws: ClientConnection, numero: int) -> None:
    """By password once `cambiar_clave` has killed the token."""
    for linea in (f"reanudar w{numero}", f"conectar j{numero} 1234"):
        if (error := await _pedir(ws, linea)) == "ok":
            return
    raise RuntimeError(error)


async def _respuesta(ws: ClientConnection, linea: str) -> bytes:
    """Not decoded: the senders share the cores with the server."""
    peticion = {"id": 1, "orden": linea, "unica": secrets.token_urlsafe(12)}
    await ws.send(orjson.dumps(peticion), text=True)
    while not (mensaje := await ws.recv(decode=False)).startswith(b'{"id":1,'):
        pass
    return mensaje


async def _pedir(ws: ClientConnection, linea: str) -> str:
    respuesta = await _respuesta(ws, linea)
    return "ok" if respuesta.startswith(b'{"id":1,"ok":true') else orjson.loads(respuesta)["error"]
