"""Trades. Each side always reads what it gives and what it gets."""

from rich.console import RenderableType
from rich.text import Text

from pokebatalla.consola.figuras import breve, rareza, tipos
from pokebatalla.consola.piezas import BIEN, MAL, TENUE, aviso, exito, frase, marco, tabla
from pokebatalla.consola.pintores import (
    Contexto,
    Datos,
    Dibujo,
    Palabras,
    palabras,
    pintor,
    pintor_de_evento,
)
from pokebatalla.consola.pintores.rivales import respuesta_a_un_reto


def _partes(trato: Datos, contexto: Contexto) -> tuple[str, Datos, Datos]:
    """The other trainer, what the player gives, and what the player gets."""
    if trato["de"] == contexto.usuario:
        return trato["para"], trato["ofrece"], trato["pide"]
    return trato["de"], trato["pide"], trato["ofrece"]


def _ficha(trato: Datos, contexto: Contexto) -> RenderableType:
    otro, doy, recibo = _partes(trato, contexto)
    hecho = trato["estado"] == "aceptado"
    filas = tabla("", "")
    for rotulo, pokemon in (
        (Text("Diste" if hecho else "Das", MAL), doy),
        (Text("Recibiste" if hecho else "Recibes", BIEN), recibo),
    ):
        cifras = (
            f"salud {pokemon['salud_maxima']}, ataque {pokemon['ataque']}, "
            f"defensa {pokemon['defensa']}, velocidad {pokemon['velocidad']}"
        )
        senas = Text(" · ").join(
            [breve(pokemon), tipos(pokemon["tipos"]), rareza(pokemon["rareza"])]
        )
        filas.add_row(rotulo, Text.assemble(senas, "\n", (cifras, TENUE)))
    return marco(f"Intercambio {trato['id_intercambio']} con {otro}", filas)


def _responder(trato: Datos) -> Text:
    id = trato["id_intercambio"]
    return frase(f"Responde con `aceptar {id}` o `rechazar {id}`")


@pintor("intercambiar")
def ofrecer(datos: Datos, contexto: Contexto) -> Dibujo:
    id = datos["id_intercambio"]
    yield exito(f"Oferta enviada a {datos['para']}: id_intercambio={id}")
    yield _ficha(datos, contexto)
    contexto.consejo = f"Espera su respuesta, o retira la oferta con `rechazar {id}`"


@pintor("intercambios")
def listar(datos: Datos, contexto: Contexto) -> Dibujo:
    if not datos["recibidos"] and not datos["enviados"]:
        yield "No tienes intercambios pendientes."
        contexto.consejo = "Mira `inventario de=<usuario>` y propón uno con `intercambiar`"
    for trato in datos["enviados"]:
        yield _ficha(trato, contexto)
        yield frase(f"Espera respuesta. Para retirarla: `rechazar {trato['id_intercambio']}`")
    for trato in datos["recibidos"]:
        yield _ficha(trato, contexto)
        yield _responder(trato)


@pintor("aceptar", "rechazar")
def responder(datos: Datos, contexto: Contexto) -> Dibujo:
    if "id_intercambio" not in datos:
        yield from respuesta_a_un_reto(datos)
    elif datos["estado"] == "aceptado":
        yield exito("¡Intercambio hecho!")
        yield _ficha(datos, contexto)
    else:
        verbo = "Retiraste" if datos["de"] == contexto.usuario else "Rechazaste"
        yield exito(f"{verbo} la oferta de intercambio {datos['id_intercambio']}.")


@pintor_de_evento("intercambio")
def novedad(evento: Datos, contexto: Contexto) -> Dibujo:
    otro, id = _partes(evento, contexto)[0], evento["id_intercambio"]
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


@palabras("oferta", consulta="intercambios")
def ofertas(datos: Datos, contexto: Contexto) -> Palabras:
    for retador in contexto.situacion.get("retos", []):
        yield retador, "te reta"
    for trato in datos["recibidos"] + datos["enviados"]:
        otro, doy, recibo = _partes(trato, contexto)
        yield str(trato["id_intercambio"]), f"{otro}: {recibo['especie']} por tu {doy['especie']}"
