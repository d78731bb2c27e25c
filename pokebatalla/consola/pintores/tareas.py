"""Homework, and what there is to do today."""

from datetime import date, datetime

from rich.text import Text

from nucleo.mensajes.tareas import TAREAS, DatosDeTarea, Tareas
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, ORDEN, TENUE, cuenta, enlace
from pokebatalla.consola.pintores import Contexto, Dibujo, pintor

_MARCAS = {
    "pendiente": ("○ ", AVISO),
    "vencida": ("! ", MAL),
    "hecha": ("✓ ", BIEN),
    "tarde": ("✓ ", AVISO),
}
_CERCANOS = {-1: "ayer", 0: "hoy", 1: "mañana"}


@pintor(TAREAS)
def tareas(datos: Tareas, contexto: Contexto) -> Dibujo:
    if not datos["tareas"]:
        yield "No tienes tareas. Si estás en un grupo, las pone tu docente."
    for tarea in datos["tareas"]:
        yield from _tarea(tarea, datos["dia"], contexto)


def _tarea(tarea: DatosDeTarea, dia: str, contexto: Contexto) -> Dibujo:
    estado, titulo = tarea["estado"], tarea["titulo"]
    if estado in ("hecha", "tarde"):
        nota = " · hecha" if estado == "hecha" else " · hecha tarde"
        yield Text.assemble(_MARCAS[estado], titulo, (nota, TENUE))
        return
    yield Text.assemble(_MARCAS[estado], (titulo, "bold"))
    detalles = [
        tarea["enunciado"] if tarea["enunciado"] != titulo else "",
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
