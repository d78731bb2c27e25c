"""User names that an account was made to drop. They still sign in, and nobody else can take them.

Those of a student who was taken out may hold their real name, so only a digest of each is kept.
"""

import hashlib
import re

from django.db.models import QuerySet

from aulas.models import NombreAnterior

_LARGO = 24


def actual(usuario: str) -> str | None:
    """The present name of the account that had this one."""
    return _filas(usuario).values_list("entrenador__username", flat=True).first()


def de(entrenador_id: int) -> list[str]:
    """Those that can still be read."""
    suyos = NombreAnterior.objects.filter(entrenador=entrenador_id).values_list("pk", flat=True)
    return [usuario for usuario in suyos if not re.fullmatch(f"[0-9a-f]{{{_LARGO}}}", usuario)]


def anotar(entrenador_id: int, antes: str, ahora: str) -> None:
    NombreAnterior.objects.update_or_create(pk=antes, defaults={"entrenador_id": entrenador_id})
    _filas(ahora).delete()


def velar(entrenador_id: int) -> None:
    for usuario in de(entrenador_id):
        _filas(usuario).delete()
        NombreAnterior.objects.create(pk=_huella(usuario), entrenador_id=entrenador_id)


def _filas(usuario: str) -> QuerySet[NombreAnterior]:
    return NombreAnterior.objects.filter(pk__in=[usuario, _huella(usuario)])


def _huella(usuario: str) -> str:
    return hashlib.sha256(usuario.encode()).hexdigest()[:_LARGO]
