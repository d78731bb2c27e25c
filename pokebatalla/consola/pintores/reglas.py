"""The variants, and the type chart."""

from collections.abc import Iterable

from rich.text import Text

from nucleo.mensajes.reglas import TIPOS, VARIANTES, Tipos, Variantes
from pokebatalla.consola.figuras import color, tipos
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, ORDEN, TENUE, frase, marco, tabla
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor

ANCHO_DE_LA_TABLA = 80
_INMUNE = "0 = ×0.5 en clasica y nivelada, y no afecta en tactica y espejo."
_LEYENDA = {
    "acierta 70%": "Falla las demás veces. Un efecto con (30%) sale 3 de cada 10.",
    "va primero": "Se adelanta aunque seas más lento. Un cambio va aún antes.",
    "+1 atq": "Ataque ×1.5; +2 es ×2 y -2, la mitad. Igual def y vel. Dura hasta que se retira.",
    "quema": "Hace la mitad de daño, y pierde 1/16 de su salud por turno.",
    "paraliza": "Va a media velocidad, y pierde 1 turno de cada 4.",
    "envenena": "Pierde 1/8 de su salud por turno.",
    "duerme": "Pierde de 1 a 3 turnos. Solo duerme uno de cada equipo.",
    "absorbe": "Recupera esa parte del daño que hace. Con retroceso, la sufre.",
    "se protege": "Nada lo alcanza este turno. No sale dos turnos seguidos.",
    "pega, recibe": "Cuánto multiplican los tipos el daño que haría y el que sufriría.",
}


@pintor(VARIANTES)
def variantes(datos: Variantes, contexto: Contexto) -> Dibujo:
    filas = tabla("", "")
    for variante in datos["variantes"]:
        filas.add_row(Text(variante["nombre"], ORDEN), variante["descripcion"])
    leyenda = tabla("", "")
    for nota, sentido in _LEYENDA.items():
        leyenda.add_row(Text(nota, "bold"), sentido)
    yield marco("Cómo leer el tablero de tactica y espejo", leyenda)
    yield filas
    yield frase(
        "Añade `variante=<nombre>` a practicar, buscar_batalla, crear_sala, retar o clasificacion.",
        TENUE,
    )
    contexto.consejo = "Prueba una que no pide colección: `practicar variante=espejo`"


@pintor(TIPOS)
def tabla_de_tipos(datos: Tipos, contexto: Contexto) -> Dibujo:
    if datos["tipo"]:
        yield from _un_tipo(datos, datos["tipo"])
        return
    todos = datos["tipos"]
    if contexto.ancho >= ANCHO_DE_LA_TABLA:
        yield Text.assemble(" " * 6, *((f" {tipo[:3]}", color(tipo)) for tipo in todos))
        for ataca in todos:
            celdas = (_celda(datos, ataca, defiende) for defiende in todos)
            yield Text.assemble((f"{ataca[:6]:6}", color(ataca)), *celdas)
        yield Text(f"La fila ataca a la columna. {_INMUNE}", TENUE)
    else:
        for ataca in todos:
            fuertes = [tipo for tipo in todos if _factor(datos, ataca, tipo) > 1]
            yield Text.assemble(tipos([ataca]), " ×2: ", _lista(fuertes))
    contexto.consejo = "Mira uno de cerca: `tipos fuego`"


def _un_tipo(datos: Tipos, tipo: str) -> Dibujo:
    filas = tabla("", "")
    al_atacar = {otro: _factor(datos, tipo, otro) for otro in datos["tipos"]}
    al_recibir = {otro: _factor(datos, otro, tipo) for otro in datos["tipos"]}
    for frase_, factores in (("Hace ×{} a", al_atacar), ("Recibe ×{} de", al_recibir)):
        for factor in (2, 0.5, 0):
            if cuales := [otro for otro, suyo in factores.items() if suyo == factor]:
                filas.add_row(frase_.format(factor), _lista(cuales))
    yield marco(f"Tipo {tipos([tipo]).plain}", filas)
    if 0 in (*al_atacar.values(), *al_recibir.values()):
        yield Text(f"×{_INMUNE}", TENUE)


def _factor(datos: Tipos, ataca: str, defiende: str) -> float:
    if defiende in datos["inmunidades"].get(ataca, []):
        return 0
    return datos["tabla"].get(ataca, {}).get(defiende, 1)


def _celda(datos: Tipos, ataca: str, defiende: str) -> tuple[str, str]:
    signos = {2: ("2", f"bold {BIEN}"), 0.5: ("½", AVISO), 0: ("0", MAL)}
    signo, estilo = signos.get(_factor(datos, ataca, defiende), ("·", TENUE))
    return f"  {signo} ", estilo


def _lista(varios: Iterable[str]) -> Text:
    return Text(", ").join(tipos([tipo]) for tipo in varios) or Text("ninguno", TENUE)


@palabras("variante=", VARIANTES)
def nombres(datos: Variantes, contexto: Contexto) -> Palabras:
    return [(variante["nombre"], variante["descripcion"]) for variante in datos["variantes"]]
