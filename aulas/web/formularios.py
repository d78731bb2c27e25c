"""The forms and fields that several of the teacher's pages share.

They give a value its type. The rules on a name are its service's, which the terminal calls too.
"""

from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from aulas.models import Alumno, Grupo
from nucleo.nombres import numero

_VUELTAS = {pagina: f"aulas:{pagina}" for pagina in ("clase", "curso", "reportes")}


def vuelta(request: HttpRequest) -> str | None:
    """The group's page that a form asks to go back to, if it does."""
    return _VUELTAS.get(request.POST.get("volver", ""))


class Numeros(forms.Field):
    """The ids of the ticked boxes."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        return sorted({n for texto in value or () if (n := numero(texto)) is not None})


def campo_entero(que: str, minimo: int, maximo: int, required: bool = True) -> forms.IntegerField:
    causa = f"{que} es un número entero, de {minimo} a {maximo}."
    causas = dict.fromkeys(("required", "invalid", "min_value", "max_value"), causa)
    return forms.IntegerField(
        min_value=minimo, max_value=maximo, required=required, error_messages=causas
    )


class DeNombre(forms.Form):
    nombre = forms.CharField(required=False)


class DeUsuario(forms.Form):
    usuario = forms.CharField(required=False)


class DeMarcados(forms.Form):
    alumnos = Numeros(error_messages={"required": "Marca antes a uno o más alumnos."})

    def __init__(self, datos: QueryDict, grupo: Grupo) -> None:
        super().__init__(datos)
        self.grupo = grupo

    def clean_alumnos(self) -> list[Alumno]:
        return self.del_grupo(self.cleaned_data["alumnos"])

    def del_grupo(self, ids: list[int]) -> list[Alumno]:
        marcados = list(self.grupo.alumnos.filter(pk__in=ids).select_related("entrenador"))
        if len(marcados) < len(ids):
            raise forms.ValidationError("Alguien ya no está en este grupo. Márcalos de nuevo.")
        return marcados
