"""The game at `/jugar/`, on a phone's screen, against players on the other node."""

import re

import pytest
from playwright.sync_api import expect

from tests.apoyo.cluster import esperar_a
from tests.apoyo.jugar import (
    APAISADO,
    DESBORDES,
    LETRA_DIMINUTA,
    MOVIL,
    EnNavegador,
    Red,
    con_cuenta,
    contra,
)
from tests.apoyo.navegador import ESCRITORIO, barreras


@pytest.mark.largo
def test_quien_llega_a_la_portada_termina_una_practica_y_entra_en_los_otros_juegos(movil):
    ana = movil()
    ana.estrenar()
    expect(ana.pagina.locator(".premios")).to_contain_text("Monedas")
    expect(ana.pagina).to_have_title(re.compile("Victoria|Derrota"))
    assert barreras(ana.pagina) == []
    ana.tocar("Repetición")
    expect(ana.pagina.locator(".visor")).to_contain_text("Bot fácil")
    ana.pagina.goto(f"{ana.url}/laberintos/")
    expect(ana.pagina.locator("[data-cuenta]").first).to_contain_text(ana.usuario)


def test_el_camino_principal_tambien_se_recorre_en_firefox(firefox, cluster):
    firefox.abrir(f"{cluster.urls[0]}/jugar/", MOVIL["viewport"])
    for campo, texto in (("usuario", "en.firefox"), ("clave", "1234")):
        firefox.pulsar(f"#entrada [name={campo}]")
        firefox.teclear(texto)
    for nombre in ("Entrar o crear cuenta", "Abrir el sobre", "¡A combatir!"):
        firefox.pulsar("button", nombre)
    firefox.pulsar(".movimiento")
    esperar_a(lambda: firefox.hay("[data-turno='2']"))
    firefox.recargar()
    esperar_a(lambda: firefox.hay("[data-turno='2']"))
    assert firefox.evaluar(DESBORDES) == []
    esperar_a(lambda: firefox.teclear("1") or firefox.hay(".final .premios"), espera=120)
    firefox.pulsar("a", "Repetición")
    esperar_a(lambda: firefox.hay(".visor .marcador"))
    assert firefox.errores == []


def test_una_batalla_tactica_cabe_en_cada_pantalla_y_se_juega_con_el_teclado(movil):
    ana = movil().entrar()
    pagina = ana.pagina

    def cabe_y_se_entiende():
        for tamano in (APAISADO, ESCRITORIO["viewport"], MOVIL["viewport"]):
            pagina.set_viewport_size(tamano)
            # The page takes its new size a frame later.
            expect(ana.combate).to_have_css("height", f"{tamano['height']}px")
            assert ana.desbordes() == [], tamano
            assert pagina.evaluate(LETRA_DIMINUTA) == [], tamano
        assert barreras(pagina) == []

    ana.control("Espejo").press("Space")
    ana.control("Practicar: fácil").press("Enter")
    expect(pagina).to_have_title(re.compile("¡Te toca!"))
    cabe_y_se_entiende()
    for tecla in ("4", "2", "6", "Enter"):
        pagina.keyboard.press(tecla)
    ana.esperar_turno(2)
    expect(pagina.locator("#locutor")).to_contain_text("¿Qué hará")
    expect(pagina.locator(".movimiento").first).to_have_accessible_name(
        re.compile(r"tipo [^,]+, .*daño.*acierta \d+ %")
    )
    cabe_y_se_entiende()
    ana.jugar_hasta_el_fin(con_teclas=True)
    expect(pagina.get_by_role("heading", level=1)).to_be_focused()


