"""A bot on a server: in matchmaking, or in a tournament."""

import asyncio
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

from batallas.combate import ORDENES
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import EventoEstado, EventoFin, EventoInicio, EventoTurno, Vista
from nucleo.mensajes.cuenta import PERFIL
from nucleo.mensajes.firma import Firma, M
from nucleo.mensajes.torneos import TORNEO, UNIRSE_TORNEO
from nucleo.nombres import citar, limpiar, plegar
from pokebatalla.bots.catalogo import leer_catalogo
from pokebatalla.cliente import Cliente, Evento, Respuesta
from pokebatalla.consola.hilos import en_hilo
from taller import jugadores
from taller.fuente import Bot, Falta, FaltaDeBot
from taller.jugadores import SEGUNDOS_PARA_CARGAR, Jugador
from taller.obrero import Interrumpido, Obrero, Vigia

# A bot that cannot finish a battle would hand out Elo for ever.
MAXIMO_DE_FALTAS_SEGUIDAS = 3
_SEGUNDOS_ENTRE_CONSULTAS = 5
_MINIMO_PARA_PENSAR = 2  # A turn that is found nearly over must not pass for a hang.
_CULPAS_DEL_BOT = {
    *("argumentos_invalidos", "fuera_de_fase", "mensaje_invalido", "orden_desconocida"),
    *("movimiento_agotado", "movimiento_desconocido"),
    *("pokemon_activo", "pokemon_debilitado", "pokemon_desconocido"),
}
_CERRADOS = ("terminado", "cancelado")
_FUERA = ("ausente", "expulsado", "retirado")
_PASAJEROS = {"base_no_disponible", "batalla_no_responde", "demasiadas_ordenes"}


class Mente:
    """A bot in a process of its own, loaded once, so that it can remember."""

    def __init__(self, bot: Bot, obrero: Obrero) -> None:
        self.bot, self._obrero = bot, obrero

    def cargar(self) -> None:
        """Raises `FaltaDeBot`."""
        self.elegir(None, 0)

    def elegir(self, vista: Vista | None, segundos: float) -> tuple[str, int | None]:
        """Its answer, and the line that gave it. Raises `FaltaDeBot`."""
        try:
            [respuesta] = self._obrero.hacer(_responder, self.bot, vista, segundos)
        except Interrumpido as corte:
            respuesta = corte.falta([self.bot])
        if isinstance(respuesta, Falta):
            raise FaltaDeBot(respuesta)
        return respuesta


@cache
def _cargado(bot: Bot) -> Jugador:
    jugador = jugadores.crear(bot, leer_catalogo())
    with _con_eco(jugador):
        jugador.cargar(secrets.randbits(64))
    return jugador


@contextmanager
def _con_eco(jugador: Jugador) -> Iterator[None]:
    try:
        yield
    finally:
        print(jugador.impreso, end="", file=sys.stderr, flush=True)


def _responder(
    vigia: Vigia, bot: Bot, vista: Vista | None, segundos: float
) -> Iterator[tuple[str, int | None] | Falta]:
    try:
        vigia.dar(SEGUNDOS_PARA_CARGAR, 0, 0)
        jugador, respuesta = _cargado(bot), ""
        if vista:
            vigia.dar(segundos, 0, vista["turno"])
            with _con_eco(jugador):
                respuesta = jugador.elegir(vista, secrets.randbits(64), segundos)
        yield respuesta, jugador.linea
    except FaltaDeBot as error:
        yield error.falta


