"""The teacher's open pages in Chromium, while others change what they show."""

import pytest
from playwright.sync_api import expect

from aulas import grupos, torneos_del_grupo
from aulas.models import Alumno, Mensaje, Reporte
from tests.apoyo.jugar import MOVIL
from tests.apoyo.navegador import barreras
from tests.aulas.test_formularios_en_navegador import abrir  # noqa: F401

NOMBRES = "Olga Sanz", "Raúl Vega", "Zoe Goicoetxeaundía Castellanos"


@pytest.fixture
def cuentas(marta):
    return [marta.alumno(f"koala4{n}", nombre).entrenador for n, nombre in enumerate(NOMBRES)]


def apuntar_a(pagina, boton):
    boton.hover()
    caja = boton.bounding_box()
    return caja["x"] + caja["width"] / 2, caja["y"] + caja["height"] / 2


def silenciados():
    return list(Alumno.objects.filter(silenciado=True).values_list("nombre", flat=True))


def test_lo_que_llega_no_mueve_el_boton_al_que_se_apunta(abrir, marta, cuentas):  # noqa: F811
    olga, raul, zoe = cuentas
    primero = Reporte.objects.create(de=raul, contra=olga, motivo="copia")
    Reporte.objects.create(de=olga, contra=raul, motivo="grita")
    pagina = abrir("")
    pagina.get_by_label("Marcar a Olga Sanz").check()
    pagina.get_by_label("Código del grupo").fill("a medias")
    punto = apuntar_a(pagina, pagina.get_by_role("button", name="Silenciar a Raúl"))

    for texto in ("uno", "dos", "tres"):  # The chat of the report above grows.
        Mensaje.objects.create(de=olga, para=raul, texto=texto)
    Reporte.objects.create(de=olga, contra=zoe, motivo="empuja")
    marta.alumno("alce25", "Ana Abad"), torneos_del_grupo.organizar(marta.cuenta, marta.grupo)
    expect(pagina.locator("main")).to_contain_text("Por empezar")
    primero.atendido_en.add(marta.grupo)
    expect(pagina.locator("#reportes")).not_to_contain_text("copia")
    expect(pagina.locator("#reportes")).to_contain_text("empuja")
    expect(pagina.get_by_label("Marcar a Olga Sanz")).to_be_checked()
    expect(pagina.get_by_label("Marcar a Ana Abad")).not_to_be_checked()
    expect(pagina.get_by_label("Código del grupo")).to_have_value("a medias")
    with pagina.expect_navigation():
        pagina.mouse.click(*punto)
    assert silenciados() == ["Raúl Vega"]

    # A colleague attends the report under the pointer, and the next one takes its place.
    tercero = Reporte.objects.get(motivo="empuja")
    Reporte.objects.create(de=raul, contra=olga, motivo="empuje")
    Mensaje.objects.all().delete()
    expect(pagina.locator("#reportes")).to_contain_text("empuje")
    punto = apuntar_a(pagina, pagina.get_by_role("button", name="Silenciar a Zoe"))
    tercero.atendido_en.add(marta.grupo)
    expect(pagina.locator("#reportes")).not_to_contain_text("empuja")
    pagina.mouse.click(*punto)

    pagina.get_by_role("link", name="Ver todos").click()
    assert silenciados() == ["Raúl Vega"] and barreras(pagina) == []
    pagina.locator(".caso", has_text="copia").get_by_role("button", name="Reabrir").click()
    expect(pagina.locator("main .aviso.exito")).to_contain_text("Reporte reabierto")
    assert not primero.atendido_en.exists()


def test_cada_pagina_abierta_se_pone_al_dia_y_se_cierra_con_la_sesion(abrir, marta, cuentas):  # noqa: F811
    olga = cuentas[0]
    clase, ficha, codigo = (abrir(resto) for resto in ("", f"alumnos/{olga.pk}/", "proyectar/"))
    Alumno.objects.filter(pk=olga.pk).update(silenciado=True)
    grupos.cambiar_codigo(None, marta.grupo)

    expect(ficha.get_by_role("button", name="Devolver el chat")).to_be_visible()
    for pagina in (clase, codigo):
        expect(pagina.locator("main")).to_contain_text(marta.grupo.codigo)
    ficha.tolerados.append("404")
    clase.get_by_label("Marcar a Olga Sanz").check()
    clase.get_by_role("button", name="Sacar del grupo").click()
    expect(clase.locator("main .aviso.exito")).to_contain_text("sin acceso")
    expect(ficha.locator("body")).not_to_contain_text("Olga")
    marta.logout()
    expect(clase.locator("body")).not_to_contain_text("Raúl")


def test_un_apellido_no_se_parte_en_un_telefono(abrir, marta, cuentas):  # noqa: F811
    grupos.crear(marta.cuenta, "Otro")
    pagina = abrir("", MOVIL)
    renglones = pagina.locator("#alumnos tbody th bdi").evaluate_all(
        """(nombres) => nombres.flatMap(({ firstChild: texto }) =>
          [...texto.data.matchAll(/\\S+/g)].map(({ index, 0: palabra }) => {
            const tramo = new Range();
            tramo.setStart(texto, index), tramo.setEnd(texto, index + palabra.length);
            return tramo.getClientRects().length;
          }))"""
    )
    assert set(renglones) == {1} and barreras(pagina) == []
    assert pagina.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
