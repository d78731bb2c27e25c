"""What this app does when those below it, which cannot import it, ask or tell."""

from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from aulas import anteriores, grupos, inscripcion, rastros, sentencias, torneos_del_grupo
from aulas.bots import encargos, entregas
from aulas.models import Grupo, Tarea
from aulas.moderacion import bloqueos, charla, ritmo, sanciones
from aulas.tareas import cumplimiento
from entrenadores import hechos, senales
from entrenadores.models import Entrenador
from torneos.models import Torneo
from torneos.senales import (
    antes_de_inscribir,
    antes_de_jugar,
    antes_de_nombrar,
    es_del_personal,
    grupo_pedido,
    puede_dirigir,
)

hechos.escuchar(cumplimiento.atender)


@receiver(senales.antes_del_alta)
def guardar_la_puerta(usuario: str, codigo: str, **_: Any) -> None:
    inscripcion.exigir_que_admita(usuario, codigo)


@receiver(senales.codigo_presentado)
def unir_al_grupo(entrenador: Entrenador, codigo: str, **_: Any) -> None:
    grupos.unirse(entrenador, inscripcion.grupo_del_codigo(codigo))


@receiver(senales.nombre_desconocido)
def dar_el_nombre_actual(usuario: str, **_: Any) -> str | None:
    return anteriores.actual(usuario)


@receiver(senales.renombrado)
def renombrar_en_los_registros(entrenador_id: int, antes: str, ahora: str, **_: Any) -> None:
    rastros.renombrar(entrenador_id, antes, ahora)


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


@receiver(senales.grupos_visibles)
def dar_sus_grupos(entrenador_id: int, **_: Any) -> list[str]:
    return sentencias.grupos_visibles(entrenador_id)


@receiver(grupo_pedido)
def dar_el_grupo_a_su_docente(entrenador_id: int, texto: str, **_: Any) -> str | None:
    cuenta = Entrenador.objects.get(pk=entrenador_id)
    return grupos.buscar(texto, grupos.de(cuenta)).nombre if grupos.es_docente(cuenta) else None


@receiver(antes_de_inscribir)
def reservar_el_torneo_a_su_grupo(torneo: Torneo, entrenador_id: int, **_: Any) -> None:
    torneos_del_grupo.exigir_miembro(torneo, entrenador_id)


@receiver(antes_de_nombrar)
def callar_al_silenciado(entrenador_id: int, **_: Any) -> None:
    charla.exigir_voz(entrenador_id, "el chat, y con él poner nombre a un torneo")


@receiver(antes_de_jugar)
def renombrar_entre_dos_batallas(**_: Any) -> None:
    sanciones.poner_los_nombres_pendientes()


@receiver(es_del_personal)
def reconocer_al_personal(organizador: Entrenador, **_: Any) -> bool:
    return grupos.es_personal(organizador)


@receiver(puede_dirigir)
def dejar_dirigir_a_sus_docentes(torneo: Torneo, entrenador_id: int, **_: Any) -> bool:
    return torneos_del_grupo.lo_dirige(torneo, entrenador_id)


@receiver(pre_save, sender=Grupo)
def llevar_el_nombre_a_sus_torneos(instance: Grupo, **_: Any) -> None:
    if antes := Grupo.objects.filter(pk=instance.pk or 0).exclude(nombre=instance.nombre).first():
        torneos_del_grupo.seguir_al_grupo(antes.nombre, instance.nombre)


@receiver(post_save, sender=Tarea)
def fijar_los_repartos(instance: Tarea, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw and instance.clase == Tarea.Clase.BOT:
        encargos.crear(instance)


@receiver(pre_save, sender=Tarea)
def llevar_el_plazo_a_sus_entregas(instance: Tarea, **_: Any) -> None:
    de_bot = Tarea.objects.filter(pk=instance.pk or 0, clase=Tarea.Clase.BOT)
    if antes := de_bot.exclude(vence=instance.vence).first():
        entregas.mover_el_plazo(instance, antes.vence)
