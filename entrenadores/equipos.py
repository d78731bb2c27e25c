"""Saved teams, and the one that is loaded for the next battle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import orjson

from entrenadores import ejemplo, inventario, rotulos, sentencias
from entrenadores.models import Entrenador, Equipo
from entrenadores.reglas import TAMANO_DE_EQUIPO, Ejemplar
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.equipos import DatosDeEquipo, MiembroDeEquipo
from nucleo.nombres import (
    citar,
    como_se_escribio,
    enumerar,
    identificador,
    limpiar,
    para_teclear,
    sugerir,
)

MAXIMO_DE_NOMBRE = 24
MAXIMO_DE_EQUIPOS = 100


@dataclass(frozen=True)
class Plantilla:
    """A team as it stands: the members still owned, in order, and those that are gone."""

    nombre: str | None
    pokemon: list[Ejemplar]
    faltan: list[MiembroDeEquipo]
    escrito: str = ""  # Its name as it was typed. Only a team with a gap needs it.

    def exigir_completa(self) -> list[Ejemplar]:
        if self.faltan:
            hueco = enumerar(
                f"{rotulos.rotulo(falta['especie'])} #{falta['id']}" for falta in self.faltan
            )
            nombre = self.escrito or self.nombre
            cual = f"Al equipo {nombre}" if nombre else "A tu equipo"
            orden = f"editar_equipo {para_teclear(nombre)}" if nombre else "seleccionar_equipo"
            raise ErrorDeJuego(
                "equipo_incompleto",
                f"{cual} le falta {hueco}, que ya no tienes. Arréglalo con: {orden} <p1,p2,p3>",
            )
        return self.pokemon

    def datos(self, cargado: bool) -> DatosDeEquipo:
        return {
            "nombre": self.nombre,
            "pokemon": [pokemon.datos() for pokemon in self.pokemon],
            "faltan": self.faltan,
            "completo": not self.faltan,
            "cargado": cargado,
        }


def listar(entrenador_id: int) -> list[DatosDeEquipo]:
    todos = inventario.de(entrenador_id, list(inventario.en_equipos(entrenador_id)))
    en_uso = _cargado(entrenador_id)[0]
    return [
        _plantilla(equipo.nombre, equipo.miembros, todos).datos(equipo.nombre == en_uso)
        for equipo in Equipo.objects.filter(entrenador_id=entrenador_id)
    ]


def nombres(entrenador_id: int, con: int | None = None) -> list[str]:
    """The names of a trainer's teams, or of those that hold the Pokémon `con`."""
    return [
        nombre
        for nombre, miembros in sentencias.equipos(entrenador_id)
        if con is None or any(miembro["id"] == con for miembro in orjson.loads(miembros))
    ]


def escritos(entrenador_id: int, nombres: Sequence[str]) -> list[str]:
    """Those teams' names as they were typed, for a message."""
    propios = rotulos.de_equipos(entrenador_id)
    return [propios.get(nombre, nombre) for nombre in nombres]


def crear(entrenador_id: int, escrito: str, lista: str) -> Plantilla:
    nombre, existentes = identificador(escrito), nombres(entrenador_id)
    if not 1 <= len(nombre) <= MAXIMO_DE_NOMBRE or "," in escrito or limpiar(escrito) != escrito:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"{citar(escrito)} no vale como nombre de equipo: usa de 1 a {MAXIMO_DE_NOMBRE} "
            "letras o cifras. Uso: crear_equipo <nombre> <p1,p2,p3>",
        )
    if nombre in existentes:
        (suyo,) = escritos(entrenador_id, [nombre])
        raise ErrorDeJuego(
            "equipo_duplicado",
            f"Ya tienes un equipo {suyo}. Elige otro nombre, o cámbialo con: "
            f"editar_equipo {para_teclear(suyo)} <p1,p2,p3>",
        )
    if len(existentes) >= MAXIMO_DE_EQUIPOS:
        raise ErrorDeJuego(
            "demasiados_equipos",
            f"Ya tienes {MAXIMO_DE_EQUIPOS} equipos. Quita alguno con: borrar_equipo <nombre>",
        )
    pokemon = _leer_lista(entrenador_id, lista)
    Equipo.objects.create(
        entrenador_id=entrenador_id,
        nombre=nombre,
        rotulo=como_se_escribio(escrito, nombre, identificador),
        miembros=_miembros(pokemon),
    )
    return Plantilla(nombre, pokemon, [])


def editar(entrenador_id: int, nombre: str, lista: str) -> tuple[Plantilla, bool]:
    """The team, and whether it is the loaded one, which follows the change."""
    equipo = _buscar(entrenador_id, nombre)
    plantilla = Plantilla(equipo.nombre, _leer_lista(entrenador_id, lista), [])
    equipo.miembros = _miembros(plantilla.pokemon)
    equipo.save(update_fields=["miembros"])
    if en_uso := equipo.nombre == _cargado(entrenador_id)[0]:
        _cargar(entrenador_id, plantilla)
    return plantilla, en_uso


