"""Each variant's Elo, and the one order of every ladder: by Elo, then wins, then name.

A trainer with no `Puntuacion` in a variant stands at the starting Elo.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, FilteredRelation, Q, QuerySet
from django.db.models.functions import Coalesce

from batallas import sentencias
from batallas.models import Puntuacion
from batallas.variantes import CLASICA, VARIANTES
from entrenadores.models import Entrenador
from entrenadores.reglas import ELO_INICIAL
from nucleo.mensajes.cuenta import Clasificacion, FilaDeClasificacion, PuntuacionEnVariante
from nucleo.paginas import Pagina

ORDEN = ("-elo", "-victorias", "username")
_COLUMNAS = ("username", "elo", "victorias", "derrotas")
_COMO_AL_EMPEZAR = Q(elo=ELO_INICIAL, victorias=0)
_DESACTIVADAS = Entrenador.objects.filter(is_active=False)


def elos(variante: str, ids: Collection[int]) -> dict[int, int]:
    return sentencias.elos(variante, ids)


def de(entrenador_id: int) -> dict[str, PuntuacionEnVariante]:
    """By variant, in those that this trainer has played."""
    propias = {p.variante: p for p in Puntuacion.objects.filter(entrenador_id=entrenador_id)}
    return {
        nombre: {"variante": nombre, "elo": p.elo, "victorias": p.victorias, "derrotas": p.derrotas}
        for nombre in VARIANTES
        if (p := propias.get(nombre))
    }


def con_puntos(cuentas: QuerySet[Entrenador], variante: str) -> QuerySet[Any]:
    """The accounts, each with its `elo`, `victorias` and `derrotas` in that variant."""
    return cuentas.annotate(
        suya=FilteredRelation("puntuaciones", condition=Q(puntuaciones__variante=variante)),
        elo=Coalesce("suya__elo", ELO_INICIAL),
        victorias=Coalesce("suya__victorias", 0),
        derrotas=Coalesce("suya__derrotas", 0),
    )


@dataclass(frozen=True)
class Escalera:
    """A variant's ladder, of everyone or of some accounts. It omits deactivated accounts."""

    variante: str = CLASICA.nombre
    entre: QuerySet[Entrenador] | None = None

    def total(self) -> int:
        return self._total

    @cached_property
    def _total(self) -> int:
        if self.entre is None:  # Two counts that read no row of the table.
            return Entrenador.objects.count() - _DESACTIVADAS.count()
        return self._cuentas().count()

    def incluye(self, entrenador_id: int) -> bool:
        return self._cuentas().filter(pk=entrenador_id).exists()

    def tramo(self, pagina: Pagina) -> list[FilaDeClasificacion]:
        """Read in three parts, so that an index gives the order of each."""
        desde, hasta = pagina.tramo.start, min(pagina.tramo.stop, pagina.total)
        filas: list[tuple[str, int, int, int]] = []
        saltar = desde
        for leer in (self._por_encima, self._al_empezar, self._por_debajo):
            if (faltan := hasta - desde - len(filas)) <= 0:
                break
            parte = leer()
            if saltar and (cuantas := parte.count()) <= saltar:
                saltar -= cuantas
                continue
            filas += parte.values_list(*_COLUMNAS)[saltar : saltar + faltan]
            saltar = 0
        return [_fila(puesto, *fila) for puesto, fila in enumerate(filas, desde + 1)]

    def fila_de(self, entrenador_id: int) -> FilaDeClasificacion:
        cuenta = con_puntos(Entrenador.objects.filter(pk=entrenador_id), self.variante)
        usuario, elo, victorias, derrotas = cuenta.values_list(*_COLUMNAS).get()
        puntuadas = self._puntuadas()
        # Only a tie needs the accounts' names. The index alone counts the rest.
        empatadas = puntuadas.filter(elo=elo)
        antes = Q(victorias__gt=victorias) | Q(
            victorias=victorias, entrenador__username__lt=usuario
        )
        if elo < ELO_INICIAL:  # From the bottom, since whoever has not played is ahead too.
            detras = puntuadas.filter(elo__lt=elo).count() + empatadas.exclude(antes).count()
            return _fila(self.total() - detras + 1, usuario, elo, victorias, derrotas)
        delante = puntuadas.filter(elo__gt=elo).count()
        if (elo, victorias) == (ELO_INICIAL, 0):
            delante += empatadas.filter(victorias__gt=0).count()
            delante += self._al_empezar().filter(username__lt=usuario).count()
        else:
            delante += empatadas.filter(antes).count()
        return _fila(delante + 1, usuario, elo, victorias, derrotas)

    def pagina(self, numero: str, entrenador_id: int, usuario: str) -> Clasificacion:
        """The reply to `clasificacion`. The caller's row ends a page that it is not on."""
        pedida = Pagina.pedida(numero, self.total())
        filas = self.tramo(pedida)
        propia = next((fila for fila in filas if fila["usuario"] == usuario), None)
        if propia is None and entrenador_id and self.incluye(entrenador_id):
            propia = self.fila_de(entrenador_id)
            filas.append(propia)
        return {
            "clasificacion": filas,
            "propia": propia,
            "variante": self.variante,
            **pedida.datos(),
        }

    def _cuentas(self) -> QuerySet[Entrenador]:
        return (Entrenador.objects if self.entre is None else self.entre).filter(is_active=True)

    def _puntuadas(self) -> QuerySet[Puntuacion]:
        filas = Puntuacion.objects.filter(variante=self.variante)
        if self.entre is None:
            return filas.exclude(entrenador__in=_DESACTIVADAS)
        return filas.filter(entrenador__in=self._cuentas())

    def _por_encima(self) -> QuerySet[Any]:
        return _en_orden(self._puntuadas().filter(~_COMO_AL_EMPEZAR, elo__gte=ELO_INICIAL))

    def _al_empezar(self) -> QuerySet[Any]:
        empatadas = con_puntos(self._cuentas(), self.variante).filter(_COMO_AL_EMPEZAR)
        return empatadas.order_by("username")

    def _por_debajo(self) -> QuerySet[Any]:
        return _en_orden(self._puntuadas().filter(elo__lt=ELO_INICIAL))


def _en_orden(puntuadas: QuerySet[Puntuacion]) -> QuerySet[Any]:
    return puntuadas.annotate(username=F("entrenador__username")).order_by(*ORDEN)


def _fila(
    puesto: int, usuario: str, elo: int, victorias: int, derrotas: int
) -> FilaDeClasificacion:
    return FilaDeClasificacion(
        puesto=puesto, usuario=usuario, elo=elo, victorias=victorias, derrotas=derrotas
    )
