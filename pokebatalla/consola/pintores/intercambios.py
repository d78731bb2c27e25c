"""Trades. Each side always reads what it gives and what it gets."""

from rich.console import RenderableType
from rich.text import Text

from nucleo.mensajes.coleccion import (
    INTERCAMBIAR,
    INTERCAMBIOS,
    DatosDeIntercambio,
    EventoIntercambio,
    Intercambios,
)
from nucleo.mensajes.pokemon import DatosDePokemon
from nucleo.mensajes.rivales import ACEPTAR, RECHAZAR, DatosDeReto, RetoRechazado
from pokebatalla.consola.figuras import breve, estadisticas, rareza, tipos
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, TENUE, aviso, exito, frase, marco, tabla
from pokebatalla.consola.pintores import (
    Contexto,
    Dibujo,
    Palabras,
    palabras,
    pintor,
    pintor_de_evento,
)
from pokebatalla.consola.pintores.rivales import respuesta_a_un_reto


def _partes(
    trato: DatosDeIntercambio, contexto: Contexto
) -> tuple[str, DatosDePokemon, DatosDePokemon]:
    """The other trainer, what the player gives, and what the player gets."""
    if trato["de"] == contexto.usuario:
        return trato["para"], trato["ofrece"], trato["pide"]
    return trato["de"], trato["pide"], trato["ofrece"]


def _ficha(trato: DatosDeIntercambio, contexto: Contexto) -> RenderableType:
    otro, doy, recibo = _partes(trato, contexto)
    hecho = trato["estado"] == "aceptado"
    filas = tabla("", "")
    for rotulo, pokemon in (
        (Text("Diste" if hecho else "Das", MAL), doy),
        (Text("Recibiste" if hecho else "Recibes", BIEN), recibo),
    ):
        cifras = ", ".join(f"{cual} {valor}" for cual, valor in estadisticas(pokemon).items())
        senas = Text(" · ").join(
            [breve(pokemon), tipos(pokemon["tipos"]), rareza(pokemon["rareza"])]
        )
        filas.add_row(rotulo, Text.assemble(senas, "\n", (cifras, TENUE)))
    cargado = contexto.situacion["equipo"] if "usuario" in contexto.situacion else None
    avisos: list[Text] = []
    if cargado and any(pokemon["id"] == doy["id"] for pokemon in cargado["pokemon"]):
        queda = "quedó" if hecho else "quedará"
        avisos = [Text(f"Das a uno de tu equipo cargado, que {queda} incompleto.", AVISO)]
    return marco(f"Intercambio {trato['id_intercambio']} con {otro}", filas, *avisos)


def _responder(trato: DatosDeIntercambio) -> Text:
    id = trato["id_intercambio"]
    return frase(f"Responde con `aceptar {id}` o `rechazar {id}`")


@pintor(INTERCAMBIAR)
def ofrecer(datos: DatosDeIntercambio, contexto: Contexto) -> Dibujo:
    id = datos["id_intercambio"]
    yield exito(f"Oferta enviada a {datos['para']}: id_intercambio={id}")
    yield _ficha(datos, contexto)
    contexto.consejo = f"Espera su respuesta, o retira la oferta con `rechazar {id}`"


@pintor(INTERCAMBIOS)
def listar(datos: Intercambios, contexto: Contexto) -> Dibujo:
    if not datos["recibidos"] and not datos["enviados"]:
        yield "No tienes intercambios pendientes."
        contexto.consejo = "Mira `inventario de=<usuario>` y propón uno con `intercambiar`"
    for trato in datos["enviados"]:
        yield _ficha(trato, contexto)
        yield frase(f"Espera respuesta. Para retirarla: `rechazar {trato['id_intercambio']}`")
    for trato in datos["recibidos"]:
        yield _ficha(trato, contexto)
        yield _responder(trato)


@pintor(ACEPTAR)
def aceptar(datos: DatosDeIntercambio | DatosDeReto, contexto: Contexto) -> Dibujo:
    return responder(datos, contexto)


@pintor(RECHAZAR)
def rechazar(datos: DatosDeIntercambio | RetoRechazado, contexto: Contexto) -> Dibujo:
    return responder(datos, contexto)


def responder(
    datos: DatosDeIntercambio | DatosDeReto | RetoRechazado, contexto: Contexto
) -> Dibujo:
    if "id_intercambio" not in datos:
        yield from respuesta_a_un_reto(datos)
    elif datos["estado"] == "aceptado":
        yield exito("¡Intercambio hecho!")
        yield _ficha(datos, contexto)
    else:
        verbo = "Retiraste" if datos["de"] == contexto.usuario else "Rechazaste"
        yield exito(f"{verbo} la oferta de intercambio {datos['id_intercambio']}.")


@pintor_de_evento(EventoIntercambio)
def novedad(evento: EventoIntercambio, contexto: Contexto) -> Dibujo:
    otro, id = _partes(evento, contexto)[0], evento["id_intercambio"]
    if contexto.interactivo and contexto.marcador.vista:
        # The prompt counts those that wait, and the board stays where it is.
        if evento["estado"] == "aceptado":
            yield aviso(f"{otro} aceptó el intercambio {id}.")
        return
    contexto.consejo = ""
    if evento["estado"] == "pendiente":
        yield aviso((f"{otro} te propone un intercambio.", "bold"))
        yield _ficha(evento, contexto)
        yield _responder(evento)
    elif evento["estado"] == "aceptado":
        yield aviso((f"¡{otro} aceptó el intercambio!", "bold"))
        yield _ficha(evento, contexto)
    elif evento["estado"] == "rechazado":
        verbo = "rechazó" if evento["de"] == contexto.usuario else "retiró"
        yield aviso(f"{otro} {verbo} la oferta de intercambio {id}.")
    else:
        yield aviso(f"La oferta {id} con {otro} caducó: uno de los dos Pokémon cambió.")


@palabras("oferta", INTERCAMBIOS)
def ofertas(datos: Intercambios, contexto: Contexto) -> Palabras:
    if "retos" in contexto.situacion:
        yield from ((retador, "te reta") for retador in contexto.situacion["retos"])
    for trato in datos["recibidos"] + datos["enviados"]:
        otro, doy, recibo = _partes(trato, contexto)
        yield str(trato["id_intercambio"]), f"{otro}: {recibo['especie']} por tu {doy['especie']}"
