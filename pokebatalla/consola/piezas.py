"""The pieces that every area draws with, so that the whole console looks like one thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.measure import Measurement
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

ORDEN = "bold cyan"
BIEN = "green"
AVISO = "yellow"
MAL = "red"
TENUE = "dim"
MONEDAS = "bold yellow"


@dataclass(frozen=True)
class Pausa:
    """A beat of suspense between two pieces. A pipe ignores it, and the next command ends it."""

    segundos: float

    def __rich_console__(self, *_: object) -> list[RenderableType]:
        return []


@dataclass(frozen=True)
class Seguidos:
    """Short texts, as many to a line as fit whole."""

    textos: Sequence[Text]
    separador: str = "  "

    def __rich_console__(self, consola: Console, opciones: ConsoleOptions) -> Iterator[Text]:
        linea = Text()
        for texto in filter(None, self.textos):
            if linea and len(linea) + len(self.separador) + len(texto) > opciones.max_width:
                yield linea
                linea = Text()
            linea = Text.assemble(linea, (self.separador, TENUE) if linea else "", texto)
        yield linea

    def __rich_measure__(self, consola: Console, opciones: ConsoleOptions) -> Measurement:
        entero = Text(self.separador).join(filter(None, self.textos))
        return Measurement(max(map(len, self.textos), default=0), len(entero))


def frase(texto: str, estilo: str = "") -> Text:
    """A sentence of ours, in which `words in backticks` are something to type."""
    resultado = Text()
    for puesto, trozo in enumerate(texto.split("`")):
        resultado.append(trozo, ORDEN if puesto % 2 else estilo)
    return resultado


def titulo(texto: str) -> Text:
    return Text(texto, "bold")


def exito(*partes: str | Text | tuple[str, str]) -> Text:
    return Text.assemble(("✓ ", BIEN), *partes)


def aviso(*partes: str | Text | tuple[str, str]) -> Text:
    """Something that the player did not just ask for."""
    return Text.assemble(("• ", AVISO), *partes)


def consejo(texto: str) -> Text:
    """The next step, written as for `frase`."""
    return Text.assemble(("→ ", "cyan"), frase(texto))


def barra(valor: float, maximo: float, ancho: int = 20, estilo: str = "") -> Text:
    """A gauge, coloured as health unless a style is given. Only zero is empty, only all is full."""
    parte = min(1.0, max(0.0, valor / maximo)) if maximo > 0 else 0.0
    llenas = round(parte * ancho)
    if 0 < parte < 1:
        llenas = min(ancho - 1, max(1, llenas))
    estilo = estilo or (BIEN if parte > 0.5 else AVISO if parte > 0.2 else MAL)
    return Text.assemble(("█" * llenas, estilo), ("░" * (ancho - llenas), TENUE))


def tabla(*columnas: str) -> Table:
    """A borderless table. A heading that starts with `>` is right-aligned; all empty, no header."""
    resultado = Table(
        box=None,
        pad_edge=False,
        header_style=TENUE,
        show_header=any(columna.lstrip(">") for columna in columnas),
    )
    for columna in columnas:
        resultado.add_column(
            Text(columna.lstrip(">")),
            justify="right" if columna.startswith(">") else "left",
            overflow="fold",
        )
    return resultado


def marco(rotulo: str, *contenido: RenderableType, estilo: str = TENUE) -> Panel:
    """A full-width frame with a plain-text title."""
    return Panel(
        Group(*contenido),
        box.ROUNDED,
        title=Text(rotulo, "bold not dim") if rotulo else None,
        title_align="left",
        border_style=estilo,
    )


def cuenta(cuantos: int, singular: str, plural: str = "") -> str:
    """`1 sobre`, `2 sobres`."""
    return f"{cuantos} {singular if cuantos == 1 else plural or singular + 's'}"


def enlace(servidor: str, ruta: str) -> Text:
    return Text(servidor + ruta, "underline", overflow="fold")
