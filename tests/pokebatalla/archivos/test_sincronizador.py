"""When the archivist acts, and which of several does."""

import errno
import itertools
import os

import pytest

from entrenadores.models import Entrenador
from nucleo.archivos.base import instantanea
from nucleo.bd import sql
from pokebatalla.archivos import sincronizador
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from pokebatalla.archivos.sincronizador import Ronda, Sincronizador
from sobres.models import TipoDeSobre
from tests.apoyo.archivos import crear_entrenador
from tests.apoyo.cluster import esperar_a


@pytest.fixture
def pasar(carpeta, monkeypatch):
    """Lets that many seconds go by, with a look at the folder as often as the thread takes one."""
    ahora = [0.0]
    monkeypatch.setattr(sincronizador.time, "thread_time", lambda: 0.0)
    ronda = Ronda(carpeta.datos, lambda: ahora[0])

    def pasar(segundos):
        for _ in range(round(segundos / sincronizador.SONDEO)):
            ahora[0] += sincronizador.SONDEO
            ronda.dar()

    return pasar


def cambiar_precio(precio):
    TipoDeSobre.objects.filter(tipo="basico").update(precio=precio)


def precio_en(carpeta):
    return carpeta.leer("tienda.dat")["sobres"][0]["precio"]


def test_los_cambios_seguidos_se_juntan_y_llegan_antes_de_un_segundo(carpeta, pasar):
    vistos = []
    for precio in range(1, 7):
        cambiar_precio(precio)
        pasar(0.2)
        vistos.append(precio_en(carpeta))
    assert vistos == [1, 1, 1, 4, 4, 4]
    pasar(0.2)
    assert precio_en(carpeta) == 6


def test_un_archivo_grande_se_exporta_con_menos_frecuencia(carpeta, pasar, monkeypatch):
    monkeypatch.setattr(
        sincronizador, "BYTES_POR_SEGUNDO", (carpeta / "tienda.dat").stat().st_size / 2.8
    )
    for precio in (101, 102):
        cambiar_precio(precio)
        pasar(1)
    assert precio_en(carpeta) == 101
    pasar(1.4)
    assert precio_en(carpeta) == 102


def test_las_exportaciones_costosas_se_espacian_si_se_repiten(carpeta, pasar, monkeypatch):
    monkeypatch.setattr(sincronizador.time, "thread_time", itertools.count(step=0.5).__next__)
    vistos = []
    for precio in range(1, 6):
        cambiar_precio(precio)
        pasar(1.2)
        vistos.append(precio_en(carpeta))
    assert vistos == [1, 2, 2, 4, 4]


def test_un_guardado_a_medias_se_deja_terminar(carpeta, pasar):
    editado = (carpeta / "tienda.dat").read_bytes().replace(b'"precio": 100', b'"precio": 77')
    (carpeta / "tienda.dat").write_bytes(editado[:50])
    cambiar_precio(100)
    pasar(0.6)
    assert (carpeta / "tienda.dat").read_bytes() == editado[:50]
    (carpeta / "tienda.dat").write_bytes(editado)
    pasar(0.4)
    assert TipoDeSobre.objects.get(tipo="basico").precio == 77
    assert not (carpeta / "tienda.dat.rechazado").exists()


def test_una_edicion_invalida_se_aparta_antes_de_dos_segundos(carpeta, pasar):
    (carpeta / "tienda.dat").write_text("{")
    pasar(1.2)
    assert ((carpeta / "tienda.dat.rechazado").read_text(), precio_en(carpeta)) == ("{", 100)


def test_un_disco_lleno_se_dice_una_vez_y_se_supera_solo(carpeta, pasar, monkeypatch, caplog):
    def lleno(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    cambiar_precio(5)
    with monkeypatch.context() as sin_sitio:
        sin_sitio.setattr(os, "fsync", lleno)
        pasar(4)
    assert caplog.text.count("El disco está lleno") == 1
    assert "Traceback" not in caplog.text
    pasar(1.2)
    assert precio_en(carpeta) == 5


def test_un_archivo_que_no_se_puede_escribir_no_retrasa_a_los_demas(carpeta, pasar):
    (carpeta / "tienda.dat").unlink()
    (carpeta / "tienda.dat").mkdir()
    crear_entrenador("ana")
    pasar(1)
    assert carpeta.cuenta("ana")["monedas"] == 100


@pytest.mark.django_db(transaction=True)
def test_trabaja_uno_otro_lo_releva_y_el_ultimo_no_deja_nada_pendiente(carpeta):
    primero, segundo = Sincronizador(), Sincronizador()
    try:
        primero.start()
        esperar_a(lambda: primero.al_mando)
        segundo.start()
        with instantanea():  # A reader holds up no writer, and goes on seeing its own moment.
            antes = sql.valor("SELECT precio FROM sobres_tipodesobre WHERE tipo = 'basico'")
            carpeta.guardar("tienda.dat", [{"tipo": "basico", "precio": 5}])
            esperar_a(lambda: b"retirados" in (carpeta / "tienda.dat").read_bytes())
            assert TipoDeSobre.objects.get(tipo="basico").precio == antes == 100
        assert not segundo.al_mando
        primero.detener()
        cambiar_precio(6)
        esperar_a(lambda: precio_en(carpeta) == 6)
        with CarpetaDeDatos().turno():
            Entrenador.objects.create(username="ana")
    finally:
        primero.detener()
        segundo.detener()
    assert carpeta.cuenta("ana")["monedas"] == 100
