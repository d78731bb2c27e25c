"""The API's answers, as its OpenAPI page shows them. A field that is not here is not sent."""

from typing import Literal

from ninja import Field, Schema

from laberintos.reglas.juego import Fase, Resultado

_PAR = "Los pasos de la solución más corta. null si no tiene o no se pudo calcular."
_GANABLE = "false si ya no hay salida. null si no se sabe, o si la partida terminó."
_LABERINTO = "null si ya no está publicado."


class LaberintoPublicado(Schema):
    id: int
    nombre: str
    imagen: str
    descripcion: str


class AccionNombrada(Schema):
    id: int
    nombre: str


class AccionDeHabitacion(AccionNombrada):
    tipo: Literal["ir", "agarrar", "usar", "salir"]


class Habitacion(Schema):
    id: int
    nombre: str
    imagen: str
    inicial: bool
    final: bool
    acciones: list[AccionDeHabitacion] = Field(description="Nunca las que siguen bloqueadas.")


class ObjetoDeInventario(Schema):
    id: int
    nombre: str
    descripcion: str


class HabitacionVisitada(Schema):
    id: int
    puertas: list[int] = Field(description="Las habitaciones a las que se puede ir desde ella.")


class Partida(Schema):
    id_partida: int
    id_laberinto: int | None = Field(description=_LABERINTO)
    laberinto: str
    estado: Fase
    habitacion_actual: int
    descripcion: str = Field(description="La de la habitación actual.")
    habitaciones: list[Habitacion]
    inventario: list[ObjetoDeInventario]
    capacidad: int
    mapa: list[HabitacionVisitada]
    pasos: int
    par: int | None = Field(description=_PAR)
    ganable: bool | None = Field(description=_GANABLE)


class PartidaJugada(Partida):
    resultado: Resultado
    mensaje: str
    premio: int = Field(description="Las monedas que paga la primera huida de cada laberinto.")


class PartidaDelHistorial(Schema):
    id_partida: int | None = Field(description="null si la base de datos se rehízo después.")
    id_laberinto: int | None = Field(description=_LABERINTO)
    laberinto: str
    estado: Fase
    pasos: int
    par: int | None = Field(description=_PAR)
    fecha: str


class Pista(Schema):
    ganable: bool | None = Field(description=_GANABLE)
    accion: AccionNombrada | None = Field(description="La acción que conviene ahora.")
    tirar: AccionNombrada | None = Field(description="O el objeto que hay que tirar antes.")
    faltan: int | None = Field(description="Los pasos que quedan, como mínimo.")
    mensaje: str
