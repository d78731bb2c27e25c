"""What a move does and what state a Pokémon is in, in few words."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions
from rich.text import Text

from nucleo.mensajes.pokemon import DatosDeEfecto, DatosDeMovimiento, PokemonPublico
from pokebatalla.consola.figuras import color
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, TENUE, cuenta

ESTADOS = {
    "quemadura": "quemado",
    "paralisis": "paralizado",
    "veneno": "envenenado",
    "sueno": "dormido",
}
CONSECUENCIAS = {
    "quemadura": "hará la mitad de daño y perderá salud",
    "paralisis": "será más lento y perderá 1 turno de cada 4",
    "veneno": "perderá salud cada turno",
    "sueno": "perderá de 1 a 3 turnos",
}
_VERBOS = {"quemadura": "quema", "paralisis": "paraliza", "veneno": "envenena", "sueno": "duerme"}
_ABREVIADAS = {"ataque": "atq", "defensa": "def", "velocidad": "vel"}


def nombrar(movimiento: str, tipo: str) -> tuple[str, str]:
    return movimiento, f"bold {color(tipo)}"


def notas(movimiento: DatosDeMovimiento) -> list[str]:
    """All that sets it apart from a plain attack that always hits."""
    partes = [_efecto(efecto) for efecto in movimiento.get("efectos", [])]
    protege = any(efecto["clase"] == "proteger" for efecto in movimiento.get("efectos", []))
    if (prioridad := movimiento.get("prioridad", 0)) and not protege:
        partes.append("va primero" if prioridad > 0 else "va último")
    if (precision := movimiento.get("precision", 100)) < 100:
        partes.append(f"acierta {precision}%")
    if (usos := movimiento.get("usos_restantes", movimiento.get("usos"))) is not None:
        partes.append(cuenta(usos, "uso") if usos else "agotado")
    return partes


def resumen(movimiento: DatosDeMovimiento) -> Text:
    """`rayo 90, paraliza 10%`, where 90 is its power."""
    poder = f" {movimiento['poder']}" if movimiento["poder"] else ""
    resto = ", ".join(notas(movimiento))
    titulo = nombrar(movimiento["nombre"], movimiento["tipo"])
    return Text.assemble(titulo, poder, f": {resto}" if resto else "")


@dataclass(frozen=True)
class Repertorio:
    """A Pokémon's moves, as many to a line as fit whole."""

    movimientos: list[DatosDeMovimiento]

    def __rich_console__(self, consola: Console, opciones: ConsoleOptions) -> Iterator[Text]:
        linea = Text()
        for texto in map(resumen, self.movimientos):
            if linea and len(linea) + len(" · ") + len(texto) > opciones.max_width:
                yield linea
                linea = Text()
            linea = Text.assemble(linea, (" · ", TENUE), texto) if linea else texto
        yield linea


def marcas(pokemon: PokemonPublico) -> Text:
    """Its status and its stages, or nothing."""
    partes = []
    if condicion := pokemon.get("condicion"):
        partes.append(Text(ESTADOS.get(condicion, condicion), f"bold {AVISO}"))
    if etapas := pokemon.get("etapas"):
        valores = etapas["ataque"], etapas["defensa"], etapas["velocidad"]
        partes += [
            Text(f"{cual} {etapa:+d}", BIEN if etapa > 0 else MAL)
            for cual, etapa in zip(_ABREVIADAS.values(), valores, strict=True)
            if etapa
        ]
    return Text(" ").join(partes)


def _efecto(efecto: DatosDeEfecto) -> str:
    cual, cantidad = efecto["cual"], efecto["cantidad"]
    texto = {
        "condicion": _VERBOS.get(cual, cual),
        "etapa_propia": f"{cantidad:+d} {_ABREVIADAS.get(cual)}",
        "etapa_rival": f"{cantidad:+d} {_ABREVIADAS.get(cual)} rival",
        "curar": f"se cura {cantidad}%",
        "drenar": f"absorbe {cantidad}%",
        "retroceso": f"retroceso {cantidad}%",
        "proteger": "se protege",
    }.get(efecto["clase"], efecto["clase"])
    return texto if efecto["probabilidad"] == 100 else f"{texto} ({efecto['probabilidad']}%)"
