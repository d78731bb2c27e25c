"""The proof that a problem has one answer. The solver is on side 0.

Choices are simultaneous, so every figure here is a floor: the chance that one side can make sure
of, though the other sees each of its choices first, every damage roll goes against it, and a
battle that outlasts the horizon counts as lost. The solver's ceiling is 1 less the rival's floor.
"""

from collections.abc import Hashable
from math import inf
from typing import cast

from academia.problemas.ramas import Curso, Par, Tramo, ramas
from batallas.motor.azar import PORCENTAJE_MINIMO
from batallas.motor.estado import Accion, Fase
from batallas.tactica.dano import dano, factor_de_tipo
from batallas.tactica.estado import ATAQUE, DEFENSA, Estado
from batallas.tactica.turno import MAXIMO_DE_TURNOS

HORIZONTE = 6  # Turns of `Fase.ACCION`, the problem's own included.
GANA = 0.9  # The answer's floor.
PIERDE = 0.6  # Every other action's ceiling.
MARGEN = 1e-9  # For the rounding of sums of floats.


class Agotada(Exception):
    """The search has tried all the turns that it was allowed."""


class Nudo:
    """A range of states, and what has been worked out about it."""

    __slots__ = ("estado", "ordenadas", "salidas", "suelos", "tramo")

    def __init__(self, tramo: Tramo) -> None:
        self.tramo, self.estado = tramo, tramo.estado
        self.ordenadas: dict[int, list[Accion]] = {}
        self.salidas: dict[str, list[tuple[float, Nudo, Curso]]] = {}
        self.suelos: dict[tuple[int, int], float] = {}

    def acciones(self, lado: int) -> list[Accion]:
        if lado not in self.ordenadas:
            self.ordenadas[lado] = por_instinto(self.estado, lado)
        return self.ordenadas[lado]


class Prueba:
    """One position's search. With `presupuesto`, it raises `Agotada` after that many turns."""

    def __init__(self, estado: Estado, presupuesto: float = inf) -> None:
        if estado.jugados + HORIZONTE >= MAXIMO_DE_TURNOS:
            raise ValueError("The search does not follow a battle to its limit of turns.")
        self.presupuesto = presupuesto
        self._nudos: dict[Hashable, Nudo] = {}
        self.raiz = self._nudo(Tramo(estado, estado.salud))

    def gana(self, accion: Accion, horizonte: int = HORIZONTE) -> int | None:
        """The fewest turns in which `accion` is shown to win, whatever the rival does."""
        for turnos in range(1, horizonte + 1):
            if self.con(self.raiz, 0, accion, turnos, GANA - 2 * MARGEN) >= GANA - MARGEN:
                return turnos
        return None

    def pierde(self, accion: Accion, horizonte: int = HORIZONTE) -> int | None:
        """The fewest turns in which some reply is shown to hold `accion` down to `PIERDE`."""
        falta = 1 - PIERDE - MARGEN
        for turnos in range(1, horizonte + 1):
            for replica in self.raiz.acciones(1):
                if self.tras(self.raiz, 1, (accion, replica), turnos, falta - MARGEN) >= falta:
                    return turnos
        return None

    def suelo(self, nudo: Nudo, lado: int, turnos: int) -> float:
        """The chance of winning within `turnos` that `lado` can make sure of."""
        estado = nudo.estado
        if estado.desenlace:
            return float(estado.desenlace.ganador == lado)
        if turnos < len(estado.en_pie(1 - lado)):  # A side loses one Pokémon a turn at most.
            return 0.0
        if (lado, turnos) not in nudo.suelos:
            mejor = self.suelo(nudo, lado, turnos - 1)
            for accion in nudo.acciones(lado):
                if mejor > 1 - MARGEN:
                    break
                mejor = max(mejor, self.con(nudo, lado, accion, turnos, mejor))
            nudo.suelos[lado, turnos] = mejor
        return nudo.suelos[lado, turnos]

    def con(self, nudo: Nudo, lado: int, accion: Accion, turnos: int, corte: float = 0) -> float:
        """`suelo`, if `lado` chooses `accion`. A result of `corte` or less may be too low."""
        peor = 1.0
        for replica in nudo.acciones(1 - lado):
            peor = min(peor, self.tras(nudo, lado, emparejar(lado, accion, replica), turnos, corte))
            if peor <= corte:
                return 0.0
        return peor

    def tras(self, nudo: Nudo, lado: int, par: Par, turnos: int, corte: float = 0) -> float:
        """`suelo`, once both have chosen. `corte` is as in `con`."""
        salidas, quedan = self.salidas(nudo, par), restantes(nudo, turnos)
        total, por_ver = 0.0, sum(salida[0] for salida in salidas)
        for probabilidad, hijo, _ in salidas:
            if total + por_ver <= corte:
                break
            total += probabilidad * self.suelo(hijo, lado, quedan)
            por_ver -= probabilidad
        return total

    def salidas(self, nudo: Nudo, par: Par) -> list[tuple[float, Nudo, Curso]]:
        """The likeliest first."""
        letras = par[0].letra + par[1].letra
        if letras not in nudo.salidas:
            self.presupuesto -= 1
            if self.presupuesto < 0:
                raise Agotada
            juntas: dict[tuple[Nudo, Curso], float] = {}
            for probabilidad, tramo, curso in ramas(nudo.tramo, par):
                clave = self._nudo(tramo), curso
                juntas[clave] = juntas.get(clave, 0) + probabilidad
            salidas = [(probabilidad, *clave) for clave, probabilidad in juntas.items()]
            nudo.salidas[letras] = sorted(salidas, key=lambda salida: -salida[0])
        return nudo.salidas[letras]

    def _nudo(self, tramo: Tramo) -> Nudo:
        e = tramo.estado
        clave = e.desenlace or (e.salud, tramo.tope, e.marcas, e.activos, e.etapas, e.protegieron)
        if clave not in self._nudos:
            self._nudos[clave] = Nudo(tramo)
        return self._nudos[clave]


