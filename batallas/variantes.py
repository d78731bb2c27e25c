"""The ways to play a battle: each is a ruleset and a way to get the teams. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from batallas.motor.estado import Instantanea
from batallas.motor.parejas import FUERZA_POR_NIVEL
from batallas.motor.registro import recortar
from batallas.reglamentos import CLASICO, TACTICO, Reglamento
from batallas.tactica.prestamo import repartir
from entrenadores.fichas import Catalogo, FichaDeEspecie
from entrenadores.reglas import NIVEL_MAXIMO, Ejemplar
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.reglas import CUALQUIERA, DatosDeVariante
from nucleo.nombres import identificador, una_de


@dataclass(frozen=True, slots=True)
class Variante:
    nombre: str
    descripcion: str
    reglamento: Reglamento[Any]
    nivel: int | None = None  # Everyone's. With None, each Pokémon plays at its own.
    presta: bool = False  # The server lends the Pokémon, so a player needs none.

    @property
    def tactica(self) -> bool:
        return self.reglamento is TACTICO

    def datos(self) -> DatosDeVariante:
        return {
            "nombre": self.nombre,
            "descripcion": self.descripcion,
            "tactica": self.tactica,
            "prestada": self.presta,
            "nivel": self.nivel,
        }

    def exigir_nombrada(self, escrita: str | None, orden: str) -> None:
        """Before `orden` takes a player in. An old client names none, and has no tactical rules."""
        if escrita is None:
            consiente = not self.tactica
        else:
            consiente = identificador(escrita) == CUALQUIERA or leer(escrita) is self
        if not consiente:
            raise ErrorDeJuego(
                "otra_variante",
                f"Se juega en la variante {self.nombre}. {self.descripcion} Si tu programa la "
                f"conoce, escribe: {orden} variante={self.nombre}",
            )

    def fuerza(self, catalogo: Catalogo, equipo: Sequence[Ejemplar]) -> int:
        """Of a team as it would play."""
        return sum(p.fuerza + FUERZA_POR_NIVEL * p.nivel for p in self._ajustar(catalogo, equipo))

    def preparar(
        self,
        catalogo: Catalogo,
        uno: Sequence[Ejemplar],
        otro: Sequence[Ejemplar],
        azar: Random,
    ) -> Instantanea:
        """The snapshot for these teams, given as owned. A variant that lends ignores them."""
        prestados: tuple[Ejemplar, ...] = ()
        niveles: tuple[tuple[int, ...], ...] = ()
        if self.presta:
            especies = enumerate(repartir(catalogo, azar), 1)
            prestados = tuple(self._ejemplar(especie, id) for id, especie in especies)
        elif self.nivel:
            niveles = tuple(tuple(p.nivel for p in equipo) for equipo in (uno, otro))
        uno, otro = self._ajustar(catalogo, uno), self._ajustar(catalogo, otro)
        tabla = catalogo.tabla_tactica if self.tactica else catalogo.tabla
        return Instantanea(
            (tuple(uno), tuple(otro)),
            recortar(tabla, (*uno, *otro, *prestados)),
            self.reglamento.formato,
            self.nombre,
            niveles,
            prestados,
        )

    def _ajustar(self, catalogo: Catalogo, equipo: Sequence[Ejemplar]) -> Sequence[Ejemplar]:
        if self.presta:
            return ()
        if self.nivel is None:
            return equipo
        return [self._ejemplar(catalogo.especies[p.especie], p.id, p.experiencia) for p in equipo]

    def _ejemplar(self, especie: FichaDeEspecie, id: int, xp: int = 0) -> Ejemplar:
        especie = especie.tactica() if self.tactica else especie
        return Ejemplar.de(especie, self.nivel or NIVEL_MAXIMO, id, xp)


CLASICA = Variante(
    "clasica", "Tus tres Pokémon, cada uno a su nivel. Todo ataque acierta.", CLASICO
)
NIVELADA = Variante(
    "nivelada", "Como la clásica, pero todos juegan al nivel 50.", CLASICO, NIVEL_MAXIMO
)
TACTICA = Variante(
    "tactica",
    "Tus tres al nivel 50, con precisión, prioridad, condiciones, etapas y curas.",
    TACTICO,
    NIVEL_MAXIMO,
)
ESPEJO = Variante(
    "espejo",
    "Reglas tácticas con seis Pokémon prestados, los mismos para los dos: cada uno elige tres.",
    TACTICO,
    NIVEL_MAXIMO,
    presta=True,
)
VARIANTES = {variante.nombre: variante for variante in (CLASICA, NIVELADA, TACTICA, ESPEJO)}


def leer(texto: str) -> Variante:
    """The variant that someone typed, or a refusal that names them."""
    return VARIANTES[una_de("variante", texto, VARIANTES)]
