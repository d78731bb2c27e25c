"""Saved teams, and the loaded one."""

from typing import TypedDict

from nucleo.mensajes.firma import Firma
from nucleo.mensajes.pokemon import DatosDePokemon


class MiembroDeEquipo(TypedDict):
    id: int
    especie: str


class DatosDeEquipo(TypedDict):
    nombre: str | None
    pokemon: list[DatosDePokemon]
    faltan: list[MiembroDeEquipo]
    completo: bool
    cargado: bool


class UnEquipo(TypedDict):
    equipo: DatosDeEquipo


class Equipos(TypedDict):
    equipos: list[DatosDeEquipo]


class EquipoBorrado(TypedDict):
    nombre: str


CREAR_EQUIPO = Firma[UnEquipo]("crear_equipo")
EDITAR_EQUIPO = Firma[UnEquipo]("editar_equipo")
USAR_EQUIPO = Firma[UnEquipo]("usar_equipo")
SELECCIONAR_EQUIPO = Firma[UnEquipo]("seleccionar_equipo")
LISTAR_EQUIPOS = Firma[Equipos]("listar_equipos")
BORRAR_EQUIPO = Firma[EquipoBorrado]("borrar_equipo")
