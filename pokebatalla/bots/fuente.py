"""A bot as its user names it, and the ways in which one can fail."""

import linecache
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from batallas.bots import DIFICULTADES
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import enumerar, identificador, limpiar
from nucleo.texto import NoEsTexto, a_texto

_QUE_ES = f"Un bot es {', '.join(DIFICULTADES)} o un archivo .py con una función elegir(vista)."
_MAXIMO_DE_BYTES = 5_000_000
_MAXIMO_DE_TEXTO = 300


class Clase(Enum):
    ERROR = "error"
    RESPUESTA = "respuesta"
    SALIDA = "salida"
    TIEMPO = "tiempo"
    CAIDA = "caida"


@dataclass(frozen=True, slots=True)
class Falta:
    """Why a bot loses a battle without finishing it."""

    clase: Clase
    motivo: str
    turno: int  # 0 while its file is being loaded.
    archivo: str
    linea: int | None = None
    codigo: str = ""  # That line's text.

    def __str__(self) -> str:
        donde = [self.archivo, f"línea {self.linea}" if self.linea else ""]
        cuando = f"turno {self.turno}" if self.turno else "al cargarlo"
        cabecera = f"{', '.join(filter(None, [*donde, cuando]))}: {self.motivo}"
        lineas = [cabecera, f"    {self.codigo}"] if self.codigo else [cabecera]
        return "\n".join(lineas)


@dataclass(frozen=True, slots=True)
class Bot:
    """A file is read once, so saving it in the middle of a run changes nothing."""

    nombre: str
    ruta: Path | None = None  # None for a built-in difficulty.
    codigo: str = ""
    ilegible: str = ""  # Why the file is not text.

    def falta(
        self, clase: Clase, motivo: str, turno: int, pila: Iterable[tuple[str, int | None]] = ()
    ) -> Falta:
        """`pila` is files and lines, innermost first. The blame goes to the first of the bot's."""
        motivo = _breve(motivo)
        if self.ruta is None:
            return Falta(clase, motivo, turno, self.nombre)
        for archivo, linea in pila:
            if linea and archivo == str(self.ruta):
                codigo = "".join(self.codigo.split("\n")[linea - 1 : linea])
            elif linea and Path(archivo).parent == self.ruta.parent:
                codigo = linecache.getline(archivo, linea)
            else:
                continue
            return Falta(clase, motivo, turno, _breve(Path(archivo).name), linea, _breve(codigo))
        return Falta(clase, motivo, turno, _breve(self.ruta.name))

    def disparate(self, respuesta: str, porque: str, turno: int, linea: int | None) -> Falta:
        motivo = f"respondió {_breve(respuesta, 60)}. {porque}"
        return self.falta(Clase.RESPUESTA, motivo, turno, [(str(self.ruta), linea)])


def leer_bot(texto: str) -> Bot:
    """A difficulty's name, or a file's path. What is wrong inside a file shows when it is run."""
    if texto == Path(texto).stem and identificador(texto) in DIFICULTADES:
        return Bot(identificador(texto))
    ruta = Path(texto).expanduser()
    try:
        with ruta.open("rb") as archivo:
            contenido = archivo.read(_MAXIMO_DE_BYTES + 1)
    except OSError:
        if ruta.is_dir():
            mensaje = f"{texto} es una carpeta. Para todos sus bots, escribe: {ruta / '*.py'}"
        elif ruta.exists():
            mensaje = f"No se puede leer {texto}. Revisa sus permisos."
        else:
            mensaje = f"No existe el archivo {texto}. {_QUE_ES}"
        raise ErrorDeJuego("argumentos_invalidos", mensaje) from None
    nombre, ruta = _breve(ruta.stem), ruta.resolve()
    if len(contenido) > _MAXIMO_DE_BYTES:
        return Bot(nombre, ruta, ilegible="pasa de 5 MB. Guarda sus datos en otro archivo.")
    try:
        return Bot(nombre, ruta, a_texto(contenido))
    except NoEsTexto as error:
        return Bot(nombre, ruta, ilegible=str(error))


def leer_bots(textos: Sequence[str]) -> list[Bot]:
    bots = [leer_bot(texto) for texto in textos]
    for bot in bots:
        iguales = [t for t, otro in zip(textos, bots, strict=True) if otro.nombre == bot.nombre]
        if len(iguales) > 1:
            raise ErrorDeJuego(
                "argumentos_invalidos",
                f"Hay más de un bot con el nombre {bot.nombre}: {enumerar(iguales)}. Cada uno se "
                "llama como su archivo: copia o renombra uno.",
            )
    return bots


def _breve(texto: str, maximo: int = _MAXIMO_DE_TEXTO) -> str:
    """One line that is safe to print."""
    texto = limpiar(texto[: 4 * maximo].encode(errors="replace").decode())
    return texto if len(texto) <= maximo else texto[:maximo] + "…"
