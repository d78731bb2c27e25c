"""A battle's analysis: the chance of winning turn by turn, and its key moments."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from nucleo.mensajes.analisis import ANALIZAR, Analisis, AnalisisPedido, EventoAnalisis, Momento
from pokebatalla.consola import ensayo
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, TENUE, aviso, frase, marco
from pokebatalla.consola.pintores import Contexto, Dibujo, pintor, pintor_de_evento

ALTO = 6
_OCTAVOS = " ▁▂▃▄▅▆▇█"
_EJE = {ALTO - 1: "Ganas", 0: "Pierdes"}
_MARGEN = 8
_MAXIMO_POR_TURNO = 3
_CLASES = {"error": ("Error", MAL), "acierto": ("Acierto", BIEN), "suerte": ("Suerte", AVISO)}


@pintor(ANALIZAR)
def pedido(datos: AnalisisPedido, contexto: Contexto) -> Dibujo:
    cual, momentos = datos["momento"], datos["momentos"]
    if not datos["listo"]:
        contexto.memoria["analizando"] = datos["id_batalla"]
        yield Text(
            f"Analizando la batalla {datos['id_batalla']}. Saldrá aquí en cuanto esté.", TENUE
        )
    elif cual and cual <= len(momentos):
        yield from _en_el_tablero(datos, cual, contexto)
    else:
        yield from _entero(datos, contexto)


@pintor_de_evento(EventoAnalisis)
def terminado(evento: EventoAnalisis, contexto: Contexto) -> Dibujo:
    id = evento["id_batalla"]
    esperado = contexto.memoria.get("analizando") == id
    if esperado:
        del contexto.memoria["analizando"]
    if evento["fallo"]:
        yield aviso(evento["fallo"])
    elif esperado and not (contexto.marcador.vista or contexto.respuestas):
        yield from _entero(evento, contexto)
    else:  # It must not push a battle's board, or a problem's, off the screen.
        yield aviso(frase(f"El análisis está listo. Míralo cuando quieras: `analizar {id}`"))


def _entero(datos: Analisis, contexto: Contexto) -> Dibujo:
    id, momentos = datos["id_batalla"], datos["momentos"]
    if len(datos["curva"]) > 1:
        yield marco(
            f"Análisis de la batalla {id} · contra {datos['rival']}",
            Text("Tus opciones de ganar, si nadie cambia de Pokémon", TENUE),
            *_grafica(datos["curva"], momentos, contexto.ancho - 4 - _MARGEN),
        )
    yield Text(datos["resumen"], "bold")
    for numero, momento in enumerate(momentos, 1):
        yield Text.assemble(f"{numero}. ", _explicado(momento))
    contexto.consejo = (
        f"Mira un momento en el tablero: `analizar {id} momento=1`"
        if momentos
        else f"Vuelve a verla: `repeticion {id}`. O entrena con un `problema`"
    )


def _en_el_tablero(datos: Analisis, cual: int, contexto: Contexto) -> Dibujo:
    id, momento = datos["id_batalla"], datos["momentos"][cual - 1]
    yield from ensayo.mostrar(momento["vista"], contexto, f"Batalla {id} · Momento {cual}")
    yield _explicado(momento)
    pasos = [
        momento["id_problema"] and f"Inténtalo otra vez: `problema {momento['id_problema']}`",
        f"El siguiente: `analizar {id} momento={cual + 1}`"
        if cual < len(datos["momentos"])
        else f"Todo el análisis: `analizar {id}`",
    ]
    contexto.consejo = ". ".join(filter(None, pasos))


def _explicado(momento: Momento) -> Text:
    nombre, color = _CLASES[momento["clase"]]
    titular = f"{nombre} en el turno {momento['turno']}. "
    return Text.assemble((titular, f"bold {color}"), momento["explicacion"])


def _grafica(curva: Sequence[float], momentos: Sequence[Momento], ancho: int) -> Iterator[Text]:
    """Columns, with each moment's number under the position that its turn left."""
    ancho = min(ancho, _MAXIMO_POR_TURNO * len(curva))
    if len(curva) <= ancho:
        puntos = [punto for punto in curva for _ in range(ancho // len(curva))]
    else:
        puntos = [curva[round(n * (len(curva) - 1) / (ancho - 1))] for n in range(ancho)]
    for fila in reversed(range(ALTO)):
        linea = Text(f"{_EJE.get(fila, ''):>{_MARGEN - 1}}│", TENUE, no_wrap=True)
        for punto in puntos:
            octavos = max(1, round(8 * ALTO * punto)) - 8 * fila
            color = BIEN if punto > 0.55 else MAL if punto < 0.45 else AVISO
            linea.append(_OCTAVOS[max(0, min(8, octavos))], f"not dim {color}")
        yield linea
    eje = ["─"] * len(puntos)
    for numero, momento in enumerate(momentos, 1):
        eje[int((momento["turno"] + 0.5) * len(puntos) / len(curva))] = str(numero)
    yield Text(f"{'└':>{_MARGEN}}{''.join(eje)}", no_wrap=True)
    fin = f"turno {len(curva) - 1}"
    yield Text(f"{'':{_MARGEN}}inicio {fin:>{max(0, len(puntos) - 7)}}", TENUE)
