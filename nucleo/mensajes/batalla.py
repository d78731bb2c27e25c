"""A battle, as one of its players sees it."""

from typing import Literal, NotRequired, TypedDict

from nucleo.mensajes.firma import Firma
from nucleo.mensajes.pokemon import DatosDePokemon, PokemonPublico
from nucleo.mensajes.sucesos import DatosDeSuceso


class LadoPropio(TypedDict):
    usuario: str
    activo: DatosDePokemon
    equipo: list[DatosDePokemon]


class LadoPublico(TypedDict):
    usuario: str
    activo: PokemonPublico
    restantes: int  # How many stand, the active one included.


class Opcion(TypedDict):
    """What one of the active Pokémon's moves would do to the rival's."""

    nombre: str
    efectividad: float
    dano_minimo: int
    dano_maximo: int


class Vista(TypedDict):
    """All that a player may know of the position. It is what a bot's `elegir` takes."""

    turno: int
    propio: LadoPropio
    rival: LadoPublico
    opciones: list[Opcion]


class Eleccion(TypedDict):
    accion: str  # `ataque`, `cambiar` or `pasar`.
    movimiento: NotRequired[str]
    pokemon: NotRequired[str]
    id_pokemon: NotRequired[int]


class DeBatalla(TypedDict):
    id_batalla: int


class AccionElegida(DeBatalla, Eleccion):
    turno: int


class TurnoAbierto(DeBatalla, Vista):
    segundos: float  # Left to choose.
    sucesos: list[DatosDeSuceso]  # Of the last resolved turn.


class BatallaEnCurso(TurnoAbierto):
    """Enough for a client that has just arrived."""

    nodo: str
    tiempo_turno: int
    elegido: bool
    eleccion: Eleccion | None


class Final(TypedDict):
    """How it ended, which is public."""

    jugadores: list[str]
    ganador: str | None
    motivo: str  # `victoria`, `rendicion`, `abandono` or `nula`.
    turnos: int
    sobrevivientes: list[PokemonPublico]


class FinalEnNodo(Final):
    nodo: str


class ProgresoDePokemon(TypedDict):
    id: int
    especie: str
    especie_anterior: str
    nivel: int
    nivel_anterior: int
    experiencia: int
    evoluciones: list[str]


class Recompensa(TypedDict):
    monedas: int
    saldo: int
    elo: int  # The change.
    elo_nuevo: int
    xp: int
    pokemon: list[ProgresoDePokemon]
    sin_premio: str | None  # Why a battle with a winner paid nothing.


class EventoInicio(BatallaEnCurso):
    evento: Literal["inicio"]


class EventoEstado(BatallaEnCurso):
    evento: Literal["estado"]


class EventoTurno(TurnoAbierto):
    evento: Literal["turno"]


class EventoFin(DeBatalla, FinalEnNodo):
    evento: Literal["fin"]
    sucesos: list[DatosDeSuceso]
    recompensa: Recompensa
    enlace: str


class EventoReloj(DeBatalla):
    evento: Literal["reloj"]
    turno: int
    segundos: float


class EventoAusente(DeBatalla):
    evento: Literal["ausente"]
    jugador: str
    segundos: float


class EventoRegreso(DeBatalla):
    evento: Literal["regreso"]
    jugador: str


ATAQUE = Firma[AccionElegida]("ataque")
CAMBIAR = Firma[AccionElegida]("cambiar")
PASAR = Firma[AccionElegida]("pasar")
RENDIRSE = Firma[DeBatalla]("rendirse")
