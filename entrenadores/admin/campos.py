"""Pieces that several apps' admin pages share."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from entrenadores.models import Entrenador
from entrenadores.validacion import problemas_de_nombre
from nucleo.nombres import identificador
from nucleo.web.admin import rechazar


class CampoDeNombre(forms.CharField):
    """A name as a person writes it, stored in `snake_case`."""

    def __init__(self, ayuda: str = "", **opciones: Any) -> None:
        ayuda = ayuda or "Se guarda sin tildes ni espacios: «Bola Ígnea» queda como bola_ignea."
        super().__init__(help_text=ayuda, **opciones)

    def to_python(self, value: Any) -> str:
        texto = super().to_python(value) or ""
        return identificador(texto) or texto

    def validate(self, value: str) -> None:
        super().validate(value)
        rechazar(problemas_de_nombre(value))


def por_nombre(palabra: str, campo: str = "nombre") -> Q:
    """Matches a `snake_case` column however the word is punctuated."""
    return Q((f"{campo}__contains", identificador(palabra) or palabra))


def entrenadores_con(palabra: str) -> QuerySet[Entrenador]:
    """To search a long table through its index on the trainer, not with a join for each row."""
    return Entrenador.objects.filter(username__contains=palabra)
