"""Rooms."""

from rich.console import RenderableType
from rich.text import Text

from nucleo.mensajes.salas import (
    CREAR_SALA,
    LISTAR_SALAS,
    SALIR_SALA,
    UNIRSE_SALA,
    DatosDeSala,
    EventoSala,
    JugadorEnSala,
    SalaDejada,
    Salas,
)
from pokebatalla.consola.figuras import de_variante
from pokebatalla.consola.piezas import AVISO, BIEN, TENUE, aviso, exito, frase, marco, tabla
from pokebatalla.consola.pintores import (
    Contexto,
    Dibujo,
    Palabras,
    palabras,
    pintor,
    pintor_de_evento,
)

PLAZAS = 2
_NOVEDADES = {
    "entro": "entró en la sala",
    "salio": "salió de la sala",
    "listo": "tiene su equipo listo en la sala",
}


def _como_esta(jugador: JugadorEnSala) -> Text:
    if not jugador["presente"]:
        return Text("sin conexión", AVISO)
    return Text("✓ listo", BIEN) if jugador["listo"] else Text("sin equipo", AVISO)


def sala(datos: DatosDeSala, contexto: Contexto) -> RenderableType:
    filas = tabla("", "", "")
    for jugador in datos["jugadores"]:
        filas.add_row(
            Text(jugador["usuario"], "cyan" if jugador["usuario"] == contexto.usuario else ""),
            f"Elo {jugador['elo_en_variante']} en {datos['variante']}",
            _como_esta(jugador),
        )
    libre = [Text("Esperando rival…", TENUE)] if len(datos["jugadores"]) < PLAZAS else []
    rotulo = f"Sala {datos['id_sala']} · {datos['modo']} · {datos['tiempo_turno']} s por turno"
    return marco(rotulo + de_variante(datos), filas, *libre)


@pintor(CREAR_SALA)
def crear(datos: DatosDeSala, contexto: Contexto) -> Dibujo:
    yield exito("Sala creada: ", (f"id_sala={datos['id_sala']}", "bold"))
    yield sala(datos, contexto)


@pintor(UNIRSE_SALA)
def unirse(datos: DatosDeSala, contexto: Contexto) -> Dibujo:
    yield exito(f"Te has unido a la sala {datos['id_sala']}.")
    yield sala(datos, contexto)


@pintor(SALIR_SALA)
def salir(datos: SalaDejada, contexto: Contexto) -> Dibujo:
    yield exito(f"Saliste de la sala {datos['id_sala']}.")


@pintor(LISTAR_SALAS)
def listar(datos: Salas, contexto: Contexto) -> Dibujo:
    if not datos["salas"]:
        yield frase("No hay salas abiertas. Abre una con `crear_sala`")
        return
    filas = tabla("sala", "modo", ">turno", "plazas", "jugadores")
    for una in datos["salas"]:
        filas.add_row(
            Text(una["id_sala"], "bold"),
            f"{una['modo']} {una['variante']}",
            f"{una['tiempo_turno']} s",
            f"{len(una['jugadores'])}/{PLAZAS}",
            ", ".join(f"{j['usuario']} (Elo {j['elo_en_variante']})" for j in una["jugadores"]),
        )
    yield filas
    dentro = any(j["usuario"] == contexto.usuario for s in datos["salas"] for j in s["jugadores"])
    libres = [una for una in datos["salas"] if len(una["jugadores"]) < PLAZAS]
    if libres and not dentro:
        contexto.consejo = f"Entra en una: `unirse_sala {libres[0]['id_sala']}`"


@pintor_de_evento(EventoSala)
def novedad(evento: EventoSala, contexto: Contexto) -> Dibujo:
    yield aviso(
        (evento["usuario"], "bold"), f" {_NOVEDADES[evento['suceso']]} {evento['id_sala']}."
    )


@palabras("sala", LISTAR_SALAS)
def abiertas(datos: Salas, contexto: Contexto) -> Palabras:
    return [
        (una["id_sala"], ", ".join(jugador["usuario"] for jugador in una["jugadores"]))
        for una in datos["salas"]
    ]
