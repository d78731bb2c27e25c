"""Released calls whose work is now split, so that no one new name can stand for them.

Only `nucleo.nombres_antiguos` points here.
"""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from channels.db import database_sync_to_async

from batallas.partida import reparto
from batallas.partida.emision import Emision
from batallas.partida.supervisor import Supervisor
from batallas.servicio import ServicioDeBatallas
from laberintos import comandos as comandos_de_laberinto
from laberintos import partidas
from laberintos.models import Copia, Partida
from laberintos.reglas.juego import Jugada
from nodos import cluster
from nodos.ciclo import CicloDelNodo
from nodos.cluster import Miembro
from nodos.conexion import ConexionDeJugador, Enchufe
from nodos.sesiones import Sesiones
from nucleo import sql
from nucleo.comandos import Sesion

ACCIONES = frozenset({"ataque", "cambiar", "pasar"})


@dataclass(frozen=True)
class Latido:
    miembros: dict[int, Miembro]
    adoptadas: list[int]


def latir(id: int, sospechosos: Sequence[Miembro]) -> Latido:
    return Latido(cluster.renovar(id, sospechosos), reparto.adoptar(id))


class Conectado(ConexionDeJugador):
    def __init__(
        self, vida: CicloDelNodo, enchufe: Enchufe, direccion_ip: str, anfitrion: str
    ) -> None:
        super().__init__(vida.nodo, enchufe, direccion_ip, anfitrion)


def _batallas(sesiones: Sesiones) -> ServicioDeBatallas:
    return next(s for s in sesiones.servicios if isinstance(s, ServicioDeBatallas))


async def guardar_acuses(sesiones: Sesiones) -> None:
    await _batallas(sesiones).entrega.guardar_acuses()


async def reenviar_finales(sesiones: Sesiones) -> None:
    await _batallas(sesiones).entrega.reenviar_finales()


def a_jugador(self: Emision, lado: int, evento: str, turno: int, campos: Mapping[str, Any]) -> None:
    entero: Any = {"evento": evento, "id_batalla": self._id, **campos}
    self.mostrar(lado, turno, entero)


def iniciar_laberinto(entrenador_id: int, preparada: Copia | Partida) -> Any:
    return partidas.detallar(partidas.entrar(entrenador_id, preparada))


def jugar_en_laberinto(partida: partidas.Cargada, jugada: Jugada) -> Any:
    return partidas.detallar_jugada(partidas.mover(partida, jugada))


def abandonar_laberinto(partida: partidas.Cargada) -> Any:
    return partidas.detallar(partidas.dejar(partida))


async def orden_de_jugar(sesion: Sesion, laberinto: str = "") -> Any:
    return await database_sync_to_async(comandos_de_laberinto.entrar)(sesion, laberinto)


async def orden_de_pista(sesion: Sesion) -> Any:
    return await database_sync_to_async(comandos_de_laberinto.dar_pista)(sesion)


def _supervisor(ciclo: CicloDelNodo) -> Supervisor:
    return _batallas(ciclo.sesiones).supervisor


def _sesiones(jugador: ConexionDeJugador) -> Sesiones:
    return jugador.nodo.parte(Sesiones)


supervisor = property(_supervisor)
porteria = property(_sesiones)


def transaccion_llana(conexion: object) -> AbstractContextManager[None]:
    return sql.transaccion()
