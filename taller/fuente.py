"""A bot as it was handed in, and the ways in which one can fail."""

import linecache
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from nucleo.nombres import limpiar

# Where a boxed bot finds its files.
EN_LA_CAJA = "/bot"
# The folder that holds our packages. Once installed, other packages lie beside them.
RAIZ = Path(__file__).resolve().parents[1]
PAQUETES = (
    *("pokebatalla", "aulas", "torneos", "academia", "taller", "batallas", "sobres"),
    *("laberintos", "duelos", "nodos", "entrenadores", "nucleo"),
)
_MAXIMO_DE_TEXTO = 450


class Clase(Enum):
    ERROR = "error"
    RESPUESTA = "respuesta"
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

    @property
    def la_para(self) -> bool:
        """Whether the bot must be loaded afresh, which makes this fault a slow one."""
        return self.clase in (Clase.TIEMPO, Clase.CAIDA) or not self.turno

    @property
    def parada(self) -> int | None:
        """Its turn, if it stops the bot."""
        return self.turno if self.la_para else None

    def __str__(self) -> str:
        donde = [self.archivo, f"línea {self.linea}" if self.linea else ""]
        cuando = f"turno {self.turno}" if self.turno else "al cargarlo"
        cabecera = f"{', '.join(filter(None, [*donde, cuando]))}: {self.motivo}"
        lineas = [cabecera, f"    {self.codigo}"] if self.codigo else [cabecera]
        return "\n".join(lineas)


class Parada(Exception):
    """The box has stopped for good."""

    def __init__(self, clase: Clase, motivo: str) -> None:
        self.clase, self.motivo = clase, motivo


class FaltaDeBot(Exception):
    def __init__(self, falta: Falta) -> None:
        self.falta = falta


@dataclass(frozen=True, slots=True)
class Bot:
    """Its files are read once, so saving them in the middle of a run changes nothing."""

    nombre: str
    principal: str = ""  # The file that has `elegir`. Empty for a built-in difficulty.
    # By path, with `/`. Python files are in UTF-8.
    archivos: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    carpeta: Path | None = None  # Only for one that is trusted, which runs there and not in a box.
    ilegible: str = ""  # Why it cannot be run at all.

    @property
    def raiz(self) -> str:
        """Its folder, as its own code sees it."""
        return self.carpeta.as_posix().rstrip("/") if self.carpeta else EN_LA_CAJA

    @property
    def ruta(self) -> str:
        return f"{self.raiz}/{self.principal}"

    def falta(
        self, clase: Clase, motivo: str, turno: int, pila: Iterable[tuple[str, int | None]] = ()
    ) -> Falta:
        """`pila` is files and lines, innermost first. The blame goes to the first of the bot's."""
        for ruta, linea in pila:
            archivo = ruta.replace("\\", "/").removeprefix(f"{self.raiz}/")
            if linea and archivo in self.archivos:
                texto = self.archivos[archivo].decode(errors="replace")
                codigo = "".join(texto.split("\n")[linea - 1 : linea])
            elif linea and Path(ruta).parent == self.carpeta:
                codigo = linecache.getline(ruta, linea)
            else:
                continue
            return Falta(clase, breve(motivo), turno, breve(archivo), linea, breve(codigo))
        return Falta(clase, breve(motivo), turno, breve(self.principal or self.nombre))

    def disparate(self, respuesta: str, porque: str, turno: int, linea: int | None) -> Falta:
        motivo = f"respondió {breve(respuesta, 60)}. {porque}"
        return self.falta(Clase.RESPUESTA, motivo, turno, [(self.ruta, linea)])


def breve(texto: str, maximo: int = _MAXIMO_DE_TEXTO) -> str:
    """One line that is safe to print."""
    texto = limpiar(texto[: 4 * maximo].encode(errors="replace").decode())
    return texto if len(texto) <= maximo else texto[:maximo] + "…"
