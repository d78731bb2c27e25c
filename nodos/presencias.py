"""Who is connected, and where. Call the writes inside `sql.transaccion()`."""

from collections.abc import Sequence
from typing import NamedTuple

from nucleo import sql


class Direccion(NamedTuple):
    """Where a trainer's session is."""

    nodo: int
    conexion: int


def direccion_de(entrenador_id: int) -> Direccion | None:
    fila = sql.fila(
        "SELECT nodo_id, conexion FROM batallas_presencia"
        " WHERE entrenador_id = %s AND nodo_id IS NOT NULL",
        entrenador_id,
    )
    return Direccion(*fila) if fila else None


def nodos_de(entrenadores: Sequence[int]) -> list[int]:
    """The node of each of them who is connected."""
    filas = sql.filas(
        "SELECT nodo_id FROM batallas_presencia"
        f" WHERE entrenador_id IN ({sql.huecos(entrenadores)}) AND nodo_id IS NOT NULL",
        *entrenadores,
    )
    return [nodo for (nodo,) in filas]


def entrar(entrenador_id: int, direccion: Direccion) -> Direccion | None:
    """Make this the trainer's session, and return the one that it replaces."""
    anterior = direccion_de(entrenador_id)
    sql.ejecutar(
        "INSERT INTO batallas_presencia (entrenador_id, nodo_id, conexion) VALUES (%s, %s, %s)"
        " ON CONFLICT (entrenador_id) DO UPDATE"
        " SET nodo_id = excluded.nodo_id, conexion = excluded.conexion",
        *(entrenador_id, *direccion),
    )
    return anterior


def salir(entrenador_id: int, direccion: Direccion) -> bool:
    """False if that session had already been replaced, or cut off with its node."""
    return bool(
        sql.ejecutar(
            "DELETE FROM batallas_presencia"
            " WHERE entrenador_id = %s AND nodo_id = %s AND conexion = %s",
            *(entrenador_id, *direccion),
        )
    )


def de_un_nodo(nodo_id: int) -> dict[int, tuple[int, bool]]:
    """By connection: its trainer, and whether that trainer's console token still holds."""
    filas = sql.filas(
        """SELECT p.conexion, p.entrenador_id, e.is_active AND EXISTS (
               SELECT 1 FROM entrenadores_acceso a
               WHERE a.entrenador_id = e.id AND a.de_consola AND a.clave = e.password)
           FROM batallas_presencia p JOIN entrenadores_entrenador e ON e.id = p.entrenador_id
           WHERE p.nodo_id = %s""",
        nodo_id,
    )
    return {conexion: (entrenador, bool(vale)) for conexion, entrenador, vale in filas}
