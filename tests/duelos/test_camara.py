"""The last stage, with Chromium's fake camera: allowed, refused, and with none plugged in."""

import json

import pytest

from duelos.models import Enemigo, Partida
from tests.apoyo.cluster import Cluster, esperar_a, exigir_registro_limpio
from tests.apoyo.navegador import SIN_RED, TELEFONO, ruta_de_chromium
from tests.duelos.apoyo import CLAVE, ETAPAS, abrir_hasta, api
from tests.duelos.piloto import Piloto

FALSA = "--use-fake-device-for-media-stream"
PERMISO = "--use-fake-ui-for-media-stream"  # It answers the prompt.
# Of the canvas's top left corner, where no fighter stands.
OPACIDAD = "lienzo.getContext('2d').getImageData(0, 0, 1, 1).data[3]"
ESPIAR = """
  const original = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (pedido) => {
    window.pedido = pedido;
    await window.respuesta;
    return (window.flujo = await original(pedido));
  };
"""


@pytest.fixture
def navegador(playwright, request):
    argumentos = [*SIN_RED, *getattr(request, "param", [FALSA, PERMISO])]
    chromium = playwright.chromium.launch(executable_path=ruta_de_chromium(), args=argumentos)
    yield chromium
    chromium.close()


def hasta_hoy(piloto):
    api(piloto.url, "", "sesion", {"usuario": "ana", "clave": CLAVE})
    abrir_hasta("ana", "hoy")
    piloto.pagina.add_init_script(ESPIAR)
    piloto.entrar("ana").tocar(piloto.pagina.locator("a[href='#hoy']"))
    return piloto


def test_por_servir_tls_se_pelea_sobre_la_imagen_en_vivo_y_la_camara_se_suelta(abrir_pagina):
    with Cluster(nodos=1, argumentos=["--tls"]) as cluster:
        assert cluster.urls[0].startswith("https://")
        esperar_a(lambda: f"{cluster.urls[0]}/duelos/" in cluster.registro)
        pagina = abrir_pagina(TELEFONO, ignore_https_errors=True, permissions=["camera"])
        pagina.add_init_script(ESPIAR)
        piloto = Piloto(pagina, cluster.urls[0], tactil=True).entrar("ana")
        for etapa in ETAPAS[:-1]:
            cluster.sql(
                "INSERT INTO entrenadores_logro (entrenador_id, juego, clave, datos)"
                " SELECT id, 'duelos', ?, '{}' FROM entrenadores_entrenador",
                etapa,
            )
        # The real clock runs here, so the enemy is one that falls at the first hit.
        cluster.sql("UPDATE duelos_enemigo SET vida = 1 WHERE clave = 'relojero'")
        pagina.reload()
        enviado = []
        pagina.on("request", lambda peticion: enviado.append((peticion.url, peticion.post_data)))
        piloto.abrir("hoy", "Abrir la cámara")
        pagina.wait_for_function("() => camara.currentTime > 0 && camara.videoWidth > 0")
        assert pagina.evaluate("pedido") == {"video": {"facingMode": {"ideal": "environment"}}}
        assert pagina.evaluate("camara.playsInline && camara.muted && camara.autoplay")

        piloto.tocar(piloto.girar_hasta("El Relojero"))
        piloto.esperar_turno()
        assert pagina.locator("video").is_visible() and pagina.evaluate(OPACIDAD) < 255
        assert piloto.luchar() == "Victoria"
        piloto.tocar(pagina.get_by_role("link", name="Etapas"))
        piloto.ver("¡El Gran Reloj vuelve a andar!")
        assert pagina.evaluate("flujo.getTracks().map((pista) => pista.readyState)") == ["ended"]

        assert all(url.startswith(cluster.urls[0]) for url, _ in enviado)
        campos = {campo for _, cuerpo in enviado if cuerpo for campo in json.loads(cuerpo)}
        assert campos == {"etapa", "personaje", "opcional", "revelado", "accion", "ataque"}
        exigir_registro_limpio(cluster)
        pagina.close()  # Or its socket would complain that the server has stopped.


@pytest.mark.parametrize(
    ("navegador", "causa"),
    [
        ([FALSA, f"{PERMISO}=deny"], "No diste permiso para la cámara"),
        ([f"{FALSA}=device-count=0", PERMISO], "Este aparato no tiene cámara"),
    ],
    indirect=["navegador"],
    ids=["negada", "sin_camara"],
)
def test_sin_camara_se_dice_por_que_y_se_gana_sobre_un_fondo_dibujado(pilotar, causa):
    Enemigo.objects.update(vida=80)
    piloto = hasta_hoy(pilotar())
    piloto.pulsar("Abrir la cámara")
    piloto.ver(causa)
    piloto.pulsar("Continuar")
    piloto.tocar(piloto.girar_hasta("El Relojero"))
    piloto.esperar_turno()
    assert not piloto.pagina.locator("video").is_visible()
    assert piloto.pagina.evaluate(OPACIDAD) == 255
    assert piloto.luchar() == "Victoria"


def test_el_reloj_espera_al_permiso_y_girar_el_telefono_encuentra_al_enemigo(pilotar, reloj):
    piloto = hasta_hoy(pilotar(TELEFONO, permissions=["camera"]))
    pagina = piloto.pagina
    preguntar = "void (window.respuesta = new Promise((si) => (window.contestar = si)))"

    # Leaving with the prompt still open, and answering afterwards, must not leave the camera on.
    pagina.evaluate(preguntar)
    piloto.pulsar("Abrir la cámara")
    piloto.tocar(pagina.get_by_role("link", name="Etapas"))
    piloto.ver("Elige la época")
    pagina.evaluate("contestar()")
    pagina.wait_for_function("() => window.flujo?.getTracks()[0].readyState === 'ended'")

    pagina.evaluate(preguntar)
    piloto.abrir("hoy", "Abrir la cámara")
    piloto.ver("Esperando tu permiso")
    reloj.pasar(300)
    assert not Partida.objects.exists()
    pagina.evaluate("contestar()")
    piloto.ver("Un tictac")

    # Upright, a quarter turn to the right and then another.
    girar = "(alpha) => dispatchEvent(new DeviceOrientationEvent('deviceorientation', alpha))"
    for alfa, enemigo in ((30, None), (300, "Eco de Brasa (opcional)"), (210, "El Relojero")):
        pagina.evaluate(girar, {"alpha": alfa, "beta": 90, "gamma": 0})
        assert pagina.locator("#retar:visible").all_text_contents() == (
            [f"Retar: {enemigo}"] if enemigo else []
        )
    piloto.pulsar("Retar")
    piloto.esperar_turno()
    assert int(pagina.get_by_role("timer").text_content()) > 100
