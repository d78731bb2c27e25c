"""This app's plain SQL: what a choice, a room, a battle's start and end, and a poll need of it.

Nothing here decides anything. Each statement must be valid on SQLite and on PostgreSQL.
"""

from collections.abc import Sequence
from datetime import datetime

from nucleo.bd import sql
from nucleo.bd.sql import Fila

# Tokens and receipts

# An SQL condition on a token's digest: the token still holds. A choice's own statement includes it.
VIGENTE = """EXISTS (
    SELECT 1 FROM entrenadores_acceso a JOIN entrenadores_entrenador t ON t.id = a.entrenador_id
    WHERE a.resumen = {} AND a.clave = t.password AND t.is_active)"""
_SIGUE_VIGENTE = "SELECT " + VIGENTE.format("%s")
_GUARDAR_RECIBO = """
    INSERT INTO entrenadores_recibo (entrenador_id, unica, respuesta, fecha)
    VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING"""


def sigue_vigente(acceso: str) -> bool:
    return bool(sql.valor(_SIGUE_VIGENTE, acceso))


def credenciales(entrenador_id: int) -> Fila:
    """The password's hash, and how many times the account's sessions were ended."""
    consulta = "SELECT password, cierres FROM entrenadores_entrenador WHERE id = %s"
    (fila,) = sql.filas(consulta, entrenador_id)
    return fila


def esta_activo(entrenador_id: int) -> bool:
    consulta = "SELECT is_active FROM entrenadores_entrenador WHERE id = %s"
    return bool(sql.valor(consulta, entrenador_id))


def recibo(entrenador_id: int, unica: str) -> str | None:
    consulta = "SELECT respuesta FROM entrenadores_recibo WHERE entrenador_id = %s AND unica = %s"
    respuesta: str | None = sql.valor(consulta, entrenador_id, unica)
    return respuesta


def guardar_recibo(entrenador_id: int, unica: str, respuesta: str) -> None:
    sql.anotar(_GUARDAR_RECIBO, entrenador_id, unica, respuesta, sql.ahora())


def estrenar_recibo(entrenador_id: int, unica: str, respuesta: str) -> bool:
    """False, and nothing is written, if the key has a receipt already."""
    return bool(sql.ejecutar(_GUARDAR_RECIBO, entrenador_id, unica, respuesta, sql.ahora()))


def peso_de_recibos(entrenador_id: int, por_fila: int, desde: datetime) -> int:
    peso: int = sql.valor(
        "SELECT coalesce(sum(length(respuesta) + %s), 0) FROM entrenadores_recibo"
        " WHERE entrenador_id = %s AND fecha > %s",
        *(por_fila, entrenador_id, sql.guardable(desde)),
    )
    return peso


# Coins


def saldo(entrenador_id: int) -> int:
    consulta = "SELECT monedas FROM entrenadores_entrenador WHERE id = %s"
    return int(sql.valor(consulta, entrenador_id))


def mover_monedas(entrenador_id: int, cantidad: int) -> int | None:
    """The new balance. None, and no change, if it would be negative."""
    nuevo: int | None = sql.valor(
        "UPDATE entrenadores_entrenador SET monedas = monedas + %s"
        " WHERE id = %s AND monedas + %s >= 0 RETURNING monedas",
        *(cantidad, entrenador_id, cantidad),
    )
    return nuevo


def apuntar(entrenador_id: int, cantidad: int, motivo: str, referencia: str) -> None:
    sql.anotar(
        "INSERT INTO entrenadores_apunte (entrenador_id, fecha, cantidad, motivo, referencia)"
        " VALUES (%s, %s, %s, %s, %s)",
        *(entrenador_id, sql.ahora(), cantidad, motivo, referencia),
    )


# What a trainer has done


def hay_hecho(entrenador_id: int, clase: str, clave: str, minimo: int, desde: datetime) -> bool:
    return bool(
        sql.fila(
            "SELECT 1 FROM entrenadores_hecho WHERE entrenador_id = %s AND clase = %s"
            " AND fecha >= %s AND clave = %s AND valor >= %s LIMIT 1",
            *(entrenador_id, clase, sql.guardable(desde), clave, minimo),
        )
    )


