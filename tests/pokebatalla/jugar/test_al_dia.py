"""An open screen of `/jugar/` shows the truth, whoever changed it."""

import re

import pytest
from playwright.sync_api import expect

from tests.apoyo.jugar import Red, con_cuenta

TAPADAS = """() => {
  const aviso = document.querySelector("#avisos .aviso:last-child").getBoundingClientRect();
  const tapa = ({ top, bottom, left, right }) =>
    top < aviso.bottom && bottom > aviso.top && left < aviso.right && right > aviso.left;
  const barras = [...document.querySelectorAll(".combate-propio .salud")];
  return [barras.length > 0, barras.filter((barra) => tapa(barra.getBoundingClientRect())).length];
}"""
# Whether taps are being ignored at the moment that the strips next change.
VIGILAR_LAS_TIRAS = """() => {
  window.sinToques = new Promise((decir) =>
    new MutationObserver(() => decir(document.body.classList.contains("sin-toques")))
      .observe(document.querySelector("#esperas"), { childList: true }));
}"""


@pytest.fixture
def editar(cluster):
    """Changes one cell of the shared catalogue, until the test ends."""
    deshacer = []

    def editar(tabla, columna, valor, donde):
        ((antes,),) = cluster.sql(f"SELECT {columna} FROM {tabla} WHERE {donde}")
        sentencia = f"UPDATE {tabla} SET {columna} = ? WHERE {donde}"
        cluster.sql(sentencia, valor)
        deshacer.append((sentencia, antes))

    yield editar
    for sentencia, antes in reversed(deshacer):
        cluster.sql(sentencia, antes)


def poner_monedas(cluster, usuario, monedas):
    cluster.sql(
        "UPDATE entrenadores_entrenador SET monedas = ? WHERE username = ?", monedas, usuario
    )


def test_la_tienda_y_la_coleccion_siguen_al_admin_y_no_se_cobra_otro_precio(movil, cluster, editar):
    ana, luis = movil(), cluster.jugador(1)
    red = Red(ana.pagina)
    con_cuenta(cluster, ana, "onix", "vulpix", "gastly", "pidgey", ruta="tienda")
    pagina, cartas = ana.pagina, ana.pagina.locator(".cartas .carta")
    basico = pagina.get_by_role("button", name="un sobre básico")
    editar("sobres_tipodesobre", "precio", 150, "tipo = 'basico'")
    ana.ve("Necesitas 50 monedas más")
    poner_monedas(cluster, ana.usuario, 500)
    expect(pagina.locator("#saldo")).to_have_text("500")
    expect(basico).not_to_have_attribute("aria-disabled", "true")
    red.sin_novedades = True
    editar("sobres_tipodesobre", "precio", 180, "tipo = 'basico'")
    ana.tocar(basico)
    ana.ve("vale ahora 180, y no 150")
    expect(basico).to_contain_text("180")
    red.sin_novedades = False

    ana.tocar("Colección")
    ana.tocar(cartas.filter(has_text="Pidgey"))
    editar("entrenadores_especie", "rotulo", "Pídgey", "nombre = 'pidgey'")
    expect(pagina.locator("dialog[open] h2")).to_have_text("Pídgey")
    editar("entrenadores_especie", "rotulo", "", "nombre = 'pidgey'")
    expect(pagina.locator("dialog[open] h2")).to_have_text("Pidgey")
    ana.tocar("Liberar")
    ana.ve("a cambio de 5 monedas")
    ana.tocar("Liberar")
    expect(pagina.locator("#saldo")).to_have_text("505")

    cluster.dar(luis, "mew")
    luis(f"intercambiar {ana.usuario} mew onix")
    ana.ir("intercambios")
    mew = pagina.locator(".trueque .carta").filter(has_text="Mew")
    expect(mew).not_to_have_attribute("data-rareza", "comun")
    editar("entrenadores_especie", "rareza", "comun", "nombre = 'mew'")
    expect(mew).to_have_attribute("data-rareza", "comun")
    ana.tocar("Aceptar")
    ana.ve("Está en el equipo que usas ahora, que quedará incompleto")
    ana.tocar("Intercambiar")
    ana.ve("No hay ofertas")
    for _ in range(2):
        ana.ir(f"intercambiar/{luis.usuario}")
        for hueco, especie in (("Elegir uno tuyo", "Mew"), ("Elegir uno suyo", "Onix")):
            ana.tocar(hueco)
            ana.tocar(cartas.filter(has_text=especie))
        ana.tocar("Enviar la oferta")
        expect(pagina.get_by_role("button", name="Retirar")).to_have_count(1)

    ana.ir("tipos")
    pagina.get_by_label("Tipo").select_option("agua")
    el_doble = pagina.locator(".cruces dd").first
    expect(el_doble).to_contain_text("Roca")
    editar("entrenadores_efectividad", "factor", 0.5, "ataca = 'agua' AND defiende = 'roca'")
    expect(el_doble).to_have_text("FuegoTierra")

    ana.ir("coleccion")
    ana.tocar(cartas.filter(has_text="Mew"))
    cluster.sql(
        "UPDATE entrenadores_pokemon SET entrenador_id = (SELECT id FROM entrenadores_entrenador"
        " WHERE username = ?) WHERE id = ?",
        *(luis.usuario, luis(f"inventario mew de={ana.usuario}")["pokemon"][0]["id"]),
    )
    expect(pagina.locator("dialog[open]")).to_have_count(0)
    expect(cartas).to_have_count(2)

    for ruta, monedas in (("laberintos", 601), ("duelos", 602)):
        with pagina.expect_response("**/api/sesion"):
            pagina.goto(f"{ana.url}/{ruta}/")
        expect(pagina.locator("[data-cuenta] .monedas").last).not_to_contain_text(str(monedas))
        poner_monedas(cluster, ana.usuario, monedas)
        expect(pagina.locator("[data-cuenta] .monedas").last).to_contain_text(str(monedas))


