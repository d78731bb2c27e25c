"""Species and moves."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from entrenadores.admin.campos import por_nombre
from entrenadores.admin.formularios import (
    RANURAS,
    RANURAS_TACTICAS,
    FilaDeMovimiento,
    FormularioDeEspecie,
    FormularioDeMovimiento,
    ListaDeEspecies,
    lo_saben,
    problemas_al_cambiar,
)
from entrenadores.de_serie import CAMPOS_TACTICOS
from entrenadores.fichas import RAREZAS, TIPOS
from entrenadores.models import Aprendizaje, AprendizajeTactico, Especie, Movimiento
from entrenadores.validacion import resumir
from nucleo.nombres import numero
from nucleo.web.admin import Base, enlace

_ESTADISTICAS = ["salud_base", "ataque_base", "defensa_base", "velocidad_base"]
_SOLO_TACTICAS = "Solo cuenta en las variantes tactica y espejo."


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
    filtros_de_enlaces = ["aprendizajes__movimiento", "aprendizajes_tacticos__movimiento"]
    actions = [_dar_rareza(rareza) for rareza in RAREZAS]
    fieldsets = [
        (None, {"fields": ["nombre", "numero", ("tipo1", "tipo2"), "rareza"]}),
        ("Estadísticas", {"fields": [*_ESTADISTICAS]}),
        ("Movimientos", {"fields": [*RANURAS], "description": "De 1 a 4, sin repetir."}),
        (
            "Movimientos tácticos",
            {
                "fields": [*RANURAS_TACTICAS],
                "description": f"{_SOLO_TACTICAS} Si no pones ninguno, usa los de arriba.",
            },
        ),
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
        movimiento = por_nombre(palabra, "movimiento__nombre")
        return (
            por_nombre(palabra)
            | Q(pk__in=Aprendizaje.objects.filter(movimiento).values("especie"))
            | Q(pk__in=AprendizajeTactico.objects.filter(movimiento).values("especie"))
        )

    def get_fieldsets(self, request: HttpRequest, obj: Especie | None = None) -> Any:
        if obj is None or self.has_change_permission(request, obj):
            return self.fieldsets
        # The slots exist only in the form, so a reader gets each set as one line.
        juegos = (None, {"fields": ["movimientos", "tacticos"]})
        return [*self.fieldsets[:2], juegos, *self.fieldsets[4:]]

    def movimientos(self, especie: Especie) -> str:
        return ", ".join(especie.aprendizajes.values_list("movimiento__nombre", flat=True))

    @admin.display(description="movimientos tácticos")
    def tacticos(self, especie: Especie) -> str:
        return ", ".join(especie.aprendizajes_tacticos.values_list("movimiento__nombre", flat=True))

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Each slot gets the admin's «+», which creates a move without leaving the page."""
        formulario = super().get_form(request, *args, **kwargs)
        puede = self.admin_site.get_model_admin(Movimiento).has_add_permission(request)
        for ranura in {*RANURAS, *RANURAS_TACTICAS} & set(formulario.base_fields):
            # A copy, because the declared field is shared by every request.
            campo = formulario.base_fields[ranura] = deepcopy(formulario.base_fields[ranura])
            relacion: Any = Aprendizaje._meta.get_field("movimiento").remote_field
            campo.widget = RelatedFieldWidgetWrapper(campo.widget, relacion, self.admin_site, puede)
        return formulario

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
    list_display = ["nombre", "tipo", "poder", *CAMPOS_TACTICOS, "especies", "en_tactica"]
    list_editable = ["tipo", "poder"]
    list_filter = ["tipo"]
    list_max_show_all = 150
    ordering = ["nombre"]
    search_fields = ["nombre", "efectos"]
    search_help_text = "Por nombre o efecto."
    fieldsets = [
        (None, {"fields": ["nombre", "tipo", "poder"]}),
        ("Reglas tácticas", {"fields": [*CAMPOS_TACTICOS], "description": _SOLO_TACTICAS}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Movimiento]:
        movimientos: QuerySet[Movimiento] = super().get_queryset(request)
        return movimientos.annotate(
            clasicas=Count("aprendizajes", distinct=True),
            tacticas=Count("aprendizajes_tacticos", distinct=True),
        )

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=FilaDeMovimiento, **kwargs)

    @admin.display(description="especies que lo saben", ordering="clasicas")
    def especies(self, movimiento: Any) -> str:
        return enlace(Especie, movimiento.clasicas, aprendizajes__movimiento=movimiento.pk)

    @admin.display(description="en táctica", ordering="tacticas")
    def en_tactica(self, movimiento: Any) -> str:
        return enlace(Especie, movimiento.tacticas, aprendizajes_tacticos__movimiento=movimiento.pk)

    def coincide(self, palabra: str) -> Q:
        return por_nombre(palabra) | (Q(efectos__contains=palabra) if palabra.isalpha() else Q())

    def impedimentos(self, objetos: Sequence[Movimiento]) -> list[str]:
        return [
            f"{movimiento} es un movimiento de {resumir(nombres)}. "
            "Cámbialo antes por otro en cada especie."
            for movimiento in objetos
            if (nombres := lo_saben(movimiento))
        ]
