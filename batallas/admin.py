"""Battles and nodes, for browsing, and trainers' Elo, for correcting.

Staff can play too, so no page shows a running battle's teams, seed or held choices.
"""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from batallas.models import Ajustes, EnCurso, Participacion, Puntuacion, Resultado
from batallas.motor.estado import Motivo
from batallas.motor.registro import SIN_ELEGIR
from entrenadores.admin.campos import entrenadores_con
from nodos.models import Nodo
from nucleo.bd import sql
from nucleo.nombres import numero
from nucleo.web.admin import Base, Consulta, enlace


class _PorMotivo(admin.SimpleListFilter):
    """Django's own filter would read the whole table to learn the four values."""

    title = parameter_name = "motivo"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(motivo.value, motivo.value) for motivo in Motivo]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Resultado]) -> QuerySet[Resultado]:
        return queryset.filter(motivo=self.value()) if self.value() else queryset


@admin.display(description="batalla", ordering="batalla_id")
def _numero(fila: EnCurso | Resultado) -> str:
    return str(fila.batalla_id)


@admin.display(description="jugadores")
def _jugadores(fila: EnCurso | Resultado) -> str:
    return f"{fila.batalla.jugador1} contra {fila.batalla.jugador2}"


@admin.display(description="en la web")
def _ver(fila: EnCurso | Resultado) -> str:
    if not fila.batalla.instantanea:
        return "Solo queda el resultado"
    pagina = reverse("batallas:batalla", args=[fila.batalla_id])
    return format_html('<a href="{}">Ver</a>', pagina)


@admin.register(Resultado)
class Terminadas(Consulta[Resultado]):
    list_display = [_numero, "fecha", _jugadores, "ganador", "motivo", "turnos", "nodo", _ver]
    detalles = ["duracion", "resumen"]
    list_filter = [_PorMotivo, "fecha"]
    search_fields = ["batalla__jugador1", "batalla__jugador2"]
    search_help_text = "Por número de batalla o por entrenador. Con dos nombres, sus encuentros."
    filtros_de_enlaces = ["batalla__participaciones__entrenador"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Resultado]:
        # Not a join: sorting would then carry every battle's snapshot along.
        return super().get_queryset(request).prefetch_related("batalla")

    def coincide(self, palabra: str) -> Q:
        jugadas = Participacion.objects.filter(entrenador__in=entrenadores_con(palabra))
        return Q(batalla__in=jugadas.values("batalla")) | Q(batalla=numero(palabra) or 0)


@admin.register(EnCurso)
class EnMarcha(Consulta[EnCurso]):
    list_display = [_numero, _jugadores, "turno", "nodo", _ver]
    list_filter = ["nodo"]
    list_select_related = ["batalla", "nodo"]
    search_fields = ["batalla__jugador1", "batalla__jugador2"]
    search_help_text = "Por entrenador."
    secretos = ["jugadas", "unicas"]

    def turno(self, fila: EnCurso) -> int:
        return len(fila.jugadas.replace(SIN_ELEGIR, "")) // 2 + 1


@admin.register(Puntuacion)
class Puntuaciones(Base[Puntuacion]):
    list_display = ["entrenador", "variante", "elo", "victorias", "derrotas"]
    list_filter = ["variante"]
    list_select_related = ["entrenador"]
    ordering = ["variante", "-elo", "-victorias", "entrenador__username"]
    search_fields = ["entrenador__username"]
    search_help_text = "Por entrenador. Solo están las variantes que ha jugado."
    autocomplete_fields = ["entrenador"]

    def get_readonly_fields(self, request: HttpRequest, obj: Puntuacion | None = None) -> Any:
        return ["entrenador", "variante"] if obj else []


@admin.register(Nodo)
class Nodos(Consulta[Nodo]):
    list_display = ["nombre", "url", "en_curso", "conectados"]
    ordering = ["nombre"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Nodo]:
        return super().get_queryset(request).annotate(carga=Count("batallas"))

    @admin.display(description="batallas en curso", ordering="carga")
    def en_curso(self, nodo: Any) -> str:
        return enlace(EnCurso, nodo.carga, nodo__id__exact=nodo.pk)

    @admin.display(description="jugadores conectados")
    def conectados(self, nodo: Nodo) -> int:
        return nodo.presencia_set.count()


@admin.register(Ajustes)
class Ajustar(Base[Ajustes]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        with sql.transaccion():
            unicos, _ = Ajustes.objects.get_or_create(pk=1)
        return redirect("admin:batallas_ajustes_change", unicos.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Ajustes | None = None) -> bool:
        return False
