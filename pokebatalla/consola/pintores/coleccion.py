"""The inventory, the Pokédex and one Pokémon's card."""

from collections import Counter

from rich.text import Text

from nucleo.mensajes.coleccion import (
    INVENTARIO,
    LIBERAR,
    MOVIMIENTOS,
    POKEDEX,
    VER,
    Inventario,
    Movimientos,
    MovimientoVisto,
    Pokedex,
    PokemonLiberado,
    PokemonVisto,
)
from nucleo.mensajes.firma import Pregunta, Vacio
from nucleo.nombres import enumerar, identificador
from pokebatalla.consola.figuras import (
    RAREZAS,
    TIPOS,
    breve,
    color,
    estadisticas,
    monedas,
    nombre,
    pie_de_pagina,
    rareza,
    tabla_de_pokemon,
    tipos,
)
from pokebatalla.consola.movimientos import explicar, notas, resumen
from pokebatalla.consola.piezas import (
    AVISO,
    BIEN,
    TENUE,
    aviso,
    barra,
    exito,
    frase,
    marco,
    tabla,
    titulo,
)
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor

# About the highest figure that a Pokémon reaches.
_ESCALA = 250
_MAXIMO_DE_NOMBRADAS = 10


@pintor(INVENTARIO)
def inventario(datos: Inventario, contexto: Contexto) -> Dibujo:
    if not datos["pokemon"]:
        if any(not palabra.startswith("pagina=") for palabra in contexto.linea.split()[1:]):
            yield frase("Ningún Pokémon cumple ese filtro. Para verlos todos: `inventario`")
        else:
            yield frase("Aún no tienes Pokémon. Salen de los sobres: `abrir_sobre ultimo`")
        return
    yield titulo(f"Inventario de {datos['usuario']}: {datos['total']} Pokémon")
    yield tabla_de_pokemon(datos["pokemon"], contexto.ancho)
    yield from pie_de_pagina(datos, contexto, "inventario")
    if datos.get("paginas", 1) > 1:
        contexto.consejo = "Filtra y ordena: `inventario pika`, `tipo=fuego`, `orden=fuerza`"


@pintor(VER)
def ver(datos: PokemonVisto | MovimientoVisto, contexto: Contexto) -> Dibujo:
    return _movimiento(datos) if "movimiento" in datos else _pokemon(datos)


def _movimiento(datos: MovimientoVisto) -> Dibujo:
    movimiento = datos["movimiento"]
    poder = f"poder {movimiento['poder']}" if movimiento["poder"] else "de apoyo, sin daño"
    lineas = [Text.assemble(tipos([movimiento["tipo"]]), f" · {poder}")]
    if clasicas := [una["especie"] for una in datos["especies"] if una["clasica"]]:
        lineas += [Text(), Text("En las variantes clasica y nivelada:", TENUE)]
        lineas += [Text("Siempre acierta, y solo hace daño."), _lo_conocen(clasicas)]
    if tacticas := [una["especie"] for una in datos["especies"] if una["tactica"]]:
        lineas += [Text(), Text("En las variantes tactica y espejo:", TENUE)]
        frases = list(explicar(movimiento)) or ["Siempre acierta, y solo hace daño."]
        lineas += [*map(Text, frases), _lo_conocen(tacticas)]
    yield marco(movimiento["nombre"], *lineas, estilo=color(movimiento["tipo"]))


def _lo_conocen(especies: list[str]) -> Text:
    nombres = [nombre(especie) for especie in especies[:_MAXIMO_DE_NOMBRADAS]]
    if mas := len(especies) - len(nombres):
        nombres.append(f"{mas} más")
    return Text(f"Lo {'conoce' if len(especies) == 1 else 'conocen'} {enumerar(nombres)}.")


def _pokemon(datos: PokemonVisto) -> Dibujo:
    pokemon = datos["pokemon"]
    cifras = tabla("", ">", "")
    for etiqueta, valor in estadisticas(pokemon).items():
        cifras.add_row(etiqueta.capitalize(), str(valor), barra(valor, _ESCALA, 25, "cyan"))
    if datos["propio"] and datos["xp_requerida"]:
        xp, meta = pokemon["experiencia"], datos["xp_requerida"]
        cifras.add_row("XP", f"{xp}/{meta}", barra(xp, meta, 25, "blue"))
    movimientos = tabla("movimiento", "tipo", ">poder")
    for movimiento in pokemon["movimientos"]:
        movimientos.add_row(
            Text(movimiento["nombre"], f"bold {color(movimiento['tipo'])}"),
            tipos([movimiento["tipo"]]),
            str(movimiento["poder"]),
        )
    frases = ["No evoluciona."]
    if pokemon["evolucion_a"]:
        destino = nombre(pokemon["evolucion_a"])
        frases = [f"Evoluciona a {destino} en el nivel {pokemon['nivel_evolucion']}."]
    if datos["equipos"]:
        frases.append(f"Juega en: {enumerar(datos['equipos'])}.")
    if not datos["propio"]:
        frases.append("No lo tienes: así sale de un sobre.")
    yield marco(
        breve(pokemon).plain,
        Text.assemble(tipos(pokemon["tipos"]), " · ", rareza(pokemon["rareza"], estrellas=True)),
        cifras,
        "",
        movimientos,
        "",
        *_en_tactica(datos),
        " ".join(frases),
        estilo=color(pokemon["tipos"][0]),
    )


