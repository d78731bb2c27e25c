"""This app's plain SQL: what a battle's settlement asks of it, and a student's every poll."""

from nucleo.bd import sql

_ABIERTAS = """
    SELECT t.id FROM aulas_alumno a JOIN aulas_tarea t ON t.grupo_id = a.grupo_id
    WHERE a.entrenador_id = %s AND t.clase = %s AND (a.desde <= t.vence OR a.desde <= t.puesta)
      AND NOT EXISTS (SELECT 1 FROM entrenadores_logro l
          WHERE l.entrenador_id = a.entrenador_id AND l.juego = %s AND l.clave = t.clave)
"""
_SUYOS = """
    SELECT nombre FROM aulas_grupo WHERE id IN (
        SELECT grupo_id FROM aulas_alumno WHERE entrenador_id = %s
        UNION ALL SELECT grupo_id FROM aulas_grupo_docentes WHERE docente_id = %s)"""


def es_docente(entrenador_id: int) -> bool:
    consulta = """SELECT is_superuser OR id IN (SELECT entrenador_id FROM aulas_docente)
        FROM entrenadores_entrenador WHERE id = %s"""
    return bool(sql.valor(consulta, entrenador_id))


def grupos_de(entrenador_id: int) -> list[str]:
    """The names of those that this trainer studies in or teaches."""
    return [nombre for (nombre,) in sql.filas(_SUYOS, entrenador_id, entrenador_id)]


def grupos_visibles(entrenador_id: int) -> list[str]:
    """A superuser sees them all."""
    o_todos = "OR (SELECT is_superuser FROM entrenadores_entrenador WHERE id = %s)"
    return [nombre for (nombre,) in sql.filas(f"{_SUYOS} {o_todos}", *[entrenador_id] * 3)]


def tareas_abiertas(entrenador_id: int, clase: str, juego: str) -> list[int]:
    """The student's tasks of that kind for which they have no `Logro` of that `juego`."""
    return [id for (id,) in sql.filas(_ABIERTAS, entrenador_id, clase, juego)]
