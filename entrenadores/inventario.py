"""A trainer's Pokémon: finding them by name or id, listing them, and releasing them."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from entrenadores import catalogo, monedero, senales
from entrenadores.models import Pokemon
from entrenadores.reglas import MONEDAS_POR_LIBERAR, TAMANO_DE_EQUIPO, Ejemplar
from nucleo import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.coleccion import EspecieDePokedex
from nucleo.mensajes.cuenta import ResumenDeInventario
from nucleo.nombres import citar, identificador, numero, sugerir

ORDENES: dict[str, Callable[[Ejemplar], Any]] = {
    "id": lambda p: p.id,
    "reciente": lambda p: -p.id,
    "nivel": lambda p: (-p.nivel, -p.experiencia, p.id),
    "especie": lambda p: (p.especie, -p.nivel, p.id),
    "rareza": lambda p: (-MONEDAS_POR_LIBERAR[p.rareza], p.especie, p.id),
    "fuerza": lambda p: (-p.fuerza, p.id),
}


def de(entrenador_id: int, ids: Sequence[int] | None = None) -> list[Ejemplar]:
    """All of a trainer's Pokémon, or those of `ids` that they still own, by id."""
    if ids is not None and not ids:
        return []
    filtro = f"AND id IN ({sql.huecos(ids)})" if ids else ""
    filas = sql.filas(
        "SELECT especie_id, nivel, id, experiencia FROM entrenadores_pokemon"
        f" WHERE entrenador_id = %s {filtro} ORDER BY id",
        *(entrenador_id, *(ids or ())),
    )
    especies = catalogo.vigente().por_id
    return [Ejemplar.de(especies[especie], nivel, id, xp) for especie, nivel, id, xp in filas]


def mejores(todos: Sequence[Ejemplar]) -> list[Ejemplar]:
    return sorted(todos, key=ORDENES["fuerza"])[:TAMANO_DE_EQUIPO]


def resumen(entrenador_id: int) -> ResumenDeInventario:
    todos = de(entrenador_id)
    return {
        "total": len(todos),
        "especies": len({pokemon.especie for pokemon in todos}),
        "mejores": [{"id": p.id, "especie": p.especie, "nivel": p.nivel} for p in mejores(todos)],
    }


def elegir(todos: Sequence[Ejemplar], nombres: Sequence[str], dueno: str = "") -> list[Ejemplar]:
    """One distinct Pokémon for each name. `dueno` is set when they are someone else's.

    Ids are resolved first, so that `pidgey,#12` never spends #12 on `pidgey`.
    """
    elegidos: dict[int, Ejemplar] = {}
    for puesto, nombre in sorted(enumerate(nombres), key=lambda par: numero(par[1]) is None):
        id, especie = numero(nombre), identificador(nombre)
        copias = [p for p in todos if p.id == id or p.especie == especie]
        if not copias:
            raise _no_lo_tiene(todos, nombre, dueno)
        libres = [pokemon for pokemon in copias if pokemon not in elegidos.values()]
        if not libres:
            causa = f"#{id} está repetido" if id else f"Solo tienes {len(copias)} de {especie}"
            raise ErrorDeJuego(
                "pokemon_repetido", f"{causa}. Elige Pokémon distintos; mira: inventario"
            )
        elegidos[puesto] = min(libres, key=ORDENES["nivel"])
    return [elegidos[puesto] for puesto in range(len(nombres))]


def pokedex(entrenador_id: int) -> list[EspecieDePokedex]:
    copias = Counter(pokemon.especie for pokemon in de(entrenador_id))
    return [
        {
            "numero": especie.numero,
            "especie": especie.nombre,
            "tipos": list(especie.tipos),
            "rareza": especie.rareza,
            "copias": copias[especie.nombre],
        }
        for especie in catalogo.vigente().especies.values()
    ]


def liberar(entrenador_id: int, nombre: str) -> tuple[Ejemplar, int]:
    """The Pokémon released, and the new balance."""
    todos = de(entrenador_id)
    (pokemon,) = elegir(todos, [nombre])
    senales.antes_de_soltar.send(Pokemon, entrenador_id=entrenador_id, ejemplar=pokemon)
    if len(todos) <= TAMANO_DE_EQUIPO:
        raise ErrorDeJuego(
            "pocos_pokemon",
            f"Te quedarías con menos de {TAMANO_DE_EQUIPO} Pokémon, los que pide un equipo. "
            "Consigue más antes; mira: tienda",
        )
    Pokemon.objects.filter(pk=pokemon.id).delete()
    pago = MONEDAS_POR_LIBERAR[pokemon.rareza]
    return pokemon, monedero.pagar(entrenador_id, pago, "liberar", str(pokemon.id))


def _no_lo_tiene(todos: Sequence[Ejemplar], nombre: str, dueno: str) -> ErrorDeJuego:
    if dueno:
        causa, mirar = f"{dueno} no tiene", f"Mira los suyos con: inventario de={dueno}"
    elif todos:
        causa, mirar = "No tienes", "Mira los tuyos con: inventario"
    else:
        causa, mirar = "No tienes", "Aún no tienes ninguno; escribe: abrir_sobre ultimo"
    especies = [] if numero(nombre) is not None else [pokemon.especie for pokemon in todos]
    return ErrorDeJuego(
        "pokemon_desconocido", f"{causa} a {citar(nombre)}. {sugerir(nombre, especies, mirar)}"
    )
