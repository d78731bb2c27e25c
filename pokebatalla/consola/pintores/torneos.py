"""Tournaments."""

import math

from rich.console import RenderableType
from rich.text import Text

from nucleo.mensajes import torneos as mensajes
from nucleo.mensajes.torneos import (
    CambioDeJugador,
    Correccion,
    DatosDeCruce,
    DatosDeTorneo,
    EventoTorneo,
    FilaDeTorneo,
    LugarEnTorneo,
    MarchaDeTorneo,
    ResumenDeTorneo,
    Torneos,
)
from nucleo.nombres import plegar
from pokebatalla.consola.marcador import minutos
from pokebatalla.consola.piezas import (
    MONEDAS,
    TENUE,
    aviso,
    consejo,
    cuenta,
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

# A continuous tournament's one round has no end.
_CRUCES_A_LA_VISTA = 20
_ESTADOS = {"inscripcion": "inscripción abierta", "en_curso": "en curso", "pausado": "en pausa"}
_MOTIVOS = {
    "nula": "batalla nula",
    "ausencia": "por ausencia",
    "expulsion": "por expulsión",
    "corregido": "corregido",
    "anulado": "batalla anulada",
    "interrumpido": "sin terminar",
}


@pintor(mensajes.TORNEOS)
def listar(datos: Torneos, contexto: Contexto) -> Dibujo:
    if not datos["torneos"]:
        yield frase("No hay torneos. Organiza uno con `crear_torneo <nombre>`")
        return
    filas = tabla(">id", "nombre", "sistema", "variante", ">jug.", "estado")
    for uno in datos["torneos"]:
        nombre = Text(uno["nombre"], "cyan" if uno["id_torneo"] == datos["tuyo"] else "")
        nombre.append(f" ({uno['grupo']})" if uno["grupo"] else "", TENUE)
        filas.add_row(
            *(Text(str(uno["id_torneo"]), "bold"), nombre, uno["sistema"], uno["variante"]),
            *(str(uno["inscritos"]), _como_va(uno)),
        )
    yield filas
    por_empezar = [t["id_torneo"] for t in datos["torneos"] if t["estado"] == "inscripcion"]
    if datos["tuyo"]:
        contexto.consejo = f"Mira el tuyo: `torneo {datos['tuyo']}`"
    elif por_empezar:
        contexto.consejo = f"Apúntate: `unirse_torneo {por_empezar[0]}`"


@pintor(mensajes.TORNEO)
def mostrar(datos: DatosDeTorneo, contexto: Contexto) -> Dibujo:
    cabecera = [Text(_condiciones(datos)), Text(f"{_como_va(datos).capitalize()}. {_reloj(datos)}")]
    pagina = enlace(contexto.servidor, datos["proyector"])
    yield marco(f"Torneo {datos['id_torneo']} · {datos['nombre']}", *cabecera, pagina)
    if datos["motivo_de_pausa"] and not datos["tu"]:
        yield Text(datos["motivo_de_pausa"])
    elif datos["fin_de_ronda"] is not None and datos["sistema"] != "continuo":
        yield Text(f"A la ronda le quedan como mucho {minutos(datos['fin_de_ronda'])}.")
    yield _clasificacion(datos, contexto) if datos["clasificacion"] else "Aún no hay jugadores."
    # An organiser may correct any round, so they are shown all the numbers.
    desde = 0 if datos["diriges"] else max(0, len(datos["rondas"]) - 1)
    for numero, ronda in enumerate(datos["rondas"][desde:], desde + 1):
        continuo = datos["sistema"] == "continuo"
        yield titulo("Últimos cruces" if continuo else f"Ronda {numero}")
        filas = tabla(">cruce", "jugadores", "resultado")
        for cruce in ronda[-_CRUCES_A_LA_VISTA:] if continuo else ronda:
            quienes = Text(" – ").join(_nombre(j, contexto) for j in cruce["jugadores"])
            filas.add_row(str(cruce["cruce"]), quienes, _resultado(cruce))
        yield filas
    if datos["tu"]:
        yield Text(datos["tu"]["mensaje"])
        contexto.consejo = _como_orden(datos["tu"]["consejo"])
    if datos["estado"] == "inscripcion" and datos["diriges"]:
        contexto.consejo = f"Cuando estén todos: `iniciar_torneo {datos['id_torneo']}`"
    elif datos["estado"] == "inscripcion" and not datos["tu"]:
        contexto.consejo = f"Apúntate: `unirse_torneo {datos['id_torneo']}`"


@pintor(mensajes.CREAR_TORNEO)
def crear(datos: ResumenDeTorneo, contexto: Contexto) -> Dibujo:
    id = datos["id_torneo"]
    yield exito("Torneo creado: ", (f"id_torneo={id}", "bold"))
    yield marco(
        datos["nombre"],
        Text(_condiciones(datos)),
        frase(f"Para jugarlo, tú también: `unirse_torneo {id}`"),
        Text.assemble("Para proyectar, con su QR: ", enlace(contexto.servidor, datos["proyector"])),
    )
    contexto.consejo = f"Cuando estén todos: `iniciar_torneo {id}`"


@pintor(mensajes.UNIRSE_TORNEO)
def unirse(datos: ResumenDeTorneo, contexto: Contexto) -> Dibujo:
    yield exito("Juegas en ", (datos["nombre"], "bold"), f". {_condiciones(datos)}.")
    contexto.consejo = "Mira cómo va con `torneo`, o déjalo con `salir_torneo`"


@pintor(mensajes.SALIR_TORNEO)
def salir(datos: ResumenDeTorneo, contexto: Contexto) -> Dibujo:
    yield exito("Dejaste el torneo ", (datos["nombre"], "bold"), ".")
    contexto.consejo = f"Para volver: `unirse_torneo {datos['id_torneo']}`"


@pintor(
    mensajes.INICIAR_TORNEO,
    mensajes.PAUSAR_TORNEO,
    mensajes.TERMINAR_TORNEO,
    mensajes.CANCELAR_TORNEO,
    mensajes.RENOMBRAR_TORNEO,
)
def dirigir(datos: ResumenDeTorneo, contexto: Contexto) -> Dibujo:
    estado, id = _ESTADOS.get(datos["estado"], datos["estado"]), datos["id_torneo"]
    luego = " Se pausará al acabar la ronda." if datos["pausa_pedida"] else ""
    yield exito("Torneo ", (datos["nombre"], "bold"), f": {estado}.", luego)
    if datos["estado"] == "pausado":
        contexto.consejo = f"Para seguir: `iniciar_torneo {id}`"
    elif datos["estado"] != "cancelado":
        contexto.consejo = f"Mira la clasificación: `torneo {id}`"


@pintor(mensajes.DECIDIR_TORNEO)
def decidir(datos: ResumenDeTorneo, contexto: Contexto) -> Dibujo:
    yield exito("Las batallas en curso se deciden por salud.")
    contexto.consejo = f"Mira cómo quedaron: `torneo {datos['id_torneo']}`"


@pintor(mensajes.EXPULSAR_TORNEO)
def expulsar(datos: CambioDeJugador, contexto: Contexto) -> Dibujo:
    yield exito((datos["usuario"], "bold"), f" ya no juega en {datos['nombre']}.")
    contexto.consejo = (
        f"Para deshacerlo: `readmitir_torneo {datos['id_torneo']} {datos['usuario']}`"
    )


@pintor(mensajes.READMITIR_TORNEO)
def readmitir(datos: CambioDeJugador, contexto: Contexto) -> Dibujo:
    yield exito((datos["usuario"], "bold"), f" puede apuntarse de nuevo a {datos['nombre']}.")


@pintor(mensajes.CORREGIR_TORNEO)
def corregir(datos: Correccion, contexto: Contexto) -> Dibujo:
    cruce = datos["corregido"]
    quienes = " – ".join(cruce["jugadores"])
    yield exito(f"Cruce {cruce['cruce']}, {quienes}: ", _resultado(cruce))


@pintor_de_evento(EventoTorneo)
def novedad(evento: EventoTorneo, contexto: Contexto) -> Dibujo:
    partes = [_como_va(evento), _lugar(evento, evento)]
    yield aviso((evento["nombre"], "bold"), "".join(f" · {parte}" for parte in partes if parte))
    yield Text(f"  {evento['mensaje']} {_reloj(evento)}".rstrip())
    if evento["podio"]:
        yield marco("Podio", _podio(evento["podio"], contexto), estilo=MONEDAS)
    if evento["situacion"] in ("esperando", "descansa") and not contexto.marcador.vista:
        repaso = "`analizar` tu última batalla, o " if contexto.marcador.terminada else ""
        yield frase(f"  Mientras esperas: {repaso}un `problema`.")
    siguiente = evento["consejo"] or f"Mira la clasificación: torneo {evento['id_torneo']}"
    if evento["situacion"] != "inscrito":
        contexto.consejo = _como_orden(siguiente)
        if not contexto.interactivo:
            yield consejo(contexto.consejo)


@palabras("torneo", mensajes.TORNEOS)
def conocidos(datos: Torneos, contexto: Contexto) -> Palabras:
    return [(str(uno["id_torneo"]), uno["nombre"]) for uno in datos["torneos"]]


@palabras("sistema=")
def sistemas(datos: object, contexto: Contexto) -> Palabras:
    return [
        ("suizo", "Todos juegan todas las rondas"),
        ("eliminatoria", "Quien pierde queda fuera"),
        ("continuo", "Unos minutos, sin esperar a nadie"),
    ]


def _condiciones(datos: ResumenDeTorneo) -> str:
    partes = [
        datos["sistema"].capitalize(),
        datos["total_rondas"] and cuenta(datos["total_rondas"], "ronda"),
        datos["minutos"] and cuenta(datos["minutos"], "minuto"),
        f"variante {datos['variante']}",
        f"{datos['tiempo_turno']} s por turno",
        datos["limite"] and f"{minutos(datos['limite'])} por batalla",
        datos["liga"] and "pausa tras cada ronda",
        datos["grupo"] and f"grupo {datos['grupo']}",
    ]
    return " · ".join(parte for parte in partes if parte)


def _como_va(datos: ResumenDeTorneo) -> str:
    if datos["estado"] == "en_curso" and datos["ronda"] and datos["total_rondas"]:
        return f"ronda {datos['ronda']} de {datos['total_rondas']}"
    return _ESTADOS.get(datos["estado"], datos["estado"])


def _reloj(datos: MarchaDeTorneo) -> str:
    if datos["segundos"] is None:
        return ""
    if datos["sistema"] == "continuo":
        return f"Quedan {minutos(datos['segundos'])}." if datos["segundos"] else ""
    return f"Empieza en {math.ceil(datos['segundos'])} s la ronda {datos['ronda'] + 1}."


def _lugar(datos: ResumenDeTorneo, lugar: LugarEnTorneo) -> str:
    if not datos["ronda"] or datos["estado"] == "cancelado" or lugar["situacion"] == "expulsado":
        return ""
    verbo = "quedas" if datos["estado"] == "terminado" else "vas"
    puntos = cuenta(lugar["puntos"], "punto")
    return f"{verbo} {lugar['puesto']}.º de {datos['inscritos']}, con {puntos}"


def _clasificacion(datos: DatosDeTorneo, contexto: Contexto) -> RenderableType:
    if not datos["ronda"]:
        apuntados = [f["usuario"] for f in datos["clasificacion"] if f["plaza"] == "activo"]
        return Text("Apuntados: ") + Text(", ").join(_nombre(u, contexto) for u in apuntados)
    filas = tabla(">#", "jugador", ">puntos", ">desempate", ">G–P", "")
    for fila in datos["clasificacion"]:
        filas.add_row(
            *(str(fila["puesto"]), _nombre(fila["usuario"], contexto)),
            *(Text(str(fila["puntos"]), "bold"), str(fila["desempate"])),
            f"{fila['victorias']}–{fila['derrotas']}",
            Text("" if fila["plaza"] == "activo" else fila["plaza"], TENUE),
        )
    return filas


def _podio(mejores: list[FilaDeTorneo], contexto: Contexto) -> RenderableType:
    filas = tabla(">", "", ">")
    for fila in mejores:
        nombre = _nombre(fila["usuario"], contexto)
        filas.add_row(f"{fila['puesto']}.º", nombre, cuenta(fila["puntos"], "punto"))
    return filas


def _resultado(cruce: DatosDeCruce) -> Text:
    if not cruce["terminada"]:
        batalla = cruce["id_batalla"]
        return frase(f"en juego: `espectar {batalla}`" if batalla else "por empezar")
    if len(cruce["jugadores"]) == 1:
        return Text("descansa" if cruce["ganador"] else "descansa, sin punto: ronda sin terminar")
    nota = _MOTIVOS.get(cruce["motivo"] or "")
    gana = f"gana {cruce['ganador']}" if cruce["ganador"] else "nadie suma"
    return Text.assemble(gana, (f" ({nota})" if nota else "", TENUE))


def _nombre(usuario: str, contexto: Contexto) -> Text:
    return Text(usuario, "cyan" if plegar(usuario) == plegar(contexto.usuario) else "")


def _como_orden(texto: str) -> str:
    """The server's advice ends in what to type, after its last colon."""
    frase, dos_puntos, orden = texto.rpartition(": ")
    return f"{frase}: `{orden}`" if dos_puntos else texto
