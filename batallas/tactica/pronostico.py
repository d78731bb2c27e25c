"""What a rival's move would do, found by using the move.

`/jugar/` has the same in `batalla/pronostico.js`, so that no turn pays for it on the server. A test
holds the two to the same answers.
"""

from typing import NamedTuple

from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.sucesos import Ataque
from batallas.tactica.azar import Dados
from batallas.tactica.campo import Campo
from batallas.tactica.estado import Estado
from batallas.tactica.movimiento import usar
from batallas.tactica.sucesos import Condicion, Etapa, Suceso


class Pronostico(NamedTuple):
    minimo: int
    maximo: int
    afecta: bool  # It would take health, give a status or change a stage.


def pronosticar(estado: Estado, cual: int, puesto: int) -> Pronostico:
    """Side 1's move, if it lands as things stand, on side 0's Pokémon at `puesto`."""
    flojo, fuerte = (_usar(estado, cual, puesto, n) for n in (PORCENTAJE_MINIMO, PORCENTAJE_MAXIMO))
    minimo, maximo = (sum(s.dano for s in uso if isinstance(s, Ataque)) for uso in (flojo, fuerte))
    cambia = any(isinstance(suceso, Condicion | Etapa) and suceso.lado == 0 for suceso in fuerte)
    return Pronostico(minimo, maximo, maximo > 0 or cambia)


def _usar(estado: Estado, cual: int, puesto: int, porcentaje: int) -> list[Suceso]:
    campo = Campo(estado)
    if puesto != estado.activos[0]:
        campo.cambiar(0, puesto, forzado=False)
    usar(campo, estado.instantanea.tabla, 1, cual, Dados(porcentaje, 0, 0, 0))
    return campo.sucesos
