"""Changing who an account is said to be. Call these inside `sql.transaccion()`."""

from django.db import transaction

from entrenadores import senales
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import REGLA_DE_USUARIO, reparo_a_un_nombre_nuevo, usuario_valido
from nucleo.archivos import registrados
from nucleo.bd import cambios
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import como_se_escribio, plegar


def renombrar(entrenador_id: int, usuario: str) -> str:
    """Rename an account everywhere, and return the name as it is stored.

    Raises `ErrorDeJuego`, and then changes nothing.
    """
    entrenador = Entrenador.objects.get(pk=entrenador_id)
    antes, ahora = entrenador.username, plegar(usuario)
    rotulo = como_se_escribio(usuario)
    if ahora == antes:
        if rotulo and not reparo_a_un_nombre_nuevo(usuario, entrenador_id):
            Entrenador.objects.filter(pk=entrenador_id).update(rotulo=rotulo)
        return ahora
    if not usuario_valido(ahora):
        raise ErrorDeJuego("usuario_invalido", f"{REGLA_DE_USUARIO}. Elige otro.")
    if Entrenador.objects.filter(username=ahora).exists():
        raise ErrorDeJuego(
            "usuario_ocupado", f"Ya hay un entrenador que se llama {ahora}. Elige otro nombre.", 409
        )
    if reparo := reparo_a_un_nombre_nuevo(usuario, entrenador_id):
        raise ErrorDeJuego("usuario_invalido", reparo)
    with transaction.atomic():
        Entrenador.objects.filter(pk=entrenador_id).update(username=ahora, rotulo=rotulo)
        # An open console holds the old name, and would start its battles with it.
        entrenador.accesos.filter(de_consola=True).delete()
        senales.renombrado.send(Entrenador, entrenador_id=entrenador_id, antes=antes, ahora=ahora)
        reescribir_citas()
    return ahora


def reescribir_citas() -> None:
    """Have every file that may mention an account written afresh."""
    for nombre, archivo in registrados().items():
        if not archivo.de_serie:
            cambios.marcar(nombre, cambios.ENTERO)
