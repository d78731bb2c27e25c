"""Pictures: the scenes that ship with the game, and uploads.

An upload is kept twice. The database's copy reaches nodes on other machines, and the data
folder's brings it back when the database is rebuilt from the files.
"""

import hashlib
import io
import re
import secrets
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from PIL import Image, ImageOps

from laberintos.models import Imagen
from nucleo.errores import ErrorDeJuego, base_no_disponible

MAXIMO_DE_BYTES = 10 * 1024 * 1024
MAXIMO_DE_PIXELES = 40_000_000
LADO = 1600
ESCENA = "escena:"
PREDETERMINADA = "pasillo"
SUBIDA = re.compile(r"[0-9a-f]{32}\.webp")
_FORMATOS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


@cache
def escenas() -> tuple[str, ...]:
    dibujos = Path(__file__).parent / "static" / "laberintos" / "escenas"
    return tuple(sorted(ruta.stem for ruta in dibujos.glob("*.svg")))


def carpeta() -> Path:
    return Path(settings.DATOS) / "imagenes"


def direccion(imagen: str) -> str:
    """The path that a browser loads it from. With no picture, a plain scene's."""
    if SUBIDA.fullmatch(imagen):
        return reverse("laberintos:imagen", args=[imagen])
    escena = imagen.removeprefix(ESCENA)
    return static(f"laberintos/escenas/{escena if escena in escenas() else PREDETERMINADA}.svg")


def nombrar(contenido: bytes) -> str:
    return hashlib.sha256(contenido).hexdigest()[:32] + ".webp"


def exigir_tamano(tamano: int) -> None:
    if tamano > MAXIMO_DE_BYTES:
        raise ErrorDeJuego("imagen_invalida", "La imagen pasa de 10 MB. Elige una más ligera.", 413)


def revelar(original: bytes) -> bytes:
    """Decode a picture and save it afresh, so that only its pixels are kept. Slow: hold no lock."""
    exigir_tamano(len(original))
    enorme = ErrorDeJuego("imagen_invalida", "La imagen pasa de 40 megapíxeles. Redúcela.", 413)
    salida = io.BytesIO()
    try:
        with Image.open(io.BytesIO(original), formats=_FORMATOS) as abierta:
            if abierta.width * abierta.height > MAXIMO_DE_PIXELES:
                raise enorme
            abierta.draft("RGB", (LADO, LADO))
            imagen = ImageOps.exif_transpose(abierta)
        if imagen.mode.startswith("I"):  # 16-bit grey, which a plain conversion clips to white.
            imagen = imagen.convert("I").point(lambda nivel: nivel / 257).convert("L")
        imagen = imagen.convert("RGBA" if imagen.has_transparency_data else "RGB")
        imagen.thumbnail((LADO, LADO))
        imagen.info.clear()
        imagen.save(salida, "WEBP", quality=85)
    except Image.DecompressionBombError:
        raise enorme from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise ErrorDeJuego(
            "imagen_invalida",
            "Ese archivo está dañado o no es una imagen. Usa PNG, JPEG, WebP, GIF o BMP; SVG no.",
        ) from None
    return salida.getvalue()


def guardar(contenido: bytes) -> str:
    """Keep what `revelar` gave, inside a transaction. Returns its name."""
    nombre = nombrar(contenido)
    try:
        _escribir(nombre, contenido)
    except OSError as error:
        raise base_no_disponible(error) from None
    Imagen.objects.get_or_create(nombre=nombre, defaults={"contenido": contenido})
    return nombre


def leer(nombre: str) -> bytes | None:
    """An upload's bytes, from wherever they are. A file that was tampered with does not count."""
    if not SUBIDA.fullmatch(nombre):
        return None
    if guardada := Imagen.objects.filter(nombre=nombre).first():
        return bytes(guardada.contenido)
    contenido = de_la_carpeta(nombre)
    return contenido if contenido and nombrar(contenido) == nombre else None


def de_la_carpeta(nombre: str) -> bytes | None:
    try:
        with (carpeta() / nombre).open("rb") as archivo:
            return archivo.read(MAXIMO_DE_BYTES + 1)
    except OSError:
        return None


def reponer(nombres: Iterable[str]) -> None:
    """Give this machine's data folder the uploads that were made on another."""
    faltan = {n for n in nombres if SUBIDA.fullmatch(n) and not (carpeta() / n).exists()}
    for imagen in Imagen.objects.filter(nombre__in=faltan).iterator(chunk_size=10):
        _escribir(imagen.nombre, bytes(imagen.contenido))


def _escribir(nombre: str, contenido: bytes) -> None:
    if de_la_carpeta(nombre) == contenido:
        return
    carpeta().mkdir(exist_ok=True)
    temporal = carpeta() / f".{secrets.token_hex(8)}.tmp"
    try:
        temporal.write_bytes(contenido)
        temporal.replace(carpeta() / nombre)
    finally:
        temporal.unlink(missing_ok=True)
