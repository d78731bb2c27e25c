"""The page under a reload, Back, a second tab, a hasty finger and a small screen."""

import pytest
from playwright.sync_api import expect

from duelos import partidas
from duelos.models import Enemigo, Etapa, Partida
from entrenadores.models import Entrenador
from nucleo.bd import sql
from tests.apoyo.navegador import TELEFONO
from tests.duelos.apoyo import abrir_hasta

# The elements that are partly off the screen, or under something else.
CORTADOS = """(elementos) => elementos.filter((elemento) => {
  const { left, top, right, bottom, width, height } = elemento.getBoundingClientRect();
  const dentro = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  const tocado = document.elementFromPoint(left + width / 2, top + height / 2);
  return !dentro || !elemento.contains(tocado);
}).map((elemento) => elemento.textContent)"""


def telefono(ancho, alto):
    return {**TELEFONO, "viewport": {"width": ancho, "height": alto}}


def por_fuera(jugada, *argumentos):
    """What the same trainer does from another client."""
    with sql.transaccion():
        return jugada(Entrenador.objects.get(username="ana").pk, *argumentos)


@pytest.fixture
def en_duelo(pilotar):
    def en_duelo(tamano=TELEFONO, etapa="colonia"):
        piloto = pilotar(tamano).entrar("ana")
        abrir_hasta("ana", etapa)
        por_fuera(partidas.iniciar, etapa, "candela")
        piloto.pagina.reload()
        piloto.pantalla("turno")
        return piloto

    return en_duelo


def test_el_resultado_de_un_duelo_que_acabo_con_la_pagina_cerrada_se_ve_una_vez(en_duelo, reloj):
    Enemigo.objects.update(vida=1)
    piloto = en_duelo()
    pagina = piloto.pagina
    pagina.goto("about:blank")
    reloj.pasar(200)
    pagina.goto(f"{piloto.url}/duelos/")
    expect(pagina.locator("#resultado")).to_have_text("Derrota")
    piloto.esperar_turno()
    piloto.pulsar("Revancha")
    piloto.esperar_turno()
    por_fuera(partidas.atacar, None, "1")
    pagina.reload()
    expect(pagina.locator("#resultado")).to_have_text("Victoria")
    piloto.esperar_turno()
    piloto.ver("etapa superada · +50 monedas")
    expect(pagina.locator(".cuenta")).to_contain_text("150")
    pagina.reload()
    piloto.pantalla("charla")
    expect(pagina.locator("#resultado")).to_be_hidden()


@pytest.mark.parametrize("con", ["toques", "teclas"])
def test_quien_aporrea_para_saltar_las_animaciones_no_se_salta_el_resultado(en_duelo, con):
    Enemigo.objects.update(vida=1)
    piloto = en_duelo()
    pagina = piloto.pagina
    piloto.jugar(0)
    piloto.pantalla("animacion")
    # From inside the page, so that a busy machine cannot put a pause between two taps.
    pagina.evaluate(
        """async (con) => {
          const enter = { key: "Enter", bubbles: true, cancelable: true };
          for (let tras = 0; tras < 8; tras += !charla.hidden || juego.dataset.escena !== "duelo") {
            if (con === "teclas") {
              const tecla = new KeyboardEvent("keydown", enter);
              if (document.activeElement.dispatchEvent(tecla)) document.activeElement.click();
            } else {
              const blanco = document.elementFromPoint(195, innerHeight - 55);
              blanco.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
              blanco.click();
            }
            await new Promise((seguir) => setTimeout(seguir, 80));
          }
        }""",
        con,
    )
    assert pagina.locator("#resultado").is_visible()
    piloto.pulsar("Ver las etapas")
    piloto.ver("✓ Superada")


