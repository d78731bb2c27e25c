"""This app's plain SQL: what every battle goes through, from its room to its settlement.

Nothing here decides anything. Each statement must be valid on SQLite and on PostgreSQL.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

import orjson

from batallas.motor.dirigidos import Mando
from batallas.motor.relojes import Ritmo
from batallas.variantes import CLASICA
from entrenadores.reglas import ELO_INICIAL
from entrenadores.sentencias import VIGENTE
from nucleo.bd import sql
from nucleo.bd.sql import Fila

# Rooms

_OCUPANTES = f"""
    SELECT s.id, s.tiempo_turno, s.variante, p.entrenador_id, e.username,
        COALESCE(c.elo, {ELO_INICIAL}), COALESCE(v.elo, {ELO_INICIAL}), p.lado,
        p.ausente_desde, r.nodo_id, r.conexion
    FROM batallas_sala s
    JOIN batallas_puesto p ON p.sala_id = s.id
    JOIN entrenadores_entrenador e ON e.id = p.entrenador_id
    LEFT JOIN batallas_presencia r ON r.entrenador_id = e.id
    LEFT JOIN batallas_puntuacion c ON c.entrenador_id = e.id AND c.variante = '{CLASICA.nombre}'
    LEFT JOIN batallas_puntuacion v ON v.entrenador_id = e.id AND v.variante = s.variante
"""
_AUSENTES = """
    SELECT s.entrenador_id, s.ausente_desde, s.lado FROM batallas_sala
    JOIN batallas_puesto s ON s.sala_id = batallas_sala.id
    LEFT JOIN batallas_presencia p ON p.entrenador_id = s.entrenador_id
    WHERE p.nodo_id IS NULL
"""


def ocupantes() -> list[Fila]:
    """Every room's id, turn time and variant, beside each `Ocupante`."""
    return sql.filas(f"{_OCUPANTES} ORDER BY s.id, p.lado")


def ocupantes_de(sala_id: int) -> list[Fila]:
    return sql.filas(f"{_OCUPANTES} WHERE s.id = %s ORDER BY p.lado", sala_id)


def ocupantes_con(entrenador_id: int) -> list[Fila]:
    suya = "SELECT sala_id FROM batallas_puesto WHERE entrenador_id = %s"
    return sql.filas(f"{_OCUPANTES} WHERE s.id = ({suya}) ORDER BY p.lado", entrenador_id)


def ausentes() -> list[Fila]:
    return sql.filas(_AUSENTES)


def abrir_sala(tiempo_turno: int, variante: str) -> int:
    insertar = "INSERT INTO batallas_sala (tiempo_turno, variante) VALUES (%s, %s) RETURNING id"
    return int(sql.valor(insertar, tiempo_turno, variante))


def sentar(entrenador_id: int, sala_id: int, lado: int) -> None:
    with sql.de_una_vez():
        sql.anotar("DELETE FROM batallas_busqueda WHERE entrenador_id = %s", entrenador_id)
        sql.anotar(
            "INSERT INTO batallas_puesto (entrenador_id, sala_id, lado) VALUES (%s, %s, %s)",
            *(entrenador_id, sala_id, lado),
        )


def dejar_sala(entrenador_id: int, sala_id: int) -> None:
    """Whoever stays becomes the host."""
    sql.ejecutar("DELETE FROM batallas_puesto WHERE entrenador_id = %s", entrenador_id)
    sql.ejecutar("UPDATE batallas_puesto SET lado = 0 WHERE sala_id = %s", sala_id)


def cerrar_sala(sala_id: int) -> None:
    with sql.de_una_vez():
        sql.anotar("DELETE FROM batallas_puesto WHERE sala_id = %s", sala_id)
        sql.anotar("DELETE FROM batallas_sala WHERE id = %s", sala_id)


def anotar_ausencia(entrenador_id: int) -> None:
    sql.ejecutar(
        "UPDATE batallas_puesto SET ausente_desde = %s"
        " WHERE entrenador_id = %s AND sala_id IS NOT NULL",
        *(sql.ahora(), entrenador_id),
    )


def anotar_regreso(entrenador_id: int) -> None:
    sql.ejecutar(
        "UPDATE batallas_puesto SET ausente_desde = NULL WHERE entrenador_id = %s", entrenador_id
    )


