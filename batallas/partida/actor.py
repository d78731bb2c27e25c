"""One battle, one consumer, one mailbox.

Choices, deadlines and changes of connection are all messages, handled one at a time, so there are
no locks. Nothing is shown or kept in memory until it has been committed.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from random import Random
from time import perf_counter
from typing import Any, TypeVar

from channels.exceptions import StopConsumer

from batallas import reglamentos
from batallas.bots.lineas import elegir_linea
from batallas.motor import registro
from batallas.motor.estado import NULA, Accion, Desenlace, Jugada, Motivo, Posicion
from batallas.motor.relojes import Plazo, Relojes
from batallas.partida import actas, unicas
from batallas.partida.actas import BatallaAjena, BatallaGuardada, Publico
from batallas.partida.emision import Emision
from batallas.partida.liquidacion import Cierre, cerrojos, liquidar
from batallas.partida.mensajes import Orden
from batallas.presentacion import PresentadorBase
from batallas.reglamentos import Elecciones
from batallas.tactica.sucesos import Suceso
from entrenadores import catalogo, recibos, vigencia
from nodos.local import NodoLocal
from nodos.sesiones import Sesiones
from nucleo import metricas, protocolo
from nucleo.bd.sql import AVERIAS
from nucleo.carril import SOLICITANTE, Solicitante
from nucleo.consumidor import ConsumidorDirecto
from nucleo.errores import ErrorDeJuego, base_no_disponible
from nucleo.mensajes.batalla import (
    BatallaEnCurso,
    DeBatalla,
    EventoAusente,
    EventoEstado,
    EventoInicio,
    EventoRegreso,
    EventoReloj,
    Tiempos,
)
from nucleo.protocolo import Respuesta

_T = TypeVar("_T")
Buzon = asyncio.Queue[dict[str, Any]]
# Writes a surrender's receipt, inside the transaction that settles the battle.
Recibo = Callable[[], None] | None


class ConsumidorDeBatalla(ConsumidorDirecto):
    def __init__(
        self, nodo: NodoLocal, acta: BatallaGuardada, publico: Publico, buzon: Buzon
    ) -> None:
        self.nodo = nodo
        self.acta = acta
        self.buzon = buzon
        self._instantanea = instantanea = reglamentos.leer_instantanea(acta.instantanea)
        self._reglamento = reglamentos.de(instantanea)
        hasta_ahora = reglamentos.reconstruir(instantanea, acta.semilla, acta.jugadas)
        self.jugadas, self._unicas = acta.jugadas, acta.unicas
        self.estado = hasta_ahora.estado
        self.sucesos = hasta_ahora.sucesos
        self.elecciones = hasta_ahora.elecciones
        self.relojes = Relojes(acta.tiempo_turno, publico.conexiones, nodo.bucle.time())
        self._presentador = partial(self._reglamento.presentador, instantanea, acta.jugadores)
        self.emision = Emision(nodo, acta, self._presentador(protocolo.ya_escrita))
        self._lados = {entrenador: lado for lado, entrenador in acta.entrenadores.items()}
        self._alarma: asyncio.TimerHandle | None = None
        self._hora_de_alarma = 0.0
        self._terminada = False
        self._turno_entero = (Tiempos(segundos=acta.tiempo_turno),) * 2
        self._reloj: str | None = None  # What is left of a limit, to store with the log.

    async def ejecutar(self, publico: Publico, *, recuperada: bool) -> None:
        try:
            self._recibir(publico, empieza=not (recuperada or self.jugadas))
            await self._si_solo_decide_el_bot()
            self._poner_alarma()
            await self({"type": "batalla"}, self.buzon.get, None)
        finally:
            if self._alarma:
                self._alarma.cancel()

    # The mailbox's messages.

    async def batalla_orden(self, mensaje: dict[str, Any]) -> None:
        respuesta = None  # If this crashes, the player's node asks the rebuilt battle again.
        try:
            respuesta = await self._atender(mensaje["orden"])
        except ErrorDeJuego as error:
            respuesta = protocolo.fallo(error)
        except AVERIAS as error:
            respuesta = protocolo.fallo(base_no_disponible(error))
            raise
        finally:
            self.nodo.red.responder(mensaje["remite"], respuesta)
        if self._terminada or self.acta.dirigida:  # No order brings a plain clock's end nearer.
            self._seguir()

    async def batalla_revisar(self, mensaje: dict[str, Any]) -> None:
        await self._revisar()
        self._seguir()

    async def batalla_ceder(self, mensaje: dict[str, Any]) -> None:
        await self._terminar(self.estado, [], NULA, self.jugadas, self._unicas)
        self._seguir()

    async def batalla_alarma(self, mensaje: dict[str, Any]) -> None:
        self._alarma = None
        if self.relojes.proximo().cuando <= mensaje["hora"]:
            await self._revisar()
        cuando, plazo, lado = self.relojes.proximo()
        if cuando <= mensaje["hora"]:
            await self._vencer(plazo, lado, mensaje)
        self._seguir()

    async def _vencer(self, plazo: Plazo, lado: int, alarma: dict[str, Any]) -> None:
        if plazo is Plazo.TURNO:
            await self._jugar(self.elecciones, self._unicas, agotado=True)
        elif plazo is Plazo.GRACIA and alarma["entrando"]:
            self.relojes.prorrogar(lado, self.nodo.bucle.time())
        else:
            desenlace = NULA if plazo is Plazo.PAUSA else Desenlace(Motivo.ABANDONO, 1 - lado)
            await self._terminar(self.estado, [], desenlace, self.jugadas, self._unicas)

    def _seguir(self) -> None:
        if self._terminada:
            raise StopConsumer
        self._poner_alarma()

    # Playing.

    async def _atender(self, orden: Orden) -> Respuesta:
        lado = self._lados[orden.entrenador_id]
        if orden.nombre == "estado":
            if self.nodo.latido_atrasado:
                await self.nodo.esperar_un_latido()
            return protocolo.exito(self._situacion(lado, self._presentador()))
        resumen = orden.resumen
        if resumen and (turno := unicas.turno_de(self._unicas, lado, resumen)):
            estado, hecha = self._entonces(lado, turno)
            assert hecha
            return self._respuesta(estado, lado, hecha)
        if orden.nombre == "rendirse":
            return await self._rendirse(orden, lado)
        # Only an order with no key needs the guess: a key that is not here was not accepted.
        if orden.repetida and not resumen and (perdida := self._si_ya_se_hizo(orden, lado)):
            return perdida
        self._exigir_turno_abierto(orden, lado)
        accion = self._leer(self.estado, lado, orden)
        respuesta = self._respuesta(self.estado, lado, accion)
        elecciones = (accion, self.elecciones[1]) if lado == 0 else (self.elecciones[0], accion)
        con_esta = resumen and unicas.anotar(self._unicas, lado, resumen, self.estado.turno)
        await self._jugar(elecciones, con_esta or self._unicas, orden.acceso)
        return respuesta

    async def _rendirse(self, orden: Orden, lado: int) -> Respuesta:
        """Nobody else waits for a surrender to a bot, so it takes its turn like any command."""
        respuesta: Respuesta = protocolo.exito(DeBatalla(id_batalla=self.acta.id))
        desenlace, recibo = Desenlace(Motivo.RENDICION, 1 - lado), _recibo(orden, respuesta)
        antes = SOLICITANTE.set(Solicitante(orden.entrenador_id) if self.acta.bot else None)
        try:
            await self._terminar(
                self.estado, [], desenlace, self.jugadas, self._unicas, orden.acceso, recibo
            )
        finally:
            SOLICITANTE.reset(antes)
        return respuesta

    def _exigir_turno_abierto(self, orden: Orden, lado: int) -> None:
        abierto = self.estado.turno
        if orden.turno is not None and orden.turno != abierto:
            raise ErrorDeJuego(
                "turno_vencido",
                f"Esa orden era para el turno {orden.turno}, y se juega el {abierto}. Mira cómo va "
                "la batalla y elige de nuevo.",
            )
        if self._elegida(lado):
            raise ErrorDeJuego(
                "ya_elegiste",
                f"Ya elegiste en este turno. Espera a {self.acta.jugadores[1 - lado]}.",
            )

    def _si_ya_se_hizo(self, orden: Orden, lado: int) -> Respuesta | None:
        if orden.turno is None or not 1 <= orden.turno <= self.estado.turno:
            return None
        entonces, hecha = self._entonces(lado, orden.turno)
        if hecha and hecha is self._leer(entonces, lado, orden):
            return self._respuesta(entonces, lado, hecha)
        return None

    def _entonces(self, lado: int, turno: int) -> tuple[Posicion, Jugada | None]:
        return unicas.entonces(self._instantanea, self.acta.semilla, self.jugadas, lado, turno)

    def _elegida(self, lado: int) -> Jugada | None:
        eleccion = self.elecciones[lado]
        return None if eleccion is Accion.ESPERAR else eleccion

    def _leer(self, estado: Posicion, lado: int, orden: Orden) -> Jugada:
        return self._reglamento.leer_orden(estado, lado, orden.nombre, orden.argumento)

    def _respuesta(self, estado: Posicion, lado: int, accion: Jugada) -> Respuesta:
        return unicas.respuesta(self.acta.id, self.emision.presentador, estado, lado, accion)

    async def _jugar(
        self, elecciones: Elecciones, anotadas: str, acceso: str = "", *, agotado: bool = False
    ) -> None:
        """Commit these choices, and resolve the turn if they complete it."""
        (uno, otro), inicio = elecciones, perf_counter()
        if self.acta.bot and otro is None:
            otro = await self.nodo.base.pensar(self._eleccion_del_bot)
        if agotado:
            uno, otro = uno or Accion.TIEMPO_AGOTADO, otro or Accion.TIEMPO_AGOTADO
        jugadas = registro.anotar(self.jugadas, self.estado.turno, (uno, otro))
        if uno is None or otro is None:
            await self._guardar(jugadas, anotadas, acceso)
            self.elecciones = uno, otro
            return
        estado, sucesos = self._resolver(uno, otro)
        if estado.desenlace:
            await self._terminar(estado, sucesos, estado.desenlace, jugadas, anotadas, acceso)
            metricas.TURNOS.anotar(perf_counter() - inicio)
            return
        await self._guardar(jugadas, anotadas, acceso)
        self.estado, self.sucesos, self.elecciones = estado, sucesos, reglamentos.sin_elegir(estado)
        await self._abrir_turno()
        metricas.TURNOS.anotar(perf_counter() - inicio)
        await self._si_solo_decide_el_bot()

    async def _abrir_turno(self) -> None:
        self.relojes.nuevo_turno(self.nodo.bucle.time())
        self.emision.turno(self.estado, self.sucesos, self._turno_entero)

    def _resolver(self, uno: Jugada, otro: Jugada) -> tuple[Posicion, Sequence[Suceso]]:
        return self._reglamento.jugar(self.estado, (uno, otro), self.acta.semilla)

    async def _si_solo_decide_el_bot(self) -> None:
        """A bot chooses when the player does, so this is what makes it replace a fainted one."""
        if self.acta.bot and self.elecciones[0] is Accion.ESPERAR:
            await self._jugar(self.elecciones, self._unicas)

    def _eleccion_del_bot(self) -> Jugada:
        """Its dice come from the seed, so the node that adopts the battle chooses the same."""
        azar = Random(f"bot:{self.acta.semilla}:{self.estado.turno}")
        vista = self._presentador().vista(self.estado, 1)
        linea = elegir_linea(self.acta.bot, vista, azar, catalogo.vigente)
        nombre, _, argumento = linea.partition(" ")
        return self._reglamento.leer_orden(self.estado, 1, nombre, argumento)

    async def _guardar(self, jugadas: str, anotadas: str, acceso: str) -> None:
        mando = self._mando_conocido() if acceso else ""
        anotacion = actas.Anotacion(
            self.acta.id, self.nodo.id, jugadas, anotadas, self._reloj, acceso, mando
        )
        if not await self._con_latido_al_dia(
            self.nodo.base.agrupar(actas.guardar_varias, anotacion)
        ):
            if acceso:
                await self.nodo.base.consultar(partial(self._exigir_que_valga, acceso))
            raise BatallaAjena
        self.jugadas, self._unicas = jugadas, anotadas

    def _mando_conocido(self) -> str:
        return ""

    def _exigir_que_valga(self, acceso: str) -> None:
        """Raise if the database would now refuse this player's write."""
        vigencia.exigir(acceso)

    async def _terminar(
        self,
        estado: Posicion,
        sucesos: Sequence[Suceso],
        desenlace: Desenlace,
        jugadas: str,
        anotadas: str,
        acceso: str = "",
        recibo: Recibo = None,
    ) -> None:
        cierre = Cierre(desenlace, jugadas, estado, anotadas)

        def cerrar() -> Any:
            if acceso:
                self._exigir_que_valga(acceso)
            if recibo:
                recibo()
            return liquidar(self.acta, cierre, self.nodo.id, self.nodo.nombre)

        cuentas = await self._con_latido_al_dia(
            self.nodo.base.escribir(cerrar, de=cerrojos(self.acta))
        )
        self.estado, self._terminada = estado, True
        self.emision.fin(estado, sucesos, desenlace, cuentas)

    async def _con_latido_al_dia(self, espera: Awaitable[_T]) -> _T:
        """After a late heartbeat, wait for the next: another node may own this battle now."""
        resultado = await espera
        if self.nodo.latido_atrasado:
            await self.nodo.esperar_un_latido()
        return resultado

    # Who is connected, and the clocks.

    async def _revisar(self) -> None:
        publico = await self._con_latido_al_dia(
            self.nodo.base.consultar(partial(actas.publico, self.acta.id))
        )
        turno_desde, ya_estaban = self.relojes.turno_desde, self.emision.publico.jugadores
        ahora = self.nodo.bucle.time()
        self.relojes.actualizar(publico.conexiones, ahora)
        self.relojes.perdonar(self.nodo.ultima_averia)
        self._recibir(publico)
        if self.relojes.turno_desde != turno_desde:
            for lado, direccion in publico.jugadores.items():
                if ya_estaban.get(lado) == direccion:
                    self._mostrar_el_reloj(lado)

    def _tiempos(self, lado: int) -> Tiempos:
        return {"segundos": self.relojes.segundos_de_turno(self.nodo.bucle.time())}

    def _mostrar_el_reloj(self, lado: int) -> None:
        reloj: EventoReloj = {
            "evento": "reloj",
            "id_batalla": self.acta.id,
            "turno": self.estado.turno,
            **self._tiempos(lado),
        }
        self.emision.mostrar(lado, self.estado.turno, reloj)

    def _recibir(self, publico: Publico, *, empieza: bool = False) -> None:
        """Greet each new connection with the whole picture, and tell of the rival's comings."""
        antes, self.emision.publico = self.emision.publico, publico
        turno = self.estado.turno
        for lado, direccion in publico.jugadores.items():
            rival, recien_llegado = 1 - lado, antes.jugadores.get(lado) != direccion
            if recien_llegado:
                self.emision.mostrar(lado, turno, self._saludo(lado, empieza))
            id, nombre = self.acta.id, self.acta.jugadores[rival]
            if rival in publico.jugadores:
                if not recien_llegado and rival not in antes.jugadores:
                    regreso = EventoRegreso(evento="regreso", id_batalla=id, jugador=nombre)
                    self.emision.mostrar(lado, turno, regreso)
            elif rival in publico.conexiones and (recien_llegado or rival in antes.jugadores):
                self._mostrar_la_ausencia(lado)

    def _mostrar_la_ausencia(self, lado: int) -> None:
        """Of that side's rival."""
        ausente: EventoAusente = {
            "evento": "ausente",
            "id_batalla": self.acta.id,
            "jugador": self.acta.jugadores[1 - lado],
            "segundos": self.relojes.segundos_de_gracia(1 - lado, self.nodo.bucle.time()),
        }
        self.emision.mostrar(lado, self.estado.turno, ausente)

    def _saludo(self, lado: int, empieza: bool) -> EventoInicio | EventoEstado:
        situacion = self._situacion(lado, self.emision.presentador)
        if empieza:
            return EventoInicio({"evento": "inicio", **situacion})
        return EventoEstado({"evento": "estado", **situacion})

    def _situacion(self, lado: int, presentador: PresentadorBase[Any]) -> BatallaEnCurso:
        vista, eleccion = presentador.vista(self.estado, lado), self._elegida(lado)
        if eleccion:
            vista["acciones"] = []
        return {
            "id_batalla": self.acta.id,
            "nodo": self.nodo.nombre,
            "proposito": self.acta.proposito,
            "tiempo_turno": self.acta.tiempo_turno,
            **self._tiempos(lado),
            "elegido": eleccion is not None,
            "eleccion": presentador.accion(self.estado, lado, eleccion) if eleccion else None,
            "sucesos": presentador.sucesos(self.sucesos),
            **vista,
        }

    def _poner_alarma(self) -> None:
        """An alarm that rings early is harmless, so most turns leave the one that is set."""
        hora = self.relojes.proximo().cuando
        if self._alarma is None or hora < self._hora_de_alarma:
            if self._alarma:
                self._alarma.cancel()
            self._hora_de_alarma = hora
            self._alarma = self.nodo.bucle.call_at(hora, self._sonar, hora)

    def _sonar(self, hora: float) -> None:
        async def avisar() -> None:
            # A choice made in time may still be on the wire. It must reach the mailbox first.
            (cuando, plazo, lado), entrando = self.relojes.proximo(), False
            if cuando <= hora:
                await self.nodo.comprobar_la_red(hora)
            if cuando <= hora and plazo is Plazo.GRACIA:
                entrando = await self.nodo.parte(Sesiones).esta_entrando(self.acta.jugadores[lado])
            self.buzon.put_nowait({"type": "batalla.alarma", "hora": hora, "entrando": entrando})

        self.nodo.lanzar(avisar())


def _recibo(orden: Orden, respuesta: Respuesta) -> Recibo:
    if orden.unica is None:
        return None
    return partial(recibos.guardar, orden.entrenador_id, orden.unica, respuesta)