def _en_tactica(datos: PokemonVisto) -> Dibujo:
    yield Text("En las variantes tactica y espejo:", TENUE)
    for movimiento in datos["tactica"]["movimientos"]:
        yield resumen(movimiento, con_tipo=True)
    yield ""


@pintor(MOVIMIENTOS)
def lista_de_movimientos(datos: Movimientos, contexto: Contexto) -> Dibujo:
    if not datos["movimientos"]:
        yield "No hay ningún movimiento de ese tipo."
        return
    filas = tabla("movimiento", "tipo", ">poder", "en tactica y espejo")
    for movimiento in datos["movimientos"]:
        filas.add_row(
            Text(movimiento["nombre"], f"bold {color(movimiento['tipo'])}"),
            tipos([movimiento["tipo"]]),
            str(movimiento["poder"] or ""),
            Text(", ".join(notas(movimiento))),
        )
    yield filas
    yield from pie_de_pagina(datos, contexto, "movimientos")
    contexto.consejo = "Filtra: `movimientos tipo=agua`. Mira uno: `ver <movimiento>`"


@pintor(POKEDEX)
def pokedex(datos: Pokedex, contexto: Contexto) -> Dibujo:
    tenidas, existentes = datos["tenidas"], datos["existentes"]
    yield Text.assemble(
        ("Pokédex ", "bold"),
        barra(tenidas, existentes, 20, BIEN),
        f" {tenidas} de {existentes} especies",
    )
    if not datos["especies"]:
        yield "No hay ninguna especie en esa lista."
        return
    filas = tabla(">n.º", "especie", "tipos", "rareza", "tienes")
    for especie in datos["especies"]:
        copias, tenida = especie["copias"], especie["tenida"]
        filas.add_row(
            f"{especie['numero']:03d}" if especie["numero"] else "",
            Text(nombre(especie["especie"]), "bold" if copias else ""),
            tipos(especie["tipos"]),
            rareza(especie["rareza"]),
            Text(f"✓ {copias or 'la tuviste'}", BIEN) if tenida else "falta",
            style=None if tenida else TENUE,
        )
    yield filas
    yield from pie_de_pagina(datos, contexto, "pokedex")
    contexto.consejo = "Filtra: `pokedex tengo`, `pokedex faltan`. Mira una ficha: `ver <especie>`"


@pintor(LIBERAR)
def liberar(datos: PokemonLiberado | Pregunta, contexto: Contexto) -> Dibujo:
    if "pregunta" in datos:
        contexto.por_confirmar = datos["si"]
        yield Text.assemble(("? ", f"bold {AVISO}"), datos["pregunta"])
        return
    yield exito(
        "Liberaste a ",
        breve(datos["pokemon"]),
        ": ",
        monedas(datos["ganadas"], "+"),
        f" (tienes {datos['monedas']}).",
    )
    for equipo in datos["equipos"]:
        orden = f"editar_equipo {identificador(equipo)} …"
        yield aviso(f"El equipo {equipo} quedó incompleto: ", frase(f"`{orden}`"))


@palabras("pokemon", INVENTARIO, "orden=nivel")
def propios(datos: Inventario, contexto: Contexto) -> Palabras:
    """Each species once for each copy, so that a list can take as many as there are, then ids."""
    copias = Counter(pokemon["especie"] for pokemon in datos["pokemon"])
    for pokemon in datos["pokemon"]:
        nota = f"Nv {pokemon['nivel']}, {tipos(pokemon['tipos']).plain}"
        veces = copias[pokemon["especie"]]
        yield pokemon["especie"], f"{nota}, {veces} copias" if veces > 1 else nota
    for pokemon in datos["pokemon"]:
        yield f"#{pokemon['id']}", f"{nombre(pokemon['especie'])} Nv {pokemon['nivel']}"


@palabras("pokemon_ajeno", INVENTARIO, "orden=nivel de=")
def ajenos(datos: Inventario, contexto: Contexto) -> Palabras:
    """The query is finished with the command's first argument, the other trainer."""
    return propios(datos, contexto)


@palabras("cualquier_movimiento", MOVIMIENTOS)
def todos_los_movimientos(datos: Movimientos, contexto: Contexto) -> Palabras:
    for movimiento in datos["movimientos"]:
        poder = f"poder {movimiento['poder']}" if movimiento["poder"] else "apoyo"
        yield movimiento["nombre"], f"{tipos([movimiento['tipo']]).plain}, {poder}"


@palabras("tipo=")
def por_tipo(datos: Vacio, contexto: Contexto) -> Palabras:
    return TIPOS


@palabras("rareza=")
def por_rareza(datos: Vacio, contexto: Contexto) -> Palabras:
    return RAREZAS


@palabras("preguntar=")
def si_o_no(datos: Vacio, contexto: Contexto) -> Palabras:
    return "si", "no"


@palabras("orden=")
def criterios(datos: Vacio, contexto: Contexto) -> Palabras:
    return "fuerza", "nivel", "reciente", "especie", "rareza", "id"
