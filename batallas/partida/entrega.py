"""Handing a battle's events to the players on this node. A `fin` is sent until it is received."""

from dataclasses import dataclass
from functools import partial

import orjson

from batallas import sentencias
from batallas.partida import finales
from batallas.partida.actas import Ubicacion
from batallas.partida.unicas import Vistas
from nodos.local import NodoLocal
from nodos.presencias import Direccion
from nodos.sesiones import Sesiones
from nucleo.mensajes.eventos import Evento


@dataclass(slots=True)
class Seguimiento:
    """Learned from the battle's events, so that a choice needs no query to find its way."""

    batalla: Ubicacion | None = None
    turno: int | None = None
    ultimo_fin: int = 0
    vistas: Vistas | None = None
    cargadas_en: tuple[int | None, ...] = ()  # The battles during which `vistas` was loaded.


def mostrar(
    nodo: NodoLocal,
    direccion: Direccion,
    evento: Evento,
    batalla: int = 0,
    turno: int = 0,
) -> None:
    """Send an event now. With `batalla`, it is the player's own, and `turno` 0 is its end."""
    texto = orjson.dumps(evento)
    nodo.red.enviar(direccion.nodo, "batalla", direccion.conexion, texto, batalla, turno)


class Entrega:
    def __init__(self, nodo: NodoLocal) -> None:
        self._nodo = nodo
        self._sesiones = nodo.parte(Sesiones)
        self._acuses: set[tuple[int, int]] = set()
        nodo.red.manejadores["batalla"] = self._entregar

    def mostrar_el_fin_pendiente(self, entrenador_id: int, direccion: Direccion) -> None:
        """From a sign-in's transaction."""

        def enviar() -> None:
            if fin and (entrenador_id, fin["id_batalla"]) not in self._acuses:
                mostrar(self._nodo, direccion, fin, fin["id_batalla"])

        if fin := finales.pendiente(entrenador_id):
            self._nodo.base.tras_confirmar(enviar)

    async def reenviar_finales(self) -> None:
        """A node may die, or lose its database, between settling a battle and saying so."""
        nodo, acusados = self._nodo, set(self._acuses)
        pendientes = await nodo.base.leer(partial(sentencias.con_fin_pendiente, nodo.id))
        for conexion, id, batalla in pendientes:
            jugador = self._sesiones.buscar(conexion)
            if jugador is None or (id, batalla) in acusados:
                continue
            if jugador.notas(Seguimiento).ultimo_fin == batalla:
                continue
            if fin := await nodo.base.leer(partial(finales.pendiente, id)):
                mostrar(nodo, Direccion(nodo.id, conexion), fin, fin["id_batalla"])

    async def guardar_acuses(self) -> None:
        if acuses := list(self._acuses):
            await self._nodo.base.escribir(partial(sentencias.acusar, acuses), de=())
            self._acuses.difference_update(acuses)

    def _entregar(self, origen: int, conexion: int, texto: bytes, batalla: int, turno: int) -> None:
        jugador = self._sesiones.buscar(conexion)
        if jugador is None:
            return
        visto = jugador.notas(Seguimiento)
        if batalla and batalla == visto.ultimo_fin:
            return
        jugador.enchufe.enviar(texto)
        if turno:
            visto.turno = turno
            if visto.batalla != (batalla, origen):
                visto.batalla = Ubicacion(batalla, origen)
        elif batalla:
            visto.batalla = visto.turno = None
            visto.ultimo_fin = batalla
            jugador.enchufe.pedir_acuse(lambda: self._acuses.add((jugador.entrenador_id, batalla)))
