import secrets

import pytest
from django.contrib.messages import get_messages
from django.core.management import call_command, load_command_class
from django.test import Client

from aulas import grupos
from aulas.models import Alumno, Inscripcion
from tests.apoyo.archivos import crear_entrenador


class Docente(Client):
    """A teacher's browser, signed in, with a group of their own. Registration stays open."""

    def __init__(self, usuario, grupo):
        super().__init__()
        self.cuenta = crear_entrenador(usuario)
        self.grupo = grupos.crear(self.cuenta, grupo)
        Inscripcion.objects.get_or_create(pk=1, defaults={"modo": "abierta"})
        self.force_login(self.cuenta)

    def ruta(self, resto=""):
        return resto if resto.startswith("/") else f"/aulas/{self.grupo.pk}/{resto}"

    def ver(self, resto=""):
        respuesta = self.get(self.ruta(resto))
        assert respuesta.status_code == 200
        return respuesta.content.decode()

    def enviar(self, resto, **campos):
        self.cookies.pop("messages", None)
        return self.post(self.ruta(resto), {"unica": secrets.token_hex(16), **campos})

    def hacer(self, resto, **campos):
        """The sentence that a form answers with."""
        (mensaje,) = get_messages(self.enviar(resto, **campos).wsgi_request)
        return str(mensaje)

    def alumno(self, usuario, nombre="", **campos):
        """Their password is 1234."""
        cuenta = crear_entrenador(usuario, **campos)
        return Alumno.objects.create(entrenador=cuenta, grupo=self.grupo, nombre=nombre)


@pytest.fixture
def marta(db):
    return Docente("marta", "2.º B")


@pytest.fixture
def pablo(db):
    return Docente("pablo", "4.º C")


@pytest.fixture
def orden(monkeypatch, capsys):
    """Runs a command of `manage.py` on the test database, and returns what it printed."""

    def ejecutar(nombre, *argumentos):
        modulo = type(load_command_class("pokebatalla", nombre)).__module__
        monkeypatch.setattr(f"{modulo}.preparar", lambda: None)
        call_command(nombre, *map(str, argumentos))
        return capsys.readouterr().out

    return ejecutar
