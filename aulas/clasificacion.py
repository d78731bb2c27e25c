"""A group's ladder, and which group a table's `grupo=` means."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from aulas import grupos, puntos
from aulas.models import Grupo
from batallas.clasificacion import Escalera
from entrenadores import senales
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import plegar


def escalera(variante: str, grupo: Grupo | None) -> Escalera:
    return Escalera(variante, puntos.cuentas_de(grupo) if grupo else None)


def grupo_pedido(nombre: str, entrenador_id: int) -> Grupo:
    """`mio` is the caller's own group."""
    if plegar(nombre) != "mio":
        return grupos.buscar(nombre, grupos.visibles(entrenador_id))
    if suyo := Grupo.objects.filter(alumnos=entrenador_id or 0).first():
        return suyo
    raise ErrorDeJuego(
        "grupo_desconocido", "No eres alumno de ningún grupo. Entra con: unirse_grupo <codigo>"
    )


@receiver(senales.miembros_pedidos)
def dar_sus_miembros(entrenador_id: int, nombre: str, **_: Any) -> tuple[str, QuerySet[Entrenador]]:
    grupo = grupo_pedido(nombre, entrenador_id)
    return grupo.nombre, puntos.cuentas_de(grupo)
