"""The two rule engines alone: turns per CPU second, over whole battles with random moves."""

import json
import subprocess
import time
from pathlib import Path
from random import Random

from batallas.motor.azar import tirar
from batallas.motor.estado import ATAQUES, Estado
from batallas.motor.registro import fotografiar
from batallas.motor.turno import resolver_turno
from benchmarks.carga import showdown
from benchmarks.carga.medida import EQUIPOS
from entrenadores.reglas import Ejemplar
from pokebatalla.bots.catalogo import leer_catalogo

_SIMULADOR = """
const {Battle} = require("./dist/sim");
const [formatid, teams, seconds] = JSON.parse(process.argv[1]);
const cpu = () => (({user, system}) => (user + system) / 1e6)(process.cpuUsage());
function run() {
    const start = cpu();
    let turns = 0;
    while (cpu() - start < seconds) {
        const battle = new Battle({formatid, p1: {team: teams[0]}, p2: {team: teams[1]}});
        while (!battle.ended) {
            battle.makeChoices(...battle.sides.map(({activeRequest: request}) => {
                if (request.wait) return "";
                if (request.forceSwitch) return "default";
                return `move ${1 + Math.floor(Math.random() * request.active[0].moves.length)}`;
            }));
        }
        turns += battle.turn;
        battle.destroy();
    }
    return turns / (cpu() - start);
}
run();  // Lets the JIT warm up.
console.log(run());
"""


def nuestro(segundos: float) -> float:
    catalogo, azar = leer_catalogo(), Random(1)
    turnos, inicio = 0, time.process_time()
    while time.process_time() - inicio < segundos:
        uno, otro = ([Ejemplar.de(catalogo.especies[e], 10) for e in equipo] for equipo in EQUIPOS)
        estado, semilla = Estado.inicial(fotografiar(uno, otro, catalogo.tabla)), str(turnos)
        while not estado.desenlace:
            acciones = azar.choice(ATAQUES), azar.choice(ATAQUES)
            estado, _ = resolver_turno(estado, acciones, tirar(semilla, estado.turno))
        turnos += estado.turno - 1
    return turnos / (time.process_time() - inicio)


def de_showdown(paquete: Path, segundos: float) -> float:
    argumentos = json.dumps([showdown.FORMATO, showdown.EQUIPOS, segundos])
    return float(subprocess.check_output(["node", "-e", _SIMULADOR, argumentos], cwd=paquete))
