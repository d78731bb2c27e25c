"""Reading tournaments from the database, as the rules take them."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from entrenadores import visibilidad
from entrenadores.models import Entrenador
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from torneos import senales, sondeo
from torneos.models import Inscrito, Torneo
from torneos.reglas.clasificacion import clasificar
from torneos.reglas.cuadro import (
    Cruce,
    Cuadro,
    Estado,
    Fase,
    Jugador,
    Lugar,
    Motivo,
    Pausa,
    Plaza,
    Sistema,
)


class Resultado(NamedTuple):
    entrenador_id: int | None
    usuario: str
    puesto: int
    puntos: int
    victorias: int
    derrotas: int


def buscar(torneo_id: int) -> Torneo:
    torneo = Torneo.objects.select_related("organizador").filter(pk=torneo_id).first()
    if torneo is None:
        raise _desconocido(torneo_id)
    return torneo


def cerrojo(torneo_id: int) -> str:
    """Held by every write to a tournament, except a battle's settlement."""
    return f"torneo {torneo_id}"


def visibles(entrenador_id: int) -> QuerySet[Torneo]:
    """A group's tournament is for that group to see, and for whoever played it or may run it."""
    if _los_dirige_todos(entrenador_id):
        return Torneo.objects.all()
    return Torneo.objects.filter(
        Q(grupo__in=["", *visibilidad.grupos_de(entrenador_id)])
        | Q(organizador=entrenador_id)
        | Q(pk__in=Inscrito.objects.filter(entrenador=entrenador_id).values("torneo"))
    )


def buscar_para(entrenador_id: int, torneo_id: int) -> Torneo:
    exigir_visible(entrenador_id, torneo := buscar(torneo_id))
    return torneo


def exigir_visible(entrenador_id: int, torneo: Torneo, pase: str = "") -> None:
    """To this trainer, or to whoever gave `pase`. A visitor is 0."""
    if not torneo.grupo:
        return
    lectores = {entrenador_id, visibilidad.titular(pase, torneo.identidad) if pase else 0} - {0}
    if not any(_lo_ve(id, torneo) for id in lectores):
        raise _desconocido(torneo.pk)


def pase_de(entrenador_id: int, torneo: Torneo) -> str:
    """For a trainer who may see the tournament to project it. A public one needs none."""
    return visibilidad.pase(entrenador_id, torneo.identidad) if torneo.grupo else ""


def llave_de(entrenador_id: int, torneo: Torneo) -> str | None:
    """For a page whose socket has no session to run the tournament as this trainer."""
    if not entrenador_id or not dirige(entrenador_id, torneo):
        return None
    return visibilidad.pase(entrenador_id, f"dirigir {torneo.identidad}")


def de_quien_es(llave: str, torneo_id: int) -> int:
    identidad = Torneo.objects.filter(pk=torneo_id).values_list("identidad", flat=True).first()
    if not (identidad and (titular := visibilidad.titular(llave, f"dirigir {identidad}"))):
        raise ErrorDeJuego(
            "torneo_ajeno", "Esa llave no es de ese torneo, o caducó. Abre su página de nuevo.", 403
        )
    return titular


def abiertos() -> QuerySet[Torneo]:
    return Torneo.objects.filter(cerrado=None)


def cuadro_de(torneo: Torneo) -> Cuadro:
    # Pairings first: outside a transaction, all whom they name are then among the players.
    cruces = _cruces(torneo)
    return Cuadro(
        Sistema(torneo.sistema),
        Estado(torneo.estado),
        _jugadores(torneo.pk),
        cruces,
        torneo.rondas,
        torneo.pausa,
        torneo.hasta,
        torneo.minutos,
        torneo.limite,
        torneo.liga,
        torneo.desde,
        Pausa(torneo.pausado_por) if torneo.pausado_por else None,
        torneo.parar,
        torneo.aguarda,
    )


def resultados(torneo_id: int) -> list[Resultado]:
    """The standings, with each player's account."""
    cuadro = cuadro_de(buscar(torneo_id))
    return [
        Resultado(j.entrenador_id, j.usuario, f.puesto, f.puntos, f.victorias, f.derrotas)
        for f in clasificar(cuadro)
        for j in [cuadro.jugadores[f.jugador]]
    ]


def plaza_de(entrenador_id: int) -> Inscrito | None:
    """Their place in an open tournament that they have not left. There is one at most."""
    id = sondeo.plaza_abierta(entrenador_id)
    return Inscrito.objects.filter(pk=id).select_related("torneo").first() if id else None


def compite(entrenador_id: int) -> bool:
    """Whether they are in a running tournament that has not knocked them out."""
    plaza = plaza_de(entrenador_id)
    if plaza is None or plaza.torneo.estado != Estado.EN_CURSO:
        return False
    if plaza.torneo.sistema != Sistema.ELIMINATORIA:
        return True
    jugados = plaza.torneo.cruces.filter(Q(uno=plaza) | Q(otro=plaza), fase=Fase.TERMINADO)
    return not jugados.exclude(ganador=plaza).exists()


def dirige(entrenador_id: int, torneo: Torneo) -> bool:
    if torneo.organizador_id == entrenador_id or _los_dirige_todos(entrenador_id):
        return True
    respuestas = senales.puede_dirigir.send(None, torneo=torneo, entrenador_id=entrenador_id)
    return any(respuesta for _, respuesta in respuestas)


def batallas_de(torneo: Torneo) -> list[int]:
    """Those of its pairings in play."""
    return list(torneo.cruces.filter(fase=Fase.JUGANDO).values_list("batalla", flat=True))


def _desconocido(torneo_id: int) -> ErrorDeJuego:
    return ErrorDeJuego(
        "torneo_desconocido",
        f"No existe el torneo {torneo_id}, o es de un grupo en el que no estás. Mira cuáles hay: "
        "torneos",
        404,
    )


def _lo_ve(entrenador_id: int, torneo: Torneo) -> bool:
    """`visibles` for one that is at hand, cheapest first: a whole class asks at once."""
    return (
        torneo.organizador_id == entrenador_id
        or torneo.grupo in visibilidad.grupos_de(entrenador_id)
        or _los_dirige_todos(entrenador_id)
        or torneo.inscritos.filter(entrenador=entrenador_id).exists()
    )


def _los_dirige_todos(entrenador_id: int) -> bool:
    if not sondeo.administra(entrenador_id):
        return False
    return Entrenador.objects.get(pk=entrenador_id).has_perm("torneos.change_torneo")


def _jugadores(torneo_id: int) -> dict[int, Jugador]:
    """An account that was deactivated or deleted is not named."""
    jugadores = {}
    for fila in sondeo.inscritos(torneo_id):
        id, siembra, plaza, volvio, cuenta, excusado, activa, usuario, rotulo, *final = fila
        usuario, rotulo = (usuario, rotulo) if activa else (f"(baja {siembra})", "")
        lugar = Lugar(*final) if final[0] else None
        jugadores[id] = Jugador(
            id, siembra, Plaza(plaza), volvio, cuenta, usuario, rotulo or usuario, excusado, lugar
        )
    return jugadores


def _cruces(torneo: Torneo) -> tuple[Cruce, ...]:
    return tuple(
        Cruce(n, ronda, mesa, uno, otro, Fase(fase), sql.fecha(desde), gana, _motivo(como), *resto)
        for n, ronda, mesa, uno, otro, fase, desde, gana, como, *resto in sondeo.cruces(torneo.pk)
    )


def _motivo(columna: str) -> Motivo | None:
    return Motivo(columna) if columna else None
