"""The ring's battles: how each is dealt, and how a few in a row are played inside an `Obrero`."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from random import Random
from typing import NamedTuple

from batallas import reglamentos
from batallas.combate import Combate
from batallas.variantes import VARIANTES
from entrenadores.fichas import Catalogo
from entrenadores.reglas import NIVEL_INICIAL, TAMANO_DE_EQUIPO, Ejemplar
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import EventoInicio, EventoTurno, Tiempos
from taller import jugadores
from taller.fuente import Bot, Falta, FaltaDeBot
from taller.jugadores import SEGUNDOS_PARA_CARGAR, Jugador
from taller.obrero import Vigia

MAXIMO_IMPRESO_POR_PARTIDA = 100_000
SEGUNDOS_POR_ELECCION = 2
Pareja = tuple[Bot, Bot]


@dataclass(frozen=True)
class Reglas:
    variante: str
    semilla: int
    catalogo: Catalogo
    segundos: int = SEGUNDOS_POR_ELECCION
    caja: Path | None = None  # The compiled box, if any bot needs it.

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
        """The seed for one choice. A bot sees it, so it is a digest that hides the run's."""
        texto = f"{self.semilla}:{numero}:{lado}:{turno}".encode()
        return int.from_bytes(blake2b(texto, digest_size=8).digest())


class Impreso(NamedTuple):
    bot: str
    turno: int  # 0 while its file was being loaded.
    texto: str


class Partida(NamedTuple):
    numero: int  # Among its pair's, from 0.
    ganador: str | None
    jugadas: str = ""
    falta: Falta | None = None  # The loser's.
    impreso: tuple[Impreso, ...] = ()


class Turno(NamedTuple):
    turno: int  # 0 for loading the file, which has no view.
    vista: EventoInicio | EventoTurno | None
    impreso: str
    respuesta: str | None  # None if the battle ended before its answer was played.


def semilla_secreta() -> int:
    """Too large for a bot to find by trying, which would tell it the dice."""
    return secrets.randbelow(10**18)


def por_que_debe_ser_par(partidas: int) -> str:
    return (
        "--partidas debe ser par, porque cada reparto se juega desde los dos lados. "
        f"Prueba: --partidas {partidas + 1}"
    )


def por_lados(pareja: Pareja, numero: int) -> Pareja:
    return (pareja[1], pareja[0]) if numero % 2 else pareja


def evento(combate: Combate, lado: int, numero: int, segundos: int) -> EventoInicio | EventoTurno:
    """What a server would send to open this turn."""
    vista, id = combate.vista(lado), numero + 1
    tiempos = Tiempos(segundos=segundos)
    if vista["turno"] > 1:
        return {"evento": "turno", "id_batalla": id, **tiempos, **vista}
    return {
        "evento": "inicio",
        "id_batalla": id,
        "nodo": "ring",
        "proposito": "libre",
        "tiempo_turno": segundos,
        **tiempos,
        "elegido": False,
        "eleccion": None,
        **vista,
    }


def turnos(partida: Partida, combate: Combate, lado: int) -> list[Turno]:
    """What that side saw, printed and answered, by playing the log on a fresh `combate`."""
    nombre = combate.presentador.jugadores[lado]
    impreso = {turno: texto for quien, turno, texto in partida.impreso if quien == nombre}
    suyos = [Turno(0, None, impreso[0], None)] if 0 in impreso else []
    while pendientes := combate.pendientes():
        estado = combate.estado
        jugadas = reglamentos.elecciones_de(partida.jugadas, estado.turno)
        if lado in pendientes and not (partida.falta and partida.falta.turno == 0):
            vista = evento(combate, lado, partida.numero, SEGUNDOS_POR_ELECCION)
            jugada = jugadas[lado]
            linea = None if jugada is None else combate.presentador.linea(estado, lado, jugada)
            suyos.append(Turno(estado.turno, vista, impreso.get(estado.turno, ""), linea))
        for cual in pendientes:
            if (elegida := jugadas[cual]) is None:
                return suyos
            combate.elegir(cual, elegida)
    return suyos


