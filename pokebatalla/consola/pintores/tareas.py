"""Homework, and what there is to do today."""

from datetime import date, datetime

from rich.text import Text

from nucleo.mensajes.tareas import HOY, TAREAS, DatosDeTarea, Hoy, Tareas
from pokebatalla.consola.piezas import (
    AVISO,
    BIEN,
    MAL,
    ORDEN,
    TENUE,
    aviso,
    cuenta,
    enlace,
    exito,
    frase,
)
from pokebatalla.consola.pintores import Contexto, Dibujo, pintor

_MARCAS = {
    "pendiente": ("○ ", AVISO),
    "vencida": ("! ", MAL),
    "hecha": ("✓ ", BIEN),
    "tarde": ("✓ ", AVISO),
}
_A_LA_VISTA = 3
_CERCANOS = {-1: "ayer", 0: "hoy", 1: "mañana"}


@pintor(TAREAS)
def tareas(datos: Tareas, contexto: Contexto) -> Dibujo:
    if not datos["tareas"]:
        yield "No tienes tareas. Si estás en un grupo, las pone tu docente."
    for tarea in datos["tareas"]:
        yield from _tarea(tarea, datos["dia"], contexto)


@pintor(HOY)
def hoy(datos: Hoy, contexto: Contexto) -> Dibujo:
    yield from _lo_que_toca(datos, contexto)
    problema, ruta = datos["problema"], datos["ruta"]
    if problema["intentado"]:
        como = "resuelto" if problema["resuelto"] else "intentado"
        yield frase(f"Problema del día: {como}. Hay más en `aprender`")
    else:
        yield frase("Problema del día: `problema hoy`. Las lecciones, en `aprender`")
    vidas = cuenta(ruta["vidas"], "vida")
    etapas = f"{ruta['etapa']} de {ruta['etapas']} etapas"
    yield frase(
        {
            "sin_empezar": "Ruta del día: `ruta`",
            "en_curso": f"Ruta del día: {etapas}, con {vidas}. Sigue: `ruta`",
            "terminada": f"Ruta del día: terminada, con {etapas}. Los demás: `ruta tabla`",
        }[ruta["estado"]]
    )


def por_hacer(datos: Tareas) -> list[DatosDeTarea]:
    return [tarea for tarea in datos["tareas"] if tarea["estado"] in ("pendiente", "vencida")]


def cambios(antes: Hoy | None, ahora: Hoy, contexto: Contexto) -> Dibujo:
    """What to tell unasked. A newcomer, whose first step is the pack, gets one line of the day."""
    if antes:
        yield from _cambios_de_tareas(antes, ahora, contexto)
    if antes is None or antes["dia"] != ahora["dia"]:
        if antes:
            yield aviso("Empieza otro día.")
        if "pokemon" in contexto.situacion and not contexto.situacion["pokemon"]:
            yield from _lo_que_toca(ahora, contexto)
            yield frase("Cada día hay un `problema` y una `ruta`. Para empezar de cero: `aprender`")
        else:
            yield from hoy(ahora, contexto)


def _cambios_de_tareas(antes: Tareas, ahora: Tareas, contexto: Contexto) -> Dibujo:
    previas = {tarea["id_tarea"]: tarea for tarea in antes["tareas"]}
    abiertas, estaban = por_hacer(ahora), por_hacer(antes)
    for tarea in ahora["tareas"]:
        previa = previas.pop(tarea["id_tarea"], None)
        if tarea not in abiertas:
            if previa in estaban:
                premio = f" Ganas {cuenta(tarea['premio'], 'moneda')}." if tarea["premio"] else ""
                yield exito("¡Tarea hecha! ", (tarea["titulo"], "bold"), f".{premio}")
        elif previa is None or _lo_pedido(previa) != _lo_pedido(tarea):
            yield aviso("Una tarea ha cambiado:" if previa else "Tienes una tarea nueva:")
            yield from _tarea(tarea, ahora["dia"], contexto)
    for previa in previas.values():
        if previa["estado"] == "pendiente":
            yield aviso("Ya no tienes la tarea ", (previa["titulo"], "bold"), ".")


def _lo_pedido(tarea: DatosDeTarea) -> tuple[object, ...]:
    return tarea["titulo"], tarea["enunciado"], tarea["vence"], tarea["premio"], tarea["estado"]


def _lo_que_toca(datos: Tareas, contexto: Contexto) -> Dibujo:
    abiertas = por_hacer(datos)
    for tarea in abiertas[:_A_LA_VISTA]:
        yield from _tarea(tarea, datos["dia"], contexto)
    if otras := len(abiertas[_A_LA_VISTA:]):
        yield frase(f"Y {cuenta(otras, 'tarea')} más: `tareas`")


def _tarea(tarea: DatosDeTarea, dia: str, contexto: Contexto) -> Dibujo:
    estado, titulo = tarea["estado"], tarea["titulo"]
    if estado in ("hecha", "tarde"):
        nota = " · hecha" if estado == "hecha" else " · hecha tarde"
        yield Text.assemble(_MARCAS[estado], titulo, (nota, TENUE))
        return
    yield Text.assemble(_MARCAS[estado], (titulo, "bold"))
    if tarea["enunciado"] != titulo:
        yield f"  {tarea['enunciado']}"
    detalles = [
        _plazo(tarea, dia),
        f"llevas {tarea['avance']} de {tarea['meta']}" if tarea["meta"] > 1 else "",
        f"premio: {cuenta(tarea['premio'], 'moneda')}" if tarea["premio"] else "",
    ]
    yield "  " + " · ".join(filter(None, detalles))
    if tarea["orden"]:
        yield Text.assemble(("  Escribe: ", TENUE), (tarea["orden"], ORDEN))
    else:
        yield Text.assemble(("  Abre: ", TENUE), enlace(contexto.servidor, "/taller/"))


def _plazo(tarea: DatosDeTarea, dia: str) -> str:
    """By the server's clock, which is the teacher's."""
    vence = datetime.fromisoformat(tarea["vence"])
    faltan = (vence.date() - date.fromisoformat(dia)).days
    cuando = _CERCANOS.get(faltan, f"el {vence:%d/%m}")
    verbo = "Venció" if tarea["estado"] == "vencida" else "Vence"
    return f"{verbo} {cuando} a {'la' if vence.hour == 1 else 'las'} {vence.hour}:{vence:%M}"
