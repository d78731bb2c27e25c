"""The shop, and the packs that trainers have not opened."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from entrenadores.admin.campos import CampoDeNombre, entrenadores_con, por_nombre
from entrenadores.admin.formularios import GUARDIAS_DE_RAREZA, ConRotulo
from entrenadores.fichas import RAREZAS
from nucleo.web.admin import Base, Consulta, Formulario, enlace, rechazar
from sobres import validacion
from sobres.models import Sobre, TipoDeSobre
from sobres.tienda import TIPO_DE_BIENVENIDA

# The largest that the column holds on every database.
_MAXIMO_DE_PRECIO = 2**31 - 1
_ES_EL_REGALO = f"{TIPO_DE_BIENVENIDA} es el sobre que se regala a cada entrenador nuevo"

GUARDIAS_DE_RAREZA.append(validacion.problemas_al_cambiar)


class _Fila(Formulario[TipoDeSobre]):
    """A row of the list, which has every field but the name."""

    precio = forms.IntegerField(min_value=1, max_value=_MAXIMO_DE_PRECIO, initial=100)

    def clean(self) -> None:
        super().clean()
        # A row that was left alone must not hold up the edits to the others.
        if self.has_changed() and all(rareza in self.cleaned_data for rareza in RAREZAS):
            probabilidades = {rareza: self.cleaned_data[rareza] for rareza in RAREZAS}
            problemas = validacion.problemas_de_suma(probabilidades)
            # Retiring a pack is always allowed, whatever has become of the catalogue.
            if self.cleaned_data.get("en_venta") or set(RAREZAS) & set(self.changed_data):
                pobladas = validacion.rarezas_pobladas()
                problemas += validacion.problemas_de_rarezas(probabilidades, pobladas)
            rechazar(problemas)


class _FormularioDeSobre(ConRotulo[TipoDeSobre], _Fila):
    rotulado = "tipo"
    tipo = CampoDeNombre(error_messages={"unique": "Ya hay un sobre con ese nombre."})

    def clean_tipo(self) -> str:
        tipo: str = self.cleaned_data["tipo"]
        if self.instance.tipo == TIPO_DE_BIENVENIDA != tipo:
            raise forms.ValidationError(f"{_ES_EL_REGALO}, y conserva su nombre. Añade otro sobre.")
        if tipo == "ultimo":
            raise forms.ValidationError("«abrir_sobre ultimo» ya usa ese nombre. Elige otro.")
        return tipo


@admin.register(TipoDeSobre)
class Tienda(Base[TipoDeSobre]):
    form = _FormularioDeSobre
    list_editable = ["precio", "minimo", "maximo", *RAREZAS, "en_venta"]
    list_display = ["tipo", *list_editable, "sin_abrir"]
    list_filter = ["en_venta"]
    list_per_page = list_max_show_all = 50
    ordering = ["id"]
    search_fields = ["tipo"]
    actions = ["retirar", "poner_en_venta"]
    fieldsets = [
        (None, {"fields": ["tipo", "precio", "en_venta", "minimo", "maximo"]}),
        ("Probabilidades", {"fields": RAREZAS, "description": "Deben sumar 100."}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[TipoDeSobre]:
        return super().get_queryset(request).annotate(pendientes=Count("sobres"))

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=_Fila, **kwargs)

    @admin.display(ordering="pendientes")
    def sin_abrir(self, tipo: Any) -> str:
        return enlace(Sobre, tipo.pendientes, tipo__id__exact=tipo.pk)

    def coincide(self, palabra: str) -> Q:
        return por_nombre(palabra, "tipo")

    def impedimentos(self, objetos: Sequence[TipoDeSobre]) -> list[str]:
        salida = "Retíralo de la tienda: quita la marca «en venta»."
        problemas = []
        for tipo in objetos:
            if tipo.tipo == TIPO_DE_BIENVENIDA:
                problemas.append(f"{_ES_EL_REGALO}. {salida}")
            elif pendientes := tipo.sobres.count():
                problemas.append(f"Sobres {tipo} que siguen sin abrir: {pendientes}. {salida}")
        return problemas

    @admin.action(description="Retirar de la tienda", permissions=["change"])
    def retirar(self, request: HttpRequest, tipos: QuerySet[TipoDeSobre]) -> None:
        self._marcar(request, tipos, en_venta=False)

    @admin.action(description="Poner en venta", permissions=["change"])
    def poner_en_venta(self, request: HttpRequest, tipos: QuerySet[TipoDeSobre]) -> None:
        pobladas = validacion.rarezas_pobladas()
        for tipo in tipos:
            probabilidades = {rareza: getattr(tipo, rareza) for rareza in RAREZAS}
            problemas = validacion.problemas_de_suma(probabilidades)
            if problemas := problemas + validacion.problemas_de_rarezas(probabilidades, pobladas):
                self.message_user(request, f"{tipo}: {' '.join(problemas)}", messages.ERROR)
                return
        self._marcar(request, tipos, en_venta=True)

    def _marcar(self, request: HttpRequest, tipos: QuerySet[TipoDeSobre], en_venta: bool) -> None:
        estado = "en venta" if en_venta else "retirado"
        for tipo in tipos:
            tipo.en_venta = en_venta
            tipo.save(update_fields=["en_venta"])
            self.log_change(request, tipo, f"Queda {estado}.")
            self.message_user(request, f"El sobre {tipo} queda {estado}.")


@admin.register(Sobre)
class Sobres(Consulta[Sobre]):
    list_display = ["id", "tipo", "entrenador", "gratis"]
    list_filter = ["tipo", "gratis"]
    search_fields = ["entrenador__username"]
    search_help_text = "Por entrenador."

    def coincide(self, palabra: str) -> Q:
        return Q(entrenador__in=entrenadores_con(palabra))
