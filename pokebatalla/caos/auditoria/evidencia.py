"""All the evidence of a run."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pokebatalla.caos import diario
from pokebatalla.caos.auditoria.arbitro import Partida
from pokebatalla.caos.auditoria.arbitro_tactico import PartidaTactica
from pokebatalla.caos.auditoria.base import Base, Fila
from pokebatalla.caos.auditoria.testimonios import Testimonios


@dataclass(frozen=True)
class Evidencia:
    carpeta: Path
    base: Base
    testimonios: Testimonios
    partidas: dict[int, Partida]

    @classmethod
    def abrir(cls, carpeta: Path, url: str = "") -> Self:
        base = Base.leer(carpeta, url)
        resultados = {fila["batalla_id"]: fila for fila in base.resultados}
        jugadas = {f["batalla_id"]: f["jugadas"] for f in (*base.en_curso, *base.resultados)}
        partidas = {
            fila["id"]: _arbitro(fila)(
                fila, jugadas.get(fila["id"], ""), resultados.get(fila["id"])
            )
            for fila in base.batallas
        }
        regaladas = Counter[frozenset[str]]()  # A run lasts less than the limit's 24 hours.
        for partida in (partidas[id] for id in resultados if id in partidas):
            if partida.sin_disputa:
                regaladas[frozenset(partida.jugadores)] += 1
                partida.fuera_de_cupo = regaladas[frozenset(partida.jugadores)] > 3
        return cls(carpeta, base, Testimonios(diario.leer(carpeta)), partidas)


def _arbitro(batalla: Fila) -> type[Partida]:
    return {1: Partida, 2: PartidaTactica}[json.loads(batalla["instantanea"])["formato"]]
