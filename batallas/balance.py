"""What a trainer's finished battles add up to."""

import orjson
from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from batallas.models import PRACTICA, Participacion
from entrenadores.reglas import ELO_INICIAL
from nucleo.mensajes.cuenta import Practicas

# A `Participacion` whose side won.
GANADA = Q(lado=0, batalla__resultado__ganador=F("batalla__jugador1")) | Q(
    lado=1, batalla__resultado__ganador=F("batalla__jugador2")
)


def practicas(entrenador_id: int) -> Practicas:
    suyas = Participacion.objects.filter(entrenador=entrenador_id, batalla__proposito=PRACTICA)
    todas, ganadas = (
        suyas.filter(batalla__resultado__ganador__gt="")
        .aggregate(todas=Count("pk"), ganadas=Count("pk", filter=GANADA))
        .values()
    )
    return {"victorias": ganadas, "derrotas": todas - ganadas}


def con_el_elo_anterior(filas: QuerySet[Participacion]) -> QuerySet[Participacion]:
    """Readies them for `cambio_de_elo`: `battles.log` keeps only the Elo after each battle."""
    anteriores = Participacion.objects.filter(
        Q(fecha__lt=OuterRef("fecha")) | Q(batalla_id__lt=OuterRef("batalla_id")),
        fecha__lte=OuterRef("fecha"),
        entrenador_id=OuterRef("entrenador_id"),
        batalla__variante=OuterRef("batalla__variante"),
        elo__isnull=False,
    )
    ultimo = Subquery(anteriores.order_by("-fecha", "-batalla_id").values("elo")[:1])
    sin_recompensa = When(recompensa="", elo__isnull=False, then=Coalesce(ultimo, ELO_INICIAL))
    return filas.annotate(elo_anterior=Case(sin_recompensa))


def cambio_de_elo(participacion: Participacion) -> int | None:
    """The points that a battle gave or took, or None if it was not rated."""
    if participacion.elo is None:
        return None
    if participacion.recompensa:
        return int(orjson.loads(participacion.recompensa)["elo"])
    anterior: int | None = getattr(participacion, "elo_anterior", None)
    return None if anterior is None else participacion.elo - anterior
