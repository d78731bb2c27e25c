"""A trainer's Pokémon, filtered and sorted as the page's form asks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from entrenadores import catalogo
from entrenadores.fichas import RAREZAS, TIPOS
from entrenadores.models import Pokemon
from entrenadores.reglas import Ejemplar
from nucleo.nombres import identificador

ORDENES: dict[str, Callable[[Ejemplar], Any]] = {
    "fuerza": lambda p: -p.fuerza,
    "nivel": lambda p: -p.nivel,
    "especie": lambda p: p.especie,
    "rareza": lambda p: -RAREZAS.index(p.rareza),
    "reciente": lambda p: -p.id,
}


@dataclass(frozen=True)
class Filtro:
    texto: str
    tipo: str
    rareza: str
    orden: str

    @classmethod
    def de(cls, consulta: QueryDict) -> "Filtro":
        """A value that the form does not offer counts as unset: an old link still opens."""

        def una_de(campo: str, opciones: tuple[str, ...]) -> str:
            valor = consulta.get(campo, "")
            return valor if valor in opciones else ""

        return cls(
            consulta.get("texto", "").strip()[:40],
            una_de("tipo", TIPOS),
            una_de("rareza", RAREZAS),
            una_de("orden", tuple(ORDENES)) or "fuerza",
        )

    @property
    def activo(self) -> bool:
        return bool(self.texto or self.tipo or self.rareza)

    def aplicar(self, pokemon: list[Ejemplar]) -> list[Ejemplar]:
        buscado = identificador(self.texto)
        elegidos = (
            p
            for p in pokemon
            if buscado in p.especie
            and self.tipo in ("", *p.tipos)
            and self.rareza in ("", p.rareza)
        )
        return sorted(elegidos, key=ORDENES[self.orden])


def pokemon_de(entrenador_id: int) -> list[Ejemplar]:
    filas = Pokemon.objects.filter(entrenador_id=entrenador_id).order_by("pk")
    valores = list(filas.values_list("especie_id", "nivel", "pk", "experiencia"))
    especies = catalogo.vigente().por_id
    return [Ejemplar.de(especies[especie_id], *resto) for especie_id, *resto in valores]
