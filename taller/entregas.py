"""A class's download, as Moodle or Classroom give it, split into each student's hand-in."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from nucleo.errores import ErrorDeJuego
from nucleo.nombres import plegar
from taller import lectura
from taller.fuente import breve
from taller.lectura import Cupo, Ilegible

MAXIMO_DE_MB = 500
MAXIMO_DE_ARCHIVOS = 20_000
# A folder's name, or with `resto`, a file's.
_MOODLE = re.compile(r"(?P<alumno>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<resto>.*)")
_COPIA = re.compile(r" ?\((\d+)\)$")
_DE_PERSONA = re.compile(r"[^\W\d_]+(?:[ ,.'’-]+[^\W\d_]+)+\.?")
_DE_ARCHIVO = {"bot", "tarea", "practica", "entrega", "ejercicio"}


@dataclass(frozen=True)
class Entrega:
    autor: str  # As the download names them.
    archivos: Mapping[str, bytes]
    importa: Sequence[str] = ()  # The authors of the other hand-ins that it imports.
    suelto: str = ""  # Its main file, if the rest are neighbours and may be classmates'.


@dataclass(frozen=True)
class Descarga:
    entregas: list[Entrega]
    sobrantes: list[str]  # Files that are nobody's.


def leer(ruta: Path, alumnos: Sequence[str] = ()) -> Descarga:
    """`alumnos` tells which half of `Ana Ruiz - Mi Bot.py` is the student."""
    return separar(_archivos(ruta), alumnos)


def separar(todos: dict[str, bytes], alumnos: Sequence[str]) -> Descarga:
    archivos = _sin_envoltorio(todos, alumnos)
    por_autor: dict[tuple[str, str], dict[str, bytes]] = defaultdict(dict)
    sueltos = {}
    for nombre, contenido in archivos.items():
        primero, _, dentro = nombre.partition("/")
        if hallado := _MOODLE.fullmatch(primero):
            suyo = "/".join(filter(None, [hallado["resto"], dentro]))
            por_autor[hallado["alumno"], hallado["id"]][suyo] = contenido
        elif dentro:
            por_autor[primero, ""][dentro] = contenido
        elif partes := _de_classroom(nombre, alumnos):
            por_autor[partes[0], ""][partes[1]] = contenido
        else:
            sueltos[nombre] = contenido
    entregas = [Entrega(breve(autor), suyos) for (autor, _), suyos in por_autor.items()]
    de_sueltos = _de_los_sueltos(sueltos)
    usados = {nombre for entrega in de_sueltos for nombre in entrega.archivos}
    return Descarga(entregas + de_sueltos, [breve(n) for n in sueltos if n not in usados])


def candidatos(autor: str, nombres: Sequence[str]) -> list[int]:
    """Which of those names it can be: the same words in any order, or else two or more of them."""
    suyas, de_cada = palabras_de(autor), [*map(palabras_de, nombres)]
    return [n for n, palabras in enumerate(de_cada) if palabras and palabras == suyas] or [
        n
        for n, palabras in enumerate(de_cada)
        if len(palabras & suyas) >= 2 and (palabras <= suyas or suyas <= palabras)
    ]


def palabras_de(nombre: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", plegar(nombre)))


def _archivos(ruta: Path) -> dict[str, bytes]:
    cupo = Cupo(MAXIMO_DE_MB, MAXIMO_DE_ARCHIVOS)
    try:
        if ruta.is_dir():
            return dict(lectura.archivos_de(ruta.resolve(), cupo))
        contenido = Cupo(MAXIMO_DE_MB).abrir(ruta)
        if ruta.suffix.lower() == ".zip":
            return dict(lectura.descomprimir(contenido, cupo))
        problema = f"{ruta} no es un ZIP ni una carpeta. Da la descarga con todas las entregas."
    except Ilegible as error:
        problema = f"No se puede leer {ruta}: {error}"
    except OSError as error:
        problema = f"No se puede leer {error.filename or ruta}. Revisa su nombre y sus permisos."
    raise ErrorDeJuego("argumentos_invalidos", problema)


def _sin_envoltorio(archivos: dict[str, bytes], alumnos: Sequence[str]) -> dict[str, bytes]:
    """Drive puts the whole download in a folder named after the assignment, or in several."""
    while True:
        # A statement or an earlier sheet of marks may lie beside that folder.
        ajenos = {n: c for n, c in archivos.items() if "/" not in n and not _puede_ser_un_bot(n)}
        primeros = {nombre.partition("/")[0] for nombre in archivos.keys() - ajenos.keys()}
        if len(primeros) != 1 or primeros <= archivos.keys():
            return archivos
        dentro = {n.partition("/")[2]: c for n, c in archivos.items() if n not in ajenos}
        if _es_de_un_alumno(min(primeros), dentro, alumnos):
            return archivos
        archivos = ajenos | dentro


def _puede_ser_un_bot(nombre: str) -> bool:
    return nombre.lower().endswith((".py", ".zip", ".ipynb"))


def _es_de_un_alumno(carpeta: str, dentro: Mapping[str, bytes], alumnos: Sequence[str]) -> bool:
    """A late hand-in is marked alone, and its folder is then the only one."""
    if _MOODLE.fullmatch(carpeta) or candidatos(carpeta, alumnos):
        return True
    posibles = filter(_puede_ser_un_bot, dentro)
    bots = [n for n in posibles if not n.endswith(".py") or lectura.tiene_elegir(dentro[n])]
    return len(bots) == 1 and "/" not in bots[0] and lectura.es_el_de_siempre(bots[0])


def _de_classroom(nombre: str, alumnos: Sequence[str]) -> tuple[str, str] | None:
    """The student and the file's own name, from `bot - Ana Ruiz.py` or `Ana Ruiz - bot.py`."""
    ruta = PurePosixPath(nombre)
    base, copia = _COPIA.sub("", ruta.stem), _COPIA.search(ruta.stem)
    if " - " not in base:
        return None
    lecturas = {tuple(base.split(" - ", 1)), tuple(reversed(base.rsplit(" - ", 1)))}
    posibles = [par for par in lecturas if candidatos(par[0], alumnos)] or [
        (autor, archivo)
        for autor, archivo in lecturas
        if _DE_PERSONA.fullmatch(autor) and not palabras_de(autor) & _DE_ARCHIVO
    ]
    if len(posibles) != 1:
        return None
    autor, archivo = posibles[0]
    # A second upload of one name is kept beside the first, since either may be the newer.
    return autor, f"{f'copia {copia[1]}/' if copia else ''}{archivo}{ruta.suffix}"


def _de_los_sueltos(sueltos: Mapping[str, bytes]) -> list[Entrega]:
    """Each bot among them is a hand-in, named by its file."""
    fuentes = {n: lectura.como_python(c) for n, c in sueltos.items() if n.endswith(".py")}
    suyos = {n: lectura.con_sus_vecinos(n, sueltos, sueltos.get) for n in fuentes}
    ayudantes = {otro for nombre, archivos in suyos.items() for otro in archivos if otro != nombre}
    bots = {n for n in fuentes if n not in ayudantes or lectura.tiene_elegir(fuentes[n])}
    entregas = []
    for nombre, contenido in sueltos.items():
        if nombre in bots or nombre.lower().endswith((".zip", ".ipynb")):
            archivos = suyos.get(nombre, {nombre: contenido})
            otros = [breve(Path(otro).stem) for otro in archivos if otro in bots - {nombre}]
            suelto = nombre if nombre in bots else ""
            entregas.append(Entrega(breve(Path(nombre).stem), archivos, otros, suelto))
    return entregas
