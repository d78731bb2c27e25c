"""Names and passwords, through the protocol."""

import pytest
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import OperationalError

from entrenadores import cuentas
from entrenadores.models import Entrenador
from nucleo.bd.cola import ColaDeEscritura


def test_las_comillas_curvas_no_entran_en_una_clave_nueva(simulado):
    simulado.jugador(0, "ana", "“mi clave”")
    simulado.jugador(0, "ana", '"mi clave"')("cambiar_clave “mi clave” “otra”")
    assert simulado.visitante()("conectar ana otra")["nueva"] is False


def test_una_clave_guardada_con_sus_comillas_curvas_sigue_valiendo(simulado):
    Entrenador.objects.create(username="ana", password=make_password("“vieja”"))
    assert simulado.visitante().error("conectar ana vieja") == "clave_incorrecta"
    assert simulado.visitante().error("conectar ana “otra”") == "clave_incorrecta"
    simulado.jugador(0, "ana", "“vieja”")("cambiar_clave “vieja” nueva")


@pytest.mark.parametrize(
    ("existente", "nuevo"),
    [
        ("ana", "\u0430na"),
        ("luis", "ev\u0430"),
        ("ana", "ana\u3164"),
        ("paco", "\u0440\u0430\u0441\u043e"),
        ("\u0440\u0430\u0441\u043e", "Paco"),
        ("beto", "\u0412\u0415\u0422\u041e"),
        ("ana", "\u0391\u039d\u0391"),
        ("luis", "Iuis"),
        ("luis", "lu\u0131s"),
    ],
)
def test_un_nombre_nuevo_no_mezcla_alfabetos_ni_se_ve_igual_que_otro(simulado, existente, nuevo):
    simulado.jugador(0, existente)
    assert simulado.visitante().error(f"conectar {nuevo} 1234") == "usuario_invalido"
    with pytest.raises(ValidationError, match=r"alfabetos|se ve igual"):
        Entrenador(username=nuevo, password="x").full_clean()
    assert Entrenador.objects.count() == 1


def test_valen_los_nombres_de_un_solo_alfabeto_y_los_mezclados_que_ya_existian(simulado):
    Entrenador.objects.create(username="\u0430na", password=make_password("1234"))
    for nombre in ("\u0430na", "ana", "Анна_2", "Νίκος", "山田たろう", "Søren", "Iván", "Ian"):
        simulado.jugador(0, nombre)
    assert Entrenador.objects.count() == 8


def test_un_cambio_de_clave_cuya_confirmacion_se_perdio_da_un_token_que_vale(simulado, monkeypatch):
    ana, escribir = simulado.jugador(0, "ana"), ColaDeEscritura.escribir

    def perder_la_confirmacion(base, funcion, **opciones):
        async def fallar():
            await escribir(base, funcion, **opciones)
            raise OperationalError("server closed the connection unexpectedly")

        es_el_cambio = "cambiar_clave" in getattr(funcion, "__qualname__", "")
        return fallar() if es_el_cambio else escribir(base, funcion, **opciones)

    with monkeypatch.context() as parche:
        parche.setattr(ColaDeEscritura, "escribir", perder_la_confirmacion)
        assert ana.error("cambiar_clave 1234 nueva", unica="k") == "base_no_disponible"

    assert cuentas.titular(ana("cambiar_clave 1234 nueva", unica="k")["token"]) is not None
    assert simulado.visitante()("conectar ana nueva")["nueva"] is False
