"""Rights. Only a superuser grants them, directly or through a group."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.contrib.auth.models import Group, Permission
from django.http import HttpRequest

from nucleo.admin import Base

_VERBOS = {"view": "ver", "add": "añadir", "change": "modificar", "delete": "eliminar"}


def es_superusuario(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_superuser", False))


class _CampoDePermisos(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        """Django stores each permission's name in English."""
        modelo = obj.content_type.model_class()
        sobre = modelo._meta.verbose_name_plural if modelo else obj.content_type.model
        return f"{sobre}: {_VERBOS.get(obj.codename.partition('_')[0], obj.name)}"


def campo_de_permisos() -> _CampoDePermisos:
    # Sessions, the admin's own log and the rights themselves are nobody's to delegate.
    ajenas = ["admin", "auth", "contenttypes", "sessions"]
    permisos = Permission.objects.exclude(content_type__app_label__in=ajenas)
    return _CampoDePermisos(
        permisos.select_related("content_type"),
        label="Permisos",
        required=False,
        widget=FilteredSelectMultiple("permisos", is_stacked=False),
    )


admin.site.unregister(Group)


@admin.register(Group)
class Grupos(Base[Group]):
    ordering = ["name"]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return campo_de_permisos()

    def has_view_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return es_superusuario(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission
