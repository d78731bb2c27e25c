"""Starting a battle, however its players met. Call these inside a node's write transaction."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from random import SystemRandom

from batallas import bots
from batallas.models import LIBRE, PRACTICA
from batallas.motor import registro
from batallas.partida import espectadores, reparto
from batallas.partida.actas import Ubicacion
from entrenadores import catalogo
from entrenadores.reglas import Ejemplar
from nodos import presencias
from nodos.local import NodoLocal
from nucleo import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.salas import BatallaIniciada

TIEMPO_DE_TURNO = 20
# Nobody waits for a player who practises, so a newcomer has time to read.
TIEMPO_DE_PRACTICA = 60


@dataclass(frozen=True, slots=True)
class Contendiente:
    entrenador_id: int | None  # None for a bot.
    usuario: str
    equipo: Sequence[Ejemplar]


def exigir_libre(entrenador_id: int) -> None:
    puesto = sql.fila("SELECT sala_id FROM batallas_puesto WHERE entrenador_id = %s", entrenador_id)
    if puesto and puesto[0] is not None:
        raise ErrorDeJuego("ya_en_sala", "Ya estás en una sala. Para dejarla: salir_sala")
    if puesto:
        raise en_batalla()


def en_batalla() -> ErrorDeJuego:
    return ErrorDeJuego("en_batalla", "Estás en una batalla. Termínala, o escribe: rendirse")


def arrancar(
    nodo: NodoLocal,
    uno: Contendiente,
    otro: Contendiente,
    tiempo_turno: int,
    bot: str = "",
    *,
    proposito: str = LIBRE,
) -> BatallaIniciada:
    """Snapshot the teams and claim the least-loaded node, which hears of it after the commit."""
    personas = {lado: c.entrenador_id for lado, c in enumerate((uno, otro)) if c.entrenador_id}
    direcciones = [presencias.direccion_de(id) for id in personas.values()]
    nodo_id, nombre = reparto.menos_cargado([d.nodo for d in direcciones if d])
    instantanea = registro.fotografiar(uno.equipo, otro.equipo, catalogo.vigente().tabla)
    batalla_id = sql.valor(
        "INSERT INTO batallas_batalla"
        " (creada, jugador1, jugador2, bot, proposito, tiempo_turno, instantanea, semilla)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s) RETURNING id",
        *(
            sql.ahora(),
            uno.usuario,
            otro.usuario,
            bot,
            PRACTICA if bot else proposito,
            tiempo_turno,
        ),
        *(registro.escribir_instantanea(instantanea), secrets.token_hex(16)),
    )
    sql.ejecutar(
        "INSERT INTO batallas_encurso (batalla_id, nodo_id, jugadas) VALUES (%s, %s, '')",
        *(batalla_id, nodo_id),
    )
    sql.ejecutar_varias(
        "INSERT INTO batallas_puesto (entrenador_id, batalla_id, lado) VALUES (%s, %s, %s)",
        [(id, batalla_id, lado) for lado, id in personas.items()],
    )
    ids = list(personas.values())
    for tabla, columna in (
        ("batallas_busqueda", "entrenador_id"),
        ("batallas_reto", "retador_id"),
        ("batallas_finpendiente", "entrenador_id"),
    ):
        sql.ejecutar(f"DELETE FROM {tabla} WHERE {columna} IN ({sql.huecos(ids)})", *ids)
    espectadores.dejar(nodo, *ids)
    reparto.despertar(nodo, Ubicacion(batalla_id, nodo_id))
    return {"id_batalla": batalla_id, "nodo": nombre}


def contra_un_bot(nodo: NodoLocal, persona: Contendiente, dificultad: str) -> BatallaIniciada:
    equipo = bots.armar_equipo(catalogo.vigente(), persona.equipo, SystemRandom())
    bot = Contendiente(None, f"bot:{dificultad}", equipo)
    return arrancar(nodo, persona, bot, TIEMPO_DE_PRACTICA, dificultad)
