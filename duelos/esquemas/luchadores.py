"""Characters and enemies."""

from typing import Annotated, Any

from pydantic import Field, field_validator

from duelos.esquemas.campos import Contenido, Figura, Nivel, Prosa, Rotulo, sin_repetir, una_de
from duelos.reglas.elementos import Elemento
from nucleo.archivos.esquema import Booleano, Entero, Esquema, entre

VIDA_MAXIMA = 9999
ATRIBUTO_MAXIMO = 999
MAXIMO_DE_ATAQUES = 6

UnElemento = Annotated[str, una_de(lambda: (elemento.value for elemento in Elemento))]
Atributo = Annotated[Entero, entre(0, ATRIBUTO_MAXIMO)]


class Ataque(Esquema):
    nombre: Rotulo
    elemento: UnElemento


class GolpeFuerte(Ataque):
    control: Atributo
    tras: Annotated[Entero, entre(0, 9)]


class Luchador(Contenido):
    descripcion: Prosa = ""
    figura: Figura
    elementos: Annotated[list[UnElemento], Field(min_length=1, max_length=2)]
    vida: Annotated[Entero, entre(1, VIDA_MAXIMA)]
    control: Atributo
    habilidad: Atributo
    velocidad: Atributo
    ataques: Annotated[list[Ataque], Field(min_length=1, max_length=MAXIMO_DE_ATAQUES)]

    @field_validator("elementos", mode="before")
    @classmethod
    def _uno_suelto(cls, elementos: Any) -> Any:
        return [elementos] if isinstance(elementos, str) else elementos

    @field_validator("elementos")
    @classmethod
    def _elementos_distintos(cls, elementos: list[str]) -> list[str]:
        sin_repetir(elementos)
        return elementos

    @field_validator("ataques")
    @classmethod
    def _ataques_distintos(cls, ataques: list[Ataque]) -> list[Ataque]:
        sin_repetir(ataque.nombre for ataque in ataques)
        return ataques


class Personaje(Luchador):
    vida_por_nivel: Atributo = 0


class Enemigo(Luchador):
    nivel: Nivel
    oculto: Booleano = False
    golpe_fuerte: GolpeFuerte | None = None
