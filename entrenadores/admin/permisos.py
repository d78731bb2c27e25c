"""Rights. Only a superuser grants them, directly or through a group."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q
from django.http import HttpRequest

from nucleo.web.admin import Base

_VERBOS = {"view": "ver", "add": "añadir", "change": "modificar", "delete": "eliminar"}


def es_superusuario(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_superuser", False))


class _CampoDePermisos(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        """Django stores each permission's name in English."""
        modelo = obj.content_type.model_class()
        sobre = modelo._meta.verbose_name_plural if modelo else obj.content_type.model
        return f"{sobre}: {_VERBOS.get(obj.codename.partition('_')[0], obj.name)}"


def opciones_de_permisos() -> dict[str, Any]:
    """For a field of permissions: those that open a page here. Groups are nobody's to delegate."""
    modelos = [m for m in apps.get_models() if admin.site.is_registered(m) and m is not Group]
    tipos = ContentType.objects.get_for_models(*modelos).values()
    del_editor = Q(codename="change_laberinto")  # The maze editor is no page of the admin's.
    permisos = Permission.objects.filter(Q(content_type__in=tipos) | del_editor).select_related(
        "content_type"
    )
    return {"form_class": _CampoDePermisos, "queryset": permisos}


admin.site.unregister(Group)


@admin.register(Group)
class Grupos(Base[Group]):
    ordering = ["name"]
    filter_horizontal = ["permissions"]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, **opciones_de_permisos())

    def has_view_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return es_superusuario(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission
