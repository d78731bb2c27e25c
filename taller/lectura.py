"""From what a user names to a bot and its own files: a loose file, a folder or a ZIP."""

import ast
import io
import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

import orjson

from batallas.bots import DIFICULTADES
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar, identificador
from nucleo.texto import NoEsTexto, a_texto
from taller import importaciones
from taller.fuente import PAQUETES, RAIZ, Bot, breve

MAXIMO_DE_MB = 5
MAXIMO_DE_ARCHIVOS = 200
_QUE_ES = f"Un bot es {', '.join(DIFICULTADES)} o un archivo .py con una función elegir(vista)."
_PROYECTO = (*PAQUETES, "manage.py", "benchmarks", "scripts", "tests")
# Any of these marks a server's data folder.
_DEL_SERVIDOR = ("secreto.key", "pokebatalla.sqlite3", "trainers.dat", "aulas.dat")
_RESIDUOS = ("__pycache__", "__MACOSX", "venv", "Thumbs.db", "desktop.ini")
INFORMES = "_informes"  # How the name of a marking's folder of reports ends.
_CODIGO = (".py", ".ipynb")
# For the teacher and not for the bot, so they are left unread and do not count against its size.
_ADJUNTOS = re.compile(r"(?i)\.(pdf|docx?|pptx?|od[tp]|png|jpe?g|gif|heic|mp4|mov|mkv|webm)$")
_DEFINE_ELEGIR = re.compile(rb"(?m)^(def +elegir\b|elegir *=)")
_IMPORTA_ELEGIR = re.compile(rb"(?m)^from .* import .*\belegir\b")
_NOMBRE_EN_UTF8 = 0x800  # A flag of a ZIP's member.
_CODIFICACION = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


class Ilegible(Exception):
    """Why a hand-in cannot be run."""


class Cupo:
    """How much more may be read."""

    def __init__(self, megas: int = MAXIMO_DE_MB, archivos: int = MAXIMO_DE_ARCHIVOS) -> None:
        self._bytes, self._archivos = megas * 1_000_000, archivos
        self._exceso = f"pasa de {megas} MB o de {archivos} archivos. Quita lo que no use el bot."

    def leer(self, archivo: IO[bytes]) -> bytes:
        return self.cobrar(b"" if _ADJUNTOS.search(archivo.name) else archivo.read(self._bytes + 1))

    def cobrar(self, contenido: bytes) -> bytes:
        self._bytes, self._archivos = self._bytes - len(contenido), self._archivos - 1
        if self._bytes < 0 or self._archivos < 0:
            raise Ilegible(self._exceso)
        return contenido

    def abrir(self, ruta: Path) -> bytes:
        with ruta.open("rb") as archivo:
            return self.leer(archivo)


def leer_bots(textos: Sequence[str], *, confiar: bool = False) -> list[Bot]:
    bots = [leer_bot(texto, confiar=confiar) for texto in textos]
    for bot in bots:
        iguales = [t for t, otro in zip(textos, bots, strict=True) if otro.nombre == bot.nombre]
        if len(iguales) > 1:
            raise ErrorDeJuego(
                "argumentos_invalidos",
                f"Hay más de un bot con el nombre {bot.nombre}: {enumerar(iguales)}. Cada uno se "
                "llama como su archivo: renombra uno, o da sus carpetas en vez de sus archivos.",
            )
    return bots


def leer_bot(texto: str, *, confiar: bool = False) -> Bot:
    """A difficulty's name, or a path. What is wrong inside a file shows when it is run."""
    if texto == Path(texto).stem and identificador(texto) in DIFICULTADES:
        return Bot(identificador(texto))
    ruta = Path(texto).expanduser().resolve()
    nombre = breve(ruta.name if ruta.is_dir() else ruta.stem)
    es_entrega = ruta.is_dir() or ruta.suffix.lower() in (".zip", ".ipynb")
    try:
        if confiar and es_entrega:
            problema = f"{texto} no es un archivo .py. Fuera de la caja solo corren los tuyos."
        elif confiar:
            return Bot(nombre, ruta.name, {ruta.name: _en_utf8(Cupo().abrir(ruta))}, ruta.parent)
        elif es_entrega:
            return de_una_entrega(nombre, dict(archivos_de(ruta, Cupo())))
        else:
            return Bot(nombre, ruta.name, _de_un_archivo_suelto(ruta))
    except (Ilegible, NoEsTexto) as error:
        return Bot(nombre, ruta.name, ilegible=str(error))
    except FileNotFoundError:
        problema = f"No existe el archivo {texto}. {_QUE_ES}"
    except OSError as error:
        problema = f"No se puede leer {error.filename or texto}. Revisa sus permisos."
    raise ErrorDeJuego("argumentos_invalidos", problema)


