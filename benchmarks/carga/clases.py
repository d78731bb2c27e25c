"""Ten classes that each play a whole tournament at once, for `benchmarks.vecino`.

Each sends what its browsers would: 30 students' games, a teacher's page and a projector.
"""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack
from random import Random
from typing import Any

from benchmarks.carga import estorbos
from benchmarks.carga.estorbos import Blanco
from pokebatalla.cliente import Cliente

GRUPOS, ALUMNOS = 10, 30
CUENTAS = GRUPOS * (1 + ALUMNOS)
RONDAS = 2
SEGUNDOS_PARA_ELEGIR = (0.5, 2.5)
_ENTRE_LECTURAS = 1
_CORTESIA = 20  # As in `al_dia.js`.


def preparar(primera: int) -> None:
    """Inside `manage.py shell`. Trainers from `j<primera>` on are each a teacher, then a class."""
    from aulas import grupos
    from aulas.models import Alumno
    from entrenadores.models import Entrenador
    from nucleo.bd import sql

    with sql.transaccion():
        cuentas = iter(Entrenador.objects.order_by("pk")[primera:])
        for numero in range(GRUPOS):
            grupo = grupos.crear(next(cuentas), f"Clase{numero}")
            Alumno.objects.bulk_create(
                Alumno(entrenador=next(cuentas), grupo=grupo, nombre=f"Ana Luna {n}")
                for n in range(ALUMNOS)
            )


def torneos(primera: int, blanco: Blanco, hasta: float) -> str:
    """It lasts as long as they do, whatever `hasta` says."""

    async def todos() -> str:
        vistos = Counter[object]()
        clases = (_Clase(blanco, n, primera + n * (1 + ALUMNOS), vistos) for n in range(GRUPOS))
        await asyncio.gather(*(clase.dar() for clase in clases))
        return estorbos.resumen(vistos)

    return asyncio.run(todos())


def _entrar_al_aula(url: str, numero: int) -> dict[str, str]:
    return estorbos.abrir_sesion(url, "/aulas/entrar/", usuario=f"j{numero}", clave="1234")


class _Clase:
    def __init__(self, blanco: Blanco, numero: int, profe: int, vistos: Counter[object]) -> None:
        self._blanco, self._numero, self._profe, self._vistos = blanco, numero, profe, vistos
        self._azar, self._url = Random(numero), blanco.urls[numero % 2]

    async def dar(self) -> None:
        await asyncio.sleep(self._numero)
        async with AsyncExitStack() as self._pila, asyncio.TaskGroup() as self._tareas:
            profe = await self._entrar(self._profe)
            opciones = f"grupo=Clase{self._numero} rondas={RONDAS} pausa=5"
            self._id = (await profe.orden(f"crear_torneo Copa {opciones}"))["id_torneo"]
            fondo = [self._tareas.create_task(self._mirar_las_paginas())]
            for alumno in range(ALUMNOS):
                cliente = await self._entrar(self._profe + 1 + alumno)
                await cliente.orden("novedades")
                await cliente.orden(f"unirse_torneo {self._id}")
                fondo += map(
                    self._tareas.create_task, (self._jugar(cliente), self._esperar(cliente))
                )
                await asyncio.sleep(0.2)
            pase = (await profe.orden(f"torneo {self._id}"))["proyector"].partition("?")[2]
            await profe.orden(f"iniciar_torneo {self._id}")
            await self._proyectar(pase)
            for tarea in fondo:
                tarea.cancel()

    async def _entrar(self, numero: int) -> Cliente:
        cliente = await self._pila.enter_async_context(Cliente(self._url))
        await cliente.orden(f"reanudar t{numero}")
        return cliente

    async def _jugar(self, cliente: Cliente) -> None:
        evento: Any
        async for evento in cliente.eventos():
            # As in `situacion.js`.
            if evento["evento"] in ("inicio", "fin") or "cuenta" in evento.get("temas", ()):
                await cliente.orden("estado")
            if acciones := evento.get("acciones"):
                await asyncio.sleep(self._azar.uniform(*SEGUNDOS_PARA_ELEGIR))
                mejor = max(evento["opciones"], key=lambda o: o["dano_maximo"], default=None)
                ataque = mejor and f"ataque {mejor['nombre']}"
                respuesta = await cliente.pedir(ataque if ataque in acciones else acciones[0])
                self._vistos[respuesta.error or "choices"] += 1

    async def _esperar(self, cliente: Cliente) -> None:
        """Between two battles, a student's screen shows the standings."""
        while True:
            await asyncio.sleep(_ENTRE_LECTURAS)
            if cliente.turno is None:
                await cliente.orden(f"torneo {self._id} rondas=no")
                self._vistos["standings"] += 1

    async def _proyectar(self, pase: str) -> None:
        """Until the tournament ends."""
        cliente, seguida = await self._pila.enter_async_context(Cliente(self._url)), None
        while True:
            torneo = await cliente.orden(f"torneo {self._id} rondas=no {pase}")
            if torneo["estado"] == "terminado":
                return
            batallas = [cruce["id_batalla"] for cruce in torneo["en_juego"] if cruce["id_batalla"]]
            if batallas and seguida not in batallas:
                await cliente.orden(f"seguir {(seguida := batallas[0])}")
            await asyncio.sleep(_ENTRE_LECTURAS)

    async def _mirar_las_paginas(self) -> None:
        """The lesson's page, and the first names that the projector asks for."""
        sesion = await asyncio.to_thread(_entrar_al_aula, self._url, self._profe)
        # `bucles.preparar` has made the first group.
        rutas = f"/aulas/{self._numero + 2}/", f"/aulas/torneos/{self._id}/nombres"
        await asyncio.gather(*(self._sondear(ruta, sesion) for ruta in rutas))

    async def _sondear(self, ruta: str, sesion: dict[str, str]) -> None:
        while True:
            antes = time.monotonic()
            respuesta = await asyncio.to_thread(
                estorbos.pedir, self._url, "GET", ruta, None, sesion
            )
            if respuesta.status != 200:
                raise RuntimeError(f"{ruta}: {respuesta.status}")
            self._vistos["pages"] += 1
            await asyncio.sleep(max(_ENTRE_LECTURAS, _CORTESIA * (time.monotonic() - antes)))
