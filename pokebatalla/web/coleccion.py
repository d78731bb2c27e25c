"""A trainer's Pokémon, filtered and sorted as the page's form asks."""

from dataclasses import dataclass

from django.http import QueryDict

from entrenadores import inventario
from entrenadores.fichas import RAREZAS, TIPOS, FichaDeEspecie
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

    def aplicar(self, entrenador_id: int) -> inventario.Seleccion:
        buscado = identificador(self.texto)

        def admite(especie: FichaDeEspecie) -> bool:
            return (
                buscado in especie.nombre
                and self.tipo in ("", *especie.tipos)
                and self.rareza in ("", especie.rareza)
            )

        return inventario.Seleccion(entrenador_id, admite if self.activo else None, self.orden)
