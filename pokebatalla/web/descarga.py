"""The program that this server runs, for a player who wants its console."""

import io
import tomllib
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

_RAIZ = Path(__file__).resolve().parents[2]
# A copy's `data/` is also the server's data folder. Of it, only what any player can see goes.
_SUELTOS = ("manage.py", "pyproject.toml", "README.md", "data/pokemon.dat", "data/tienda.dat")
_DE_PROGRAMA = (".py", ".html", ".js", ".css", ".svg", ".png", ".json", ".mo", ".txt", ".typed")


def disponible() -> bool:
    """An installed package has no `scripts/` to hand on."""
    return (_RAIZ / "scripts" / "jugar").is_file()


def _archivos() -> Iterator[Path]:
    proyecto = tomllib.loads((_RAIZ / "pyproject.toml").read_text(encoding="utf-8"))
    paquetes = proyecto["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    yield from (_RAIZ / nombre for nombre in (*_SUELTOS, "scripts/jugar", "scripts/entorno.py"))
    for carpeta in (*paquetes, "requisitos"):
        yield from (r for r in sorted((_RAIZ / carpeta).rglob("*")) if r.suffix in _DE_PROGRAMA)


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
