"""The duels through the ages, in text."""

from rich.table import Table
from rich.text import Text

from nucleo.mensajes import duelos as mensajes
from nucleo.mensajes.duelos import (
    Campana,
    DatosDeDuelo,
    DatosDeEtapa,
    JugadaDeDuelo,
    JugadorEnDuelo,
    SucesoDeDuelo,
)
from nucleo.mensajes.firma import Pregunta
from pokebatalla.consola import piezas
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor

_COLORES = {
    "fuego": "red",
    "agua": "blue",
    "planta": "green",
    "tierra": "dark_orange3",
    "rayo": "yellow",
    "metal": "grey62",
}
_SUCESOS_AL_RETOMAR = 4


@pintor(mensajes.LISTAR)
def campana(datos: Campana, contexto: Contexto) -> Dibujo:
    yield piezas.titulo("Duelos a través del tiempo")
    etapas = piezas.tabla("Etapa", "Dónde", ">Nivel", "Estado")
    for etapa in datos["etapas"]:
        etapas.add_row(
            Text(etapa["clave"]), Text(etapa["lugar"]), str(etapa["nivel"]), _avance(etapa)
        )
    yield etapas
    yield ""
    personajes = piezas.tabla("Personaje", "Elemento", "Cómo es")
    for uno in datos["personajes"]:
        personajes.add_row(
            Text(uno["clave"]), _elementos(uno["elementos"]), Text(uno["descripcion"])
        )
    yield personajes
    yield ""
    yield Text.assemble("Con mapas y cámara: ", piezas.enlace(contexto.servidor, "/duelos/"))
    if datos["duelo"]:
        contexto.consejo = "Tienes un duelo en curso: `duelo estado`"
    else:
        contexto.consejo = "Empieza con `duelo iniciar [etapa] [personaje]`"
    yield piezas.consejo(contexto.consejo)


@pintor(mensajes.INICIAR)
def inicio(datos: JugadaDeDuelo | Pregunta, contexto: Contexto) -> Dibujo:
    if "pregunta" in datos:
        contexto.por_confirmar = datos["si"]
        yield Text.assemble(("? ", f"bold {piezas.AVISO}"), datos["pregunta"])
    else:
        yield from jugada(datos, contexto)


@pintor(mensajes.ATACAR, mensajes.DEFENDER, mensajes.RENDIRSE)
def jugada(datos: JugadaDeDuelo, contexto: Contexto) -> Dibujo:
    yield from _duelo(datos, contexto, datos["previos"])


@pintor(mensajes.ESTADO)
def estado(datos: JugadaDeDuelo, contexto: Contexto) -> Dibujo:
    ultimos = max(0, len(datos["sucesos"]) - _SUCESOS_AL_RETOMAR)
    yield from _duelo(datos, contexto, min(ultimos, datos["previos"]))


@palabras("etapa", mensajes.LISTAR)
def etapas_abiertas(datos: Campana, contexto: Contexto) -> Palabras:
    return [(etapa["clave"], etapa["lugar"]) for etapa in datos["etapas"] if not etapa["bloqueada"]]


@palabras("personaje", mensajes.LISTAR)
def personajes(datos: Campana, contexto: Contexto) -> Palabras:
    return [(uno["clave"], " ".join(uno["elementos"])) for uno in datos["personajes"]]


@palabras("ataque_de_duelo", mensajes.LISTAR)
def ataques(datos: Campana, contexto: Contexto) -> Palabras:
    propios = datos["duelo"]["jugador"]["ataques"] if datos["duelo"] else []
    return [(ataque["nombre"].lower(), ataque["elemento"]) for ataque in propios]


