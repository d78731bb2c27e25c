from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.contrib.admin.widgets import AdminTextareaWidget
from django.db.models import Q
from django.http import HttpRequest

from duelos import formularios
from duelos.models import Encuentro, Enemigo, Etapa, Personaje
from nucleo.nombres import enumerar, identificador
from nucleo.web.admin import Base

_IDENTIDAD = ["clave", "nombre", "descripcion", "figura", "elemento", "segundo_elemento"]
_ATRIBUTOS = ["control", "habilidad", "velocidad"]


class _Contenido(Base[Any]):
    search_fields = ["clave"]
    minimo = 0  # How many the game cannot do without.

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["clave"] if obj else []

    def coincide(self, palabra: str) -> Q:
        return Q(clave__contains=identificador(palabra) or palabra) | Q(nombre__icontains=palabra)

    def impedimentos(self, objetos: Sequence[Any]) -> list[str]:
        if self.model._default_manager.count() - len(objetos) >= self.minimo:
            return []
        return [f"El juego se quedaría sin {self.opts.verbose_name_plural}. Añade antes más."]

    @admin.display(description="elementos")
    def sus_elementos(self, luchador: Personaje | Enemigo) -> str:
        return enumerar(luchador.elementos)


@admin.register(Personaje)
class Personajes(_Contenido):
    form = formularios.DePersonaje
    minimo = 1
    list_display = ["nombre", "sus_elementos", "vida", "vida_por_nivel", *_ATRIBUTOS]
    fields = [*_IDENTIDAD, "vida", "vida_por_nivel", *_ATRIBUTOS, "ataques"]


@admin.register(Enemigo)
class Enemigos(_Contenido):
    form = formularios.DeEnemigo
    list_display = ["nombre", "sus_elementos", "nivel", "vida", *_ATRIBUTOS, "oculto"]
    fieldsets = [
        (None, {"fields": [*_IDENTIDAD, "oculto", "nivel", "vida", *_ATRIBUTOS, "ataques"]}),
        (
            "Golpe fuerte",
            {
                "fields": ["golpe_nombre", "golpe_elemento", "golpe_control", "golpe_tras"],
                "description": "Gasta un turno en anunciarlo. Si no tiene, vacía los cuatro.",
            },
        ),
    ]

    def impedimentos(self, objetos: Sequence[Enemigo]) -> list[str]:
        encuentros = Encuentro.objects.filter(enemigo__in=objetos)
        avisos = (f"{e} sale en {e.etapa}. Quítalo antes de esa etapa." for e in encuentros)
        return list(dict.fromkeys(avisos))


class Encuentros(admin.TabularInline[Encuentro, Etapa]):
    """They are part of the stage, and it is validated with them: they share its permissions."""

    model = Encuentro
    formset = formularios.DeEncuentros
    extra = 1
    verbose_name = "enemigo"
    verbose_name_plural = "enemigos (los no opcionales se pelean seguidos, en este orden)"

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("duelos.change_etapa" if obj else "duelos.add_etapa")

    has_add_permission = has_delete_permission = has_change_permission


@admin.register(Etapa)
class Etapas(_Contenido):
    form = formularios.DeEtapa
    minimo = 1
    inlines = [Encuentros]
    list_display = ["nombre", "orden", "lugar", "modo", "nivel"]
    fieldsets = [
        (None, {"fields": ["clave", "nombre", "orden", "epoca", "modo", "nivel"]}),
        ("Relato", {"fields": ["lugar", "introduccion", "objetivo", "desenlace"]}),
        (
            "Mundo",
            {
                "fields": ["mapa", "vecinos", "dialogos"],
                "description": "Columnas y filas se cuentan desde 0. Con cámara no hay mapa.",
            },
        ),
    ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name in ("introduccion", "desenlace"):
            kwargs["widget"] = AdminTextareaWidget({"rows": 3})
        return super().formfield_for_dbfield(db_field, request, **kwargs)
