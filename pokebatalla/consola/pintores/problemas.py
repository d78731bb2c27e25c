"""Problems and lessons."""

import re
from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from nucleo.mensajes.problemas import (
    APRENDER,
    PROBLEMA,
    RESOLVER,
    Leccion,
    MarcaDeProblema,
    Problema,
    Resolucion,
    ResumenDeLeccion,
    ResumenDeTema,
    Temario,
)
from nucleo.nombres import plegar
from pokebatalla.consola import ensayo
from pokebatalla.consola.figuras import monedas
from pokebatalla.consola.piezas import (
    BIEN,
    MAL,
    ORDEN,
    TENUE,
    Seguidos,
    barra,
    cuenta,
    exito,
    frase,
    marco,
    tabla,
    titulo,
)
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor

# After this many wrong answers in a row, the right one is told.
FALLOS_HASTA_AYUDAR = 2
# The id of a key moment of one of the player's battles.
_MOMENTO = re.compile(r"b(\d+)t\d+")


@pintor(PROBLEMA)
def problema(datos: Problema, contexto: Contexto) -> Dibujo:
    id = datos["id_problema"]
    clase = "Problema del día" if datos["del_dia"] else "Problema"
    partes = [f"Posición {datos['puesto']}" if datos["puesto"] else clase, datos["titulo"], id]
    if datos["premio"]:
        partes.append(cuenta(datos["premio"], "moneda"))
    elif datos["resuelto"]:
        partes.append("ya resuelto")
    por_tema = "tema" in plegar(contexto.linea).removeprefix("problema")
    contexto.memoria["otro_problema"] = f"problema tema={datos['tema']}" if por_tema else "problema"
    contexto.memoria["fallos"] = 0
    yield from ensayo.plantear(datos["vista"], contexto, " · ".join(partes), f"resolver {id}")
    if contexto.respuestas:
        yield Text(datos["enunciado"], "bold")


@pintor(RESOLVER)
def resolver(datos: Resolucion, contexto: Contexto) -> Dibujo:
    orden = f"resolver {datos['id_problema']}"
    letras = {linea: letra for letra, linea in contexto.respuestas.items()}
    buena = letras.get(f"{orden} {datos['solucion']}")
    if datos["correcto"] or buena is None:
        ensayo.retirar(contexto)
    yield from ensayo.jugar(datos["turnos"], contexto)
    if datos["correcto"]:
        yield exito(("¡Correcto! ", f"bold {BIEN}"), datos["explicacion"])
        if datos["monedas"]:
            yield Text.assemble("Ganas ", monedas(datos["monedas"]), ".")
        contexto.consejo = _tras_acertar(datos, contexto)
        return
    yield Text.assemble(("✗ No es la mejor. ", f"bold {MAL}"), datos["explicacion"])
    contexto.memoria["fallos"] = fallos = contexto.memoria.get("fallos", 0) + 1
    tablero = f"`problema {datos['id_problema']}`"
    if buena is None:
        contexto.consejo = f"Inténtalo otra vez: {tablero}"
    elif fallos < FALLOS_HASTA_AYUDAR:
        contexto.consejo = f"Prueba con otra letra, o vuelve a ver el tablero: {tablero}"
    else:
        contexto.consejo = f"La buena es la `{buena}`. Escríbela, y mira por qué"


def _tras_acertar(datos: Resolucion, contexto: Contexto) -> str:
    if datos["siguiente"]:
        return f"La siguiente posición: `problema {datos['siguiente']}`"
    if datos["leccion"]:
        return "¡Lección terminada! Elige la siguiente: `aprender`"
    if momento := _MOMENTO.fullmatch(datos["id_problema"]):
        return f"Vuelve al análisis: `analizar {momento[1]}`"
    otro = contexto.memoria.get("otro_problema", "problema")
    return f"Otro: `{otro}`. Las lecciones y los temas: `aprender`"


@pintor(APRENDER)
def aprender(datos: Temario | Leccion, contexto: Contexto) -> Dibujo:
    return _leccion(datos, contexto) if "idea" in datos else _temario(datos, contexto)


def _temario(datos: Temario, contexto: Contexto) -> Dibujo:
    yield titulo("Lecciones")
    yield _lecciones(datos["lecciones"])
    yield frase("Problemas por tema: `problema tema=<tema>`", "bold")
    yield Seguidos([_tema(tema) for tema in datos["temas"]], " · ")
    hoy = _como_va(datos["del_dia"])
    if datos["premio"]:
        hoy = Text.assemble("a la primera, ganas ", monedas(datos["premio"]))
    yield Text.assemble(frase("El problema del día: `problema hoy`", "bold"), " · ", hoy)
    pendiente = next((una for una in datos["lecciones"] if una["resueltos"] < una["total"]), None)
    if pendiente is None:
        contexto.consejo = "Hiciste todas las lecciones. Sigue con `problema`"
    else:
        contexto.consejo = f"Tu próxima lección: `aprender {pendiente['leccion']}`"


def _lecciones(lecciones: Sequence[ResumenDeLeccion]) -> RenderableType:
    filas = tabla("", "", "")
    for una in lecciones:
        hechos, total = una["resueltos"], una["total"]
        avance = Text.assemble(barra(hechos, total, total, BIEN), f" {hechos}/{total}")
        filas.add_row(Text(una["leccion"], ORDEN), Text(una["titulo"]), avance)
    return filas


def _tema(tema: ResumenDeTema) -> Text:
    return Text.assemble((tema["tema"], ORDEN), f" {tema['resueltos']}/{tema['total']}")


def _leccion(datos: Leccion, contexto: Contexto) -> Dibujo:
    filas = tabla("", "", "")
    for puesto, uno in enumerate(datos["problemas"], 1):
        orden = Text(f"problema {uno['id_problema']}", ORDEN)
        filas.add_row(f"Posición {puesto}", orden, _como_va(uno))
    yield marco(datos["titulo"], Text(datos["idea"]), "", filas)
    if pendiente := next((uno for uno in datos["problemas"] if not uno["resuelto"]), None):
        contexto.consejo = f"Ponlo en práctica: `problema {pendiente['id_problema']}`"
    elif datos["siguiente"]:
        contexto.consejo = f"¡Lección terminada! La siguiente: `aprender {datos['siguiente']}`"
    else:
        contexto.consejo = "¡Lección terminada! Sigue con `problema`"


def _como_va(marca: MarcaDeProblema) -> Text:
    if marca["resuelto"]:
        return Text.assemble(("✓ resuelto", BIEN))
    return Text.assemble(("prueba otra vez" if marca["intentado"] else "sin intentar", TENUE))


@palabras("leccion", APRENDER)
def lecciones(datos: Temario | Leccion, contexto: Contexto) -> Palabras:
    return [] if "idea" in datos else [(u["leccion"], u["titulo"]) for u in datos["lecciones"]]


@palabras("tema=", APRENDER)
def temas(datos: Temario | Leccion, contexto: Contexto) -> Palabras:
    return [] if "idea" in datos else [(uno["tema"], uno["titulo"]) for uno in datos["temas"]]
