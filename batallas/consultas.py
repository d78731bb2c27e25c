"""Reading battles: those in progress, a trainer's history, and replays."""

from django.db.models import QuerySet

from batallas import balance, reglamentos
from batallas.models import Batalla, EnCurso, Participacion, Resultado
from batallas.motor import registro
from batallas.motor.estado import Desenlace, Motivo
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import FinalEnNodo
from nucleo.mensajes.mirar import BatallaListada, Cronica, LineaDeHistorial


def en_curso() -> list[BatallaListada]:
    filas = EnCurso.objects.order_by("pk").values_list(
        "pk",
        "batalla__jugador1",
        "batalla__jugador2",
        "nodo__nombre",
        "jugadas",
        "batalla__variante",
    )
    return [
        {
            "id_batalla": id,
            "jugadores": [uno, otro],
            "nodo": nodo,
            "variante": variante,
            "turno": registro.turnos_resueltos(jugadas) + 1,
        }
        for id, uno, otro, nodo, jugadas, variante in filas
    ]


def participaciones(entrenador_id: int) -> QuerySet[Participacion]:
    """Newest first, ready for `linea_de_historial`."""
    propias = balance.con_el_elo_anterior(Participacion.objects.filter(entrenador_id=entrenador_id))
    return propias.select_related("batalla__resultado").order_by("-fecha", "-batalla_id")


def linea_de_historial(participacion: Participacion) -> LineaDeHistorial:
    batalla = participacion.batalla
    resultado = batalla.resultado
    jugadores = batalla.jugador1, batalla.jugador2
    gano = resultado.ganador == jugadores[participacion.lado]
    return {
        "id_batalla": batalla.pk,
        "fecha": resultado.fecha.isoformat(timespec="seconds"),
        "rival": jugadores[1 - participacion.lado],
        "resultado": "victoria" if gano else "derrota" if resultado.ganador else "nula",
        "motivo": resultado.motivo,
        "turnos": resultado.turnos,
        "elo": participacion.elo,
        "variante": batalla.variante,
        "cambio_elo": balance.cambio_de_elo(participacion),
        "repetible": bool(batalla.instantanea),
    }


def desenlace_de(batalla: Batalla, resultado: Resultado) -> Desenlace:
    jugadores = [batalla.jugador1, batalla.jugador2]
    ganador = jugadores.index(resultado.ganador) if resultado.ganador else None
    return Desenlace(Motivo(resultado.motivo), ganador)


def cronica(batalla_id: int) -> Cronica:
    """Every turn so far, as a spectator sees it, rebuilt from the seed and the choices.

    `turnos[0]` is the opening position. `fin` is None while the battle is in progress.
    """
    # One query, so that a battle that settles meanwhile is seen either running or settled.
    batalla = Batalla.objects.filter(pk=batalla_id).select_related("resultado", "encurso").first()
    if batalla is None:
        raise ErrorDeJuego(
            "batalla_desconocida", f"No existe la batalla {batalla_id}. Mira: historial", 404
        )
    if not batalla.instantanea:
        raise ErrorDeJuego(
            "sin_repeticion",
            f"De la batalla {batalla_id} solo queda el resultado: se recuperó de battles.log. "
            "Lo verás en: historial",
            404,
        )
    resultado: Resultado | None = getattr(batalla, "resultado", None)
    jugadas = resultado.jugadas if resultado else batalla.encurso.jugadas
    instantanea = reglamentos.leer_instantanea(batalla.instantanea)
    presentador = reglamentos.de(instantanea).presentador(
        instantanea, (batalla.jugador1, batalla.jugador2)
    )
    pasos = list(reglamentos.repetir(instantanea, batalla.semilla, jugadas))
    fin: FinalEnNodo | None = None
    if resultado:
        final = presentador.final(pasos[-1][0], desenlace_de(batalla, resultado))
        fin = {**final, "nodo": resultado.nodo}
    return {
        "id_batalla": batalla.pk,
        "fecha": batalla.creada.isoformat(timespec="seconds"),
        "jugadores": list(presentador.jugadores),
        "variante": batalla.variante,
        "turnos": [
            {**presentador.vista_publica(estado), "sucesos": presentador.sucesos(sucesos)}
            for estado, sucesos in pasos
        ],
        "fin": fin,
    }
