"""What each student of a group is doing now, in any of the three games."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from aulas.models import Grupo
from batallas import propositos
from batallas.models import Busqueda, EnCurso, Puesto
from duelos.models import Partida as Duelo
from laberintos.models import Laberinto
from laberintos.models import Partida as Recorrido
from nodos.models import Presencia

# Mazes and duels keep no connection open: a student is in one for this long after its last sign.
TRAS_UN_PASO = timedelta(minutes=3)
TRAS_EMPEZAR_UN_DUELO = timedelta(minutes=5)


@dataclass(frozen=True)
class Actividad:
    clase: str  # `fuera`, `libre`, `espera`, `batalla`, `laberinto` or `duelo`.
    texto: str
    id_batalla: int | None = None
    presente: bool = True
    rival: str = ""


FUERA = Actividad("fuera", "No está", presente=False)


def del_grupo(grupo: Grupo) -> dict[int, Actividad]:
    """By trainer. Each source below replaces what those before it said."""
    suyos = {"entrenador__alumno__grupo": grupo}
    conectados = set(
        Presencia.objects.filter(**suyos).exclude(nodo=None).values_list("pk", flat=True)
    )
    ahora = dict.fromkeys(conectados, Actividad("libre", "En línea"))
    for _, id, actividad in sorted(_a_solas(grupo), key=lambda senal: senal[0]):
        ahora[id] = actividad
    mirones = Presencia.objects.filter(pk__in=conectados, mira__in=EnCurso.objects.values("pk"))
    for id, batalla in mirones.values_list("pk", "mira"):
        ahora[id] = Actividad("espera", "Mira una batalla", batalla)
    for id in Busqueda.objects.filter(**suyos).values_list("pk", flat=True):
        ahora[id] = Actividad("espera", "Busca rival")
    for puesto in Puesto.objects.filter(**suyos).select_related("batalla"):
        ahora[puesto.pk] = _sentado(puesto, puesto.pk in conectados)
    return ahora


def _sentado(puesto: Puesto, conectado: bool) -> Actividad:
    if (batalla := puesto.batalla) is None:
        return Actividad("espera", "Espera en una sala", presente=conectado)
    if not conectado:
        return Actividad("fuera", "Batalla, sin conexión", batalla.pk, presente=False)
    que = propositos.de(batalla.proposito).actividad
    if batalla.bot:
        return Actividad("batalla", que, batalla.pk)
    rival = (batalla.jugador1, batalla.jugador2)[1 - puesto.lado]
    return Actividad("batalla", que, batalla.pk, rival=rival)


def _a_solas(grupo: Grupo) -> list[tuple[datetime, int, Actividad]]:
    ahora, suyos = timezone.now(), {"entrenador__alumno__grupo": grupo}
    pasos = Recorrido.objects.filter(**suyos, tocada__gt=ahora - TRAS_UN_PASO)
    dados = list(pasos.values_list("tocada", "entrenador_id", "clave"))
    nombres = dict(Laberinto.objects.values_list("clave", "nombre")) if dados else {}
    duelos = Duelo.objects.filter(**suyos, inicio__gt=ahora - TRAS_EMPEZAR_UN_DUELO)
    return [
        (fecha, id, Actividad("laberinto", f"Laberinto: {nombres.get(clave, clave)}"))
        for fecha, id, clave in dados
    ] + [
        (fecha, id, Actividad("duelo", f"Duelo: {etapa}"))
        for fecha, id, etapa in duelos.values_list("inicio", "entrenador_id", "nombre_de_etapa")
    ]
