"""The catalogue's forms. The rules are in `validacion`, which the importer uses too."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms

from entrenadores import validacion
from entrenadores.admin.campos import CampoDeNombre
from entrenadores.fichas import MAXIMO_DE_MOVIMIENTOS
from entrenadores.models import Aprendizaje, Especie, Movimiento
from nucleo.admin import Formulario, rechazar

RANURAS = [f"movimiento_{n}" for n in range(1, MAXIMO_DE_MOVIMIENTOS + 1)]
# The largest that a small integer column holds on every database.
_MAXIMO_DE_NUMERO = 32_767

# Each is given species' ids with their new rarity (None if deleted), and says what would break.
# The shop adds its own, because this app cannot import it.
GUARDIAS_DE_RAREZA: list[Callable[[Mapping[int, str | None]], list[str]]] = []


def problemas_al_cambiar(rarezas: Mapping[int, str | None]) -> list[str]:
    return [problema for guardia in GUARDIAS_DE_RAREZA for problema in guardia(rarezas)]


class FormularioDeMovimiento(Formulario[Movimiento]):
    nombre = CampoDeNombre(error_messages={"unique": "Ya hay un movimiento con ese nombre."})


class _Ranura(forms.ModelChoiceField[Movimiento]):
    def __init__(self, label: str) -> None:
        super().__init__(Movimiento.objects.all(), label=label, required=False)

    def label_from_instance(self, obj: Movimiento) -> str:
        return f"{obj.nombre} ({obj.tipo}, {obj.poder})"


class FormularioDeEspecie(Formulario[Especie]):
    nombre = CampoDeNombre(error_messages={"unique": "Ya hay una especie con ese nombre."})
    numero = forms.IntegerField(
        label="Número", required=False, min_value=1, max_value=_MAXIMO_DE_NUMERO
    )
    movimiento_1 = _Ranura("Ataque 1")
    movimiento_2 = _Ranura("Ataque 2")
    movimiento_3 = _Ranura("Ataque 3")
    movimiento_4 = _Ranura("Ataque 4")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            sabidos = self.instance.aprendizajes.values_list("movimiento_id", flat=True)
            self.initial = {**self.initial, **dict(zip(RANURAS, sabidos, strict=False))}

    def clean(self) -> None:
        super().clean()
        datos, problemas = self.cleaned_data, []
        if self._validos("tipo1", "tipo2"):
            tipos = [tipo for tipo in (datos["tipo1"], datos["tipo2"]) if tipo]
            problemas += validacion.problemas_de_tipos(tipos)
        if self._validos(*RANURAS):
            problemas += validacion.problemas_de_movimientos([m.nombre for m in self._elegidos()])
        if self._validos("nombre", "evolucion_a", "nivel_evolucion"):
            problemas += validacion.problemas_de_evolucion(
                # The other species still know this one by the name that it has now.
                self.instance.nombre or datos["nombre"],
                datos["evolucion_a"] and datos["evolucion_a"].nombre,
                datos["nivel_evolucion"],
                dict(Especie.objects.values_list("nombre", "evolucion_a__nombre")),
            )
        if self.instance.pk and self._validos("rareza"):
            problemas += problemas_al_cambiar({self.instance.pk: datos["rareza"]})
        rechazar(problemas)

    def guardar_movimientos(self) -> None:
        """Moves are numbered by the order of their rows, so any change rewrites them all."""
        if set(RANURAS) & set(self.changed_data):
            self.instance.aprendizajes.all().delete()
            Aprendizaje.objects.bulk_create(
                Aprendizaje(especie=self.instance, movimiento=m) for m in self._elegidos()
            )

    def _validos(self, *campos: str) -> bool:
        return all(campo in self.cleaned_data for campo in campos)

    def _elegidos(self) -> list[Movimiento]:
        return [self.cleaned_data[ranura] for ranura in RANURAS if self.cleaned_data[ranura]]


class ListaDeEspecies(forms.BaseModelFormSet[Especie, Any]):
    """Rows that are each harmless can empty a rarity between them."""

    def clean(self) -> None:
        super().clean()
        editadas = [f.instance for f in self.forms if "rareza" in f.changed_data]
        rechazar(problemas_al_cambiar({e.pk: e.rareza for e in editadas if e.pk}))
