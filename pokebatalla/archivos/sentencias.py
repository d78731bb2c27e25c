"""The files' plain SQL: looking for changes, and exporting the accounts that battles change."""

from collections.abc import Sequence

from batallas.variantes import CLASICA
from entrenadores.reglas import ELO_INICIAL
from nucleo.bd import sql
from nucleo.bd.sql import Fila

_SONDEO = """
    SELECT nombre, firma, nombre IN (SELECT archivo FROM nucleo_revision WHERE pendiente)
    FROM nucleo_estadodearchivo
"""
_CUENTAS = f"""
    SELECT e.id, username, password, is_active, COALESCE(c.elo, {ELO_INICIAL}), monedas,
        COALESCE(c.victorias, 0), COALESCE(c.derrotas, 0),
        COALESCE(r.numero, 0), cargado, nombre_cargado, identidad, rotulo
    FROM entrenadores_entrenador e
    LEFT JOIN batallas_puntuacion c ON c.entrenador_id = e.id AND c.variante = '{CLASICA.nombre}'
    LEFT JOIN nucleo_revision r ON r.archivo = %s AND r.clave = e.id
    WHERE e.id IN ({{}}) ORDER BY e.id
"""


def estados() -> list[Fila]:
    """Each file's name and signature, and whether a change waits to be exported."""
    return sql.filas(_SONDEO)


def pendientes(archivo: str) -> dict[int, int]:
    consulta = "SELECT clave, sello FROM nucleo_revision WHERE archivo = %s AND pendiente"
    return dict(sql.filas(consulta, archivo))


def dar_por_exportados(archivo: str, sellos: Sequence[int]) -> None:
    sql.ejecutar(
        "UPDATE nucleo_revision SET pendiente = FALSE WHERE id IN ("
        " SELECT id FROM nucleo_revision WHERE archivo = %s AND pendiente"
        f" AND sello IN ({sql.huecos(sellos)}) {sql.salvo_las_ocupadas()})",
        *(archivo, *sellos),
    )


def especies() -> list[Fila]:
    return sql.filas("SELECT id, nombre FROM entrenadores_especie")


def tipos_de_sobre() -> list[Fila]:
    return sql.filas("SELECT id, tipo FROM sobres_tipodesobre")


def cuentas(archivo: str, ids: Sequence[int]) -> list[Fila]:
    return sql.filas(_CUENTAS.format(sql.huecos(ids)), archivo, *ids)


def de_cuentas(tabla: str, columnas: str, ids: Sequence[int]) -> list[Fila]:
    """Those trainers' rows of a table, each led by its owner's id."""
    return sql.filas(
        f"SELECT entrenador_id, {columnas} FROM {tabla}"
        f" WHERE entrenador_id IN ({sql.huecos(ids)}) ORDER BY entrenador_id, id",
        *ids,
    )