def test_el_final_cuenta_monedas_elo_y_evoluciones_y_lleva_a_la_revancha(movil, cluster):
    ana = movil()
    luis = contra(cluster, ana, "charmander", "pikachu", "pidgey", nivel=30)
    luis("decir <b>suerte</b>")
    expect(ana.pagina.locator(".globo")).to_have_text("<b>suerte</b>")
    ana.tocar("Charla, con mensajes nuevos")
    ana.tocar("¡Suerte!")
    assert luis.evento("mensaje")["texto"] == "¡Suerte!"
    ana.tocar("Cerrar")
    while True:
        ana.jugar_turno(con_teclas=True)
        luis.atacar()
        if (evento := luis.evento("turno", "fin"))["evento"] == "fin":
            break
        ana.esperar_turno(evento["turno"])
    expect(ana.pagina.locator(".premios")).to_contain_text(
        re.compile(r"Monedas\+\d+.*Elo\+16.*en clásica")
    )
    ana.pagina.reload()
    ana.ve("¡Charmander evolucionó!")
    ana.tocar("Revancha")
    assert luis.evento("reto")["revancha"]
    luis(f"aceptar {ana.usuario}")
    ana.esperar_turno(1)
    ana.tocar("Menú")
    ana.tocar("Rendirse")
    ana.tocar("Rendirme")
    ana.ve("Te rendiste")
    ana.tocar("Seguir")
    ana.tocar(ana.pagina.get_by_role("link", name="Historial"))
    expect(ana.pagina.locator(".filas li")).to_contain_text(["Derrota", "+16 Elo"])

    batalla = evento["id_batalla"]
    cluster.sql("UPDATE batallas_resultado SET anulada = TRUE WHERE batalla_id = ?", batalla)
    cluster.sql("UPDATE batallas_participacion SET elo = NULL WHERE batalla_id = ?", batalla)
    expect(ana.pagina.locator(".filas .etiqueta")).to_have_text(["Derrota", "Anulada"])
    ana.ir(f"mirar/{batalla}")
    ana.ve("Un docente anuló esta batalla")
    luis("crear_sala variante=tactica")
    ana.ir("salas")
    fila = ana.pagina.locator(".filas li", has_text=luis.usuario)
    ana.tocar(fila.locator(".boton"))
    expect(ana.pagina.locator(".asientos li")).to_contain_text(["1000 Elo en táctica"] * 2)


def test_el_toque_que_salta_una_animacion_no_cae_en_el_boton_siguiente(movil, cluster):
    ana = movil(reduced_motion="no-preference")
    red = Red(ana.pagina)
    ana.pagina.clock.install()
    luis = contra(cluster, ana, "snorlax", "pikachu", "pidgey", nivel=2)
    ana.jugar_turno()
    expect(ana.pagina.locator(".movimiento[aria-pressed]")).to_be_visible()
    ana.pagina.wait_for_function("() => !document.body.classList.contains('sin-toques')")
    ana.pagina.clock.pause_at(ana.pagina.evaluate("Date.now()") / 1000 + 2)
    luis.atacar()
    ana.esperar_turno(2)
    ana.ve("Toca para saltar")
    # The turn can be played while the last one is still acted out.
    caja = ana.mejor_mando().bounding_box()
    ana.pagina.touchscreen.tap(180, 200)
    ana.pagina.touchscreen.tap(caja["x"] + 20, caja["y"] + 20)
    expect(ana.pagina.get_by_text("Toca para saltar")).to_be_hidden()
    expect(ana.pagina.locator(".movimiento[aria-pressed]")).to_have_count(0)
    assert sum('"ataque ' in trama for trama in red.enviadas) == 1


