"""Every tournament, to read or delete. One is run from its own page."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from nucleo.nombres import citar
from nucleo.web.admin import Consulta
from torneos import consultas
from torneos.models import Torneo


@admin.register(Torneo)
class Torneos(Consulta[Torneo]):
    list_display = ["nombre", "estado", "sistema", "variante", "organizador", "grupo", "creado"]
    list_select_related = ["organizador"]
    list_filter = ["estado", "sistema"]
    search_fields = ["organizador__username"]
    detalles = ["pagina", "clasificacion"]

    def coincide(self, palabra: str) -> Q:
        return super().coincide(palabra) | Q(nombre__icontains=palabra)

    @admin.display(description="página")
    def pagina(self, torneo: Torneo) -> str:
        return format_html('<a href="{}">Verlo, o dirigirlo</a>', torneo.get_absolute_url())

    @admin.display(description="clasificación")
    def clasificacion(self, torneo: Torneo) -> str:
        filas = ((r.puesto, r.usuario, r.puntos) for r in consultas.resultados(torneo.pk))
        return format_html_join("", "<div>{}.º {}: {}</div>", filas) or "No tiene jugadores."

    def has_delete_permission(self, request: HttpRequest, obj: Torneo | None = None) -> bool:
        return request.user.has_perm("torneos.delete_torneo")

    def impedimentos(self, objetos: Sequence[Torneo]) -> list[str]:
        abiertos = (torneo for torneo in objetos if not torneo.cerrado)
        return [
            f"{citar(t.nombre)} sigue abierto. Cancélalo antes, en su página." for t in abiertos
        ]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its pairings would fill pages."""
        borrados, cuentas, sin_permiso, protegidos = super().get_deleted_objects(objs, request)
        return [uno for uno in borrados if isinstance(uno, str)], cuentas, sin_permiso, protegidos
