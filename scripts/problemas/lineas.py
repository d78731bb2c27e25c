"""The line that shows an action winning or losing: best play, with the likeliest dice."""

from itertools import count

from academia.problemas.prueba import HORIZONTE, MARGEN, Nudo, Prueba, emparejar, restantes
from academia.problemas.ramas import Curso, Par, curso_de
from batallas import reglamentos
from batallas.motor.estado import Accion

_CLARO = 0.8  # A refutation this sure is not made longer to be surer.


def de_acierto(prueba: Prueba, accion: Accion, turnos: int) -> tuple[str, str]:
    par = accion, _mas_tenaz(prueba, prueba.raiz, 0, accion, turnos)
    return _seguir(prueba, 0, par, turnos)


def de_error(prueba: Prueba, accion: Accion, desde: int) -> tuple[str, str]:
    """It looks past the proof's `desde` turns, so as not to blame luck for what loses anyway."""
    mejor, elegido = 0.0, ((accion, Accion.PASAR), desde)
    for turnos in range(desde, min(desde + 2, HORIZONTE) + 1):
        for replica in prueba.raiz.acciones(1):
            valor = prueba.tras(prueba.raiz, 1, (accion, replica), turnos, mejor)
            if valor > mejor + 0.05:
                mejor, elegido = valor, ((accion, replica), turnos)
        if mejor >= _CLARO:
            break
    return _seguir(prueba, 1, *elegido)


def _seguir(prueba: Prueba, lado: int, par: Par, turnos: int) -> tuple[str, str]:
    """The log in which `lado` wins from `par` on, and a seed whose real dice play it so."""
    nudo, jugadas, cursos = prueba.raiz, "", list[Curso]()
    while True:
        turnos = restantes(nudo, turnos)
        _, nudo, curso = max(
            prueba.salidas(nudo, par),
            key=lambda salida: salida[0] * prueba.suelo(salida[1], lado, turnos),
        )
        jugadas += par[0].letra + par[1].letra
        cursos.append(curso)
        if nudo.estado.desenlace:
            break
        valor = prueba.suelo(nudo, lado, turnos)
        turnos = next(n for n in count(1) if prueba.suelo(nudo, lado, n) >= valor * 0.95)
        accion = max(nudo.acciones(lado), key=lambda a: round(prueba.con(nudo, lado, a, turnos), 6))
        par = emparejar(lado, accion, _mas_tenaz(prueba, nudo, lado, accion, turnos))
    for semilla in map(str, count()):
        pasos = reglamentos.continuar(prueba.raiz.estado, semilla, jugadas)
        if all(curso_de(s) == curso for curso, (_, s) in zip(cursos, pasos, strict=False)):
            return jugadas, semilla
    raise AssertionError


def _mas_tenaz(prueba: Prueba, nudo: Nudo, lado: int, accion: Accion, turnos: int) -> Accion:
    """The loser's best try. Among those that are about as good, the most natural."""
    valores = {
        replica: prueba.tras(nudo, lado, emparejar(lado, accion, replica), turnos)
        for replica in nudo.acciones(1 - lado)
    }
    peor = min(valores.values())
    return next(replica for replica, valor in valores.items() if valor <= peor + 0.1 + MARGEN)
