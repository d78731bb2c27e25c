"""A bot task's pages in a browser, on real processes."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.apoyo.azar import sufijo
from tests.apoyo.navegador import barreras

PRIMERA = "def elegir(vista): return vista['acciones'][0]"
FALLA = "def elegir(vista):\n    return vista['vida']"


@pytest.mark.lento(10)
def test_un_docente_pone_la_tarea_sube_un_zip_y_proyecta_la_liga(
    cluster, en_caja, abrir_pagina, tmp_path
):
    docente, grupo = f"marta{sufijo()}", f"Bots {sufijo()}"
    (tmp_path / "lista.txt").write_text("Nombre;Apellidos\nOlga;Sanz\nZoe;Quispe\n")
    cluster.orden("inscripcion", "abierta")
    cluster.orden("docente", docente, entrada="tiza\ntiza\n")
    cluster.orden("matricular", str(tmp_path / "lista.txt"), "--grupo", grupo, "--docente", docente)
    with ZipFile(tmp_path / "entregas.zip", "w") as zip:
        zip.writestr("bot - Olga Sanz.py", PRIMERA)
        zip.writestr("bot - Zoe Quispe.py", FALLA)
    [(id,)] = cluster.sql("SELECT id FROM aulas_grupo WHERE nombre = ?", grupo)

    pagina = abrir_pagina()
    pagina.goto(f"{cluster.urls[0]}/aulas/entrar/?next=/aulas/{id}/tareas/")
    pagina.locator("main").get_by_label("Usuario").fill(docente)
    pagina.locator("main").get_by_label("Clave").fill("tiza")
    pagina.keyboard.press("Enter")
    pagina.get_by_label("Qué hay que hacer").select_option("bot")
    pagina.get_by_role("button", name="Poner la tarea").click()
    pagina.get_by_role("link", name="Entregas y notas").click()
    cluster.sql("UPDATE aulas_encargo SET partidas = 2")
    pagina.get_by_label("El ZIP con todas").set_input_files(tmp_path / "entregas.zip")
    pagina.get_by_role("button", name="Subir y calificar").click()
    expect(pagina.locator("#notas")).to_contain_text("línea 2, turno 1: falla con KeyError")
    pagina.set_viewport_size({"width": 360, "height": 640})
    assert pagina.evaluate("document.documentElement.scrollWidth") <= 360
    assert barreras(pagina) == []

    pagina.get_by_role("button", name="Jugar la liga").click()
    enlace = pagina.get_by_role("link", name="Proyectar").get_attribute("href")
    pagina.goto(cluster.urls[0] + enlace)
    expect(pagina.locator("#titular")).to_contain_text("Terminada")
    assert "Olga" not in pagina.content()
    pagina.get_by_role("link", name="Ver nombres").click()
    expect(pagina.locator("#puestos li")).to_have_text(["1Olga100%", "2Zoe0%"])
    expect(pagina.locator("#repeticion .leyenda")).to_contain_text("Olga")
    assert barreras(pagina) == []
