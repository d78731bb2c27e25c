"""A battle's events, each sent to the player who may see it."""

from collections.abc import Sequence
from typing import Any

from batallas.motor.estado import Desenlace, Posicion
from batallas.partida import entrega, finales
from batallas.partida.actas import BatallaGuardada, Publico
from batallas.partida.liquidacion import Liquidacion
from batallas.presentacion import PresentadorBase
from batallas.tactica.sucesos import Suceso
from nodos.local import NodoLocal
from nucleo.mensajes.batalla import EventoTurno, FinalEnNodo, Tiempos
from nucleo.mensajes.eventos import Evento
from nucleo.mensajes.sucesos import DatosDeSuceso


class Emision:
    __slots__ = ("_acta", "_id", "_nodo", "presentador", "publico")

    def __init__(
        self, nodo: NodoLocal, acta: BatallaGuardada, presentador: PresentadorBase[Any]
    ) -> None:
        self._nodo = nodo
        self._acta, self._id = acta, acta.id
        self.presentador = presentador
        self.publico = Publico({}, {})

    def mostrar(self, lado: int, turno: int, evento: Evento) -> None:
        if direccion := self.publico.jugadores.get(lado):
            entrega.mostrar(self._nodo, direccion, evento, self._id, turno)

    def turno(
        self, estado: Posicion, sucesos: Sequence[Suceso], tiempos: Sequence[Tiempos]
    ) -> None:
        contados = self.presentador.sucesos(sucesos)
        for lado in self.publico.jugadores:
            evento: EventoTurno = {
                "evento": "turno",
                "id_batalla": self._id,
                "sucesos": contados,
                **tiempos[lado],
                **self.presentador.vista(estado, lado),
            }
            self.mostrar(lado, estado.turno, evento)

    def fin(
        self,
        estado: Posicion,
        sucesos: Sequence[Suceso],
        desenlace: Desenlace,
        cuentas: Liquidacion,
    ) -> None:
        contados = self.presentador.sucesos(sucesos)
        final: FinalEnNodo = {
            **self.presentador.final(estado, desenlace),
            "nodo": self._nodo.nombre,
        }
        anunciar_el_fin(self._nodo, self._acta, final, contados, cuentas)


def anunciar_el_fin(
    nodo: NodoLocal,
    acta: BatallaGuardada,
    final: FinalEnNodo,
    sucesos: list[DatosDeSuceso],
    cuentas: Liquidacion,
) -> None:
    for lado, direccion in cuentas.publico.jugadores.items():
        evento = finales.evento(acta.id, acta.proposito, final, sucesos, cuentas.recompensas[lado])
        entrega.mostrar(nodo, direccion, evento, acta.id)
