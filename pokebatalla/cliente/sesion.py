"""One player's session, which outlives the sockets that carry it."""

import asyncio
import itertools
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self, cast

import orjson
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from nucleo.comandos import Datos
from nucleo.errores import ErrorDeJuego
from nucleo.limites import Cubeta
from nucleo.mensajes.cuenta import CAMBIAR_CLAVE, CONECTAR, REANUDAR, Bienvenida
from nucleo.mensajes.eventos import Evento
from nucleo.mensajes.firma import Firma, M
from nucleo.nombres import identificador
from nucleo.protocolo import MAXIMO_DE_MENSAJE
from pokebatalla.cliente.direcciones import en_claro, normalizar
from pokebatalla.cliente.enlace import CertificadoRechazado, enlazar, leer_huella

ESPERA_AL_ABRIR = 8.0
ESPERA_AL_VOLVER = 3.0
PAUSA_MAXIMA = 1.0
# How long every node must stay away before `redescubrir` is asked.
ANTES_DE_REDESCUBRIR = 5.0
# Before each new try of a request that the database did not confirm, and may have committed.
# None is long, because a turn's clock runs again as soon as the database is back.
PAUSAS_SIN_BASE = (0.0, 0.3, 0.3)

_SESION_ANULADA = frozenset({"token_invalido", "cuenta_desactivada"})
_SIN_BASE = "base_no_disponible"
_SI_SE_REPITE = " Puede que se hiciera, pero al repetirla aquí no se hará dos veces."
_SIN_SABER = (
    "Tu sesión se cerró antes de saber el resultado de esa orden, y puede que se hiciera. "
    "Entra de nuevo y compruébalo: conectar <usuario> <clave>. Si cambiabas la clave, prueba "
    "con la nueva."
)
_CIERRE_POR_DESPLAZO = 4001
_CIERRE_POR_FALLO = 1011
_MAXIMO_DE_FALLOS = 3
# A little under the server's limit on commands, so that a fast script waits and is not refused.
_RAFAGA, _POR_SEGUNDO = 150, 90


@dataclass(frozen=True, slots=True)
class Respuesta:
    """A reply. A success has `orden` and `datos`; a refusal has `error` and `mensaje`."""

    ok: bool
    orden: str = ""
    datos: Datos = field(default_factory=dict)
    error: str = ""
    mensaje: str = ""

    def de(self, *firmas: Firma[M]) -> M | None:
        """Its `datos`, with their type, if it is a success of one of those commands."""
        if not self.ok or all(firma.nombre != self.orden for firma in firmas):
            return None
        return cast(M, self.datos)  # The server's end is checked against the same `Firma`.


@dataclass(slots=True)
class _Pendiente:
    trama: bytes
    respuesta: asyncio.Future[Respuesta]
    fallos: int = 0
    interrumpida: bool = False  # The session was lost before its reply came.


