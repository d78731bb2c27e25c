"""The ring's battles: how each is dealt, and how a few in a row are played inside an `Obrero`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from random import Random
from typing import NamedTuple

from batallas.combate import Combate
from batallas.variantes import VARIANTES
from entrenadores.fichas import Catalogo
from entrenadores.reglas import NIVEL_INICIAL, TAMANO_DE_EQUIPO, Ejemplar
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import EventoInicio, EventoTurno
from pokebatalla.bots.fuente import Bot, Falta
from pokebatalla.bots.interprete import FaltaDeBot, Interprete, sembrar
from pokebatalla.bots.obrero import SEGUNDOS_PARA_CARGAR, Vigia

SEGUNDOS_POR_ELECCION = 2
Pareja = tuple[Bot, Bot]


@dataclass(frozen=True)
class Reglas:
    variante: str
    semilla: int
    catalogo: Catalogo
    segundos: int = SEGUNDOS_POR_ELECCION

    def combate(self, numero: int, nombres: Sequence[str]) -> Combate:
        """Battles 0 and 1 are the same deal and dice, as are 2 and 3. `nombres` is by side.

        Where the variant lends nothing, both get the same three species.
        """
        semilla = f"{self.semilla}:{numero // 2}"
        azar = Random(semilla)
        especies = [e for e in self.catalogo.especies.values() if e.movimientos]
        trio = azar.sample(especies * (1 if especies[2:] else 3), TAMANO_DE_EQUIPO)
        uno, otro = (
            [Ejemplar.de(especie, NIVEL_INICIAL, id) for id, especie in enumerate(trio, desde)]
            for desde in (1, 1 + TAMANO_DE_EQUIPO)
        )
        instantanea = VARIANTES[self.variante].preparar(self.catalogo, uno, otro, azar)
        return Combate(instantanea, semilla, nombres)

    def azar(self, numero: int, lado: int, turno: int) -> int:
        """The seed for one choice."""
        texto = f"{self.semilla}:{numero}:{lado}:{turno}".encode()
        return int.from_bytes(blake2b(texto, digest_size=8).digest())


class Partida(NamedTuple):
    numero: int  # Among its pair's, from 0.
    ganador: str | None
    jugadas: str = ""
    falta: Falta | None = None  # The loser's.


def por_lados(pareja: Pareja, numero: int) -> Pareja:
    return (pareja[1], pareja[0]) if numero % 2 else pareja


def evento(combate: Combate, lado: int, numero: int, segundos: int) -> EventoInicio | EventoTurno:
    """What a server would send to open this turn."""
    vista, id = combate.vista(lado), numero + 1
    if vista["turno"] > 1:
        return {"evento": "turno", "id_batalla": id, "segundos": segundos, **vista}
    return {
        "evento": "inicio",
        "id_batalla": id,
        "nodo": "ring",
        "tiempo_turno": segundos,
        "segundos": segundos,
        "elegido": False,
        "eleccion": None,
        **vista,
    }


def probar(vigia: Vigia, bot: Bot, reglas: Reglas) -> Iterator[Falta]:
    """Why the bot cannot be loaded, if it cannot."""
    vigia.dar(SEGUNDOS_PARA_CARGAR, 0, 0)
    try:
        Interprete(bot, reglas.catalogo)
    except FaltaDeBot as error:
        yield error.falta


def jugar(vigia: Vigia, pareja: Pareja, numeros: range, reglas: Reglas) -> Iterator[Partida]:
    """The bots are loaded afresh, so what they remember does not depend on who ran before."""
    cargados: dict[str, Interprete] = {}
    for numero in numeros:
        bots = por_lados(pareja, numero)
        combate, lado = reglas.combate(numero, [bot.nombre for bot in bots]), 0
        try:
            for lado, bot in enumerate(bots):
                if bot.nombre not in cargados:
                    vigia.dar(SEGUNDOS_PARA_CARGAR, lado, 0)
                    sembrar(reglas.azar(numero, lado, 0))
                    cargados[bot.nombre] = Interprete(bot, reglas.catalogo)
            while (desenlace := combate.desenlace) is None:
                for lado in combate.pendientes():
                    vigia.dar(reglas.segundos, lado, combate.estado.turno, combate.jugadas)
                    _elegir(combate, lado, cargados[bots[lado].nombre], numero, reglas)
        except FaltaDeBot as error:
            yield Partida(numero, bots[1 - lado].nombre, combate.jugadas, error.falta)
        else:
            ganador = None if desenlace.ganador is None else bots[desenlace.ganador].nombre
            yield Partida(numero, ganador, combate.jugadas)


def _elegir(combate: Combate, lado: int, bot: Interprete, numero: int, reglas: Reglas) -> None:
    vista, turno = evento(combate, lado, numero, reglas.segundos), combate.estado.turno
    linea = bot.elegir(vista, reglas.azar(numero, lado, turno))
    try:
        if linea in vista["acciones"]:  # Quicker than reading it.
            combate.elegir(lado, combate.estado.acciones(lado)[vista["acciones"].index(linea)])
        else:
            combate.elegir(lado, linea)
    except ErrorDeJuego as error:
        raise FaltaDeBot(bot.bot.disparate(repr(linea), error.mensaje, turno, bot.linea)) from None
