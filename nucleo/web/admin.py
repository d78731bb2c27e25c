"""What every page of the admin shares: the write lock, forms, search and guarded deletion."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.text import capfirst

from nucleo.bd import sql
from nucleo.bd.sql import AVERIAS
from nucleo.errores import base_no_disponible
from nucleo.nombres import citar, limpiar, numero, plegar
from nucleo.web import sesion
from nucleo.web.formularios import Segun, responder

M = TypeVar("M", bound=Model)
_MAXIMO_DE_PALABRAS = 6
_ID_DE_FILA = re.compile("form-[0-9]+-id")


def escribir(
    request: HttpRequest, vista: Callable[[], HttpResponse], segun: Segun = None
) -> HttpResponse:
    """Run a view. A POST acts once, under the write lock, so what it validates stays true."""
    if request.method != "POST":
        return vista()
    try:
        with sesion.exigida(request), sql.transaccion():
            return responder(request, vista, segun)
    except sesion.SesionTerminada:
        raise PermissionDenied from None
    except AVERIAS as causa:
        list(messages.get_messages(request))  # Drops a success announced before the commit failed.
        messages.error(request, base_no_disponible(causa).mensaje)
        return HttpResponseRedirect(request.get_full_path())


def rechazar(problemas: Sequence[str]) -> None:
    if problemas:
        raise forms.ValidationError(list(problemas))


def enlace(modelo: type[Model], texto: object, **filtros: int) -> str:
    """A link to a model's list, narrowed by `filtros`."""
    lista = reverse(f"admin:{modelo._meta.app_label}_{modelo._meta.model_name}_changelist")
    return format_html('<a href="{}?{}">{}</a>', lista, urlencode(filtros), texto)


class Formulario(forms.ModelForm[M]):
    """A field that the admin left alone keeps the value it has now, not the one on the page.

    Otherwise a page left open would undo what a file or another admin changed meanwhile. A field
    that both changed is refused once, with the other's value.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for nombre, campo in self.fields.items():
            enviado = self.add_initial_prefix(nombre) in self.data
            campo.show_hidden_initial = not self.instance._state.adding and (
                enviado or not self.is_bound
            )

    def full_clean(self) -> None:
        intactos = [
            campo
            for nombre, campo in self.fields.items()
            if self.is_bound and campo.show_hidden_initial and nombre not in self.changed_data
        ]
        for campo in intactos:
            campo.disabled = True  # Django cleans a disabled field from the instance's value.
        super().full_clean()
        for campo in intactos:
            campo.disabled = False
        for nombre in self.changed_data if self.is_bound else ():
            if self.fields[nombre].show_hidden_initial and nombre not in self.errors:
                self._exigir_que_siga_igual(self[nombre])

    def _exigir_que_siga_igual(self, campo: forms.BoundField) -> None:
        oculto, nombre = campo.field.hidden_widget(), campo.html_initial_name
        actual = _como_textos(oculto.format_value(campo.field.prepare_value(campo.initial)))
        visto = _como_textos(oculto.value_from_datadict(self.data, self.files, nombre))
        if _sin_espacios(actual) == _sin_espacios(visto):
            return
        if campo.field.has_changed(campo.initial, campo.data):
            ahora = "" if hasattr(campo.field, "queryset") else f" a {citar(' '.join(actual))}"
            self.add_error(
                campo.name,
                f"Otra pestaña o el archivo lo cambió{ahora} mientras editabas. Guarda otra vez "
                "para poner lo tuyo, o recarga la página para ver lo que hay.",
            )
            self.data = datos = MultiValueDict(dict(cast(Any, self.data).lists()))
            datos.setlist(nombre, actual or [""])


def _como_textos(valor: Any) -> list[str]:
    return [str(v) for v in (valor if isinstance(valor, list) else [valor]) if v not in (None, "")]


def _sin_espacios(textos: list[str]) -> list[str]:
    """A browser sends line ends its own way."""
    return sorted(" ".join(texto.split()) for texto in textos)


class Base(admin.ModelAdmin[M]):
    """`search_fields` name columns that are stored folded, as names in this game are."""

    form: Any = Formulario
    filtros_de_enlaces: Sequence[str] = ()  # Lookups that other pages link to this list with.
    secretos: Sequence[str] = ()  # Columns that a filter in the address must not be able to probe.
    # Fields that add to a value. A page sent with one of them acts once, even if it is corrected.
    sumandos: Sequence[str] = ()
    show_facets = admin.ShowFacets.NEVER
    delete_confirmation_template = "nucleo/admin/eliminar.html"
    delete_selected_confirmation_template = "nucleo/admin/eliminar_varios.html"

    def impedimentos(self, objetos: Sequence[M]) -> list[str]:
        """Why these cannot be deleted together, each with its way out."""
        return []

    def coincide(self, palabra: str) -> Q:
        """The rows that match one folded word of a search."""
        campos = [(f"{campo}__contains", palabra) for campo in self.search_fields]
        return Q(*campos, _connector=Q.OR)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        titulo = capfirst(self.opts.verbose_name_plural)
        if "_save" in request.POST and self._falta_alguna_fila(request):
            aviso = "No se guardó nada: una de las filas ya no existe. Repite el cambio."
            self.message_user(request, aviso, messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())
        vista = super().changelist_view
        return escribir(request, lambda: vista(request, {"title": titulo, **(extra_context or {})}))

    def _falta_alguna_fila(self, request: HttpRequest) -> bool:
        """Django would say only that there is an error, in a field that it does not show."""
        ids = {numero(request.POST.get(c, "")) for c in request.POST if _ID_DE_FILA.fullmatch(c)}
        return self.get_queryset(request).filter(pk__in=ids).count() < len(ids)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        vista, suma = super().changeform_view, any(map(request.POST.get, self.sumandos))
        return escribir(request, lambda: vista(request, *args, **kwargs), () if suma else None)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        vista = super().delete_view
        return escribir(request, lambda: vista(request, *args, **kwargs))

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, **{"form": Formulario, **kwargs})

    def get_deleted_objects(self, objs: Iterable[M], request: HttpRequest) -> Any:
        objetos = list(objs)
        if impedimentos := self.impedimentos(objetos):
            return [], {}, set(), impedimentos
        return super().get_deleted_objects(objetos, request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        for palabra in plegar(limpiar(search_term[:200])).split()[:_MAXIMO_DE_PALABRAS]:
            queryset = queryset.filter(self.coincide(palabra))
        return queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        if lookup.startswith(tuple(self.secretos)):
            return False
        return lookup in self.filtros_de_enlaces or super().lookup_allowed(lookup, value, request)

    def message_user(
        self,
        request: HttpRequest,
        message: Any,
        level: int | str = messages.SUCCESS,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        """A message is a success unless it says otherwise."""
        super().message_user(request, message, level, *args, **kwargs)


class Consulta(Base[M]):
    """A table that only the game writes, and that may be very long."""

    ordering = ["-pk"]
    list_per_page = 50
    show_full_result_count = False
    detalles: Sequence[str] = ()  # What a row's own page adds to the list's columns.

    def get_fields(self, request: HttpRequest, obj: M | None = None) -> Any:
        return [*self.list_display, *self.detalles]

    def get_readonly_fields(self, request: HttpRequest, obj: M | None = None) -> Any:
        return self.get_fields(request, obj)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        contexto = {"title": capfirst(self.opts.verbose_name), **(extra_context or {})}
        return super().change_view(request, object_id, form_url, contexto)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False
