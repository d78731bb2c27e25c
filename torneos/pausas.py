"""Stopping a tournament and its battles. Call these inside a write that has its lock."""

from django.utils import timezone

from batallas.motor.dirigidos import Mando
from batallas.partida import mandos
from torneos import consultas, sondeo
from torneos.models import Torneo
from torneos.reglas.cuadro import Estado, Fase, Pausa


def pausar(torneo: Torneo, por: Pausa) -> None:
    """No battle starts or goes on, no absence counts, and the minutes of `continuo` stop."""
    if torneo.estado != Estado.PAUSADO:
        torneo.anotar(estado=Estado.PAUSADO.value, desde=timezone.now())
    torneo.anotar(pausado_por=por.value)
    mandos.dar(consultas.batallas_de(torneo), Mando.PAUSAR)


def reanudar(torneo: Torneo) -> None:
    ahora = timezone.now()
    torneo.anotar(
        estado=Estado.EN_CURSO.value,
        desde=ahora,
        hasta=torneo.hasta and torneo.hasta + (ahora - torneo.desde),
        pausado_por="",
        # If the round has ended, this was the pause that was to follow it.
        parar=torneo.parar and torneo.cruces.exclude(fase=Fase.TERMINADO).exists(),
    )
    aguardar(torneo, torneo.aguarda)


def excusar_a_los_que_faltan(torneo: Torneo) -> None:
    """The organiser has seen who is there, and goes on without the rest."""
    faltan = [id for id, suya in sondeo.disponibles(torneo).items() if not suya.conectado]
    torneo.inscritos.filter(pk__in=faltan).update(excusado=True)
    torneo.anotar(aguarda=False)


def aguardar(torneo: Torneo, si: bool) -> None:
    torneo.anotar(aguarda=si)
    mandos.dar(consultas.batallas_de(torneo), Mando.ESPERAR if si else Mando.SEGUIR)
