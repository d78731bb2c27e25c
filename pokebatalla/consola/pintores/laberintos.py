"""The mazes: the lobby, the room, the inventory, hints and the history."""

from datetime import datetime

from rich.padding import Padding
from rich.text import Text

from nucleo.mensajes import laberintos as mensajes
from nucleo.mensajes.laberintos import (
    HabitacionVista,
    JugadaDeLaberinto,
    Laberintos,
    PartidaDeLaberinto,
    PartidasDeLaberinto,
    Pista,
)
from pokebatalla.consola import piezas
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor

# Each kind of action: how its name starts, and its colour.
_ACCIONES = {
    "ir": ("Ir a ", "bright_blue"),
    "agarrar": ("Agarrar ", piezas.BIEN),
    "usar": ("Usar ", piezas.AVISO),
}
_ESTADOS = {
    "ganada": ("superado", piezas.BIEN),
    "abandonada": ("abandonado", piezas.MAL),
    "en_curso": ("en curso", piezas.AVISO),
}
_ELEGIR = "Elige uno con `laberinto jugar <nombre>`"


@pintor(mensajes.LISTAR)
def listar(datos: Laberintos, contexto: Contexto) -> Dibujo:
    retiradas = _retiradas(datos)
    if not datos["laberintos"] and not retiradas:
        yield Text.assemble(
            "No hay laberintos publicados. Se crean en ",
            piezas.enlace(contexto.servidor, "/laberintos/editor/"),
        )
        return
    yield piezas.titulo("Acá hay gato encerrado…")
    for laberinto in datos["laberintos"]:
        suyas = [p for p in datos["partidas"] if p["id_laberinto"] == laberinto["id"]]
        linea = Text.assemble((f"#{laberinto['id']} ", piezas.TENUE), (laberinto["nombre"], "bold"))
        if pasos := [p["pasos"] for p in suyas if p["estado"] == "ganada"]:
            linea.append(f"  superado en {piezas.cuenta(min(pasos), 'paso')}", piezas.BIEN)
        if any(p["estado"] == "en_curso" for p in suyas):
            linea.append("  en curso", piezas.AVISO)
        yield linea
        if laberinto["descripcion"]:
            yield Padding(Text(laberinto["descripcion"], piezas.TENUE), (0, 0, 0, 3), expand=False)
    for nombre in retiradas:
        yield Text.assemble(
            (nombre, "bold"), ("  en curso", piezas.AVISO), "  ya no está publicado"
        )
    yield Text.assemble(
        "Con dibujos y mapa: ", piezas.enlace(contexto.servidor, "/laberintos/"), style=piezas.TENUE
    )
    contexto.consejo = _ELEGIR


@pintor(mensajes.JUGAR, mensajes.MIRAR, mensajes.IR)
def habitacion(datos: PartidaDeLaberinto, contexto: Contexto) -> Dibujo:
    nombre = _aqui(datos)["nombre"]
    rotulo = f"{datos['laberinto']} · {'Habitación ' if nombre.isdigit() else ''}{nombre}"
    relato = [Text(datos["descripcion"]), Text()] if datos["descripcion"] else []
    opciones = piezas.tabla("", "")
    for tipo, (_, color) in _ACCIONES.items():
        if nombres := _opciones(datos, tipo):
            opciones.add_row(
                Text(tipo, piezas.ORDEN), Text(" · ").join(Text(n, color) for n in nombres)
            )
    if _aqui(datos)["final"]:
        opciones.add_row(Text("salir", piezas.ORDEN), Text("¡Aquí está la salida!", "bold"))
    if datos["inventario"]:
        llevas = ", ".join(objeto["nombre"] for objeto in datos["inventario"])
        opciones.add_row(Text("llevas", piezas.TENUE), Text(llevas))
    opciones.add_row(Text("pasos", piezas.TENUE), Text(_pasos(datos)))
    yield piezas.marco(rotulo, *relato, opciones)
    yield from _seguir(datos, contexto)


@pintor(mensajes.AGARRAR, mensajes.USAR, mensajes.TIRAR)
def suceso(datos: JugadaDeLaberinto, contexto: Contexto) -> Dibujo:
    yield (piezas.aviso if datos["resultado"] == "nada" else piezas.exito)(datos["mensaje"])
    yield from _seguir(datos, contexto)


@pintor(mensajes.INVENTARIO)
def inventario(datos: PartidaDeLaberinto, contexto: Contexto) -> Dibujo:
    yield piezas.titulo(f"Inventario: {len(datos['inventario'])} de {datos['capacidad']}")
    tabla = piezas.tabla("", "")
    for objeto in datos["inventario"]:
        tabla.add_row(
            Text(objeto["nombre"], piezas.BIEN), Text(objeto["descripcion"], piezas.TENUE)
        )
    yield tabla if datos["inventario"] else "No llevas nada."
    yield from _seguir(datos, contexto)


