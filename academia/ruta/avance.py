"""One attempt at a day's route: its team, its stages, its lives and its swaps. Pure."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from academia.ruta.trazado import ETAPAS, Trazado
from entrenadores.reglas import TAMANO_DE_EQUIPO
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, identificador, numero, sugerir

VIDAS = 3
MONEDAS_POR_ETAPA = 20
DIAS_QUE_CUENTAN = 3  # In a week's table.


@dataclass(frozen=True, slots=True)
class Avance:
    equipo: tuple[str, ...]  # Species. The first comes out first.
    etapa: int = 0  # Stages won.
    vidas: int = VIDAS
    puede_cambiar: bool = False  # From a win until a swap or the next battle.

    @property
    def terminado(self) -> bool:
        return self.etapa == ETAPAS or not self.vidas

    def sigue_a(self, otro: "Avance") -> bool:
        """Whether playing on from `otro` could lead here."""
        distinto = (self.etapa, self.vidas) != (otro.etapa, otro.vidas)
        adelante = self.etapa >= otro.etapa and self.vidas <= otro.vidas
        return distinto and adelante and not otro.terminado

    def para(self, trazado: Trazado) -> "Avance":
        """An imported attempt may name a species that this day lacks. A lent one stands in."""
        suplentes = (especie for especie in trazado.prestados if especie not in self.equipo)
        especies = trazado.catalogo.especies
        return replace(
            self, equipo=tuple(e if e in especies else next(suplentes) for e in self.equipo)
        )

    def ganar(self) -> "Avance":
        return replace(self, etapa=self.etapa + 1, puede_cambiar=self.etapa + 1 < ETAPAS)

    def perder(self) -> "Avance":
        return replace(self, vidas=self.vidas - 1)

    def combatir(self, primero: str | None = None) -> "Avance":
        """As the next battle starts, with `primero` in the lead."""
        lider = self.equipo[0] if primero is None else _uno_de(primero, self.equipo, "tu equipo")
        equipo = (lider, *(especie for especie in self.equipo if especie != lider))
        return replace(self, equipo=equipo, puede_cambiar=False)

    def ofrecidos(self, trazado: Trazado) -> list[str]:
        """Those just beaten that could join the team now."""
        vencidos = trazado.rivales[self.etapa - 1] if self.puede_cambiar else ()
        return [especie for especie in vencidos if especie not in self.equipo]

    def cambiar(self, trazado: Trazado, mio: str, suyo: str) -> "Avance":
        if not self.puede_cambiar:
            raise ErrorDeJuego(
                "sin_cambio", "Hay un solo cambio tras cada victoria. Continúa con: ruta seguir"
            )
        sale = _uno_de(mio, self.equipo, "tu equipo")
        entra = _uno_de(suyo, trazado.rivales[self.etapa - 1], "el equipo que venciste")
        if entra in self.equipo:
            raise ErrorDeJuego(
                "equipo_invalido",
                f"Ya llevas a {citar(suyo)}, y no se repiten especies. Elige otro, o: ruta seguir",
            )
        equipo = tuple(entra if especie == sale else especie for especie in self.equipo)
        return replace(self, equipo=equipo, puede_cambiar=False)


def lunes_de(dia: date) -> date:
    return dia - timedelta(days=dia.weekday())


def etapas_de_la_semana(por_dia: Iterable[int]) -> int:
    return sum(sorted(por_dia, reverse=True)[:DIAS_QUE_CUENTAN])


def empezar(trazado: Trazado, coleccion: Collection[str], escritos: Sequence[str]) -> Avance:
    """Each is a species, or the number of one that is lent."""
    equipo = tuple(
        _admitido(trazado, coleccion, escrito) for escrito in escritos[:TAMANO_DE_EQUIPO]
    )
    if not len(escritos) == len(set(equipo)) == TAMANO_DE_EQUIPO:
        raise ErrorDeJuego(
            "equipo_invalido",
            f"Elige {TAMANO_DE_EQUIPO} especies distintas, separadas por comas. Por ejemplo: "
            f"ruta empezar {','.join(trazado.prestados[:TAMANO_DE_EQUIPO])}",
        )
    return Avance(equipo)


def _admitido(trazado: Trazado, coleccion: Collection[str], escrito: str) -> str:
    if prestado := _buscar(escrito, trazado.prestados):
        return prestado
    nombre = identificador(escrito)
    if nombre not in coleccion:
        opciones = [*trazado.prestados, *trazado.admitidos(coleccion)]
        raise ErrorDeJuego(
            "fuera_de_ruta",
            f"{citar(escrito)} no se presta hoy ni está en tu colección. "
            + sugerir(escrito, opciones, "Mira cuáles valen con: ruta"),
        )
    especie = trazado.catalogo.especies.get(nombre)
    veto = trazado.veto(especie) if especie else "no podía combatir cuando empezó la ruta de hoy."
    if veto:
        raise ErrorDeJuego("fuera_de_ruta", f"{citar(escrito)} {veto} Mira cuáles valen con: ruta")
    return nombre


def _buscar(escrito: str, especies: Sequence[str]) -> str | None:
    """By name, or by its place from 1."""
    if (nombre := identificador(escrito)) in especies:
        return nombre
    puesto = numero(escrito)
    return especies[puesto - 1] if puesto and 1 <= puesto <= len(especies) else None


def _uno_de(escrito: str, especies: Sequence[str], donde: str) -> str:
    if especie := _buscar(escrito, especies):
        return especie
    raise ErrorDeJuego(
        "fuera_de_ruta", f"{citar(escrito)} no está en {donde}. {sugerir(escrito, especies)}"
    )
