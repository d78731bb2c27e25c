"""Watching a battle from the console. Call these inside a node's write transaction."""

from batallas.models import Batalla, EnCurso, Espectador
from batallas.partida import actas, finales, reparto
from batallas.partida.actas import Ubicacion
from nodos.local import NodoLocal
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.mirar import Espectando


def mirar(nodo: NodoLocal, entrenador_id: int, batalla_id: int) -> Espectando:
    sql.bloquear(actas.cerrojo(batalla_id))
    en_curso = EnCurso.objects.filter(pk=batalla_id).select_related("batalla").first()
    if en_curso is None:
        if Batalla.objects.filter(pk=batalla_id).exists():
            raise ErrorDeJuego(
                "batalla_terminada",
                f"La batalla {batalla_id} ya terminó. Mírala con: repeticion {batalla_id}",
            )
        raise ErrorDeJuego(
            "batalla_desconocida", f"No existe la batalla {batalla_id}. Mira cuáles hay: batallas"
        )
    dejar(nodo, entrenador_id)
    Espectador.objects.create(entrenador_id=entrenador_id, batalla_id=batalla_id)
    reparto.despertar(nodo, Ubicacion(batalla_id, en_curso.nodo_id))
    return {
        "id_batalla": batalla_id,
        "jugadores": [en_curso.batalla.jugador1, en_curso.batalla.jugador2],
        "enlace": finales.enlace(batalla_id),
    }


def dejar(nodo: NodoLocal, *entrenadores: int) -> bool:
    """False if none of them was watching anything."""
    dejadas = sql.filas(
        f"DELETE FROM batallas_espectador WHERE entrenador_id IN ({sql.huecos(entrenadores)})"
        " RETURNING batalla_id",
        *entrenadores,
    )
    for (batalla_id,) in dejadas:
        dueno = sql.valor("SELECT nodo_id FROM batallas_encurso WHERE batalla_id = %s", batalla_id)
        reparto.despertar(nodo, Ubicacion(batalla_id, dueno))
    return bool(dejadas)
