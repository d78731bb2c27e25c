"""Sign-in cards. A card's QR code holds a secret, of which only the digest is stored.

Secrets and made-up passwords are derived from a random `semilla` that is never stored. So a form
that is sent twice shows the same cards both times, and nothing in the database can show them.
"""

import base64

from django.utils.crypto import salted_hmac

from aulas import grupos
from aulas.matricula import inventos
from aulas.models import Alumno
from entrenadores import cuentas, intentos
from entrenadores.cola import CLAVES
from entrenadores.cuentas import Entrada
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego

_BYTES_DE_SECRETO = 15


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
    Alumno.objects.filter(pk=alumno.pk).update(tarjeta=cuentas.resumir(secreto_de(alumno, semilla)))
    if cifrada:
        Entrenador.objects.filter(pk=alumno.pk).update(password=cifrada)
        intentos.perdonar(alumno.entrenador.username)


def vigente(alumno: Alumno, semilla: str) -> bool:
    return alumno.tarjeta == cuentas.resumir(secreto_de(alumno, semilla))


def entrar(secreto: str) -> Entrada:
    """Sign a card's student in, inside a transaction."""
    cuenta = Entrenador.objects.filter(alumno__tarjeta=cuentas.resumir(secreto)).first()
    if cuenta is None or not cuenta.is_active or grupos.es_personal(cuenta):
        raise ErrorDeJuego(
            "tarjeta_invalida",
            "Esa tarjeta ya no vale. Pide una nueva a tu docente, o entra con tu usuario y clave.",
            401,
        )
    credencial = cuentas.Credencial(cuenta.username, cuenta.password, False, "")
    return cuentas.entrar(credencial, de_consola=False)
