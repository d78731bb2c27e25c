"""The shipped problems. Their file holds the answers, so nothing serves it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from functools import cache, cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Any, cast

import orjson

from academia import posicion
from batallas import reglamentos
from batallas.motor.estado import Accion
from batallas.tactica.estado import Estado
from batallas.tactica.sucesos import Suceso

# A header, then one problem a line. Players' records name the ids, so none is ever reused.
ARCHIVO = Path(__file__).with_name("problemas.jsonl")
FORMATO = 1


@dataclass(frozen=True)
class Problema:
    """Equal by id: two threads that are first to ask for the file each get their own copies."""

    id: int
    tema: str = field(compare=False)
    leccion: str | None = field(compare=False)
    solucion: str = field(compare=False)  # Its letter in a battle's log.
    # For each legal action, how the battle goes on: a log that starts with it, and the seed.
    lineas: list[tuple[str, str]] = field(compare=False)
    posicion: dict[str, Any] = field(compare=False)

    @cached_property
    def estado(self) -> Estado:
        return cast(Estado, posicion.leer(self.posicion))

    @property
    def respuesta(self) -> Accion:
        return Accion(self.solucion)

    def linea(self, accion: Accion) -> tuple[str, str]:
        return next(linea for linea in self.lineas if linea[0][0] == accion.letra)

    def jugar(self, accion: Accion) -> list[tuple[Estado, list[Suceso]]]:
        """The state and the events after each turn, from `accion` to the battle's end."""
        jugadas, semilla = self.linea(accion)
        pasos = list(reglamentos.continuar(self.estado, semilla, jugadas))
        return cast(list[tuple[Estado, list[Suceso]]], pasos)


def leer(contenido: bytes) -> list[Problema]:
    cabecera, *registros = map(orjson.loads, contenido.splitlines())
    if cabecera["formato"] != FORMATO:
        raise ValueError(f"Unknown format of problems {cabecera['formato']}")
    return [Problema(**registro) for registro in registros]


def escribir(problemas: Iterable[Problema]) -> bytes:
    registros = [{"formato": FORMATO}, *map(asdict, problemas)]
    return b"".join(orjson.dumps(registro) + b"\n" for registro in registros)


@cache
def todos() -> Mapping[int, Problema]:
    return {problema.id: problema for problema in leer(ARCHIVO.read_bytes())}


@cache
def sueltos() -> list[Problema]:
    """Those of no lesson, in a fixed order that mixes the themes."""
    return sorted(
        (problema for problema in todos().values() if problema.leccion is None),
        key=lambda problema: blake2b(str(problema.id).encode()).digest(),
    )


@cache
def de_la_leccion(leccion: str) -> list[Problema]:
    return [problema for problema in todos().values() if problema.leccion == leccion]


def del_dia(dia: date) -> Problema:
    """None comes back until all have had their day."""
    return sueltos()[dia.toordinal() % len(sueltos())]


def hacia_atras(dia: date) -> Iterator[Problema]:
    """That day's, the day before's, and so on. Practice in this order spoils tomorrow's last."""
    return (del_dia(dia - timedelta(days=n)) for n in range(len(sueltos())))
