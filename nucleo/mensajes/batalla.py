"""A battle, as one of its players sees it."""

from typing import Literal, NotRequired, TypedDict

from nucleo.mensajes.firma import Firma
from nucleo.mensajes.pokemon import DatosDePokemon, PokemonPublico
from nucleo.mensajes.sucesos import DatosDeSuceso


class LadoPropio(TypedDict):
    usuario: str
    activo: DatosDePokemon | None  # None in `fase` `equipo`.
    equipo: list[DatosDePokemon]
    # Under the tactical rules only, as in `LadoPublico`.
    puesto: NotRequired[int | None]
    restantes: NotRequired[int]
    protegio: NotRequired[bool]


class LadoPublico(TypedDict):
    usuario: str
    activo: DatosDePokemon | PokemonPublico | None  # Whole under the tactical rules.
    restantes: int  # How many stand, the active one included.
    # Under the tactical rules only.
    equipo: NotRequired[list[DatosDePokemon]]  # In `espejo`, those that have entered, by id.
    puesto: NotRequired[int | None]  # The active one's index in `equipo`.
    protegio: NotRequired[bool]  # It has just used protection, which would fail now.


class Opcion(TypedDict):
    """What one of the active Pokémon's moves would do to the rival's."""

    nombre: str
    efectividad: float
    dano_minimo: int
    dano_maximo: int
    precision: int
    # Under the tactical rules: the `causa` for which it would do nothing as things stand.
    fallaria: NotRequired[str | None]


class EnBanca(TypedDict):
    """One that could enter, and how its types match those of the rival's active Pokémon."""

    id: int
    especie: str
    inflige: float  # The effectiveness of its best attack.
    recibe: float  # That of the rival's best attack, or of its types if its moves are secret.


class Cabecera(TypedDict):
    """What the players and the spectators all see."""

    turno: int
    variante: str
    fase: str  # `equipo`, `accion` or `relevo`.
    # Under the tactical rules only.
    turnos_restantes: NotRequired[int]  # Of `fase` `accion`, until health decides.
    tabla: NotRequired[dict[str, dict[str, float]]]  # Attacker, then defender. Missing is 1.
    prestados: NotRequired[list[DatosDePokemon]]  # In `espejo`.


class Vista(Cabecera):
    """All that a player may know of the position. It is what a bot's `elegir` takes."""

    propio: LadoPropio
    rival: LadoPublico
    acciones: list[str]  # Every line that may be sent now. Empty while only the rival decides.
    opciones: list[Opcion]
    mas_veloz: str | None  # `propio` or `rival`. None for a tie, or outside `fase` `accion`.
    banca: list[EnBanca]


class Eleccion(TypedDict):
    accion: str  # `ataque`, `cambiar`, `pasar` or `elegir`.
    movimiento: NotRequired[str]
    pokemon: NotRequired[str]
    id_pokemon: NotRequired[int]
    equipo: NotRequired[list[str]]  # The species picked.


class DeBatalla(TypedDict):
    id_batalla: int


class AccionElegida(DeBatalla, Eleccion):
    turno: int


class VistaConSucesos(Vista):
    sucesos: list[DatosDeSuceso]  # Of the last resolved turn.


class Reloj(TypedDict):
    """Seconds left of the battle, and in each bank."""

    limite: float
    propio: float
    rival: float


class Tiempos(TypedDict):
    segundos: float  # Left to choose.
    reloj: NotRequired[Reloj]  # In a battle with a limit.
    # While a tournament has the clocks stopped: `pausa`, or `espera` for the rival to come back.
    parado: NotRequired[str]


class TurnoAbierto(DeBatalla, VistaConSucesos, Tiempos):
    pass


class BatallaEnCurso(TurnoAbierto):
    """Enough for a client that has just arrived."""

    nodo: str
    proposito: str  # `libre`, `practica`, `torneo` or `ruta`.
    tiempo_turno: int
    elegido: bool
    eleccion: Eleccion | None


class Final(TypedDict):
    """How it ended, which is public."""

    jugadores: list[str]
    ganador: str | None
    motivo: str  # `victoria`, `rendicion`, `abandono`, `tiempo` or `nula`.
    por: NotRequired[str]  # With `tiempo`, what decided it: `salud` or `reserva`.
    turnos: int
    sobrevivientes: list[PokemonPublico]
    variante: str


class FinalEnNodo(Final):
    nodo: str


class ProgresoDePokemon(TypedDict):
    id: int
    especie: str
    especie_anterior: str
    nivel: int
    nivel_anterior: int
    experiencia_anterior: int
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
    proposito: str
    sucesos: list[DatosDeSuceso]
    recompensa: Recompensa
    enlace: str


class EventoReloj(DeBatalla, Tiempos):
    evento: Literal["reloj"]
    turno: int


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
ELEGIR = Firma[AccionElegida]("elegir")
RENDIRSE = Firma[DeBatalla]("rendirse")
