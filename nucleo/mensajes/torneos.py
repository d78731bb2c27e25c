"""Tournaments: their standings and rounds, and where each player stands."""

from typing import Literal, TypedDict

from nucleo.mensajes.firma import Firma


class ResumenDeTorneo(TypedDict):
    id_torneo: int
    nombre: str
    sistema: str  # `suizo`, `eliminatoria` or `continuo`.
    variante: str
    estado: str  # `inscripcion`, `en_curso`, `pausado`, `terminado` or `cancelado`.
    organizador: str | None
    grupo: str | None
    inscritos: int
    ronda: int  # 0 before the first.
    total_rondas: int | None  # None in `continuo`, and until the start if it is left to choose.
    minutos: int | None  # In `continuo`.
    tiempo_turno: int
    pausa: int
    limite: int  # Seconds for each battle, or 0.
    liga: bool  # It pauses after every round.
    pausado_por: str | None  # `organizador`, `ronda` or `ausencias`, while `pausado`.
    pausa_pedida: bool  # It pauses after this round.
    enlace: str
    # In the replies to `torneo` and `crear_torneo`, it has the pass that a group's page needs.
    proyector: str


class FilaDeTorneo(TypedDict):
    puesto: int
    usuario: str
    puntos: int
    desempate: int  # The sum of their rivals' points.
    victorias: int
    derrotas: int
    plaza: str  # `activo`, `eliminado`, `retirado`, `ausente` or `expulsado`.


class DatosDeCruce(TypedDict):
    cruce: int  # Its number in the tournament.
    mesa: int  # In a bracket, tables 2n and 2n + 1 feed table n of the next round.
    jugadores: list[str]  # One, for a bye.
    ganador: str | None
    id_batalla: int | None
    terminada: bool
    # `batalla`, `nula`, `descanso`, `ausencia`, `expulsion`, `corregido`, `anulado` or
    # `interrumpido`. None until it is decided.
    motivo: str | None


class LugarEnTorneo(TypedDict):
    # `inscrito`, `por_jugar`, `jugando`, `descansa`, `esperando`, `eliminado`, `retirado`,
    # `ausente`, `expulsado` or, once the tournament has closed, `fin`.
    situacion: str
    puesto: int
    puntos: int
    rival: str | None  # While `por_jugar` or `jugando`.
    mensaje: str
    consejo: str  # What to type in a console about it. May be empty.


class MarchaDeTorneo(ResumenDeTorneo):
    segundos: float | None  # To the next round, or in `continuo` to the last pairing.
    en_juego: list[DatosDeCruce]
    podio: list[FilaDeTorneo]  # Empty until it has finished.


class DatosDeTorneo(MarchaDeTorneo):
    rondas: list[list[DatosDeCruce]]
    clasificacion: list[FilaDeTorneo]
    fin_de_ronda: float | None  # Seconds until the last running battle reaches its limit.
    como_mucho: float | None  # Seconds to the end at the latest, with no pause and no fault.
    motivo_de_pausa: str | None  # A sentence, while `pausado`.
    tu: LugarEnTorneo | None
    diriges: bool


class Torneos(TypedDict):
    torneos: list[ResumenDeTorneo]
    tuyo: int | None  # The open one that the caller is playing in.


class EventoTorneo(MarchaDeTorneo, LugarEnTorneo):
    evento: Literal["torneo"]


CREAR_TORNEO = Firma[ResumenDeTorneo]("crear_torneo")
TORNEOS = Firma[Torneos]("torneos")
TORNEO = Firma[DatosDeTorneo]("torneo")
UNIRSE_TORNEO = Firma[ResumenDeTorneo]("unirse_torneo")
SALIR_TORNEO = Firma[ResumenDeTorneo]("salir_torneo")
INICIAR_TORNEO = Firma[ResumenDeTorneo]("iniciar_torneo")
PAUSAR_TORNEO = Firma[ResumenDeTorneo]("pausar_torneo")
DECIDIR_TORNEO = Firma[ResumenDeTorneo]("decidir_torneo")
TERMINAR_TORNEO = Firma[ResumenDeTorneo]("terminar_torneo")
CANCELAR_TORNEO = Firma[ResumenDeTorneo]("cancelar_torneo")
RENOMBRAR_TORNEO = Firma[ResumenDeTorneo]("renombrar_torneo")


class CambioDeJugador(ResumenDeTorneo):
    usuario: str


class Correccion(ResumenDeTorneo):
    corregido: DatosDeCruce


EXPULSAR_TORNEO = Firma[CambioDeJugador]("expulsar_torneo")
READMITIR_TORNEO = Firma[CambioDeJugador]("readmitir_torneo")
CORREGIR_TORNEO = Firma[Correccion]("corregir_torneo")
