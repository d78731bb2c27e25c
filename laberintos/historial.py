"""The games that a trainer has won and abandoned.

They are kept in a `Logro` per maze, not in `Partida`, so that they travel in `trainers.dat`.
"""

from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from entrenadores.models import Logro

JUEGO = "laberintos_partidas"
FORMATO = 1
# For each maze. The best win is kept whatever its age.
RECIENTES = 50


class Entrada(BaseModel):
    laberinto: str
    estado: str
    pasos: Annotated[int, Field(ge=0)]
    par: int | None = None
    fecha: AwareDatetime


class Final(Entrada):
    estado: Literal["ganada", "abandonada"]


def apuntar(entrenador_id: int, clave: str, final: Final) -> None:
    logro, _ = Logro.objects.get_or_create(entrenador_id=entrenador_id, juego=JUEGO, clave=clave)
    finales = [*_leer(logro), final]
    victorias = (otro for otro in finales if otro.estado == "ganada")
    mejor = min(victorias, key=lambda otro: otro.pasos, default=None)
    finales = [otro for otro in finales[:-RECIENTES] if otro is mejor] + finales[-RECIENTES:]
    logro.datos = {"formato": FORMATO, "partidas": [f.model_dump(mode="json") for f in finales]}
    logro.save(update_fields=["datos"])


def de(entrenador_id: int) -> list[tuple[str, Final]]:
    """Each ending, with its maze's key."""
    logros = Logro.objects.filter(entrenador_id=entrenador_id, juego=JUEGO)
    return [(logro.clave, final) for logro in logros for final in _leer(logro)]


def _leer(logro: Logro) -> list[Final]:
    """People edit `trainers.dat`, so an entry that makes no sense is passed over."""
    crudas = logro.datos.get("partidas") if isinstance(logro.datos, dict) else None
    finales = []
    for cruda in crudas if isinstance(crudas, list) else []:
        try:
            finales.append(Final.model_validate(cruda))
        except ValidationError:
            continue
    return finales
