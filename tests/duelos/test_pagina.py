"""The game in Chromium. The server's clock and dice are fixed, and so is the page's when timed."""

import pytest

from duelos.models import Enemigo, Etapa, Partida, Personaje
from tests.apoyo.navegador import TELEFONO
from tests.duelos.apoyo import CLAVE, ETAPAS, abrir_hasta, api

CRONOMETRAR = """() => {
  window.medidas = [];
  let actual;
  new MutationObserver(() => {
    const ahora = performance.now();
    if (actual) medidas.push([actual.tipo, ahora - actual.desde]);
    actual = juego.dataset.animacion && { tipo: juego.dataset.animacion, desde: ahora };
  }).observe(juego, { attributeFilter: ["data-animacion"] });
}"""


def en_duelo(piloto):
    """Signs in with a duel running and the page's clock stopped. Returns a way to read the duel."""
    piloto.pagina.clock.install(time=0)
    piloto.pagina.clock.pause_at(3600)
    token = api(piloto.url, "", "sesion", {"usuario": "ana", "clave": CLAVE})["token"]
    duelo = api(piloto.url, token, "duelos", {"etapa": "colonia", "personaje": "candela"})
    piloto.entrar("ana").pantalla("turno")
    return lambda: api(piloto.url, token, f"duelos/{duelo['id']}")


def dejar_animar(piloto):
    """Lets the page's clock run until the animations end. Returns the pictures that it drew."""
    cuadros = set()
    while piloto.pantalla("animacion", "turno", "charla") == "animacion":
        piloto.pagina.clock.fast_forward(200)
        cuadros.add(piloto.pagina.evaluate("lienzo.toDataURL()"))
    return cuadros


@pytest.mark.timeout(900)
@pytest.mark.largo
def test_la_campana_entera_se_gana_con_teclas_y_toques(pilotar):
    piloto = pilotar(TELEFONO).entrar("ana")
    pagina = piloto.pagina

    def ganar(salida):
        assert piloto.luchar() == "Victoria"
        piloto.ver("etapa superada · +50 monedas")
        piloto.pulsar(salida)

    pagina.get_by_text("Jacinta").tap()
    assert pagina.locator(".etapa[href]").count() == 1
    piloto.abrir("colonia")
    piloto.andar("colonia", (13, 5))
    ganar("Seguir: Independencia")

    piloto.tactil = False
    piloto.pulsar("Continuar")
    piloto.andar("independencia", (12, 4))
    ganar("Seguir: Ferrocarril")

    piloto.pulsar("Continuar")
    piloto.tactil = True
    piloto.andar("ferrocarril", (14, 5))
    for respuesta in ("porte tan recio", "su secreto", "¡En guardia!"):
        piloto.pulsar(respuesta)
    piloto.esperar_turno()
    assert pagina.locator("#ficha-enemigo .elementos").text_content() == "planta"
    ganar("Seguir: Ciudad")

    piloto.tactil = False
    piloto.pulsar("Continuar")
    piloto.andar("ciudad", (12, 7))
    ganar("Seguir: Hoy")

    piloto.tactil = True
    piloto.pulsar("Jugar sin cámara")
    piloto.tocar(piloto.girar_hasta("El Relojero"))
    ganar("Continuar")
    piloto.pulsar("Ver las etapas")
    piloto.ver("¡El Gran Reloj vuelve a andar!")
    piloto.ver("350")
    # One duel a stage: every patrol was avoided.
    jugadas = Partida.objects.order_by("id").values_list("etapa", "personaje")
    assert list(jugadas) == [(etapa, "jacinta") for etapa in ETAPAS]


def test_ataque_y_defensa_duran_hasta_2_segundos_y_el_resultado_hasta_3(pilotar):
    piloto = pilotar(TELEFONO)
    ver_duelo = en_duelo(piloto)
    piloto.pagina.evaluate(CRONOMETRAR)
    for jugada in (0, 0, None, 0):
        piloto.jugar(jugada)
        assert len(dejar_animar(piloto)) > 4
        real = ver_duelo()
        assert [piloto.vida(lado) for lado in ("jugador", "enemigo")] == [
            real[lado]["vida"] for lado in ("jugador", "enemigo")
        ]
    piloto.ver("Victoria")
    medidas = piloto.pagina.evaluate("medidas")
    assert {tipo for tipo, _ in medidas} == {"ataque", "anuncio", "defensa", "fuerte", "resultado"}
    for tipo, milisegundos in medidas:
        assert 500 <= milisegundos <= (3000 if tipo == "resultado" else 2000), tipo


def test_una_tecla_o_un_toque_saltan_la_animacion_sin_jugar_el_turno(pilotar):
    piloto = pilotar(TELEFONO)
    ver_duelo = en_duelo(piloto)
    piloto.jugar(0)
    piloto.pantalla("animacion")
    piloto.pagina.keyboard.press("1")
    assert (piloto.vida("enemigo") < 60, piloto.vida("jugador")) == (True, 100)
    piloto.pagina.locator("#defender").tap(force=True)
    assert piloto.pantalla() == "turno" and piloto.vida("jugador") < 100
    assert len(ver_duelo()["sucesos"]) == 2


