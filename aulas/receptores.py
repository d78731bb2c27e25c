"""What this app does when those below it, which cannot import it, ask or tell."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from aulas import grupos, inscripcion
from aulas.models import NombreAnterior
from aulas.moderacion import bloqueos, charla, ritmo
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


@receiver(senales.antes_de_contactar)
def filtrar_el_contacto(de: int, para: int, via: senales.Via, **_: Any) -> None:
    bloqueos.exigir_trato(de, para)
    if via == "reto":
        ritmo.contar_reto(de)
    elif via == "oferta":
        ritmo.contar_oferta(de)


@receiver(senales.antes_de_hablar)
def filtrar_la_charla(de: int, para: Sequence[int], texto: str, **_: Any) -> set[int]:
    return charla.decir(de, para, texto)


@receiver(senales.antes_de_emparejar)
def apartar_a_los_bloqueados(ids: Sequence[int], **_: Any) -> list[tuple[int, int]]:
    return bloqueos.parejas_entre(ids)