def probar(vigia: Vigia, bot: Bot, reglas: Reglas) -> Iterator[Falta]:
    """Why the bot cannot be loaded, if it cannot."""
    jugador = jugadores.crear(bot, reglas.catalogo, reglas.caja)
    vigia.dar(jugador.plazo(SEGUNDOS_PARA_CARGAR), 0, 0)
    try:
        jugador.cargar(0)
    except FaltaDeBot as error:
        yield error.falta
    finally:
        jugador.cerrar()


def jugar(vigia: Vigia, pareja: Pareja, numeros: range, reglas: Reglas) -> Iterator[Partida]:
    """The first of those battles, up to the one in which a bot stops or tires.

    The bots are loaded afresh and tire by work, so what they remember is the same in every run.
    """
    cargados: dict[Bot, Jugador] = {}
    try:
        for numero in numeros:
            yield _Mesa(vigia, por_lados(pareja, numero), numero, reglas).jugar(cargados)
            if any(jugador.parado or jugador.cansado for jugador in cargados.values()):
                return
    finally:
        for jugador in cargados.values():
            jugador.cerrar()


class _Mesa:
    """One battle."""

    def __init__(self, vigia: Vigia, bots: Pareja, numero: int, reglas: Reglas) -> None:
        self._vigia, self._bots, self._numero, self._reglas = vigia, bots, numero, reglas
        self._combate = reglas.combate(numero, [bot.nombre for bot in bots])
        self._impreso: list[Impreso] = []
        self._sitio = {bot.nombre: MAXIMO_IMPRESO_POR_PARTIDA for bot in bots}

    def jugar(self, cargados: dict[Bot, Jugador]) -> Partida:
        combate, lado, falta = self._combate, 0, None
        try:
            for lado, bot in enumerate(self._bots):
                if bot not in cargados:
                    self._cargar(lado, cargados)
            while (desenlace := combate.desenlace) is None:
                for lado in combate.pendientes():
                    self._elegir(lado, cargados[self._bots[lado]])
            gana = desenlace.ganador
        except FaltaDeBot as error:
            gana, falta = 1 - lado, error.falta
        ganador = None if gana is None else self._bots[gana].nombre
        return Partida(self._numero, ganador, combate.jugadas, falta, tuple(self._impreso))

    def _cargar(self, lado: int, cargados: dict[Bot, Jugador]) -> None:
        bot, reglas = self._bots[lado], self._reglas
        jugador = cargados[bot] = jugadores.crear(bot, reglas.catalogo, reglas.caja)
        self._vigia.dar(jugador.plazo(SEGUNDOS_PARA_CARGAR), lado, 0)
        try:
            jugador.cargar(reglas.azar(self._numero, lado, 0))
        except FaltaDeBot:
            jugador.parado = True
            raise
        finally:
            self._anotar(jugador, 0)

    def _elegir(self, lado: int, jugador: Jugador) -> None:
        combate, reglas, turno = self._combate, self._reglas, self._combate.estado.turno
        vista = evento(combate, lado, self._numero, reglas.segundos)
        self._vigia.dar(jugador.plazo(reglas.segundos), lado, turno, combate.jugadas)
        try:
            linea = jugador.elegir(vista, reglas.azar(self._numero, lado, turno), reglas.segundos)
        finally:
            self._anotar(jugador, turno)
        try:
            if linea in vista["acciones"]:  # Quicker than reading it.
                combate.elegir(lado, combate.estado.acciones(lado)[vista["acciones"].index(linea)])
            else:
                combate.elegir(lado, linea)
        except ErrorDeJuego as error:
            falta = jugador.bot.disparate(repr(linea), error.mensaje, turno, jugador.linea)
            raise FaltaDeBot(falta) from None

    def _anotar(self, jugador: Jugador, turno: int) -> None:
        nombre = jugador.bot.nombre
        if texto := jugador.impreso[: self._sitio[nombre]]:
            self._sitio[nombre] -= len(texto)
            self._impreso.append(Impreso(nombre, turno, texto))
