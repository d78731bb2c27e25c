"""All the evidence of a run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pokebatalla.caos import diario
from pokebatalla.caos.auditoria.arbitro import Partida
from pokebatalla.caos.auditoria.base import Base
from pokebatalla.caos.auditoria.testimonios import Testimonios


@dataclass(frozen=True)
class Expediente:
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
            fila["id"]: Partida(fila, jugadas.get(fila["id"], ""), resultados.get(fila["id"]))
            for fila in base.batallas
        }
        return cls(carpeta, base, Testimonios(diario.leer(carpeta)), partidas)
