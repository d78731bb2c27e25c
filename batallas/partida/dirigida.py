"""A battle whose starter may pause it or end it, and may have given it a limit."""

import time
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from batallas.motor import limite
from batallas.motor.dirigidos import CORTES, Mando, RelojesDirigidos
from batallas.motor.estado import NULA, Accion, Desenlace
from batallas.motor.relojes import Plazo
from batallas.partida import actas
from batallas.partida.actas import BatallaGuardada, Publico
from batallas.partida.actor import Buzon, ConsumidorDeBatalla
from batallas.partida.mensajes import Orden
from batallas.presentacion import PresentadorBase
from batallas.reglamentos import Elecciones
from nodos.local import NodoLocal
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import BatallaEnCurso, Tiempos
from nucleo.protocolo import Respuesta


class _OtroMando(Exception):
    """A player's write met an order that the battle had not yet read, and changed nothing."""


class BatallaDirigida(ConsumidorDeBatalla):
    relojes: RelojesDirigidos

    def __init__(
        self, nodo: NodoLocal, acta: BatallaGuardada, publico: Publico, buzon: Buzon
    ) -> None:
        super().__init__(nodo, acta, publico, buzon)
        saldo, ahora = limite.Saldo.inicial(acta.limite) if acta.limite else None, nodo.bucle.time()
        if acta.reloj:
            saldo, _ = limite.leer(acta.reloj)
        self.relojes = RelojesDirigidos(
            acta.tiempo_turno, publico.conexiones, ahora, saldo, self.elecciones
        )

    async def ejecutar(self, publico: Publico, *, recuperada: bool) -> None:
        self.relojes.mandar(await self._mando(), self.nodo.bucle.time())
        await super().ejecutar(publico, recuperada=recuperada)

    async def _atender(self, orden: Orden) -> Respuesta:
        """The node looks for orders twice a second, and no choice may slip in between.

        So a player's write checks the order itself. Only a request that will write nothing asks.
        """
        no_escribe = orden.nombre == "estado" or self.relojes.mando is Mando.PAUSAR
        if no_escribe and await self._mando() is not self.relojes.mando:
            await self._revisar()
        while not (self.relojes.mando in (Mando.ANULAR, *CORTES) and orden.nombre == "rendirse"):
            try:
                return await super()._atender(orden)
            except _OtroMando:
                await self._revisar()
        raise _decidida()

    def _mando_conocido(self) -> str:
        return self.relojes.mando.value

    def _exigir_que_valga(self, acceso: str) -> None:
        super()._exigir_que_valga(acceso)
        if actas.mando(self.acta.id) is not self.relojes.mando:
            raise _OtroMando

    def _exigir_turno_abierto(self, orden: Orden, lado: int) -> None:
        if self.relojes.mando.termina:
            raise _decidida()
        if self.relojes.mando is Mando.PAUSAR:
            raise ErrorDeJuego(
                "batalla_en_pausa",
                "La batalla está en pausa, y tu reloj también. Podrás elegir cuando siga.",
                409,
            )
        if self.elecciones[lado] is Accion.TIEMPO_AGOTADO:
            raise ErrorDeJuego(
                "turno_vencido", "Se te acabó el tiempo de este turno. Elige en el siguiente."
            )
        super()._exigir_turno_abierto(orden, lado)

    async def _vencer(self, plazo: Plazo, lado: int, alarma: dict[str, Any]) -> None:
        if plazo is Plazo.TURNO:
            await self._agotar(self.relojes.agotados(alarma["hora"]))
        elif plazo is Plazo.LIMITE:
            desenlace = self._por_salud(alarma["hora"])
            await self._terminar(self.estado, [], desenlace, self.jugadas, self._unicas)
        elif plazo is not Plazo.ESPERA:
            await super()._vencer(plazo, lado, alarma)

    def _por_salud(self, hora: float) -> Desenlace:
        if (mando := self.relojes.mando) in CORTES:
            desenlace = limite.por_salud(self.estado, None)
            return NULA if desenlace.ganador == CORTES.index(mando) else desenlace
        return limite.por_salud(self.estado, self.relojes.saldo_a_las(hora))

    async def _agotar(self, lados: list[int]) -> None:
        """One side's time may run out while its rival still has some."""
        turno = self.estado.turno
        uno, otro = (
            Accion.TIEMPO_AGOTADO if lado in lados else eleccion
            for lado, eleccion in enumerate(self.elecciones)
        )
        await self._jugar((uno, otro), self._unicas)
        if not self._terminada and self.estado.turno == turno:
            for lado in lados:
                self.emision.mostrar(lado, turno, self._saludo(lado, empieza=False))

    async def _jugar(
        self, elecciones: Elecciones, anotadas: str, acceso: str = "", *, agotado: bool = False
    ) -> None:
        antes = copy(self.relojes)
        self.relojes.perdonar(self.nodo.ultima_averia)
        self.relojes.anotar(elecciones, self.nodo.bucle.time())
        self._anotar_el_saldo(turno_nuevo=None not in elecciones)
        try:
            await super()._jugar(elecciones, anotadas, acceso)
        except (ErrorDeJuego, _OtroMando):  # The choice was not written.
            self.relojes = antes
            raise

    async def _abrir_turno(self) -> None:
        self.relojes.abrir_turno(self.elecciones, self.nodo.bucle.time())
        self.emision.turno(self.estado, self.sucesos, (self._tiempos(0), self._tiempos(1)))
        if desenlace := self.relojes.planton():
            await self._terminar(self.estado, [], desenlace, self.jugadas, self._unicas)

    async def _revisar(self) -> None:
        relojes, mando = self.relojes, await self._mando()
        antes, en_pausa = (relojes.turno_desde, relojes.parados), relojes.mando is Mando.PAUSAR
        presentes = self.emision.publico.jugadores
        await super()._revisar()
        revisados = relojes.turno_desde, relojes.parados
        relojes.mandar(mando, self.nodo.bucle.time())
        if (relojes.turno_desde, relojes.parados) == antes and en_pausa is (mando is Mando.PAUSAR):
            return
        if relojes.saldo:
            self._anotar_el_saldo()
            await self._guardar(self.jugadas, self._unicas, "")
        if mando.termina:
            return
        if en_pausa is not (mando is Mando.PAUSAR):
            self._saludar_de_nuevo()
        elif relojes.parados is not antes[1]:
            self._contar_la_espera(presentes.keys(), avisados=revisados[0] != antes[0])

    def _saludar_de_nuevo(self) -> None:
        """As after a change of node, so a program that knows of no pause chooses again."""
        publico = self.emision.publico
        self.emision.publico = replace(publico, jugadores={})
        self._recibir(publico)

    def _contar_la_espera(self, lados: Iterable[int], *, avisados: bool) -> None:
        for lado in lados:
            if not avisados:
                self._mostrar_el_reloj(lado)
            if 1 - lado not in self.emision.publico.jugadores:
                self._mostrar_la_ausencia(lado)

    async def _mando(self) -> Mando:
        return await self.nodo.base.consultar(partial(actas.mando, self.acta.id))

    def _anotar_el_saldo(self, *, turno_nuevo: bool = False) -> None:
        """The next write of the log takes it along."""
        relojes = self.relojes
        if relojes.saldo:
            pasados = 0 if turno_nuevo else self.nodo.bucle.time() - relojes.turno_desde
            hora = None if relojes.parados else time.time() - pasados
            self._reloj = limite.escribir(relojes.saldo, hora)

    def _tiempos(self, lado: int) -> Tiempos:
        relojes, ahora = self.relojes, self.nodo.bucle.time()
        tiempos: Tiempos = {"segundos": relojes.segundos_de(lado, ahora)}
        if saldo := relojes.saldo_a_las(ahora):
            propio, rival = (round(saldo.cuentas[n].banco, 1) for n in (lado, 1 - lado))
            tiempos["reloj"] = {"limite": round(saldo.limite, 1), "propio": propio, "rival": rival}
        if relojes.parados:
            tiempos["parado"] = "pausa" if relojes.mando is Mando.PAUSAR else "espera"
        return tiempos

    def _situacion(self, lado: int, presentador: PresentadorBase[Any]) -> BatallaEnCurso:
        situacion = super()._situacion(lado, presentador)
        if self.relojes.mando is Mando.PAUSAR:
            situacion["acciones"] = []
        return situacion


def _decidida() -> ErrorDeJuego:
    return ErrorDeJuego("sin_batalla", "Quien organiza acaba de dar por terminada esta batalla.")
