"""The duels' balance: how often each way of playing wins. Run `python -m benchmarks.duelos`."""

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from duelos.reglas import combate, fichas
from duelos.reglas.duelo import Duelo, Estado, Lado
from duelos.reglas.personaje import Ataque, Personaje

DE_SERIE = Path(__file__).parent.parent / "data" / "duelos.dat"
SEGUNDOS_POR_JUGADA = 5
Estrategia = Callable[[Duelo], Ataque | None]  # None is to defend.


def leer_elementos(duelo: Duelo) -> Ataque:
    """The best attack by what the screen shows. Against hidden elements, each one in turn."""
    jugador = duelo.jugador
    if not duelo.conoce(duelo.rival):
        probados = sum(s.quien == Lado.JUGADOR and s.dano > 0 for s in duelo.sucesos)
        return jugador.ataques[probados % len(jugador.ataques)]
    return max(
        jugador.ataques,
        key=lambda ataque: (
            duelo.enemigo.efectividad(ataque),
            ataque.elemento in jugador.elementos,
        ),
    )


def atento(duelo: Duelo) -> Ataque | None:
    return None if duelo.anunciado else leer_elementos(duelo)


def solo_defender(duelo: Duelo) -> Ataque | None:
    return None if duelo.anunciado else primer_ataque(duelo)


def primer_ataque(duelo: Duelo) -> Ataque:
    return duelo.jugador.ataques[0]


ESTRATEGIAS: dict[str, Estrategia] = {
    "Reads and defends": atento,
    "Only reads": leer_elementos,
    "Only defends": solo_defender,
    "First attack": primer_ataque,
}


@dataclass(frozen=True)
class Cruce:
    etapa: str
    jugador: Personaje
    rivales: tuple[Personaje, ...]

    def jugar(self, estrategia: Estrategia, semilla: int) -> Duelo:
        duelo, segundo = combate.empezar(self.jugador, self.rivales, str(semilla)), 0
        while True:
            segundo += SEGUNDOS_POR_JUGADA
            if not (duelo := combate.al_dia(duelo, segundo)).en_curso:
                return duelo
            if ataque := estrategia(duelo):
                duelo = combate.atacar(duelo, ataque, segundo)
            else:
                duelo = combate.defender(duelo, segundo)

    def serie(self, estrategia: Estrategia, duelos: int) -> list[Duelo]:
        return [self.jugar(estrategia, semilla) for semilla in range(duelos)]


def cruces(documento: dict[str, Any]) -> Iterator[Cruce]:
    enemigos = {registro["clave"]: fichas.enemigo(registro) for registro in documento["enemigos"]}
    for etapa in documento["etapas"]:
        rivales = tuple(enemigos[e["enemigo"]] for e in etapa["encuentros"] if not e["opcional"])
        for personaje in documento["personajes"]:
            yield Cruce(etapa["nombre"], fichas.jugable(personaje, etapa["nivel"]), rivales)


def ganados(serie: list[Duelo]) -> float:
    return mean(duelo.estado == Estado.VICTORIA for duelo in serie)


def tabla(documento: dict[str, Any], duelos: int) -> Iterator[str]:
    yield f"| Stage | Character | {' | '.join(ESTRATEGIAS)} | Turns | Health left |"
    yield "| --- | --- |" + " ---: |" * (len(ESTRATEGIAS) + 2)
    for cruce in cruces(documento):
        series = [cruce.serie(estrategia, duelos) for estrategia in ESTRATEGIAS.values()]
        turnos = mean(duelo.reloj / SEGUNDOS_POR_JUGADA for duelo in series[0])
        vida = mean(duelo.vida_jugador / duelo.jugador.vida for duelo in series[0])
        cifras = " | ".join(f"{ganados(serie):.1%}" for serie in series)
        yield f"| {cruce.etapa} | {cruce.jugador.nombre} | {cifras} | {turnos:.0f} | {vida:.0%} |"


if __name__ == "__main__":
    opciones = argparse.ArgumentParser(description=__doc__)
    opciones.add_argument("archivo", nargs="?", type=Path, default=DE_SERIE, help="as exported")
    opciones.add_argument("--duelos", type=int, default=1000, help="per cell of the table")
    pedido = opciones.parse_args()
    print(*tabla(json.loads(pedido.archivo.read_bytes()), pedido.duelos), sep="\n")
