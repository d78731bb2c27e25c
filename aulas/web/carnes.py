"""Printing cards."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from aulas import actos, grupos, tarjetas
from aulas.models import Alumno, Grupo
from aulas.web import enlaces
from aulas.web.acceso import docente_de, para_su_grupo
from aulas.web.formularios import DeMarcados, Numeros
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import enumerar
from nucleo.web import qr
from nucleo.web.formularios import Envio, leer


class _DeTarjetas(DeMarcados):
    """The ticked students, or `alumno` alone with a new password."""

    alumno = Numeros(required=False)
    con_clave = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        if solo := self.cleaned_data["alumno"]:
            self.errors.pop("alumnos", None)
            return {"alumnos": self.del_grupo(solo), "con_clave": True}
        return self.cleaned_data


@require_POST
@para_su_grupo
def imprimir(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    """A first card leaves the password alone.

    A card that replaces another changes the password: the lost card may have it printed, and
    someone may be signed in by it.
    """
    envio = Envio.de(request)
    semilla = envio.secreto
    try:
        datos = leer(_DeTarjetas(request.POST, grupo))
        marcados, con_clave = datos["alumnos"], datos["con_clave"]
        por_hacer = [] if envio.recibo() else marcados
        cifradas = tarjetas.cifrar(
            {a.pk: tarjetas.clave_de(a, semilla) for a in por_hacer if con_clave or a.tarjeta}
        )

        def accion() -> list[int]:
            # Read again, since hashing took a while.
            for alumno in leer(_DeTarjetas(request.POST, grupo))["alumnos"]:
                tarjetas.emitir(alumno, semilla, cifradas.get(alumno.pk))
            usuarios = enumerar(map(str, marcados))
            actos.anotar(docente_de(request), grupo, f"Hizo una tarjeta nueva a {usuarios}.")
            return list(cifradas)

        cambiadas = envio.una_vez(accion)
    except ErrorDeJuego as error:
        messages.error(request, error.mensaje)
        return redirect("aulas:clase", grupo.pk)
    claves = {a.pk: tarjetas.clave_de(a, semilla) if a.pk in cambiadas else "" for a in marcados}
    return hoja(request, grupo, semilla, claves)


def hoja(request: HttpRequest, grupo: Grupo, semilla: str, claves: dict[int, str]) -> HttpResponse:
    """The cards that this form made, less any that a later one has replaced."""
    origen = qr.origen(request)

    def tarjeta(alumno: Alumno) -> dict[str, Any]:
        enlace = enlaces.de_tarjeta(origen, tarjetas.secreto_de(alumno, semilla))
        return {
            "alumno": alumno,
            "clave": claves[alumno.pk],
            "enlace": enlace,
            "qr": qr.svg(enlace),
        }

    vigentes = [a for a in grupos.alumnos(grupo) if a.pk in claves and tarjetas.vigente(a, semilla)]
    contexto = {"grupo": grupo, "tarjetas": list(map(tarjeta, vigentes))}
    return render(request, "aulas/tarjetas.html", contexto | enlaces.contexto(request))
