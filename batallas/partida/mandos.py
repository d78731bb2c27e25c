"""Directing battles from outside. An order is a row, which the battle's node finds and obeys."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils import timezone

from batallas import sentencias
from batallas.models import EnCurso, MandoDeBatalla, Puesto
from batallas.motor import limite
from batallas.motor.dirigidos import CORTES, Mando
from nucleo.bd import sql


class Marcha(NamedTuple):
    """How a running battle stands, for whoever directs it."""

    jugadas: str
    segundos: float | None  # Left of its limit.
    bancos: tuple[float, ...]  # By side. Empty with no limit.


def cerrojo(batalla_id: int) -> str:
    """Held to settle a directed battle, or to give it an order."""
    return f"batalla {batalla_id}"


def dar(batallas: Collection[int], mando: Mando) -> None:
    """In a write transaction. A battle that has ended, or been told to, takes no more orders."""
    sql.bloquear(*map(cerrojo, batallas))
    finales = [uno for uno in Mando if uno.termina]
    vivas = EnCurso.objects.filter(pk__in=batallas).exclude(batalla__mando__mando__in=finales)
    ids = list(vivas.values_list("pk", flat=True))
    MandoDeBatalla.objects.filter(pk__in=ids).delete()
    if mando is not Mando.SEGUIR:
        MandoDeBatalla.objects.bulk_create(MandoDeBatalla(pk=id, mando=mando) for id in ids)


def anular(batallas: Collection[int], por: int | None) -> None:
    """`por` is the trainer who orders it, and who cannot escape a defeat of their own that way."""
    sql.bloquear(*map(cerrojo, batallas))
    suyas = Puesto.objects.filter(pk=por, batalla__in=batallas)
    for id, lado in suyas.values_list("batalla", "lado"):
        dar([id], CORTES[lado])
    dar(batallas, Mando.ANULAR)


def de_un_nodo(nodo_id: int) -> dict[int, Mando]:
    return {id: Mando(mando) for id, mando in sentencias.mandos_de_un_nodo(nodo_id)}


def olvidar(batalla_id: int) -> None:
    sentencias.borrar_mando(batalla_id)


def marchas(batallas: Collection[int]) -> dict[int, Marcha]:
    """Of those that are still running."""
    ahora, halladas = timezone.now().timestamp(), {}
    for id, jugadas, reloj, total, creada in sentencias.marchas(list(batallas)):
        halladas[id] = Marcha(jugadas, None, ())
        if total:
            inicial = limite.Saldo.inicial(total), sql.fecha(creada).timestamp()
            saldo, hora = limite.leer(reloj) if reloj else inicial
            segundos = round(saldo.pasar(max(0.0, ahora - hora) if hora else 0).limite, 1)
            halladas[id] = Marcha(jugadas, segundos, tuple(c.banco for c in saldo.cuentas))
    return halladas
