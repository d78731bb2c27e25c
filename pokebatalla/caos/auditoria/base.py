"""The database's rows, read with plain SQL and no model."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

Fila = dict[str, Any]
_DUENO = "JOIN entrenadores_entrenador e ON e.id = entrenador_id"
_INSCRITO = f"(SELECT username FROM torneos_inscrito i {_DUENO} WHERE i.id = c.{{0}}_id) AS {{0}}"
_CONSULTAS = {
    "cuentas": """SELECT username AS usuario, password AS clave, monedas
        FROM entrenadores_entrenador""",
    "puntuaciones": f"""SELECT username AS usuario, variante, p.elo, p.victorias, p.derrotas
        FROM batallas_puntuacion p {_DUENO}""",
    "apuntes": f"""SELECT username AS usuario, motivo, referencia, cantidad
        FROM entrenadores_apunte a {_DUENO} ORDER BY a.id""",
    "pokemon": f"""SELECT p.id, username AS usuario, s.nombre AS especie, nivel, experiencia
        FROM entrenadores_pokemon p {_DUENO} JOIN entrenadores_especie s ON s.id = especie_id""",
    "sobres": f"""SELECT s.id, username AS usuario, t.tipo
        FROM sobres_sobre s {_DUENO} JOIN sobres_tipodesobre t ON t.id = tipo_id""",
    "intercambios": "SELECT id FROM entrenadores_intercambio WHERE estado = 'aceptado'",
    "batallas": "SELECT * FROM batallas_batalla ORDER BY id",
    "en_curso": "SELECT batalla_id, jugadas FROM batallas_encurso",
    "resultados": "SELECT * FROM batallas_resultado ORDER BY id",
    "participaciones": f"""SELECT batalla_id, username AS usuario
        FROM batallas_participacion {_DUENO}""",
    "especies": """SELECT nombre AS especie, rareza, salud_base, ataque_base, defensa_base,
        velocidad_base FROM entrenadores_especie""",
    "tienda": "SELECT tipo, precio, minimo, maximo FROM sobres_tipodesobre",
    "trabajos": "SELECT id, status, worker_ids FROM django_tasks_database_dbtaskresult",
    "torneos": "SELECT id, sistema, estado, rondas FROM torneos_torneo ORDER BY id",
    "inscritos": f"SELECT torneo_id, username AS usuario FROM torneos_inscrito {_DUENO}",
    "cruces": f"""SELECT torneo_id, numero, ronda, motivo, repetido, batalla_id,
        falto_uno, falto_otro,
        {", ".join(_INSCRITO.format(lado) for lado in ("uno", "otro", "ganador"))}
        FROM torneos_cruce c ORDER BY torneo_id, numero""",
}


@dataclass(frozen=True)
class Base:
    cuentas: list[Fila]
    apuntes: list[Fila]
    pokemon: list[Fila]
    sobres: list[Fila]
    intercambios: list[Fila]
    batallas: list[Fila]
    en_curso: list[Fila]
    resultados: list[Fila]  # In the order of settlement.
    participaciones: list[Fila]
    especies: list[Fila]
    tienda: list[Fila]
    puntuaciones: list[Fila] = field(default_factory=list)
    torneos: list[Fila] = field(default_factory=list)
    inscritos: list[Fila] = field(default_factory=list)
    cruces: list[Fila] = field(default_factory=list)
    trabajos: list[Fila] = field(default_factory=list)

    @classmethod
    def leer(cls, carpeta: Path, url: str) -> Self:
        with closing(_conectar(carpeta, url)) as conexion:
            return cls(**{tabla: _filas(conexion, sql) for tabla, sql in _CONSULTAS.items()})


def leer_trabajos(carpeta: Path, url: str) -> list[Fila]:
    with closing(_conectar(carpeta, url)) as conexion:
        return _filas(conexion, _CONSULTAS["trabajos"])


def _conectar(carpeta: Path, url: str) -> Any:
    if url:
        import psycopg  # An optional dependency.

        return psycopg.connect(url, autocommit=True)
    return sqlite3.connect(carpeta / "pokebatalla.sqlite3", timeout=20)


def _filas(conexion: Any, consulta: str) -> list[Fila]:
    cursor = conexion.execute(consulta)
    columnas = [columna[0] for columna in cursor.description]
    return [dict(zip(columnas, fila, strict=True)) for fila in cursor]
