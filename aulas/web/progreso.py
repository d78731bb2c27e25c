"""What each student did in a period, and gifts of coins."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from academia.problemas.temario import TEMAS
from aulas import actos, grupos, progreso, puntos
from aulas.models import Alumno, Grupo
from aulas.models.tareas import MAXIMO_DE_MONEDAS
from aulas.progreso import Clase, Cuenta, Periodo, Progreso
from aulas.tareas import gestion
from aulas.web.acceso import docente_de, para_su_grupo
from aulas.web.formularios import DeMarcados, campo_entero
from batallas.bots import DIFICULTADES
from nucleo.errores import ErrorDeJuego
from nucleo.web.formularios import actuar, leer
from nucleo.web.sondeo import sello_de_los_datos, si_cambia

_ATAJOS = {"Hoy": 1, "7 días": 7, "30 días": 30}
_DIAS_HABITUALES = 7
_CLASES = (Clase.PROBLEMA, Clase.LECCION, Clase.RUTA, Clase.LABERINTO, Clase.DUELO, Clase.TALLER)


class _DeRegalo(DeMarcados):
    monedas = campo_entero("El regalo", 1, MAXIMO_DE_MONEDAS)


@require_safe
@para_su_grupo
@si_cambia(sello_de_los_datos, lambda **_: timezone.localdate())
def pagina(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    """With no `desde`, the last week. An empty one leaves the period open."""
    contexto: dict[str, Any] = {"grupo": grupo, "nombres": grupos.nombres_reales(grupo)}
    try:
        desde = progreso.leer_dia(request.GET.get("desde", str(_hace(_DIAS_HABITUALES))))
        hasta = progreso.leer_dia(request.GET.get("hasta"))
        periodo = Periodo.de_dias(desde, hasta)
    except ErrorDeJuego as error:
        contexto["negativa"] = error.mensaje
    else:
        todos = progreso.de(puntos.cuentas_de(grupo), periodo)
        filas = [_fila(alumno, todos[alumno.pk], periodo) for alumno in grupos.alumnos(grupo)]
        contexto |= {
            "desde": desde,
            "hasta": hasta,
            "consulta": _consulta(desde, hasta),
            "filas": filas,
            "parados": [fila for fila in filas if not fila["suyo"].activo],
            "con_problemas": [fila for fila in filas if fila["suyo"].temas],
        }
    atajos = {nombre: _consulta(_hace(dias), None) for nombre, dias in _ATAJOS.items()}
    contexto |= {
        "atajos": (atajos | {"Todo": _consulta(None, None)}).items(),
        "dificultades": DIFICULTADES,
        "temas": TEMAS.values(),
        "maximo": MAXIMO_DE_MONEDAS,
    }
    return render(request, "aulas/progreso.html", contexto)


@require_POST
@para_su_grupo
def regalar(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    def hacer() -> str:
        datos = leer(_DeRegalo(request.POST, grupo))
        marcados, monedas = datos["alumnos"], datos["monedas"]
        gestion.regalar(docente_de(request), grupo, marcados, monedas)
        cuantas = actos.contar(monedas, "moneda")
        if len(marcados) == 1:
            return f"Regalaste {cuantas} a {marcados[0]}."
        return f"Regalaste {cuantas} a cada uno de los {len(marcados)} alumnos."

    vuelta = f"{reverse('aulas:progreso', args=[grupo.pk])}?{request.GET.urlencode()}"
    # Going Back to correct the amount or the ticks must not give a second gift.
    return actuar(request, hacer, vuelta, segun=())


def _hace(dias: int) -> date:
    """The first of the last so many days, today included."""
    return timezone.localdate() - timedelta(days=dias - 1)


def _consulta(desde: date | None, hasta: date | None) -> str:
    return urlencode({"desde": str(desde or ""), "hasta": str(hasta or "")})


def _fila(alumno: Alumno, suyo: Progreso, periodo: Periodo) -> dict[str, Any]:
    visita = suyo.ultima_visita
    return {
        "alumno": alumno,
        "suyo": suyo,
        "entro": visita and (periodo.inicio is None or visita >= periodo.inicio),
        "batallas": [suyo.batallas, *(suyo.practicas.get(d, Cuenta()) for d in DIFICULTADES)],
        "temas": [suyo.temas.get(tema, Cuenta()) for tema in TEMAS],
        **{clase.value: suyo.de(clase) for clase in _CLASES},
    }
