"""What each of the rival's moves would do to each of the player's Pokémon."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from batallas.tactica.dano import al_rival
from batallas.tactica.lectura import estado_de
from batallas.tactica.pronostico import Pronostico, pronosticar
from nucleo.mensajes.batalla import Vista
from nucleo.mensajes.pokemon import DatosDeMovimiento, DatosDePokemon
from pokebatalla.consola import movimientos
from pokebatalla.consola.figuras import nombre
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, TENUE, Seguidos, tabla

TITULO = "Qué te haría el rival (KO: debilita)"


def amenazas(vista: Vista, rival: DatosDePokemon, *, amplio: bool) -> RenderableType:
    """A row for each move of `rival`, the active one. The player's active Pokémon comes first."""
    estado, equipo = estado_de(vista), vista["propio"]["equipo"]
    puestos = sorted(estado.en_pie(0), key=lambda puesto: puesto != estado.activos[0])
    nombres = [nombre(equipo[puesto]["especie"]) for puesto in puestos]
    filas: list[tuple[Text, list[Text]]] = []
    for cual, movimiento in enumerate(rival["movimientos"]):
        llega = al_rival(estado.activo(1).movimientos[cual]) and movimiento["usos_restantes"] != 0
        celdas = [
            _celda(pronosticar(estado, cual, puesto), movimiento, equipo[puesto])
            for puesto in puestos
            if llega
        ]
        filas.append((movimientos.resumen(movimiento, con_poder=False), celdas))
    if amplio:
        cuadro = tabla(TITULO, *nombres)
        for columna in cuadro.columns[1:]:
            columna.no_wrap = True
        for resumen, celdas in filas:
            cuadro.add_row(resumen, *celdas)
        return cuadro
    lineas: list[RenderableType] = [Text(TITULO, TENUE)]
    for resumen, celdas in filas:
        lineas.append(resumen)
        if celdas:
            pares = zip(nombres, celdas, strict=True)
            seguidos = Seguidos([Text(f"{quien} ") + celda for quien, celda in pares])
            lineas.append(Padding.indent(seguidos, 2))
    return Group(*lineas)


def _celda(pronostico: Pronostico, movimiento: DatosDeMovimiento, pokemon: DatosDePokemon) -> Text:
    minimo, maximo, afecta = pronostico
    if not afecta:
        return Text.assemble(("nada", BIEN))
    if not movimiento["poder"]:
        return Text("le afecta")
    dano = f"{minimo}" if minimo == maximo else f"{minimo}-{maximo}"
    if minimo >= pokemon["salud_actual"]:
        return Text.assemble((f"{dano} KO", f"bold {MAL}"))
    return Text.assemble((f"{dano} KO?", AVISO) if maximo >= pokemon["salud_actual"] else dano)