def guardar_hecho(
    entrenador_id: int, clase: str, clave: str, tema: str, valor: int, fecha: datetime
) -> None:
    sql.ejecutar(
        "INSERT INTO entrenadores_hecho (entrenador_id, clase, clave, tema, valor, fecha)"
        " VALUES (%s, %s, %s, %s, %s, %s)",
        *(entrenador_id, clase, clave, tema, valor, sql.guardable(fecha)),
    )


# Teams and Pokémon

COLUMNAS_DE_POKEMON = ("especie_id", "nivel", "id", "experiencia")
_POKEMON = f"SELECT {', '.join(COLUMNAS_DE_POKEMON)} FROM entrenadores_pokemon"
# The order of the index `copias`, so that any of these queries reads only the rows that it returns.
_MEJOR_PRIMERO = "ORDER BY nivel DESC, experiencia DESC, id"
_PEOR_PRIMERO = "ORDER BY nivel, experiencia, id DESC"


def cargado(entrenador_id: int) -> Fila:
    consulta = "SELECT nombre_cargado, cargado FROM entrenadores_entrenador WHERE id = %s"
    (fila,) = sql.filas(consulta, entrenador_id)
    return fila


def cargados(ids: Sequence[int]) -> list[Fila]:
    consulta = f"SELECT id, cargado FROM entrenadores_entrenador WHERE id IN ({sql.huecos(ids)})"
    return sql.filas(consulta, *ids)


def equipos(entrenador_id: int) -> list[Fila]:
    consulta = "SELECT nombre, miembros FROM entrenadores_equipo WHERE entrenador_id = %s"
    return sql.filas(f"{consulta} ORDER BY id", entrenador_id)


def cuantos_pokemon(entrenador_id: int) -> int:
    consulta = "SELECT count(*) FROM entrenadores_pokemon WHERE entrenador_id = %s"
    return int(sql.valor(consulta, entrenador_id))


def tiene_ofertas(entrenador_id: int) -> bool:
    return bool(
        sql.fila(
            "SELECT 1 FROM entrenadores_intercambio"
            " WHERE destinatario_id = %s AND estado = 'pendiente' LIMIT 1",
            entrenador_id,
        )
    )


def duenos(ids: Sequence[int]) -> dict[int, int]:
    """The owner of each of those Pokémon that still exists."""
    consulta = f"SELECT id, entrenador_id FROM entrenadores_pokemon WHERE id IN ({sql.huecos(ids)})"
    return dict(sql.filas(consulta, *ids)) if ids else {}


def pokemon_con_id(entrenador_id: int, ids: Sequence[int]) -> list[Fila]:
    # `+ 0` keeps the planner off the owner's index, which would walk the whole account.
    condicion = f"id IN ({sql.huecos(ids)}) AND entrenador_id + 0 = %s"
    return sql.filas(f"{_POKEMON} WHERE {condicion} ORDER BY id", *ids, entrenador_id)


def uno_por_especie(entrenador_id: int) -> list[Fila]:
    return sql.filas(
        f"""{_POKEMON} WHERE id IN (
            SELECT (SELECT id FROM entrenadores_pokemon
                    WHERE entrenador_id = %s AND especie_id = e.id {_MEJOR_PRIMERO} LIMIT 1)
            FROM entrenadores_especie e
        ) ORDER BY id""",
        entrenador_id,
    )


def copias(entrenador_id: int, especie_id: int, cuantas: int, *, mejores: bool) -> list[Fila]:
    orden = _MEJOR_PRIMERO if mejores else _PEOR_PRIMERO
    consulta = f"{_POKEMON} WHERE entrenador_id = %s AND especie_id = %s {orden} LIMIT {cuantas}"
    return sql.filas(consulta, entrenador_id, especie_id)


def recordar_especie(entrenador_id: int, especie_id: int) -> None:
    sql.anotar(
        "INSERT INTO entrenadores_especietenida (entrenador_id, especie_id) VALUES (%s, %s)"
        " ON CONFLICT DO NOTHING",
        *(entrenador_id, especie_id),
    )


def guardar_progreso(id: int, nivel: int, experiencia: int, evolucion_id: int | None) -> None:
    """Setting the species, even to the same, costs an index and a foreign key."""
    especie, valores = ("especie_id = %s,", [evolucion_id]) if evolucion_id else ("", [])
    sql.anotar(
        f"UPDATE entrenadores_pokemon SET {especie} nivel = %s, experiencia = %s WHERE id = %s",
        *(*valores, nivel, experiencia, id),
    )
