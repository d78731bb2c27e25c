"""Other players: who is there, finding one, challenges and chat."""

from rich.text import Text

from nucleo.mensajes.rivales import (
    BUSCAR_BATALLA,
    CANCELAR,
    JUGADORES,
    RETAR,
    REVANCHA,
    BusquedaDeRival,
    Cancelacion,
    DatosDeReto,
    EventoReto,
    Jugadores,
    RetoRechazado,
)
from nucleo.mensajes.salas import DECIR, Dicho, EventoMensaje
from pokebatalla.consola.figuras import de_variante
from pokebatalla.consola.piezas import BIEN, TENUE, aviso, exito, frase, tabla
from pokebatalla.consola.pintores import (
    Contexto,
    Dibujo,
    Palabras,
    palabras,
    pintor,
    pintor_de_evento,
)
from pokebatalla.consola.pintores.batalla import equipo_automatico
from pokebatalla.consola.pintores.cuenta import SITUACIONES
from pokebatalla.consola.tablero import tablero

FILAS_DE_CHARLA = 2
_CANCELADOS = {
    "busqueda": "Ya no buscas rival.",
    "reto": "Retiraste tu reto.",
    "espectar": "Dejaste de mirar la batalla.",
}


@pintor(JUGADORES)
def jugadores(datos: Jugadores, contexto: Contexto) -> Dibujo:
    filas = tabla("en línea", ">Elo en clasica", "está")
    libres = []
    for jugador in datos["jugadores"]:
        usuario, situacion = jugador["usuario"], jugador["situacion"]
        propio = usuario == contexto.usuario
        if situacion == "libre" and not propio:
            libres.append(usuario)
        filas.add_row(
            Text(f"{usuario} (tú)", "cyan") if propio else usuario,
            str(jugador["elo"]),
            Text(SITUACIONES.get(situacion, situacion), BIEN if situacion == "libre" else TENUE),
        )
    yield filas
    if libres:
        contexto.consejo = f"Reta a alguien: `retar {libres[0]}`"


@pintor(BUSCAR_BATALLA)
def buscar(datos: BusquedaDeRival, contexto: Contexto) -> Dibujo:
    if datos["id_batalla"] is not None:
        yield exito("¡Rival encontrado!")
    elif datos["buscando"]:
        yield exito(
            f"Buscando un rival de tu nivel{de_variante(datos, ' en ')}. La batalla empezará sola."
        )
    else:
        yield exito(_CANCELADOS["busqueda"])
    yield from equipo_automatico(datos)


@pintor(RETAR, REVANCHA)
def retar(datos: DatosDeReto, contexto: Contexto) -> Dibujo:
    if datos["id_batalla"] is not None:
        yield exito(f"¡{datos['rival']} acepta el reto!")
    else:
        yield exito(f"Retaste a {datos['rival']}. Tiene {datos['segundos']:.0f} s para aceptar.")
        contexto.consejo = f"Espera la respuesta de {datos['rival']}, o desiste con `cancelar reto`"
    yield from equipo_automatico(datos)


@pintor(CANCELAR)
def cancelar(datos: Cancelacion, contexto: Contexto) -> Dibujo:
    yield exito(_CANCELADOS[datos["cancelado"]])


def respuesta_a_un_reto(datos: DatosDeReto | RetoRechazado) -> Dibujo:
    verbo = "Rechazaste" if datos["id_batalla"] is None else "Aceptaste"
    yield exito(f"{verbo} el reto de {datos['rival']}.")
    if "equipo_automatico" in datos:
        yield from equipo_automatico(datos)


@pintor_de_evento(EventoReto)
def reto(evento: EventoReto, contexto: Contexto) -> Dibujo:
    usuario = evento["usuario"]
    if contexto.interactivo and contexto.marcador.vista:
        return  # A battle's start withdraws every challenge, which is no news.
    contexto.consejo = ""
    if evento["suceso"] == "recibido":
        pide = "te pide la revancha" if evento["revancha"] else "te reta a una batalla"
        pide += de_variante(evento, " en la variante ")
        yield aviso((f"¡{usuario} {pide}!", "bold"), f" Tienes {evento['segundos']:.0f} s.")
        yield frase(f"  Responde con `aceptar {usuario}` o `rechazar {usuario}`")
        return
    novedades = {
        "retirado": f"El reto de {usuario} ya no está en pie.",
        "rechazado": f"{usuario} rechazó tu reto.",
        "caducado": f"El reto con {usuario} caducó sin respuesta.",
    }
    yield aviso(novedades[evento["suceso"]])


def dicho(quien: str, texto: str, contexto: Contexto) -> Text:
    contexto.charla[quien, texto] += 1
    estilo = "bold cyan" if quien == contexto.usuario else "bold magenta"
    return Text.assemble((f"{quien} dice: ", estilo), " ".join(texto.split()))


@pintor(DECIR)
def decir(datos: Dicho, contexto: Contexto) -> Dibujo:
    yield dicho(contexto.usuario, datos["texto"], contexto)


@pintor_de_evento(EventoMensaje)
def mensaje(evento: EventoMensaje, contexto: Contexto) -> Dibujo:
    """A rival cannot push the board off the screen: after a few rows it is drawn again."""
    linea, marcador = dicho(evento["de"], evento["texto"], contexto), contexto.marcador
    yield linea
    if contexto.interactivo and marcador.vista and not marcador.elegido:
        marcador.filas_de_charla += 1 + linea.cell_len // contexto.ancho
        if marcador.filas_de_charla > FILAS_DE_CHARLA:
            marcador.filas_de_charla = 0
            yield tablero(marcador.vista, contexto)


@palabras("de=", JUGADORES)
@palabras("usuario", JUGADORES)
def en_linea(datos: Jugadores, contexto: Contexto) -> Palabras:
    return [
        (
            j["usuario"],
            f"Elo {j['elo']} en clasica, {SITUACIONES.get(j['situacion'], j['situacion'])}",
        )
        for j in datos["jugadores"]
        if j["usuario"] != contexto.usuario
    ]
