"""What tournaments do when a battle ends, or an account's name changes."""

from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from batallas.partida import mandos
from batallas.partida.actas import BatallaGuardada
from batallas.partida.liquidacion import Cierre
from batallas.senales import antes_de_una_que_cede, batalla_liquidada
from entrenadores import senales
from nucleo.errores import ErrorDeJuego
from torneos import consultas, marcha
from torneos.models import PROPOSITO, Inscrito, Torneo


@receiver(batalla_liquidada)
def anotar_en_su_cruce(acta: BatallaGuardada, cierre: Cierre, **_: Any) -> None:
    if acta.proposito == PROPOSITO:
        marcha.anotar_el_resultado(acta.id, cierre)
        mandos.olvidar(acta.id)


@receiver(antes_de_una_que_cede)
def guardar_a_quien_compite(entrenador_id: int, **_: Any) -> None:
    if consultas.compite(entrenador_id):
        raise ErrorDeJuego(
            "ya_en_torneo",
            "Tu torneo está en marcha, y te llamará en cualquier momento. Vuelve cuando termine.",
            409,
        )


@receiver(senales.renombrado)
def leer_de_nuevo_sus_torneos(entrenador_id: int, **_: Any) -> None:
    """No name is stored here, but the nodes and the file hold what they last read."""
    jugados = Inscrito.objects.filter(entrenador=entrenador_id).values("torneo")
    suyos = Torneo.objects.filter(Q(pk__in=jugados) | Q(organizador=entrenador_id))
    suyos.update(version=F("version") + 1)
