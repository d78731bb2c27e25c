"""What a battle's log says of how a player took part in it."""

from batallas.motor.estado import Accion, Motivo
from batallas.motor.limite import PLANTONES_PARA_PERDER, plantones
from batallas.motor.registro import SIN_ELEGIR

_NO_ES_ELEGIR = {Accion.ESPERAR.letra, Accion.TIEMPO_AGOTADO.letra, SIN_ELEGIR}


def eligio(jugadas: str, lado: int) -> bool:
    return bool(set(jugadas[lado::2]) - _NO_ES_ELEGIR)


def falto(jugadas: str, lado: int, motivo: Motivo) -> bool:
    """Someone who walks away from an open screen is as absent as someone who closes it."""
    if motivo is Motivo.RENDICION:
        return False
    seguidos = plantones(jugadas, lado)
    se_fue = motivo in (Motivo.ABANDONO, Motivo.NULA) and seguidos >= PLANTONES_PARA_PERDER
    return se_fue or (seguidos > 0 and not eligio(jugadas, lado))
