"""Limits on wrong passwords and on new accounts.

They are counted in the database, so the console, the API and the admin share them on every node.
"""

import ipaddress
import math
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from entrenadores.models import Intento
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego

MAXIMO_DE_FALLOS = 10
VENTANA_DE_FALLOS = timedelta(minutes=5)
VENTANA_DE_ALTAS = timedelta(hours=1)


def exigir_pocos_fallos(usuario: str, direccion: str) -> None:
    """A whole class shares one address, so it is the pair that is locked, never the address."""
    if minutos := _espera(_clave_de_fallo(usuario, direccion), MAXIMO_DE_FALLOS):
        raise ErrorDeJuego(
            "demasiados_intentos",
            f"Demasiadas claves incorrectas para {usuario}. Espera {minutos} min, o pide a "
            "quien administra el servidor que te ponga una clave nueva.",
            429,
        )


def anotar_prueba(usuario: str, direccion: str, *, acertada: bool) -> None:
    """After hashing. Guesses sent at once all passed the first check, so it is made again."""
    if acertada:
        exigir_pocos_fallos(usuario, direccion)
        return

    def anotar() -> None:
        exigir_pocos_fallos(usuario, direccion)
        anotar_fallo(usuario, direccion)

    sql.escribir(anotar, de=[_clave_de_fallo(usuario, direccion)])


def anotar_fallo(usuario: str, direccion: str) -> None:
    _anotar(_clave_de_fallo(usuario, direccion), VENTANA_DE_FALLOS)


def perdonar(usuario: str) -> None:
    Intento.objects.filter(clave__startswith=_clave_de_fallo(usuario, "")).delete()


def exigir_pocas_altas(direccion: str) -> None:
    if minutos := _espera(f"alta {direccion}", settings.CUENTAS_POR_HORA):
        raise ErrorDeJuego(
            "demasiadas_cuentas",
            f"Se han creado demasiadas cuentas desde tu red. Espera {minutos} min, o entra con "
            "una cuenta que ya exista.",
            429,
        )


def anotar_alta(direccion: str) -> None:
    if not _es_local(direccion):
        exigir_pocas_altas(direccion)
        _anotar(f"alta {direccion}", VENTANA_DE_ALTAS)


def purgar(maximo: int = sql.SIN_LIMITE) -> int:
    return sql.purgar(Intento.objects.filter(caduca__lt=timezone.now()), maximo)


def _clave_de_fallo(usuario: str, direccion: str) -> str:
    return f"fallo {usuario} {direccion}"[:120]


def _anotar(clave: str, ventana: timedelta) -> None:
    Intento.objects.create(clave=clave, caduca=timezone.now() + ventana)


def _espera(clave: str, maximo: int) -> int:
    """Minutes until there is room under the limit, or 0 if there is room now."""
    ahora = timezone.now()
    vigentes = Intento.objects.filter(clave=clave, caduca__gt=ahora).order_by("-caduca")
    tope = vigentes.values_list("caduca", flat=True)[maximo - 1 : maximo]
    return math.ceil((tope[0] - ahora).total_seconds() / 60) if tope else 0


def _es_local(direccion: str) -> bool:
    try:
        return ipaddress.ip_address(direccion.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
