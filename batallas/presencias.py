"""Who is connected, and where. Call the writes inside `sql.transaccion()`."""

from batallas import actas
from batallas.actas import Direccion
from nucleo import sql


def entrar(entrenador_id: int, direccion: Direccion) -> Direccion | None:
    """Make this the trainer's console, and return the one that it replaces."""
    anterior = actas.direccion_de(entrenador_id)
    sql.ejecutar(
        "INSERT INTO batallas_presencia (entrenador_id, nodo_id, conexion) VALUES (%s, %s, %s)"
        " ON CONFLICT (entrenador_id) DO UPDATE"
        " SET nodo_id = excluded.nodo_id, conexion = excluded.conexion",
        *(entrenador_id, *direccion),
    )
    sql.ejecutar(
        "UPDATE batallas_puesto SET ausente_desde = NULL WHERE entrenador_id = %s", entrenador_id
    )
    return anterior


def salir(entrenador_id: int, direccion: Direccion) -> bool:
    """False if that console had already been replaced, or cut off with its node."""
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


def con_fin_pendiente(nodo_id: int) -> list[tuple[int, int, int]]:
    """A node's connections that have not acknowledged a `fin`, with their trainer and battle."""
    filas = sql.filas(
        "SELECT p.conexion, p.entrenador_id, f.batalla_id FROM batallas_presencia p"
        " JOIN batallas_finpendiente f ON f.entrenador_id = p.entrenador_id WHERE p.nodo_id = %s",
        nodo_id,
    )
    return [(conexion, entrenador, batalla) for conexion, entrenador, batalla in filas]


def situaciones(entrenador_id: int | None = None) -> list[tuple[str, int, str]]:
    """The name, Elo and situation of everyone online, or of one trainer."""
    filas = sql.filas(
        f"""SELECT e.username, e.elo, CASE
                WHEN s.batalla_id IS NOT NULL THEN 'batalla'
                WHEN s.sala_id IS NOT NULL THEN 'sala'
                WHEN b.entrenador_id IS NOT NULL THEN 'buscando'
                WHEN m.entrenador_id IS NOT NULL THEN 'espectando'
                ELSE 'libre' END
            FROM entrenadores_entrenador e
            LEFT JOIN batallas_puesto s ON s.entrenador_id = e.id
            LEFT JOIN batallas_busqueda b ON b.entrenador_id = e.id
            LEFT JOIN batallas_espectador m ON m.entrenador_id = e.id
            WHERE e.id IN ({"%s" if entrenador_id else _EN_LINEA}) ORDER BY e.username""",
        *([entrenador_id] if entrenador_id else []),
    )
    return [(usuario, elo, situacion) for usuario, elo, situacion in filas]


_EN_LINEA = "SELECT entrenador_id FROM batallas_presencia WHERE nodo_id IS NOT NULL"
