"""A whole lesson, on real processes: from a spreadsheet to the podium, and back from the files."""

import csv
import io
import json
import os
import signal
import stat
import time
from collections import Counter
from contextlib import ExitStack
from itertools import product

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from tests.apoyo.bots import bot_en
from tests.apoyo.cluster import esperar_a
from tests.apoyo.jugar import MOVIL
from tests.apoyo.navegador import barreras
from tests.aulas.alumnado import Bots, EnConsola, con_tarjeta

NOMBRES = ("Íñigo", "María José", "Luis", "Ñusta", "Olga", "Tomás", "Zoe", "Raúl")
APELLIDOS = ("Muñoz Díaz", "de la Cruz", "Peña", "Quispe")
LISTA = list(product(NOMBRES, APELLIDOS))[:31]
TORNEO, RONDAS = 1, 5
_TARJETAS = """(todas) => todas.map((una) => {
  const [usuario, clave] = [...una.querySelectorAll("dd")].map((dato) => dato.textContent);
  return { nombre: una.querySelector("h2").textContent, usuario, clave, ...una.dataset };
})"""


def tocar(pagina, nombre):
    pagina.get_by_role("button", name=nombre).or_(pagina.get_by_role("link", name=nombre)).click()


def matricular(cluster, profe, hoja):
    """Returns the printed cards, and leaves the teacher on the lesson's page."""
    libro = Workbook()
    for fila in (["Lista de 3.º A"], [], ["N.º", "Apellidos", "Nombre"]):
        libro.active.append(fila)
    for numero, (nombre, apellidos) in enumerate(LISTA, 1):
        libro.active.append([numero, apellidos, nombre])
    libro.save(hoja)

    assert cluster.orden("docente", "marta", entrada="tiza\ntiza\n").returncode == 0
    profe.goto(f"{cluster.urls[0]}/aulas/")
    profe.locator("main").get_by_label("Usuario").fill("marta")
    profe.locator("main").get_by_label("Clave").fill("tiza")
    tocar(profe, "Entrar")
    profe.get_by_label("Cerrada").check()
    tocar(profe, "Guardar")
    profe.get_by_label("Tu primer grupo").fill("3.º A")
    tocar(profe, "Crear el grupo")
    profe.get_by_label("elige un archivo").set_input_files(hoja)
    tocar(profe, "Ver cómo queda")
    profe.get_by_role("button", name="Crear 31 cuentas").dblclick()
    expect(profe.locator(".carne")).to_have_count(31)
    tarjetas = profe.locator(".carne").evaluate_all(_TARJETAS)
    tocar(profe, "Ir a la clase")
    return tarjetas


def comprobar_que_no_entra_nadie_mas(cluster, profe):
    extrano, codigo = cluster.visitante(1), profe.locator(".titular code").inner_text()
    for orden in ("conectar intruso 1234", f"registrarse intruso 1234 {codigo}"):
        assert extrano.error(orden) == "inscripcion_cerrada"
    cuerpo = {"usuario": "intruso", "clave": "1234"}
    respuesta = profe.request.post(f"{cluster.urls[0]}/api/sesion", data=cuerpo)
    assert respuesta.json()["error"] == "inscripcion_cerrada"


def exportar(cluster, ruta):
    hecho = cluster.orden("resultados", str(ruta), "--grupo", "3.º A")
    assert hecho.returncode == 0, hecho.stderr
    return list(csv.DictReader(io.StringIO(ruta.read_text(encoding="utf-8-sig"))))


