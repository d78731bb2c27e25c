"""What trainers own, for browsing."""

from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from entrenadores.admin.campos import entrenadores_con, por_nombre
from entrenadores.models import Apunte, Equipo, Especie, Intercambio, Pokemon
from nucleo.nombres import numero
from nucleo.web.admin import Consulta


def _nombrar(pokemon: dict[str, Any]) -> str:
    return f"#{pokemon.get('id') or '?'} {pokemon.get('especie', '')}"


def _poner_al_dia(equipos: list[Any]) -> None:
    """Name the members as they are now, in one query: they may have evolved or left."""
    ids = [miembro.get("id") for equipo in equipos for miembro in equipo.miembros]
    actuales = {
        (pokemon.entrenador_id, pokemon.pk): str(pokemon)
        for pokemon in Pokemon.objects.filter(pk__in=ids).select_related("especie")
    }
    for equipo in equipos:
        equipo.al_dia = [
            actuales.get((equipo.entrenador_id, m.get("id"))) or f"{_nombrar(m)} (ya no lo tiene)"
            for m in equipo.miembros
        ]


@admin.register(Pokemon)
class Inventarios(Consulta[Pokemon]):
    list_display = ["id", "especie", "nivel", "experiencia", "entrenador"]
    list_filter = ["especie__rareza"]
    sortable_by = ["id", "nivel"]
    search_fields = ["entrenador__username", "especie__nombre"]
    search_help_text = "Por entrenador, especie o #id."

    def coincide(self, palabra: str) -> Q:
        especies = Especie.objects.filter(por_nombre(palabra))
        propios = Q(entrenador__in=entrenadores_con(palabra))
        return propios | Q(especie__in=especies) | Q(pk=numero(palabra) or 0)


@admin.register(Equipo)
class Equipos(Consulta[Equipo]):
    list_display = ["nombre", "entrenador", "integrantes"]
    search_fields = ["nombre", "entrenador__username"]
    search_help_text = "Por nombre o entrenador."

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        lista = super().get_changelist_instance(request)
        _poner_al_dia(list(lista.result_list))
        return lista

    @admin.display(description="Pokémon")
    def integrantes(self, equipo: Any) -> str:
        if not hasattr(equipo, "al_dia"):
            _poner_al_dia([equipo])
        return ", ".join(equipo.al_dia)

    def coincide(self, palabra: str) -> Q:
        return por_nombre(palabra) | Q(entrenador__in=entrenadores_con(palabra))


@admin.register(Apunte)
class Libro(Consulta[Apunte]):
    list_display = ["fecha", "entrenador", "cantidad", "motivo", "referencia"]
    sortable_by = ["cantidad"]
    search_fields = ["entrenador__username", "motivo"]
    search_help_text = "Por entrenador o motivo: admin, sobre, bienvenida…"

    def coincide(self, palabra: str) -> Q:
        return Q(entrenador__in=entrenadores_con(palabra)) | Q(motivo=palabra)


@admin.register(Intercambio)
class Intercambios(Consulta[Intercambio]):
    list_display = ["id", "fecha", "oferente", "ofrece", "destinatario", "pide", "estado"]
    list_filter = ["estado"]
    search_fields = ["oferente__username", "destinatario__username"]
    search_help_text = "Por entrenador."

    def ofrece(self, intercambio: Intercambio) -> str:
        return _nombrar(intercambio.ofrecido)

    def pide(self, intercambio: Intercambio) -> str:
        return _nombrar(intercambio.pedido)

    def coincide(self, palabra: str) -> Q:
        entrenadores = entrenadores_con(palabra)
        return Q(oferente__in=entrenadores) | Q(destinatario__in=entrenadores)
