"""The catalogue's forms. The rules are in `validacion`, which the importer uses too."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django import forms
from django.db.models import Q

from entrenadores import efectos, validacion
from entrenadores.admin.campos import CampoDeNombre
from entrenadores.fichas import MAXIMO_DE_MOVIMIENTOS
from entrenadores.models import Aprendizaje, AprendizajeTactico, Especie, Movimiento
from nucleo.nombres import como_se_escribio, identificador
from nucleo.web.admin import Formulario, rechazar

_M = TypeVar("_M", bound=Any)
RANURAS = [f"movimiento_{n}" for n in range(1, MAXIMO_DE_MOVIMIENTOS + 1)]
RANURAS_TACTICAS = [f"tactico_{n}" for n in range(1, MAXIMO_DE_MOVIMIENTOS + 1)]
_JUEGOS: list[tuple[type[Aprendizaje | AprendizajeTactico], list[str]]] = [
    (Aprendizaje, RANURAS),
    (AprendizajeTactico, RANURAS_TACTICAS),
]
# The largest that a small integer column holds on every database.
_MAXIMO_DE_NUMERO = 32_767
_AYUDA_DE_NOMBRE = "Se muestra como lo escribas. En los archivos, «Bola Ígnea» es bola_ignea."
_AYUDAS = {
    "poder": "Con 0 es un movimiento de apoyo, que solo sirve en las reglas tácticas.",
    "precision": "De cada 100 veces, cuántas acierta.",
    "prioridad": "El de más prioridad va primero, aunque su Pokémon sea más lento.",
    "usos": "Cuántas veces puede usarlo cada Pokémon en una batalla. Vacío: sin límite.",
    "efectos": f"Separados por comas. Por ejemplo: {efectos.EJEMPLOS}.",
}

# Each is given species' ids with their new rarity (None if deleted), and says what would break.
# The shop adds its own, because this app cannot import it.
GUARDIAS_DE_RAREZA: list[Callable[[Mapping[int, str | None]], list[str]]] = []


def problemas_al_cambiar(rarezas: Mapping[int, str | None]) -> list[str]:
    return [problema for guardia in GUARDIAS_DE_RAREZA for problema in guardia(rarezas)]


def lo_saben(movimiento: Movimiento) -> list[str]:
    """The species that have it in either set."""
    suyas = Q(aprendizajes__movimiento=movimiento) | Q(aprendizajes_tacticos__movimiento=movimiento)
    return list(Especie.objects.filter(suyas).distinct().values_list("nombre", flat=True))


class ConRotulo(Formulario[_M]):
    """The field `rotulado` shows the name as it was typed, and sets that spelling too."""

    rotulado = "nombre"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[self.rotulado].help_text = _AYUDA_DE_NOMBRE
        if self.instance.rotulo:
            self.initial = {**self.initial, self.rotulado: self.instance.rotulo}

    def save(self, commit: bool = True) -> Any:
        escrito = self.data.get(self.add_prefix(self.rotulado))
        if escrito and escrito != self.data.get(self.add_initial_prefix(self.rotulado)):
            self.instance.rotulo = escrito
        self.instance.rotulo = como_se_escribio(
            self.instance.rotulo, getattr(self.instance, self.rotulado), identificador
        )
        return super().save(commit)


class FilaDeMovimiento(Formulario[Movimiento]):
    """A row of the list, which edits some of the fields."""

    def clean(self) -> None:
        super().clean()
        if "poder" not in self.cleaned_data or "efectos" in self.errors:
            return
        poder, antes = self.cleaned_data["poder"], self.instance
        if antes.pk and not poder:
            rechazar(validacion.problemas_al_cambiar_el_poder(antes.poder, poder, lo_saben(antes)))
        texto = self.cleaned_data.get("efectos", antes.efectos)
        rechazar(validacion.problemas_de_efectos(poder, efectos.leer(texto)))


class FormularioDeMovimiento(ConRotulo[Movimiento], FilaDeMovimiento):
    nombre = CampoDeNombre(error_messages={"unique": "Ya hay un movimiento con ese nombre."})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for nombre, ayuda in _AYUDAS.items():
            if nombre in self.fields:
                self.fields[nombre].help_text = ayuda
                self.fields[nombre].required = nombre == "poder"

    def clean_precision(self) -> int:
        precision: int | None = self.cleaned_data["precision"]
        return 100 if precision is None else precision

    def clean_prioridad(self) -> int:
        return self.cleaned_data["prioridad"] or 0

    def clean_efectos(self) -> str:
        try:
            return efectos.normalizar(self.cleaned_data["efectos"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class _Ranura(forms.ModelChoiceField[Movimiento]):
    def __init__(self, label: str, tactica: bool = False) -> None:
        movimientos = Movimiento.objects.all() if tactica else Movimiento.objects.exclude(poder=0)
        super().__init__(movimientos, label=label, required=False)
        self._tactica = tactica

    def label_from_instance(self, obj: Movimiento) -> str:
        detalle = f"; {obj.efectos}" if self._tactica and obj.efectos else ""
        return f"{obj.nombre} ({obj.tipo}, {obj.poder or 'apoyo'}{detalle})"


class FormularioDeEspecie(ConRotulo[Especie]):
    nombre = CampoDeNombre(error_messages={"unique": "Ya hay una especie con ese nombre."})
    numero = forms.IntegerField(
        label="Número", required=False, min_value=1, max_value=_MAXIMO_DE_NUMERO
    )
    movimiento_1 = _Ranura("Ataque 1")
    movimiento_2 = _Ranura("Ataque 2")
    movimiento_3 = _Ranura("Ataque 3")
    movimiento_4 = _Ranura("Ataque 4")
    tactico_1 = _Ranura("Movimiento 1", tactica=True)
    tactico_2 = _Ranura("Movimiento 2", tactica=True)
    tactico_3 = _Ranura("Movimiento 3", tactica=True)
    tactico_4 = _Ranura("Movimiento 4", tactica=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for modelo, ranuras in _JUEGOS if self.instance.pk else ():
            suyos = modelo.objects.filter(especie=self.instance)
            sabidos = suyos.values_list("movimiento_id", flat=True)
            self.initial = {**self.initial, **dict(zip(ranuras, sabidos, strict=False))}

    def clean_numero(self) -> int | None:
        numero: int | None = self.cleaned_data["numero"]
        # A file may have brought a repeated number, which must not block other edits.
        nuevo = numero is not None and numero != self.instance.numero
        if nuevo and (otra := Especie.objects.filter(numero=numero).first()):
            rechazar([f"El número {numero} ya es el de {otra}. Pon otro, o déjalo vacío."])
        return numero

    def clean(self) -> None:
        super().clean()
        datos, problemas = self.cleaned_data, []
        if self._validos("tipo1", "tipo2"):
            tipos = [tipo for tipo in (datos["tipo1"], datos["tipo2"]) if tipo]
            problemas += validacion.problemas_de_tipos(tipos)
        if self._validos(*RANURAS, *RANURAS_TACTICAS):
            clasicos, tacticos = self._elegidos(RANURAS), self._elegidos(RANURAS_TACTICAS)
            problemas += validacion.problemas_de_los_dos_juegos(
                [m.nombre for m in clasicos],
                [m.nombre for m in tacticos],
                [m.nombre for m in tacticos if not m.poder],
            )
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
        for modelo, ranuras in _JUEGOS:
            if set(ranuras) & set(self.changed_data):
                modelo.objects.filter(especie=self.instance).delete()
                for movimiento in self._elegidos(ranuras):
                    modelo.objects.create(especie=self.instance, movimiento=movimiento)

    def _validos(self, *campos: str) -> bool:
        return all(campo in self.cleaned_data for campo in campos)

    def _elegidos(self, ranuras: list[str]) -> list[Movimiento]:
        return [self.cleaned_data[ranura] for ranura in ranuras if self.cleaned_data[ranura]]


class ListaDeEspecies(forms.BaseModelFormSet[Especie, Any]):
    """Rows that are each harmless can empty a rarity between them."""

    def clean(self) -> None:
        super().clean()
        editadas = [f.instance for f in self.forms if "rareza" in f.changed_data]
        rechazar(problemas_al_cambiar({e.pk: e.rareza for e in editadas if e.pk}))
