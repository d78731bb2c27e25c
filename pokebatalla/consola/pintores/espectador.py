"""Other people's battles, and past ones."""

from datetime import datetime

from rich.text import Text

from nucleo.mensajes.batalla import FinalEnNodo
from nucleo.mensajes.mirar import (
    BATALLAS,
    ESPECTAR,
    HISTORIAL,
    REPETICION,
    SEGUIR,
    Batallas,
    Espectando,
    EventoCronica,
    EventoEspectador,
    Historial,
    LineaDeHistorial,
    Repeticion,
    Siguiendo,
    TurnoPublico,
)
from pokebatalla.consola import relato
from pokebatalla.consola.figuras import de_variante, pie_de_pagina
from pokebatalla.consola.piezas import (
    AVISO,
    BIEN,
    MAL,
    TENUE,
    Pausa,
    enlace,
    exito,
    frase,
    marco,
    tabla,
    titulo,
)
from pokebatalla.consola.pintores import (
    Contexto,
    Dibujo,
    Palabras,
    palabras,
    pintor,
    pintor_de_evento,
)
from pokebatalla.consola.tablero import fichas

SEGUNDOS_POR_TURNO = 1.2
_ANULADA = Text("Un docente anuló esta batalla: su resultado no cuenta.", AVISO)
_MOTIVOS = {"rendicion": " (rendición)", "abandono": " (abandono)", "tiempo": " (tiempo)"}


def _fecha(iso: str) -> str:
    return datetime.fromisoformat(iso).astimezone().strftime("%Y-%m-%d %H:%M")


def _resultado(batalla: LineaDeHistorial) -> str:
    return "anulada" if batalla["anulada"] else batalla["resultado"]


def _paso(paso: TurnoPublico, contexto: Contexto, fin: FinalEnNodo | None) -> Dibujo:
    yield from relato.sucesos(paso["sucesos"])
    if fin:
        yield marco("Fin de la batalla", *relato.desenlace(fin), estilo=BIEN)
    else:
        uno, otro = paso["lados"]
        bancas = [
            Text.assemble((f"Banca de {lado['usuario']}: ", TENUE), relato.banca(lado))
            for lado in (uno, otro)
            if lado.get("equipo")
        ]
        if not uno["activo"]:
            yield marco("Cada uno elige tres de estos seis", fichas(paso["prestados"]))
        else:
            yield marco(f"Turno {paso['turno']}", relato.campo(uno, otro, contexto), *bancas)


@pintor(BATALLAS)
def batallas(datos: Batallas, contexto: Contexto) -> Dibujo:
    if not datos["batallas"]:
        yield frase("No hay batallas en curso. Empieza una con `practicar`")
        return
    filas = tabla(">id", "jugadores", ">turno", "nodo")
    for batalla in datos["batallas"]:
        jugadores = " contra ".join(batalla["jugadores"]) + de_variante(batalla)
        filas.add_row(str(batalla["id_batalla"]), jugadores, str(batalla["turno"]), batalla["nodo"])
    yield filas
    contexto.consejo = f"Mira una en directo: `espectar {datos['batallas'][0]['id_batalla']}`"


@pintor(ESPECTAR)
def espectar(datos: Espectando, contexto: Contexto) -> Dibujo:
    contexto.memoria.pop("espectador", None)
    yield exito(f"Miras la batalla {datos['id_batalla']}: {' contra '.join(datos['jugadores'])}")
    yield Text.assemble("En el navegador: ", enlace(contexto.servidor, datos["enlace"]))


@pintor_de_evento(EventoEspectador)
def espectador(evento: EventoEspectador, contexto: Contexto) -> Dibujo:
    # Watching again after a reconnection repeats the current turn.
    posicion = evento["id_batalla"], evento["turno"], bool(evento["fin"])
    if contexto.memoria.get("espectador") != posicion:
        contexto.memoria["espectador"] = posicion
        yield from _paso(evento, contexto, evento["fin"])


@pintor(SEGUIR)
def seguir(datos: Siguiendo, contexto: Contexto) -> Dibujo:
    if datos["id_batalla"] is None:
        yield exito("Ya no sigues ninguna batalla")
    else:
        yield frase(f"Sigues la batalla {datos['id_batalla']}. Para dejarla: `seguir cancelar`")


@pintor_de_evento(EventoCronica)
def cronica(evento: EventoCronica, contexto: Contexto) -> Dibujo:
    if evento["turnos"]:
        yield from _paso(evento["turnos"][-1], contexto, evento["fin"])
    elif evento["fin"]:
        yield marco("Fin de la batalla", *relato.desenlace(evento["fin"]), estilo=BIEN)
    if evento["anulada"]:
        yield _ANULADA


@pintor(HISTORIAL)
def historial(datos: Historial, contexto: Contexto) -> Dibujo:
    if not datos["batallas"]:
        yield frase("Aún no has terminado ninguna batalla. Prueba con `practicar`")
        return
    filas = tabla(">id", "fecha", "rival", "resultado", ">turnos", ">Elo")
    for batalla in datos["batallas"]:
        resultado = _resultado(batalla)
        filas.add_row(
            str(batalla["id_batalla"]),
            _fecha(batalla["fecha"]),
            f"{batalla['rival']} · {batalla['variante']}",
            Text(
                resultado + _MOTIVOS.get(batalla["motivo"], ""),
                {"victoria": BIEN, "derrota": MAL}.get(resultado, TENUE),
            ),
            str(batalla["turnos"]),
            "" if batalla["cambio_elo"] is None else f"{batalla['cambio_elo']:+d}",
        )
    yield filas
    yield from pie_de_pagina(datos, contexto, "historial")
    if repetible := next((b for b in datos["batallas"] if b["repetible"]), None):
        id = repetible["id_batalla"]
        contexto.consejo = f"Vuelve a ver una: `repeticion {id}`. Mira por qué: `analizar {id}`"


@pintor(REPETICION)
def repeticion(datos: Repeticion, contexto: Contexto) -> Dibujo:
    jugadores = " contra ".join(datos["jugadores"]) + de_variante(datos)
    yield titulo(f"Batalla {datos['id_batalla']}: {jugadores}, {_fecha(datos['fecha'])}")
    aviso = [_ANULADA] if datos["anulada"] else []
    yield from aviso
    *primeros, ultimo = datos["turnos"]
    for paso in primeros:
        yield from _paso(paso, contexto, None)
        yield Pausa(SEGUNDOS_POR_TURNO)
    yield from _paso(ultimo, contexto, datos["fin"])
    yield from aviso
    if not datos["fin"]:
        yield frase(f"La batalla sigue. Mírala en directo con `espectar {datos['id_batalla']}`")
    yield Text.assemble("En el navegador: ", enlace(contexto.servidor, datos["enlace"]))


@palabras("batalla", BATALLAS)
def en_curso(datos: Batallas, contexto: Contexto) -> Palabras:
    return [(str(b["id_batalla"]), " contra ".join(b["jugadores"])) for b in datos["batallas"]]


@palabras("repeticion", HISTORIAL, "pagina=1")
def jugadas(datos: Historial, contexto: Contexto) -> Palabras:
    return [
        (str(batalla["id_batalla"]), f"{_resultado(batalla)} contra {batalla['rival']}")
        for batalla in datos["batallas"]
        if batalla["repetible"]
    ]
