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


def test_un_envio_repetido_cuenta_lo_que_hizo_el_primero_y_no_paga_otra_vez(profe):
    ficha = profe.ficha(ana := crear_entrenador("ana"))
    assert REPETIDO not in ficha.enviar(ajuste=50).texto
    repetido = ficha.enviar(ajuste=50, _continue="1").texto
    assert monedas() == 150 and REPETIDO in repetido and "tiene ahora 150 monedas" in repetido
    ficha.enviar(ajuste=7)
    profe.ficha(ana).enviar(ajuste=50)
    assert monedas() == 207


def test_un_envio_rechazado_vale_cuando_ya_se_puede(profe):
    ficha = profe.ficha(crear_entrenador("ana"))
    assert "no puedes quitarle" in ficha.enviar(ajuste=-150).texto
    ficha.enviar(ajuste=100), ficha.enviar(ajuste=-150)
    assert monedas() == 50


def test_anadir_o_eliminar_dos_veces_no_da_un_error(profe):
    datos = {"nombre": "tizon", "tipo": "fuego", "poder": 45}
    alta = profe.abrir("entrenadores/movimiento/add/")
    assert all("Se guardó “tizon”" in alta.enviar(**datos).texto for _ in range(2))
    baja = profe.ficha(Movimiento.objects.get(nombre="tizon"), "delete")
    assert all("Se eliminó “tizon”" in baja.enviar().texto for _ in range(2))
    ventana = profe.abrir("entrenadores/movimiento/add/?_popup=1")
    assert all("popup_response" in ventana.enviar(**datos).fuente for _ in range(2))


def test_dos_archivos_distintos_son_dos_envios(rf):
    def huella(contenido):
        envio = rf.post("/", {"unica": "1", "lista": SimpleUploadedFile("a.csv", contenido)})
        return formularios.huella(envio), envio.FILES["lista"].read()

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
