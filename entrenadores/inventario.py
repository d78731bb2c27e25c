"""A trainer's Pokémon: finding them by name or id, listing them, and releasing them.

Only `de` with no ids reads a whole account, so keep that off the event loop.
"""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Case, F, When

from entrenadores import catalogo, monedero, pokedex, senales, sentencias
from entrenadores.fichas import FichaDeEspecie
from entrenadores.models import Entrenador, Equipo, Pokemon
from entrenadores.reglas import (
    FACTOR_CRECIMIENTO,
    FACTOR_SALUD,
    MONEDAS_POR_LIBERAR,
    TAMANO_DE_EQUIPO,
    Ejemplar,
)
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.cuenta import ResumenDeInventario
from nucleo.nombres import citar, identificador, numero, sugerir

_FUERZA = (
    F("especie__salud_base")
    + F("especie__ataque_base")
    + F("especie__defensa_base")
    + F("especie__velocidad_base")
    + F("nivel") * (FACTOR_SALUD + 3 * FACTOR_CRECIMIENTO)
)
_VALOR = Case(*(When(especie__rareza=r, then=n) for r, n in MONEDAS_POR_LIBERAR.items()))
ORDENES: dict[str, tuple[Any, ...]] = {
    "id": ("id",),
    "reciente": ("-id",),
    "nivel": ("-nivel", "-experiencia", "id"),
    "especie": ("especie__nombre", "-nivel", "id"),
    "rareza": (_VALOR.desc(), "especie__nombre", "id"),
    "fuerza": (_FUERZA.desc(), "id"),
}


class Seleccion:
    """A trainer's Pokémon, filtered and sorted by the database. A slice reads only its own rows."""

    def __init__(
        self,
        entrenador_id: int,
        admite: Callable[[FichaDeEspecie], bool] | None = None,
        orden: str = "id",
    ) -> None:
        filas = Pokemon.objects.filter(entrenador_id=entrenador_id)
        if admite:
            especies = filter(admite, catalogo.vigente().especies.values())
            filas = filas.filter(especie_id__in=[especie.id for especie in especies])
        self._filas = filas.order_by(*ORDENES[orden])

    def __len__(self) -> int:
        return self._filas.count()

    def __getitem__(self, tramo: slice) -> list[Ejemplar]:
        return _ejemplares(list(self._filas.values_list(*sentencias.COLUMNAS_DE_POKEMON)[tramo]))


def de(entrenador_id: int, ids: Sequence[int]) -> list[Ejemplar]:
    """Those of `ids` that the trainer still owns, by id."""
    return _ejemplares(sentencias.pokemon_con_id(entrenador_id, ids)) if ids else []


def cuantos(entrenador_id: int) -> int:
    return sentencias.cuantos_pokemon(entrenador_id)


def una_por_especie(entrenador_id: int) -> list[Ejemplar]:
    """The best copy of each species that the trainer has, by id."""
    return _ejemplares(sentencias.uno_por_especie(entrenador_id))


def copias(entrenador_id: int, especie: str, cuantas: int) -> list[Ejemplar]:
    """Up to that many copies of a species, the best first."""
    return _copias(entrenador_id, especie, cuantas, mejores=True)


def mejores(todos: Sequence[Ejemplar]) -> list[Ejemplar]:
    return sorted(todos, key=lambda p: (-p.fuerza, p.id))[:TAMANO_DE_EQUIPO]


def mejores_de(entrenador_id: int) -> list[Ejemplar]:
    return _mejores_de(entrenador_id, una_por_especie(entrenador_id))


def _mejores_de(entrenador_id: int, por_especie: Sequence[Ejemplar]) -> list[Ejemplar]:
    """The best three, which can only be of the species of the three best copies."""
    especies = [pokemon.especie for pokemon in mejores(por_especie)]
    return mejores([p for e in especies for p in copias(entrenador_id, e, TAMANO_DE_EQUIPO)])


def resumen(entrenador_id: int) -> ResumenDeInventario:
    por_especie = una_por_especie(entrenador_id)
    return {
        "total": cuantos(entrenador_id),
        "especies": len(por_especie),
        "mejores": [
            {"id": p.id, "especie": p.especie, "nivel": p.nivel}
            for p in _mejores_de(entrenador_id, por_especie)
        ],
    }


