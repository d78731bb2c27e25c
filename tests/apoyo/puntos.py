"""Setting a trainer's Elo, wins and losses."""

from batallas.models import Puntuacion


def puntuar(entrenador_id, variante="clasica", **cifras):
    Puntuacion.objects.update_or_create(
        entrenador_id=entrenador_id, variante=variante, defaults=cifras
    )


def puntuar_en(cluster, usuario, elo, victorias=0):
    """In the classic variant, on a server that has a database of its own."""
    cluster.sql(
        """INSERT INTO batallas_puntuacion (entrenador_id, variante, elo, victorias, derrotas)
           SELECT id, 'clasica', ?, ?, 0 FROM entrenadores_entrenador WHERE username = ?
           ON CONFLICT (entrenador_id, variante)
           DO UPDATE SET elo = excluded.elo, victorias = excluded.victorias""",
        *(elo, victorias, usuario),
    )