def test_rendirse_y_empezar_otro_duelo_preguntan_antes(en_duelo):
    piloto = en_duelo()
    piloto.pulsar("Rendirse")
    piloto.pantalla("charla")
    assert Partida.objects.get().abierta
    piloto.pulsar("Seguir peleando")
    piloto.pantalla("turno")
    abrir_hasta("ana", "hoy")
    piloto.pagina.goto(f"{piloto.url}/duelos/#hoy")
    piloto.pulsar("Jugar sin cámara")
    piloto.tactil = False
    piloto.tocar(piloto.girar_hasta("El Relojero"))
    piloto.pulsar("Volver a ese duelo")
    piloto.pantalla("turno")
    assert piloto.pagina.url.endswith("#colonia") and Partida.objects.get().abierta


def test_ganar_la_revancha_contra_una_patrulla_deja_al_jugador_donde_estaba(pilotar):
    Enemigo.objects.update(vida=1)
    piloto = pilotar().entrar("ana")
    abrir_hasta("ana", "independencia")
    piloto.pagina.reload()
    piloto.abrir("independencia")
    piloto.andar("independencia", (12, 20))
    piloto.esperar_turno()
    por_fuera(partidas.rendirse, None)
    assert piloto.luchar() == "Derrota"
    piloto.pulsar("Revancha")
    assert piloto.luchar() == "Victoria"
    piloto.pulsar("Continuar")
    piloto.pantalla("mundo")
    assert piloto.lugar in [(12, 20), (12, 21)]
    assert "409" in piloto.pagina.errores.pop()


def test_si_el_mapa_editado_encierra_al_jugador_vuelve_a_la_salida(pilotar):
    colonia = Etapa.objects.filter(clave="colonia")
    colonia.update(mapa=["@...", "....", "...Z"], vecinos=[])
    colonia.get().encuentros.update(ruta="2,2")
    piloto = pilotar().entrar("ana")
    piloto.abrir("colonia")
    for x in (1, 2, 3):
        piloto.pagina.keyboard.press("ArrowRight")
        expect(piloto.pagina.locator("#lienzo")).to_have_attribute("data-lugar", f"{x},0")
    for mapa, lugar in ((["@...", "...#", "Z..."], (3, 0)), (["@.#.", "...#", "Z..."], (0, 0))):
        colonia.update(mapa=mapa)
        piloto.pagina.reload()
        piloto.pantalla("mundo")
        assert piloto.lugar == lugar


def test_atras_sale_de_una_etapa_bloqueada(pilotar):
    piloto = pilotar().entrar("ana")
    pagina = piloto.pagina
    pagina.goto(f"{piloto.url}/clasificacion/")
    pagina.goto(f"{piloto.url}/duelos/#hoy")
    piloto.ver("Elige la época")
    pagina.go_back()
    assert pagina.url.endswith("/clasificacion/")
    assert "403" in pagina.errores.pop()


def test_la_cruceta_no_tapa_el_mapa(pilotar):
    piloto = pilotar(telefono(390, 720)).entrar("ana")
    piloto.abrir("colonia")
    for ancho, alto in ((390, 720), (720, 330)):
        piloto.pagina.set_viewport_size({"width": ancho, "height": alto})
        mapa, mandos = (
            piloto.pagina.locator(f"#{id}").bounding_box() for id in ("escenario", "cruceta")
        )
        assert (
            mandos["y"] >= mapa["y"] + mapa["height"] or mandos["x"] + mandos["width"] <= mapa["x"]
        )


def test_en_pantallas_pequenas_caben_las_jugadas_y_los_luchadores(en_duelo):
    pagina = en_duelo(etapa="hoy").pagina
    for ancho, alto in ((320, 500), (720, 330)):
        pagina.set_viewport_size({"width": ancho, "height": alto})
        assert pagina.eval_on_selector_all(".jugada, #rendirse, #sonido", CORTADOS) == []
        marcador, escenario = (
            pagina.locator(c).bounding_box() for c in (".marcador", "#escenario")
        )
        assert escenario["height"] - marcador["height"] >= 150, (ancho, alto)