def buscar(entrenador_id: int, nombres: Sequence[str], dueno: str = "") -> list[Ejemplar]:
    """`elegir`, among only the Pokémon that those names could mean."""
    candidatos: set[Ejemplar] = set()
    for nombre in nombres:
        id = numero(nombre)
        hallados = de(entrenador_id, [] if id is None else [id])
        hallados += copias(entrenador_id, identificador(nombre), len(nombres))
        if not hallados:
            raise _no_lo_tiene(una_por_especie(entrenador_id), nombre, dueno)
        candidatos.update(hallados)
    return elegir(list(candidatos), nombres, dueno)


def sobrante(entrenador_id: int, nombre: str) -> Ejemplar:
    """The one to give away. A species' name picks the spare: in no team, and lowest in level."""
    jugando = en_equipos(entrenador_id)
    peores = _copias(entrenador_id, identificador(nombre), len(jugando) + 1, mejores=False)
    return min(peores or buscar(entrenador_id, [nombre]), key=lambda pokemon: pokemon.id in jugando)


def en_equipos(entrenador_id: int) -> set[int]:
    """The ids in the trainer's saved teams, and in the loaded one."""
    equipos = [
        *Equipo.objects.filter(entrenador_id=entrenador_id).values_list("miembros", flat=True),
        *Entrenador.objects.filter(pk=entrenador_id).values_list("cargado", flat=True),
    ]
    return {miembro["id"] for miembros in equipos for miembro in miembros}


def elegir(todos: Sequence[Ejemplar], nombres: Sequence[str], dueno: str = "") -> list[Ejemplar]:
    """One distinct Pokémon for each name. `dueno` is set when they are someone else's.

    Ids are resolved first, so that `pidgey,#12` never spends #12 on `pidgey`.
    """
    elegidos: dict[int, Ejemplar] = {}
    for puesto, nombre in sorted(enumerate(nombres), key=lambda par: numero(par[1]) is None):
        id, especie = numero(nombre), identificador(nombre)
        posibles = [p for p in todos if p.id == id or p.especie == especie]
        if not posibles:
            raise _no_lo_tiene(todos, nombre, dueno)
        libres = [pokemon for pokemon in posibles if pokemon not in elegidos.values()]
        if not libres:
            causa = f"#{id} está repetido" if id else f"Solo tienes {len(posibles)} de {especie}"
            raise ErrorDeJuego(
                "pokemon_repetido", f"{causa}. Elige Pokémon distintos; mira: inventario"
            )
        elegidos[puesto] = min(libres, key=lambda p: (-p.nivel, -p.experiencia, p.id))
    return [elegidos[puesto] for puesto in range(len(nombres))]


def liberar(entrenador_id: int, nombre: str) -> tuple[Ejemplar, int]:
    """The Pokémon released, and the new balance."""
    pokemon = sobrante(entrenador_id, nombre)
    senales.antes_de_soltar.send(Pokemon, entrenador_id=entrenador_id, ejemplar=pokemon)
    if not Pokemon.objects.filter(entrenador_id=entrenador_id)[TAMANO_DE_EQUIPO:].exists():
        raise ErrorDeJuego(
            "pocos_pokemon",
            f"Te quedarías con menos de {TAMANO_DE_EQUIPO} Pokémon, los que pide un equipo. "
            "Consigue más antes; mira: tienda",
        )
    Pokemon.objects.filter(pk=pokemon.id).delete()
    pokedex.recordar(entrenador_id, [pokemon.especie])
    pago = MONEDAS_POR_LIBERAR[pokemon.rareza]
    return pokemon, monedero.pagar(entrenador_id, pago, "liberar", str(pokemon.id))


def _copias(entrenador_id: int, especie: str, cuantas: int, *, mejores: bool) -> list[Ejemplar]:
    if (ficha := catalogo.vigente().especies.get(especie)) is None:
        return []
    return _ejemplares(sentencias.copias(entrenador_id, ficha.id, cuantas, mejores=mejores))


def _ejemplares(filas: Sequence[sql.Fila]) -> list[Ejemplar]:
    especies = catalogo.vigente().por_id
    return [Ejemplar.de(especies[especie], nivel, id, xp) for especie, nivel, id, xp in filas]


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