def _duelo(datos: DatosDeDuelo, contexto: Contexto, desde: int) -> Dibujo:
    rivales = datos["rivales"]
    for suceso in datos["sucesos"][desde:]:
        yield _suceso(suceso, rivales[suceso["rival"]]["nombre"])
        if suceso["vida_enemigo"] == 0 and suceso["rival"] + 1 < len(rivales):
            cae, entra = (rivales[suceso["rival"] + paso]["nombre"] for paso in (0, 1))
            yield piezas.aviso(f"{cae} cae. ¡Entra {entra}!")
    rotulo = f"{datos['etapa']['nombre']} · {datos['segundos_restantes']} s"
    if len(rivales) > 1:
        rotulo += f" · enemigo {datos['rival'] + 1} de {len(rivales)}"
    if datos["estado"] != "en_curso":
        yield piezas.marco(rotulo, _marcador(datos, contexto))
        yield _resultado(datos)
        gana = datos["estado"] == "victoria"
        contexto.consejo = "Sigue con `duelo listar`" if gana else "Otra vez: `duelo iniciar`"
    else:
        yield piezas.marco(rotulo, _marcador(datos, contexto), "", _ataques(datos["jugador"]))
        ordenes = "`duelo atacar <ataque>` o `duelo defender`"
        if datos["enemigo"]["anunciado"]:
            ordenes = "¡Viene un golpe fuerte! `duelo defender`"
        contexto.consejo = f"{ordenes} ({datos['segundos_de_turno']} s)"
        contexto.atajo = "duelo atacar"
    yield piezas.consejo(contexto.consejo)


def _marcador(datos: DatosDeDuelo, contexto: Contexto) -> Table:
    marcador = piezas.tabla("", "", "", ">")
    for luchador in (datos["enemigo"], datos["jugador"]):
        guardia = " (en guardia)" if luchador.get("defendiendo") else ""
        marcador.add_row(
            Text.assemble((luchador["nombre"], "bold"), f" Nv {luchador['nivel']}{guardia}"),
            _elementos(luchador["elementos"]) or Text("¿elemento?", piezas.TENUE),
            piezas.barra(luchador["vida"], luchador["vida_maxima"], contexto.ancho // 5),
            f"{luchador['vida']}/{luchador['vida_maxima']}",
        )
    return marcador


def _ataques(jugador: JugadorEnDuelo) -> Table:
    tabla = piezas.tabla(">", "Ataque", "Elemento", "Vence a")
    for puesto, ataque in enumerate(jugador["ataques"], 1):
        elemento, vence_a = _elementos([ataque["elemento"]]), _elementos(ataque["vence_a"])
        tabla.add_row(str(puesto), Text(ataque["nombre"], piezas.ORDEN), elemento, vence_a)
    return tabla


def _suceso(suceso: SucesoDeDuelo, enemigo: str) -> Text:
    demora = ("Pierdes el turno por esperar. " if suceso["turno_perdido"] else "", piezas.AVISO)
    if suceso["accion"] == "defender":
        return Text("Te pones en guardia.")
    if suceso["accion"] == "anunciar":
        return Text.assemble(demora, (f"{enemigo} prepara {suceso['ataque']}.", "bold red"))
    nota = {1: "", 0: " Poco eficaz.", 2: " ¡Muy eficaz!"}[min(2, int(suceso["efectividad"] or 0))]
    return Text.assemble(
        demora,
        "Usas " if suceso["quien"] == "jugador" else f"{enemigo} usa ",
        (suceso["ataque"] or "", _COLORES.get(suceso["elemento"] or "", "")),
        f": {suceso['dano']} de daño.",
        " Paras la mitad." if suceso["defendido"] else nota,
    )


def _resultado(datos: DatosDeDuelo) -> Text:
    causa = {"tiempo": " Se acabó el tiempo.", "rendicion": " Dejaste el duelo."}.get(
        datos["motivo"] or "", ""
    )
    if datos["estado"] == "derrota":
        if datos["motivo"] == "tiempo" and any(s["turno_perdido"] for s in datos["sucesos"][-1:]):
            causa += " Quien deja pasar su último turno no gana."
        return Text.assemble(("Derrota.", f"bold {piezas.MAL}"), causa)
    premio = f" +{datos['premio']} monedas por superar la etapa." if datos["premio"] else ""
    return Text.assemble(("¡Victoria!", f"bold {piezas.BIEN}"), causa, (premio, piezas.MONEDAS))


def _avance(etapa: DatosDeEtapa) -> Text:
    if etapa["superada"]:
        return Text("✓ superada", piezas.BIEN)
    if etapa["bloqueada"]:
        return Text("bloqueada", piezas.TENUE)
    return Text(f"abierta, +{etapa['premio']} monedas", piezas.MONEDAS)


def _elementos(nombres: list[str]) -> Text:
    return Text(", ").join(Text(nombre, _COLORES.get(nombre, "")) for nombre in nombres)
