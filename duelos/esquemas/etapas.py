"""Stages. One that passes can be walked and won."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from duelos import arte
from duelos.esquemas.campos import (
    Clave,
    Contenido,
    Figura,
    Nivel,
    Prosa,
    Rotulo,
    sin_repetir,
    una_de,
)
from duelos.reglas.mapa import ZONA, Lugar, Mapa, leer_ruta, recorrido
from nucleo.archivos.esquema import Booleano, Entero, Esquema, Texto, entre
from nucleo.nombres import citar, sugerir

MODOS = {
    "zona": "Al entrar en una zona",
    "choque": "Al chocar con el enemigo",
    "dialogo": "Al dialogar con el enemigo",
    "camara": "Al encontrarlo con la cámara",
}
MAXIMO_DE_ENCUENTROS = 12
LARGO_DE_RUTA = 200
SIN_RIVAL = "La etapa necesita al menos un enemigo que no sea opcional."


def _ruta(texto: str) -> str:
    return " ".join(f"{x},{y}" for x, y in leer_ruta(texto))


Ruta = Annotated[Texto, Field(max_length=LARGO_DE_RUTA), AfterValidator(_ruta)]
Enlace = Annotated[Clave | None, BeforeValidator(lambda clave: None if clave == "" else clave)]
Frase = Annotated[Prosa, Field(min_length=1)]


class Encuentro(Esquema):
    enemigo: Clave
    opcional: Booleano = False
    ruta: Ruta = ""
    dialogo: Enlace = None


class Vecino(Esquema):
    nombre: Rotulo
    figura: Figura
    lugar: Ruta
    dialogo: Clave


class Opcion(Esquema):
    texto: Frase
    sigue: Enlace = None


class Dialogo(Esquema):
    clave: Clave
    texto: Frase
    opciones: Annotated[list[Opcion], Field(max_length=4)] = []
    revela: Booleano = False
    duelo: Booleano = False


class Etapa(Contenido):
    orden: Annotated[Entero, entre(1, 999)]
    lugar: Prosa = ""
    epoca: Annotated[str, una_de(lambda: dict(arte.epocas()))]
    modo: Annotated[str, una_de(lambda: MODOS)]
    nivel: Nivel
    introduccion: Prosa = ""
    objetivo: Prosa = ""
    desenlace: Prosa = ""
    mapa: list[Texto] = []
    encuentros: Annotated[list[Encuentro], Field(max_length=MAXIMO_DE_ENCUENTROS)]
    vecinos: Annotated[list[Vecino], Field(max_length=30)] = []
    dialogos: Annotated[list[Dialogo], Field(max_length=200)] = []

    @field_validator("mapa", mode="before")
    @classmethod
    def _en_filas(cls, mapa: Any) -> Any:
        return mapa.split() if isinstance(mapa, str) else mapa

    @field_validator("mapa")
    @classmethod
    def _dibujable(cls, filas: list[str]) -> list[str]:
        filas = [fila.strip() for fila in filas]
        if filas:
            Mapa(filas)
        return filas

    @model_validator(mode="after")
    def _jugable(self) -> Self:
        rival = next((e for e in self.encuentros if not e.opcional), None)
        if rival is None:
            raise ValueError(SIN_RIVAL)
        self._comprobar_dialogos(rival)
        if self.modo != "camara":
            self._comprobar_lugares()
        return self

    def _comprobar_dialogos(self, rival: Encuentro) -> None:
        sin_repetir(dialogo.clave for dialogo in self.dialogos)
        dialogos = {dialogo.clave: dialogo for dialogo in self.dialogos}
        for clave in (
            *(encuentro.dialogo for encuentro in self.encuentros),
            *(vecino.dialogo for vecino in self.vecinos),
            *(opcion.sigue for dialogo in self.dialogos for opcion in dialogo.opciones),
        ):
            if clave and clave not in dialogos:
                salida = sugerir(clave, dialogos, "Añádelo a los diálogos.")
                raise ValueError(f"No existe el diálogo {citar(clave)}. {salida}")
        posibles = [rival.dialogo] if rival.dialogo else []
        for clave in posibles:
            siguientes = {opcion.sigue for opcion in dialogos[clave].opciones if opcion.sigue}
            posibles.extend(siguientes.difference(posibles))
        if (posibles or self.modo == "dialogo") and not any(dialogos[c].duelo for c in posibles):
            raise ValueError(
                f"Hablar con {citar(rival.enemigo)} no lleva al duelo. Dale un diálogo que "
                'llegue a una frase con "duelo": true.'
            )

    def _comprobar_lugares(self) -> None:
        if not self.mapa:
            raise ValueError("Falta el mapa. Solo una etapa con cámara puede ir sin él.")
        mapa = Mapa(self.mapa)
        rutas = [(e.enemigo, leer_ruta(e.ruta)) for e in self.encuentros]
        vecinos = [(vecino.nombre, leer_ruta(vecino.lugar)) for vecino in self.vecinos]
        for nombre, lugares in vecinos:
            if len(lugares) != 1:
                raise ValueError(f"{citar(nombre)} necesita un lugar, y solo uno, como 3,4.")
        alcanzables = mapa.alcanzables(frozenset(lugares[0] for _, lugares in vecinos))
        for nombre, ruta in rutas + vecinos:
            _comprobar_ruta(nombre, ruta, mapa, alcanzables)
        if self.modo == "zona" and alcanzables.isdisjoint(mapa.lugares(ZONA)):
            raise ValueError(f"El mapa necesita una zona de duelo ({ZONA}) a la que se llegue.")


def _comprobar_ruta(nombre: str, ruta: list[Lugar], mapa: Mapa, alcanzables: set[Lugar]) -> None:
    if not ruta:
        raise ValueError(f"Falta el lugar de {citar(nombre)} en el mapa. Ponle una ruta, como 3,4.")
    for x, y in recorrido(ruta):
        if (x, y) == mapa.salida:
            raise ValueError(f"{citar(nombre)} pisa la salida del jugador, en {x},{y}. Muévelo.")
        if (x, y) not in alcanzables:
            raise ValueError(
                f"{citar(nombre)} pasa por {x},{y}, adonde no se puede llegar andando. "
                "Muévelo o abre un camino."
            )
