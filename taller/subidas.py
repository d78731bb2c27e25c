"""From what a student uploads to the workshop's files. Pure. A node runs it in another process."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple, NoReturn

from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar
from nucleo.texto import NoEsTexto, a_texto
from taller import importaciones, lectura, proyecto
from taller.fuente import breve
from taller.proyecto import PRINCIPAL


class Subida(NamedTuple):
    cambios: dict[str, str | None]  # None deletes that file.
    aviso: str


def leer(subidos: Mapping[str, bytes], actuales: Mapping[str, str]) -> Subida:
    """A ZIP replaces every file. Loose ones are added, and a bot among them becomes `bot.py`."""
    archivos = {_nombre(nombre): contenido for nombre, contenido in subidos.items()}
    con_zip = any(nombre.lower().endswith(".zip") for nombre in archivos)
    avisos = []
    if con_zip or any(_es_un_bot(*archivo, actuales) for archivo in archivos.items()):
        bot = lectura.de_una_entrega("", archivos)
        if bot.ilegible:
            _rechazar(f"No se puede usar lo que subiste, porque {bot.ilegible}")
        archivos = dict(bot.archivos)
        if bot.principal != PRINCIPAL:
            if PRINCIPAL in archivos:
                _rechazar(
                    f"Tu bot está en {citar(bot.principal)}, y hay otro {PRINCIPAL}. Quítalo."
                )
            archivos[PRINCIPAL] = archivos.pop(bot.principal)
            avisos.append(f"{citar(bot.principal)} es ahora tu {PRINCIPAL}.")
    textos = {n: texto for n, c in archivos.items() if (texto := _texto(n, c)) is not None}
    if omitidos := sorted(archivos.keys() - textos.keys()):
        cuales = breve(enumerar(map(citar, omitidos)), 200)
        avisos.append(f"Aquí solo caben archivos de texto, así que queda fuera {cuales}.")
    if not textos:
        _rechazar(avisos[-1])
    proyecto.validar(textos if con_zip else {**actuales, **textos})
    return Subida({**dict.fromkeys(actuales if con_zip else ()), **textos}, " ".join(avisos))


def _nombre(nombre: str) -> str:
    """Notepad saves `bot.py` as `bot.py.txt`, and a browser a second one as `bot (1).py`."""
    return re.sub(r"(?i)( ?\(\d+\))?\.py(\.txt)?$", ".py", unicodedata.normalize("NFC", nombre))


def _es_un_bot(nombre: str, contenido: bytes, actuales: Mapping[str, str]) -> bool:
    """A helper may have an `elegir` too. It is known by its name, or by being imported."""
    if not nombre.endswith(".py"):
        return nombre.lower().endswith(".ipynb")
    importados = (i for n, t in actuales.items() for i in importaciones.candidatos(n, t.encode()))
    ayudantes = {*actuales, *importados} - {PRINCIPAL}
    return nombre not in ayudantes and lectura.tiene_elegir(lectura.como_python(contenido))


def _texto(nombre: str, contenido: bytes) -> str | None:
    """The reader leaves documents and pictures empty."""
    es_codigo = nombre.endswith(".py")
    try:
        texto = a_texto(lectura.como_python(contenido) if es_codigo else contenido)
    except NoEsTexto as error:
        if es_codigo:
            _rechazar(f"No se puede leer {citar(nombre)}. {error}")
        return None
    return texto if texto or es_codigo else None


def _rechazar(mensaje: str) -> NoReturn:
    raise ErrorDeJuego("bot_invalido", mensaje, 422)
