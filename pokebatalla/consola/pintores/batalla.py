"""The player's own battle, turn by turn."""

from rich.text import Text

from batallas.motor.limite import SEGUNDOS_LIBRES
from nucleo.mensajes.batalla import (
    ATAQUE,
    CAMBIAR,
    ELEGIR,
    PASAR,
    RENDIRSE,
    AccionElegida,
    BatallaEnCurso,
    DeBatalla,
    Eleccion,
    EventoAusente,
    EventoEstado,
    EventoInicio,
    EventoRegreso,
    EventoReloj,
    EventoTurno,
    TurnoAbierto,
)
from nucleo.mensajes.firma import Vacio
from nucleo.mensajes.rivales import PRACTICAR, ConEquipo, Practica
from nucleo.mensajes.salas import INICIAR_BATALLA, BatallaIniciada
from nucleo.nombres import enumerar
from pokebatalla.consola import relato
from pokebatalla.consola.figuras import de_variante, lista_breve, nombre, tipos
from pokebatalla.consola.marcador import minutos
from pokebatalla.consola.movimientos import notas
from pokebatalla.consola.piezas import TENUE, aviso, exito, frase
from pokebatalla.consola.pintores import (
    Contexto,
    Dibujo,
    Palabras,
    palabras,
    pintor,
    pintor_de_evento,
)
from pokebatalla.consola.tablero import equipos, tablero

# No event tells of these: it would give a pick away to the rival.
_SIN_TIEMPO = {"equipo": "van los tres primeros", "relevo": "entra el siguiente"}


def _eleccion(datos: Eleccion) -> str:
    if datos["accion"] == "ataque":
        return datos["movimiento"]
    if datos["accion"] == "elegir":
        return f"a {enumerar(map(nombre, datos['equipo']))}"
    return f"cambiar a {nombre(datos['pokemon'])}" if datos["accion"] == "cambiar" else "pasar"


def situacion_de_batalla(datos: BatallaEnCurso, contexto: Contexto) -> Dibujo:
    yield tablero(datos, contexto)
    if datos["eleccion"]:
        yield f"Ya elegiste {_eleccion(datos['eleccion'])}. Falta {datos['rival']['usuario']}."


@pintor(INICIAR_BATALLA)
def iniciar(datos: BatallaIniciada, contexto: Contexto) -> Dibujo:
    yield exito(f"Batalla creada: id_batalla={datos['id_batalla']} nodo={datos['nodo']}")


@pintor(PRACTICAR)
def practicar(datos: Practica, contexto: Contexto) -> Dibujo:
    yield exito(f"Práctica en nivel {datos['dificultad']}: id_batalla={datos['id_batalla']}")
    yield from equipo_automatico(datos)
    if datos["variante"] == "clasica":
        yield frase("Hay más formas de combatir: `variantes`", TENUE)


def equipo_automatico(datos: ConEquipo) -> Dibujo:
    if datos["equipo_automatico"]:
        yield "No tenías un equipo cargado, así que van tus tres mejores:"
        yield Text("  ") + lista_breve(datos["equipo_automatico"])


@pintor(ATAQUE, CAMBIAR, ELEGIR, PASAR)
def elegir(datos: AccionElegida, contexto: Contexto) -> Dibujo:
    marcador = contexto.marcador
    if marcador.turno == datos["turno"]:
        marcador.elegir()
    yield Text(f"Eliges {_eleccion(datos)}.", TENUE)


@pintor(RENDIRSE)
def rendirse(datos: DeBatalla, contexto: Contexto) -> Dibujo:
    yield "Te rindes."


@pintor_de_evento(EventoInicio)
def inicio(evento: EventoInicio, contexto: Contexto) -> Dibujo:
    if contexto.marcador.id_batalla == evento["id_batalla"]:
        return
    contexto.marcador.ver(evento)
    contexto.marcador.averia_superada()
    contexto.atajo = "ataque"
    yield ""
    yield Text(f"¡Empieza la batalla contra {evento['rival']['usuario']}!", "bold")
    yield Text(
        f"Batalla {evento['id_batalla']}{de_variante(evento)} · en {evento['nodo']} · "
        f"{evento['tiempo_turno']:g} s por turno",
        TENUE,
    )
    if limitada := evento.get("reloj"):
        yield Text(
            f"Dura como mucho {minutos(limitada['limite'])}, y entonces gana quien conserve más "
            f"salud. Lo que pienses tras los primeros {SEGUNDOS_LIBRES} s de cada turno sale de tu "
            f"reserva, de {minutos(limitada['propio'])}.",
            TENUE,
        )
    yield from equipos(evento)
    yield tablero(evento, contexto)
    if "tabla" in evento:
        yield frase("El número tras un movimiento es su poder. Lo demás: `variantes`", TENUE)


