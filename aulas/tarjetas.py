"""Sign-in cards. A card's QR code holds a secret, of which only the digest is stored.

The code signs in once, because a shared tablet's history keeps its address.

Secrets and made-up passwords are derived from a random `semilla` that is never stored. So a form
that is sent twice shows the same cards both times, and nothing in the database can show them.
"""

import base64
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from aulas import grupos
from aulas.matricula import inventos
from aulas.models import Alumno
from entrenadores import cuentas, vigencia
from entrenadores.cola import CLAVES
from entrenadores.cuentas import Entrada
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego

_BYTES_DE_SECRETO = 15
PLAZO_PARA_REINTENTAR = timedelta(minutes=10)


class TarjetaUsada(ErrorDeJuego):
    def __init__(self, cuenta: Entrenador) -> None:
        super().__init__(
            "tarjeta_usada", "Esta tarjeta ya se usó. Escribe tu clave para entrar.", 401
        )
        self.usuario = cuenta.username


def derivar(semilla: str, para: str) -> bytes:
    return salted_hmac("aulas.tarjetas", f"{semilla} {para}", algorithm="sha256").digest()


def secreto_de(alumno: Alumno, semilla: str) -> str:
    azar = derivar(semilla, f"tarjeta {alumno.pk}")[:_BYTES_DE_SECRETO]
    return base64.urlsafe_b64encode(azar).decode()


def clave_de(alumno: Alumno, semilla: str) -> str:
    return inventos.clave(derivar(semilla, f"clave {alumno.pk}"))


def cifrar(claves: dict[int, str]) -> dict[int, str]:
    """Many hashes, under the same keys. Call it outside any transaction."""
    cifradas = {}
    for cual, clave in claves.items():
        with CLAVES.turno("una clase", ""):  # A turn for each, so that sign-ins go in between.
            cifradas[cual] = cuentas.cifrar(clave)
    return cifradas


def emitir(alumno: Alumno, semilla: str, cifrada: str | None = None) -> None:
    """Give a card, in place of any other. A new password also ends every session that was open."""
    if grupos.es_personal(alumno.entrenador):
        raise ErrorDeJuego(
            "cuenta_de_personal",
            f"{alumno} es la cuenta de un docente o de quien administra, y no puede tener "
            "tarjeta. Entra con su clave.",
            403,
        )
    cuenta = Entrenador.objects.get(pk=alumno.pk)
    if cifrada:
        vigencia.cambiar_de_manos(cuenta, cifrada)
    Alumno.objects.filter(pk=alumno.pk).update(
        tarjeta=cuentas.resumir(secreto_de(alumno, semilla)),
        tarjeta_clave=cuentas.resumir(cuenta.password),
        tarjeta_usada=False,
    )


def vigente(alumno: Alumno, semilla: str) -> bool:
    return alumno.tarjeta == cuentas.resumir(secreto_de(alumno, semilla)) and _misma_clave(alumno)


def entrar(secreto: str, unica: str | None = None) -> Entrada:
    """Sign a card's student in, once, inside a transaction.

    A request that is sent again with its `unica` gets the same token, while that token is new.
    """
    suyo = Alumno.objects.filter(tarjeta=cuentas.resumir(secreto))
    alumno = suyo.select_related("entrenador").first()
    if alumno is None or not _misma_clave(alumno) or grupos.es_personal(alumno.entrenador):
        raise ErrorDeJuego(
            "tarjeta_invalida",
            "Esa tarjeta ya no vale. Entra con tu usuario y tu clave, o pide otra a tu docente.",
            401,
        )
    cuenta = alumno.entrenador
    if not cuenta.is_active:
        raise ErrorDeJuego("tarjeta_invalida", cuentas.DESACTIVADA, 401)
    token = cuentas.resumir(f"token {secreto} {unica}")[:48] if unica else ""
    if suyo.filter(tarjeta_usada=False).update(tarjeta_usada=True):
        credencial = cuentas.Credencial(cuenta.username, cuenta.password, False, "")
        return cuentas.entrar(credencial, de_consola=False, token=token)
    recientes = cuenta.accesos.filter(creado__gt=timezone.now() - PLAZO_PARA_REINTENTAR)
    if recientes.filter(pk=cuentas.resumir(token), clave=cuenta.password).exists():
        return Entrada(cuenta, token)
    raise TarjetaUsada(cuenta)


def _misma_clave(alumno: Alumno) -> bool:
    return alumno.tarjeta_clave == cuentas.resumir(alumno.entrenador.password)
