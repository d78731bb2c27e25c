"""A day's route: its twist, its rivals, the six that it lends, and who else may enter. Pure."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from random import Random
from statistics import mean

from entrenadores.fichas import TIPOS, Catalogo, FichaDeEspecie
from entrenadores.reglas import NIVEL_MAXIMO, TAMANO_DE_EQUIPO, Ejemplar
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import PALABRAS_DEL_JUEGO

DIFICULTADES = ("facil", "normal", "normal", "normal", "normal", "dificil", "dificil")
ETAPAS = len(DIFICULTADES)
PRESTADOS = 6
# How far each stage's rivals are above the mean of the lent, in the sum of base statistics.
VENTAJAS = (-20, 0, 15, 30, 50, 132, 162)
# The day's ceiling lies between these shares of the catalogue, which leaves stronger rivals above.
BANDA = (0.42, 0.77)
# One of the lent sets the ceiling. The rest are about this far below it, so a collection helps.
HOLGURA = 100
# Teams are drawn from this many neighbours in strength.
VECINAS_DE_PRESTAMO = 12
VECINAS_DE_RIVAL = 12
# A twist needs this many species that fit it.
MINIMO_PARA_UN_GIRO = 12


class Giro(StrEnum):
    NINGUNO = "ninguno"
    TIPO = "tipo"  # A team starts with Pokémon of the day's type.
    COMUNES = "comunes"  # A team starts with common Pokémon.
    GIMNASIO = "gimnasio"  # Each rival leads with one of the day's type.


_SORTEO_DE_GIROS = (*[Giro.NINGUNO] * 4, Giro.TIPO, Giro.COMUNES, Giro.GIMNASIO)


@dataclass(frozen=True, slots=True)
class Trazado:
    """It holds its own species, so no edit of the catalogue reaches a day that has begun."""

    dia: date
    giro: Giro
    tipo: str  # Empty unless the twist names one.
    prestados: tuple[str, ...]
    rivales: tuple[tuple[str, ...], ...]  # By stage, in the order in which they come out.
    catalogo: Catalogo  # Each species has its tactical moves as `movimientos`.

    @property
    def tope(self) -> int:
        return max(fuerza(self.catalogo.especies[nombre]) for nombre in self.prestados)

    @property
    def regla(self) -> str | None:
        """The twist, in a sentence."""
        tipo = PALABRAS_DEL_JUEGO.get(self.tipo, self.tipo)
        return {
            Giro.TIPO: f"Hoy se empieza solo con Pokémon de tipo {tipo}.",
            Giro.COMUNES: "Hoy se empieza solo con Pokémon comunes.",
            Giro.GIMNASIO: f"Hoy cada rival sale con un Pokémon de tipo {tipo}.",
        }.get(self.giro)

    def veto(self, especie: FichaDeEspecie) -> str | None:
        """Why a species of one's own may not start, to follow its name. None if it may."""
        if not _cumple(especie, self.giro, self.tipo):
            return f"no cumple la regla del día. {self.regla}"
        if fuerza(especie) > self.tope:
            return f"tiene {fuerza(especie)} de fuerza, y el tope de hoy es {self.tope}."
        return None

    def admitidos(self, coleccion: Collection[str]) -> list[str]:
        """Those of a collection that may start and are not lent, the strongest first."""
        suyas = (self.catalogo.especies.get(nombre) for nombre in set(coleccion))
        aptas = [e for e in suyas if e and e.nombre not in self.prestados and not self.veto(e)]
        return [e.nombre for e in sorted(aptas, key=lambda e: (-fuerza(e), e.nombre))]

    def ejemplares(self, especies: Sequence[str]) -> list[Ejemplar]:
        """As they fight. Their ids are their places, from 1."""
        fichas = (self.catalogo.especies[nombre] for nombre in especies)
        return [Ejemplar.de(ficha, NIVEL_MAXIMO, id) for id, ficha in enumerate(fichas, 1)]


def fuerza(especie: FichaDeEspecie) -> int:
    return especie.salud_base + especie.ataque_base + especie.defensa_base + especie.velocidad_base


def trazar(dia: date, catalogo: Catalogo) -> Trazado:
    """The same for the same date and catalogue."""
    tacticas = (replace(e.tactica(), movimientos_tacticos=()) for e in catalogo.especies.values())
    todas = [e for e in tacticas if any(movimiento.poder for movimiento in e.movimientos)]
    if len(todas) < PRESTADOS:
        raise ErrorDeJuego(
            "pocos_pokemon",
            f"La ruta necesita {PRESTADOS} especies con algún ataque, y el catálogo tiene "
            f"{len(todas)}. Avisa a un administrador.",
        )
    todas.sort(key=lambda especie: (fuerza(especie), especie.nombre))
    azar = Random(f"ruta {dia.isoformat()}")
    giro, tipo = _sortear_giro(todas, azar)
    aptas = [especie for especie in todas if _cumple(especie, giro, tipo)]
    puesto = max(PRESTADOS - 1, int(len(aptas) * azar.uniform(*BANDA)))
    estrella, debajo = aptas[puesto], aptas[:puesto]
    # Few species share a type, so their neighbours in strength lie far apart.
    vecinas = PRESTADOS if giro is Giro.TIPO else VECINAS_DE_PRESTAMO
    cercanas = _cercanas(debajo, fuerza(estrella) - HOLGURA, vecinas)
    prestados = [estrella, *azar.sample(cercanas, PRESTADOS - 1)]
    media = mean(map(fuerza, prestados))
    lideres = [e for e in todas if tipo in e.tipos] if giro is Giro.GIMNASIO else []
    rivales = [_rival(todas, lideres, media + ventaja, azar) for ventaja in VENTAJAS]
    return Trazado(
        dia,
        giro,
        tipo,
        tuple(especie.nombre for especie in prestados),
        tuple(tuple(especie.nombre for especie in equipo) for equipo in rivales),
        Catalogo({especie.nombre: especie for especie in todas}, catalogo.tabla),
    )


def _sortear_giro(todas: Sequence[FichaDeEspecie], azar: Random) -> tuple[Giro, str]:
    giro = azar.choice(_SORTEO_DE_GIROS)
    tipos = [t for t in TIPOS if sum(t in e.tipos for e in todas) >= MINIMO_PARA_UN_GIRO]
    if giro in (Giro.TIPO, Giro.GIMNASIO) and tipos:
        return giro, azar.choice(tipos)
    if giro is Giro.COMUNES and sum(e.rareza == "comun" for e in todas) >= MINIMO_PARA_UN_GIRO:
        return giro, ""
    return Giro.NINGUNO, ""


def _cumple(especie: FichaDeEspecie, giro: Giro, tipo: str) -> bool:
    if giro is Giro.TIPO:
        return tipo in especie.tipos
    return giro is not Giro.COMUNES or especie.rareza == "comun"


def _cercanas(
    especies: Sequence[FichaDeEspecie], buscada: float, cuantas: int
) -> list[FichaDeEspecie]:
    return sorted(especies, key=lambda especie: abs(fuerza(especie) - buscada))[:cuantas]


def _rival(
    todas: Sequence[FichaDeEspecie], lideres: Sequence[FichaDeEspecie], buscada: float, azar: Random
) -> list[FichaDeEspecie]:
    equipo = [azar.choice(_cercanas(lideres, buscada, TAMANO_DE_EQUIPO))] if lideres else []
    otras = [e for e in _cercanas(todas, buscada, VECINAS_DE_RIVAL) if e not in equipo]
    return equipo + azar.sample(otras, TAMANO_DE_EQUIPO - len(equipo))
