"""The shop and its packs."""

from rich.text import Text

from nucleo.mensajes.cuenta import PERFIL, Perfil
from nucleo.mensajes.sobres import (
    ABRIR_SOBRE,
    COMPRAR_SOBRE,
    TIENDA,
    PokemonDeSobre,
    SobreAbierto,
    SobreComprado,
    Tienda,
)
from nucleo.nombres import identificador
from pokebatalla.consola.figuras import ANCHO_PARA_CIFRAS, RAREZAS, monedas, nombre, rareza, tipos
from pokebatalla.consola.piezas import (
    BIEN,
    MONEDAS,
    TENUE,
    Pausa,
    cuenta,
    exito,
    marco,
    tabla,
)
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor

_SUSPENSO = {"comun": 0.25, "raro": 0.45, "epico": 0.9}


@pintor(TIENDA)
def tienda(datos: Tienda, contexto: Contexto) -> Dibujo:
    if not datos["sobres"]:
        yield "La tienda no tiene sobres en venta."
        return
    contexto.precios = {identificador(sobre["tipo"]): sobre["precio"] for sobre in datos["sobres"]}
    filas = tabla("sobre", ">precio", ">Pokémon", *(f">{rareza(r).plain}" for r in RAREZAS))
    for sobre in datos["sobres"]:
        minimo, maximo = sobre["minimo"], sobre["maximo"]
        filas.add_row(
            Text(sobre["tipo"], "bold"),
            Text(str(sobre["precio"]), MONEDAS),
            str(minimo) if minimo == maximo else f"{minimo} a {maximo}",
            *(f"{sobre['probabilidades'].get(r, 0):g}%" for r in RAREZAS),
        )
    yield marco("Tienda", filas)
    if datos["monedas"] is not None:
        yield Text.assemble("Tienes ", monedas(datos["monedas"]), ".")
        if alcanzan := [s for s in datos["sobres"] if s["precio"] <= datos["monedas"]]:
            mejor = max(alcanzan, key=lambda sobre: sobre["precio"])
            contexto.consejo = f"Compra uno: `comprar_sobre {mejor['tipo']}`"


@pintor(COMPRAR_SOBRE)
def comprar(datos: SobreComprado, contexto: Contexto) -> Dibujo:
    yield exito(
        f"Compraste un sobre {datos['tipo']} por {datos['precio']}: id_sobre={datos['id_sobre']}.",
        " Te quedan ",
        monedas(datos["monedas"]),
        ".",
    )


@pintor(ABRIR_SOBRE)
def abrir(datos: SobreAbierto, contexto: Contexto) -> Dibujo:
    yield Text(f"Rasgas el sobre {datos['tipo']}…", "italic")
    # The best card comes last.
    salidos = sorted(datos["pokemon"], key=lambda pokemon: _SUSPENSO.get(pokemon["rareza"], 0))
    ancho = max(len(str(pokemon["id"])) for pokemon in salidos) + 1
    for pokemon in salidos:
        yield Pausa(_SUSPENSO.get(pokemon["rareza"], 0))
        carta = _carta(pokemon, ancho, contexto.ancho >= ANCHO_PARA_CIFRAS)
        yield (
            marco("¡Épico!", carta, estilo="magenta")
            if pokemon["rareza"] == "epico"
            else (Text("  ") + carta)
        )
    quedan = datos["sobres_sin_abrir"]
    yield exito(
        f"{len(salidos)} Pokémon agregados a tu inventario.",
        f" Aún tienes {cuenta(quedan, 'sobre')}." if quedan else "",
    )


def _carta(pokemon: PokemonDeSobre, ancho_del_id: int, amplia: bool) -> Text:
    columnas = [
        (rareza(pokemon["rareza"], estrellas=True), 9),
        (Text(f"#{pokemon['id']}", TENUE), ancho_del_id),
        (Text(nombre(pokemon["especie"]), "bold"), 10),
        *([(Text(f"Nv {pokemon['nivel']}"), 5)] if amplia else []),
        (tipos(pokemon["tipos"]), 17),
        (Text("¡nuevo!", BIEN) if pokemon["nuevo"] else Text("repetido", TENUE), 0),
    ]
    hueco = Text("  " if amplia else " ")
    return hueco.join(texto + " " * (ancho - len(texto)) for texto, ancho in columnas)


@palabras("tipo_de_sobre", TIENDA)
def en_venta(datos: Tienda, contexto: Contexto) -> Palabras:
    # Tab shows no price when only one pack fits, so it never replaces a price that was shown.
    for sobre in datos["sobres"]:
        contexto.precios.setdefault(identificador(sobre["tipo"]), sobre["precio"])
    return [(sobre["tipo"], cuenta(sobre["precio"], "moneda")) for sobre in datos["sobres"]]


@palabras("sobre", PERFIL)
def pendientes(datos: Perfil, contexto: Contexto) -> Palabras:
    return ["ultimo", *((str(sobre["id"]), sobre["tipo"]) for sobre in datos["sobres_pendientes"])]
