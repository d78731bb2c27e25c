"""The group's homework: setting it, changing it, and who has done it."""

from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from academia.problemas.temario import LECCIONES, TEMAS
from academia.ruta.trazado import ETAPAS
from aulas import grupos
from aulas.models import Alumno, Grupo, Tarea
from aulas.models.tareas import LARGO_DE_TITULO, MAXIMO_DE_MONEDAS, MAXIMO_DE_PROBLEMAS
from aulas.tareas import cuadro, gestion
from aulas.tareas.metas import Metas
from aulas.web.acceso import docente_de, para_su_grupo
from aulas.web.formularios import campo_entero
from batallas.bots import DIFICULTADES
from batallas.variantes import VARIANTES
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, entero_entre, una_de
from nucleo.web.formularios import actuar, leer
from nucleo.web.sondeo import sello_de_los_datos, si_cambia

Clase = Tarea.Clase
_POR_PAGINA = 10
_PLAZO_HABITUAL, _PLAZO_MAXIMO = timedelta(days=7), timedelta(days=2 * 366)
_MAL_PLAZO = "Escribe el día y la hora en que vence, a menos de dos años de hoy."


class _DeTarea(forms.Form):
    """It has every kind's fields, and only those of `clase` count."""

    clase = forms.CharField(required=False)
    titulo = forms.CharField(required=False, strip=False)
    vence = forms.DateTimeField(error_messages=dict.fromkeys(("required", "invalid"), _MAL_PLAZO))
    premio = campo_entero("El premio", 0, MAXIMO_DE_MONEDAS, required=False)
    lecciones = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    tema = forms.CharField(required=False)
    cuantos = forms.CharField(required=False)
    bot = forms.CharField(required=False)
    variante = forms.CharField(required=False)
    etapas = forms.CharField(required=False)
    laberinto = forms.CharField(required=False)

    def clean_vence(self) -> datetime:
        vence: datetime = self.cleaned_data["vence"]
        if abs(vence - timezone.now()) > _PLAZO_MAXIMO:
            raise forms.ValidationError(_MAL_PLAZO)
        return vence


