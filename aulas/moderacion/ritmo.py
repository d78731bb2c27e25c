"""How often one trainer may reach others. It is counted in the database, so on every node."""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from batallas.models import Participacion
from entrenadores.models import Intento, Intercambio
from nucleo.errores import ErrorDeJuego


@dataclass(frozen=True)
class Ritmo:
    que: str
    cuantos: int
    segundos: int


MENSAJES = Ritmo("mensajes", 10, 20)
RETOS = Ritmo("retos", 10, 60)
OFERTAS = Ritmo("ofertas", 20, 60)
REPORTES = Ritmo("reportes", 5, 600)


def contar(ritmo: Ritmo, entrenador_id: int, racha: int | None = None) -> None:
    """Count one more, or refuse it. A new `racha` starts the count again."""
    ahora, clave = timezone.now(), f"{ritmo.que} {entrenador_id} {racha}"
    vigentes = Intento.objects.filter(clave=clave, caduca__gt=ahora).order_by("-caduca")
    if tope := vigentes.values_list("caduca", flat=True)[ritmo.cuantos - 1 : ritmo.cuantos]:
        espera = math.ceil((tope[0] - ahora).total_seconds())
        raise ErrorDeJuego(
            "demasiado_seguido",
            f"Ya has enviado {ritmo.cuantos} {ritmo.que} en poco tiempo. Espera {espera} s.",
            429,
        )
    Intento.objects.create(clave=clave, caduca=ahora + timedelta(seconds=ritmo.segundos))


def contar_reto(entrenador_id: int) -> None:
    """Only since their last battle: two bots may play rematches as fast as they like."""
    jugadas = Participacion.objects.filter(entrenador_id=entrenador_id, batalla__bot="")
    ultima = jugadas.order_by("-batalla_id").values_list("batalla_id", flat=True).first()
    contar(RETOS, entrenador_id, ultima)


def contar_oferta(entrenador_id: int) -> None:
    """Only since the last one that somebody accepted."""
    aceptadas = Intercambio.objects.filter(
        oferente_id=entrenador_id, estado=Intercambio.Estado.ACEPTADO
    )
    contar(OFERTAS, entrenador_id, aceptadas.order_by("-pk").values_list("pk", flat=True).first())
