"""A battle in words and gauges, the same for a player, a spectator and a replay."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from nucleo.mensajes.batalla import FinalEnNodo, LadoPublico
from nucleo.mensajes.pokemon import PokemonPublico
from nucleo.mensajes.sucesos import DatosDeSuceso
from pokebatalla.consola import movimientos
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.figuras import color, nombre, salud, tipos
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, TENUE

POR_EQUIPO = 3
ANCHO_PARA_DOS_COLUMNAS = 76
_FALLOS = {
    "precision": "falla",
    "inmune": "el rival es inmune",
    "protegido": "el rival se ha protegido",
    "sin_objetivo": "ya no hay a quién darle",
    "repetido": "no sale dos turnos seguidos",
    "ya_tiene_condicion": "el rival ya tiene otra condición",
    "otro_duerme": "solo duerme uno de cada equipo",
    "salud_llena": "ya tiene toda su salud",
    "etapa_al_limite": "eso ya no puede cambiar más",
}
_POR_QUE = {
    "retroceso": " por el retroceso",
    "quemadura": " por la quemadura",
    "veneno": " por el veneno",
}


def eficacia(factor: float) -> Text:
    if factor > 1:
        return Text.assemble((f"×{factor:g} muy eficaz", f"bold {BIEN}"))
    if not factor:
        return Text.assemble(("no le afecta", MAL))
    if factor < 1:
        return Text.assemble((f"×{factor:g} poco eficaz", AVISO))
    return Text.assemble(("×1 neutro", TENUE))


def sucesos(lista: Iterable[DatosDeSuceso], yo: str = "") -> Iterator[Text]:
    """One line each, from the side of the player `yo` if there is one."""
    for suceso in lista:
        jugador = suceso["jugador"]
        propio = jugador == yo
        marca = Text.assemble(("» ", "cyan") if propio else ("« ", "magenta") if yo else "  ")
        yield marca + _suceso(suceso, jugador, propio)


def _suceso(suceso: DatosDeSuceso, jugador: str, propio: bool) -> Text:
    def suyo(especie: str) -> str:
        return f"Tu {nombre(especie)}" if propio else f"{nombre(especie)} de {jugador}"

    match suceso["suceso"]:
        case "ataque":
            factor = suceso["efectividad"]
            return Text.assemble(
                f"{suyo(suceso['pokemon'])} usa ",
                (suceso["movimiento"], f"bold {color(suceso['tipo'])}"),
                ": ",
                (f"{suceso['dano']} de daño", "bold"),
                *((", ", eficacia(factor)) if factor != 1 else ()),
            )
        case "debilitado":
            return Text.assemble(
                (f"¡{suyo(suceso['pokemon'])} se debilita!", f"bold {MAL if propio else BIEN}")
            )
        case "cambio":
            entra = nombre(suceso["entra"]), "bold"
            if suceso["forzado"]:
                return Text.assemble("Entra tu " if propio else f"{jugador} envía a ", entra)
            quien = "Retiras" if propio else f"{jugador} retira"
            return Text.assemble(f"{quien} a {nombre(suceso['sale'])} y entra ", entra)
        case "pasar" if suceso["tiempo_agotado"]:
            return Text(
                "Se te acabó el tiempo y pasas el turno"
                if propio
                else f"A {jugador} se le acabó el tiempo y pasa el turno"
            )
        case "pasar":
            return Text("Pasas el turno" if propio else f"{jugador} pasa el turno")
        case "limite":
            salud_total = f"{suceso['salud_actual']}/{suceso['salud_maxima']}"
            return Text(f"Se acaban los turnos. Al equipo de {jugador} le queda {salud_total}")
        case _ if "pokemon" in suceso:
            return Text.assemble(f"{suyo(suceso['pokemon'])} ", _lo_que_le_pasa(suceso))
        case otro:
            return Text(f"{jugador}: {otro}")


def _lo_que_le_pasa(suceso: DatosDeSuceso) -> Text:
    """The rest of a sentence about one Pokémon, for the events of the tactical rules."""
    match suceso["suceso"]:
        case "entrada":
            return Text("sale al campo")
        case "apoyo":
            return Text.assemble("usa ", movimientos.nombrar(suceso["movimiento"], suceso["tipo"]))
        case "fallo":
            usado = movimientos.nombrar(suceso["movimiento"], suceso["tipo"])
            causa = _FALLOS.get(suceso["causa"], "no pasa nada")
            return Text.assemble("usa ", usado, ", pero ", (causa, AVISO))
        case "condicion":
            cual = suceso["condicion"]
            return Text.assemble(
                (f"queda {movimientos.ESTADOS[cual]}", f"bold {AVISO}"),
                (f": {movimientos.CONSECUENCIAS[cual]}", TENUE),
            )
        case "impedido":
            return Text(f"está {movimientos.ESTADOS[suceso['condicion']]} y no se mueve", AVISO)
        case "despertar":
            return Text("se despierta")
        case "etapa":
            verbo, etapa = "sube" if suceso["cambio"] > 0 else "baja", suceso["etapa"]
            factor = (2 + etapa) / 2 if etapa >= 0 else 2 / (2 - etapa)
            hasta = f"{etapa:+d} (×{factor:.2g})" if etapa else "lo normal"
            return Text(f"{verbo} su {suceso['estadistica']} a {hasta}")
        case "salud":
            verbo, causa = "recupera" if suceso["cambio"] > 0 else "pierde", suceso["causa"]
            return Text(f"{verbo} {abs(suceso['cambio'])} de salud{_POR_QUE.get(causa, '')}")
        case "proteccion":
            return Text("se protege este turno")
        case otro:
            return Text(f"({otro})")


def campo(uno: LadoPublico, otro: LadoPublico, contexto: Contexto, yo: str = "") -> RenderableType:
    """Two sides, face to face, or one under the other in a narrow terminal."""
    if contexto.ancho < ANCHO_PARA_DOS_COLUMNAS:
        return Group(_lado(otro, yo), _lado(uno, yo))
    columnas = Table.grid(expand=True)
    columnas.add_column(ratio=1)
    columnas.add_column(ratio=1)
    columnas.add_row(_lado(uno, yo), _lado(otro, yo))
    return columnas


def _lado(lado: LadoPublico, yo: str) -> Group:
    activo, restantes = lado["activo"], lado["restantes"]
    propio = lado["usuario"] == yo
    entrenador = Text.assemble(
        (lado["usuario"], "cyan" if propio else "magenta"),
        (" (tú) " if propio else " ", TENUE),
        ("●" * restantes, MAL),
        ("○" * _caidos(lado), TENUE),
    )
    if activo is None:
        return Group(entrenador, Text("Está eligiendo su equipo…", TENUE))
    marcas = movimientos.marcas(activo)
    return Group(
        entrenador,
        Text.assemble(
            (nombre(activo["especie"]), "bold"), f" Nv {activo['nivel']} ", tipos(activo["tipos"])
        ),
        salud(activo, 24),
        *([marcas] if marcas else []),
    )


def _caidos(lado: LadoPublico) -> int:
    """A problem's team may have fewer than three."""
    if "equipo" in lado:
        return sum(not pokemon["salud_actual"] for pokemon in lado["equipo"])
    return POR_EQUIPO - lado["restantes"]


