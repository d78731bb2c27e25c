"""Tells the sockets that asked when something that they may be showing has changed.

Triggers leave a `Novedad` for each node that listens to a trainer (`nucleo.bd.cambios.anunciar`),
and each node takes its own with its heartbeat. So news costs no commit and no polling of its own,
and a trainer with no listener, such as a bot, costs no write.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

import orjson

from entrenadores import cuentas
from nodos import presencias
from nodos.conexion import ConexionDeJugador
from nodos.local import NodoLocal, intentar
from nodos.models import Nodo
from nodos.servicios import Servicio, Tarea
from nucleo.bd import sql
from nucleo.bd.cambios import TODOS
from nucleo.mensajes.general import EventoNovedad
from nucleo.models import Novedad, Oyente

# Every client that is told asks again, so news for a whole full node goes out over a few beats.
ENTRENADORES_POR_LATIDO = 600
SEGUNDOS_ENTRE_LIMPIEZAS = 60
_SELLOS_POR_LIMPIEZA = 5000


@dataclass
class _Audiencia:
    """Who listens to one trainer on this node."""

    sello: int = 0  # That of the `Oyente` row.
    # Each socket's session when it asked, and the token that it showed if it has no session.
    enchufes: dict[ConexionDeJugador, tuple[int, str]] = field(default_factory=dict)

    def podar(self) -> None:
        self.enchufes = {
            jugador: (conexion, token)
            for jugador, (conexion, token) in self.enchufes.items()
            if not jugador.cerrado and jugador.conexion == conexion
        }


class Novedades(Servicio):
    def __init__(self, nodo: NodoLocal) -> None:
        super().__init__(nodo)
        self._audiencias: dict[int, _Audiencia] = {}
        self._por_avisar: dict[int, set[str]] = {}

    async def escuchar(
        self, jugador: ConexionDeJugador, entrenador_id: int, token: str = ""
    ) -> None:
        """Whatever commits after this returns is announced, until the socket's session changes."""
        audiencia = self._audiencias.setdefault(entrenador_id, _Audiencia())
        audiencia.enchufes[jugador] = jugador.conexion, token
        audiencia.sello = secrets.randbits(62)
        anotar = partial(self._anotar, entrenador_id, audiencia.sello)
        await self.nodo.base.escribir(anotar, de=[entrenador_id])

    async def al_arrancar(self) -> None:
        await self.nodo.base.escribir(partial(self._anotar, TODOS, 0), de=())

    def al_latir(self) -> None:
        novedades = presencias.tomar_novedades(self.nodo.id)
        if novedades or self._por_avisar:
            self.nodo.base.tras_confirmar(partial(self._repartir, novedades))

    def tareas(self) -> Iterable[Tarea]:
        return (Tarea(SEGUNDOS_ENTRE_LIMPIEZAS, self._limpiar),)

    def _anotar(self, entrenador_id: int, sello: int) -> None:
        presencias.anotar_oyente(entrenador_id, self.nodo.id, sello)

    def _repartir(self, novedades: set[sql.Fila]) -> None:
        for entrenador_id, tema in novedades:
            for id in self._audiencias if entrenador_id == TODOS else [entrenador_id]:
                self._por_avisar.setdefault(id, set()).add(tema)
        for id in list(islice(self._por_avisar, ENTRENADORES_POR_LATIDO)):
            evento: EventoNovedad = {"evento": "novedad", "temas": sorted(self._por_avisar.pop(id))}
            if audiencia := self._audiencias.get(id):
                audiencia.podar()
                for jugador, (_, token) in audiencia.enchufes.items():
                    jugador.enchufe.enviar(orjson.dumps(evento))
                    if token:
                        self.nodo.lanzar(intentar(partial(self._revisar, jugador, id, token)))

    async def _revisar(self, jugador: ConexionDeJugador, entrenador_id: int, token: str) -> None:
        """A token that has died hears that one change, and no more."""
        titular = await self.nodo.base.leer(partial(cuentas.titular, token))
        if titular is None and (audiencia := self._audiencias.get(entrenador_id)):
            audiencia.enchufes.pop(jugador, None)

    async def _limpiar(self) -> None:
        """Delete the rows of trainers that nobody listens to, and those of nodes that are gone."""
        for audiencia in self._audiencias.values():
            audiencia.podar()
        vacias = [id for id, audiencia in self._audiencias.items() if not audiencia.enchufes]
        # By `sello`: a trainer who comes back before this commits has a row with another.
        sellos = [self._audiencias.pop(id).sello for id in vacias[:_SELLOS_POR_LIMPIEZA]]

        def borrar() -> None:
            Oyente.objects.filter(nodo=self.nodo.id, sello__in=sellos).delete()
            for modelo in (Oyente, Novedad):
                modelo.objects.exclude(nodo__in=Nodo.objects.values("pk")).delete()

        await self.nodo.base.escribir(borrar, de=["purga"])
