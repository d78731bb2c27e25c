"""Saving a student's files, so that no text is lost. Write with that trainer's lock.

A save overwrites the last version only while one tab keeps typing. Anything else opens a new one.
"""

from collections.abc import Mapping
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from django.utils import timezone

from taller import proyecto
from taller.models import Borrador, Prueba, Version

MAXIMO_DE_VERSIONES = 60
_RECIENTES = 20  # Never thinned out.
_DURACION_DE_UNA_VERSION = timedelta(minutes=2)
_LETRAS_DE_UN_BORRADO = 120  # A save that drops more leaves the last version as it is.
_DE_PARTIDA = {proyecto.PRINCIPAL: proyecto.PRIMER_BOT}


class Edicion(NamedTuple):
    cambios: Mapping[str, str | None]  # Each file's whole text, or None to delete it.
    base: int  # The revision that the tab had.
    pestana: str
    paso: int
    nota: str = ""  # With one, it is a version of its own, as an upload is.
    rescate: bool = False  # Left unsent by a page that has closed, perhaps long ago.


def actuales(entrenador_id: int) -> dict[str, str]:
    version = ultima(entrenador_id)
    return dict(sorted((version.archivos if version else _DE_PARTIDA).items()))


def ultima(entrenador_id: int) -> Version | None:
    return Version.objects.filter(borrador=entrenador_id).last()


def guardar(entrenador_id: int, edicion: Edicion) -> bool:
    """Safe to repeat. True if another tab had saved since `base`: both texts are then kept."""
    borrador, _ = Borrador.objects.get_or_create(pk=entrenador_id)
    suya = borrador.pestana == edicion.pestana
    version, ahora = ultima(entrenador_id), timezone.now()
    antes = version.archivos if version else _DE_PARTIDA
    archivos = {n: texto for n, texto in {**antes, **edicion.cambios}.items() if texto is not None}
    if (suya and edicion.paso <= borrador.paso) or (version and archivos == antes):
        return False
    proyecto.validar(archivos)
    cruce = not suya and edicion.base != borrador.revision
    if version and cruce and edicion.rescate:
        anadir(entrenador_id, archivos, "Cambios que quedaron sin guardar")
        anadir(entrenador_id, antes, version.nota)
        return True
    if version and suya and not edicion.nota and _admite(version, archivos):
        Version.objects.filter(pk=version.pk).update(archivos=archivos, fecha=ahora)
    else:
        if version and cruce and not version.nota:
            Version.objects.filter(pk=version.pk).update(nota="Desde otra pestaña u otro equipo")
        anadir(entrenador_id, archivos, edicion.nota, abierta=not (edicion.nota or cruce))
    borrador.revision += 1
    borrador.pestana, borrador.paso = edicion.pestana, edicion.paso
    borrador.save()
    return cruce


def fijar(entrenador_id: int) -> Version:
    """The current files, as a version that no save will overwrite."""
    Borrador.objects.get_or_create(pk=entrenador_id)
    version = ultima(entrenador_id) or anadir(entrenador_id, _DE_PARTIDA)
    Version.objects.filter(pk=version.pk).update(abierta=None)
    return version


def anadir(
    entrenador_id: int, archivos: Mapping[str, str], nota: str = "", *, abierta: bool = False
) -> Version:
    """When there are too many, the one that its successor followed soonest goes."""
    ahora = timezone.now()
    suyas = Version.objects.filter(borrador=entrenador_id)
    fechas = list(suyas.order_by("pk").values_list("pk", "fecha"))
    if len(fechas) >= MAXIMO_DE_VERSIONES:
        huecos = ((b[1] - a[1], a[0]) for a, b in pairwise(fechas[:-_RECIENTES]))
        suyas.filter(pk=min(huecos)[1]).delete()
    return Version.objects.create(
        borrador_id=entrenador_id,
        archivos=dict(archivos),
        nota=nota,
        fecha=ahora,
        abierta=ahora if abierta else None,
    )


def borrar(entrenador_id: int) -> None:
    """All their code. The empty `Borrador` stays, to clear old copies of `taller.dat` by."""
    Prueba.objects.filter(borrador=entrenador_id).delete()
    Version.objects.filter(borrador=entrenador_id).delete()
    if borrador := Borrador.objects.filter(pk=entrenador_id).first():
        Borrador(pk=entrenador_id, revision=borrador.revision + 1).save()


def _admite(version: Version, archivos: Mapping[str, str]) -> bool:
    return (
        version.abierta is not None
        and timezone.now() - version.abierta < _DURACION_DE_UNA_VERSION
        and version.archivos.keys() <= archivos.keys()
        and all(
            _perdidos(t, archivos[n]) <= _LETRAS_DE_UN_BORRADO for n, t in version.archivos.items()
        )
    )


def _perdidos(antes: str, ahora: str) -> int:
    """The length of the lines that are gone, as when something is pasted over them."""
    return sum(map(len, set(antes.splitlines()) - set(ahora.splitlines())))
