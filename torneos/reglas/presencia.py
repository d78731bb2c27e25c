"""Who is there, and what a tournament does when its class leaves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum

from torneos.reglas.cuadro import Cuadro

SEGUNDOS_PARA_PAUSARSE = 10
MINUTOS_PARA_VOLVER = 10


class Disponibilidad(Enum):
    LISTO = "listo"
    RECIBIENDO = "recibiendo"  # The end of their last battle is on its way.
    OCUPADO = "ocupado"  # In a battle.
    SIN_EQUIPO = "sin_equipo"
    FUERA = "fuera"  # They left, or their node died and they have not come back.
    BAJA = "baja"  # The account is deactivated or deleted.

    @property
    def presente(self) -> bool:
        return self in (Disponibilidad.LISTO, Disponibilidad.RECIBIENDO)

    @property
    def conectado(self) -> bool:
        return self not in (Disponibilidad.FUERA, Disponibilidad.BAJA)


@dataclass(frozen=True, slots=True)
class Momento:
    ahora: datetime
    # The end of the last pause, or of the server's last fault. No absence counts before it.
    sin_tropiezos_desde: datetime
    disponibles: Mapping[int, Disponibilidad]
    fuera_desde: Mapping[int, datetime] = field(default_factory=dict)  # For each who is `FUERA`.


def fuera_desde(
    disponibles: Mapping[int, Disponibilidad], antes: Mapping[int, datetime], ahora: datetime
) -> dict[int, datetime]:
    fuera = (id for id, suya in disponibles.items() if suya is Disponibilidad.FUERA)
    return {id: antes.get(id, ahora) for id in fuera}


def se_van(cuadro: Cuadro, momento: Momento) -> bool:
    """A quarter or more are offline."""
    fuera, todos = _contar(cuadro, momento)
    return fuera > 0 and 4 * fuera >= todos


def se_fueron(cuadro: Cuadro, momento: Momento) -> bool:
    """Over half have been offline for a while."""
    fuera, todos = _contar(cuadro, momento, SEGUNDOS_PARA_PAUSARSE)
    return 2 * fuera > todos


def volvieron(cuadro: Cuadro, momento: Momento) -> bool:
    """In time for a tournament that paused itself to go on by itself."""
    fuera, todos = _contar(cuadro, momento)
    return 2 * fuera <= todos and los_espera(cuadro, momento.ahora)


def los_espera(cuadro: Cuadro, ahora: datetime) -> bool:
    return ahora <= cuadro.desde + timedelta(minutes=MINUTOS_PARA_VOLVER)


def _contar(cuadro: Cuadro, momento: Momento, segundos: float = 0) -> tuple[int, int]:
    """Of those who still have something to play: how many have been offline that long, and all."""
    siguen = [id for id in cuadro.activos if not cuadro.eliminado(id)]
    if not cuadro.empareja_mas(momento.ahora):
        emparejados = {id for cruce in cuadro.abiertos for id in cruce.jugadores}
        siguen = [id for id in siguen if id in emparejados]
    siguen = [id for id in siguen if not cuadro.jugadores[id].excusado]
    antes = momento.ahora - timedelta(seconds=segundos)
    desde = (momento.fuera_desde[id] for id in siguen if id in momento.fuera_desde)
    return sum(cuando <= antes for cuando in desde), len(siguen)
