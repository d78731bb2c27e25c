"""What makes a pack type valid. The admin and the importer both ask here.

Each function returns the problems that it finds, as sentences for whoever made the edit.
"""

from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal

from django.db.models import Exists, OuterRef, Q

from entrenadores.fichas import RAREZAS
from entrenadores.models import Especie
from nucleo.nombres import enumerar
from sobres.models import Sobre, TipoDeSobre

Probabilidades = Mapping[str, Decimal]


def problemas_de_suma(probabilidades: Probabilidades) -> list[str]:
    suma = sum(probabilidades.values(), Decimal(0))
    if suma == 100:
        return []
    return [f"Las probabilidades suman {suma.normalize():f} y deben sumar 100. Ajústalas."]


def problemas_de_cantidad(minimo: int, maximo: int) -> list[str]:
    if minimo <= maximo:
        return []
    return [f"El mínimo ({minimo}) no puede ser mayor que el máximo ({maximo})."]


def problemas_de_rarezas(probabilidades: Probabilidades, pobladas: Collection[str]) -> list[str]:
    """Seen from the pack. `pobladas` is usually `rarezas_pobladas()`."""
    return [
        f"Puede salir un Pokémon {rareza}, pero no hay especies de esa rareza. "
        "Pon su probabilidad a 0 o crea una."
        for rareza in RAREZAS
        if probabilidades[rareza] > 0 and rareza not in pobladas
    ]


def problemas_al_dejar(pobladas: Collection[str]) -> list[str]:
    """Seen from the catalogue: what breaks if only these rarities are left with species.

    A retired pack type counts for as long as somebody holds one.
    """
    alguien_lo_tiene = Exists(Sobre.objects.filter(tipo=OuterRef("pk")))
    tipos = list(TipoDeSobre.objects.filter(Q(en_venta=True) | alguien_lo_tiene))
    return [
        f"No quedaría ninguna especie de rareza {rareza}, que puede salir en el sobre "
        f"{enumerar(afectados, 'y en el')}. Pon antes esa probabilidad a 0 en la tienda."
        for rareza in RAREZAS
        if rareza not in pobladas
        and (afectados := [tipo.tipo for tipo in tipos if getattr(tipo, rareza) > 0])
    ]


def problemas_al_cambiar(rarezas: Mapping[int, str | None]) -> list[str]:
    """What breaks if the species with these ids take these rarities. None deletes a species."""
    quedan = rarezas_pobladas(sin=rarezas) | set(filter(None, rarezas.values()))
    # A rarity that was already empty is not this edit's doing.
    return problemas_al_dejar(quedan | (set(RAREZAS) - rarezas_pobladas()))


def rarezas_pobladas(sin: Iterable[int] = ()) -> set[str]:
    """The rarities that have a species, leaving out the species with these ids."""
    especies = Especie.objects.exclude(pk__in=list(sin)).order_by()
    return set(especies.values_list("rareza", flat=True).distinct())
