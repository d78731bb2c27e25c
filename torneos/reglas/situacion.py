"""Where one player stands in a tournament, and how to tell them."""

from datetime import datetime
from enum import StrEnum

from torneos.reglas import presencia
from torneos.reglas.arbitro import FALTAS_PARA_RETIRAR, SEGUNDOS_PARA_LLEGAR, en_antesala
from torneos.reglas.cuadro import (
    Cruce,
    Cuadro,
    Estado,
    Fase,
    Jugador,
    Motivo,
    Pausa,
    Plaza,
    Sistema,
)
from torneos.reglas.presencia import Disponibilidad


class Situacion(StrEnum):
    INSCRITO = "inscrito"
    POR_JUGAR = "por_jugar"
    JUGANDO = "jugando"
    DESCANSA = "descansa"
    ESPERANDO = "esperando"
    ELIMINADO = "eliminado"
    RETIRADO = "retirado"
    AUSENTE = "ausente"
    EXPULSADO = "expulsado"
    FIN = "fin"


def situacion_de(cuadro: Cuadro, jugador: int) -> Situacion:
    plaza, cruce = cuadro.jugadores[jugador].plaza, cruce_actual(cuadro, jugador)
    if plaza is Plaza.EXPULSADO:
        return Situacion.EXPULSADO
    if cuadro.estado.cerrado:
        return Situacion.FIN
    if cuadro.eliminado(jugador):
        return Situacion.ELIMINADO
    if plaza is not Plaza.ACTIVO:
        return Situacion(plaza.value)
    if cuadro.estado is Estado.INSCRIPCION:
        return Situacion.INSCRITO
    if cruce and cruce.abierto:
        return Situacion.JUGANDO if cruce.fase is Fase.JUGANDO else Situacion.POR_JUGAR
    return Situacion.DESCANSA if cruce and cruce.otro is None else Situacion.ESPERANDO


def cruce_actual(cuadro: Cuadro, jugador: int) -> Cruce | None:
    """Their latest, if it is of this round."""
    suyos = cuadro.cruces_de[jugador]
    return suyos[-1] if suyos and suyos[-1].ronda == cuadro.ronda else None


def rival_de(cuadro: Cuadro, jugador: int) -> Jugador | None:
    cruce = cruce_actual(cuadro, jugador)
    rival = cruce.rival_de(jugador) if cruce and cruce.abierto else None
    return cuadro.jugadores[rival] if rival else None


def explicar(cuadro: Cuadro, jugador: int, disponible: Disponibilidad, ahora: datetime) -> str:
    """It names no command, so that it serves a page as well as a console."""
    situacion, rival = situacion_de(cuadro, jugador), rival_de(cuadro, jugador)
    if situacion is Situacion.FIN:
        cancelado = cuadro.estado is Estado.CANCELADO
        return "El torneo se canceló." if cancelado else "El torneo terminó."
    if situacion is Situacion.RETIRADO and cuadro.sistema is Sistema.ELIMINATORIA:
        return "Dejaste el torneo. Si no vuelves antes de tu próximo cruce, lo pierdes."
    if situacion in _FRASES:
        return _FRASES[situacion]
    if cuadro.estado is Estado.PAUSADO:
        return explicar_la_pausa(cuadro, ahora)
    if rival and situacion is Situacion.JUGANDO:
        return f"Juegas contra {rival.rotulo}."
    if rival and (cruce := cruce_actual(cuadro, jugador)):
        enseguida = disponible.presente and en_antesala(cuadro, cruce, ahora)
        cuando = "Empieza enseguida." if enseguida else _que_falta(disponible)
        return f"Te toca contra {rival.rotulo}. {cuando}"
    if situacion is Situacion.DESCANSA:
        return "Esta ronda descansas, y sumas un punto."
    return _entre_batallas(cuadro, jugador, ahora)


def explicar_la_pausa(cuadro: Cuadro, ahora: datetime) -> str:
    if cuadro.pausado_por is Pausa.RONDA:
        return "El torneo está en pausa hasta la próxima ronda."
    if cuadro.pausado_por is not Pausa.AUSENCIAS:
        return "El torneo está en pausa."
    hasta = "vuelvan" if presencia.los_espera(cuadro, ahora) else "lo diga quien lo organiza"
    return f"El torneo está en pausa porque se fue más de la mitad. Seguirá cuando {hasta}."


_FRASES = {
    Situacion.INSCRITO: "Estás dentro. Cuando empiece, tus batallas se abrirán solas.",
    Situacion.ELIMINADO: "Quedaste fuera del cuadro.",
    Situacion.RETIRADO: "Dejaste el torneo. Si vuelves, conservas tus puntos.",
    Situacion.AUSENTE: f"Faltaste a {FALTAS_PARA_RETIRAR} batallas seguidas y ya no se te "
    "empareja. Si vuelves, conservas tus puntos.",
    Situacion.EXPULSADO: "Quien organiza el torneo te ha quitado de él.",
}


def _que_falta(disponible: Disponibilidad) -> str:
    plazo = f"{SEGUNDOS_PARA_LLEGAR} segundos"
    if disponible is Disponibilidad.OCUPADO:
        return f"Tienes {plazo} para terminar tu otra batalla o rendirte en ella."
    if disponible is Disponibilidad.SIN_EQUIPO:
        return f"Tienes {plazo} para reunir tres Pokémon."
    return f"Si no llega en {plazo}, ganas."


def _entre_batallas(cuadro: Cuadro, jugador: int, ahora: datetime) -> str:
    cruce = cruce_actual(cuadro, jugador)
    if cuadro.sistema is Sistema.CONTINUO:
        despues = "Jugarás en cuanto haya un rival libre."
        if not cuadro.empareja_mas(ahora):
            despues = "Se acabó el tiempo: espera a que terminen las últimas batallas."
    elif cuadro.ronda == cuadro.rondas:
        despues = "Es la última ronda: espera el resultado."
    else:
        despues = "Espera a la próxima ronda."
    if cruce is None or cruce.motivo in (Motivo.BATALLA, Motivo.NULA):
        return despues
    como = "Ganaste tu cruce" if cruce.ganador == jugador else "No sumas en tu cruce"
    causa = "una ausencia" if cruce.motivo is Motivo.AUSENCIA else "decisión de quien organiza"
    return f"{como} por {causa}. {despues}"