def archivos_de(ruta: Path, cupo: Cupo) -> Iterator[tuple[str, bytes]]:
    """Each path and content in a folder, or the one file. No link is followed."""
    if not ruta.is_dir():
        yield ruta.name, cupo.abrir(ruta)
        return
    for carpeta, subcarpetas, nombres in os.walk(ruta):
        aqui = Path(carpeta)
        subcarpetas[:] = sorted(n for n in subcarpetas if _se_entrega(aqui / n))
        for archivo in (aqui / nombre for nombre in sorted(nombres)):
            if archivo.is_file() and _se_entrega(archivo):
                relativa = archivo.relative_to(ruta).with_name(_con_su_py(archivo.name, nombres))
                yield _normal(relativa.as_posix()), cupo.abrir(archivo)


def descomprimir(contenido: bytes, cupo: Cupo) -> Iterator[tuple[str, bytes]]:
    try:
        with ZipFile(io.BytesIO(contenido)) as zip:
            miembros = {_normal(_nombre_de(m).replace("\\", "/")): m for m in zip.infolist()}
            for nombre, miembro in miembros.items():
                ruta = PurePosixPath(_con_su_py(nombre, miembros))
                if ruta.is_absolute() or ".." in ruta.parts:
                    raise Ilegible(
                        f"su ZIP guarda {citar(str(ruta))} fuera de su carpeta. Hazlo de nuevo."
                    )
                if ruta.parts and not nombre.endswith("/") and not any(map(_sobra, ruta.parts)):
                    with zip.open(miembro) as archivo:
                        yield str(ruta), cupo.leer(archivo)
    except (BadZipFile, RuntimeError, EOFError, OSError, ValueError, zlib.error):
        raise Ilegible("su ZIP está dañado o tiene clave. Comprímelo de nuevo, sin ella.") from None


def de_una_entrega(nombre: str, entregados: Mapping[str, bytes], suelto: str = "") -> Bot:
    """The bot among a student's files, which may be ZIPs and notebooks, or else `suelto`."""
    try:
        archivos = dict(_desplegar(entregados, Cupo()))
        principal = PurePosixPath(suelto or _principal(archivos))
        cupo = Cupo()
        # What lies outside the main file's folder could not be imported or opened from it.
        propios = {
            str(ruta.relative_to(principal.parent)): cupo.cobrar(archivos[str(ruta)])
            for ruta in map(PurePosixPath, archivos)
            if ruta.is_relative_to(principal.parent)
        }
    except Ilegible as error:
        return Bot(nombre, nombre, ilegible=str(error))
    return Bot(nombre, principal.name, propios)


def importados(bot: Bot, rivales: Sequence[Bot]) -> list[str]:
    """The other entrants whose file it imports."""
    suyos = {(ruta, codigo) for ruta, codigo in bot.archivos.items() if ruta != bot.principal}
    suyos = {(PurePosixPath(ruta).name, codigo) for ruta, codigo in suyos}
    return [
        otro.nombre
        for otro in rivales
        if (otro.principal, otro.archivos.get(otro.principal)) in suyos
    ]


def con_sus_vecinos(
    principal: str, nombres: Iterable[str], leer: Callable[[str], bytes | None]
) -> dict[str, bytes]:
    """A loose file, the neighbours that it imports, and those of `nombres` that they name."""

    def leer_codigo(ruta: str) -> bytes | None:
        return None if (codigo := leer(ruta)) is None else como_python(codigo)

    archivos = importaciones.reunir(principal, leer_codigo)
    nombrados = {
        PurePosixPath(nodo.value.replace("\\", "/")).name
        for codigo in archivos.values()
        for nodo in ast.walk(importaciones.arbol(codigo))
        if isinstance(nodo, ast.Constant) and isinstance(nodo.value, str)
    }
    for nombre in sorted(nombrados.intersection(nombres) - archivos.keys()):
        # Code is imported, and a ZIP is a classmate's hand-in or a backup.
        if not nombre.lower().endswith((*_CODIGO, ".zip")) and (dato := leer(nombre)) is not None:
            archivos[nombre] = dato
    return archivos


def tiene_elegir(codigo: bytes) -> bool:
    return bool(_DEFINE_ELEGIR.search(codigo) or _IMPORTA_ELEGIR.search(codigo))


def es_el_de_siempre(ruta: str) -> bool:
    return PurePosixPath(ruta).name.lower() in ("bot.py", "mi_bot.py")


def como_python(contenido: bytes) -> bytes:
    """In UTF-8. A helper that is not text is left alone, and fails only if it is imported."""
    try:
        return _en_utf8(contenido)
    except NoEsTexto:
        return contenido


def _nombre_de(miembro: ZipInfo) -> str:
    """With no flag, macOS writes UTF-8, and Windows the code page of Spanish and its neighbours."""
    if miembro.flag_bits & _NOMBRE_EN_UTF8:
        return miembro.filename
    octetos = miembro.orig_filename.encode("cp437")  # As `zipfile` read it.
    try:
        return octetos.decode()
    except UnicodeDecodeError:
        return octetos.decode("cp850")