# Searches, challenges and who is online

_ALGUIEN_ESPERA = f"""
    SELECT (SELECT count(*) FROM batallas_busqueda) > 1 OR EXISTS (SELECT 1 FROM batallas_reto)
        OR EXISTS ({_AUSENTES})"""
_RETOS = """
    SELECT e.username, r.variante FROM batallas_reto r
    JOIN entrenadores_entrenador e ON e.id = r.{otro} WHERE r.{suyo} = %s AND r.caduca > %s"""
_EN_LINEA = "SELECT entrenador_id FROM batallas_presencia WHERE nodo_id IS NOT NULL"


def alguien_espera() -> bool:
    return bool(sql.valor(_ALGUIEN_ESPERA))


def aspirantes() -> list[Fila]:
    return sql.filas(
        f"""SELECT b.variante, e.id, e.username, COALESCE(v.elo, {ELO_INICIAL}), b.desde, b.fuerza
           FROM batallas_busqueda b
           JOIN entrenadores_entrenador e ON e.id = b.entrenador_id
           LEFT JOIN batallas_puntuacion v ON v.entrenador_id = e.id AND v.variante = b.variante
           WHERE EXISTS (SELECT 1 FROM batallas_presencia p
                         WHERE p.entrenador_id = b.entrenador_id AND p.nodo_id IS NOT NULL)"""
    )


def borrar_busqueda(entrenador_id: int) -> bool:
    borrar = "DELETE FROM batallas_busqueda WHERE entrenador_id = %s"
    return bool(sql.ejecutar(borrar, entrenador_id))


def hay_retos() -> bool:
    return bool(sql.fila("SELECT 1 FROM batallas_reto LIMIT 1"))


def retos_recibidos(entrenador_id: int, ahora: datetime) -> dict[str, str]:
    """The variant of each one that has not expired, by its challenger's name."""
    consulta = _RETOS.format(suyo="retado_id", otro="retador_id")
    return dict(sql.filas(consulta, entrenador_id, sql.guardable(ahora)))


def reto_enviado(entrenador_id: int, ahora: datetime) -> Fila | None:
    """The rival's name and the variant, unless it has expired."""
    consulta = _RETOS.format(suyo="retador_id", otro="retado_id")
    return sql.fila(consulta, entrenador_id, sql.guardable(ahora))


def retan(retadores: Sequence[int]) -> bool:
    consulta = f"SELECT 1 FROM batallas_reto WHERE retador_id IN ({sql.huecos(retadores)})"
    return bool(sql.fila(consulta, *retadores))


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


def mirada(entrenador_id: int) -> Fila | None:
    """The id and the log of the running battle that this trainer watches."""
    return sql.fila(
        "SELECT e.batalla_id, e.jugadas FROM batallas_presencia p"
        " JOIN batallas_encurso e ON e.batalla_id = p.mira WHERE p.entrenador_id = %s",
        entrenador_id,
    )


def dejar_de_mirar(entrenadores: Sequence[int]) -> list[Fila]:
    return sql.filas(
        "UPDATE batallas_presencia SET mira = NULL"
        f" WHERE entrenador_id IN ({sql.huecos(entrenadores)})"
        " AND EXISTS (SELECT 1 FROM batallas_encurso WHERE batalla_id = mira)"
        " RETURNING nodo_id, conexion",
        *entrenadores,
    )


# Starting a battle, and the node that runs it


def puesto(entrenador_id: int) -> Fila | None:
    return sql.fila("SELECT sala_id FROM batallas_puesto WHERE entrenador_id = %s", entrenador_id)


def usuario(entrenador_id: int) -> str:
    consulta = "SELECT username FROM entrenadores_entrenador WHERE id = %s"
    return str(sql.valor(consulta, entrenador_id))


def menos_cargado(entrenadores: Sequence[int]) -> Fila | None:
    # `+ 0` keeps the planner off the node's index, which would walk all of its sessions.
    return sql.fila(
        f"""SELECT id, nombre FROM batallas_nodo n ORDER BY
            (SELECT count(*) FROM batallas_encurso WHERE nodo_id = n.id),
            (SELECT count(*) FROM batallas_presencia
             WHERE entrenador_id IN ({sql.huecos(entrenadores)}) AND nodo_id + 0 = n.id) DESC,
            nombre LIMIT 1""",
        *entrenadores,
    )


