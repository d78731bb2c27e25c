"""A sketch of the tactical rules, for imagining battles several times faster than they run.

It changes its fighters in place, tells no events and does not round. A test holds it to the real
rules, roll for roll.
"""

from collections.abc import Sequence

from batallas.tactica.azar import Azar, Dados
from batallas.tactica.dano import al_rival, con_etapa, dano, factor_de_tipo
from batallas.tactica.efectos import TIPOS_INMUNES
from batallas.tactica.estado import ETAPA_MAXIMA, SIN_ETAPAS, Marcas
from batallas.tactica.movimiento import DOCEAVOS_DE_DESPERTAR, DOCEAVOS_DE_PARALISIS
from batallas.tactica.turno import DESGASTE
from entrenadores.fichas import ETAPAS, TablaDeTipos
from entrenadores.reglas import Ejemplar

_POR_ETAPA = {n: con_etapa(840, n) / 840 for n in range(-ETAPA_MAXIMA, ETAPA_MAXIMA + 1)}
_TIRADA_MEDIA = 92.5


class Golpe:
    """One move against one rival, with all that does not change worked out."""

    __slots__ = (
        *("al_rival", "cual", "dano", "efectos", "medio"),
        *("precision", "prioridad", "umbral", "usos"),
    )

    def __init__(self, propio: Ejemplar, cual: int, rival: Ejemplar, tabla: TablaDeTipos) -> None:
        movimiento = propio.movimientos[cual]
        factor = factor_de_tipo(tabla, movimiento, rival)
        self.cual, self.prioridad, self.usos = cual, movimiento.prioridad, movimiento.usos
        self.al_rival = al_rival(movimiento)
        self.precision = movimiento.precision if factor else 0
        self.dano = dano(propio, rival, movimiento, factor, 100) / 100  # For each point rolled.
        self.medio = self.dano * _TIRADA_MEDIA * self.precision / 100
        self.efectos = [
            efecto
            for efecto in movimiento.efectos
            if efecto.clase != "condicion" or TIPOS_INMUNES[efecto.cual].isdisjoint(rival.tipos)
        ]
        self.umbral = max([efecto.probabilidad for efecto in self.efectos], default=0)


class Luchador:
    """`ataque`, `defensa` and `velocidad` already count its stages and its status."""

    __slots__ = (
        *("ataque", "condicion", "defensa", "dormido", "equipo", "etapas", "gastados"),
        *("inicio", "maxima", "pokemon", "protegido", "protegio", "salud", "velocidad"),
    )
    ataque: float
    defensa: float
    velocidad: int

    def __init__(
        self,
        pokemon: Ejemplar,
        salud: int,
        marcas: Marcas,
        etapas: tuple[int, ...] = SIN_ETAPAS,
        protegio: bool = False,
    ) -> None:
        self.pokemon, self.maxima = pokemon, pokemon.salud_maxima
        self.equipo: Sequence[Luchador] = ()
        self.protegido = False
        self.condicion, self.dormido, self.gastados = marcas
        self.salud: float = salud
        self.etapas, self.protegio = etapas, protegio
        self.recalcular()
        self.inicio = (salud, *marcas, etapas, protegio, self.ataque, self.defensa, self.velocidad)

    def reiniciar(self) -> None:
        (
            self.salud,
            self.condicion,
            self.dormido,
            self.gastados,
            self.etapas,
            self.protegio,
            self.ataque,
            self.defensa,
            self.velocidad,
        ) = self.inicio

    def retirar(self) -> None:
        self.etapas, self.protegio = SIN_ETAPAS, False
        self.recalcular()

    def recalcular(self) -> None:
        ataque, defensa, velocidad = self.etapas
        self.ataque = _POR_ETAPA[ataque] / (2 if self.condicion == "quemadura" else 1)
        self.defensa = _POR_ETAPA[defensa]
        rapidez = con_etapa(self.pokemon.velocidad, velocidad)
        self.velocidad = rapidez // 2 if self.condicion == "paralisis" else rapidez

    def le_queda(self, golpe: Golpe) -> bool:
        return golpe.usos is None or self.gastados[golpe.cual] < golpe.usos


def jugar_turno(
    uno: Luchador, mio: Golpe | None, otro: Luchador, suyo: Golpe | None, azar: Azar
) -> None:
    """Any switch has been made already, and that side's move is None."""
    desempate, (mis_dados, sus_dados) = azar
    ventaja = (mio.prioridad - suyo.prioridad if mio and suyo else 0) or (
        uno.velocidad - otro.velocidad
    )
    if ventaja < 0 or (not ventaja and desempate):
        uno, mio, mis_dados, otro, suyo, sus_dados = otro, suyo, sus_dados, uno, mio, mis_dados
    uno.protegido = otro.protegido = False
    uno.protegio = _usar(uno, mio, otro, mis_dados) if mio else False
    otro.protegio = _usar(otro, suyo, uno, sus_dados) if suyo and otro.salud > 0 else False
    if uno.condicion in DESGASTE:
        uno.salud -= uno.maxima // DESGASTE[uno.condicion]
    if otro.condicion in DESGASTE:
        otro.salud -= otro.maxima // DESGASTE[otro.condicion]


def _usar(propio: Luchador, golpe: Golpe, rival: Luchador, dados: Dados) -> bool:
    """Whether it tried to protect itself."""
    porcentaje, precision, tirada_de_efecto, tirada_de_condicion = dados
    if propio.condicion == "sueno":
        if tirada_de_condicion >= DOCEAVOS_DE_DESPERTAR[propio.dormido]:
            propio.dormido += 1
            return False
        propio.condicion = None
    elif propio.condicion == "paralisis" and tirada_de_condicion < DOCEAVOS_DE_PARALISIS:
        return False
    if golpe.usos:
        gastados = list(propio.gastados)
        gastados[golpe.cual] += 1
        propio.gastados = tuple(gastados)
    if precision >= golpe.precision or (golpe.al_rival and (rival.protegido or rival.salud <= 0)):
        return False
    quitado = golpe.dano * porcentaje * propio.ataque / rival.defensa
    if quitado > rival.salud:
        quitado = rival.salud
    rival.salud -= quitado
    return tirada_de_efecto < golpe.umbral and _efectos(
        propio, golpe, rival, quitado, tirada_de_efecto
    )


def _efectos(propio: Luchador, golpe: Golpe, rival: Luchador, quitado: float, tirada: int) -> bool:
    for efecto in golpe.efectos:
        if tirada >= efecto.probabilidad:
            continue
        clase = efecto.clase
        if clase == "retroceso":
            propio.salud -= quitado * efecto.cantidad / 100
        elif clase == "curar" or clase == "drenar":
            total = propio.maxima if clase == "curar" else quitado
            propio.salud = min(propio.maxima, propio.salud + total * efecto.cantidad / 100)
        elif clase == "condicion":
            if admite(rival, efecto.cual):
                rival.condicion, rival.dormido = efecto.cual, 0
                rival.recalcular()
        elif clase == "proteger":
            propio.protegido = not propio.protegio
            return True
        else:
            quien = propio if clase == "etapa_propia" else rival
            etapas, cual = list(quien.etapas), ETAPAS.index(efecto.cual)
            etapas[cual] = max(-ETAPA_MAXIMA, min(ETAPA_MAXIMA, etapas[cual] + efecto.cantidad))
            quien.etapas = tuple(etapas)
            quien.recalcular()
    return False


def admite(luchador: Luchador, condicion: str) -> bool:
    if luchador.condicion:
        return False
    return condicion != "sueno" or not any(
        otro.condicion == "sueno" and otro.salud > 0 for otro in luchador.equipo
    )
