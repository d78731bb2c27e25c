"""Who is there: the sessions, the nodes that they are on, and who listens for news.

This is the app's plain SQL, for sign-ins and heartbeats. Call the writes in a transaction.
"""

from collections.abc import Collection
from typing import NamedTuple

from nucleo.bd import sql

_DE_UN_NODO = """
    FROM batallas_presencia p JOIN entrenadores_entrenador e ON e.id = p.entrenador_id
    WHERE p.nodo_id = %s"""
_VALE = """e.is_active AND EXISTS (
    SELECT 1 FROM entrenadores_acceso a
    WHERE a.entrenador_id = e.id AND a.de_consola AND a.clave = e.password)"""
_BITS_SUMADOS = 2**40 - 1  # A connection's number is random. Millions of these add up in 64 bits.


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
    filas = sql.filas(f"SELECT p.conexion, p.entrenador_id, {_VALE} {_DE_UN_NODO}", nodo_id)
    return {conexion: (entrenador, bool(vale)) for conexion, entrenador, vale in filas}


def son_justo(nodo_id: int, conexiones: Collection[int]) -> bool:
    """Whether `de_un_nodo` would give those, all valid. It compares sums, and reads one row."""
    suma = f"coalesce(sum(CASE WHEN {_VALE} THEN p.conexion & {_BITS_SUMADOS} END), 0)"
    anotadas = sql.fila(f"SELECT count(*), {suma} {_DE_UN_NODO}", nodo_id)
    return anotadas == (len(conexiones), sum(conexion & _BITS_SUMADOS for conexion in conexiones))


def nodos() -> list[sql.Fila]:
    return sql.filas("SELECT id, nombre, url, latidos FROM batallas_nodo ORDER BY nombre")


def vive(nodo_id: int) -> bool:
    return bool(sql.fila("SELECT 1 FROM batallas_nodo WHERE id = %s", nodo_id))


def latir(nodo_id: int) -> bool:
    """False if the node has been expelled."""
    latido = "UPDATE batallas_nodo SET latidos = latidos + 1 WHERE id = %s"
    return bool(sql.ejecutar(latido, nodo_id))


def hay_sesiones_o_batallas() -> bool:
    return bool(
        sql.valor(
            "SELECT EXISTS (SELECT 1 FROM batallas_presencia WHERE nodo_id IS NOT NULL)"
            " OR EXISTS (SELECT 1 FROM batallas_encurso)"
        )
    )


def anotar_oyente(entrenador_id: int, nodo_id: int, sello: int) -> None:
    sql.ejecutar(
        "INSERT INTO nucleo_oyente (entrenador, nodo, sello) VALUES (%s, %s, %s)"
        " ON CONFLICT (entrenador, nodo) DO UPDATE SET sello = excluded.sello",
        *(entrenador_id, nodo_id, sello),
    )


def tomar_novedades(nodo_id: int) -> set[sql.Fila]:
    """Delete a node's news, and return each one's trainer and topic."""
    tomar = "DELETE FROM nucleo_novedad WHERE nodo = %s RETURNING entrenador, tema"
    return set(sql.filas(tomar, nodo_id))
