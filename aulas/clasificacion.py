"""A variant's ladder as the pages show it, of everyone or of one group.

It leaves out deactivated accounts, and puts whoever has no rated battle last.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, FilteredRelation, Q, QuerySet
from django.db.models.functions import Coalesce

from aulas import grupos, puntos
from aulas.models import Grupo
from batallas.variantes import CLASICA
from entrenadores.models import Entrenador
from entrenadores.reglas import ELO_INICIAL
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.cuenta import Clasificacion, FilaDeClasificacion
from nucleo.nombres import plegar
from nucleo.paginas import Pagina

_COLUMNAS = ("username", "su_elo", "ganadas", "perdidas")
_HA_JUGADO = Q(ganadas__gt=0) | Q(perdidas__gt=0)


@dataclass(frozen=True)
class Escalera:
    variante: str = CLASICA.nombre
    grupo: Grupo | None = None

    def total(self) -> int:
        return self._cuentas.count()

    def incluye(self, entrenador_id: int) -> bool:
        return self._cuentas.filter(pk=entrenador_id).exists()

    def tramo(self, pagina: Pagina) -> list[FilaDeClasificacion]:
        # Two ranges, so that the classic ladder's index gives the order of each.
        orden = self._con_puntos(self._cuentas).order_by("-su_elo", "-ganadas", "username")
        desde, hasta = pagina.tramo.start, pagina.tramo.stop
        filas = list(orden.filter(_HA_JUGADO)[desde:hasta])
        if len(filas) < hasta - desde:
            delante = desde + len(filas) if filas else orden.filter(_HA_JUGADO).count()
            filas += orden.exclude(_HA_JUGADO)[max(0, desde - delante) : hasta - delante]
        return [_fila(puesto, *fila) for puesto, fila in enumerate(filas, desde + 1)]

    def fila_de(self, entrenador_id: int) -> FilaDeClasificacion:
        suya = self._con_puntos(Entrenador.objects.filter(pk=entrenador_id)).get()
        usuario, elo, victorias, derrotas = suya
        mejor = (
            Q(su_elo__gt=elo)
            | Q(su_elo=elo, ganadas__gt=victorias)
            | Q(su_elo=elo, ganadas=victorias, username__lt=usuario)
        )
        delante = _HA_JUGADO & mejor if victorias or derrotas else _HA_JUGADO | mejor
        return _fila(self._con_puntos(self._cuentas).filter(delante).count() + 1, *suya)

    @cached_property
    def _cuentas(self) -> QuerySet[Entrenador]:
        return puntos.cuentas_de(self.grupo).filter(is_active=True)

    def _con_puntos(self, cuentas: QuerySet[Entrenador]) -> QuerySet[Any, Any]:
        cifras: dict[str, Any] = {
            "su_elo": F("elo"),
            "ganadas": F("victorias"),
            "perdidas": F("derrotas"),
        }
        if self.variante != CLASICA.nombre:
            suya = Q(puntuaciones__variante=self.variante)
            cifras = {
                "suya": FilteredRelation("puntuaciones", condition=suya),
                "su_elo": Coalesce("suya__elo", ELO_INICIAL),
                "ganadas": Coalesce("suya__victorias", 0),
                "perdidas": Coalesce("suya__derrotas", 0),
            }
        return cuentas.annotate(**cifras).values_list(*_COLUMNAS)


def del_grupo(nombre: str, variante: str, pagina: str, entrenador_id: int) -> Clasificacion:
    """The reply to `clasificacion grupo=`. `mio` is the caller's own group."""
    if plegar(nombre) != "mio":
        grupo = grupos.buscar(nombre)
    elif suyo := Grupo.objects.filter(alumnos=entrenador_id or 0).first():
        grupo = suyo
    else:
        raise ErrorDeJuego(
            "grupo_desconocido", "No eres alumno de ningún grupo. Entra con: unirse_grupo <codigo>"
        )
    escalera = Escalera(variante, grupo)
    pedida = Pagina.pedida(pagina, escalera.total())
    filas = escalera.tramo(pedida)
    propia = escalera.fila_de(entrenador_id) if escalera.incluye(entrenador_id) else None
    if propia and propia not in filas:
        filas.append(propia)
    return {"clasificacion": filas, "propia": propia, "variante": variante, **pedida.datos()}


def _fila(
    puesto: int, usuario: str, elo: int, victorias: int, derrotas: int
) -> FilaDeClasificacion:
    return FilaDeClasificacion(
        puesto=puesto, usuario=usuario, elo=elo, victorias=victorias, derrotas=derrotas
    )
