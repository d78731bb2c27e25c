"""Reading tournaments from the database, as the rules take them."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from batallas.variantes import VARIANTES
from entrenadores import visibilidad
from entrenadores.models import Entrenador
from entrenadores.reglas import TAMANO_DE_EQUIPO
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from torneos import senales
from torneos.models import Inscrito, Torneo
from torneos.reglas.arbitro import Disponibilidad
from torneos.reglas.clasificacion import clasificar
from torneos.reglas.cuadro import Cruce, Cuadro, Estado, Fase, Jugador, Motivo, Plaza, Sistema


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


def visibles(entrenador_id: int) -> QuerySet[Torneo]:
    """A group's tournament is for that group to see, and for whoever played it or may run it."""
    if _los_dirige_todos(entrenador_id):
        return Torneo.objects.all()
    return Torneo.objects.filter(
        Q(grupo__in=["", *visibilidad.grupos_de(entrenador_id)])
        | Q(organizador=entrenador_id)
        | Q(pk__in=Inscrito.objects.filter(entrenador=entrenador_id).values("torneo"))
    )


def buscar_para(entrenador_id: int, torneo_id: int, pase: str = "") -> Torneo:
    """A tournament that this trainer, or whoever gave `pase`, may see. A visitor is 0."""
    torneo = buscar(torneo_id)
    if not torneo.grupo:
        return torneo
    lectores = {entrenador_id, visibilidad.titular(pase, torneo.identidad) if pase else 0} - {0}
    if not any(visibles(id).filter(pk=torneo_id).exists() for id in lectores):
        raise _desconocido(torneo_id)
    return torneo


def pase_de(entrenador_id: int, torneo: Torneo) -> str:
    """For a trainer who may see the tournament to project it. A public one needs none."""
    return visibilidad.pase(entrenador_id, torneo.identidad) if torneo.grupo else ""


def abiertos() -> QuerySet[Torneo]:
    return Torneo.objects.filter(cerrado=None)


def cuadro_de(torneo: Torneo) -> Cuadro:
    # Pairings first: outside a transaction, all whom they name are then among the players.
    cruces = _cruces(torneo.pk)
    return Cuadro(
        Sistema(torneo.sistema),
        Estado(torneo.estado),
        _jugadores(torneo.pk),
        cruces,
        torneo.rondas,
        torneo.pausa,
        torneo.hasta,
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
    propias = Inscrito.objects.filter(entrenador=entrenador_id, plaza=Plaza.ACTIVO)
    return propias.filter(torneo__cerrado=None).select_related("torneo").first()


def dirige(entrenador_id: int, torneo: Torneo) -> bool:
    if torneo.organizador_id == entrenador_id:
        return True
    if not Entrenador.objects.filter(pk=entrenador_id).exists():
        return False
    if _los_dirige_todos(entrenador_id):
        return True
    respuestas = senales.puede_dirigir.send(None, torneo=torneo, entrenador_id=entrenador_id)
    return any(respuesta for _, respuesta in respuestas)


def disponibles(torneo: Torneo, solo: Collection[int] = ()) -> dict[int, Disponibilidad]:
    """Whether each player, or each of `solo`, could start a battle now."""
    con_equipo = (
        "TRUE"
        if VARIANTES[torneo.variante].presta
        else "EXISTS (SELECT 1 FROM entrenadores_pokemon k WHERE k.entrenador_id = e.id"
        f" LIMIT 1 OFFSET {TAMANO_DE_EQUIPO - 1})"
    )
    filas = sql.filas(
        f"""SELECT i.id, CASE
                WHEN e.id IS NULL OR NOT e.is_active THEN 'baja'
                WHEN p.entrenador_id IS NULL THEN 'fuera'
                WHEN p.nodo_id IS NULL THEN 'cortado'
                WHEN NOT EXISTS (  -- The session was ended, and its node is about to close it.
                    SELECT 1 FROM entrenadores_acceso a
                    WHERE a.entrenador_id = e.id AND a.de_consola AND a.clave = e.password
                ) THEN 'fuera'
                WHEN s.batalla_id IS NOT NULL THEN 'ocupado'
                WHEN NOT {con_equipo} THEN 'sin_equipo'
                WHEN f.entrenador_id IS NOT NULL THEN 'recibiendo'
                ELSE 'listo' END
            FROM torneos_inscrito i
            LEFT JOIN entrenadores_entrenador e ON e.id = i.entrenador_id
            LEFT JOIN batallas_presencia p ON p.entrenador_id = e.id
            LEFT JOIN batallas_puesto s ON s.entrenador_id = e.id
            LEFT JOIN batallas_finpendiente f ON f.entrenador_id = e.id
            WHERE i.torneo_id = %s {f"AND i.id IN ({sql.huecos(list(solo))})" if solo else ""}""",
        *(torneo.pk, *solo),
    )
    return {id: Disponibilidad(valor) for id, valor in filas}


def _desconocido(torneo_id: int) -> ErrorDeJuego:
    return ErrorDeJuego(
        "torneo_desconocido",
        f"No existe el torneo {torneo_id}, o es de un grupo en el que no estás. Mira cuáles hay: "
        "torneos",
        404,
    )


def _los_dirige_todos(entrenador_id: int) -> bool:
    personal = Entrenador.objects.filter(pk=entrenador_id, is_staff=True).first()
    return personal is not None and personal.has_perm("torneos.change_torneo")


def _jugadores(torneo_id: int) -> dict[int, Jugador]:
    """An account that was deactivated or deleted is not named."""
    filas = sql.filas(
        """SELECT i.id, i.siembra, i.plaza, i.volvio_en, i.entrenador_id, e.username, e.rotulo
           FROM torneos_inscrito i
           LEFT JOIN entrenadores_entrenador e ON e.id = i.entrenador_id AND e.is_active
           WHERE i.torneo_id = %s ORDER BY i.siembra""",
        torneo_id,
    )
    return {
        id: Jugador(id, siembra, Plaza(plaza), volvio, cuenta, nombre, rotulo or nombre)
        for id, siembra, plaza, volvio, cuenta, usuario, rotulo in filas
        for nombre in [usuario or f"(baja {siembra})"]
    }


def _cruces(torneo_id: int) -> tuple[Cruce, ...]:
    filas = sql.filas(
        """SELECT numero, ronda, mesa, uno_id, otro_id, fase, desde, ganador_id, motivo,
                  batalla_id, falto_uno, falto_otro
           FROM torneos_cruce WHERE torneo_id = %s ORDER BY numero""",
        torneo_id,
    )
    return tuple(
        Cruce(n, ronda, mesa, uno, otro, Fase(fase), sql.fecha(desde), gana, _motivo(como), *resto)
        for n, ronda, mesa, uno, otro, fase, desde, gana, como, *resto in filas
    )


def _motivo(columna: str) -> Motivo | None:
    return Motivo(columna) if columna else None
