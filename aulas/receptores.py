"""What this app does when those below it, which cannot import it, ask or tell."""

from typing import Any

from django.dispatch import receiver

from aulas import grupos, inscripcion
from aulas.models import NombreAnterior
from entrenadores import senales
from entrenadores.models import Entrenador


@receiver(senales.antes_del_alta)
def guardar_la_puerta(usuario: str, codigo: str, **_: Any) -> None:
    inscripcion.exigir_que_admita(usuario, codigo)


@receiver(senales.codigo_presentado)
def unir_al_grupo(entrenador: Entrenador, codigo: str, **_: Any) -> None:
    grupos.unirse(entrenador, inscripcion.grupo_del_codigo(codigo))


@receiver(senales.nombre_desconocido)
def dar_el_nombre_actual(usuario: str, **_: Any) -> str | None:
    anterior = NombreAnterior.objects.filter(pk=usuario)
    return anterior.values_list("entrenador__username", flat=True).first()
