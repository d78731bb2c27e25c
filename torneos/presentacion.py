"""A tournament as the messages and the pages give it."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils import timezone

from batallas.partida import mandos
from nucleo.mensajes.torneos import (
    DatosDeCruce,
    DatosDeTorneo,
    FilaDeTorneo,
    LugarEnTorneo,
    MarchaDeTorneo,
    ResumenDeTorneo,
)
from nucleo.protocolo import ya_escrita
from torneos import consultas, sondeo
from torneos.models import Inscrito, Torneo
from torneos.reglas import arbitro, horario, situacion
from torneos.reglas.clasificacion import Fila, clasificar
from torneos.reglas.cuadro import Cruce, Estado, Fase, Plaza
from torneos.reglas.presencia import Disponibilidad
from torneos.reglas.situacion import Situacion

ABIERTOS_EN_LISTA, CERRADOS_EN_LISTA = 50, 10
_VIGENCIA_DE_LOS_RELOJES = timedelta(seconds=0.5)


class Retrato:
    """One reading of a tournament, and all that is worked out from it."""

    def __init__(self, torneo: Torneo) -> None:
        self.torneo = torneo
        self.cuadro = consultas.cuadro_de(torneo)
        self._batallas: tuple[datetime | None, dict[int, mandos.Marcha]] = None, {}

    @cached_property
    def filas(self) -> dict[int, Fila]:
        """By player, in order of place."""
        return {fila.jugador: fila for fila in clasificar(self.cuadro)}

    def datos(
        self, entrenador_id: int = 0, *, con_rondas: bool = True, escritos: bool = False
    ) -> DatosDeTorneo:
        """As that trainer, or with 0 a visitor, sees it. It is shared, so do not edit it.

        With `escritos` its long parts come already encoded, and it serves only to be sent.
        """
        cuadro, ahora, lugar = self.cuadro, timezone.now(), None
        for jugador in cuadro.jugadores.values():
            if jugador.entrenador_id == entrenador_id:
                suya = sondeo.disponibles(self.torneo, [jugador.id])
                lugar = self.lugar(jugador.id, suya.get(jugador.id, Disponibilidad.FUERA), ahora)
        rondas: list[list[DatosDeCruce]] = []
        if con_rondas:
            rondas = self._rondas_escritas if escritos else self._rondas
        fin = max((m.segundos or 0.0 for m in self.batallas().values()), default=None)
        quedan, pausado = horario.como_mucho(cuadro, ahora, fin or 0), cuadro.pausado_por
        return {
            **self.marcha(ahora),
            "proyector": proyector(self.torneo, entrenador_id),
            "rondas": rondas,
            "clasificacion": self._clasificacion,
            "fin_de_ronda": fin if cuadro.limite else None,
            "como_mucho": quedan and round(quedan, 1),
            "motivo_de_pausa": situacion.explicar_la_pausa(cuadro, ahora) if pausado else None,
            "tu": lugar,
            "diriges": bool(entrenador_id) and consultas.dirige(entrenador_id, self.torneo),
        }

    def marcha(self, ahora: datetime) -> MarchaDeTorneo:
        return {**self._marcha, "segundos": self._segundos(ahora)}

    def batallas(self) -> dict[int, mandos.Marcha]:
        """Its running battles. No version covers their clocks, so they are read twice a second."""
        ahora, (leidas, batallas) = timezone.now(), self._batallas
        if leidas is None or not timedelta(0) <= ahora - leidas < _VIGENCIA_DE_LOS_RELOJES:
            ids = [cruce.batalla for cruce in self.cuadro.abiertos if cruce.batalla]
            batallas = mandos.marchas(ids)
            self._batallas = ahora, batallas
        return batallas

    @cached_property
    def _marcha(self) -> MarchaDeTorneo:
        cuadro = self.cuadro
        inscritos = sum(j.plaza is not Plaza.EXPULSADO for j in cuadro.jugadores.values())
        return {
            **_resumen(self.torneo, inscritos, cuadro.ronda),
            "segundos": None,
            "en_juego": [self.cruce(cruce) for cruce in cuadro.abiertos],
            "podio": [self._fila(fila) for fila in self.filas.values() if fila.podio],
        }

    @cached_property
    def _clasificacion(self) -> list[FilaDeTorneo]:
        return [self._fila(fila) for fila in self.filas.values()]

    @cached_property
    def _rondas(self) -> list[list[DatosDeCruce]]:
        rondas: list[list[DatosDeCruce]] = [[] for _ in range(self.cuadro.ronda)]
        for cruce in self.cuadro.cruces:
            rondas[cruce.ronda - 1].append(self.cruce(cruce))
        return rondas

    @cached_property
    def _rondas_escritas(self) -> Any:
        return ya_escrita(self._rondas)

    def lugar(self, jugador: int, disponible: Disponibilidad, ahora: datetime) -> LugarEnTorneo:
        suya = situacion.situacion_de(self.cuadro, jugador)
        rival = situacion.rival_de(self.cuadro, jugador)
        return {
            "situacion": suya.value,
            "puesto": self.filas[jugador].puesto,
            "puntos": self.filas[jugador].puntos,
            "rival": rival.usuario if rival else None,
            "mensaje": situacion.explicar(self.cuadro, jugador, disponible, ahora),
            "consejo": self._consejo(suya, disponible),
        }

    def cruce(self, cruce: Cruce) -> DatosDeCruce:
        jugadores = self.cuadro.jugadores
        return {
            "cruce": cruce.numero,
            "mesa": cruce.mesa,
            "jugadores": [jugadores[id].usuario for id in cruce.jugadores],
            "ganador": jugadores[cruce.ganador].usuario if cruce.ganador else None,
            "id_batalla": cruce.batalla,
            "terminada": not cruce.abierto,
            "motivo": cruce.motivo.value if cruce.motivo else None,
        }

    def _fila(self, fila: Fila) -> FilaDeTorneo:
        jugador = self.cuadro.jugadores[fila.jugador]
        eliminado = jugador.plaza is not Plaza.EXPULSADO and self.cuadro.eliminado(jugador.id)
        return {
            "puesto": fila.puesto,
            "usuario": jugador.usuario,
            "puntos": fila.puntos,
            "desempate": fila.desempate,
            "victorias": fila.victorias,
            "derrotas": fila.derrotas,
            "plaza": "eliminado" if eliminado else jugador.plaza.value,
        }

    def _segundos(self, ahora: datetime) -> float | None:
        cuadro = self.cuadro
        if cuadro.hasta and not cuadro.estado.cerrado:
            return round(cuadro.segundos_de_continuo(ahora), 1)
        sigue = cuadro.estado is Estado.EN_CURSO and not cuadro.parar
        cuando = arbitro.proxima_ronda(cuadro) if sigue else None
        return round(max(0.0, (cuando - ahora).total_seconds()), 1) if cuando else None

    def _consejo(self, suya: Situacion, disponible: Disponibilidad) -> str:
        if suya in (Situacion.AUSENTE, Situacion.RETIRADO):
            return f"Para volver: unirse_torneo {self.torneo.pk}"
        if suya is Situacion.POR_JUGAR and disponible is Disponibilidad.OCUPADO:
            return "Para dejar la otra batalla: rendirse"
        if suya is Situacion.POR_JUGAR and disponible is Disponibilidad.SIN_EQUIPO:
            return "Consigue más con: abrir_sobre ultimo"
        en_juego = next((c for c in self.cuadro.abiertos if c.fase is Fase.JUGANDO), None)
        if en_juego and suya in (Situacion.ESPERANDO, Situacion.DESCANSA, Situacion.ELIMINADO):
            uno, otro = (self.cuadro.jugadores[id].rotulo for id in en_juego.jugadores)
            return f"Mientras tanto, mira a {uno} contra {otro}: espectar {en_juego.batalla}"
        return ""


def proyector(torneo: Torneo, entrenador_id: int) -> str:
    """Its page. A group's opens only with a pass, or with a teacher's session."""
    pase = consultas.pase_de(entrenador_id, torneo) if entrenador_id else ""
    return torneo.get_absolute_url() + (pase and f"?pase={pase}")


def resumen(torneo: Torneo) -> ResumenDeTorneo:
    return resumenes([torneo])[0]


def resumenes(torneos: list[Torneo]) -> list[ResumenDeTorneo]:
    cifras = sondeo.recuentos([torneo.pk for torneo in torneos])
    return [
        _resumen(torneo, suyas.inscritos - suyas.expulsados, suyas.ronda)
        for torneo in torneos
        if (suyas := cifras.get(torneo.pk))
    ]


def lista(entrenador_id: int = 0) -> list[ResumenDeTorneo]:
    """The open ones, the caller's own first, and then the latest to finish."""
    todos = consultas.visibles(entrenador_id).select_related("organizador")
    jugados = Inscrito.objects.filter(entrenador=entrenador_id, plaza=Plaza.ACTIVO)
    propios = Q(organizador=entrenador_id) | Q(pk__in=jugados.values("torneo"))
    abiertos = todos.filter(cerrado=None)
    return resumenes(
        [
            *abiertos.filter(propios),
            *abiertos.exclude(propios)[:ABIERTOS_EN_LISTA],
            *todos.filter(estado=Estado.TERMINADO).order_by("-cerrado")[:CERRADOS_EN_LISTA],
        ]
    )


def _resumen(torneo: Torneo, inscritos: int, ronda: int) -> ResumenDeTorneo:
    organizador = torneo.organizador
    return {
        "id_torneo": torneo.pk,
        "nombre": torneo.nombre,
        "sistema": torneo.sistema,
        "variante": torneo.variante,
        "estado": torneo.estado,
        "organizador": organizador.username if organizador and organizador.is_active else None,
        "grupo": torneo.grupo or None,
        "inscritos": inscritos,
        "ronda": ronda,
        "total_rondas": torneo.rondas,
        "minutos": torneo.minutos,
        "tiempo_turno": torneo.tiempo_turno,
        "pausa": torneo.pausa,
        "limite": torneo.limite,
        "liga": torneo.liga,
        "pausado_por": torneo.pausado_por or None,
        "pausa_pedida": torneo.parar,
        "enlace": torneo.get_absolute_url(),
        "proyector": torneo.get_absolute_url(),
    }
