"""A trainer's Pokémon, filtered and sorted as the page's form asks."""

from dataclasses import dataclass

from django.http import QueryDict

from entrenadores import inventario
from entrenadores.fichas import RAREZAS, TIPOS
from entrenadores.reglas import Ejemplar
from nucleo.nombres import identificador

ORDENES = ("fuerza", "nivel", "especie", "rareza", "reciente")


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
            una_de("orden", ORDENES) or ORDENES[0],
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
        return sorted(elegidos, key=inventario.ORDENES[self.orden])