def _normal(ruta: str) -> str:
    """macOS splits `ñ` in two, and on Windows `:` would name another drive."""
    return unicodedata.normalize("NFC", ruta).replace(":", "_").replace("\0", "_")


def _con_su_py(nombre: str, vecinos: Container[str]) -> str:
    """Notepad saves `bot.py` as `bot.py.txt`."""
    corregido = re.sub(r"(?i)\.py(\.txt)?$", ".py", nombre)
    return nombre if corregido in vecinos else corregido


def _de_un_archivo_suelto(ruta: Path) -> dict[str, bytes]:
    carpeta, cupo = ruta.parent, Cupo()

    def leer(relativa: str) -> bytes | None:
        if relativa == ruta.name:
            return _en_utf8(cupo.abrir(ruta))
        return cupo.abrir(carpeta / relativa) if _es_vecino(carpeta / relativa) else None

    return con_sus_vecinos(ruta.name, (vecino.name for vecino in carpeta.iterdir()), leer)


def _es_vecino(ruta: Path) -> bool:
    with suppress(OSError):  # Such as a name that is too long.
        return ruta.is_file() and _se_entrega(ruta)
    return False


def _se_entrega(ruta: Path) -> bool:
    """It is no link or leftover, and neither a server's data nor our source."""
    carpeta = ruta if ruta.is_dir() else ruta.parent
    return not (
        _sobra(ruta.name)
        or ruta.resolve() != ruta
        or any(ruta.is_relative_to(RAIZ / nombre) for nombre in _PROYECTO)
        or any(
            (c / nombre).exists() for c in (carpeta, *carpeta.parents) for nombre in _DEL_SERVIDOR
        )
    )


def _sobra(nombre: str) -> bool:
    return nombre.startswith(".") or nombre.endswith(INFORMES) or nombre in _RESIDUOS


def _desplegar(
    archivos: Mapping[str, bytes], cupo: Cupo, niveles: int = 3
) -> Iterator[tuple[str, bytes]]:
    for nombre, contenido in archivos.items():
        ruta = PurePosixPath(nombre)
        match ruta.suffix.lower():
            case ".zip" if niveles:
                dentro = dict(descomprimir(contenido, cupo))
                for suya, suyo in _desplegar(dentro, cupo, niveles - 1):
                    yield str(ruta.with_suffix("") / suya), suyo
            case ".ipynb" if str(ruta.with_suffix(".py")) not in archivos:
                yield str(ruta.with_suffix(".py")), _de_un_cuaderno(ruta.name, contenido)
            case ".py":
                yield nombre, como_python(contenido)
            case _:
                yield nombre, contenido


def _de_un_cuaderno(nombre: str, contenido: bytes) -> bytes:
    """Its code cells, one after another. A `%` or `!` line is for the notebook, not for Python."""
    try:
        celdas = orjson.loads(a_texto(contenido, es_json=True))["cells"]
        codigo = "\n".join("".join(c["source"]) for c in celdas if c["cell_type"] == "code")
    except (ValueError, LookupError, TypeError):
        raise Ilegible(f"el cuaderno {citar(nombre)} está dañado. Descárgalo de nuevo.") from None
    orden = r"(?m)^([ \t]*)(?=! ?[a-z]|%[a-z%])"
    return re.sub(orden, lambda m: f"{m[1]}pass  # " if m[1] else "# ", codigo).encode()


def _principal(archivos: Mapping[str, bytes]) -> str:
    """The file with `elegir` that no other imports, or else the one called `bot.py`."""
    fuentes = {ruta: codigo for ruta, codigo in archivos.items() if ruta.endswith(".py")}
    if not fuentes:
        raise Ilegible("no trae ningún archivo .py ni un cuaderno .ipynb, sueltos o en un ZIP.")
    posibles = [ruta for ruta in fuentes if tiene_elegir(fuentes[ruta])] or [*fuentes]
    # A file that only imports the one `elegir` tests the bot, or connects it.
    if len(definen := [r for r in posibles if _DEFINE_ELEGIR.search(fuentes[r])]) == 1:
        posibles = [r for r in posibles if r in definen or es_el_de_siempre(r)]
    ayudantes = {
        str(PurePosixPath(ruta).parent / importado)
        for ruta in posibles
        for importado in importaciones.candidatos(PurePosixPath(ruta).name, fuentes[ruta])
    }
    posibles = [ruta for ruta in posibles if ruta not in ayudantes] or posibles
    posibles = [r for r in posibles if PurePosixPath(r).name.lower() == "bot.py"] or posibles
    if len({fuentes[ruta] for ruta in posibles}) > 1:
        cuales = enumerar(map(citar, sorted(posibles)[:4]), "o")
        raise Ilegible(f"no se sabe si su bot es {cuales}. Deja uno solo, o llámalo bot.py.")
    return min(posibles, key=len)


def _en_utf8(contenido: bytes) -> bytes:
    return _CODIFICACION.sub(r"\1utf-8", a_texto(contenido)).encode()
