"""The ladder: by Elo, then wins, then name."""

from entrenadores.models import Entrenador
from nucleo.bd import sql
from nucleo.mensajes.cuenta import FilaDeClasificacion
from nucleo.paginas import Pagina

_COLUMNAS = ("username", "elo", "victorias", "derrotas")


def total() -> int:
    return Entrenador.objects.count()


def tramo(pagina: Pagina) -> list[FilaDeClasificacion]:
    orden = Entrenador.objects.order_by("-elo", "-victorias", "username").values_list(*_COLUMNAS)
    primero = pagina.tramo.start + 1
    return [_fila(puesto, *fila) for puesto, fila in enumerate(orden[pagina.tramo], primero)]


def fila_de(entrenador_id: int) -> FilaDeClasificacion:
    usuario, elo, victorias, derrotas = Entrenador.objects.values_list(*_COLUMNAS).get(
        pk=entrenador_id
    )
    # Three ranges of the ladder's index. One condition with OR would test every row.
    delante = sql.valor(
        """SELECT (SELECT count(*) FROM entrenadores_entrenador WHERE elo > %s)
            + (SELECT count(*) FROM entrenadores_entrenador WHERE elo = %s AND victorias > %s)
            + (SELECT count(*) FROM entrenadores_entrenador
               WHERE elo = %s AND victorias = %s AND username < %s)""",
        *(elo, elo, victorias, elo, victorias, usuario),
    )
    return _fila(delante + 1, usuario, elo, victorias, derrotas)


def _fila(
    puesto: int, usuario: str, elo: int, victorias: int, derrotas: int
) -> FilaDeClasificacion:
    return {
        "puesto": puesto,
        "usuario": usuario,
        "elo": elo,
        "victorias": victorias,
        "derrotas": derrotas,
    }
