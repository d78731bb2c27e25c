"""What a teacher does with tasks and coins. Call these inside `sql.transaccion()`."""

from collections.abc import Sequence

from django.utils import timezone

from academia.problemas import coleccion
from aulas import actos
from aulas.actos import Autor
from aulas.models import Alumno, Grupo, Tarea
from aulas.models.tareas import LARGO_DE_TITULO
from aulas.tareas import cumplimiento
from aulas.tareas.metas import Metas
from entrenadores import monedero
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import enumerar

POR_GRUPO = 200


def poner(autor: Autor, tarea: Tarea) -> None:
    if tarea.vence <= timezone.now():
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"Ese plazo ya pasó: en el servidor son las {timezone.localtime():%H:%M del %d/%m/%Y}. "
            "Elige uno posterior.",
        )
    if tarea.grupo.tareas.count() >= POR_GRUPO:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"Un grupo tiene hasta {POR_GRUPO} tareas. Descarga los resultados, y quita alguna.",
        )
    _guardar(autor, tarea, "Puso")


def editar(autor: Autor, tarea: Tarea) -> None:
    """Whoever has done it keeps it, and what it paid."""
    _guardar(autor, tarea, "Cambió")


def quitar(autor: Autor, tarea: Tarea) -> None:
    actos.anotar(autor, tarea.grupo, f"Quitó la tarea {tarea.pk}, «{tarea}».")
    tarea.delete()


def _exigir_que_haya_tantos(tarea: Tarea) -> None:
    """Only distinct problems count, so a theme must have as many as the task asks for."""
    hay = sum(tarea.objetivos in ([], [problema.tema]) for problema in coleccion.sueltos())
    if tarea.meta > hay:
        raise ErrorDeJuego(
            "argumentos_invalidos", f"De ese tema hay {hay} problemas. Pide como mucho {hay}."
        )


def titulo_de_serie(tarea: Tarea) -> str:
    enunciado = Metas().enunciado(tarea)
    if len(enunciado) <= LARGO_DE_TITULO:
        return enunciado
    if tarea.clase == Tarea.Clase.LECCIONES:
        return f"Termina {actos.contar(tarea.meta, 'lección', 'lecciones')}"
    return Tarea.Clase(tarea.clase).label


def regalar(autor: Autor, grupo: Grupo, alumnos: Sequence[Alumno], monedas: int) -> None:
    for alumno in alumnos:
        monedero.pagar(alumno.pk, monedas, "regalo", str(grupo.pk))
    todos = len(alumnos) == grupo.alumnos.count()
    quienes = "todo el grupo" if todos else enumerar(map(str, alumnos))
    actos.anotar(autor, grupo, f"Regaló {actos.contar(monedas, 'moneda')} a {quienes}.")


def _guardar(autor: Autor, tarea: Tarea, verbo: str) -> None:
    if tarea.clase == Tarea.Clase.PROBLEMAS:
        _exigir_que_haya_tantos(tarea)
    tarea.titulo = tarea.titulo or titulo_de_serie(tarea)
    tarea.save()
    actos.anotar(autor, tarea.grupo, f"{verbo} la tarea {tarea.pk}, «{tarea}».")
    cumplimiento.repasar(tarea)
