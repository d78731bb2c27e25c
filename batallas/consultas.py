"""Reading battles: those in progress, a trainer's history, and replays."""

import threading
from collections.abc import Sequence

from django.db.models import QuerySet

from batallas import balance, reglamentos
from batallas.models import Batalla, EnCurso, Participacion, Resultado
from batallas.motor import registro
from batallas.motor.estado import Desenlace, Motivo, Posicion
from batallas.tactica.sucesos import Suceso
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import FinalEnNodo
from nucleo.mensajes.mirar import BatallaListada, Cronica, LineaDeHistorial, TurnoPublico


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
        "proposito": batalla.proposito,
        "cambio_elo": balance.cambio_de_elo(participacion),
        "anulada": resultado.anulada,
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
    return Cronista(batalla_id).leer()


class Cronista:
    """One battle's `cronica`, kept up to date: a read plays only the turns that are new."""

    def __init__(self, batalla_id: int) -> None:
        self.batalla_id = batalla_id
        self._cerrojo = threading.Lock()
        self._cronica: Cronica | None = None

    def leer(self) -> Cronica:
        """The same object for as long as nothing changes, so do not edit it."""
        with self._cerrojo:
            batalla, antes = repetible(self.batalla_id), self._cronica
            jugadores = [batalla.jugador1, batalla.jugador2]
            if antes and antes["jugadores"] == jugadores:
                turnos = list(antes["turnos"])
            else:
                instantanea = reglamentos.leer_instantanea(batalla.instantanea)
                reglamento = reglamentos.de(instantanea)
                self._presentador = reglamento.presentador(instantanea, jugadores)
                self._estado: Posicion = reglamento.inicial(instantanea)
                antes, turnos = None, [self._contar(self._estado, [])]
            resultado: Resultado | None = getattr(batalla, "resultado", None)
            jugadas = resultado.jugadas if resultado else batalla.encurso.jugadas
            pasos = list(reglamentos.continuar(self._estado, batalla.semilla, jugadas))
            anulada = bool(resultado and resultado.anulada)
            como_estaba = antes and (bool(antes["fin"]), antes["anulada"])
            if antes and not pasos and como_estaba == (bool(resultado), anulada):
                return antes
            turnos += [self._contar(*paso) for paso in pasos]
            self._estado = pasos[-1][0] if pasos else self._estado
            fin: FinalEnNodo | None = None
            if resultado:
                final = self._presentador.final(self._estado, desenlace_de(batalla, resultado))
                fin = {**final, "nodo": resultado.nodo}
            self._cronica = {
                "id_batalla": batalla.pk,
                "fecha": batalla.creada.isoformat(timespec="seconds"),
                "jugadores": jugadores,
                "variante": batalla.variante,
                "proposito": batalla.proposito,
                "turnos": turnos,
                "fin": fin,
                "anulada": anulada,
            }
            return self._cronica

    def _contar(self, estado: Posicion, sucesos: Sequence[Suceso]) -> TurnoPublico:
        presentador = self._presentador
        return {**presentador.vista_publica(estado), "sucesos": presentador.sucesos(sucesos)}


def repetible(batalla_id: int) -> Batalla:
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
    return batalla
