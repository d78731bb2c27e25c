"""What a move does and what state a Pokémon is in, in few words."""

from collections.abc import Iterator

from rich.text import Text

from nucleo.mensajes.pokemon import DatosDeEfecto, DatosDeMovimiento, PokemonPublico
from pokebatalla.consola.figuras import color, tipos
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, cuenta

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


def resumen(
    movimiento: DatosDeMovimiento, *, con_tipo: bool = False, con_poder: bool = True
) -> Text:
    """`rayo 90: paraliza (10%)`, where 90 is its power."""
    texto = Text.assemble(nombrar(movimiento["nombre"], movimiento["tipo"]))
    if con_tipo:
        texto += Text.assemble(" (", tipos([movimiento["tipo"]]), ")")
    if movimiento["poder"] and con_poder:
        texto.append(f" {movimiento['poder']}")
    resto = ", ".join(notas(movimiento))
    return texto.append(f": {resto}" if resto else "")


def explicar(movimiento: DatosDeMovimiento) -> Iterator[str]:
    """What `notas` says, in whole sentences."""
    if (precision := movimiento["precision"]) < 100:
        yield f"Acierta {precision} de cada 100 veces."
    if prioridad := movimiento["prioridad"]:
        cuando = "antes" if prioridad > 0 else "después"
        yield f"Prioridad {prioridad:+d}: va {cuando} que uno normal, sin mirar la velocidad."
    for efecto in movimiento["efectos"]:
        veces = f"{efecto['probabilidad']} de cada 100 veces, " * (efecto["probabilidad"] < 100)
        texto = veces + _en_una_frase(efecto)
        yield f"{texto[0].upper()}{texto[1:]}."
    if usos := movimiento["usos"]:
        yield f"Tiene {cuenta(usos, 'uso')} en cada batalla."


def _en_una_frase(efecto: DatosDeEfecto) -> str:
    cual, cantidad = efecto["cual"], efecto["cantidad"]
    etapas = f"{'sube' if cantidad > 0 else 'baja'} {cuenta(abs(cantidad), 'etapa')}"
    return {
        "condicion": f"{_VERBOS.get(cual)} al rival, que {CONSECUENCIAS.get(cual)}",
        "etapa_propia": f"{etapas} de {cual} a quien lo usa",
        "etapa_rival": f"{etapas} de {cual} al rival",
        "curar": f"cura a quien lo usa el {cantidad}% de su salud máxima",
        "drenar": f"cura a quien lo usa el {cantidad}% del daño que hace",
        "retroceso": f"quien lo usa pierde el {cantidad}% del daño que hace",
        "proteger": "detiene el movimiento del rival. Falla si se usa dos turnos seguidos",
    }.get(efecto["clase"], efecto["clase"])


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