@pintor_de_evento(EventoTurno)
def turno(evento: EventoTurno, contexto: Contexto) -> Dibujo:
    marcador = contexto.marcador
    if _ya_visto(evento, contexto) or marcador.terminada == evento["id_batalla"]:
        return
    anterior = None if marcador.elegido else marcador.vista
    if anterior and anterior["acciones"] and anterior["fase"] in _SIN_TIEMPO:
        yield aviso(f"Se te acabó el tiempo: {_SIN_TIEMPO[anterior['fase']]}.")
    marcador.ver(evento)
    marcador.averia_superada()
    yield from relato.sucesos(evento["sucesos"], evento["propio"]["usuario"])
    if evento["acciones"]:  # While only the rival decides, there is nothing to weigh.
        yield tablero(evento, contexto)


@pintor_de_evento(EventoEstado)
def estado(evento: EventoEstado, contexto: Contexto) -> Dibujo:
    """After a fault this draws only what the player has not seen, which is usually nothing."""
    marcador = contexto.marcador
    if marcador.terminada == evento["id_batalla"]:
        return
    conocida = marcador.id_batalla == evento["id_batalla"]
    visto, nodo, elegido = _ya_visto(evento, contexto), marcador.nodo, marcador.elegido
    if conocida and evento["turno"] < (marcador.turno or 0):
        return
    en_pausa = conocida and marcador.parado == "pausa"
    marcador.ver(evento)
    if en_pausa != (evento.get("parado") == "pausa"):
        yield aviso(
            "La batalla sigue." if en_pausa else "El torneo está en pausa, y tu batalla también."
        )
    elif visto and not elegido and evento["eleccion"] == {"accion": "pasar"} and "reloj" in evento:
        yield aviso("Se te acabó el tiempo de este turno.")
    if not conocida:
        rival = evento["rival"]["usuario"]
        yield Text(f"Sigues en tu batalla contra {rival}, en {evento['nodo']}.", "bold")
    elif evento["nodo"] != nodo and marcador.averia_nueva():
        yield aviso(f"Cayó {nodo}, pero la batalla sigue en {evento['nodo']}. No se perdió nada.")
    if not visto:
        yield from relato.sucesos(evento["sucesos"], evento["propio"]["usuario"])
        yield from situacion_de_batalla(evento, contexto)
    else:
        # This event may be older than a choice that was sent again and has been confirmed.
        marcador.elegido |= elegido
        if en_pausa and evento["acciones"]:
            yield tablero(evento, contexto)


def _ya_visto(evento: TurnoAbierto, contexto: Contexto) -> bool:
    marcador = contexto.marcador
    return marcador.id_batalla == evento["id_batalla"] and evento["turno"] <= (marcador.turno or 0)


@pintor_de_evento(EventoReloj)
def reloj(evento: EventoReloj, contexto: Contexto) -> Dibujo:
    marcador = contexto.marcador
    if marcador.turno == evento["turno"]:
        esperaba = marcador.parado
        marcador.poner_reloj(evento)
        if not (esperaba or marcador.parado) and marcador.averia_nueva():
            yield aviso("Hubo un fallo en el servidor. El reloj del turno vuelve a empezar.")


@pintor_de_evento(EventoAusente)
def ausente(evento: EventoAusente, contexto: Contexto) -> Dibujo:
    contexto.memoria["ausente"] = evento["id_batalla"]
    plazo = f" Si no vuelve en {evento['segundos']:.0f} s, pierde por abandono."
    yield aviso(
        f"{evento['jugador']} se desconectó.{plazo * (contexto.marcador.parado != 'pausa')}"
    )


@pintor_de_evento(EventoRegreso)
def regreso(evento: EventoRegreso, contexto: Contexto) -> Dibujo:
    if contexto.memoria.pop("ausente", None) == evento["id_batalla"]:
        yield aviso(f"{evento['jugador']} volvió a la batalla.")


@palabras("movimiento")
def movimientos(datos: Vacio, contexto: Contexto) -> Palabras:
    vista = contexto.marcador.vista
    if vista is None or (activo := vista["propio"]["activo"]) is None:
        return
    for movimiento, opcion in zip(activo["movimientos"], vista["opciones"], strict=False):
        dano = f"daño {opcion['dano_minimo']}-{opcion['dano_maximo']}"
        golpe = [dano, relato.eficacia(opcion["efectividad"]).plain] if movimiento["poder"] else []
        if movimiento.get("usos_restantes") != 0:
            yield opcion["nombre"], ", ".join([*golpe, *notas(movimiento)])


@palabras("prestados")
def prestados(datos: Vacio, contexto: Contexto) -> Palabras:
    vista = contexto.marcador.vista
    for pokemon in vista.get("prestados", []) if vista else ():
        yield pokemon["especie"], f"{pokemon['id']}, {tipos(pokemon['tipos']).plain}"


@palabras("companero")
def companeros(datos: Vacio, contexto: Contexto) -> Palabras:
    if contexto.marcador.vista is None:
        return
    propio = contexto.marcador.vista["propio"]
    especies = [pokemon["especie"] for pokemon in propio["equipo"]]
    for p in propio["equipo"]:
        if p["salud_actual"] and p != propio["activo"]:
            palabra = p["especie"] if especies.count(p["especie"]) == 1 else f"#{p['id']}"
            nota = f"{tipos(p['tipos']).plain}, {p['salud_actual']}/{p['salud_maxima']}"
            yield palabra, nota if palabra == p["especie"] else f"{nombre(p['especie'])}, {nota}"
