from typing import Any

from django.dispatch import receiver

from academia.ruta import intentos
from batallas.partida.actas import BatallaGuardada
from batallas.partida.liquidacion import Cierre
from batallas.senales import batalla_liquidada


@receiver(batalla_liquidada)
def anotar_en_su_intento(acta: BatallaGuardada, cierre: Cierre, **_: Any) -> None:
    if acta.proposito == intentos.PROPOSITO.nombre:
        intentos.anotar_el_resultado(acta.id, cierre.desenlace)
