"""The daily route: its rivals, the team, the lives and the tables."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from nucleo.mensajes.ruta import (
    RUTA,
    RUTA_CAMBIAR,
    RUTA_EMPEZAR,
    RUTA_SEGUIR,
    RUTA_TABLA,
    EtapaIniciada,
    PokemonDeRuta,
    Ruta,
    TablaDeRuta,
)
from nucleo.nombres import PALABRAS_DEL_JUEGO, identificador
from pokebatalla.consola import movimientos
from pokebatalla.consola.figuras import color, nombre, pie_de_pagina, tipos
from pokebatalla.consola.piezas import (
    AVISO,
    BIEN,
    MAL,
    ORDEN,
    TENUE,
    Seguidos,
    cuenta,
    exito,
    frase,
    tabla,
    titulo,
)
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor

PROPIOS_A_LA_VISTA = 24


@pintor(RUTA, RUTA_EMPEZAR, RUTA_CAMBIAR)
def ruta(datos: Ruta, contexto: Contexto) -> Dibujo:
    avance = f"{datos['etapa']} de {datos['etapas']} etapas"
    yield Text.assemble(
        (f"Ruta del {datos['dia']}", "bold"), f" · {avance} · ", _vidas(datos["vidas"])
    )
    yield _rivales(datos)
    if datos["estado"] == "sin_empezar":
        yield from _salida(datos, contexto)
    elif datos["estado"] == "en_curso":
        yield from _camino(datos, contexto)
    else:
        logro = "¡Ruta completa!" if datos["vidas"] else f"Te quedaste sin vidas, con {avance}."
        ganadas = cuenta(datos["etapa"] * datos["premio"], "moneda")
        yield Text(f"{logro} Ganaste {ganadas}. Mañana hay otra.", BIEN if datos["vidas"] else "")
        contexto.consejo = "Mira tu puesto: `ruta tabla`, o `ruta tabla semana`"


def _vidas(vidas: int) -> Text:
    return Text.assemble(("♥ " * vidas, MAL), cuenta(vidas, "vida"))


def _rivales(datos: Ruta) -> Table:
    filas = tabla("", "rival", "equipo")
    for rival in datos["rivales"]:
        vencido = rival["etapa"] <= datos["etapa"]
        toca = rival["etapa"] == datos["etapa"] + 1 and datos["estado"] == "en_curso"
        filas.add_row(
            Text("✓", BIEN) if vencido else Text("→", ORDEN) if toca else str(rival["etapa"]),
            PALABRAS_DEL_JUEGO.get(rival["dificultad"], rival["dificultad"]),
            Seguidos([_con_tipos(p, not vencido) for p in rival["equipo"]], ", "),
            style=TENUE if vencido else None,
        )
    return filas


def _con_tipos(pokemon: PokemonDeRuta, escritos: bool) -> Text:
    texto = Text(nombre(pokemon["especie"]), color(pokemon["tipos"][0]))
    return Text.assemble(texto, " ", tipos(pokemon["tipos"])) if escritos else texto


def _fichas(rotulo: str, varios: Sequence[PokemonDeRuta], *, numerados: bool = True) -> Dibujo:
    yield titulo(rotulo)
    filas = tabla("", "")
    for pokemon in varios:
        cifras = f" · fuerza {pokemon['fuerza']} · vel {pokemon['velocidad']}"
        filas.add_row(
            Text(str(pokemon["id"]) if numerados else "·", ORDEN),
            Text.assemble(_con_tipos(pokemon, True), (cifras, TENUE)),
        )
        filas.add_row("", Seguidos([movimientos.resumen(m) for m in pokemon["movimientos"]], " · "))
    yield filas


def _salida(datos: Ruta, contexto: Contexto) -> Dibujo:
    yield from _fichas("Prestados", datos["prestados"])
    yield titulo(f"De tu colección, hasta {datos['tope']} de fuerza")
    propios = [_con_tipos(pokemon, False) for pokemon in datos["propios"][:PROPIOS_A_LA_VISTA]]
    if (mas := len(datos["propios"]) - len(propios)) > 0:
        propios.append(Text(f"y {mas} más, de menos fuerza", TENUE))
    yield Seguidos(propios, ", ") if propios else Text("Hoy no entra ninguno.", TENUE)
    if datos["regla"]:
        yield Text(datos["regla"], AVISO)
    yield Text(
        f"Un intento al día, al nivel 50. Cada etapa da {datos['premio']} monedas y un cambio.",
        TENUE,
    )
    contexto.consejo = "Elige tres, por su número o su especie: `ruta empezar 1,2,3`"


def _camino(datos: Ruta, contexto: Contexto) -> Dibujo:
    yield from _fichas("Tu equipo", datos["equipo"])
    if datos["id_batalla"]:
        contexto.consejo = "Estás jugando esta etapa. Mira cómo va: `estado`"
        return
    contexto.consejo = "Combate: `ruta seguir`. Para que salga otro primero: `ruta seguir 2`"
    if ofrecidos := datos["ofrecidos"]:
        yield from _fichas("Puedes quedarte con uno de estos", ofrecidos, numerados=False)
        mio, suyo = (identificador(p["especie"]) for p in (datos["equipo"][-1], ofrecidos[0]))
        contexto.consejo = f"Cambia uno: `ruta cambiar {mio} {suyo}`. O combate: `ruta seguir`"


@pintor(RUTA_SEGUIR)
def seguir(datos: EtapaIniciada, contexto: Contexto) -> Dibujo:
    yield exito(f"Etapa {datos['etapa'] + 1} de {datos['etapas']} · ", _vidas(datos["vidas"]))


@pintor(RUTA_TABLA)
def ver_tabla(datos: TablaDeRuta, contexto: Contexto) -> Dibujo:
    semanal = datos["periodo"] == "semana"
    cuando = "Semana del {}: los tres mejores días" if semanal else "Ruta del {}"
    yield titulo(cuando.format(datos["desde"]) + (f" · {datos['grupo']}" if datos["grupo"] else ""))
    if not datos["tabla"]:
        yield frase("Aún no ha salido nadie. Empieza con `ruta`")
        return
    filas, propia = tabla(">puesto", "entrenador", ">etapas"), datos["propia"]
    for fila in datos["tabla"] + ([propia] if propia and propia not in datos["tabla"] else []):
        filas.add_row(
            str(fila["puesto"]),
            fila["usuario"] + (" (tú)" if fila == propia else ""),
            str(fila["etapas"]),
            style=ORDEN if fila == propia else None,
        )
    yield filas
    yield from pie_de_pagina(datos, contexto, "ruta tabla")


@palabras("lista_de_ruta", RUTA)
def admitidos(datos: Ruta, contexto: Contexto) -> Palabras:
    return _palabras([*datos["prestados"], *datos["propios"]])


@palabras("equipo_de_ruta", RUTA)
def del_equipo(datos: Ruta, contexto: Contexto) -> Palabras:
    return _palabras(datos["equipo"])


@palabras("ofrecido_en_ruta", RUTA)
def ofrecidos(datos: Ruta, contexto: Contexto) -> Palabras:
    return _palabras(datos["ofrecidos"])


def _palabras(varios: Sequence[PokemonDeRuta]) -> Palabras:
    return [(identificador(p["especie"]), "/".join(p["tipos"])) for p in varios]