def test_con_movimiento_reducido_nada_se_mueve(pilotar):
    piloto = pilotar(reduced_motion="reduce")
    en_duelo(piloto)
    piloto.jugar(0)
    assert len(dejar_animar(piloto)) == 1
    assert piloto.vida("enemigo") < 60


def test_el_reloj_se_ve_bajar_quita_el_turno_y_acaba_el_duelo(pilotar, reloj):
    Personaje.objects.update(vida=1000)
    piloto = pilotar()
    en_duelo(piloto)
    pagina = piloto.pagina

    def pasar(segundos):
        reloj.pasar(segundos)
        pagina.clock.fast_forward(segundos * 1000)

    pasar(19)
    assert (pagina.get_by_role("timer").text_content(), piloto.pantalla()) == ("161", "turno")
    pasar(2)
    piloto.esperar_turno()
    piloto.ver("Pierdes el turno")
    pasar(159)
    assert not piloto.esperar_turno()
    piloto.ver("Se acabó el tiempo")
    assert [pagina.locator(f"#{id}").text_content() for id in ("resultado", "reloj")] == [
        *("Derrota", "0")
    ]
    piloto.pulsar("Revancha")
    assert piloto.esperar_turno() and pagina.get_by_role("timer").text_content() == "180"


def test_una_respuesta_perdida_no_repite_el_golpe(pilotar):
    piloto = pilotar()
    ver_duelo = en_duelo(piloto)

    def perder(ruta):
        ruta.fetch()
        ruta.abort()

    piloto.pagina.route("**/acciones", perder, times=1)
    piloto.pagina.clock.resume()
    piloto.jugar(0)
    piloto.esperar_turno()
    real = ver_duelo()
    assert (len(real["sucesos"]), real["enemigo"]["vida"]) == (2, piloto.vida("enemigo"))
    assert "ERR_FAILED" in piloto.pagina.errores.pop()


def test_una_patrulla_reta_al_chocar_y_recargar_no_pierde_ni_el_duelo_ni_el_sitio(pilotar):
    piloto = pilotar().entrar("ana")
    abrir_hasta("ana", "independencia")
    piloto.pagina.reload()
    piloto.abrir("independencia")
    piloto.andar("independencia", (12, 20))
    piloto.esperar_turno()
    piloto.jugar(0)
    piloto.esperar_turno()
    vidas = piloto.vida("jugador"), piloto.vida("enemigo")
    piloto.pagina.reload()
    piloto.pantalla("turno")
    assert (piloto.vida("jugador"), piloto.vida("enemigo")) == vidas
    assert piloto.luchar() == "Victoria"
    piloto.ver("Centinela de Paja cae")
    piloto.pulsar("Continuar")
    piloto.pantalla("mundo")
    assert piloto.lugar in [(12, 20), (12, 21)]
    assert list(Partida.objects.values_list("opcional", "premio")) == [("centinela_de_paja", 0)]


def test_tocar_a_un_vecino_lleva_hasta_el_y_los_textos_editados_son_solo_texto(pilotar):
    trampa = "<img src=x>"
    vecino = {"nombre": trampa, "figura": "chico", "lugar": "4,4", "dialogo": "hola"}
    dialogo = {"clave": "hola", "texto": trampa, "opciones": [], "revela": False, "duelo": True}
    mapa = ["@........", ".###.....", *["." * 9] * 6, "........Z"]
    Etapa.objects.filter(clave="colonia").update(mapa=mapa, vecinos=[vecino], dialogos=[dialogo])
    Etapa.objects.get(clave="colonia").encuentros.update(ruta="8,7")
    Enemigo.objects.update(nombre=trampa)
    piloto = pilotar({**TELEFONO, "viewport": {"width": 400, "height": 450}}).entrar("ana")
    piloto.abrir("colonia")
    # The map fits the view, so its middle tile is in the middle.
    piloto.pagina.locator("#lienzo").tap()
    piloto.pantalla("charla")
    assert piloto.lugar in [(3, 4), (4, 3)]
    assert piloto.pagina.locator("#dicho").text_content() == trampa * 2
    piloto.pulsar("¡En guardia!")
    piloto.esperar_turno()
    piloto.rendirse()
    assert piloto.luchar() == "Derrota"
    assert piloto.pagina.locator("#juego img").count() == 0


def test_pedir_una_etapa_bloqueada_lo_explica_y_vuelve_al_menu(pilotar):
    piloto = pilotar().entrar("ana")
    piloto.pagina.goto(f"{piloto.url}/duelos/#hoy")
    piloto.ver("Hoy sigue bloqueada. Gana antes en Colonia.")
    piloto.ver("Elige la época")
    assert "403" in piloto.pagina.errores.pop()