class Participante:
    """Plays every battle that reaches a signed-in client. `decir` takes each line for the user."""

    def __init__(self, cliente: Cliente, mente: Mente, decir: Callable[[str], None]) -> None:
        self._cliente, self._mente, self._decir = cliente, mente, decir
        self._batalla: int | None = None
        self._con_falta: list[int] = []  # The latest battles, as long as each had one.

    async def buscar(self, variante: str) -> None:
        """Until it is cancelled."""
        await self._conseguir_pokemon()
        self._decir(f"{self._quien()} busca rival en {variante}. Para terminar: Ctrl-C")
        while len(self._con_falta) < MAXIMO_DE_FALTAS_SEGUIDAS:
            # Asking again keeps its place, and gets it back if a node's death lost it.
            respuesta = await self._pedir(f"buscar_batalla variante={variante}")
            if respuesta.error not in ("", "en_batalla"):
                raise ErrorDeJuego(respuesta.error, respuesta.mensaje)
            await self._jugar_lo_que_llegue()
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"El bot ha fallado en {MAXIMO_DE_FALTAS_SEGUIDAS} batallas seguidas. Corrígelo, y "
            f"pruébalo sin servidor con la orden: enfrentar … --variante {variante}",
        )

    async def competir(self, torneo: str) -> None:
        """Until that tournament ends, and with it the battle that the bot is in."""
        await self._conseguir_pokemon()
        datos, dicho = await self._exigir(TORNEO, torneo), ""
        if datos["estado"] not in _CERRADOS:
            await self._exigir(UNIRSE_TORNEO, torneo)
            self._decir(
                f"{self._quien()} juega el torneo {citar(datos['nombre'])}, en "
                f"{datos['variante']}. Para terminar: Ctrl-C"
            )
        while datos["estado"] not in _CERRADOS or self._batalla:
            await self._jugar_lo_que_llegue()
            datos = await self._exigir(TORNEO, torneo)
            if datos["estado"] in _CERRADOS or self._batalla:
                continue
            if datos["tu"] is None or datos["tu"]["situacion"] in _FUERA:
                await self._exigir(UNIRSE_TORNEO, torneo)  # If it was expelled, this says so.
            elif dicho != (dicho := datos["tu"]["mensaje"]):
                self._decir(limpiar(dicho))
        final = f"Torneo {datos['estado']}."
        if datos["estado"] == "terminado" and (lugar := datos["tu"]):
            puesto = f"{lugar['puesto']} de {len(datos['clasificacion'])}"
            final += f" Puesto: {puesto}. Puntos: {lugar['puntos']}."
        self._decir(final)

    def _quien(self) -> str:
        return f"{self._cliente.usuario}, con el bot {self._mente.bot.nombre},"

    async def _conseguir_pokemon(self) -> None:
        perfil = await self._cliente.llamar(PERFIL)
        if perfil["sobres_pendientes"] and not perfil["inventario"]["total"]:
            await self._pedir("abrir_sobre ultimo")

    async def _jugar_lo_que_llegue(self) -> None:
        """Returns when the bot's situation may have changed, or after a quiet while."""
        eventos = self._cliente.eventos()
        with suppress(TimeoutError):
            while True:
                async with asyncio.timeout(None if self._batalla else _SEGUNDOS_ENTRE_CONSULTAS):
                    evento = await anext(eventos, None)
                if evento is None:
                    raise ErrorDeJuego("sin_conexion", "El servidor ha cerrado la conexión.")
                await self._atender(evento)
                if evento["evento"] in ("fin", "torneo", "reconectado"):
                    return

    async def _atender(self, evento: Evento) -> None:
        match evento["evento"]:
            case "inicio" | "turno" | "estado":
                await self._responder(evento)
            case "fin":
                self._terminar(evento)
            case "reconectado":
                self._batalla = None  # If it goes on, its `estado` is on the way.
                self._decir(f"Se perdió la conexión, y sigue en {evento['url']}.")
            case "desplazado" | "sin_sesion":
                raise ErrorDeJuego("sin_sesion", evento["mensaje"])

    async def _responder(self, vista: EventoInicio | EventoTurno | EventoEstado) -> None:
        self._batalla = vista["id_batalla"]
        if not vista["acciones"]:
            return
        segundos = max(vista["segundos"], _MINIMO_PARA_PENSAR)
        try:
            linea, numero = await en_hilo(lambda: self._mente.elegir(vista, segundos))
            if plegar(linea).partition(" ")[0] not in ORDENES:
                porque = 'No es una acción: elige una de vista["acciones"].'
            elif (respuesta := await self._pedir(plegar(linea))).error in _CULPAS_DEL_BOT:
                porque = respuesta.mensaje
            else:
                return
            falta = self._mente.bot.disparate(repr(linea), porque, vista["turno"], numero)
        except FaltaDeBot as error:
            falta = error.falta
        if self._batalla not in self._con_falta:
            self._con_falta.append(self._batalla)
            self._decir(f"{falta}\nPor eso se rinde en la batalla {self._batalla}.")
        # Thinking takes time, and by now the open battle may be the next one.
        situacion = await self._pedir("estado")
        if situacion.datos.get("id_batalla") == self._batalla:
            await self._pedir("rendirse")

    def _terminar(self, fin: EventoFin) -> None:
        self._batalla = None
        if fin["id_batalla"] not in self._con_falta:
            self._con_falta.clear()
        yo = self._cliente.usuario
        rival = next(jugador for jugador in fin["jugadores"] if jugador != yo)
        resultado = {yo: "victoria", None: "nula"}.get(fin["ganador"], "derrota")
        self._decir(
            limpiar(
                f"Batalla {fin['id_batalla']}: {resultado} contra {rival}. "
                f"Turnos: {fin['turnos']}. {self._cliente.url}{fin['enlace']}"
            )
        )

    async def _exigir(self, firma: Firma[M], argumento: str) -> M:
        respuesta = await self._pedir(f"{firma.nombre} {argumento}")
        if (datos := respuesta.de(firma)) is None:
            raise ErrorDeJuego(respuesta.error, respuesta.mensaje)
        return datos

    async def _pedir(self, linea: str) -> Respuesta:
        """Again and again, while the trouble is the server's."""
        unica = secrets.token_urlsafe(12)
        while (respuesta := await self._cliente.pedir(linea, unica=unica)).error in _PASAJEROS:
            await asyncio.sleep(1)
        return respuesta
