import io

import pytest
from django.test import Client
from PIL import Image

from entrenadores.models import Apunte, Entrenador, Logro
from laberintos import imagenes
from laberintos.models import Copia, Imagen, Laberinto, Partida
from tests.laberintos.apoyo import TRAMPA, Autor, celda, foto

RUTAS = [
    ("get", "laberintos"),
    ("put", "laberintos"),
    ("get", "laberintos/ejemplo"),
    ("delete", "laberintos/ejemplo"),
    *(("post", ruta) for ruta in ("analizar", "probar", "imagenes", "importar")),
]


@pytest.mark.parametrize("con_sesion", [False, True])
def test_el_editor_es_solo_para_administradores(de_serie, client, con_sesion):
    if con_sesion:
        client.force_login(Entrenador.objects.create(username="ana"))
    assert client.get("/laberintos/editor/").url.startswith("/admin/login/")
    for metodo, ruta in RUTAS:
        respuesta = Autor(client).enviar(metodo, ruta)
        assert (respuesta.status_code, respuesta.json()["error"]) == (403, "sin_permiso")


def test_sin_el_token_csrf_no_se_guarda(juan):
    estricto = Client(enforce_csrf_checks=True)
    estricto.force_login(Entrenador.objects.get(username="juan"))
    assert Autor(estricto).guardar(celda()).status_code == 403
    assert juan.ficha("celda") is None


def test_quien_guarda_segundo_recibe_un_aviso_y_no_pisa_nada(juan, autor):
    eva, vieja = autor("eva"), juan.ficha("ejemplo")
    eva.cambiar("ejemplo", nombre="De Eva")
    for respuesta in (
        juan.guardar({**vieja["laberinto"], "nombre": "De Juan"}, vieja["version"]),
        juan.enviar("delete", "laberintos/ejemplo", version=vieja["version"]),
    ):
        assert (respuesta.status_code, respuesta.json()["error"]) == (409, "edicion_en_conflicto")
        assert "eva guardó otra versión de «De Eva»" in respuesta.json()["mensaje"]
    assert juan.ficha("ejemplo")["laberinto"]["nombre"] == "De Eva"


def test_guardar_no_resucita_lo_que_otro_quito(juan):
    ficha = juan.ficha("ejemplo")
    juan.enviar("delete", "laberintos/ejemplo", version=ficha["version"])
    assert "Alguien quitó" in juan.guardar(**ficha).json()["mensaje"]
    assert juan.ficha("ejemplo") is None


def test_repetir_un_guardado_cuya_respuesta_se_perdio_no_es_un_conflicto(juan):
    assert juan.guardar(celda()).json() == juan.guardar(celda()).json()


def test_un_borrador_se_guarda_pero_no_se_publica_ni_se_prueba(juan):
    assert (
        "marca una habitación inicial y una final"
        in juan.guardar(celda(final=None)).json()["mensaje"]
    )
    borrador = celda(final=None, publicado=False)
    assert juan.guardar(borrador).status_code == 200
    assert juan.enviar("post", "probar", laberinto=borrador, jugadas=[]).status_code == 400


def test_un_laberinto_sin_solucion_se_avisa_y_se_puede_publicar(juan, ana):
    laberinto = celda()
    del laberinto["habitaciones"][0]["acciones"][0]
    analisis = juan.enviar("post", "analizar", laberinto=laberinto).json()
    assert [analisis[c] for c in ("ganable", "inalcanzables", "inutiles")] == [
        False,
        [2],
        ["llave"],
    ]
    juan.guardar(laberinto)
    assert (ana.iniciar("La celda")["ganable"], ana.partida["par"]) == (False, None)


def test_del_ejemplo_halla_los_veinte_pasos_y_la_trampa_de_cinco(juan):
    analisis = juan.enviar("post", "analizar", **juan.ficha("ejemplo")).json()
    assert (len(analisis["solucion"]["pasos"]), analisis["solucion"]["minimo"]) == (20, True)
    assert [paso["nombre"] for paso in analisis["trampa"]["pasos"]] == TRAMPA
    assert (analisis["inalcanzables"], analisis["inutiles"]) == ([], ["clavos"])


def test_probar_no_toca_historial_ni_monedas(juan):
    tablas = (Entrenador, Apunte, Logro, Partida, Copia, Laberinto)
    antes = [list(tabla.objects.values()) for tabla in tablas]
    pasos = juan.enviar("post", "analizar", laberinto=celda()).json()["solucion"]["pasos"]
    prueba = juan.enviar("post", "probar", laberinto=celda(), jugadas=pasos).json()
    assert (prueba["resultado"], prueba["pasos"]) == ("ganado", 4)
    assert [list(tabla.objects.values()) for tabla in tablas] == antes


@pytest.mark.parametrize("cuerpo", [b"", b"[1]", b"\xff", b'{"version": "", "laberinto": 3}'])
def test_una_peticion_sin_sentido_recibe_un_error_claro(juan, cuerpo):
    respuesta = juan.cliente.put("/laberintos/editor/api/laberintos", cuerpo)
    assert respuesta.status_code == 400
    assert respuesta.json()["error"] in ("mensaje_invalido", "laberinto_invalido")


def servida(juan, contenido):
    nombre = juan.subir("imagenes", contenido).json()["imagen"]
    respuesta = Client().get(imagenes.direccion(nombre))
    assert respuesta["Content-Type"] == "image/webp"
    return respuesta.content, Image.open(io.BytesIO(respuesta.content))


@pytest.mark.parametrize("formato", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_una_imagen_se_guarda_de_nuevo_reducida_y_sin_lo_que_traia(juan, carpeta, formato):
    contenido, imagen = servida(juan, foto(formato, (2000, 1000)) + b"polizon")
    assert imagen.size == (1600, 800)
    assert imagen.convert("RGB").getpixel((9, 9)) == pytest.approx((200, 30, 30), abs=8)
    assert b"polizon" not in contenido
    assert [ruta.read_bytes() for ruta in (carpeta / "imagenes").iterdir()] == [contenido]


def test_una_foto_de_telefono_se_endereza_y_pierde_sus_metadatos(juan):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "MiTelefono"
    contenido, imagen = servida(juan, foto("JPEG", exif=exif))
    assert (imagen.size, b"MiTelefono" in contenido) == ((36, 64), False)


def test_un_gris_de_dieciseis_bits_sigue_siendo_gris(juan):
    _, imagen = servida(juan, foto(modo="I;16", color=32768))
    assert imagen.getpixel((0, 0)) == pytest.approx((128, 128, 128), abs=4)


@pytest.mark.parametrize(
    ("crear", "causa"),
    [
        (lambda: b"no soy una imagen", "dañado"),
        (lambda: foto(tamano=(300, 300))[:200], "dañado"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "SVG no"),
        (lambda: foto() + bytes(10 * 1024 * 1024), "10 MB"),
        (lambda: foto(tamano=(8000, 5001), modo="1", color=0), "40 megapíxeles"),
    ],
)
def test_una_imagen_rota_o_enorme_se_rechaza_sin_dejar_rastro(juan, carpeta, crear, causa):
    error = juan.subir("imagenes", crear()).json()
    assert error["error"] == "imagen_invalida"
    assert causa in error["mensaje"]
    assert (Imagen.objects.count(), list(carpeta.iterdir())) == (0, [])