def crear_batalla(
    jugadores: tuple[str, str],
    bot: str,
    proposito: str,
    ritmo: Ritmo,
    variante: str,
    instantanea: str,
    semilla: str,
) -> int:
    id: int = sql.valor(
        "INSERT INTO batallas_batalla (creada, jugador1, jugador2, bot, proposito, tiempo_turno,"
        " dirigida, limite, variante, instantanea, semilla)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s) RETURNING id",
        *(sql.ahora(), *jugadores, bot, proposito, *ritmo, variante, instantanea, semilla),
    )
    return id


def poner_en_curso(batalla_id: int, nodo_id: int, por_lado: Mapping[int, int]) -> None:
    ids = list(por_lado.values())
    with sql.de_una_vez():
        sql.anotar(
            "INSERT INTO batallas_encurso (batalla_id, nodo_id, jugadas) VALUES (%s, %s, '')",
            *(batalla_id, nodo_id),
        )
        for lado, id in por_lado.items():
            sql.anotar(
                "INSERT INTO batallas_puesto (entrenador_id, batalla_id, lado) VALUES (%s, %s, %s)",
                *(id, batalla_id, lado),
            )
        for tabla in ("batallas_busqueda", "batallas_finpendiente"):
            sql.anotar(f"DELETE FROM {tabla} WHERE entrenador_id IN ({sql.huecos(ids)})", *ids)


def batallas_de(id: int) -> list[int]:
    return [
        f[0] for f in sql.filas("SELECT batalla_id FROM batallas_encurso WHERE nodo_id = %s", id)
    ]


def adoptar(nodo_id: int) -> list[int]:
    """Take every battle whose node has gone."""
    adoptadas = sql.filas(
        "UPDATE batallas_encurso SET nodo_id = %s WHERE nodo_id IS NULL RETURNING batalla_id",
        nodo_id,
    )
    return [fila[0] for fila in adoptadas]


# A running battle

# A write that was sent on a connection since lost may arrive after later ones, and commit alone.
_AVANZA = "(length(replace(jugadas, '.', '')) < length(replace({0}, '.', '')) OR jugadas = {0})"
_SIGUE_DENTRO = f"({{0}} = '' OR {VIGENTE.format('{0}')})"
_MANDO = "SELECT mando FROM batallas_mandodebatalla m WHERE m.batalla_id = {}"
_MISMO_MANDO = (
    f"({{0}} = '' OR {{0}} = coalesce(({_MANDO.format('e.batalla_id')}), '{Mando.SEGUIR}'))"
)
_GUARDAR = f"""
    UPDATE batallas_encurso AS e SET jugadas = %s, unicas = %s, reloj = coalesce(%s, reloj)
    WHERE batalla_id = %s AND nodo_id = %s AND {_AVANZA.format("%s")}
      AND {_SIGUE_DENTRO.format("%s")} AND {_MISMO_MANDO.format("%s")}"""
_GUARDAR_VARIAS = f"""
    UPDATE batallas_encurso e
    SET jugadas = n ->> 2, unicas = n ->> 3, reloj = coalesce(n ->> 4, reloj)
    FROM jsonb_array_elements(%s::jsonb) n
    WHERE e.batalla_id = (n ->> 0)::bigint AND e.nodo_id = (n ->> 1)::bigint
      AND {_AVANZA.format("(n ->> 2)")} AND {_SIGUE_DENTRO.format("(n ->> 5)")}
      AND {_MISMO_MANDO.format("(n ->> 6)")}
    RETURNING e.batalla_id, e.nodo_id"""


def acta(batalla_id: int, nodo_id: int) -> list[Fila]:
    """A `BatallaGuardada`'s columns, beside each trainer's side and id."""
    return sql.filas(
        """SELECT b.creada, b.jugador1, b.jugador2, b.bot, b.tiempo_turno, b.instantanea,
                  b.semilla, e.jugadas, b.proposito, b.variante, e.unicas,
                  b.dirigida, b.limite, e.reloj, p.lado, p.entrenador_id
           FROM batallas_encurso e
           JOIN batallas_batalla b ON b.id = e.batalla_id
           LEFT JOIN batallas_puesto p ON p.batalla_id = b.id
           WHERE e.batalla_id = %s AND e.nodo_id = %s""",
        *(batalla_id, nodo_id),
    )


