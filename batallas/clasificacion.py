"""Each variant's Elo and ladder. The classic ones are the trainer's own columns."""

from collections.abc import Collection

from batallas.models import Puntuacion
from batallas.variantes import CLASICA, VARIANTES
from entrenadores import clasificacion, progresion
from entrenadores.reglas import ELO_INICIAL
from nucleo.bd import sql
from nucleo.mensajes.cuenta import FilaDeClasificacion, PuntuacionEnVariante
from nucleo.paginas import Pagina

# Whoever has not played the variant stands at the starting Elo, as on the classic ladder.
_TODOS = f"""
    SELECT e.id, e.username, COALESCE(p.elo, {ELO_INICIAL}) AS elo,
        COALESCE(p.victorias, 0) AS victorias, COALESCE(p.derrotas, 0) AS derrotas
    FROM entrenadores_entrenador e
    LEFT JOIN batallas_puntuacion p ON p.entrenador_id = e.id AND p.variante = %s
"""


def elos(variante: str, ids: Collection[int]) -> dict[int, int]:
    huecos = sql.huecos(list(ids))
    if variante == CLASICA.nombre:
        consulta = f"SELECT id, elo FROM entrenadores_entrenador WHERE id IN ({huecos})"
        return dict(sql.filas(consulta, *ids))
    filas = sql.filas(f"{_TODOS} WHERE e.id IN ({huecos})", variante, *ids)
    return {id: elo for id, _, elo, *_ in filas}


def anotar_resultado(variante: str, entrenador_id: int, puntos: int, *, gano: bool) -> None:
    if variante == CLASICA.nombre:
        progresion.anotar_resultado(entrenador_id, puntos, gano=gano)
        return
    sql.anotar(
        """INSERT INTO batallas_puntuacion AS p (entrenador_id, variante, elo, victorias, derrotas)
           VALUES (%s, %s, %s, %s, %s) ON CONFLICT (entrenador_id, variante) DO UPDATE
           SET elo = p.elo + %s, victorias = p.victorias + excluded.victorias,
               derrotas = p.derrotas + excluded.derrotas""",
        *(entrenador_id, variante, ELO_INICIAL + puntos, int(gano), int(not gano), puntos),
    )


def de(entrenador_id: int) -> list[PuntuacionEnVariante]:
    """In the variants that this trainer has played, other than the classic one."""
    propias = {p.variante: p for p in Puntuacion.objects.filter(entrenador_id=entrenador_id)}
    return [
        {"variante": nombre, "elo": p.elo, "victorias": p.victorias, "derrotas": p.derrotas}
        for nombre in VARIANTES
        if (p := propias.get(nombre))
    ]


def total() -> int:
    """Every ladder lists every trainer."""
    return clasificacion.total()


def tramo(variante: str, pagina: Pagina) -> list[FilaDeClasificacion]:
    if variante == CLASICA.nombre:
        return clasificacion.tramo(pagina)
    desde, hasta = pagina.tramo.start, pagina.tramo.stop
    filas = sql.filas(
        f"SELECT * FROM ({_TODOS}) t ORDER BY elo DESC, victorias DESC, username"
        " LIMIT %s OFFSET %s",
        *(variante, hasta - desde, desde),
    )
    return [_fila(puesto, fila) for puesto, fila in enumerate(filas, desde + 1)]


def fila_de(variante: str, entrenador_id: int) -> FilaDeClasificacion:
    if variante == CLASICA.nombre:
        return clasificacion.fila_de(entrenador_id)
    (fila,) = sql.filas(f"{_TODOS} WHERE e.id = %s", variante, entrenador_id)
    _, usuario, elo, victorias, _ = fila
    delante = sql.valor(
        f"SELECT count(*) FROM ({_TODOS}) t WHERE (-elo, -victorias, username) < (%s, %s, %s)",
        *(variante, -elo, -victorias, usuario),
    )
    return _fila(delante + 1, fila)


def _fila(puesto: int, fila: sql.Fila) -> FilaDeClasificacion:
    _, usuario, elo, victorias, derrotas = fila
    return FilaDeClasificacion(
        puesto=puesto, usuario=usuario, elo=elo, victorias=victorias, derrotas=derrotas
    )
