"""Deciding pairings by hand, and closing. Call these inside a write with the tournament's lock.

`por` is the organiser who orders it: see `mandos.anular`.
"""

from django.db.models import Q, QuerySet
from django.utils import timezone

from batallas.motor import estado as motor
from batallas.motor.dirigidos import Mando
from batallas.partida import mandos
from nucleo.bd import sql
from torneos import consultas
from torneos.models import Cruce, Inscrito, Torneo
from torneos.reglas import clasificacion, conducta
from torneos.reglas.cuadro import Estado, Fase, Motivo, hubo_batalla


def cerrar(torneo: Torneo, estado: Estado, por: int | None = None) -> Torneo:
    """A running battle goes on as any other. A paused one is void: its players may be gone."""
    if torneo.estado == Estado.PAUSADO:
        mandos.anular(consultas.batallas_de(torneo), por)
    else:
        mandos.dar(consultas.batallas_de(torneo), Mando.SOLTAR)
    ahora, abiertos = timezone.now(), torneo.cruces.exclude(fase=Fase.TERMINADO)
    abiertos.update(fase=Fase.TERMINADO, desde=ahora, motivo=Motivo.INTERRUMPIDO)
    torneo.anotar(estado=estado.value, desde=ahora, cerrado=ahora, pausado_por="", parar=False)
    recontar(torneo)
    return torneo


def recontar(torneo: Torneo) -> None:
    """After a result has changed. A finished tournament's places are stored again."""
    torneo.anotar()
    if torneo.estado != Estado.TERMINADO:
        return
    # A bye counts only in a round whose pairings were all decided.
    descansos, con_rival = torneo.cruces.filter(otro=None), torneo.cruces.exclude(otro=None)
    cortadas = con_rival.filter(motivo=Motivo.INTERRUMPIDO).values("ronda")
    descansos.filter(ronda__in=cortadas).update(ganador=None, motivo=Motivo.INTERRUMPIDO)
    for descanso in descansos.filter(ganador=None).exclude(ronda__in=cortadas):
        descanso.ganador_id, descanso.motivo = descanso.uno_id, Motivo.DESCANSO
        descanso.save()
    lugares = [
        (fila.puesto, fila.desempate, fila.podio, fila.jugador)
        for fila in clasificacion.calcular(consultas.cuadro_de(torneo))
    ]
    sql.actualizar(Inscrito, ["puesto", "desempate", "podio"], lugares)


def dar_por_perdido(
    cruces: QuerySet[Cruce], inscrito: Inscrito, motivo: Motivo, por: int | None
) -> None:
    """The one of `cruces` that this player is in, if any."""
    suyo = cruces.filter(Q(uno=inscrito) | Q(otro=inscrito))
    if cruce := suyo.first():
        decidir(suyo, cruce.otro if cruce.uno_id == inscrito.pk else cruce.uno, motivo, por)


def decidir(
    cruces: QuerySet[Cruce], ganador: Inscrito | None, motivo: Motivo, por: int | None = None
) -> None:
    """A running battle is void, since nobody won it. A miss stays a miss."""
    en_juego = list(cruces.filter(fase=Fase.JUGANDO).values_list("batalla", flat=True))
    sql.bloquear(*map(mandos.cerrojo, en_juego))  # Or one could be settled under these reads.
    marchas = mandos.marchas(en_juego)
    mandos.anular(en_juego, por)
    for cruce in cruces.all():
        if marcha := marchas.get(cruce.batalla_id or 0):
            cruce.falto_uno, cruce.falto_otro = (
                jugador != ganador and conducta.falto(marcha.jugadas, lado, motor.Motivo.NULA)
                for lado, jugador in enumerate((cruce.uno, cruce.otro))
            )
            cruce.regalado = not conducta.eligio(marcha.jugadas, int(ganador == cruce.uno))
        elif not hubo_batalla(cruce.batalla_id, cruce.motivo, cruce.regalado):
            cruce.regalado = True
        elif cruce.ganador != ganador:
            cruce.regalado = False
        if cruce.fase != Fase.TERMINADO:
            cruce.fase, cruce.desde = Fase.TERMINADO, timezone.now()
        cruce.ganador, cruce.motivo = ganador, motivo
        cruce.save()