@pytest.mark.lento(90)
@pytest.mark.timeout(540)
@pytest.mark.largo
def test_una_clase_entera(cluster_propio, abrir_pagina, abrir_consola, tmp_path):
    cluster, profe = cluster_propio, abrir_pagina()
    tarjetas = matricular(cluster, profe, tmp_path / "lista.xlsx")
    assert sorted(t["nombre"] for t in tarjetas) == sorted(map(" ".join, LISTA))
    comprobar_que_no_entra_nadie_mas(cluster, profe)

    puntual, tardia, teclea1, teclea2, programa, *resto = tarjetas
    ventanas = [abrir_consola(cluster.entorno, "--servidor", url) for url in cluster.urls]
    moviles = [abrir_pagina(MOVIL, reduced_motion="reduce") for _ in (puntual, tardia)]
    testigo = cluster.jugador(0, "marta", "tiza")
    with ExitStack() as pila:
        bots = pila.enter_context(Bots(cluster.urls, resto, lentos=(puntual, tardia)))
        con_tarjeta(moviles[0], puntual)
        consolas = list(map(EnConsola, ventanas, (teclea1, teclea2)))

        def hasta(condicion):
            def jugar():
                bots.comprobar()
                if not sum(consola.jugar() for consola in consolas):
                    time.sleep(0.2)
                return condicion(testigo(f"torneo {TORNEO} rondas=no"))

            esperar_a(jugar, 400)

        expect(profe.locator("#presentes")).to_contain_text("29 de 31")
        profe.locator(".nuevo-torneo summary").click()
        profe.get_by_label("Segundos entre rondas").fill("1")
        profe.get_by_label("Minutos que tienes").fill("32")
        expect(profe.locator(".plan")).to_contain_text(
            f"{RONDAS} rondas, con batallas de hasta 5:00"
        )
        tocar(profe, "Crear un torneo")
        orden = "facil", programa["usuario"], "--torneo", str(TORNEO)
        proceso = pila.enter_context(bot_en(cluster, *orden, clave=programa["clave"]))
        expect(profe.locator("#torneo")).to_contain_text("30 apuntados")
        assert barreras(profe) == []
        tocar(profe, "Empezar")
        # The consoles' battles wait for them, so the first round is still on.
        expect(profe.locator("#torneo")).to_contain_text(f"Ronda 1 de {RONDAS}")
        expect(profe.locator(".mesas")).to_contain_text("quedan")
        con_tarjeta(moviles[1], tardia).goto(f"{cluster.urls[0]}/jugar/#/torneo/{TORNEO}?unirse")
        expect(profe.locator("#torneo")).to_contain_text("31 apuntados")

        victima = cluster.ficha.nodos[1]

        def ocupada():
            (nodo,) = (n for n in testigo("nodos")["nodos"] if n["nombre"] == victima.nombre)
            return nodo["batallas"] and nodo["jugadores"]

        hasta(lambda torneo: torneo["ronda"] >= 2 and ocupada())
        os.kill(victima.pid, signal.SIGKILL)
        hasta(lambda torneo: torneo["estado"] == "terminado")
        torneo = testigo(f"torneo {TORNEO}")
        dicho = proceso.communicate(timeout=40)[0]

    puestos = {fila["usuario"]: fila for fila in torneo["clasificacion"]}
    cruces = [cruce for ronda in torneo["rondas"] for cruce in ronda]
    assert [len(ronda) for ronda in torneo["rondas"]] == [15, 16, 16, 16, 16]
    assert len({frozenset(cruce["jugadores"]) for cruce in cruces}) == len(cruces)
    assert sum(tardia["usuario"] in cruce["jugadores"] for cruce in cruces) == RONDAS - 1
    (falta,) = (cruce for cruce in cruces if cruce["motivo"] == "ausencia")
    assert falta in torneo["rondas"][-1]
    assert set(falta["jugadores"]) - {falta["ganador"]} == {bots.ido}

    # Everyone saw how it ended, and nobody saw a real name.
    primero = torneo["podio"][0]["usuario"]
    assert f"Puesto: {puestos[programa['usuario']]['puesto']} de 31" in dicho
    for movil, tarjeta in zip(moviles, (puntual, tardia), strict=True):
        puesto = puestos[tarjeta["usuario"]]["puesto"]
        expect(movil.locator("body")).to_contain_text(f"Quedas {puesto}.º de 31")
        movil.errores.clear()  # Sockets to the node that died.
    for ventana, tarjeta in zip(ventanas, (teclea1, teclea2), strict=True):
        ventana.esperar(rf"(?i)quedas {puestos[tarjeta['usuario']]['puesto']}\.º de 31")
    expect(profe.locator("#torneo p .usuario")).to_have_text(primero)
    with profe.expect_popup() as ventana:
        profe.locator("#torneo").get_by_role("link", name="Proyectar").click()
    expect(ventana.value.get_by_label("Podio")).to_contain_text(primero)
    publico = ventana.value.content() + json.dumps(torneo, ensure_ascii=False) + cluster.registro
    assert not any(apellidos in publico for apellidos in APELLIDOS)

    with profe.expect_download() as descarga:
        tocar(profe, "Resultados")
    cabecera, *celdas = load_workbook(io.BytesIO(descarga.value.path().read_bytes())).active.values
    for pagina in (profe, ventana.value, *moviles):
        pagina.close()
    cluster.cerrar_jugadores()
    cluster.detener()

    diario = (cluster.carpeta / "battles.log").read_text(encoding="utf-8").splitlines()
    batallas = {batalla["id"]: batalla for batalla in map(json.loads, diario)}
    assert {id: ({*b["jugadores"]}, b["ganador"]) for id, b in batallas.items()} == {
        c["id_batalla"]: ({*c["jugadores"]}, c["ganador"]) for c in cruces if c["id_batalla"]
    }
    assert "abandono" not in {batalla["motivo"] for batalla in batallas.values()}
    for usuario, finales in bots.finales.items():
        suyas = [id for id in sorted(batallas) if usuario in batallas[id]["jugadores"]]
        assert [fin["id_batalla"] for fin in finales] == suyas
    ganadas = Counter(batalla["ganador"] for batalla in batallas.values())
    perdidas = Counter(
        u for b in batallas.values() for u in b["jugadores"] if b["ganador"] not in (u, None)
    )
    sin_jugar = Counter(cruce["ganador"] for cruce in cruces if not cruce["id_batalla"])
    filas = [dict(zip(cabecera, fila, strict=True)) for fila in celdas]
    for fila, tarjeta in zip(filas, tarjetas, strict=True):
        usuario = tarjeta["usuario"]
        assert (fila["usuario"], fila["nombre"]) == (usuario, tarjeta["nombre"])
        assert (fila["victorias"], fila["derrotas"]) == (ganadas[usuario], perdidas[usuario])
        assert fila[f"torneo_{TORNEO}_puntos"] == ganadas[usuario] + sin_jugar[usuario]
        assert fila[f"torneo_{TORNEO}_puesto"] == puestos[usuario]["puesto"]

    for archivo in cluster.carpeta.glob("pokebatalla.sqlite3*"):
        archivo.unlink()
    cluster.arrancar()
    assert exportar(cluster, tmp_path / "r.csv") == [{c: str(f[c]) for c in f} for f in filas]
    despues = cluster.jugador(1, "marta", "tiza")(f"torneo {TORNEO}")
    for campo in ("estado", "grupo", "diriges", "clasificacion", "rondas"):
        assert despues[campo] == torneo[campo]
    assert cluster.visitante().error("conectar intruso 1234") == "inscripcion_cerrada"
    cuerpo = {"tarjeta": tardia["enlace"].partition("?tarjeta=")[2]}
    entrada = profe.request.post(f"{cluster.urls[0]}/api/tarjeta", data=cuerpo).json()
    assert (entrada["error"], entrada["usuario"]) == ("tarjeta_usada", tardia["usuario"])
    con_nombres = [r for r in cluster.carpeta.glob("*.*") if b"Quispe" in r.read_bytes()]
    assert cluster.carpeta / "aulas.dat" in con_nombres
    assert {stat.S_IMODE(ruta.stat().st_mode) for ruta in con_nombres} == {0o600}
