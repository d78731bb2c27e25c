"""What a trainer is waiting for: a rival from the queue, or the answer to a challenge."""

from django.utils import timezone

from batallas import sentencias
from batallas.models import Busqueda
from nucleo.mensajes.general import RetoEnviado


def busqueda_de(entrenador_id: int) -> str | None:
    """The variant that they are searching in."""
    return Busqueda.objects.filter(pk=entrenador_id).values_list("variante", flat=True).first()


def reto_de(entrenador_id: int) -> RetoEnviado | None:
    fila = sentencias.reto_enviado(entrenador_id, timezone.now())
    return {"rival": fila[0], "variante": fila[1]} if fila else None
