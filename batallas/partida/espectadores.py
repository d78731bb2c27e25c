"""Which battle each session is watching. Call these inside a node's write transaction."""

from functools import partial

from batallas import sentencias
from batallas.models import Batalla, EnCurso
from batallas.motor.registro import turnos_resueltos
from batallas.partida import finales
from nodos.local import NodoLocal
from nodos.models import Presencia
from nodos.presencias import Direccion, direccion_de
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.mirar import Espectando


def mirar(nodo: NodoLocal, entrenador_id: int, batalla_id: int) -> Espectando:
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
    Presencia.objects.filter(pk=entrenador_id).update(mira=batalla_id)
    _avisar(
        nodo,
        direccion_de(entrenador_id),
        "espectar",
        batalla_id,
        turnos_resueltos(en_curso.jugadas),
    )
    return {
        "id_batalla": batalla_id,
        "jugadores": [en_curso.batalla.jugador1, en_curso.batalla.jugador2],
        "enlace": finales.enlace(batalla_id),
    }


def retomar(nodo: NodoLocal, entrenador_id: int, direccion: Direccion) -> None:
    """A session that moves to another socket goes on watching there."""
    if mirada := sentencias.mirada(entrenador_id):
        batalla_id, jugadas = mirada
        _avisar(nodo, direccion, "espectar", batalla_id, turnos_resueltos(jugadas))


def dejar(nodo: NodoLocal, *entrenadores: int) -> bool:
    """False if none of them was watching anything."""
    miraban = sentencias.dejar_de_mirar(entrenadores)
    for nodo_id, conexion in miraban:
        _avisar(nodo, nodo_id and Direccion(nodo_id, conexion), "no_espectar")
    return bool(miraban)


def _avisar(nodo: NodoLocal, direccion: Direccion | None, tipo: str, *datos: int) -> None:
    """Tell the feed on that session's node, after the commit."""
    if direccion:
        enviar = partial(nodo.red.enviar, direccion.nodo, tipo, direccion.conexion, *datos)
        nodo.base.tras_confirmar(enviar)
