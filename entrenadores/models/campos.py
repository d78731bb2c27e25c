from django.db import models

from nucleo.nombres import MAXIMO_DE_ROTULO


def campo_de_rotulo() -> "models.CharField[str, str]":
    """The row's name as it was typed, where that differs. See `entrenadores.rotulos`."""
    return models.CharField(
        "rótulo", max_length=MAXIMO_DE_ROTULO, blank=True, default="", db_default="", editable=False
    )
