"""When a session ends. Call the writes inside `sql.transaccion()`."""

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from entrenadores import cuentas, intentos, sentencias
from entrenadores.models import Acceso, Entrenador
from nucleo.errores import ErrorDeJuego

SESION_ANULADA = "sesion_anulada"


def exigir(acceso: str) -> None:
    """Refuse a token, given by its digest, that no longer holds.

    In a write that has its trainer's lock, a token that holds goes on holding until the commit.
    """
    if not sentencias.sigue_vigente(acceso):
        raise ErrorDeJuego("sesion_anulada", "No se hizo nada: tu sesión ya había terminado.", 401)


def cerrar_sesiones(entrenador_id: int) -> None:
    """End the account's tokens, sockets, passes and pages. Reactivating brings none back."""
    Entrenador.objects.filter(pk=entrenador_id).update(cierres=F("cierres") + 1)
    # The rows stay, so that whoever presents such a token can be told why it died.
    Acceso.objects.filter(entrenador_id=entrenador_id).update(clave="")
    for sesion in Session.objects.filter(expire_date__gt=timezone.now()):
        if sesion.get_decoded().get(SESSION_KEY) == str(entrenador_id):
            sesion.delete()


def cambiar_de_manos(cuenta: Entrenador, cifrada: str | None = None) -> None:
    """For an account that gains rights: someone else may have taken its name, or seen its password.

    Its tokens, sessions and card die with the old password. Without `cifrada` it gets no new one.
    """
    cuenta.password = cifrada or make_password(None)
    cuenta.save(update_fields=["password"])
    intentos.perdonar(cuenta.username)


def despedida(entrenador_id: int, usuario: str, token: str) -> str:
    """Why a socket's session has ended, for its player."""
    cuenta = Entrenador.objects.filter(pk=entrenador_id).first()
    if cuenta and not cuenta.is_active:
        return cuentas.DESACTIVADA
    if cuenta and cuenta.username != usuario:
        nombre = cuenta.get_full_name()
        return f"Tu usuario es ahora {nombre}. Entra de nuevo: conectar {nombre} <clave>"
    return f"{cuentas.por_que_no_vale(token)} Entra de nuevo: conectar <usuario> <clave>"
