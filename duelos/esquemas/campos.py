"""The kinds of field that fighters and stages share."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from duelos import arte
from duelos.reglas.personaje import NIVEL_MAXIMO
from nucleo.archivos.esquema import Entero, Esquema, Nombre, entre, opcion, texto
from nucleo.nombres import citar, identificador
from nucleo.texto import renglon

LARGO_DE_NOMBRE = 40
LARGO_DE_PROSA = 400


def _linea(valor: Any) -> str:
    return "" if valor is None else renglon(texto(valor))


def _con_letras(nombre: str) -> str:
    if not identificador(nombre):
        raise ValueError("necesita alguna letra o cifra")
    return nombre


def _no_numerica(clave: str) -> str:
    # The API takes a key wherever it takes an id.
    if clave.isdigit():
        raise ValueError("necesita alguna letra")
    return clave


def una_de(opciones: Callable[[], Iterable[str]]) -> BeforeValidator:
    return BeforeValidator(lambda valor: opcion(valor, list(opciones())))


def sin_repetir(nombres: Iterable[str]) -> None:
    vistos = set()
    for nombre in nombres:
        if identificador(nombre) in vistos:
            raise ValueError(f"{citar(nombre)} está repetido. Deja uno solo")
        vistos.add(identificador(nombre))


Clave = Annotated[Nombre, Field(max_length=LARGO_DE_NOMBRE), AfterValidator(_no_numerica)]
Rotulo = Annotated[
    str, Field(max_length=LARGO_DE_NOMBRE), BeforeValidator(_linea), AfterValidator(_con_letras)
]
Prosa = Annotated[str, Field(max_length=LARGO_DE_PROSA), BeforeValidator(_linea)]
Nivel = Annotated[Entero, entre(1, NIVEL_MAXIMO)]
Figura = Annotated[str, una_de(lambda: dict(arte.figuras()))]


class Contenido(Esquema):
    # It never changes: progress and other records refer to it, while the name is free to.
    clave: Clave
    nombre: Rotulo
