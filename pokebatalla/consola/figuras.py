"""How Pokémon, their types and their health are written."""

from collections.abc import Iterable, Mapping

from rich.table import Table
from rich.text import Text

from nucleo.mensajes.cuenta import PokemonResumido
from nucleo.mensajes.paginas import Paginado
from nucleo.mensajes.pokemon import DatosDePokemon, PokemonPublico
from nucleo.nombres import PALABRAS_DEL_JUEGO, identificador
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import ANCHO
from pokebatalla.consola.piezas import MONEDAS, TENUE, barra, cuenta, frase, tabla

ANCHO_PARA_CIFRAS = 76
# Mid-tones of the 256-colour palette, which read on dark and on light backgrounds.
_COLORES = {
    "normal": 145,
    "fuego": 202,
    "agua": 33,
    "planta": 70,
    "electrico": 178,
    "hielo": 44,
    "lucha": 160,
    "veneno": 134,
    "tierra": 137,
    "volador": 111,
    "psiquico": 205,
    "bicho": 106,
    "roca": 143,
    "fantasma": 97,
    "dragon": 63,
    "siniestro": 95,
    "acero": 103,
    "hada": 211,
}
_CON_SIGNO = {"nidoran_f": "Nidoran♀", "nidoran_m": "Nidoran♂"}
TIPOS = tuple(_COLORES)
RAREZAS = {"comun": ("★", "none"), "raro": ("★★", "bold blue"), "epico": ("★★★", "bold magenta")}


def nombre(especie: str) -> str:
    """`Mr_Mime`: capitals, but still one word that can be typed back. A label is kept."""
    if especie != identificador(especie):
        return especie
    return _CON_SIGNO.get(especie) or especie.title()


def color(tipo: str) -> str:
    return f"color({_COLORES[tipo]})" if tipo in _COLORES else ""


def tipos(lista: Iterable[str]) -> Text:
    return Text("/").join(Text.assemble((PALABRAS_DEL_JUEGO.get(t, t), color(t))) for t in lista)


def rareza(clave: str, estrellas: bool = False) -> Text:
    marca, estilo = RAREZAS.get(clave, ("", "none"))
    palabra = PALABRAS_DEL_JUEGO.get(clave, clave)
    return Text.assemble((f"{marca} {palabra}" if estrellas else palabra, estilo))


def monedas(cuantas: int, signo: str = "") -> tuple[str, str]:
    return signo + cuenta(cuantas, "moneda"), MONEDAS


def de_variante(datos: Mapping[str, object], antes: str = " · ") -> str:
    """` · espejo`, to follow a title. Nothing for the classic variant, the default."""
    variante = datos["variante"]
    return "" if variante == "clasica" else f"{antes}{variante}"


def breve(pokemon: PokemonResumido) -> Text:
    """`#12 Pikachu Nv 10`."""
    return Text.assemble(
        (f"#{pokemon['id']} " if pokemon["id"] else "", TENUE),
        (nombre(pokemon["especie"]), "bold"),
        f" Nv {pokemon['nivel']}",
    )


def lista_breve(varios: Iterable[PokemonResumido]) -> Text:
    return Text(", ").join(map(breve, varios))


def salud(pokemon: PokemonPublico, ancho: int = 20) -> Text:
    actual, maxima = pokemon["salud_actual"], pokemon["salud_maxima"]
    return Text.assemble(barra(actual, maxima, ancho), f" {actual}/{maxima}")


def estadisticas(pokemon: DatosDePokemon) -> dict[str, int]:
    return {
        "salud": pokemon["salud_maxima"],
        "ataque": pokemon["ataque"],
        "defensa": pokemon["defensa"],
        "velocidad": pokemon["velocidad"],
    }


def tabla_de_pokemon(varios: Iterable[DatosDePokemon], ancho: int = ANCHO) -> Table:
    """A narrow terminal loses the statistics, which `ver` shows."""
    cifras = (">salud", ">atq", ">def", ">vel") if ancho >= ANCHO_PARA_CIFRAS else ()
    filas = tabla(">id", "Pokémon", ">Nv", "tipos", "rareza", *cifras)
    for pokemon in varios:
        filas.add_row(
            Text(f"#{pokemon['id']}", TENUE),
            Text(nombre(pokemon["especie"]), "bold"),
            str(pokemon["nivel"]),
            tipos(pokemon["tipos"]),
            rareza(pokemon["rareza"]),
            *map(str, estadisticas(pokemon).values() if cifras else ()),
        )
    return filas


def pie_de_pagina(datos: Paginado, contexto: Contexto, orden: str) -> list[Text]:
    """Which page this is and how to get the next, with the same filters. Nothing for one page."""
    pagina, paginas = datos.get("pagina", 1), datos.get("paginas", 1)
    if paginas <= 1:
        return []
    texto = f"Página {pagina} de {paginas}."
    if pagina < paginas:
        palabras = "=".join(p.strip() for p in (contexto.linea or orden).split("=")).split()
        filtros = [p for p in palabras if not p.lower().startswith(("pagina=", "página="))]
        contexto.continuacion = " ".join([*filtros, f"pagina={pagina + 1}"])
        texto += f" Sigue con `mas` o `{contexto.continuacion}`"
    return [frase(texto, TENUE)]
