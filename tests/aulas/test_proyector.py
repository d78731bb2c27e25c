"""A group's tournament on the projector, on real processes."""

import csv
import os
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import expect


@pytest.mark.lento(12)
@pytest.mark.largo
def test_el_proyector_de_un_grupo_sigue_con_sus_nombres_de_pila_aunque_caiga_su_nodo(
    cluster_propio, abrir_pagina, tmp_path
):
    cluster, lista, claves = cluster_propio, tmp_path / "lista.txt", tmp_path / "claves.csv"
    lista.write_text("Nombre;Apellidos\nOlga;Sanz\nZoe;Quispe\n", encoding="utf-8")
    assert cluster.orden("docente", "marta", entrada="tiza\ntiza\n").returncode == 0
    opciones = "--grupo", "3 A", "--docente", "marta", "--salida", str(claves)
    assert "hace falta ahora su código" in cluster.orden("matricular", str(lista), *opciones).stdout
    with claves.open(encoding="utf-8-sig") as filas:
        olga, zoe = (cluster.jugador(1, f["usuario"], f["clave"]) for f in csv.DictReader(filas))
    id = cluster.jugador(1, "marta", "tiza")('crear_torneo Copa grupo="3 A"')["id_torneo"]
    olga(f"unirse_torneo {id}")

    pagina = abrir_pagina()
    pagina.goto(f"{cluster.urls[0]}/aulas/entrar/?next=/torneos/{id}/")
    pagina.locator("main").get_by_label("Usuario").fill("marta")
    pagina.locator("main").get_by_label("Clave").fill("tiza")
    pagina.keyboard.press("Enter")
    expect(pagina.locator("#tablero")).to_contain_text(olga.usuario)
    pagina.get_by_role("link", name="Ver nombres").click()
    expect(pagina.locator("#tablero")).to_contain_text("Olga")

    os.kill(pid := cluster.ficha.nodos[0].pid, signal.SIGSTOP)
    try:
        zoe(f"unirse_torneo {id}")
        expect(pagina.locator("#tablero")).to_contain_text("Zoe")
    finally:
        with suppress(ProcessLookupError):  # The launcher may have killed it first.
            os.kill(pid, signal.SIGKILL)
    assert "Sanz" not in pagina.content() and "Quispe" not in pagina.content()
    pagina.close()
    pagina.errores.clear()  # Requests to the node that died.