@require_safe
@para_su_grupo
@si_cambia(sello_de_los_datos, lambda **_: _minuto())
def tareas(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    todas = Paginator(grupo.tareas.order_by("-vence", "-pk"), _POR_PAGINA)
    pagina = todas.get_page(request.GET.get("pagina"))
    vence = datetime.combine(timezone.localdate() + _PLAZO_HABITUAL, time(23, 59))
    nueva = Tarea(vence=timezone.make_aware(vence))
    contexto = _contexto(grupo, list(pagina), nueva) | {"pagina": pagina}
    return render(request, "aulas/tareas.html", contexto)


@require_safe
@para_su_grupo
@si_cambia(sello_de_los_datos, lambda **_: _minuto())
def tarea(request: HttpRequest, grupo: Grupo, tarea_id: int) -> HttpResponse:
    suya = get_object_or_404(grupo.tareas, pk=tarea_id)
    return render(request, "aulas/tarea.html", _contexto(grupo, [suya], suya))


@require_POST
@para_su_grupo
def poner(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    def hacer() -> str:
        clase = una_de("clase de tarea", request.POST.get("clase", ""), Clase.values)
        nueva = _rellenar(Tarea(grupo=grupo, clase=clase), request.POST)
        gestion.poner(docente_de(request), nueva)
        return f"Tarea puesta: {nueva}. Ya la ven en su primera pantalla."

    # Going Back to correct a deadline or a prize must not set a second task, and pay twice.
    segun = ("clase", "lecciones", "tema", "bot", "variante", "laberinto")
    return actuar(request, hacer, "aulas:tareas", grupo.pk, segun=segun)


@require_POST
@para_su_grupo
def editar(request: HttpRequest, grupo: Grupo, tarea_id: int) -> HttpResponse:
    def hacer() -> str:
        gestion.editar(docente_de(request), _rellenar(_buscar(grupo, tarea_id), request.POST))
        return "Tarea guardada."

    return actuar(request, hacer, "aulas:tareas", grupo.pk)


@require_POST
@para_su_grupo
def quitar(request: HttpRequest, grupo: Grupo, tarea_id: int) -> HttpResponse:
    def hacer() -> str:
        suya = _buscar(grupo, tarea_id)
        gestion.quitar(docente_de(request), suya)
        return f"Quitaste la tarea {citar(suya.titulo)}. Nadie pierde las monedas que ganó."

    return actuar(request, hacer, "aulas:tareas", grupo.pk)


def _minuto() -> datetime:
    """A deadline passes with no write."""
    return timezone.now().replace(second=0, microsecond=0)


def _buscar(grupo: Grupo, tarea_id: int) -> Tarea:
    if suya := grupo.tareas.filter(pk=tarea_id).first():
        return suya
    raise ErrorDeJuego("argumentos_invalidos", "Esa tarea ya no está: alguien la quitó.")


def _rellenar(tarea: Tarea, enviado: QueryDict) -> Tarea:
    datos = leer(_DeTarea(enviado))
    tarea.titulo = grupos.texto_entre("El título", datos["titulo"], 0, LARGO_DE_TITULO)
    tarea.vence, tarea.premio = datos["vence"], datos["premio"] or 0
    match tarea.clase:
        case Clase.LECCIONES:
            tarea.objetivos = [clave for clave in LECCIONES if clave in (datos["lecciones"] or ())]
            if not (cuantas := len(tarea.objetivos)):
                raise ErrorDeJuego("argumentos_invalidos", "Marca una o más lecciones.")
            tarea.meta = cuantas
        case Clase.PROBLEMAS:
            tarea.objetivos = [una_de("tema", datos["tema"], TEMAS)] if datos["tema"] else []
            tarea.meta = entero_entre(
                "El número de problemas", datos["cuantos"], 1, MAXIMO_DE_PROBLEMAS
            )
        case Clase.PRACTICA:
            tarea.objetivos = [una_de("bot", datos["bot"], DIFICULTADES)]
            tarea.variante = una_de("variante", datos["variante"], VARIANTES)
        case Clase.RUTA:
            tarea.meta = entero_entre("El número de etapas", datos["etapas"], 1, ETAPAS)
        case Clase.LABERINTO:
            if datos["laberinto"] not in (*Metas().laberintos, *tarea.objetivos):
                raise ErrorDeJuego(
                    "laberinto_desconocido",
                    "Ese laberinto no existe o no está publicado. Elige otro.",
                )
            tarea.objetivos = [datos["laberinto"]]
    return tarea


def _contexto(grupo: Grupo, mostradas: list[Tarea], en_el_formulario: Tarea) -> dict[str, Any]:
    alumnos, catalogo = grupos.alumnos(grupo), Metas()
    casillas = cuadro.casillas(mostradas, alumnos)

    def resumen(una: Tarea) -> dict[str, Any]:
        estados = [c.estado for alumno in alumnos if (c := casillas.get((una.pk, alumno.pk)))]
        return {
            "tarea": una,
            "enunciado": catalogo.enunciado(una),
            "posible": catalogo.posible(una),
            "vencida": una.vence < timezone.now(),
            "hechas": sum(estado in cuadro.HECHAS for estado in estados),
            "tarde": estados.count("tarde"),
            "de": len(estados),
        }

    def fila(alumno: Alumno) -> tuple[Alumno, list[tuple[Tarea, cuadro.Casilla | None]]]:
        return alumno, [(una, casillas.get((una.pk, alumno.pk))) for una in mostradas]

    titulo = en_el_formulario.titulo
    return {
        "grupo": grupo,
        "nombres": grupos.nombres_reales(grupo),
        "columnas": [resumen(una) for una in mostradas],
        "filas": [fila(alumno) for alumno in alumnos],
        "tarea": en_el_formulario,
        # A title that only states the goal follows it when the goal is edited.
        "titulo": titulo if titulo and titulo != gestion.titulo_de_serie(en_el_formulario) else "",
        "clases": Clase.choices,
        "lecciones": [(clave, leccion.titulo) for clave, leccion in LECCIONES.items()],
        "temas": TEMAS.items(),
        "dificultades": DIFICULTADES,
        "variantes": VARIANTES,
        "laberintos": [(clave, nombre) for clave, (_, nombre) in catalogo.laberintos.items()],
        "etapas": range(1, ETAPAS + 1),
        "maximo": MAXIMO_DE_MONEDAS,
        "ahora": timezone.now(),
        "zona": settings.TIME_ZONE,
    }
