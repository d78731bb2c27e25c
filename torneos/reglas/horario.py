"""How long a tournament can still take. `static/torneos/plan.js` works the other way round."""

from datetime import datetime

from torneos.reglas.arbitro import SEGUNDOS_PARA_LLEGAR, proxima_ronda
from torneos.reglas.cuadro import Cuadro, Estado, Fase, Sistema, rondas_para


def como_mucho(cuadro: Cuadro, ahora: datetime, en_juego: float) -> float | None:
    """Seconds to its end if it goes on from now with no pause, and every battle reaches its limit.

    `en_juego` is what the longest running battle has left. None if nothing bounds it.
    """
    if not cuadro.limite or cuadro.liga or cuadro.estado.cerrado:
        return None
    cruce = SEGUNDOS_PARA_LLEGAR + cuadro.limite  # A player may come at the last second.
    abiertos = cruce if any(c.fase is Fase.PENDIENTE for c in cuadro.abiertos) else en_juego
    if cuadro.sistema is Sistema.CONTINUO:
        quedan = cuadro.segundos_de_continuo(ahora)
        return quedan + cruce if quedan else abiertos
    rondas = (cuadro.rondas or rondas_para(len(cuadro.activos))) - cuadro.ronda
    if cuadro.abiertos:
        return abiertos + rondas * (cuadro.pausa + cruce)
    proxima = proxima_ronda(cuadro) if cuadro.estado is Estado.EN_CURSO else None
    descanso = max(0.0, (proxima - ahora).total_seconds()) if proxima else 0
    return max(0.0, descanso + rondas * (cuadro.pausa + cruce) - cuadro.pausa)
