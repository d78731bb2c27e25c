"""Battles as cards: who faces whom, with the Pokémon that a spectator would see."""

from collections.abc import Iterable

from django.db.models import Count, Max, QuerySet, Sum, Value
from django.db.models.functions import Coalesce, Length, Replace

from batallas import reglamentos
from batallas.models import Batalla, EnCurso, Resultado
from batallas.motor.registro import SIN_ELEGIR
from batallas.variantes import VARIANTES
from entrenadores import rotulos
from nucleo.comandos import Datos


def en_vivo() -> QuerySet[EnCurso]:
    return EnCurso.objects.select_related("batalla").order_by("-pk")


def repetibles() -> QuerySet[Resultado]:
    con_registro = Resultado.objects.exclude(batalla__semilla="")
    return con_registro.select_related("batalla").order_by("-pk")


def carteles_en_vivo(batallas: Iterable[EnCurso]) -> list[Datos]:
    return _con_nombres([_cartel(en_curso.batalla, en_curso.jugadas) for en_curso in batallas])


def carteles_repetibles(resultados: Iterable[Resultado]) -> list[Datos]:
    """They show the opening position."""
    carteles = [
        {**_cartel(resultado.batalla, _hasta_que_salen(resultado)), "resultado": resultado}
        for resultado in resultados
    ]
    return _con_nombres(carteles)


def _con_nombres(carteles: list[Datos]) -> list[Datos]:
    rotulos.precargar(lado["usuario"] for cartel in carteles for lado in cartel["lados"])
    return carteles


def _hasta_que_salen(resultado: Resultado) -> str:
    """Where Pokémon are lent, nobody is on the field until the first turn has picked them."""
    return resultado.jugadas[:2] if VARIANTES[resultado.batalla.variante].presta else ""


def _cartel(batalla: Batalla, jugadas: str) -> Datos:
    instantanea = reglamentos.leer_instantanea(batalla.instantanea)
    estado = reglamentos.reconstruir(instantanea, batalla.semilla, jugadas).estado
    presentador = reglamentos.de(instantanea).presentador(
        instantanea, (batalla.jugador1, batalla.jugador2)
    )
    return {"id_batalla": batalla.pk, **presentador.vista_publica(estado)}


def sello_de_las_batallas(**_: object) -> object:
    """Differs when a battle starts or ends."""
    return EnCurso.objects.aggregate(cuantas=Count("pk"), ultima=Max("pk"))


def sello_de_los_turnos(**_: object) -> object:
    """Differs when a battle starts, ends or plays a turn. A held choice does not show in it."""
    resueltas = Length(Replace("jugadas", Value(SIN_ELEGIR))) / 2
    return EnCurso.objects.aggregate(turnos=Sum(resueltas), cuantas=Count("pk"), ultima=Max("pk"))


def sello_de_una(batalla_id: int) -> object:
    """Differs when the battle is voided, or a player's name changes."""
    anulada = Coalesce("resultado__anulada", False)
    return (
        Batalla.objects.filter(pk=batalla_id).values_list("jugador1", "jugador2", anulada).first()
    )