def guardar_jugadas(anotacion: Fila) -> bool:
    batalla_id, nodo_id, jugadas, unicas, reloj, acceso, mando = anotacion
    condiciones = batalla_id, nodo_id, jugadas, jugadas, acceso, acceso, mando, mando
    return bool(sql.ejecutar(_GUARDAR, jugadas, unicas, reloj, *condiciones))


def guardar_varias(anotaciones: Sequence[Fila]) -> set[Fila]:
    """`guardar_jugadas` for each, on PostgreSQL. Returns the battle and node of those saved."""
    return set(sql.filas(_GUARDAR_VARIAS, orjson.dumps(anotaciones, default=tuple).decode()))


def mando(batalla_id: int) -> str | None:
    dado: str | None = sql.valor(_MANDO.format("%s"), batalla_id)
    return dado


def mandos_de_un_nodo(nodo_id: int) -> list[Fila]:
    return sql.filas(
        "SELECT m.batalla_id, m.mando FROM batallas_mandodebatalla m"
        " JOIN batallas_encurso e ON e.batalla_id = m.batalla_id WHERE e.nodo_id = %s",
        nodo_id,
    )


def borrar_mando(batalla_id: int) -> None:
    sql.ejecutar("DELETE FROM batallas_mandodebatalla WHERE batalla_id = %s", batalla_id)


def jugadas(batallas: Sequence[int]) -> dict[int, str]:
    """The log of each of those that is still running."""
    suyas = f"FROM batallas_encurso WHERE batalla_id IN ({sql.huecos(batallas)})"
    return dict(sql.filas(f"SELECT batalla_id, jugadas {suyas}", *batallas)) if batallas else {}


def marchas(batallas: Sequence[int]) -> list[Fila]:
    """The id, log, clock, limit and start of each of those that is still running."""
    consulta = f"""SELECT b.id, e.jugadas, e.reloj, b.limite, b.creada FROM batallas_encurso e
        JOIN batallas_batalla b ON b.id = e.batalla_id WHERE b.id IN ({sql.huecos(batallas)})"""
    return sql.filas(consulta, *batallas) if batallas else []


def conexiones(batalla_id: int) -> list[Fila]:
    return sql.filas(
        """SELECT s.lado, p.nodo_id, p.conexion FROM batallas_puesto s
           LEFT JOIN batallas_presencia p ON p.entrenador_id = s.entrenador_id
           WHERE s.batalla_id = %s""",
        batalla_id,
    )


def batalla_de(entrenador_id: int) -> Fila | None:
    return sql.fila(
        "SELECT e.batalla_id, e.nodo_id FROM batallas_puesto s"
        " JOIN batallas_encurso e ON e.batalla_id = s.batalla_id WHERE s.entrenador_id = %s",
        entrenador_id,
    )


def recibo_con(entrenador_id: int, prefijo: str, texto: str) -> str | None:
    """A receipt whose key starts with `prefijo`, and which holds `texto`."""
    respuesta: str | None = sql.valor(
        "SELECT respuesta FROM entrenadores_recibo"
        " WHERE entrenador_id = %s AND unica LIKE %s AND respuesta LIKE %s",
        *(entrenador_id, f"{prefijo}%", f"%{texto}%"),
    )
    return respuesta


def recibos_de(entrenador_id: int, prefijo: str) -> list[Fila]:
    """Each receipt's key, with its text only if the key starts with `prefijo`."""
    return sql.filas(
        "SELECT unica, CASE WHEN unica LIKE %s THEN respuesta END FROM entrenadores_recibo"
        " WHERE entrenador_id = %s",
        *(f"{prefijo}%", entrenador_id),
    )


# Settlement


def quitar_de_en_curso(batalla_id: int, nodo_id: int) -> str | None:
    """The battle's `unicas`, or None if it is not running on that node."""
    borrar = "DELETE FROM batallas_encurso WHERE batalla_id = %s AND nodo_id = %s RETURNING unicas"
    unicas: str | None = sql.valor(borrar, batalla_id, nodo_id)
    return unicas


def vaciar_puestos(batalla_id: int) -> None:
    sql.anotar("DELETE FROM batallas_puesto WHERE batalla_id = %s", batalla_id)


