"""What each node asks of each tournament twice a second, and each waiting player once, and what
a whole class asks at once as it joins.

It is plain SQL because the ORM takes over ten times as long to build these as they take to run.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from batallas.variantes import VARIANTES
from entrenadores.reglas import TAMANO_DE_EQUIPO
from nucleo.bd import sql
from torneos.models import Torneo
from torneos.reglas.presencia import Disponibilidad


class Recuento(NamedTuple):
    inscritos: int
    expulsados: int  # Of those.
    ultima_siembra: int
    cruces: int
    ronda: int


def vivos(cerrados_desde: datetime, latido_desde: datetime) -> list[sql.Fila]:
    """Each one's id and `estado`, and whether its minutes run with no `latido` since then."""
    return sql.filas(
        """SELECT id, estado, estado = 'en_curso' AND hasta IS NOT NULL
               AND (latido IS NULL OR (latido < hasta AND latido < %s))
           FROM torneos_torneo WHERE cerrado IS NULL OR cerrado > %s""",
        *map(sql.guardable, (latido_desde, cerrados_desde)),
    )


def plazas(nodo_id: int, cerrados_desde: datetime) -> list[sql.Fila]:
    """Of a node's players with no `fin` on its way, in the order in which they joined."""
    return sql.filas(
        """SELECT p.conexion, i.torneo_id, i.id, i.plaza FROM torneos_torneo t
           JOIN torneos_inscrito i ON i.torneo_id = t.id
           JOIN batallas_presencia p ON p.entrenador_id = i.entrenador_id AND p.nodo_id = %s
           WHERE (t.cerrado IS NULL OR t.cerrado > %s) AND NOT EXISTS (
               SELECT 1 FROM batallas_finpendiente f WHERE f.entrenador_id = i.entrenador_id)
           ORDER BY i.fecha, i.id""",
        *(nodo_id, sql.guardable(cerrados_desde)),
    )


def huella(torneo_id: int) -> sql.Fila | None:
    """Its `identidad`, then values that change whenever what it shows does.

    A settlement ends a battle, and a deactivation hides a name. Any other write adds a version.
    """
    return sql.fila(
        """SELECT identidad, version, grupo, organizador_id,
               (SELECT count(*) FROM torneos_cruce WHERE torneo_id = t.id AND fase = 'jugando'),
               (SELECT is_active FROM entrenadores_entrenador WHERE id = t.organizador_id),
               (SELECT sum(e.id) FROM torneos_inscrito i
                JOIN entrenadores_entrenador e ON e.id = i.entrenador_id AND e.is_active
                WHERE i.torneo_id = t.id)
           FROM torneos_torneo t WHERE id = %s""",
        torneo_id,
    )


def inscritos(torneo_id: int) -> list[sql.Fila]:
    """By seed: each one's place in it, their account's names, and their `Lugar`."""
    return sql.filas(
        """SELECT i.id, i.siembra, i.plaza, i.volvio_en, i.entrenador_id, i.excusado,
                  e.is_active, e.username, e.rotulo, i.puesto, i.desempate, i.podio
           FROM torneos_inscrito i LEFT JOIN entrenadores_entrenador e ON e.id = i.entrenador_id
           WHERE i.torneo_id = %s ORDER BY i.siembra""",
        torneo_id,
    )


def cruces(torneo_id: int) -> list[sql.Fila]:
    """In order, with the fields of the rules' `Cruce`."""
    return sql.filas(
        """SELECT numero, ronda, mesa, uno_id, otro_id, fase, desde, ganador_id, motivo,
                  batalla_id, falto_uno, falto_otro, regalado
           FROM torneos_cruce WHERE torneo_id = %s ORDER BY numero""",
        torneo_id,
    )


def recuentos(torneos: Sequence[int]) -> dict[int, Recuento]:
    suyos, jugados = (f"FROM torneos_{t} WHERE torneo_id = t.id" for t in ("inscrito", "cruce"))
    consulta = f"""SELECT id, (SELECT count(*) {suyos}),
            (SELECT count(*) {suyos} AND plaza = 'expulsado'),
            (SELECT coalesce(max(siembra), 0) {suyos}),
            (SELECT count(*) {jugados}), (SELECT coalesce(max(ronda), 0) {jugados})
        FROM torneos_torneo t WHERE id IN ({sql.huecos(torneos)})"""
    filas = sql.filas(consulta, *torneos) if torneos else []
    return {id: Recuento(*cifras) for id, *cifras in filas}


def plaza_abierta(entrenador_id: int) -> int | None:
    id: int | None = sql.valor(
        "SELECT min(i.id) FROM torneos_inscrito i JOIN torneos_torneo t ON t.id = i.torneo_id"
        " WHERE i.entrenador_id = %s AND i.plaza = 'activo' AND t.cerrado IS NULL",
        entrenador_id,
    )
    return id


def administra(entrenador_id: int) -> bool:
    consulta = "SELECT is_staff FROM entrenadores_entrenador WHERE id = %s"
    return bool(sql.valor(consulta, entrenador_id))


def disponibles(torneo: Torneo, solo: Collection[int] = ()) -> dict[int, Disponibilidad]:
    """Whether each player, or each of `solo`, could start a battle now."""
    con_equipo = (
        "TRUE"
        if VARIANTES[torneo.variante].presta
        else "EXISTS (SELECT 1 FROM entrenadores_pokemon k WHERE k.entrenador_id = e.id"
        f" LIMIT 1 OFFSET {TAMANO_DE_EQUIPO - 1})"
    )
    filas = sql.filas(
        f"""SELECT i.id, CASE
                WHEN e.id IS NULL OR NOT e.is_active THEN 'baja'
                WHEN p.nodo_id IS NULL THEN 'fuera'
                WHEN NOT EXISTS (  -- The session was ended, and its node is about to close it.
                    SELECT 1 FROM entrenadores_acceso a
                    WHERE a.entrenador_id = e.id AND a.de_consola AND a.clave = e.password
                ) THEN 'fuera'
                WHEN s.batalla_id IS NOT NULL THEN 'ocupado'
                WHEN NOT {con_equipo} THEN 'sin_equipo'
                WHEN f.entrenador_id IS NOT NULL THEN 'recibiendo'
                ELSE 'listo' END
            FROM torneos_inscrito i
            LEFT JOIN entrenadores_entrenador e ON e.id = i.entrenador_id
            LEFT JOIN batallas_presencia p ON p.entrenador_id = e.id
            LEFT JOIN batallas_puesto s ON s.entrenador_id = e.id
            LEFT JOIN batallas_finpendiente f ON f.entrenador_id = e.id
            WHERE i.torneo_id = %s {f"AND i.id IN ({sql.huecos(list(solo))})" if solo else ""}""",
        *(torneo.pk, *solo),
    )
    return {id: Disponibilidad(valor) for id, valor in filas}