def con_salud(pokemon: PokemonPublico) -> Text:
    if not pokemon["salud_actual"]:
        return Text.assemble((f"{nombre(pokemon['especie'])} debilitado", TENUE))
    texto = f"{nombre(pokemon['especie'])} {pokemon['salud_actual']}/{pokemon['salud_maxima']}"
    return Text(" ").join(parte for parte in (Text(texto), movimientos.marcas(pokemon)) if parte)


def banca(lado: LadoPublico) -> Text:
    """What the tactical rules show of a side's bench."""
    partes = [con_salud(p) for n, p in enumerate(lado["equipo"]) if n != lado["puesto"]]
    if ocultos := lado["restantes"] + _caidos(lado) - len(lado["equipo"]):
        partes.append(Text(f"{ocultos} sin salir aún", TENUE))
    return Text(" · ").join(partes)


def desenlace(fin: FinalEnNodo) -> Iterator[Text]:
    """Who won and how, where it ran, and who is left standing."""
    ganador = fin["ganador"]
    perdedor = next((jugador for jugador in fin["jugadores"] if jugador != ganador), "su rival")
    if ganador is None:
        yield Text("Batalla nula: no hay ganador ni recompensas.")
    else:
        como = {
            "rendicion": f" por rendición de {perdedor}",
            "abandono": f" por abandono de {perdedor}",
            "tiempo": f" por tiempo: tenía más {fin.get('por')} que {perdedor}",
        }.get(fin["motivo"], f", contra {perdedor}")
        yield Text.assemble("Ganador: ", (ganador, "bold"), como)
    yield Text(f"Turnos: {fin['turnos']} · Nodo: {fin['nodo']}")
    if fin["sobrevivientes"]:
        vivos = (
            f"{nombre(vivo['especie'])} {vivo['salud_actual']}/{vivo['salud_maxima']}"
            for vivo in fin["sobrevivientes"]
        )
        yield Text(f"Sobrevivientes: {', '.join(vivos)}")
