"""A battle in words and gauges, the same for a player, a spectator and a replay."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from nucleo.mensajes.batalla import FinalEnNodo, LadoPublico
from nucleo.mensajes.sucesos import DatosDeSuceso
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.figuras import color, nombre, salud, tipos
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, TENUE

POR_EQUIPO = 3
ANCHO_PARA_DOS_COLUMNAS = 76


def eficacia(factor: float) -> Text:
    if factor > 1:
        return Text.assemble((f"×{factor:g} muy eficaz", f"bold {BIEN}"))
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
        case otro:
            return Text(f"{jugador}: {otro}")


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
    return Group(
        Text.assemble(
            (lado["usuario"], "cyan" if propio else "magenta"),
            (" (tú) " if propio else " ", TENUE),
            ("●" * restantes, MAL),
            ("○" * (POR_EQUIPO - restantes), TENUE),
        ),
        Text.assemble(
            (nombre(activo["especie"]), "bold"), f" Nv {activo['nivel']} ", tipos(activo["tipos"])
        ),
        salud(activo, 24),
    )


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
        }.get(fin["motivo"], f", contra {perdedor}")
        yield Text.assemble("Ganador: ", (ganador, "bold"), como)
    yield Text(f"Turnos: {fin['turnos']} · Nodo: {fin['nodo']}")
    if fin["sobrevivientes"]:
        vivos = (
            f"{nombre(vivo['especie'])} {vivo['salud_actual']}/{vivo['salud_maxima']}"
            for vivo in fin["sobrevivientes"]
        )
        yield Text(f"Sobrevivientes: {', '.join(vivos)}")
