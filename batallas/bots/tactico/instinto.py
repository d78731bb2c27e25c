"""Rules of thumb, by which both sides play on in an imagined battle."""

from collections.abc import Sequence

from batallas.bots.tactico.boceto import Golpe, Luchador, admite
from batallas.tactica.estado import ATAQUE, DEFENSA
from entrenadores.fichas import TablaDeTipos

# A support move costs a turn, so it pays only in a duel that will last this many hits.
GOLPES_PARA_SUBIR = 3.2
GOLPES_PARA_ESTORBAR = 2.5
ETAPAS_SUFICIENTES = 2
# It heals below this share of its health, unless each hit takes as much.
SALUD_BAJA = 0.45


class Cruce:
    """What one fighter can do to another."""

    __slots__ = ("condicion", "cura", "escudo", "golpes", "mejor", "rapido", "subida")

    def __init__(self, propio: Luchador, rival: Luchador, tabla: TablaDeTipos) -> None:
        self.golpes = [
            Golpe(propio.pokemon, cual, rival.pokemon, tabla)
            for cual in range(len(propio.pokemon.movimientos))
        ]
        self.mejor = max(self.golpes, key=lambda golpe: (golpe.usos is None, golpe.medio))
        self.rapido: Golpe | None = None
        self.cura: Golpe | None = None
        self.condicion: Golpe | None = None
        self.subida: Golpe | None = None  # Of its attack.
        self.escudo: Golpe | None = None  # More defence for it, or less attack for the rival.
        for golpe in self.golpes:
            if golpe.dano and golpe.prioridad > 0 and not golpe.usos:
                self.rapido = golpe
            if golpe.dano or not golpe.precision or not golpe.efectos:
                continue
            efecto = golpe.efectos[0]
            cambio = efecto.clase, efecto.cual, efecto.cantidad > 0
            if efecto.clase == "curar":
                self.cura = golpe
            elif efecto.clase == "condicion":
                self.condicion = golpe
            elif cambio == ("etapa_propia", "ataque", True):
                self.subida = golpe
            elif cambio in (("etapa_propia", "defensa", True), ("etapa_rival", "ataque", False)):
                self.escudo = golpe


class Cruces(dict[tuple[Luchador, Luchador], Cruce]):
    """Each is worked out the first time that it is needed."""

    def __init__(self, tabla: TablaDeTipos) -> None:
        self.tabla = tabla

    def __missing__(self, pareja: tuple[Luchador, Luchador]) -> Cruce:
        cruce = self[pareja] = Cruce(*pareja, self.tabla)
        return cruce


def con_astucia(propio: Luchador, mio: Cruce, rival: Luchador, suyo: Cruce) -> Golpe:
    """Finish it off, heal, raise, inflict a status, or else hit hardest."""
    fuerza = propio.ataque / rival.defensa
    if mio.rapido and mio.rapido.medio * fuerza >= rival.salud:
        return mio.rapido
    da = mio.mejor.medio * fuerza
    recibe = suyo.mejor.medio * rival.ataque / propio.defensa
    primero = propio.velocidad > rival.velocidad
    if da >= rival.salud and (primero or recibe < propio.salud):
        return mio.mejor
    if (
        mio.cura
        and propio.salud < propio.maxima * SALUD_BAJA + (0 if primero else recibe)
        and recibe < propio.maxima * SALUD_BAJA
        and propio.le_queda(mio.cura)
    ):
        return mio.cura
    if recibe >= propio.salud and not primero and mio.rapido:
        return mio.rapido
    golpe = mio.condicion
    if (
        golpe
        and rival.salud > da * GOLPES_PARA_ESTORBAR
        and admite(rival, golpe.efectos[0].cual)
        and propio.le_queda(golpe)
    ):
        return golpe
    golpe = mio.subida
    if (
        golpe
        and propio.salud > recibe * GOLPES_PARA_SUBIR
        and propio.etapas[ATAQUE] < ETAPAS_SUFICIENTES
        and propio.le_queda(golpe)
    ):
        return golpe
    golpe = mio.escudo
    if (
        golpe
        and propio.salud > recibe * GOLPES_PARA_ESTORBAR
        and rival.salud > da * GOLPES_PARA_ESTORBAR
        and propio.etapas[DEFENSA] - rival.etapas[ATAQUE] < ETAPAS_SUFICIENTES
        and propio.le_queda(golpe)
    ):
        return golpe
    return mio.mejor


def relevo(
    cruces: Cruces, equipo: Sequence[Luchador], rival: Luchador, astuto: bool
) -> Luchador | None:
    """The one with the best attack or, with guile, the one that wins the exchange by most."""
    elegido, record = None, -1.0
    for luchador in equipo:
        if luchador.salud > 0:
            nota = cruces[luchador, rival].mejor.medio
            if astuto:
                nota *= luchador.ataque * luchador.salud / (1 + cruces[rival, luchador].mejor.medio)
            if nota > record:
                elegido, record = luchador, nota
    return elegido
