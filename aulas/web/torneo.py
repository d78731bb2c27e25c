"""A group's tournament as its teacher sees it: with real names, and the means to step in."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from aulas import actos, grupos, mesas, torneos_del_grupo
from aulas.models import Grupo
from aulas.web.acceso import docente_de, para_su_grupo
from aulas.web.formularios import DeNombre, DeUsuario
from nucleo.nombres import citar, enumerar, numero
from nucleo.web.formularios import actuar, leer
from torneos import organizacion, retratos
from torneos.models import Torneo
from torneos.presentacion import Retrato
from torneos.reglas.cuadro import Estado, Sistema

_OPCIONES = ("nombre", "sistema", "variante", "tiempo_turno", "pausa", "limite", "liga")
_DURACION = {Sistema.SUIZO.value: "rondas", Sistema.CONTINUO.value: "minutos"}
_MESAS_A_LA_VISTA = 3
_MANDOS = {
    "iniciar": (organizacion.iniciar, "Puso en marcha", "en marcha"),
    "pausar": (organizacion.pausar, "Pausó", "en pausa, con sus batallas"),
    "terminar": (organizacion.terminar, "Terminó", "terminado"),
    "cancelar": (organizacion.cancelar, "Canceló", "cancelado"),
}


class _DeTorneo(forms.Form):
    """Its values stay text, as `crear_torneo` takes them, so both refuse in the same words."""

    nombre = forms.CharField(required=False)
    sistema = forms.CharField(required=False)
    variante = forms.CharField(required=False)
    rondas = forms.CharField(required=False)
    minutos = forms.CharField(required=False)
    tiempo_turno = forms.CharField(required=False)
    pausa = forms.CharField(required=False)
    limite = forms.CharField(required=False)
    liga = forms.CharField(required=False)
    apuntar = forms.BooleanField(required=False)


class _DeResultado(forms.Form):
    resultado = forms.CharField(required=False)

    def clean_resultado(self) -> tuple[int, str]:
        """A pairing's number, and its winner."""
        cruce, _, ganador = self.cleaned_data["resultado"].partition(" ")
        return numero(cruce) or 0, ganador


def contexto(grupo: Grupo, torneo: Torneo, *, con_rondas: bool = False) -> dict[str, Any]:
    """What `vivo/torneo.html` shows."""
    admite = torneo.estado == Estado.INSCRIPCION or torneo.sistema != Sistema.ELIMINATORIA
    admite = admite and torneo.cerrado is None and torneo.grupo == grupo.nombre
    retrato = retratos.de(torneo.pk) or Retrato(torneo)
    datos, abiertas = retrato.datos(con_rondas=con_rondas), mesas.abiertas(retrato)
    # Rounded up to its minute.
    fin = datos["como_mucho"] and timezone.now() + timedelta(seconds=datos["como_mucho"] + 59)
    return {
        "torneo": datos,
        "como_muy_tarde": fin,
        "mesas": abiertas if con_rondas else abiertas[:_MESAS_A_LA_VISTA],
        "hay_batallas": any(mesa.turno for mesa in abiertas),
        "abierto": torneo.cerrado is None,
        "por_apuntar": len(torneos_del_grupo.por_apuntar(grupo, torneo)) if admite else 0,
    }


@require_safe
@para_su_grupo
def torneo(request: HttpRequest, grupo: Grupo, torneo_id: int) -> HttpResponse:
    datos = contexto(grupo, _buscar(grupo, torneo_id), con_rondas=True)
    datos |= {"grupo": grupo, "nombres": grupos.nombres_reales(grupo)}
    return render(request, "aulas/torneo.html", datos)


@require_POST
@para_su_grupo
def organizar(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    def hacer() -> str:
        datos = leer(_DeTorneo(request.POST))
        # The form has a field for each system's length, and only the chosen one's counts.
        campos = (*_OPCIONES, _DURACION.get(datos["sistema"] or Sistema.SUIZO, ""))
        opciones = {campo: valor for campo in campos if (valor := datos.get(campo))}
        nuevo = torneos_del_grupo.organizar(docente_de(request), grupo, **opciones)
        fuera = _apuntar(grupo, nuevo) if datos["apuntar"] else ""
        return f"Torneo creado. Proyéctalo, y empiézalo cuando estén todos.{fuera}"

    return actuar(request, hacer, "aulas:clase", grupo.pk)


@require_POST
@para_su_grupo
def dirigir(request: HttpRequest, grupo: Grupo, torneo_id: int, accion: str) -> HttpResponse:
    def hacer() -> str:
        hecho, dicho = _dirigir(request, grupo, _buscar(grupo, torneo_id), accion)
        actos.anotar(docente_de(request), grupo, f"{hecho} el torneo {torneo_id}.")
        return dicho

    if request.POST.get("volver") == "clase":
        return actuar(request, hacer, "aulas:clase", grupo.pk)
    return actuar(request, hacer, "aulas:torneo", grupo.pk, torneo_id)


def _buscar(grupo: Grupo, torneo_id: int) -> Torneo:
    return get_object_or_404(torneos_del_grupo.a_cargo_de(grupo), pk=torneo_id)


def _dirigir(request: HttpRequest, grupo: Grupo, suyo: Torneo, accion: str) -> tuple[str, str]:
    """The start of the log's line, and what to tell the teacher."""
    quien, usuario = (docente_de(request).pk, suyo.pk), leer(DeUsuario(request.POST))["usuario"]
    if accion in _MANDOS:
        mando, hecho, como = _MANDOS[accion]
        mando(*quien)
        return hecho, f"Torneo {como}."
    match accion:
        case "pausar-ronda":
            organizacion.pausar(*quien, "ronda")
            return "Pidió parar tras la ronda", "Se pausará al acabar la ronda."
        case "decidir":
            organizacion.decidir(*quien)
            return "Decidió por salud las batallas abiertas en", "Batallas decididas por salud."
        case "apuntar":
            return "Apuntó a los presentes en", _apuntar(grupo, suyo).strip() or "Apuntados."
        case "renombrar":
            nombre = organizacion.renombrar(*quien, leer(DeNombre(request.POST))["nombre"]).nombre
            return f"Llamó {citar(nombre)}", "Nombre guardado."
        case "expulsar":
            jugador = organizacion.expulsar(*quien, usuario)
            return f"Dejó a {jugador} sin plaza en", f"{jugador} ya no juega este torneo."
        case "readmitir":
            jugador = organizacion.readmitir(*quien, usuario)
            return f"Readmitió a {jugador} en", f"{jugador} puede volver a apuntarse."
        case "corregir":
            cruce, ganador = leer(_DeResultado(request.POST))["resultado"]
            organizacion.corregir(*quien, cruce, ganador)
            ganador = organizacion.NADIE if ganador == organizacion.SIN_GANADOR else ganador
            return f"Dio a {ganador} el cruce {cruce} en", "Resultado corregido."
    raise Http404


def _apuntar(grupo: Grupo, suyo: Torneo) -> str:
    if fuera := torneos_del_grupo.apuntar_a_los_presentes(grupo, suyo):
        return f" No se pudo apuntar a {enumerar(fuera)}: el código QR del torneo les dirá por qué."
    return ""