def test_una_busqueda_y_un_reto_se_cambian_y_se_retiran_cada_uno_por_su_lado(movil, cluster):
    ana, luis = movil(), cluster.jugador(1).preparar()
    con_cuenta(cluster, ana)
    esperas = ana.pagina.locator("#esperas")
    ana.tocar("Buscar rival")
    expect(esperas).to_contain_text("Buscando rival… · Clásica")
    ana.tocar("Espejo")
    expect(esperas).to_contain_text("Buscando rival… · Espejo")
    ana.tocar("Gente")
    ana.tocar(f"Retar a {luis.usuario}")
    ana.tocar("Enviar el reto")
    assert luis.evento("reto")["variante"] == "espejo"
    ana.tocar("Retirar el reto")
    assert luis.evento("reto")["suceso"] == "retirado"
    expect(esperas).to_have_text("Buscando rival… · EspejoCancelar")
    ana.tocar("Cancelar")
    ana.tocar("Clasificación")
    ana.tocar("Táctica")
    expect(ana.pagina).to_have_url(re.compile("variante=tactica"))
    ana.tocar("Jugar")
    ana.ve("Te prestan el equipo")


def test_un_reto_que_deja_de_estar_en_pie_se_va_y_no_pone_otro_bajo_el_dedo(movil, cluster):
    ana, (luis, eva) = movil(), cluster.pareja()
    con_cuenta(cluster, ana)
    pagina, tiras = ana.pagina, ana.pagina.locator("#esperas .tira")
    caducar = (
        "UPDATE batallas_reto SET caduca = datetime('now', '-1 second') WHERE retador_id ="
        " (SELECT id FROM entrenadores_entrenador WHERE username = ?)"
    )
    eva(f"retar {ana.usuario} variante=espejo")
    for terminar in (
        lambda: cluster.sql(caducar, luis.usuario),
        lambda: (luis("practicar"), luis("rendirse"), luis.evento("fin")),
        lambda: luis(f"bloquear {ana.usuario}"),
    ):
        luis(f"retar {ana.usuario}")
        expect(tiras).to_have_count(2)
        pagina.wait_for_function("() => !document.body.classList.contains('sin-toques')")
        pagina.evaluate(VIGILAR_LAS_TIRAS)
        terminar()
        assert pagina.evaluate("window.sinToques")
        expect(tiras).to_have_text([re.compile(f"{eva.usuario} te reta · Espejo")])
        ana.ve(f"El reto de {luis.usuario} ya no está en pie")
        pagina.locator("#avisos").evaluate("(avisos) => avisos.replaceChildren()")

    rechazar, aceptar = (boton.bounding_box() for boton in tiras.get_by_role("button").all())
    assert rechazar["y"] == aceptar["y"]


