"""The list of commands, and each one's own help."""

from rich.padding import Padding
from rich.text import Text

from nucleo.mensajes.general import AYUDA, Ayuda, OrdenDescrita
from pokebatalla.consola.piezas import ORDEN, TENUE, frase, tabla, titulo
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor

# More than this, each with its own lines, would scroll off a terminal of 24 rows.
MAXIMO_EN_DETALLE = 14


def _uso(orden: OrdenDescrita) -> Text:
    return Text.assemble((orden["nombre"], ORDEN), orden["uso"].removeprefix(orden["nombre"]))


@pintor(AYUDA)
def ayuda(datos: Ayuda, contexto: Contexto) -> Dibujo:
    ordenes = datos["ordenes"]
    if len(ordenes) == 1:
        yield from _detalle(ordenes[0])
        if ordenes[0]["ejemplo"]:
            yield Text.assemble(("  Ejemplo: ", TENUE), (ordenes[0]["ejemplo"], ORDEN))
        return
    grupos: dict[str, list[OrdenDescrita]] = {}
    for orden in ordenes:
        grupos.setdefault(orden["grupo"], []).append(orden)
    if contexto.interactivo and len(ordenes) > MAXIMO_EN_DETALLE:
        yield from _indice(grupos)
        return
    for grupo, suyas in grupos.items():
        yield titulo(grupo)
        for orden in suyas:
            yield from (Padding(linea, (0, 0, 0, 2), expand=False) for linea in _detalle(orden))


def _detalle(orden: OrdenDescrita) -> Dibujo:
    yield _uso(orden)
    yield Padding(orden["ayuda"], (0, 0, 0, 2), expand=False)


def _indice(grupos: dict[str, list[OrdenDescrita]]) -> Dibujo:
    filas = tabla("", "")
    filas.columns[0].no_wrap = True
    for grupo, suyas in grupos.items():
        familias: dict[str, list[str]] = {}
        for orden in suyas:
            primera, _, segunda = orden["nombre"].partition(" ")
            familias.setdefault(primera, []).extend([segunda] if segunda else [])
        nombres = (
            Text.assemble((primera, "cyan"), f" {' | '.join(segundas)}" if segundas else "")
            for primera, segundas in familias.items()
        )
        filas.add_row(titulo(grupo), Text("  ").join(nombres))
    yield filas
    yield ""
    yield frase("`ayuda <orden>` explica una. `Tab` completa, `↑` repite y `Ctrl-D` sale.", TENUE)
    yield frase("En batalla basta el número del movimiento. `mas` trae la página siguiente.", TENUE)


@palabras("orden", AYUDA)
def ordenes(datos: Ayuda, contexto: Contexto) -> Palabras:
    return dict.fromkeys(orden["nombre"].split()[0] for orden in datos["ordenes"])