def test_la_batalla_sigue_tras_atras_y_sin_red_y_si_termino_muestra_el_resultado(movil, cluster):
    ana = movil()
    red = Red(ana.pagina)
    luis = contra(cluster, ana, "snorlax", "pikachu", "pidgey", nivel=2)
    ana.pagina.go_back()
    ana.ve("La batalla sigue")
    red.caida = True
    red.cortar()
    luis.evento("ausente")
    ana.jugar_turno()
    ana.ve(re.compile("Reconectando|Sin conexión"))
    red.caida = False
    luis.atacar()
    ana.esperar_turno(2)
    expect(ana.pagina.locator("#senal")).to_be_empty()

    ana.pagina.goto(f"{ana.url}/clasificacion/")
    luis.evento("ausente")
    luis("rendirse")
    ana.pagina.go_back()
    ana.ve(f"{luis.usuario} se rindió")

    # In a tournament the next battle may have begun by the time that these arrive.
    ana.tocar("Revancha")
    luis.evento("reto")
    luis(f"aceptar {ana.usuario}")
    ana.esperar_turno(1)
    red.caida = True
    red.cortar()
    ana.ve(re.compile("Reconectando|Sin conexión"))
    ana.jugar_turno()
    for nombre in ("Menú", "Rendirse", "Rendirme"):
        ana.tocar(nombre)
    luis("rendirse")
    red.enviadas.clear()
    red.caida = False
    ana.ve(f"{luis.usuario} se rindió")
    ana.tocar("Seguir")
    ana.ve("Practicar con un bot")
    assert [trama for trama in red.enviadas if re.search('"(ataque|rendirse)', trama)] == []


def test_otra_pestana_o_una_consola_toman_el_relevo_sin_cerrar_los_otros_juegos(movil, cluster):
    ana = movil()
    contra(cluster, ana)
    ana.jugar_turno()
    otra = EnNavegador(ana.pagina.context.new_page(), ana.url)
    otra.pagina.goto(f"{ana.url}/jugar/")
    expect(otra.pagina.locator(".movimiento[aria-pressed]")).to_be_visible()
    ana.ve("Sigues en otra parte")

    consola = cluster.jugador(1, ana.usuario)
    assert consola.evento("estado")["elegido"]
    otra.ve("Sigues en otra parte")
    otra.pagina.goto(f"{ana.url}/duelos/")
    llamar = "import('/static/nucleo/sesion.js').then(({api}) => api('sesion'))"
    assert otra.pagina.evaluate(f"() => {llamar}")["usuario"] == ana.usuario
    ana.tocar("Jugar aquí")
    ana.esperar_turno(1)
    assert consola.evento("desplazado")["motivo"] == "otra_sesion"


def test_un_doble_toque_y_una_respuesta_perdida_compran_un_solo_sobre(movil, cluster):
    ana = movil()
    red = Red(ana.pagina)
    con_cuenta(cluster, ana, ruta="tienda")
    cluster.sql("UPDATE entrenadores_entrenador SET monedas = 250 WHERE username = ?", ana.usuario)
    red.perder = "comprar_sobre"
    ana.pagina.get_by_role("button", name="un sobre básico").dblclick()
    expect(ana.pagina.locator(".apertura .carta").first).to_be_visible()
    cartas = ana.pagina.locator(".apertura .carta").all_text_contents()
    assert barreras(ana.pagina) == []
    ana.pagina.reload()
    expect(ana.pagina.locator(".apertura .carta")).to_have_text(cartas)
    expect(ana.pagina.locator("#saldo")).to_have_text("150")
    assert sum("comprar_sobre" in trama for trama in red.enviadas) == 2


