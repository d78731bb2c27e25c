"""A node's sockets: signing in and out, takeovers, and handing each event to its player."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import orjson

from entrenadores import cuentas, vigencia
from entrenadores.cola import CLAVES
from entrenadores.cuentas import Entrada
from nodos import cluster, presencias
from nodos.conexion import ConexionDeJugador
from nodos.local import NodoLocal
from nodos.presencias import Direccion
from nodos.red import Remite
from nodos.servicios import Servicio
from nucleo.bd import sql
from nucleo.bd.sql import AVERIAS
from nucleo.mensajes.cuenta import EventoDesplazado

_T = TypeVar("_T")
CIERRE_POR_DESPLAZAMIENTO = 4001
CIERRE_POR_PARADA = 4002
_OTRA_SESION = (
    "Alguien entró con tu cuenta desde otra consola, y la sesión sigue allí. Para recuperarla: "
    "conectar <usuario> <clave>"
)


class Sesiones:
    def __init__(self, nodo: NodoLocal) -> None:
        self._nodo = nodo
        self.jugadores: set[ConexionDeJugador] = set()
        self._por_conexion: dict[int, ConexionDeJugador] = {}
        self.servicios: list[Servicio] = []
        self._cerrada = False
        nodo.partes[Sesiones] = self
        nodo.red.manejadores.update(
            evento=self._entregar, desplazar=self._desplazar, entrando=self._contestar_si_entra
        )

    def buscar(self, conexion: int) -> ConexionDeJugador | None:
        return self._por_conexion.get(conexion)

    def admitir(self, jugador: ConexionDeJugador) -> None:
        self.jugadores.add(jugador)
        self._nodo.red.despertar()

    def despedir(self, jugador: ConexionDeJugador) -> None:
        """The socket closed. Its token stays good, and its 15 seconds start."""
        jugador.cerrado = True
        self.jugadores.discard(jugador)
        if self._por_conexion.pop(jugador.conexion, None) and not self._cerrada:
            self._nodo.lanzar(self._anotar_la_salida(jugador.entrenador_id, jugador.conexion))

    async def entrar(
        self,
        jugador: ConexionDeJugador,
        abrir: Callable[[], Entrada],
        describir: Callable[[Entrada], _T],
    ) -> _T:
        """Start a session. `abrir` and `describir` both run in its transaction."""
        nodo, conexion = self._nodo, secrets.randbits(62)
        previo, token_previo, conexion_previa = (
            jugador.entrenador_id,
            jugador.token,
            jugador.conexion,
        )

        def escribir() -> _T:
            cluster.exigir_vivo(nodo.id)
            entrada = abrir()
            id = entrada.entrenador.pk
            sql.bloquear(id)
            if previo and previo != id:
                cuentas.revocar(token_previo)
                self._salir(previo, conexion_previa)
            anterior = presencias.entrar(id, Direccion(nodo.id, conexion))

            def empezar() -> None:
                self._empezar(jugador, entrada, conexion)
                if anterior and anterior.conexion != conexion_previa:
                    nodo.red.enviar(anterior.nodo, "desplazar", anterior.conexion)

            nodo.base.tras_confirmar(empezar)
            for servicio in self.servicios:
                servicio.al_entrar(id, Direccion(nodo.id, conexion))
            return describir(entrada)

        # Before the commit: another node may read it, and write to us, before we hear of it.
        self._por_conexion[conexion] = jugador
        try:
            return await nodo.base.escribir(escribir, de=[previo] if previo else ())
        finally:
            if jugador.conexion != conexion:
                self._por_conexion.pop(conexion, None)

    async def salir(self, jugador: ConexionDeJugador) -> None:
        """End the session and kill its token. The socket stays open."""
        id, token, conexion = jugador.entrenador_id, jugador.token, jugador.conexion

        def escribir() -> None:
            if self._salir(id, conexion):
                cuentas.revocar(token)

        self._por_conexion.pop(conexion, None)
        try:
            await self._nodo.base.escribir(escribir, de=[id])
        except AVERIAS:
            self._por_conexion[conexion] = jugador
            raise
        jugador.olvidar_la_sesion()

    async def esta_entrando(self, usuario: str) -> bool:
        """Whether a password for that name is waiting its turn, on any node."""
        red = self._nodo.red
        preguntas = [red.pedir(id, "entrando", usuario) for id in self._nodo.miembros]
        return True in await asyncio.gather(*preguntas, return_exceptions=True)

    async def conciliar(self) -> None:
        """Bring sockets and the database into agreement, whatever notices were lost."""
        abiertas = list(self._por_conexion)
        if await self._nodo.base.leer(partial(presencias.son_justo, self._nodo.id, abiertas)):
            return
        conocidas = {c for c, jugador in self._por_conexion.items() if jugador.conexion == c}
        anotadas = await self._nodo.base.consultar(partial(presencias.de_un_nodo, self._nodo.id))
        if self._nodo.latido_atrasado:
            return
        # A socket that signs in again loses its old row before this node hears of the commit.
        entrando = {j.conexion for c, j in self._por_conexion.items() if j.conexion != c}
        for conexion in conocidas - anotadas.keys() - entrando:
            self._desplazar(self._nodo.id, conexion)
        for conexion, (entrenador_id, vale) in anotadas.items():
            if conexion not in self._por_conexion:
                await self._anotar_la_salida(entrenador_id, conexion)
            elif not vale and self._por_conexion[conexion].conexion == conexion:
                await self.anular(self._por_conexion[conexion])

    async def anular(self, jugador: ConexionDeJugador) -> None:
        """Close a socket whose token has died, and tell its player why."""
        id, usuario, token = jugador.entrenador_id, jugador.usuario, jugador.token
        aqui = Direccion(self._nodo.id, jugador.conexion)

        def causa() -> str | None:
            sigue_aqui = presencias.direccion_de(id) in (aqui, None)
            return vigencia.despedida(id, usuario, token) if sigue_aqui else None

        with suppress(*AVERIAS):  # `conciliar` comes back to it.
            self._desplazar(aqui.nodo, aqui.conexion, await self._nodo.base.consultar(causa))

    def cerrar(self) -> None:
        """The node is going. Its players did not leave, so nothing is written against them."""
        self._cerrada = True
        self._por_conexion.clear()
        for jugador in self.jugadores:
            jugador.cerrado = True
            jugador.enchufe.cerrar(CIERRE_POR_PARADA)

    def _empezar(self, jugador: ConexionDeJugador, entrada: Entrada, conexion: int) -> None:
        self._por_conexion.pop(jugador.conexion, None)
        jugador.olvidar_la_sesion()
        if not jugador.cerrado:
            jugador.entrenador_id = entrada.entrenador.pk
            jugador.usuario = entrada.entrenador.username
            jugador.token, jugador.conexion = entrada.token, conexion

    def _salir(self, entrenador_id: int, conexion: int) -> bool:
        if not presencias.salir(entrenador_id, Direccion(self._nodo.id, conexion)):
            return False
        for servicio in self.servicios:
            servicio.al_salir(entrenador_id)
        return True

    async def _anotar_la_salida(self, entrenador_id: int, conexion: int) -> None:
        salir = partial(self._salir, entrenador_id, conexion)
        with suppress(*AVERIAS):  # `conciliar` finds the row later.
            await asyncio.gather(
                *(servicio.guardar_pendientes() for servicio in self.servicios),
                self._nodo.base.escribir(salir, de=[entrenador_id]),
            )

    def _contestar_si_entra(self, origen: int, numero: int, usuario: str) -> None:
        self._nodo.red.responder(Remite(origen, numero), CLAVES.esta_entrando(usuario))

    def _entregar(self, origen: int, conexion: int, texto: bytes) -> None:
        if jugador := self._por_conexion.get(conexion):
            jugador.enchufe.enviar(texto)

    def _desplazar(self, origen: int, conexion: int, anulado: str | None = None) -> None:
        """`anulado` says why the token died, unless another session took this one's place."""
        if jugador := self._por_conexion.pop(conexion, None):
            aviso: EventoDesplazado = {
                "evento": "desplazado",
                "motivo": "acceso_anulado" if anulado else "otra_sesion",
                "mensaje": anulado or _OTRA_SESION,
            }
            jugador.cerrado = True
            jugador.enchufe.enviar(orjson.dumps(aviso))
            jugador.enchufe.cerrar(CIERRE_POR_DESPLAZAMIENTO)
