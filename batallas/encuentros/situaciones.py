"""What those who are online are doing."""

from batallas.variantes import CLASICA
from entrenadores.reglas import ELO_INICIAL
from nucleo.bd import sql

_EN_LINEA = "SELECT entrenador_id FROM batallas_presencia WHERE nodo_id IS NOT NULL"


def situaciones(entrenador_id: int | None = None) -> list[tuple[str, int, str]]:
    """The name, classic Elo and situation of everyone online, or of one trainer."""
    filas = sql.filas(
        f"""SELECT e.username, COALESCE(v.elo, {ELO_INICIAL}), CASE
                WHEN s.batalla_id IS NOT NULL THEN 'batalla'
                WHEN s.sala_id IS NOT NULL THEN 'sala'
                WHEN b.entrenador_id IS NOT NULL THEN 'buscando'
                WHEN m.batalla_id IS NOT NULL THEN 'espectando'
                ELSE 'libre' END
            FROM entrenadores_entrenador e
            LEFT JOIN batallas_puntuacion v ON v.entrenador_id = e.id AND v.variante = %s
            LEFT JOIN batallas_puesto s ON s.entrenador_id = e.id
            LEFT JOIN batallas_busqueda b ON b.entrenador_id = e.id
            LEFT JOIN batallas_presencia p ON p.entrenador_id = e.id
            LEFT JOIN batallas_encurso m ON m.batalla_id = p.mira
            WHERE e.id IN ({"%s" if entrenador_id else _EN_LINEA}) ORDER BY e.username""",
        CLASICA.nombre,
        *([entrenador_id] if entrenador_id else []),
    )
    return [(usuario, elo, situacion) for usuario, elo, situacion in filas]
