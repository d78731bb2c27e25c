"""The program that this server runs, for a player who wants its console."""

import io
import tomllib
import zipfile
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

_RAIZ = Path(__file__).resolve().parents[2]
# A copy's `data/` is also the server's data folder. Of it, only what any player can see goes.
_SUELTOS = (
    "manage.py",
    "pyproject.toml",
    "README.md",
    "data/pokemon.dat",
    "data/tienda.dat",
    "entrenadores/de_serie.json",
    "pokebatalla/py.typed",
    "scripts/entorno.py",
    "scripts/jugar",
    *(f"requisitos/{uso}.txt" for uso in ("consola", "desarrollo", "juego", "postgres")),
)
# By place and not only by kind: a folder called `aulas` invites a class list or a sheet of cards.
_DE_UN_PAQUETE = (
    "**/*.py",
    "locale/**/*.mo",
    *(f"templates/**/*.{tipo}" for tipo in ("html", "svg", "js")),
    *(f"static/**/*.{tipo}" for tipo in ("js", "css", "svg", "png", "json")),
)


def disponible() -> bool:
    """An installed package has no `scripts/` to hand on."""
    return (_RAIZ / "scripts" / "jugar").is_file()


def _archivos() -> Iterator[Path]:
    proyecto = tomllib.loads((_RAIZ / "pyproject.toml").read_text(encoding="utf-8"))
    paquetes = proyecto["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    yield from (_RAIZ / nombre for nombre in _SUELTOS)
    for paquete, patron in product(paquetes, _DE_UN_PAQUETE):
        yield from sorted((_RAIZ / paquete).glob(patron))


@cache
def _empaquetar() -> bytes:
    paquete = io.BytesIO()
    with zipfile.ZipFile(paquete, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as dentro:
        for ruta in filter(Path.is_file, _archivos()):
            dentro.write(ruta, "pokebatalla" / ruta.relative_to(_RAIZ))
    return paquete.getvalue()


@require_safe
def programa(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_empaquetar(), content_type="application/zip")
