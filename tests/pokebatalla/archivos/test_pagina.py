"""The admin's import page, and its notice of refused edits."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from entrenadores.models import Entrenador
from nucleo.archivos import lector
from sobres.models import TipoDeSobre
from tests.apoyo.administracion import Administrador, con_permisos
from tests.apoyo.archivos import crear_entrenador

TIENDA = json.dumps([{"tipo": "basico", "precio": 5}, {"tipo": "<b>oro</b>"}]).encode()


def precio():
    return TipoDeSobre.objects.get(tipo="basico").precio


def subir(quien, **campos):
    datos = {"archivo": SimpleUploadedFile("mia.dat", TIENDA), **campos}
    return quien.cliente.post("/admin/importar/", datos)


def test_solo_importa_un_superusuario(catalogo):
    campos = {"confirmar": "1", "omitir_invalidos": "on"}
    auxiliar = con_permisos("change_tipodesobre")
    assert subir(auxiliar, **campos).status_code == 403
    assert subir(Administrador(), **campos).status_code == 302
    assert "/admin/importar/" not in auxiliar.abrir("").fuente
    assert precio() == 100


def test_el_texto_de_un_archivo_sigue_siendo_texto(profe):
    pagina = subir(profe).content.decode()
    assert "&lt;b&gt;oro" in pagina and "<b>oro" not in pagina


def test_un_archivo_demasiado_grande_se_rechaza(profe, monkeypatch):
    monkeypatch.setattr(lector, "MAXIMO_DE_BYTES", 10)
    assert "Divídelo" in subir(profe, confirmar="1", omitir_invalidos="on").content.decode()
    assert precio() == 100


def test_reemplazar_desde_la_pagina_se_hace_una_vez(profe, carpeta):
    def reemplazar():
        archivo = SimpleUploadedFile("a.json", b'[{"usuario": "ana", "clave": "x", "monedas": 5}]')
        return subir(profe, archivo=archivo, confirmar="1", reemplazar="on", envio="e").text

    ana = Entrenador.objects.filter(pk=crear_entrenador("ana").pk)
    homonima = SimpleUploadedFile("a.json", b'[{"usuario": "ana", "clave": "x"}]')
    omitida, hecho = subir(profe, archivo=homonima).text, reemplazar()
    assert "antes-de-importar" in hecho and ana.get().monedas == 5
    assert all("la casilla «Reemplazar" in t and "--reemplazar" not in t for t in (omitida, hecho))
    ana.update(monedas=35)
    assert "no se repite" in reemplazar() and ana.get().monedas == 35


def test_una_edicion_rechazada_se_avisa_hasta_que_alguien_la_da_por_vista(profe, carpeta):
    (carpeta / "tienda.dat").write_bytes(TIENDA)
    carpeta.sincronizar()
    for ruta in ("", "entrenadores/especie/"):
        texto = profe.abrir(ruta).texto
        assert "tienda.dat.rechazado" in texto and "«<b>oro</b>»: precio" in texto
    assert "rechazado" not in Administrador().abrir("login/").texto
    profe.cliente.post("/admin/importar/visto/", {"nombre": "tienda.dat"})
    assert "rechazado" not in profe.abrir("").texto


def test_se_elige_el_archivo_una_vez_se_ve_que_cambia_y_se_confirma(
    live_server, abrir_pagina, profe
):
    pagina = abrir_pagina()
    sesion = profe.cliente.cookies["sessionid"].value
    pagina.context.add_cookies([{"name": "sessionid", "value": sesion, "url": live_server.url}])
    pagina.goto(f"{live_server.url}/admin/")
    pagina.get_by_role("link", name="Importar", exact=True).click()
    pagina.set_input_files(
        "[type=file]", {"name": "a.dat", "mimeType": "text/plain", "buffer": TIENDA}
    )
    pagina.get_by_role("button", name="Vista previa").click()
    pagina.get_by_text("No se puede importar").wait_for()
    pagina.get_by_label("Omitir los registros").check()
    pagina.get_by_role("button", name="Vista previa").click()
    pagina.get_by_text("sobre basico: precio 100 → 5").wait_for()
    assert precio() == 100
    pagina.get_by_role("button", name="Importar").click()
    pagina.get_by_text("Importado:").wait_for()
    assert precio() == 5

    # The page's own example, through a proxy that gives up before the import ends.
    ejemplo = pagina.locator("#ejemplo").inner_text().encode()
    archivo = {"name": "b.json", "mimeType": "text/plain", "buffer": ejemplo}
    pagina.set_input_files("[type=file]", archivo)
    pagina.get_by_role("button", name="Vista previa").click()
    pagina.get_by_text("entrenador leo").wait_for()
    ocultos = ("envio", "csrfmiddlewaretoken")
    envio = {campo: pagina.locator(f"#importar [name={campo}]").input_value() for campo in ocultos}
    pagina.route("**/importar/", lambda ruta: ruta.fulfill(status=504, body="Time-out"), times=1)
    pagina.get_by_role("button", name="Importar").click()
    pagina.get_by_text("puede seguir en marcha").wait_for()
    pagina.request.post(pagina.url, multipart={**envio, "archivo": archivo, "confirmar": "1"})
    pagina.get_by_text("Importado: 2 nuevos").wait_for()
    pagina.errores.clear()
