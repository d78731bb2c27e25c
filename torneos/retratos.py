"""Each process reads a tournament once for each version, however many ask for it."""

import threading

from nucleo.bd import sql
from torneos import consultas, sondeo
from torneos.models import Torneo
from torneos.presentacion import Retrato

_MAXIMO = 256
# By `identidad`, the least recently used first.
_leidos: dict[str, tuple[tuple[object, ...], Retrato]] = {}
_cerrojo = threading.Lock()


def de(torneo_id: int) -> Retrato | None:
    """None if it is gone. Not for a write transaction, whose reading may be rolled back."""
    if (huella := sondeo.huella(torneo_id)) is None:
        return None
    with _cerrojo:
        leida, retrato = _leidos.pop(huella[0], (None, None))
        if retrato is None or leida != huella:
            torneo = Torneo.objects.select_related("organizador").filter(pk=torneo_id).first()
            if torneo is None:
                return None
            retrato = Retrato(torneo)
        _leidos[huella[0]] = huella, retrato
        if len(_leidos) > _MAXIMO:
            del _leidos[next(iter(_leidos))]
        return retrato


def para(entrenador_id: int, torneo_id: int, pase: str = "") -> Retrato:
    """One that this trainer, or whoever gave `pase`, may see. Its players ask every second."""
    retrato = de(torneo_id) if torneo_id < sql.SIN_LIMITE else None
    if retrato and any(j.entrenador_id == entrenador_id for j in retrato.cuadro.jugadores.values()):
        return retrato
    torneo = retrato.torneo if retrato else consultas.buscar(torneo_id)
    consultas.exigir_visible(entrenador_id, torneo, pase)
    return retrato or Retrato(torneo)
