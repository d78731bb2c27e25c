"""A battle of the ring, kept and then told to the replay's player. Pure."""

import zlib
from typing import Any

import orjson

from batallas import reglamentos
from batallas.combate import Combate
from batallas.motor.estado import Desenlace, Motivo
from taller.partidas import Impreso, Partida

FORMATO = 1


def guardar(partida: Partida, combate: Combate) -> bytes:
    """`combate` is as it was dealt. Its snapshot goes too, since the catalogue may be edited."""
    documento = {
        "formato": FORMATO,
        "instantanea": combate.reglamento.escribir(combate.estado.instantanea),
        "semilla": combate.semilla,
        "jugadores": combate.presentador.jugadores,
        "partida": [partida.numero, partida.ganador, partida.jugadas],
        "impreso": [tuple(impreso) for impreso in partida.impreso],
    }
    return zlib.compress(orjson.dumps(documento))


def leer(guardada: bytes) -> tuple[Partida, Combate]:
    """What `guardar` was given, without the fault."""
    documento = orjson.loads(zlib.decompress(guardada))
    numero, ganador, jugadas = documento["partida"]
    impreso = tuple(Impreso(*uno) for uno in documento["impreso"])
    instantanea = reglamentos.leer_instantanea(documento["instantanea"])
    combate = Combate(instantanea, documento["semilla"], documento["jugadores"])
    return Partida(numero, ganador, jugadas, None, impreso), combate


def contar(partida: Partida, combate: Combate) -> dict[str, Any]:
    """`jugadores`, `turnos` and `fin`, as in a `Cronica`.

    `combate` is as it was dealt, and stays so. A bot that failed is said to have surrendered.
    """
    presentador, jugadores = combate.presentador, list(combate.presentador.jugadores)
    pasos = list(reglamentos.repetir(combate.estado.instantanea, combate.semilla, partida.jugadas))
    ganador = jugadores.index(partida.ganador) if partida.ganador else None
    ultimo = pasos[-1][0]
    return {
        "jugadores": jugadores,
        "turnos": [
            {**presentador.vista_publica(estado), "sucesos": presentador.sucesos(sucesos)}
            for estado, sucesos in pasos
        ],
        "fin": presentador.final(ultimo, ultimo.desenlace or Desenlace(Motivo.RENDICION, ganador)),
    }
