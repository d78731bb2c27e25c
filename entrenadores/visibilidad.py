"""Who may see a group's members, ladder and tournaments, for the apps below the one with groups.

Whoever may not see a group must get the refusal for one that does not exist.
"""

from typing import cast

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from entrenadores import senales, sentencias
from entrenadores.models import Entrenador
from nucleo.nombres import numero

HORAS_DE_PASE = 12


def grupos_de(entrenador_id: int) -> set[str]:
    """The names of the groups that this trainer studies in or teaches. A visitor is 0."""
    if not entrenador_id:
        return set()
    return senales.reunir(senales.grupos_visibles, entrenador_id=entrenador_id)


def miembros(entrenador_id: int, nombre: str) -> tuple[str, QuerySet[Entrenador]]:
    """The name and the accounts of a group that this trainer may see. `mio` is their own."""
    ((_, grupo),) = senales.miembros_pedidos.send(None, entrenador_id=entrenador_id, nombre=nombre)
    return cast(tuple[str, QuerySet[Entrenador]], grupo)


def pase(entrenador_id: int, que: str) -> str:
    """Lets a projected page, which has no session, read `que` with this trainer's right to."""
    return _firmado(entrenador_id, que, _hora())


def titular(pase: str, que: str) -> int:
    """Who gave the pass, or 0 if it is not valid. A new password or a deactivation ends it."""
    id, hora, *_ = (numero(parte) or 0 for parte in f"{pase}-".split("-", 2))
    if _hora() - hora > HORAS_DE_PASE or not sentencias.esta_activo(id):
        return 0
    return id if constant_time_compare(pase, _firmado(id, que, hora)) else 0


def _hora() -> int:
    return int(timezone.now().timestamp()) // 3600


def _firmado(entrenador_id: int, que: str, hora: int) -> str:
    clave, cierres = sentencias.credenciales(entrenador_id)
    firmado = f"{que} {hora} {clave} {cierres}"
    firma = salted_hmac(__name__, firmado, algorithm="sha256")
    return f"{entrenador_id}-{hora}-{firma.hexdigest()[:24]}"
