"""The one feed of a live battle: `cronica` events for `seguir`, and `espectador` for `espectar`.

A node reads the watched battles' logs in one query, and plays each new turn once for all of its
viewers. The battle itself does nothing for them, so a crowd cannot slow a turn, and nothing is lost
when the battle changes node.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

import orjson

from batallas import sentencias
from batallas.consultas import Cronista
from batallas.motor.estado import Motivo
from batallas.motor.registro import turnos_resueltos
from batallas.partida import espectadores
from batallas.partida.entrega import Seguimiento
from nodos.conexion import ConexionDeJugador
from nodos.local import NodoLocal, intentar
from nodos.presencias import Direccion
from nodos.servicios import Servicio
from nodos.sesiones import Sesiones
from nucleo.bd.sql import AVERIAS
from nucleo.carril import SOLICITANTE, Solicitante
from nucleo.mensajes.mirar import Cronica, EventoCronica, EventoEspectador

SEGUNDOS_ENTRE_LECTURAS = 0.2
_ENVIOS_POR_PASADA = 32


@dataclass(slots=True)
class _Miron:
    jugador: ConexionDeJugador
    cronista: Cronista
    vistos: int  # How many entries of `turnos` it has.
    conexion: int = 0  # The session that sent `espectar`. With `seguir`, none.
    recien_llegado: bool = False

    @property
    def clave(self) -> tuple[ConexionDeJugador, bool]:
        """A socket may follow one battle while its session watches another."""
        return self.jugador, bool(self.conexion)

    @property
    def se_fue(self) -> bool:
        jugador = self.jugador
        if self.conexion and (
            jugador.conexion != self.conexion or jugador.notas(Seguimiento).batalla
        ):
            return True
        return jugador.cerrado


class Directo(Servicio):
    def __init__(self, nodo: NodoLocal) -> None:
        super().__init__(nodo)
        self._mirones: dict[tuple[ConexionDeJugador, bool], _Miron] = {}
        self._cronistas = WeakValueDictionary[int, Cronista]()
        self._llego_alguien = asyncio.Event()
        # The last event that `seguir` opened with, after the chronicle and the `desde` it is for.
        self._apertura: tuple[Cronica, int, bytes] | None = None
        nodo.red.manejadores.update(espectar=self._espectar, no_espectar=self._no_espectar)

    async def al_arrancar(self) -> None:
        self.nodo.lanzar(self._vigilar())

    def al_entrar(self, entrenador_id: int, direccion: Direccion) -> None:
        espectadores.retomar(self.nodo, entrenador_id, direccion)

    async def seguir(self, jugador: ConexionDeJugador, batalla_id: int, desde: int) -> None:
        """Send the turns from `desde` now, and each new one as it comes."""
        cronista = self._cronista(batalla_id)
        cronica = await self.nodo.base.leer(cronista.leer)
        if not self._apertura or self._apertura[0] is not cronica or self._apertura[1] != desde:
            self._apertura = cronica, desde, _evento_de_cronica(cronica, desde)
        await jugador.esperar_para_enviar(apertura := self._apertura[2])
        self.dejar(jugador)
        jugador.enchufe.enviar(apertura)
        if not cronica["fin"]:
            self._admitir(_Miron(jugador, cronista, max(desde, len(cronica["turnos"]))))

    def dejar(self, jugador: ConexionDeJugador) -> None:
        self._mirones.pop((jugador, False), None)

    def _espectar(self, origen: int, conexion: int, batalla_id: int, resueltos: int) -> None:
        if jugador := self.nodo.parte(Sesiones).buscar(conexion):
            cronista = self._cronista(batalla_id)
            self._admitir(_Miron(jugador, cronista, resueltos, conexion, recien_llegado=True))

    def _no_espectar(self, origen: int, conexion: int) -> None:
        if jugador := self.nodo.parte(Sesiones).buscar(conexion):
            self._mirones.pop((jugador, True), None)

    def _cronista(self, batalla_id: int) -> Cronista:
        return self._cronistas.setdefault(batalla_id, Cronista(batalla_id))

    def _admitir(self, miron: _Miron) -> None:
        if miron.recien_llegado or not self._mirones:
            self._llego_alguien.set()
        self._mirones[miron.clave] = miron

    async def _vigilar(self) -> None:
        SOLICITANTE.set(Solicitante("directo"))  # Watching is not play.
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(SEGUNDOS_ENTRE_LECTURAS if self._mirones else None):
                    await self._llego_alguien.wait()
            self._llego_alguien.clear()
            await intentar(self._leer)

    async def _leer(self) -> None:
        self._mirones = {clave: m for clave, m in self._mirones.items() if not m.se_fue}
        publicos = defaultdict[int, list[_Miron]](list)
        for miron in self._mirones.values():
            publicos[miron.cronista.batalla_id].append(miron)
        registros = await self.nodo.base.leer(partial(sentencias.jugadas, list(publicos)))
        for batalla_id, publico in publicos.items():
            jugadas = registros.get(batalla_id)
            if jugadas is None or min(m.vistos for m in publico) <= turnos_resueltos(jugadas):
                await intentar(partial(self._repartir, publico))

    async def _repartir(self, publico: list[_Miron]) -> None:
        try:
            cronica = await self.nodo.base.leer(publico[0].cronista.leer)
        except AVERIAS:
            raise
        except Exception:  # The battle was deleted, or cannot be played: do not try for ever.
            for miron in publico:
                self._mirones.pop(miron.clave, None)
            raise
        total = len(cronica["turnos"])
        escritos: dict[tuple[bool, int, bool], list[bytes]] = {}
        for numero, miron in enumerate(publico, 1):
            if numero % _ENVIOS_POR_PASADA == 0:
                await asyncio.sleep(0)
            if self._mirones.get(miron.clave) is not miron or miron.se_fue:
                continue
            if (caso := (bool(miron.conexion), miron.vistos, miron.recien_llegado)) not in escritos:
                escritos[caso] = list(_novedades(cronica, miron))
            for texto in escritos[caso]:
                miron.jugador.enchufe.enviar(texto)
            miron.vistos, miron.recien_llegado = max(miron.vistos, total), False
            if cronica["fin"]:
                del self._mirones[miron.clave]


def _novedades(cronica: Cronica, miron: _Miron) -> Iterator[bytes]:
    turnos, fin = cronica["turnos"], cronica["fin"]
    if not miron.conexion:
        if miron.vistos < len(turnos) or fin:
            yield _evento_de_cronica(cronica, miron.vistos)
        return
    nuevos = turnos[miron.vistos :]
    if miron.recien_llegado:
        nuevos[0] = {**nuevos[0], "sucesos": []}
    # An ending that no turn brought about, such as a surrender, has an event of its own.
    if fin and not (nuevos and fin["motivo"] == Motivo.VICTORIA.value):
        nuevos.append({**turnos[-1], "sucesos": []})
    for turno in nuevos:
        evento: EventoEspectador = {
            "evento": "espectador",
            "id_batalla": cronica["id_batalla"],
            "fin": fin if turno is nuevos[-1] else None,
            **turno,
        }
        yield orjson.dumps(evento)


def _evento_de_cronica(cronica: Cronica, desde: int) -> bytes:
    evento: EventoCronica = {
        **cronica,
        "evento": "cronica",
        "desde": desde,
        "turnos": cronica["turnos"][desde:],
    }
    return orjson.dumps(evento)