def borrar(entrenador_id: int, nombre: str) -> str:
    """If it was loaded, its Pokémon stay loaded, without the name."""
    equipo = _buscar(entrenador_id, nombre)
    equipo.delete()
    Entrenador.objects.filter(pk=entrenador_id, nombre_cargado=equipo.nombre).update(
        nombre_cargado=""
    )
    return equipo.nombre


def usar(entrenador_id: int, nombre: str) -> Plantilla:
    equipo = _buscar(entrenador_id, nombre)
    plantilla = _plantilla_de(entrenador_id, equipo.nombre, equipo.miembros)
    plantilla.exigir_completa()
    return _cargar(entrenador_id, plantilla)


def seleccionar(entrenador_id: int, lista: str) -> Plantilla:
    return _cargar(entrenador_id, Plantilla(None, _leer_lista(entrenador_id, lista), []))


def cargado(entrenador_id: int) -> Plantilla | None:
    nombre, miembros = _cargado(entrenador_id)
    return _plantilla_de(entrenador_id, nombre or None, miembros) if miembros else None


def listos(entrenadores: Sequence[int]) -> set[int]:
    """Those of them who have a whole team loaded."""
    filas = sentencias.cargados(entrenadores)
    equipos = {id: [miembro["id"] for miembro in orjson.loads(texto)] for id, texto in filas}
    duenos = sentencias.duenos([pokemon for equipo in equipos.values() for pokemon in equipo])
    return {id for id, equipo in equipos.items() if {duenos.get(p) for p in equipo} == {id}}


def para_combatir(entrenador_id: int) -> tuple[list[Ejemplar], bool]:
    """The loaded team, or else the best three. The flag is true when they were picked here."""
    if plantilla := cargado(entrenador_id):
        return plantilla.exigir_completa(), False
    mejores = inventario.mejores_de(entrenador_id)
    if len(mejores) < TAMANO_DE_EQUIPO:
        raise ErrorDeJuego(
            "pocos_pokemon",
            f"Necesitas {TAMANO_DE_EQUIPO} Pokémon para combatir y tienes {len(mejores)}. "
            "Escribe: abrir_sobre ultimo",
        )
    return mejores, True


def _buscar(entrenador_id: int, nombre: str) -> Equipo:
    equipo = Equipo.objects.filter(
        entrenador_id=entrenador_id, nombre=identificador(nombre)
    ).first()
    if equipo is None:
        existentes = nombres(entrenador_id)
        si_no = (
            "Mira: listar_equipos" if existentes else "Crea uno: crear_equipo <nombre> <p1,p2,p3>"
        )
        salida = sugerir(nombre, escritos(entrenador_id, existentes), si_no)
        raise ErrorDeJuego("equipo_desconocido", f"No tienes un equipo {citar(nombre)}. {salida}")
    return equipo


def _leer_lista(entrenador_id: int, lista: str) -> list[Ejemplar]:
    pedidos = [nombre.strip() for nombre in (lista.split(",") if "," in lista else lista.split())]
    pedidos = [nombre for nombre in pedidos if nombre]
    if len(pedidos) != TAMANO_DE_EQUIPO:
        raise ErrorDeJuego(
            "equipo_invalido",
            f"Un equipo lleva exactamente {TAMANO_DE_EQUIPO} Pokémon y escribiste {len(pedidos)}. "
            "Sepáralos con comas, como en: pikachu,pidgey,#12",
        )
    try:
        return inventario.buscar(entrenador_id, pedidos)
    except ErrorDeJuego as error:
        if not ejemplo.es_un_equipo(pedidos):
            raise
        raise ErrorDeJuego(error.codigo, f"{error.mensaje}\n{ejemplo.AVISO}") from None


def _miembros(pokemon: Sequence[Ejemplar]) -> list[MiembroDeEquipo]:
    return [{"id": uno.id, "especie": uno.especie} for uno in pokemon]


def _plantilla_de(
    entrenador_id: int, nombre: str | None, miembros: list[MiembroDeEquipo]
) -> Plantilla:
    propios = inventario.de(entrenador_id, [m["id"] for m in miembros])
    plantilla = _plantilla(nombre, miembros, propios)
    if nombre and plantilla.faltan:
        return replace(plantilla, escrito=escritos(entrenador_id, [nombre])[0])
    return plantilla


def _plantilla(
    nombre: str | None, miembros: list[MiembroDeEquipo], propios: list[Ejemplar]
) -> Plantilla:
    por_id = {pokemon.id: pokemon for pokemon in propios}
    presentes = [por_id[miembro["id"]] for miembro in miembros if miembro["id"] in por_id]
    return Plantilla(nombre, presentes, [m for m in miembros if m["id"] not in por_id])


def _cargado(entrenador_id: int) -> tuple[str, list[MiembroDeEquipo]]:
    nombre, miembros = sentencias.cargado(entrenador_id)
    return nombre, orjson.loads(miembros)


def _cargar(entrenador_id: int, plantilla: Plantilla) -> Plantilla:
    Entrenador.objects.filter(pk=entrenador_id).update(
        cargado=_miembros(plantilla.pokemon), nombre_cargado=plantilla.nombre or ""
    )
    return plantilla
