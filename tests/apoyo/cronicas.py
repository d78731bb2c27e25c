"""Battles written straight into the database by the pure engine, for the pages that read them."""

from batallas import reglamentos
from batallas.models import Batalla, EnCurso, Participacion, Resultado
from batallas.motor import registro
from batallas.motor.estado import Desenlace, Motivo
from entrenadores.models import Entrenador
from entrenadores.reglas import Ejemplar
from pokebatalla.bots.catalogo import leer_catalogo

EQUIPOS = (("charmander", "pikachu", "geodude"), ("bulbasaur", "squirtle", "pidgey"))
SEMILLA = "0123456789abcdef0123456789abcdef"


def empezar(jugadores=("ana", "luis"), equipos=EQUIPOS, jugadas="", niveles=(10, 10)):
    """A running battle. `jugadas` is its log, two letters a turn."""
    catalogo = leer_catalogo()
    uno, otro = (
        [Ejemplar.de(catalogo.especies[especie], nivel) for especie in equipo]
        for equipo, nivel in zip(equipos, niveles, strict=True)
    )
    batalla = Batalla.objects.create(
        jugador1=jugadores[0],
        jugador2=jugadores[1],
        instantanea=registro.escribir_instantanea(registro.fotografiar(uno, otro, catalogo.tabla)),
        semilla=SEMILLA,
    )
    EnCurso.objects.create(batalla=batalla, jugadas=jugadas)
    return batalla


def terminar(batalla, se_rinde=None, elo=None):
    """Settle it: by a surrender, or with both sides using their first move to the end."""
    instantanea = reglamentos.leer_instantanea(batalla.instantanea)
    jugadas = EnCurso.objects.get(pk=batalla.pk).jugadas
    estado = reglamentos.reconstruir(instantanea, SEMILLA, jugadas).estado
    while se_rinde is None and not estado.desenlace:
        jugadas += "11"
        estado = reglamentos.reconstruir(instantanea, SEMILLA, jugadas).estado
    desenlace = estado.desenlace or Desenlace(Motivo.RENDICION, 1 - se_rinde)
    jugadores = batalla.jugador1, batalla.jugador2
    Resultado.objects.create(
        batalla=batalla,
        ganador="" if desenlace.ganador is None else jugadores[desenlace.ganador],
        motivo=desenlace.motivo.value,
        duracion=60,
        turnos=estado.turno - 1,
        jugadas=jugadas,
    )
    EnCurso.objects.filter(pk=batalla.pk).delete()
    for entrenador in Entrenador.objects.filter(username__in=jugadores):
        lado = jugadores.index(entrenador.username)
        Participacion.objects.create(entrenador=entrenador, batalla=batalla, lado=lado, elo=elo)
    return batalla
