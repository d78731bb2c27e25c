"""Settlement. Every ending goes through `liquidar`, in one transaction, once."""

from dataclasses import dataclass
from datetime import UTC, datetime

import orjson

from batallas import propositos, sentencias
from batallas.motor.estado import Desenlace, Motivo, Posicion
from batallas.motor.premios import Premio, sin_disputa
from batallas.motor.registro import ataco, turnos_resueltos
from batallas.partida import actas, disputa, mandos, unicas
from batallas.partida.actas import BatallaAjena, BatallaGuardada, Publico
from batallas.senales import batalla_liquidada
from entrenadores import hechos, monedero, progresion, reglas
from nucleo.bd import sql
from nucleo.mensajes.batalla import Recompensa


@dataclass(frozen=True, slots=True)
class Cierre:
    desenlace: Desenlace
    jugadas: str
    estado: Posicion | None  # None for a battle that is voided because it cannot be rebuilt.
    unicas: str | None = None  # With that of the last choice. None stands for those stored.

    @property
    def turnos(self) -> int:
        return self.estado.turno - 1 if self.estado else turnos_resueltos(self.jugadas)

    def ataco(self, lado: int) -> bool:
        return ataco(self.jugadas, lado)


@dataclass(frozen=True, slots=True)
class Liquidacion:
    recompensas: dict[int, Recompensa]  # By side.
    publico: Publico  # As of the commit: whoever signs in later finds their `FinPendiente`.


def cerrojos(acta: BatallaGuardada) -> list[sql.Cerrojo]:
    """What `liquidar` must have to itself."""
    return [*acta.entrenadores.values(), *([mandos.cerrojo(acta.id)] if acta.dirigida else [])]


def liquidar(acta: BatallaGuardada, cierre: Cierre, nodo_id: int, nodo: str) -> Liquidacion:
    # Only the owner can delete this row, and only once. That is the whole guarantee.
    if (guardadas := sentencias.quitar_de_en_curso(acta.id, nodo_id)) is None:
        raise BatallaAjena
    publico = actas.publico(acta.id)
    paga = not _sin_disputa(acta, cierre) or disputa.anotar(acta.id, acta.entrenadores.values())
    _contar_la_practica(acta, cierre)
    with sql.de_una_vez():
        unicas.archivar(acta.id, acta.entrenadores, cierre.unicas or guardadas)
        sentencias.vaciar_puestos(acta.id)
        _anotar_resultado(acta, cierre, nodo, paga)
        liquidacion = Liquidacion(_recompensar(acta, cierre, paga), publico)
    batalla_liquidada.send(None, acta=acta, cierre=cierre, liquidacion=liquidacion)
    return liquidacion


def _contar_la_practica(acta: BatallaGuardada, cierre: Cierre) -> None:
    """Before the rewards, so that their balance includes any task's prize."""
    for lado, id in acta.entrenadores.items():
        if acta.proposito == propositos.PRACTICA.nombre and lado == cierre.desenlace.ganador:
            hechos.anotar(id, hechos.PracticaGanada(acta.bot, acta.variante))


def _sin_disputa(acta: BatallaGuardada, cierre: Cierre) -> bool:
    ganador, estado = cierre.desenlace.ganador, cierre.estado
    if len(acta.entrenadores) < 2 or ganador is None or estado is None:
        return False
    perdedor = 1 - ganador
    debilitados = estado.salud[perdedor].count(0)
    return sin_disputa(cierre.desenlace.motivo, debilitados, cierre.ataco(perdedor))


def _anotar_resultado(acta: BatallaGuardada, cierre: Cierre, nodo: str, paga: bool) -> None:
    ganador = cierre.desenlace.ganador
    duracion = round(max(0.0, (datetime.now(UTC) - acta.creada).total_seconds()), 1)
    sentencias.anotar_resultado(
        acta.id,
        ganador="" if ganador is None else acta.jugadores[ganador],
        motivo=cierre.desenlace.motivo.value,
        nodo=nodo,
        duracion=duracion,
        turnos=cierre.turnos,
        resumen=_resumen(acta, cierre) + ("" if paga else " Sin disputa: no dio premio."),
        jugadas=cierre.jugadas,
    )


def _resumen(acta: BatallaGuardada, cierre: Cierre) -> str:
    cuando = "1 turno" if cierre.turnos == 1 else f"{cierre.turnos} turnos"
    lado, estado = cierre.desenlace.ganador, cierre.estado
    if lado is None or estado is None:
        return f"Batalla nula tras {cuando}."
    como = {
        Motivo.RENDICION: " por rendición",
        Motivo.ABANDONO: " por abandono",
        Motivo.TIEMPO: " por tiempo",
    }
    en_pie = ", ".join(estado.instantanea.equipos[lado][n].especie for n in estado.en_pie(lado))
    return (
        f"{acta.jugadores[lado]} venció a {acta.jugadores[1 - lado]}"
        f"{como.get(cierre.desenlace.motivo, '')} en {cuando}."
    ) + (f" En pie: {en_pie}." if en_pie else "")


def _recompensar(acta: BatallaGuardada, cierre: Cierre, paga: bool) -> dict[int, Recompensa]:
    ids, ganador, estado = acta.entrenadores, cierre.desenlace.ganador, cierre.estado
    if not ids:
        return {}
    elos = sentencias.elos(acta.variante, ids.values())
    puntos = None
    proposito = propositos.de(acta.proposito)
    if paga and ganador is not None and len(ids) == 2:
        puntos = reglas.puntos_de_elo(elos[ids[ganador]], elos[ids[1 - ganador]])
    recompensas: dict[int, Recompensa] = {}
    for lado, id in ids.items():
        elo = elos[id]
        ganado, cambio, progresos = Premio(), 0, []
        if paga and estado:
            ganado = proposito.premio(estado, cierre.desenlace, lado, cierre.ataco(lado))
        aviso = None if paga else disputa.SIN_PREMIO
        if paga and ganador is not None and not ganado.monedas:
            aviso = proposito.sin_premio
        if estado and ganado.xp:
            salieron = [
                estado.instantanea.equipos[lado][n].id for n in sorted(estado.salieron[lado])
            ]
            progresos = progresion.dar_experiencia(id, salieron, ganado.xp)
        if ganado.monedas:
            saldo = monedero.pagar(id, ganado.monedas, "batalla", str(acta.id))
        else:
            saldo = monedero.saldo(id)
        if puntos is not None:
            cambio = puntos if lado == ganador else -puntos
            sentencias.puntuar(acta.variante, id, cambio, gano=lado == ganador)
        recompensas[lado] = {
            "monedas": ganado.monedas,
            "saldo": saldo,
            "elo": cambio,
            "elo_nuevo": elo + cambio,
            "xp": ganado.xp,
            "pokemon": progresos,
            "sin_premio": aviso,
        }
        guardada = orjson.dumps(recompensas[lado]).decode()
        elo_nuevo = None if puntos is None else elo + cambio
        sentencias.anotar_participacion(id, acta.id, lado, elo_nuevo, guardada)
    return recompensas