def test_se_filtra_se_arma_un_equipo_se_libera_y_se_intercambia(movil, cluster):
    ana, luis = movil(), cluster.jugador(1)
    cluster.dar(luis, "mew")
    con_cuenta(cluster, ana, "onix", "vulpix", "gastly", *["pidgey"] * 42, ruta="coleccion")
    pagina, cartas = ana.pagina, ana.pagina.locator(".cartas .carta")
    ana.ve("45 Pokémon")
    assert barreras(pagina) == []
    esperar_a(lambda: cartas.last.scroll_into_view_if_needed() or cartas.count() == 45)
    pagina.get_by_label("Tipo").select_option("fuego")
    expect(cartas).to_contain_text(["Vulpix"])
    expect(cartas).to_have_count(1)
    ana.tocar(cartas)
    ana.tocar("Liberar")
    ana.ve("Es tu único Vulpix. Está en el equipo")
    assert barreras(pagina) == []
    ana.tocar("Liberar")
    expect(cartas).to_have_count(0)
    ana.tocar("Pokédex")
    ana.ve("Tienes 4 de 151 especies")
    ana.ve("La tuviste")  # The Vulpix that left stays registered.
    ana.tocar("Tipos")
    expect(pagina.locator(".cruces dd").first).to_contain_text("Planta")

    ana.ir("equipo")
    for especie in ("Gastly", "Onix", "Pidgey"):
        pagina.get_by_label("Buscar por nombre").fill(especie)
        expect(cartas.filter(has_not_text=especie)).to_have_count(0)
        ana.tocar(cartas.first)
    pagina.get_by_label("Nombre, para guardarlo").fill("los tres")
    assert barreras(pagina) == []
    ana.tocar("Guardar y usar")
    expect(pagina.locator(".guardado")).to_contain_text(
        re.compile("tres.*En uso.*Gastly.*Onix.*Pidgey", re.S)
    )

    ana.ir(f"intercambiar/{luis.usuario}")
    for hueco in ("Elegir uno tuyo", "Elegir uno suyo"):
        ana.tocar(hueco)
        ana.tocar(pagina.locator("dialog .carta").first)
    ana.tocar("Enviar la oferta")
    ana.ve("Dejará un hueco en: los tres. Está en el equipo que usas ahora")
    ana.tocar("Ofrecerlo")
    luis(f"aceptar {luis.evento('intercambio')['id_intercambio']}")
    ana.ve("¡Mew ya es tuyo! Tu equipo quedó incompleto.")


def test_se_encuentra_rival_buscando_retando_y_aceptando_en_la_variante_elegida(movil, cluster):
    ana, luis = movil(), cluster.jugador(1).preparar()
    con_cuenta(cluster, ana)

    def combaten(variante):
        assert luis.evento("inicio")["variante"] == variante
        ana.esperar_turno(1)
        luis("rendirse")
        ana.tocar("Seguir")

    ana.tocar("Espejo")
    assert barreras(ana.pagina) == []
    ana.tocar("Buscar rival")
    ana.ve("Cancelar")
    luis("buscar_batalla variante=espejo")
    combaten("espejo")
    luis(f"retar {ana.usuario} variante=tactica")
    expect(ana.pagina).to_have_title(re.compile("te reta"))
    ana.tocar("Aceptar")
    combaten("tactica")
    ana.tocar("Gente")
    ana.tocar(f"Retar a {luis.usuario}")
    ana.tocar("Nivelada")
    ana.tocar("Enviar el reto")
    luis.evento("reto")
    luis(f"aceptar {ana.usuario}")
    combaten("nivelada")


def test_la_sala_propia_da_un_enlace_y_una_que_ya_no_existe_dice_que_hacer(movil):
    ana = movil().entrar(ruta="unirse/S-1")
    ana.ve("Pide otro enlace, o crea la tuya.")
    ana.tocar("Ver las salas")
    ana.tocar("Crear una sala")
    ana.tocar("Crear")
    expect(ana.pagina.get_by_label("Enlace de invitación")).to_have_value(
        re.compile(rf"^{ana.url}/jugar/#/unirse/S-\d+$")
    )
    expect(ana.pagina.get_by_alt_text("Código QR")).not_to_have_js_property("naturalWidth", 0)
    assert barreras(ana.pagina) == []


def test_la_clave_se_cambia_sin_salir_y_salir_no_deja_nada_al_siguiente(movil, cluster):
    ana = movil().entrar(ruta="perfil")
    ana.tocar("Cambiar clave")
    ana.pagina.get_by_label("Clave actual").fill("1234")
    ana.pagina.get_by_label("Clave nueva").fill('con "comillas" y=más')
    ana.tocar("Cambiar")
    ana.ve("Hola de nuevo")
    ana.tocar("Salir")
    ana.ve("¿Primera vez?")
    ana.pagina.reload()
    ana.firmar(ana.usuario, "1234")
    expect(ana.pagina.locator("#fallo-de-entrada")).to_be_visible()
    assert barreras(ana.pagina) == []
    ana.firmar(ana.usuario, 'con "comillas" y=más')
    ana.ve("Tu primer sobre es gratis")
    assert all("401" in error for error in ana.pagina.errores)
    ana.pagina.errores.clear()