def cupo_sin_disputa() -> Fila | None:
    return sql.fila("SELECT sin_disputa_pagadas FROM batallas_ajustes")


def pagadas_sin_disputa(uno: int, otro: int, desde: datetime) -> int:
    cuantas: int = sql.valor(
        "SELECT count(*) FROM batallas_sindisputa"
        " WHERE uno_id = %s AND otro_id = %s AND pagada = %s AND fecha > %s",
        *(uno, otro, True, sql.guardable(desde)),
    )
    return cuantas


def anotar_sin_disputa(batalla_id: int, uno: int, otro: int, pagada: bool) -> None:
    sql.ejecutar(
        "INSERT INTO batallas_sindisputa (batalla_id, uno_id, otro_id, pagada, fecha)"
        " VALUES (%s, %s, %s, %s, %s)",
        *(batalla_id, uno, otro, pagada, sql.ahora()),
    )


def anotar_resultado(
    batalla_id: int,
    *,
    ganador: str,
    motivo: str,
    nodo: str,
    duracion: float,
    turnos: int,
    resumen: str,
    jugadas: str,
) -> None:
    sql.anotar(
        "INSERT INTO batallas_resultado"
        " (batalla_id, fecha, ganador, motivo, nodo, duracion, turnos, resumen, jugadas)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)",
        *(batalla_id, sql.ahora(), ganador, motivo, nodo, duracion, turnos, resumen, jugadas),
    )


def elos(variante: str, ids: Collection[int]) -> dict[int, int]:
    guardados = sql.filas(
        "SELECT entrenador_id, elo FROM batallas_puntuacion"
        f" WHERE variante = %s AND entrenador_id IN ({sql.huecos(list(ids))})",
        *(variante, *ids),
    )
    return dict.fromkeys(ids, ELO_INICIAL) | dict(guardados)


def puntuar(variante: str, entrenador_id: int, puntos: int, *, gano: bool) -> None:
    sql.anotar(
        """INSERT INTO batallas_puntuacion AS p (entrenador_id, variante, elo, victorias, derrotas)
           VALUES (%s, %s, %s, %s, %s) ON CONFLICT (entrenador_id, variante) DO UPDATE
           SET elo = p.elo + %s, victorias = p.victorias + excluded.victorias,
               derrotas = p.derrotas + excluded.derrotas""",
        *(entrenador_id, variante, ELO_INICIAL + puntos, int(gano), int(not gano), puntos),
    )


def anotar_participacion(
    entrenador_id: int, batalla_id: int, lado: int, elo: int | None, recompensa: str
) -> None:
    """Its `fin` is pending from then on."""
    sql.anotar(
        "INSERT INTO batallas_participacion (entrenador_id, batalla_id, lado, elo, recompensa)"
        " VALUES (%s, %s, %s, %s, %s)",
        *(entrenador_id, batalla_id, lado, elo, recompensa),
    )
    sql.anotar(
        "INSERT INTO batallas_finpendiente (entrenador_id, batalla_id) VALUES (%s, %s)"
        " ON CONFLICT (entrenador_id) DO UPDATE SET batalla_id = excluded.batalla_id",
        *(entrenador_id, batalla_id),
    )


def fin_pendiente(entrenador_id: int) -> int | None:
    consulta = "SELECT batalla_id FROM batallas_finpendiente WHERE entrenador_id = %s"
    batalla_id: int | None = sql.valor(consulta, entrenador_id)
    return batalla_id


def acusar(vistos: Sequence[tuple[int, int]]) -> None:
    """Forget the endings that were received, each given as a trainer and a battle."""
    sql.ejecutar_varias(
        "DELETE FROM batallas_finpendiente WHERE entrenador_id = %s AND batalla_id = %s", vistos
    )


def con_fin_pendiente(nodo_id: int) -> list[tuple[int, int, int]]:
    """A node's connections that have not acknowledged a `fin`, with their trainer and battle."""
    filas = sql.filas(
        "SELECT p.conexion, p.entrenador_id, f.batalla_id FROM batallas_presencia p"
        " JOIN batallas_finpendiente f ON f.entrenador_id = p.entrenador_id WHERE p.nodo_id = %s",
        nodo_id,
    )
    return [(conexion, entrenador, batalla) for conexion, entrenador, batalla in filas]
