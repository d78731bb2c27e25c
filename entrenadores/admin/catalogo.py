"""Species and moves."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from entrenadores.admin.campos import por_nombre
from entrenadores.admin.formularios import (
    RANURAS,
    FormularioDeEspecie,
    FormularioDeMovimiento,
    ListaDeEspecies,
    problemas_al_cambiar,
)
from entrenadores.fichas import RAREZAS, TIPOS
from entrenadores.models import Aprendizaje, Especie, Movimiento
from nucleo.admin import Base, enlace
from nucleo.nombres import enumerar, numero

_ESTADISTICAS = ["salud_base", "ataque_base", "defensa_base", "velocidad_base"]
_MAXIMO_NOMBRADAS = 5


class _PorTipo(admin.SimpleListFilter):
    title = parameter_name = "tipo"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(tipo, tipo) for tipo in TIPOS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Especie]) -> QuerySet[Especie]:
        tipo = self.value()
        return queryset.filter(Q(tipo1=tipo) | Q(tipo2=tipo)) if tipo in TIPOS else queryset


def _dar_rareza(rareza: str) -> Any:
    def accion(pagina: Base[Especie], request: HttpRequest, especies: QuerySet[Especie]) -> None:
        cambian = list(especies.exclude(rareza=rareza))
        if problemas := problemas_al_cambiar({especie.pk: rareza for especie in cambian}):
            pagina.message_user(request, " ".join(problemas), messages.ERROR)
            return
        for especie in cambian:
            especie.rareza = rareza
            especie.save(update_fields=["rareza"])
            pagina.log_change(request, especie, f"Rareza: {rareza}.")
        pagina.message_user(request, f"Especies que pasan a {rareza}: {len(cambian)}.")

    accion.__name__ = f"hacer_{rareza}"
    return admin.action(accion, description=f"Dar la rareza {rareza}", permissions=["change"])


@admin.register(Especie)
class Especies(Base[Especie]):
    form = FormularioDeEspecie
    list_display = ["numero", "nombre", "sus_tipos", "rareza", *_ESTADISTICAS, "evolucion"]
    list_display_links = ["nombre"]
    list_editable = ["rareza", *_ESTADISTICAS]
    list_filter = ["rareza", _PorTipo]
    list_select_related = ["evolucion_a"]
    # With each field's hidden first value, a longer page would pass Django's limit on a POST.
    list_per_page = list_max_show_all = 60
    search_fields = ["nombre"]
    search_help_text = "Por nombre, número o movimiento."
    filtros_de_enlaces = ["aprendizajes__movimiento"]
    actions = [_dar_rareza(rareza) for rareza in RAREZAS]
    fieldsets = [
        (None, {"fields": ["nombre", "numero", ("tipo1", "tipo2"), "rareza"]}),
        ("Estadísticas", {"fields": [*_ESTADISTICAS]}),
        ("Movimientos", {"fields": [*RANURAS], "description": "De 1 a 4, sin repetir."}),
        ("Evolución", {"fields": ["evolucion_a", "nivel_evolucion"]}),
    ]

    @admin.display(description="tipos", ordering="tipo1")
    def sus_tipos(self, especie: Especie) -> str:
        return ", ".join(especie.tipos)

    @admin.display(description="evolución", ordering="nivel_evolucion")
    def evolucion(self, especie: Especie) -> str | None:
        destino = especie.evolucion_a
        return f"{destino} ({especie.nivel_evolucion})" if destino else None

    def coincide(self, palabra: str) -> Q:
        if (buscado := numero(palabra)) is not None:
            return Q(numero=buscado)
        lo_saben = Aprendizaje.objects.filter(por_nombre(palabra, "movimiento__nombre"))
        return por_nombre(palabra) | Q(pk__in=lo_saben.values("especie"))

    def get_fieldsets(self, request: HttpRequest, obj: Especie | None = None) -> Any:
        if obj is None or self.has_change_permission(request, obj):
            return self.fieldsets
        # The four slots exist only in the form, so a reader gets them as one line.
        return [*self.fieldsets[:2], (None, {"fields": ["movimientos"]}), *self.fieldsets[3:]]

    def movimientos(self, especie: Especie) -> str:
        return ", ".join(especie.aprendizajes.values_list("movimiento__nombre", flat=True))

    def get_changelist_formset(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_formset(request, formset=ListaDeEspecies, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if isinstance(form, FormularioDeEspecie):
            form.guardar_movimientos()

    def impedimentos(self, objetos: Sequence[Especie]) -> list[str]:
        elegidas = Especie.objects.filter(pk__in=[especie.pk for especie in objetos])
        con_dueno = elegidas.annotate(tenidos=Count("ejemplares")).filter(tenidos__gt=0)
        previas = Especie.objects.filter(evolucion_a__in=elegidas).select_related("evolucion_a")
        return [
            *(
                f"Los entrenadores tienen {e.tenidos} Pokémon de la especie {e}. "
                "Puedes editarla o cambiarle el nombre, pero no quitársela."
                for e in con_dueno
            ),
            *(f"{e} evoluciona a {e.evolucion_a}. Quita antes esa evolución." for e in previas),
            *problemas_al_cambiar({especie.pk: None for especie in objetos}),
        ]


@admin.register(Movimiento)
class Movimientos(Base[Movimiento]):
    form = FormularioDeMovimiento
    list_display = ["nombre", "tipo", "poder", "especies"]
    list_editable = ["tipo", "poder"]
    list_filter = ["tipo"]
    list_max_show_all = 150
    ordering = ["nombre"]
    search_fields = ["nombre"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Movimiento]:
        return super().get_queryset(request).annotate(usos=Count("aprendizajes"))

    @admin.display(description="especies que lo saben", ordering="usos")
    def especies(self, movimiento: Any) -> str:
        return enlace(Especie, movimiento.usos, aprendizajes__movimiento=movimiento.pk)

    def coincide(self, palabra: str) -> Q:
        return por_nombre(palabra)

    def impedimentos(self, objetos: Sequence[Movimiento]) -> list[str]:
        problemas = []
        for movimiento in objetos:
            nombres = list(movimiento.aprendizajes.values_list("especie__nombre", flat=True))
            if len(nombres) > _MAXIMO_NOMBRADAS:
                nombres[_MAXIMO_NOMBRADAS:] = [f"{len(nombres) - _MAXIMO_NOMBRADAS} más"]
            if nombres:
                problemas.append(
                    f"{movimiento} es un movimiento de {enumerar(nombres)}. "
                    "Cámbialo antes por otro en cada especie."
                )
        return problemas