@pintor(mensajes.PISTA)
def pista(datos: Pista, contexto: Contexto) -> Dibujo:
    yield piezas.aviso(datos["mensaje"])
    if jugada := datos["accion"] or datos["tirar"]:
        verbo, _, resto = jugada["nombre"].partition(" ")
        orden = {"Ir": f"ir {resto.removeprefix('a ')}", "Salir": "salir"}.get(verbo)
        contexto.consejo = f"Escribe `laberinto {orden or f'{verbo.lower()} {resto}'}`"


@pintor(mensajes.SALIR)
def ganar(datos: JugadaDeLaberinto, contexto: Contexto) -> Dibujo:
    lineas = [Text(datos["mensaje"], "bold")]
    if par := datos["par"]:
        perfecta = datos["pasos"] <= par
        lineas.append(Text(f"El par es {par}" + (": nadie lo hace en menos." if perfecta else ".")))
    if datos["premio"]:
        lineas.append(
            Text.assemble((f"+{datos['premio']} monedas", piezas.MONEDAS), " por tu primera huida.")
        )
    yield piezas.marco(f"{datos['laberinto']} · ¡Ganaste!", *lineas, estilo=piezas.BIEN)
    contexto.consejo = "Busca otro con `laberinto listar`"


@pintor(mensajes.ABANDONAR)
def abandonar(datos: PartidaDeLaberinto, contexto: Contexto) -> Dibujo:
    pasos = piezas.cuenta(datos["pasos"], "paso")
    yield piezas.exito(f"Abandonaste {datos['laberinto']} tras {pasos}.")
    contexto.consejo = f"Vuelve a intentarlo con `laberinto jugar {datos['laberinto']}`"


@pintor(mensajes.HISTORIAL)
def historial(datos: PartidasDeLaberinto, contexto: Contexto) -> Dibujo:
    if not datos["partidas"]:
        yield "Todavía no has jugado ningún laberinto."
        contexto.consejo = "Míralos con `laberinto listar`"
        return
    tabla = piezas.tabla("Laberinto", "Resultado", ">Pasos", ">Par", "Fecha")
    for partida in datos["partidas"]:
        tabla.add_row(
            Text(partida["laberinto"]),
            Text(*_ESTADOS[partida["estado"]]),
            str(partida["pasos"]),
            str(partida["par"] or "–"),
            f"{datetime.fromisoformat(partida['fecha']).astimezone():%Y-%m-%d %H:%M}",
        )
    yield tabla


@palabras("laberinto", mensajes.LISTAR)
def laberintos(datos: Laberintos, contexto: Contexto) -> Palabras:
    return [laberinto["nombre"] for laberinto in datos["laberintos"]] + _retiradas(datos)


@palabras("habitacion_vecina", mensajes.MIRAR)
def vecinas(datos: PartidaDeLaberinto, contexto: Contexto) -> Palabras:
    return _opciones(datos, "ir")


@palabras("objeto_a_la_vista", mensajes.MIRAR)
def a_la_vista(datos: PartidaDeLaberinto, contexto: Contexto) -> Palabras:
    return _opciones(datos, "agarrar")


@palabras("objeto_que_llevas", mensajes.MIRAR)
def llevados(datos: PartidaDeLaberinto, contexto: Contexto) -> Palabras:
    return [(objeto["nombre"], objeto["descripcion"]) for objeto in datos["inventario"]]


def _retiradas(datos: Laberintos) -> list[str]:
    """The mazes that are no longer published, and in which the player has an open game."""
    abiertas = (partida for partida in datos["partidas"] if partida["estado"] == "en_curso")
    return [partida["laberinto"] for partida in abiertas if partida["id_laberinto"] is None]


def _aqui(datos: PartidaDeLaberinto) -> HabitacionVista:
    return next(h for h in datos["habitaciones"] if h["id"] == datos["habitacion_actual"])


def _opciones(datos: PartidaDeLaberinto, tipo: str) -> list[str]:
    acciones = _aqui(datos)["acciones"]
    return [a["nombre"].removeprefix(_ACCIONES[tipo][0]) for a in acciones if a["tipo"] == tipo]


def _pasos(datos: PartidaDeLaberinto) -> str:
    return f"{datos['pasos']} (par {datos['par']})" if datos["par"] else str(datos["pasos"])


def _seguir(datos: PartidaDeLaberinto, contexto: Contexto) -> Dibujo:
    if datos["ganable"] is False:
        yield Text("Ya no hay forma de salir de este laberinto.", piezas.MAL)
        contexto.consejo = "Ríndete con `laberinto abandonar` y empieza de nuevo"
    elif _aqui(datos)["final"]:
        contexto.consejo = "Escapa con `laberinto salir`"
    elif not datos["pasos"] or contexto.interactivo:
        contexto.consejo = "Sigue con `laberinto ir`, `agarrar` o `usar`, o pide `laberinto pista`"