def emparejar(lado: int, suya: Accion, ajena: Accion) -> Par:
    return (ajena, suya) if lado else (suya, ajena)


def restantes(nudo: Nudo, turnos: int) -> int:
    """What is left of `turnos` after this decision. A replacement takes none."""
    return turnos - (nudo.estado.fase is Fase.ACCION)


def legales(estado: Estado, lado: int) -> list[Accion]:
    return cast(list[Accion], estado.acciones(lado)) or [Accion.ESPERAR]


def cifra(estado: Estado, lado: int, accion: Accion, porcentaje: int = PORCENTAJE_MINIMO) -> int:
    """The damage that the board shows for an action."""
    if accion.movimiento is None:
        return 0
    propio, rival = estado.activo(lado), estado.activo(1 - lado)
    movimiento = propio.movimientos[accion.movimiento]
    factor = factor_de_tipo(estado.instantanea.tabla, movimiento, rival)
    etapas = estado.etapas[lado][ATAQUE], estado.etapas[1 - lado][DEFENSA]
    quemado = estado.condicion(lado) == "quemadura"
    return dano(propio, rival, movimiento, factor, porcentaje, *etapas, quemado)


def por_instinto(estado: Estado, lado: int) -> list[Accion]:
    """Every legal action: a knockout first, then by damage. It only speeds a search."""
    queda = estado.salud[1 - lado][estado.activos[1 - lado]]
    movimientos = estado.activo(lado).movimientos

    def atractivo(accion: Accion) -> tuple[bool, int, int]:
        if accion.movimiento is None:
            return False, 0, -1
        movimiento, golpe = movimientos[accion.movimiento], cifra(estado, lado, accion)
        if golpe >= queda:
            return True, movimiento.prioridad, movimiento.precision
        return False, 0, golpe * movimiento.precision

    return sorted(legales(estado, lado), key=atractivo, reverse=True)
