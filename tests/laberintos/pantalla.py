"""What a person does on the mazes' pages, and what they see."""

from playwright.sync_api import expect

from tests.apoyo.navegador import errores_de


def pulsar(donde, *nombres):
    for nombre in nombres:
        donde.get_by_role("button", name=nombre, exact=isinstance(nombre, str)).last.click()


def ventana(pagina):
    return pagina.locator("dialog[open]").last


def jugar(pagina, *acciones):
    for accion in acciones:
        pulsar(pagina, accion)
        expect(pagina.locator(".sala[aria-busy=true]")).to_have_count(0)


def guardado(pagina):
    expect(pagina.locator("#guardado")).to_have_text("Todo guardado")


def sin_desbordes(pagina):
    assert pagina.evaluate("document.documentElement.scrollWidth") <= pagina.viewport_size["width"]


def entrar(pagina):
    pagina.get_by_label("Usuario").fill("ana")
    pagina.get_by_label("Clave").fill("1234")
    pulsar(pagina, "Entrar o crear cuenta")


def subir(pagina, boton, contenido):
    with pagina.expect_file_chooser() as selector:
        pulsar(pagina, boton)
    selector.value.set_files({"name": "archivo", "mimeType": "image/png", "buffer": contenido})


def solo_se_quejo_de(pagina, texto):
    """Chromium logs each refused request as an error. One may still be on its way."""
    pagina.tolerados.append(texto)
    assert any(texto in error for error in pagina.errores) and not errores_de(pagina)
    pagina.errores.clear()


def perder_la_respuesta(ruta):
    ruta.fetch()
    ruta.abort()