def test_la_sala_y_su_charla_sobreviven_a_una_ausencia_pero_no_pasan_al_siguiente(movil, cluster):
    ana, luis = movil(), cluster.jugador(1)
    cluster.dar(luis, "onix", "abra", "mew", "mew")
    luis("seleccionar_equipo onix,abra,mew")
    con_cuenta(cluster, ana, ruta="salas")
    pagina, lineas = ana.pagina, ana.pagina.locator(".lineas bdi")
    ana.tocar("Crear una sala")
    ana.tocar("Crear")
    sala = pagina.get_by_label("Enlace de invitación").input_value().rpartition("/")[2]
    luis(f"unirse_sala {sala}")
    ana.tocar("¡Suerte!")
    luis.evento("mensaje")
    luis("novedades")
    pagina.goto("about:blank")
    while luis("estado")["sala"]["jugadores"][0]["presente"]:
        luis.evento("novedad")
    cluster.sql(
        "UPDATE batallas_puesto SET ausente_desde = datetime('now', '-60 seconds')"
        " WHERE entrenador_id = (SELECT id FROM entrenadores_entrenador WHERE username = ?)",
        ana.usuario,
    )
    luis("decir ¿sigues ahí? 👨\u200d👩\u200d👧")
    pagina.goto(f"{ana.url}/jugar/#/sala")
    expect(lineas).to_have_text(["¡Suerte!", "¿sigues ahí? 👨\u200d👩\u200d👧"])
    assert "\u200d" in lineas.last.text_content()
    luis("liberar onix")
    ana.ve("Sin equipo")

    pagina.get_by_label("Mensaje", exact=True).fill("un secreto")
    ana.ir("perfil")
    ana.tocar("Salir")
    luis("salir_sala")
    eva = cluster.jugador(1)
    eva.cerrar()
    ana.ir(f"unirse/{luis('crear_sala')['id_sala']}")
    ana.firmar(eva.usuario, "1234")
    expect(pagina.get_by_label("Mensaje", exact=True)).to_have_value("")
    expect(lineas).to_have_count(0)


def test_la_batalla_muestra_a_quien_entra_sigue_el_turno_y_no_tapa_la_salud(movil, cluster):
    ana, luis = movil(reduced_motion="no-preference"), cluster.jugador(1)
    red = Red(ana.pagina)
    pagina = ana.pagina
    (fuerte,), (flojo,) = (cluster.dar(luis, "jigglypuff", nivel=nivel) for nivel in (49, 2))
    cluster.dar(luis, "onix", nivel=50)
    luis(f"seleccionar_equipo onix,#{fuerte},#{flojo}")
    sala = luis("crear_sala tiempo_turno=300")["id_sala"]
    con_cuenta(cluster, ana, "mewtwo", "mew", "snorlax", nivel=50, ruta=f"unirse/{sala}")
    expect(ana.control("¡Empezar!")).to_be_visible()
    luis("decir hola")
    ana.ve("hola")
    luis(f"seleccionar_equipo #{fuerte},#{flojo},onix")
    ana.ve("ya tiene equipo")
    red.antes_de = {"iniciar_batalla": lambda: luis("iniciar_batalla")}
    ana.tocar("¡Empezar!")
    ana.esperar_turno(1)
    expect(pagina.locator("#avisos .aviso")).to_have_count(0, timeout=1)
    expect(pagina.locator(".combate-propio .lineas bdi")).to_have_text(["hola"])
    expect(ana.control("Charla")).to_be_visible()  # What she read in the room is not new.
    luis("decir suerte")
    expect(ana.control("Charla, con mensajes nuevos")).to_be_visible()

    ana.jugar_turno()
    ana.tocar("Equipos")
    expect(pagina.locator("dialog[open]")).to_contain_text("Jigglypuff")
    luis("cambiar onix")
    expect(pagina.locator("dialog[open]")).to_contain_text("Onix")
    ana.tocar("Cerrar")
    ana.jugar_turno()
    luis(f"cambiar #{flojo}")
    ana.esperar_turno(3)
    vistas = [luis.evento("inicio", "turno") for _ in range(3)]
    # The weaker one faints as it enters, and the stronger replaces it. The arena acts out this
    # script: first as a spectator or the rival knows that side, and then as its owner does.
    entrantes = pagina.evaluate(
        """async (vistas) => {
          const { pasos } = await import("/static/batallas/guion.js");
          const { ladosDe } = await import("/static/jugar/batalla/relato.js");
          const ruta = `/batallas/${vistas[0].id_batalla}/cronica.json`;
          const cronica = await (await fetch(ruta)).json();
          const niveles = () => pasos(cronica, 2).filter(({ suceso }) => suceso.suceso === "cambio")
            .map(({ lados, lado }) => lados[lado].activo.nivel);
          const publicos = niveles();
          vistas.forEach((vista, n) => (cronica.turnos[n].lados = ladosDe(vista)));
          return [publicos, niveles()];
        }""",
        vistas,
    )
    assert entrantes == [[2, 49], [2, 49]]

    for nombre in ("Charla, con mensajes nuevos", "Reportar"):
        ana.tocar(nombre)
    pagina.get_by_label("¿Qué pasó?").fill("hace trampa")
    ana.tocar("Enviar el reporte")
    ana.ve("Reporte enviado")
    assert pagina.evaluate(TAPADAS) == [True, 0]
    for nombre in ("Charla", "Bloquear", "Bloquear"):
        ana.tocar(nombre)
    ana.ve(f"Bloqueaste a {luis.usuario}")
    luis("rendirse")
    expect(pagina.locator(".premios")).to_contain_text("Monedas")
    expect(pagina.locator(".premios")).not_to_contain_text("XP")
    poner_monedas(cluster, ana.usuario, 777)
    ana.ve("Tienes 777")
