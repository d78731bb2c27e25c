"""What a bot task is played by: a secret seed, and the catalogue as it was when it was set."""

import base64
import zlib
from functools import lru_cache

import orjson

from aulas.models import Encargo, Tarea
from batallas.variantes import ESPEJO
from entrenadores import catalogo
from entrenadores.exportado import catalogo_de
from entrenadores.fichas import Catalogo
from nucleo.archivos import registrados
from taller import notas
from taller.partidas import Reglas, semilla_secreta

_MAXIMO_DE_CATALOGO = 50_000_000


def crear(tarea: Tarea) -> Encargo:
    vigente = zlib.compress(registrados()[catalogo.ARCHIVO].exportar())
    return Encargo.objects.create(
        tarea=tarea,
        semilla=semilla_secreta(),
        partidas=notas.PARTIDAS,
        catalogo=base64.b64encode(vigente).decode(),
    )


def cerrojo(encargo_id: int) -> str:
    """Held by whatever writes its hand-ins or its league. It also names their jobs' owner."""
    return f"tarea:{encargo_id}"


def reglas(encargo: Encargo, semilla: int) -> Reglas:
    return Reglas(ESPEJO.nombre, semilla, leer_catalogo(encargo.catalogo))


@lru_cache(maxsize=4)
def leer_catalogo(guardado: str) -> Catalogo:
    documento = zlib.decompressobj().decompress(base64.b64decode(guardado), _MAXIMO_DE_CATALOGO)
    return catalogo_de(orjson.loads(documento))
