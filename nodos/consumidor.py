"""The player's socket: reads each request, runs its command, and sends its one reply."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

import orjson
from channels.exceptions import StopConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from entrenadores import recibos, vigencia
from nodos.cluster import Expulsado
from nodos.conexion import ConexionDeJugador
from nodos.sesiones import CIERRE_POR_PARADA, Sesiones
from nucleo import comandos, protocolo
from nucleo.bd.sql import AVERIAS
from nucleo.carril import SOLICITANTE
from nucleo.consumidor import ConsumidorDirecto
from nucleo.errores import ErrorDeJuego, base_no_disponible
from nucleo.limites import Cubeta
from nucleo.protocolo import MensajeInvalido, Peticion, Respuesta
from nucleo.web.canal import Canal

registro = logging.getLogger(__name__)
_T = TypeVar("_T")
RAFAGA = 200
ORDENES_POR_SEGUNDO = 100
RAFAGA_DE_BYTES = 4 * 1024 * 1024
BYTES_POR_SEGUNDO = 1024 * 1024
_COSTE_DE_UNA_PASADA = 0.001
_CULPA_NUESTRA = ("base_no_disponible", "batalla_no_responde")
# What `ServidorDeNodo` adds to the scope: its `CicloDelNodo`, and the socket as an `Enchufe`.
EXTENSION = "pokebatalla.nodo"


class ConsumidorDeJugador(ConsumidorDirecto):
    jugador: ConexionDeJugador | None = None
    _anulada = False  # The last request found that its session had ended.
    _rechazada = False  # The last request was a wrong one, so the next is not taken for play.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            # A task of its own, so that a message does not resume every router's frame above it.
            await asyncio.create_task(super().__call__(scope, receive, send))
        finally:
            if self.jugador:
                self.jugador.nodo.parte(Sesiones).despedir(self.jugador)

    async def websocket_connect(self, mensaje: dict[str, Any]) -> None:
        scope: Any = self.scope
        cabeceras = {nombre: valor.decode("latin-1") for nombre, valor in scope["headers"]}
        ciclo, enchufe = scope.get("extensions", {}).get(EXTENSION, (None, None))
        if ciclo is None or not _origen_permitido(cabeceras.get(b"origin")):
            await self.send({"type": "websocket.close"})
            return
        self.jugador = ConexionDeJugador(
            ciclo.nodo, enchufe, (scope["client"] or [""])[0], Canal.del_scope(scope)
        )
        self.cubeta = Cubeta(RAFAGA, ORDENES_POR_SEGUNDO, ciclo.nodo.bucle.time())
        self.caudal = Cubeta(RAFAGA_DE_BYTES, BYTES_POR_SEGUNDO, ciclo.nodo.bucle.time())
        await self.send({"type": "websocket.accept"})
        ciclo.sesiones.admitir(self.jugador)

    async def websocket_disconnect(self, mensaje: dict[str, Any]) -> None:
        raise StopConsumer

    async def websocket_receive(self, mensaje: dict[str, Any]) -> None:
        jugador = self.jugador
        if jugador is None or jugador.cerrado:
            return
        await self._atender(jugador, mensaje.get("text"))
        if not jugador.enchufe.abierto:  # Its other requests would be served for nobody.
            jugador.cerrado = True

    async def _atender(self, jugador: ConexionDeJugador, texto: str | None) -> None:
        try:
            peticion = protocolo.leer_peticion(texto)
        except MensajeInvalido as error:
            await self._esperar_su_turno(jugador)
            jugador.enchufe.enviar(orjson.dumps({"id": error.id, **protocolo.fallo(error)}))
            return
        es_juego = not self._rechazada and _es_una_jugada(peticion.orden)
        if not es_juego:
            await self._esperar_su_turno(jugador)
            if jugador.cerrado:
                return
        antes = jugador.enchufe.enviados
        try:
            respuesta = await self._responder(jugador, peticion, es_juego)
        except Expulsado:  # No reply, so that the client sends it again to a live node.
            jugador.enchufe.cerrar(CIERRE_POR_PARADA)
            return
        if not es_juego:
            await jugador.esperar_para_enviar(respuesta)
        jugador.enchufe.enviar(respuesta)
        if not es_juego:
            self.caudal.gastar(jugador.enchufe.enviados - antes, jugador.nodo.bucle.time())
        if jugador.se_va:
            jugador.enchufe.cerrar(1000)
        elif self._anulada:
            self._anulada = False
            await jugador.nodo.parte(Sesiones).anular(jugador)

    async def _esperar_su_turno(self, jugador: ConexionDeJugador) -> None:
        """Until it has read its replies and paid for their size, and others have had a turn."""
        nodo, solicitante = jugador.nodo, jugador.solicitante()
        await jugador.enchufe.esperar_a_que_lea()
        if deuda := self.caudal.segundos_de_deuda(nodo.bucle.time()):
            await asyncio.sleep(deuda)
        await nodo.entrada.entrar(solicitante)
        try:
            await asyncio.sleep(0)  # It holds its place for one pass of the event loop.
        finally:
            nodo.entrada.salir(solicitante, _COSTE_DE_UNA_PASADA)

    async def _responder(
        self, jugador: ConexionDeJugador, peticion: Peticion, es_juego: bool
    ) -> bytes:
        try:
            if not self.cubeta.admite(jugador.nodo.bucle.time()):
                raise ErrorDeJuego(
                    "demasiadas_ordenes",
                    f"Envías más de {ORDENES_POR_SEGUNDO} órdenes por segundo. Espera un momento.",
                )
            respuesta = await _ejecutar(jugador, peticion, es_juego)
            self._rechazada = not respuesta["ok"]
            return orjson.dumps({"id": peticion.id, **respuesta})
        except Expulsado:
            raise
        except ErrorDeJuego as error:
            fallo, self._anulada = error, error.codigo == vigencia.SESION_ANULADA
        except AVERIAS as error:
            fallo = base_no_disponible(error)
        except Exception:
            # The line is not logged: it may hold a password.
            registro.exception("Falló una orden de %s.", jugador.usuario or "un visitante")
            fallo = ErrorDeJuego(
                "error_interno",
                "El servidor falló al atender esa orden y no cambió nada. Si se repite, avisa a "
                "quien lo administra.",
            )
        self._rechazada = fallo.codigo not in _CULPA_NUESTRA
        return orjson.dumps({"id": peticion.id, **protocolo.fallo(fallo)})


def _es_una_jugada(orden: str) -> bool:
    """Judged by its first word as written: the full search costs too much to do out of turn."""
    comando = comandos.COMANDOS.get(orden.partition(" ")[0])
    return comando is not None and comando.accion


async def _ejecutar(jugador: ConexionDeJugador, peticion: Peticion, es_juego: bool) -> Respuesta:
    comando, resto = comandos.buscar(peticion.orden)
    SOLICITANTE.set(None if es_juego else jugador.solicitante(comando.nombre))
    if not (comando.publico or jugador.entrenador_id):
        raise ErrorDeJuego("sin_sesion", "Primero inicia sesión: conectar <usuario> <clave>")
    argumentos, opciones = comando.leer(resto)
    llamada = partial(comando.funcion, jugador, *argumentos, **opciones)
    jugador.peticion, base = peticion, jugador.nodo.base
    if comando.asincrono:
        # A choice's own write checks the token. A command with a secret brings its own proof.
        if not (comando.publico or comando.accion or comando.secreto):
            await base.consultar(partial(vigencia.exigir, jugador.acceso))
        datos = await llamada()
    elif comando.lento:
        datos = await base.aparte(partial(_si_sigue_dentro, jugador, llamada))
    elif comando.lectura:
        datos = await base.leer(partial(_si_sigue_dentro, jugador, llamada))
    else:
        respuesta = await _escribir(jugador, llamada)
        if respuesta["ok"] is False:
            return respuesta
        datos = respuesta["datos"]
    return {"ok": True, "orden": comando.nombre_de_respuesta, "datos": datos}


async def _escribir(jugador: ConexionDeJugador, llamada: Callable[[], Any]) -> Respuesta:
    id = jugador.entrenador_id
    unica = jugador.peticion.unica if id else None

    async def escribir(funcion: Callable[[], Respuesta]) -> Respuesta:
        vigilada = partial(_si_sigue_dentro, jugador, funcion)
        return await jugador.nodo.base.escribir(vigilada, de=[id])

    if unica:
        with suppress(ErrorDeJuego):
            return await escribir(partial(recibos.por_primera_vez, id, unica, llamada))
    return await escribir(partial(recibos.una_vez, id, unica, llamada))


def _si_sigue_dentro(jugador: ConexionDeJugador, funcion: Callable[[], _T]) -> _T:
    if jugador.entrenador_id:
        vigencia.exigir(jugador.acceso)
    return funcion()


def _origen_permitido(origen: str | None) -> bool:
    """Only browsers send an origin, and only a foreign page is worth refusing."""
    if origen is None:
        return True
    try:
        dominio, _ = split_domain_port(urlsplit(origen).netloc)
    except ValueError:
        return False
    return bool(dominio) and validate_host(dominio, settings.ALLOWED_HOSTS)
