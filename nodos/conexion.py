"""One socket's session, as commands see it."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from entrenadores import cuentas
from nodos.local import NodoLocal
from nucleo.carril import Solicitante
from nucleo.mensajes.eventos import Evento
from nucleo.protocolo import Peticion
from nucleo.web.canal import Canal

_T = TypeVar("_T")
_MENSAJE_GRANDE = 64 * 1024
# Of large messages, for all of a node's sockets together.
BYTES_POR_SEGUNDO_DEL_NODO = 16 * 1024 * 1024


class Enchufe(Protocol):
    """A player's socket. Sending never waits, so a slow client holds nobody up."""

    enviados: int  # Bytes so far, before compression.

    @property
    def abierto(self) -> bool: ...

    def enviar(self, texto: bytes) -> None: ...

    async def preparar(self, texto: bytes) -> None:
        """Compress it off the event loop, for an `enviar` that follows at once."""

    async def esperar_a_que_lea(self) -> None:
        """Return once the client is keeping up with what it is sent, or is gone."""

    def pedir_acuse(self, al_llegar: Callable[[], None]) -> None:
        """Call back once the client has received everything sent so far."""

    def cerrar(self, codigo: int) -> None: ...


class ConexionDeJugador:
    """The caller of every command. Apps below `nodos` name it by its protocol, `Sesion`."""

    def __init__(self, nodo: NodoLocal, enchufe: Enchufe, direccion_ip: str, canal: Canal) -> None:
        self.nodo = nodo
        self.enchufe = enchufe
        self.direccion_ip = direccion_ip
        self.canal = canal
        self.peticion = Peticion(None, "")  # The one being served.
        self.cerrado = False
        self.se_va = False  # The socket closes after this request's reply.
        self.olvidar_la_sesion()

    def olvidar_la_sesion(self) -> None:
        self.entrenador_id = 0
        self.usuario = ""
        self.token = ""
        self.conexion = 0
        self._notas: dict[type, Any] = {}

    @property
    def token(self) -> str:
        return self._token

    @token.setter
    def token(self, token: str) -> None:
        self._token = token
        self.acceso = cuentas.resumir(token)  # Every choice carries it.

    def notas(self, clase: type[_T]) -> _T:
        """What a game keeps in memory about this session. It starts as `clase()`."""
        notas: _T = self._notas.get(clase) or self._notas.setdefault(clase, clase())
        return notas

    def solicitante(self, orden: str = "") -> Solicitante:
        """Each account has a share. An address's visitors have one for each command, so that those
        who flood one command do not hold up a class that signs in from the same address.
        """
        if self.entrenador_id:
            return Solicitante(self.entrenador_id)
        return Solicitante((self.direccion_ip, orden), id(self))

    async def esperar_para_enviar(self, texto: bytes) -> None:
        """A large message waits until the node's last one has had the time that its size takes."""
        if len(texto) > _MENSAJE_GRANDE:
            salida, solicitante = self.nodo.salida, self.solicitante()
            await salida.entrar(solicitante)
            segundos = len(texto) / BYTES_POR_SEGUNDO_DEL_NODO if self.enchufe.abierto else 0
            self.nodo.bucle.call_later(segundos, salida.salir, solicitante, segundos)
            await self.enchufe.preparar(texto)

    def avisar(self, entrenador_id: int, evento: Evento) -> None:
        self.nodo.avisar(entrenador_id, evento)
