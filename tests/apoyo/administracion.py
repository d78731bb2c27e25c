"""Using the admin through Django's client the way a browser would."""

import html
import re
from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from entrenadores.models import Entrenador


class _Controles(HTMLParser):
    """What a page's forms would send if nobody touched them."""

    def __init__(self, pagina):
        super().__init__()
        self.valores, self._lista, self._area = {}, None, None
        self.feed(pagina)

    def handle_starttag(self, etiqueta, atributos):
        a = dict(atributos)
        if etiqueta == "select":
            self._lista = a.get("name")
        elif etiqueta == "textarea":
            self._area = a["name"]
        elif etiqueta == "option" and "selected" in a:
            self.valores.setdefault(self._lista, []).append(a["value"])
        elif etiqueta == "input" and "name" in a and a.get("type") != "submit":
            if a.get("type") != "checkbox":
                self.valores.setdefault(a["name"], []).append(a.get("value", ""))
            elif "checked" in a:
                self.valores[a["name"]] = ["on"]

    def handle_data(self, texto):
        if self._area:
            self.valores[self._area], self._area = [texto.removeprefix("\n")], None


class Pagina:
    def __init__(self, cliente, ruta, respuesta):
        self.cliente, self.ruta, self.estado = cliente, ruta, respuesta.status_code
        self.contexto, self.fuente = respuesta.context, respuesta.content.decode()
        self.texto = " ".join(html.unescape(re.sub(r"<[^>]*>", "", self.fuente)).split())

    @property
    def filas(self):
        return list(self.contexto["cl"].result_list)

    def enviar(self, **cambios):
        """Submit the page as it was loaded, with these fields changed. False unticks a box."""
        datos = {**_Controles(self.fuente).valores, **cambios}
        return self._post({campo: valor for campo, valor in datos.items() if valor is not False})

    def editar_filas(self, cambios):
        """Edit a list in place. `cambios` is `{a row's name: {field: value}}`."""
        numeros = {str(fila): numero for numero, fila in enumerate(self.filas)}
        campos = {
            f"form-{numeros[nombre]}-{campo}": valor
            for nombre, fila in cambios.items()
            for campo, valor in fila.items()
        }
        return self.enviar(_save="1", **campos)

    def aplicar(self, accion, objetos):
        """Run a bulk action, already confirmed."""
        elegidos = [objeto.pk for objeto in objetos]
        return self._post({"action": accion, "_selected_action": elegidos, "post": "yes"})

    def _post(self, datos):
        return Pagina(self.cliente, self.ruta, self.cliente.post(self.ruta, datos, follow=True))


class Administrador:
    def __init__(self, cuenta=None):
        self.cuenta, self.cliente = cuenta, Client()
        if cuenta:
            self.cliente.force_login(cuenta)

    def abrir(self, ruta):
        ruta = ruta if ruta.startswith("/") else f"/admin/{ruta}"
        return Pagina(self.cliente, ruta, self.cliente.get(ruta))

    def ficha(self, objeto, vista="change"):
        return self.abrir(
            f"{objeto._meta.app_label}/{objeto._meta.model_name}/{objeto.pk}/{vista}/"
        )

    def eliminar(self, objeto):
        return self.ficha(objeto, "delete").enviar(post="yes")


def con_permisos(*permisos):
    """A staff member who is not a superuser."""
    cuenta = Entrenador.objects.create(username="auxiliar", is_staff=True)
    cuenta.user_permissions.set(Permission.objects.filter(codename__in=permisos))
    return Administrador(cuenta)


@pytest.fixture
def profe(catalogo):
    """A superuser, signed in."""
    cuenta = Entrenador.objects.create(username="profe", is_staff=True, is_superuser=True)
    return Administrador(cuenta)
