"""Every form of the admin acts once, and a stale one undoes nothing."""

import gettext
import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

import pokebatalla
from entrenadores.models import Entrenador, Especie, Movimiento
from nucleo.web import formularios
from sobres.models import TipoDeSobre
from tests.apoyo.archivos import crear_entrenador

REPETIDO = "ya se había hecho"


def monedas():
    return Entrenador.objects.get(username="ana").monedas


def test_una_pagina_que_dio_monedas_no_las_da_otra_vez_ni_corregida(profe):
    ficha = profe.ficha(ana := crear_entrenador("ana"))
    assert REPETIDO not in ficha.enviar(ajuste=50).texto
    for cambio in ({"_continue": "1"}, {"nota": "premio"}, {"ajuste": 7}):
        repetido = ficha.enviar(**{"ajuste": 50} | cambio).texto
        assert monedas() == 150 and REPETIDO in repetido and "tiene ahora" not in repetido
    ficha.enviar(is_active=False)
    assert not Entrenador.objects.get(username="ana").is_active
    profe.ficha(ana).enviar(ajuste=50)
    assert monedas() == 200


def test_un_envio_rechazado_vale_cuando_ya_se_puede(profe):
    ficha = profe.ficha(ana := crear_entrenador("ana"))
    assert "no puedes quitarle" in ficha.enviar(ajuste=-150).texto
    profe.ficha(ana).enviar(ajuste=100), ficha.enviar(ajuste=-150)
    assert monedas() == 50


def test_anadir_o_eliminar_dos_veces_no_da_un_error(profe):
    datos = {"nombre": "tizon", "tipo": "fuego", "poder": 45}
    alta = profe.abrir("entrenadores/movimiento/add/")
    assert all(dicho in alta.enviar(**datos).texto for dicho in ("Se guardó “tizon”", REPETIDO))
    baja = profe.ficha(Movimiento.objects.get(nombre="tizon"), "delete")
    assert all(dicho in baja.enviar().texto for dicho in ("Se eliminó “tizon”", REPETIDO))
    ventana = profe.abrir("entrenadores/movimiento/add/?_popup=1")
    assert all("popup_response" in ventana.enviar(**datos).fuente for _ in range(2))


def test_dos_archivos_distintos_son_dos_envios(rf):
    def huella(contenido):
        envio = rf.post("/", {"unica": "1", "lista": SimpleUploadedFile("a.csv", contenido)})
        envio.user = Entrenador(pk=1)
        return formularios.Envio.de(envio), envio.FILES["lista"].read()

    assert huella(b"ana") == huella(b"ana") and huella(b"ana")[0] != huella(b"eva")[0]
    assert huella(b"ana")[1] == b"ana"


def test_un_campo_que_otro_cambio_se_avisa_antes_de_pisarlo(profe):
    basico = TipoDeSobre.objects.filter(tipo="basico")
    ficha = profe.ficha(basico.get())
    basico.update(precio=80)
    aviso = ficha.enviar(precio=77)
    assert "lo cambió a «80»" in aviso.texto and basico.get().precio == 80
    assert "Se guardó" in aviso.enviar().texto and basico.get().precio == 77


def test_una_fila_que_otro_elimino_se_dice_al_guardar_la_lista(profe):
    tizon = Movimiento.objects.create(nombre="tizon", tipo="fuego", poder=45)
    lista = profe.abrir("entrenadores/movimiento/?q=tizon")
    tizon.delete()
    assert "ya no existe" in lista.editar_filas({"tizon": {"poder": 50}}).texto


def test_los_avisos_no_suponen_un_genero_y_las_horas_llevan_su_zona(profe):
    lista = profe.abrir("entrenadores/especie/?q=onix")
    assert "Se guardó 1 especie." in lista.editar_filas({"onix": {"ataque_base": 50}}).texto
    historia = profe.ficha(Especie.objects.get(nombre="onix"), "history")
    for pagina in (historia, profe.abrir("entrenadores/apunte/")):
        assert re.search(r"\d\d:\d\d UTC", pagina.texto)


def test_las_traducciones_estan_compiladas():
    carpeta = Path(pokebatalla.__file__).parent / "locale/es/LC_MESSAGES"
    with (carpeta / "django.mo").open("rb") as compiladas:
        traducir = gettext.GNUTranslations(compiladas).gettext
    pares = re.findall(r'msgid "(.+)"\nmsgstr "(.+)"', (carpeta / "django.po").read_text("utf-8"))
    assert pares and [(original, traducir(original)) for original, _ in pares] == pares
