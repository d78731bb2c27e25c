"""How a duel moves. `segundo` is always the time since it began."""

from dataclasses import replace
from fractions import Fraction
from hashlib import blake2b
from typing import Any

from duelos.reglas.duelo import Accion, Duelo, Estado, Lado, Motivo, Suceso
from duelos.reglas.personaje import Ataque, GolpeFuerte, Personaje, amortiguar, dano

SEGUNDOS_DE_DUELO = 180
SEGUNDOS_DE_TURNO = 20


def empezar(
    jugador: Personaje, rivales: tuple[Personaje, ...], semilla: str, *, revelado: bool = False
) -> Duelo:
    return _abrir(Duelo(semilla, jugador, rivales, jugador.vida, rivales[0].vida, revelado))


def al_dia(duelo: Duelo, segundo: float) -> Duelo:
    """Play out the time that has passed: the turns lost to idleness, then the time limit.

    The result is the same however often it is called, so no process has to keep a timer.
    """
    while duelo.en_curso:
        vence = duelo.reloj + SEGUNDOS_DE_TURNO
        if vence > segundo or vence >= SEGUNDOS_DE_DUELO:
            break
        duelo = _turno_enemigo(replace(duelo, reloj=vence), turno_perdido=True)
    if duelo.en_curso and segundo >= SEGUNDOS_DE_DUELO:
        ausente = bool(duelo.sucesos) and duelo.sucesos[-1].turno_perdido
        estado = Estado.VICTORIA if duelo.ventaja > 0 and not ausente else Estado.DERROTA
        return replace(duelo, estado=estado, motivo=Motivo.TIEMPO, reloj=SEGUNDOS_DE_DUELO)
    return duelo


def atacar(duelo: Duelo, ataque: Ataque, segundo: float) -> Duelo:
    """The player's attack and the enemy's answer, on a running duel that is `al_dia`."""
    golpe = dano(duelo.jugador, duelo.enemigo, ataque, _aleatorio(duelo))
    duelo = replace(_a_las(duelo, segundo), vida_enemigo=max(0, duelo.vida_enemigo - golpe))
    duelo = _anotar(duelo, Lado.JUGADOR, Accion.ATACAR, **_golpe(ataque, duelo.enemigo, golpe))
    if duelo.vida_enemigo > 0:
        return _turno_enemigo(duelo)
    siguiente = duelo.rival + 1
    if siguiente == len(duelo.rivales):
        return replace(duelo, estado=Estado.VICTORIA, motivo=Motivo.VIDA)
    vida = duelo.rivales[siguiente].vida
    return _abrir(replace(duelo, rival=siguiente, vida_enemigo=vida, seguidos=0, anunciado=False))


def defender(duelo: Duelo, segundo: float) -> Duelo:
    duelo = replace(_a_las(duelo, segundo), defendiendo=True)
    return _turno_enemigo(_anotar(duelo, Lado.JUGADOR, Accion.DEFENDER))


def rendirse(duelo: Duelo, segundo: float) -> Duelo:
    return replace(_a_las(duelo, segundo), estado=Estado.DERROTA, motivo=Motivo.RENDICION)


def _abrir(duelo: Duelo) -> Duelo:
    """An enemy steps in, and strikes first if it has the initiative."""
    propia, ajena = duelo.jugador.iniciativa, duelo.enemigo.iniciativa
    se_adelanta = ajena > propia or (ajena == propia and _dado(duelo, "iniciativa", 2) == 1)
    return _turno_enemigo(duelo) if se_adelanta else duelo


def _turno_enemigo(duelo: Duelo, *, turno_perdido: bool = False) -> Duelo:
    enemigo, fuerte = duelo.enemigo, duelo.enemigo.golpe_fuerte
    if fuerte and duelo.anunciado:
        return _recibir(replace(duelo, anunciado=False, seguidos=0), fuerte, turno_perdido)
    if fuerte and duelo.seguidos >= fuerte.tras:
        return _anotar(
            replace(duelo, anunciado=True),
            Lado.ENEMIGO,
            Accion.ANUNCIAR,
            ataque=fuerte.nombre,
            elemento=fuerte.elemento,
            turno_perdido=turno_perdido,
        )
    ataque = enemigo.ataques[_dado(duelo, "ataque", len(enemigo.ataques))]
    return _recibir(replace(duelo, seguidos=duelo.seguidos + 1), ataque, turno_perdido)


def _recibir(duelo: Duelo, ataque: Ataque, turno_perdido: bool) -> Duelo:
    golpe = dano(duelo.enemigo, duelo.jugador, ataque, _aleatorio(duelo))
    if duelo.defendiendo:
        golpe = amortiguar(golpe)
    duelo = _anotar(
        replace(duelo, vida_jugador=max(0, duelo.vida_jugador - golpe), defendiendo=False),
        Lado.ENEMIGO,
        Accion.ATACAR,
        defendido=duelo.defendiendo,
        turno_perdido=turno_perdido,
        **_golpe(ataque, duelo.jugador, golpe),
    )
    if duelo.vida_jugador == 0:
        return replace(duelo, estado=Estado.DERROTA, motivo=Motivo.VIDA)
    return duelo


def _golpe(ataque: Ataque, defensor: Personaje, golpe: int) -> dict[str, Any]:
    return {
        "dano": golpe,
        "ataque": ataque.nombre,
        "elemento": ataque.elemento,
        "efectividad": float(defensor.efectividad(ataque)),
        "fuerte": isinstance(ataque, GolpeFuerte),
    }


def _anotar(duelo: Duelo, quien: Lado, accion: Accion, **detalles: Any) -> Duelo:
    suceso = Suceso(quien, accion, duelo.rival, duelo.vida_jugador, duelo.vida_enemigo, **detalles)
    return replace(duelo, sucesos=(*duelo.sucesos, suceso))


def _a_las(duelo: Duelo, segundo: float) -> Duelo:
    # Another node's clock may be a little behind.
    return replace(duelo, reloj=max(duelo.reloj, segundo))


def _aleatorio(duelo: Duelo) -> Fraction:
    return Fraction(85 + _dado(duelo, "aleatorio", 16), 100)


def _dado(duelo: Duelo, para: str, caras: int) -> int:
    """A hash of the seed and the step: every node rolls alike, and no roll gives away the next."""
    resumen = blake2b(f"{duelo.semilla}:{len(duelo.sucesos)}:{para}".encode(), digest_size=8)
    return int.from_bytes(resumen.digest()) % caras
