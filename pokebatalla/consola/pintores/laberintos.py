"""The mazes: the lobby, the room, the inventory, hints and the history."""

from datetime import datetime

from rich.padding import Padding
from rich.text import Text

from pokebatalla.consola import piezas
from pokebatalla.consola.pintores import Contexto, Datos, Dibujo, Palabras, palabras, pintor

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


@pintor("laberinto listar")
def listar(datos: Datos, contexto: Contexto) -> Dibujo:
    if not datos["laberintos"]:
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
    yield Text.assemble(
        "Con dibujos y mapa: ", piezas.enlace(contexto.servidor, "/laberintos/"), style=piezas.TENUE
    )
    contexto.consejo = _ELEGIR


@pintor("laberinto jugar", "laberinto mirar", "laberinto ir")
def habitacion(datos: Datos, contexto: Contexto) -> Dibujo:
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


@pintor("laberinto agarrar", "laberinto usar", "laberinto tirar")
def suceso(datos: Datos, contexto: Contexto) -> Dibujo:
    yield (piezas.aviso if datos["resultado"] == "nada" else piezas.exito)(datos["mensaje"])
    yield from _seguir(datos, contexto)


@pintor("laberinto inventario")
def inventario(datos: Datos, contexto: Contexto) -> Dibujo:
    yield piezas.titulo(f"Inventario: {len(datos['inventario'])} de {datos['capacidad']}")
    tabla = piezas.tabla("", "")
    for objeto in datos["inventario"]:
        tabla.add_row(
            Text(objeto["nombre"], piezas.BIEN), Text(objeto["descripcion"], piezas.TENUE)
        )
    yield tabla if datos["inventario"] else "No llevas nada."
    yield from _seguir(datos, contexto)


@pintor("laberinto pista")
def pista(datos: Datos, contexto: Contexto) -> Dibujo:
    yield piezas.aviso(datos["mensaje"])
    if jugada := datos["accion"] or datos["tirar"]:
        verbo, _, resto = jugada["nombre"].partition(" ")
        orden = {"Ir": f"ir {resto.removeprefix('a ')}", "Salir": "salir"}.get(verbo)
        contexto.consejo = f"Escribe `laberinto {orden or f'{verbo.lower()} {resto}'}`"


@pintor("laberinto salir")
def ganar(datos: Datos, contexto: Contexto) -> Dibujo:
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


@pintor("laberinto abandonar")
def abandonar(datos: Datos, contexto: Contexto) -> Dibujo:
    pasos = piezas.cuenta(datos["pasos"], "paso")
    yield piezas.exito(f"Abandonaste {datos['laberinto']} tras {pasos}.")
    contexto.consejo = f"Vuelve a intentarlo con `laberinto jugar {datos['laberinto']}`"


@pintor("laberinto historial")
def historial(datos: Datos, contexto: Contexto) -> Dibujo:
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


@palabras("laberinto", consulta="laberinto listar")
def laberintos(datos: Datos, contexto: Contexto) -> Palabras:
    return [laberinto["nombre"] for laberinto in datos["laberintos"]]


@palabras("habitacion_vecina", consulta="laberinto mirar")
def vecinas(datos: Datos, contexto: Contexto) -> Palabras:
    return _opciones(datos, "ir")


@palabras("objeto_a_la_vista", consulta="laberinto mirar")
def a_la_vista(datos: Datos, contexto: Contexto) -> Palabras:
    return _opciones(datos, "agarrar")


@palabras("objeto_que_llevas", consulta="laberinto mirar")
def llevados(datos: Datos, contexto: Contexto) -> Palabras:
    return [(objeto["nombre"], objeto["descripcion"]) for objeto in datos["inventario"]]


def _aqui(datos: Datos) -> Datos:
    aqui: Datos = next(h for h in datos["habitaciones"] if h["id"] == datos["habitacion_actual"])
    return aqui


def _opciones(datos: Datos, tipo: str) -> list[str]:
    acciones = _aqui(datos)["acciones"]
    return [a["nombre"].removeprefix(_ACCIONES[tipo][0]) for a in acciones if a["tipo"] == tipo]


def _pasos(datos: Datos) -> str:
    return f"{datos['pasos']} (par {datos['par']})" if datos["par"] else str(datos["pasos"])


def _seguir(datos: Datos, contexto: Contexto) -> Dibujo:
    if datos["ganable"] is False:
        yield Text("Ya no hay forma de salir de este laberinto.", piezas.MAL)
        contexto.consejo = "Ríndete con `laberinto abandonar` y empieza de nuevo"
    elif _aqui(datos)["final"]:
        contexto.consejo = "Escapa con `laberinto salir`"
    elif not datos["pasos"] or contexto.interactivo:
        contexto.consejo = "Sigue con `laberinto ir`, `agarrar` o `usar`, o pide `laberinto pista`"
