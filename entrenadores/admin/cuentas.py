"""Trainers: their rights, their password and their coins."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.auth import update_session_auth_hash
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.debug import sensitive_post_parameters

from entrenadores import cuentas, monedero, vigencia
from entrenadores.admin.permisos import es_superusuario, opciones_de_permisos
from entrenadores.admin_acceso import FormularioDeClaveNueva, poner_clave
from entrenadores.models import Entrenador
from nucleo.nombres import limpiar
from nucleo.web.admin import Base, Formulario, enlace, escribir

MAXIMO_DE_AJUSTE = 1_000_000
_INTERRUPTORES = ("is_active", "is_staff", "is_superuser")
_PERMISOS = ["is_staff", "is_superuser", "groups", "user_permissions"]
# By name, because this app cannot import the games. Each has the lookup that finds a trainer's.
_LISTAS = {
    "Pokémon": ("entrenadores.Pokemon", "entrenador"),
    "Equipos": ("entrenadores.Equipo", "entrenador"),
    "Sobres sin abrir": ("sobres.Sobre", "entrenador"),
    "Libro de monedas": ("entrenadores.Apunte", "entrenador"),
    "Elo": ("batallas.Puntuacion", "entrenador"),
    "Batallas": ("batallas.Resultado", "batalla__participaciones__entrenador"),
}


class _FormularioDeEntrenador(Formulario[Entrenador]):
    # A difference, not a balance: the trainer goes on playing while the page is open.
    ajuste = forms.IntegerField(
        label="Sumar o restar",
        required=False,
        min_value=-MAXIMO_DE_AJUSTE,
        max_value=MAXIMO_DE_AJUSTE,
        help_text="Con 50 le das 50 monedas; con -50 se las quitas.",
    )
    nota = forms.CharField(
        required=False, max_length=150, help_text="Queda en el libro de monedas, con tu nombre."
    )

    def clean_ajuste(self) -> int:
        ajuste: int = self.cleaned_data["ajuste"] or 0
        if self.instance.monedas + ajuste < 0:
            raise forms.ValidationError(
                f"{self.instance} tiene ahora {self.instance.monedas} monedas: "
                f"no puedes quitarle {-ajuste}."
            )
        return ajuste


@admin.register(Entrenador)
class Entrenadores(Base[Entrenador]):
    """Accounts come from `conectar` or `createsuperuser`. They are deactivated, never deleted."""

    form = _FormularioDeEntrenador
    list_display = ["username", "monedas", "is_active", "is_staff"]
    list_filter = ["is_active", "is_staff"]
    ordering = ["username"]
    search_fields = ["username"]
    secretos = ["password"]
    sumandos = ["ajuste"]
    filter_horizontal = ["groups", "user_permissions"]
    readonly_fields = ["username", "clave", "monedas", "lo_suyo"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Entrenador | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Entrenador | None = None) -> bool:
        # Setting a colleague's password would be a way to take their rights.
        if obj and not es_superusuario(request) and cuentas.del_personal().contains(obj):
            return False
        return super().has_change_permission(request, obj)

    def get_fieldsets(self, request: HttpRequest, obj: Entrenador | None = None) -> Any:
        if not self.has_change_permission(request, obj):
            return [(None, {"fields": ["username", "monedas", "lo_suyo", "is_active"]})]
        secciones = [
            (None, {"fields": ["username", "clave", "lo_suyo", "is_active"]}),
            ("Monedas", {"fields": ["monedas", "ajuste", "nota"]}),
        ]
        if es_superusuario(request):
            secciones.append(("Permisos", {"fields": _PERMISOS, "classes": ["collapse"]}))
        return secciones

    def get_readonly_fields(self, request: HttpRequest, obj: Entrenador | None = None) -> Any:
        # Nobody can lock themselves out, so there is always a superuser left.
        return [*self.readonly_fields, *(_INTERRUPTORES if obj == request.user else ())]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "user_permissions":
            kwargs.update(opciones_de_permisos())
        if db_field.name == "is_active":
            kwargs["help_text"] = "Una cuenta desactivada no puede entrar, pero conserva todo."
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def clave(self, entrenador: Entrenador) -> str:
        destino = reverse("admin:auth_user_password_change", args=[entrenador.pk])
        return format_html('<a href="{}">Poner una clave nueva</a>', destino)

    @admin.display(description="ver")
    def lo_suyo(self, entrenador: Entrenador) -> str:
        enlaces = (
            [enlace(apps.get_model(modelo), texto, **{filtro: entrenador.pk})]
            for texto, (modelo, filtro) in _LISTAS.items()
        )
        return format_html_join(" · ", "{}", enlaces)

    def save_model(self, request: HttpRequest, obj: Entrenador, form: Any, change: bool) -> None:
        cambiados = [campo for campo in form.changed_data if campo in _INTERRUPTORES]
        obj.save(update_fields=cambiados)
        if not obj.is_active:
            vigencia.cerrar_sesiones(obj.pk)
        if any(getattr(obj, campo) for campo in cambiados if campo != "is_active"):
            vigencia.cambiar_de_manos(obj)
            aviso = format_html(
                "Con sus nuevos permisos, {} pierde su clave y sus sesiones. {}.",
                obj,
                self.clave(obj),
            )
            self.message_user(request, aviso, messages.WARNING)
        if ajuste := form.cleaned_data["ajuste"]:
            nota = limpiar(form.cleaned_data["nota"])
            firma = f"{request.user}: {nota}" if nota else str(request.user)
            monedas = monedero.pagar(obj.pk, ajuste, "admin", firma)
            self.message_user(request, f"{obj} tiene ahora {monedas} monedas.")

    def get_urls(self) -> list[URLPattern]:
        vista = self.admin_site.admin_view(sensitive_post_parameters()(self._clave_nueva))
        ruta = path("<int:id>/password/", vista, name="auth_user_password_change")
        return [ruta, *super().get_urls()]

    def _clave_nueva(self, request: HttpRequest, id: int) -> HttpResponse:
        entrenador = self._editable(request, id)
        form = FormularioDeClaveNueva(request.POST if request.method == "POST" else None)
        if form.is_valid():  # This hashes, so the lock is taken only afterwards.
            return escribir(request, lambda: self._poner_clave(request, id, form.cifrada))
        contexto = {
            **self.admin_site.each_context(request),
            "title": f"Clave nueva para {entrenador}",
            "entrenador": entrenador,
            "form": form,
        }
        return TemplateResponse(request, "entrenadores/admin/clave.html", contexto)

    def _poner_clave(self, request: HttpRequest, id: int, cifrada: str) -> HttpResponse:
        entrenador = self._editable(request, id)
        aviso = poner_clave(entrenador, cifrada)
        self.log_change(request, entrenador, "Clave nueva.")
        if entrenador == request.user:
            update_session_auth_hash(request, entrenador)
        self.message_user(
            request, aviso, messages.INFO if entrenador.is_active else messages.WARNING
        )
        return redirect("admin:entrenadores_entrenador_change", id)

    def _editable(self, request: HttpRequest, id: int) -> Entrenador:
        entrenador = self.get_object(request, str(id))
        if not self.has_change_permission(request, entrenador):
            raise PermissionDenied
        if entrenador is None:
            raise Http404
        return entrenador
