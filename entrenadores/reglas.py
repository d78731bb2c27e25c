"""Statistics, experience, evolution and Elo. Pure."""

from dataclasses import dataclass

from entrenadores.fichas import Catalogo, FichaDeEspecie, FichaDeMovimiento
from nucleo.mensajes.pokemon import DatosDePokemon

MONEDAS_INICIALES = 100
ELO_INICIAL = 1000
ELO_K = 32
NIVEL_INICIAL = 10
NIVEL_MAXIMO = 50
FACTOR_CRECIMIENTO = 2
FACTOR_SALUD = 3
TAMANO_DE_EQUIPO = 3
MONEDAS_POR_LIBERAR = {"comun": 5, "raro": 15, "epico": 40}


@dataclass(frozen=True, slots=True)
class Ejemplar:
    """One Pokémon with its statistics worked out, independent of any later catalogue."""

    id: int
    especie: str
    tipos: tuple[str, ...]
    rareza: str
    nivel: int
    experiencia: int
    salud_maxima: int
    ataque: int
    defensa: int
    velocidad: int
    movimientos: tuple[FichaDeMovimiento, ...]
    evolucion_a: str | None
    nivel_evolucion: int | None

    @classmethod
    def de(cls, especie: FichaDeEspecie, nivel: int, id: int = 0, xp: int = 0) -> "Ejemplar":
        crecimiento = nivel * FACTOR_CRECIMIENTO
        return cls(
            id=id,
            especie=especie.nombre,
            tipos=especie.tipos,
            rareza=especie.rareza,
            nivel=nivel,
            experiencia=xp,
            salud_maxima=especie.salud_base + nivel * FACTOR_SALUD,
            ataque=especie.ataque_base + crecimiento,
            defensa=especie.defensa_base + crecimiento,
            velocidad=especie.velocidad_base + crecimiento,
            movimientos=especie.movimientos,
            evolucion_a=especie.evolucion_a,
            nivel_evolucion=especie.nivel_evolucion,
        )

    @property
    def fuerza(self) -> int:
        """The sum of its statistics, to rank Pokémon against each other."""
        return self.salud_maxima + self.ataque + self.defensa + self.velocidad

    def datos(self) -> DatosDePokemon:
        return {
            "id": self.id,
            "especie": self.especie,
            "tipos": list(self.tipos),
            "rareza": self.rareza,
            "nivel": self.nivel,
            "experiencia": self.experiencia,
            "salud_maxima": self.salud_maxima,
            "salud_actual": self.salud_maxima,
            "ataque": self.ataque,
            "defensa": self.defensa,
            "velocidad": self.velocidad,
            "movimientos": [movimiento.datos() for movimiento in self.movimientos],
            "evolucion_a": self.evolucion_a,
            "nivel_evolucion": self.nivel_evolucion,
        }


@dataclass(frozen=True, slots=True)
class Progreso:
    especie: FichaDeEspecie
    nivel: int
    experiencia: int
    evoluciones: tuple[str, ...]


def xp_requerida(nivel: int) -> int:
    """What it costs to go from `nivel` to the next."""
    return 50 + nivel * 25


def xp_total(nivel: int, experiencia: int) -> int:
    """All that a Pokémon would have gained since level 1."""
    return sum(map(xp_requerida, range(1, nivel))) + experiencia


def retroceder(nivel: int, experiencia: int, perdida: int) -> tuple[int, int]:
    """The level and experience that are left after losing XP."""
    experiencia -= perdida
    while experiencia < 0 and nivel > 1:
        nivel -= 1
        experiencia += xp_requerida(nivel)
    return nivel, max(0, experiencia)


def progresar(
    catalogo: Catalogo, especie: FichaDeEspecie, nivel: int, experiencia: int, ganada: int
) -> Progreso:
    """Apply gained XP: levels first, then every evolution that the new level allows."""
    experiencia += ganada
    while nivel < NIVEL_MAXIMO and experiencia >= xp_requerida(nivel):
        experiencia -= xp_requerida(nivel)
        nivel += 1
    # Remembering the forms ends an evolution loop that was written past the admin's validation.
    formas = [especie.nombre]
    while (
        ganada > 0
        and especie.evolucion_a
        and especie.evolucion_a not in formas
        and especie.nivel_evolucion is not None
        and nivel >= especie.nivel_evolucion
    ):
        especie = catalogo.especies[especie.evolucion_a]
        formas.append(especie.nombre)
    return Progreso(especie, nivel, experiencia if nivel < NIVEL_MAXIMO else 0, tuple(formas[1:]))


def puntos_de_elo(elo_ganador: int, elo_perdedor: int) -> int:
    """What the winner gains and the loser loses."""
    # Past 4,000 points the result no longer changes, and the power would overflow.
    diferencia = max(-4000, min(4000, elo_perdedor - elo_ganador))
    esperado: float = 1 / (1 + 10 ** (diferencia / 400))
    return round(ELO_K * (1 - esperado))
