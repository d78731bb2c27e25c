"""Signing in to the admin, and setting passwords.

The site itself needs these forms, so they cannot live in `admin`, which registers on the site.
"""

from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm, AdminPasswordChangeForm

from entrenadores import cuentas, intentos, vigencia
from entrenadores.cola import CLAVES
from entrenadores.models import Entrenador
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import limpiar, plegar

SIGUE_DESACTIVADA = (
    "Su cuenta está desactivada, así que no podrá entrar hasta que la reactive su docente, o quien "
    "administra en /admin/."
)


def poner_clave(entrenador: Entrenador, cifrada: str) -> str:
    """Write the hash and nothing else of the trainer. Returns what to tell whoever set it."""
    with sql.transaccion():
        vigencia.cambiar_de_manos(entrenador, cifrada)
        entrenador.refresh_from_db(fields=["is_active"])
    if entrenador.is_active:
        return f"{entrenador} ya puede entrar con su clave nueva."
    return f"{entrenador} tiene una clave nueva. {SIGUE_DESACTIVADA}"


def cifrar(clave: str) -> str:
    """For a form's `clean`, which must run outside the write lock: hashing is slow."""
    try:
        return cuentas.cifrar(clave)
    except ErrorDeJuego as error:
        raise forms.ValidationError(error.mensaje) from error


class FormularioDeEntrada(AdminAuthenticationForm):
    """Shares its count of wrong passwords with the console and the API."""

    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": "El usuario o la clave no son correctos, o la cuenta está desactivada.",
    }

    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        usuario = plegar(limpiar(self.cleaned_data.get("username", "")))
        direccion = self.request.META.get("REMOTE_ADDR", "")
        try:
            with CLAVES.turno(usuario, direccion):
                intentos.exigir_pocos_fallos(usuario, direccion)
                try:
                    return super().clean()
                finally:
                    intentos.anotar_prueba(usuario, direccion, acertada=self.user_cache is not None)
        except ErrorDeJuego as error:
            raise forms.ValidationError(error.mensaje) from error

    def confirm_login_allowed(self, user: Any) -> None:
        if not user.is_staff:
            raise forms.ValidationError(
                f"La cuenta {user} puede jugar, pero no administrar. Pide el permiso a un "
                "superusuario, o crea uno en el servidor con la orden createsuperuser."
            )


class FormularioDeClavePropia(AdminPasswordChangeForm):
    """Django's own saves the whole trainer, with the coins that it had before the hashing."""

    def clean_new_password1(self) -> str:
        clave: str = self.cleaned_data["new_password1"]
        self.cifrada = cifrar(clave)
        return clave

    def save(self, commit: bool = True) -> Any:
        poner_clave(self.user, self.cifrada)
        return self.user


class FormularioDeClaveNueva(forms.Form):
    _OCULTA = forms.PasswordInput({"autocomplete": "new-password"})
    password1 = forms.CharField(label="Clave nueva", strip=False, widget=_OCULTA)
    password2 = forms.CharField(label="Repítela", strip=False, widget=_OCULTA)

    def clean(self) -> None:
        if not self.errors:
            if self.cleaned_data["password1"] != self.cleaned_data["password2"]:
                raise forms.ValidationError("Las dos claves no coinciden. Escríbelas de nuevo.")
            self.cifrada = cifrar(self.cleaned_data["password1"])