def test_una_carga_a_medias_no_pierde_la_invitacion_ni_el_relevo_la_cuenta(movil, cluster):
    ana = movil().entrar()
    pagina, antes = ana.pagina, ana.usuario
    pagina.route("**/jugar/torneos/lista.js", lambda ruta: ruta.abort(), times=1)
    ana.ir("torneos")
    pagina.reload()
    ana.ve("recarga la página")
    assert pagina.url.endswith("#/torneos")
    pagina.errores.clear()

    # This port remembers an earlier player, and another's page hands its sign-in over.
    otro = {"usuario": f"{antes}.2", "clave": "1234"}
    token = pagina.request.post(f"{cluster.urls[1]}/api/sesion", data=otro).json()["token"]
    relevo = f"token={token}&usuario={otro['usuario']}"
    pagina.context.add_cookies(
        [{"name": "pokebatalla_relevo", "value": relevo, "url": f"{cluster.urls[1]}/jugar/"}]
    )
    pagina.reload()
    expect(pagina.locator("#nombre")).to_have_text(otro["usuario"])


def test_si_la_pagina_carga_y_el_enchufe_no_dice_por_que(movil):
    ana = movil()
    # A socket that never opens, as under a filter, or on an iPhone that distrusts the certificate.
    ana.pagina.add_init_script(
        "WebSocket = class { constructor() { setTimeout(() => this.onclose()); } close() {} }"
    )
    ana.pagina.goto(f"{ana.url}/jugar/")
    ana.firmar(f"sin.enchufe{ana.url[-5:].strip(':')}", "1234")
    ana.ve("bloquea la conexión del juego")


def test_la_pagina_de_una_batalla_tactica_muestra_estados_fallos_y_equipos(abrir_pagina, cluster):
    ana, luis = cluster.jugador(0), cluster.jugador(1)
    for jugador in (ana, luis):
        ids = cluster.dar(jugador, "koffing", "onix", "pidgey")
        jugador("seleccionar_equipo " + ",".join(f"#{id}" for id in ids))
    ana(f"retar {luis.usuario} variante=tactica")
    batalla = luis(f"aceptar {ana.usuario} variante=tactica")["id_batalla"]
    pagina = abrir_pagina(reduced_motion="reduce")
    pagina.goto(f"{ana.url}/batallas/{batalla}/")

    def hasta_que_pase(esperado, *jugadas):
        """Those moves can miss."""
        for _ in range(20):
            for jugador, jugada in zip((ana, luis), jugadas, strict=True):
                jugador(jugada)
            if esperado in (suceso["suceso"] for suceso in ana.evento("turno")["sucesos"]):
                return

    hasta_que_pase("fallo", "ataque gas_venenoso", "pasar")
    hasta_que_pase("cambio", "pasar", "cambiar pidgey")
    hasta_que_pase("condicion", "ataque gas_venenoso", "pasar")
    hasta_que_pase("etapa", "ataque chirrido", "pasar")
    expect(pagina.get_by_role("slider")).to_have_attribute("max", str(ana.vista["turno"] - 1))
    pagina.keyboard.press("End")
    expect(pagina.locator(".estados > *")).to_have_text(["Envenenado", "Def −2"])
    expect(pagina.locator("#relato")).to_contain_text("usa Gas venenoso, pero")
    veneno = pagina.locator(".suceso", has_text="por el veneno").last
    assert veneno.evaluate("(linea) => linea.scrollHeight <= linea.clientHeight")
    equipo = re.compile(r"Koffing.*acierta\s90\s% · Envenena.*Onix.*Pidgey", re.S)
    expect(pagina.locator(".hoja-de-equipo")).to_have_text([equipo, equipo])
    assert barreras(pagina) == []
    ana("rendirse")
