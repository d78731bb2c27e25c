"""One socket's session, as commands see it."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Protocol

from batallas import actas
from batallas.actas import Ubicacion
from batallas.nodo.contexto import Contexto
from batallas.nodo.mensajes import Orden
from batallas.nodo.red import NodoCaido
from entrenadores import recibos
from nucleo.comandos import Datos
from nucleo.errores import ErrorDeJuego
from nucleo.protocolo import Peticion

_PAUSA_ENTRE_INTENTOS = 0.1
_INTENTOS = 150


class Enchufe(Protocol):
    """A player's socket. None of these waits, so a slow client holds nobody up."""

    def enviar(self, texto: bytes) -> None: ...

    def pedir_acuse(self, al_llegar: Callable[[], None]) -> None:
        """Call back once the client has received everything sent so far."""

    def cerrar(self, codigo: int) -> None: ...


class Jugador:
    def __init__(self, nodo: Contexto, enchufe: Enchufe, direccion_ip: str, anfitrion: str) -> None:
        self.nodo = nodo
        self.enchufe = enchufe
        self.direccion_ip = direccion_ip
        self.anfitrion = anfitrion  # The host name that this client reached us by.
        self.peticion = Peticion(None, "")  # The one being served.
        self.cerrado = False
        self.olvidar_la_sesion()

    def olvidar_la_sesion(self) -> None:
        self.entrenador_id = 0
        self.usuario = ""
        self.token = ""
        self.conexion = 0
        # Learned from the battle's events, so that a choice needs no query to find its way.
        self.batalla: Ubicacion | None = None
        self.turno: int | None = None
        self.ultimo_fin = 0

    def avisar(self, entrenador_id: int, evento: Datos) -> None:
        self.nodo.avisar(entrenador_id, evento)

    async def ordenar(self, nombre: str, argumento: str = "") -> Datos:
        """The reply of this player's battle to an order. It follows a battle that changes node."""
        unica = None if nombre == "estado" else self.peticion.unica
        orden = Orden(self.entrenador_id, nombre, argumento, self.peticion.turno, unica)
        ubicacion, turno_visto = self.batalla or await self._ubicar(), self.turno
        batalla_id = ubicacion and ubicacion.batalla
        for _ in range(_INTENTOS):
            if ubicacion is None or ubicacion.batalla != batalla_id:
                return await self._sin_batalla(orden, termino=batalla_id is not None)
            if ubicacion.nodo is not None:
                try:
                    respuesta = await self.nodo.red.pedir(
                        ubicacion.nodo, "orden", batalla_id, orden
                    )
                except NodoCaido:
                    respuesta = None
                if respuesta is not None:
                    return dict(respuesta)
                orden = orden._replace(repetida=True, turno=orden.turno or turno_visto)
            await asyncio.sleep(_PAUSA_ENTRE_INTENTOS)
            ubicacion = self.batalla = await self._ubicar()
        raise ErrorDeJuego(
            "batalla_no_responde",
            "Tu batalla está cambiando de nodo y aún no responde. No pierdes el turno: repite la "
            "orden en unos segundos.",
            503,
        )

    async def _ubicar(self) -> Ubicacion | None:
        return await self.nodo.base.consultar(partial(actas.ubicar, self.entrenador_id))

    async def _sin_batalla(self, orden: Orden, termino: bool) -> Datos:
        if orden.unica:
            buscar = partial(recibos.buscar, self.entrenador_id, orden.unica)
            if primera := await self.nodo.base.consultar(buscar):
                return primera
        causa = "Esa batalla ya terminó" if termino else "No estás en una batalla"
        raise ErrorDeJuego("sin_batalla", f"{causa}. Empieza una con: practicar, o con: crear_sala")
