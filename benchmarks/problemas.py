"""Prove every shipped problem again, and play each with real dice. See docs/academy.md.

    python -m benchmarks.problemas [--partidas 2] [--semilla 0] [--cada 1]

It exits with 1 if a problem, or the set as a whole, breaks a rule.
"""

import sys
import time
from argparse import ArgumentParser
from collections import Counter
from random import Random

from academia.problemas import coleccion, revision
from academia.problemas.prueba import HORIZONTE, Prueba, legales, por_instinto
from academia.problemas.temario import TEMAS
from batallas.motor.estado import Fase
from batallas.tactica.azar import tirar_con
from batallas.tactica.turno import resolver_turno


def jugar(estado, accion, lado, turnos, azar):
    """Whether `lado` wins one battle with real dice, after the solver opens with `accion`.

    That side looks ahead from each exact position, within `turnos`. The other plays by instinct,
    and one time in three at random.
    """
    while not estado.desenlace and turnos:
        prueba, par = Prueba(estado), [None, None]
        ajenas = por_instinto(estado, 1 - lado)
        par[1 - lado] = azar.choice(ajenas) if azar.random() < 1 / 3 else ajenas[0]
        if accion is None:
            par[lado] = _mejor(prueba, lado, turnos)
        elif lado == 0:
            par[0] = accion
        else:
            par = [accion, _replica(prueba, accion, turnos)]
        accion, turnos = None, turnos - (estado.fase is Fase.ACCION)
        estado, _ = resolver_turno(estado, tuple(par), tirar_con(azar))
    return estado.desenlace is not None and estado.desenlace.ganador == lado


def _mejor(prueba, lado, turnos):
    raiz = prueba.raiz
    turnos = next((n for n in range(1, turnos) if prueba.suelo(raiz, lado, n) > 0.99), turnos)
    return max(raiz.acciones(lado), key=lambda a: round(prueba.con(raiz, lado, a, turnos), 6))


def _replica(prueba, accion, turnos):
    raiz = prueba.raiz
    return max(raiz.acciones(1), key=lambda r: round(prueba.tras(raiz, 1, (accion, r), turnos), 6))


def ensayar(problema, partidas, azar):
    """Of that many battles: those that its answer wins, and those that a wrong action loses."""
    estado, respuesta = problema.estado, problema.respuesta
    prueba = Prueba(estado)
    turnos = prueba.gana(respuesta) or HORIZONTE
    errores = [accion for accion in legales(estado, 0) if accion is not respuesta]
    ganadas = sum(jugar(estado, respuesta, 0, turnos, azar) for _ in range(partidas))
    perdidas = sum(
        jugar(estado, error, 1, prueba.pierde(error) or HORIZONTE, azar)
        for error in azar.choices(errores, k=partidas)
    )
    return ganadas, perdidas


def main():
    lector = ArgumentParser(description=__doc__.partition("\n")[0])
    lector.add_argument("--partidas", type=int, default=2, help="a problem, each way")
    lector.add_argument("--semilla", type=int, default=0)
    lector.add_argument("--cada", type=int, default=1, help="take only one problem in this many")
    opciones = lector.parse_args()
    todos = list(coleccion.todos().values())
    muestra, azar = todos[:: opciones.cada], Random(opciones.semilla)
    reparos = [f"The set: {reparo}." for reparo in revision.reparos_al_conjunto(todos)]
    reparos += [f"Problem {p.id}: {reparo}." for p in muestra for reparo in revision.reparos(p)]
    print(f"{len(muestra)} positions checked in {time.process_time():.0f} s of CPU.")
    print("| Theme | Problems | Turns: 1, 2, 3, more | Guess with it | Guess against it |")
    for tema in TEMAS:
        suyos = [problema for problema in coleccion.sueltos() if problema.tema == tema]
        lineas = (problema.linea(problema.respuesta)[0] for problema in suyos)
        largos = Counter(min(4, len(linea) // 2 - linea.count("-")) for linea in lineas)
        turnos = ", ".join(str(largos[n]) for n in range(1, 5))
        adivinados = " | ".join(f"{parte:.0%}" for parte in revision.adivinables(suyos))
        print(f"| `{tema}` | {len(suyos)} | {turnos} | {adivinados} |")
    if opciones.partidas:
        ensayos = [ensayar(problema, opciones.partidas, azar) for problema in muestra]
        total = len(muestra) * opciones.partidas
        ganadas, perdidas = (sum(suyos) / total for suyos in zip(*ensayos, strict=True))
        print(f"With real dice, of {total} battles each: the answer won {ganadas:.1%},")
        print(f"and a wrong action lost {perdidas:.1%}.")
    print("\n".join(reparos) or "All are proved.")
    sys.exit(bool(reparos))


if __name__ == "__main__":
    main()