class Cliente:
    """A connection to a server that moves to another node by itself when its own dies.

        async with Cliente("localhost") as cliente:
            await cliente.conectar("ana", "1234")
            await cliente.orden("practicar")
            async for evento in cliente.eventos():
                ...

    `servidor` is one address or several, tried in order. `huella` pins a self-signed certificate
    for every node. `paciencia` is how many seconds to keep trying while no node answers, or None
    for ever. `redescubrir` gives fresh addresses once all the known ones have stayed away.
    """

    def __init__(
        self,
        servidor: str | Sequence[str],
        *,
        huella: str | None = None,
        paciencia: float | None = 120.0,
        redescubrir: Callable[[], Awaitable[Sequence[str]]] | None = None,
    ) -> None:
        direcciones = [servidor] if isinstance(servidor, str) else servidor
        self.nodos = [normalizar(direccion) for direccion in direcciones]
        self.url = self.nodos[0]
        self.huella = leer_huella(huella) if huella else None
        self.usuario = ""
        self.token = ""
        # The open turn, as of the last event that was read: it is the one an action answers.
        self.turno: int | None = None
        self._paciencia = paciencia
        self._redescubrir = redescubrir
        self._enchufe: ClientConnection | None = None
        self._tarea: asyncio.Task[None] | None = None
        self._ids = itertools.count(1)
        self._pendientes: dict[int, _Pendiente] = {}
        self._eventos: asyncio.Queue[Evento | None] = asyncio.Queue()
        self._terminadas: set[int] = set()
        # The key of each request whose outcome is unknown, by its line and turn.
        self._sin_confirmar: dict[tuple[str, int | None], str] = {}
        self._cubeta = Cubeta(_RAFAGA, _POR_SEGUNDO, 0.0)
        self._despedida = False
        self._fallo: ErrorDeJuego | None = None

    @property
    def abierto(self) -> bool:
        """Whether it takes requests, even if just now it is between two nodes."""
        return self._tarea is not None and not self._tarea.done()

    @property
    def reconectando(self) -> bool:
        return self.abierto and self._enchufe is None

    async def __aenter__(self) -> Self:
        await self.abrir()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.cerrar()

    async def abrir(self) -> None:
        """Connect to the first node that answers, with no session. It may follow a close."""
        await self.cerrar()
        if self._tarea is not None and self._redescubrir is not None:
            self.nodos = [normalizar(url) for url in await self._redescubrir()]
        errores: list[ErrorDeJuego] = []
        for url in self.nodos:
            espera = ESPERA_AL_ABRIR if url == self.nodos[-1] else ESPERA_AL_VOLVER
            try:
                enchufe = await enlazar(url, self.huella, espera)
            except CertificadoRechazado:
                raise
            except ErrorDeJuego as error:
                errores.append(error)
                continue
            self.url, self._enchufe = url, enchufe
            self._olvidar_sesion()
            self._despedida, self._fallo, self._eventos = False, None, asyncio.Queue()
            self._tarea = asyncio.create_task(self._mantener(enchufe))
            await asyncio.sleep(0)  # Once started, the task cleans up even if it is cancelled.
            return
        raise errores[0]

    async def cerrar(self) -> None:
        """Hang up. The token stays valid, and a battle waits its 15 seconds."""
        if self._tarea is not None and not self._tarea.done():
            self._tarea.cancel()
            await asyncio.wait([self._tarea])

    async def conectar(self, usuario: str, clave: str) -> Bienvenida:
        """Sign in, or register if the name is new."""
        return await self.llamar(CONECTAR, usuario, clave)

    async def llamar(self, firma: Firma[M], *argumentos: str, **opciones: str) -> M:
        """Like `orden`, with a typed reply: `await cliente.llamar(COMPRAR_SOBRE, "basico")`."""
        pares = (f"{opcion}={_entre_comillas(valor)}" for opcion, valor in opciones.items())
        linea = " ".join([firma.nombre, *map(_entre_comillas, argumentos), *pares])
        return cast(M, await self.orden(linea))

    async def orden(self, linea: str, *, turno: int | None = None) -> Datos:
        """Run a command and return its `datos`. A refusal raises `ErrorDeJuego`."""
        respuesta = await self.pedir(linea, turno=turno)
        if not respuesta.ok:
            raise ErrorDeJuego(respuesta.error, respuesta.mensaje)
        return respuesta.datos

    async def pedir(
        self, linea: str, *, turno: int | None = None, unica: str | None = None
    ) -> Respuesta:
        """Run a command and return its reply, refusal or not. It acts once, however many nodes die.

        Raises `ErrorDeJuego` only if the client closes first.
        """
        if negativa := await self._antes_de_dar_la_clave(linea):
            return negativa
        if turno is None:
            turno = self.turno  # Only a battle action heeds it.
        cual = " ".join(linea.split()), turno
        unica = unica or self._sin_confirmar.pop(cual, None) or secrets.token_urlsafe(12)
        respuesta = await self._enviar(linea, turno, unica)
        for pausa in PAUSAS_SIN_BASE:
            if respuesta.error != _SIN_BASE:
                break
            await asyncio.sleep(pausa)
            respuesta = await self._enviar(linea, turno, unica)
        if respuesta.error != _SIN_BASE:
            return respuesta
        self._sin_confirmar[cual] = unica
        return replace(respuesta, mensaje=respuesta.mensaje + _SI_SE_REPITE)

    async def _antes_de_dar_la_clave(self, linea: str) -> Respuesta | None:
        """A teacher's password must not cross a network in the clear only to be refused."""
        orden, *resto = linea.split() or [""]
        if identificador(orden) != CONECTAR.nombre or len(resto) < 2 or not en_claro(self.url):
            return None
        respuesta = await self._enviar(f'{orden} {resto[0]} ""', None, secrets.token_urlsafe(12))
        return respuesta if respuesta.error == "https_requerido" else None

    async def _enviar(self, linea: str, turno: int | None, unica: str) -> Respuesta:
        id = next(self._ids)
        peticion: Datos = {
            "id": id,
            "orden": linea.encode(errors="replace").decode(),
            "unica": unica,
        }
        if turno is not None:
            peticion["turno"] = turno
        trama = orjson.dumps(peticion)
        if len(trama) > MAXIMO_DE_MENSAJE:
            mensaje = f"La orden pasa de {MAXIMO_DE_MENSAJE // 1024} KB. Escribe una más corta."
            return Respuesta(False, error="mensaje_invalido", mensaje=mensaje)
        bucle = asyncio.get_running_loop()
        while not self._cubeta.admite(bucle.time()):
            await asyncio.sleep(1 / _POR_SEGUNDO)
        if not self.abierto:
            raise self._cerrado()
        pendiente = self._pendientes[id] = _Pendiente(trama, bucle.create_future())
        try:
            if self._enchufe is not None:
                with suppress(ConnectionClosed):  # It is sent again on the next socket.
                    await self._enchufe.send(trama, text=True)
            respuesta = await pendiente.respuesta
        finally:
            self._pendientes.pop(id, None)
        if pendiente.interrumpida and respuesta.error == "sin_sesion":
            return replace(respuesta, mensaje=_SIN_SABER)  # Only the second try was refused.
        return respuesta

    async def eventos(self) -> AsyncIterator[Evento]:
        """Every event, in order, until the client closes. Raises if its patience runs out."""
        cola = self._eventos
        while (evento := await cola.get()) is not None:
            match evento["evento"]:
                case "inicio" | "turno" | "estado":
                    self.turno = evento["turno"]
                case "fin":
                    self.turno = None
            yield evento
        cola.put_nowait(None)
        if self._fallo is not None:
            raise self._fallo

    async def esperar(self, *nombres: str) -> Evento:
        """The next event with one of these names. Those before it are dropped."""
        async for evento in self.eventos():
            if evento["evento"] in nombres:
                return evento
        raise self._cerrado()

    async def _mantener(self, enchufe: ClientConnection) -> None:
        try:
            while True:
                with suppress(ConnectionClosed):
                    while True:
                        self._recibir(await enchufe.recv())
                self._enchufe = None
                if self._despedida or enchufe.close_code == _CIERRE_POR_DESPLAZO:
                    return
                if enchufe.close_code == _CIERRE_POR_FALLO:
                    self._culpar_a_la_primera()
                enchufe = await self._volver()
                await self._reenviar(enchufe)
        except ErrorDeJuego as error:
            self._fallo = error
        finally:
            self._enchufe = None
            for pendiente in self._pendientes.values():
                if not pendiente.respuesta.done():
                    pendiente.respuesta.set_exception(self._cerrado())
            try:
                await enchufe.close()
            finally:
                self._eventos.put_nowait(None)

    async def _volver(self) -> ClientConnection:
        """A socket to some node, with the session resumed on it."""
        reloj = asyncio.get_running_loop().time
        caida = consultado = reloj()
        pausa = 0.1
        while True:
            rechazos = []
            # The node that just failed goes last: if it is frozen, trying it costs seconds.
            for url in sorted(self.nodos, key=lambda url: url == self.url):
                try:
                    enchufe = await enlazar(url, self.huella, ESPERA_AL_VOLVER)
                except CertificadoRechazado as rechazo:
                    rechazos.append(rechazo)
                    continue
                except ErrorDeJuego:
                    continue
                if await self._reanudar(enchufe, url):
                    return enchufe
            if len(rechazos) == len(self.nodos):
                raise rechazos[0]
            if self._paciencia is not None and reloj() - caida >= self._paciencia:
                raise ErrorDeJuego(
                    "sin_conexion",
                    f"Se perdió la conexión con {self.url} y ningún nodo responde. "
                    "Lo confirmado está guardado: vuelve a entrar cuando el servidor regrese.",
                )
            if self._redescubrir is not None and reloj() - consultado >= ANTES_DE_REDESCUBRIR:
                self.nodos = [normalizar(url) for url in await self._redescubrir()]
                consultado = reloj()
            await asyncio.sleep(pausa)
            pausa = min(PAUSA_MAXIMA, pausa * 1.5)

    async def _reanudar(self, enchufe: ClientConnection, url: str) -> bool:
        """Move the session to that socket. If it cannot be done there, close it and say so."""
        if not self.token:
            self._mudarse(url)
            return True
        id, adelantados, listo = next(self._ids), [], False
        try:
            peticion = orjson.dumps({"id": id, "orden": f"reanudar {self.token}"})
            await enchufe.send(peticion, text=True)
            while (respuesta := _leer(trama := await enchufe.recv())).get("id") != id:
                adelantados.append(trama)
            listo = bool(respuesta.get("ok") or respuesta.get("error") in _SESION_ANULADA)
        except ConnectionClosed:
            pass
        finally:
            if not listo:
                enchufe.transport.abort()
        if listo:
            self._mudarse(url)
            if respuesta["ok"]:
                self._anotar(Respuesta(True, "reanudar", respuesta["datos"]))
            else:
                self._olvidar_sesion()
                for pendiente in self._pendientes.values():
                    pendiente.interrumpida = True
                self._eventos.put_nowait({"evento": "sin_sesion", "mensaje": respuesta["mensaje"]})
        # Even from a socket that then died: the node may have counted a `fin` as delivered.
        for trama in adelantados:
            self._recibir(trama)
        return listo

    def _mudarse(self, url: str) -> None:
        self._eventos.put_nowait({"evento": "reconectado", "url": url, "anterior": self.url})
        self.url = url

    async def _reenviar(self, enchufe: ClientConnection) -> None:
        """Send what has no reply yet, in order, before any new request can overtake it."""
        enviadas: set[int] = set()
        with suppress(ConnectionClosed):
            while faltan := [par for par in self._pendientes.items() if par[0] not in enviadas]:
                for id, pendiente in faltan:
                    enviadas.add(id)
                    if not pendiente.respuesta.done():
                        await enchufe.send(pendiente.trama, text=True)
        self._enchufe = enchufe

    def _culpar_a_la_primera(self) -> None:
        """A request that keeps breaking its connection must not be sent for ever."""
        for pendiente in itertools.islice(self._pendientes.values(), 1):
            pendiente.fallos += 1
            if pendiente.fallos >= _MAXIMO_DE_FALLOS and not pendiente.respuesta.done():
                mensaje = "El servidor falla con esa orden. Avisa a quien lo administra."
                pendiente.respuesta.set_result(
                    Respuesta(False, error="error_interno", mensaje=mensaje)
                )

    def _recibir(self, trama: str | bytes) -> None:
        mensaje = _leer(trama)
        if "evento" in mensaje:
            self._encolar(cast(Evento, mensaje))
        elif "ok" in mensaje:
            respuesta = Respuesta(
                mensaje["ok"],
                mensaje.get("orden", ""),
                mensaje.get("datos", {}),
                mensaje.get("error", ""),
                mensaje.get("mensaje", ""),
            )
            self._anotar(respuesta)
            # Replies come in order, so one that names no request answers the oldest.
            pendiente = self._pendientes.pop(
                mensaje.get("id") or next(iter(self._pendientes), 0), None
            )
            if pendiente is not None and not pendiente.respuesta.done():
                pendiente.respuesta.set_result(respuesta)

    def _encolar(self, evento: Evento) -> None:
        if evento["evento"] == "desplazado":
            self._despedida = True
            self._olvidar_sesion()
        elif evento["evento"] == "fin":
            if evento["id_batalla"] in self._terminadas:
                return
            self._terminadas.add(evento["id_batalla"])
        self._eventos.put_nowait(evento)

    def _anotar(self, respuesta: Respuesta) -> None:
        """Keep what a reply says about the session."""
        if datos := respuesta.de(CONECTAR, REANUDAR):
            if self.usuario not in ("", datos["usuario"]):
                self._olvidar_sesion()
            self.usuario, self.token = datos["usuario"], datos["token"]
            # The token never leaves TLS for a node that lacks it.
            seguro = "https:" if self.url.startswith("https:") else ""
            anunciados = [url.rstrip("/") for url in datos["nodos"] if url.startswith(seguro)]
            self.nodos = list(dict.fromkeys([*anunciados, self.url, *self.nodos]))
        elif cambiada := respuesta.de(CAMBIAR_CLAVE):
            self.token = cambiada["token"]
        elif respuesta.orden in ("desconectar", "salir"):
            self._despedida = respuesta.orden == "salir"
            self._olvidar_sesion()

    def _olvidar_sesion(self) -> None:
        self.usuario, self.token, self.turno = "", "", None
        self._terminadas.clear()
        self._sin_confirmar.clear()

    def _cerrado(self) -> ErrorDeJuego:
        return self._fallo or ErrorDeJuego(
            "sin_conexion", "La conexión está cerrada. Vuelve a entrar con: conectar"
        )


def _leer(trama: str | bytes) -> Datos:
    """A frame's object. Anything else is ignored, like a field that we do not know."""
    try:
        mensaje = orjson.loads(trama)
    except orjson.JSONDecodeError:
        return {}
    return mensaje if isinstance(mensaje, dict) else {}


def _entre_comillas(texto: str) -> str:
    return '"' + texto.replace('"', '""') + '"'
