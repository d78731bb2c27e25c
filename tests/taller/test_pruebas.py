"""The workshop's routes: runs, their battles, and uploads."""

import io
import json
import os
import subprocess
import sys
import threading
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django_tasks_db.models import DBTaskResult

from entrenadores.models import Movimiento, Recibo
from nucleo.errores import ErrorDeJuego
from nucleo.trabajos import Trabajador
from taller import campos, cuentas, niveles, proyecto, pruebas, ring, subidas
from taller.caja import construccion
from tests.apoyo.archivos import crear_entrenador
from tests.apoyo.bots import EJEMPLOS, escribir_bot

ORDEN = {"base": 0, "pestana": "a"}
AL_AZAR = """import random
def elegir(vista):
    accion = random.choice([a for a in vista["acciones"] if a != "pasar"])
    print("SECRETO", vista["turno"], vista["rival"]["activo"], accion)
    return accion
"""


class Alumna(Client):
    def __init__(self, usuario):
        crear_entrenador(usuario)
        sesion = Client().post(
            "/api/sesion", {"usuario": usuario, "clave": "1234"}, "application/json"
        )
        super().__init__(headers={"Authorization": f"Bearer {sesion.json()['token']}"})
        self.pasos = 0

    def ver(self, ruta=""):
        return self.get(f"/api/taller{ruta}").json()

    def enviar(self, ruta, **cuerpo):
        self.pasos += 1
        unica = {"Idempotency-Key": f"clave{self.pasos}"}
        return self.post(f"/api/taller{ruta}", cuerpo, "application/json", headers=unica).json()

    def probar(self, codigo, rival="facil"):
        self.enviar("/versiones", cambios={"bot.py": codigo}, paso=self.pasos + 1, **ORDEN)
        return self.enviar("/pruebas", rival=rival)


def trabajar():
    while Trabajador("uno").hacer_uno():
        pass


@pytest.fixture
def ana(transactional_db, catalogo):
    return Alumna("ana")


@pytest.fixture(scope="module", autouse=True)
def _sin_obrero_al_final():
    yield
    ring.interrumpir()


def test_una_prueba_avanza_por_tandas_y_cada_batalla_se_repite_solo_para_su_duena(ana, en_caja):
    id, luis = ana.probar(AL_AZAR)["id_prueba"], Alumna("luis")
    assert ana.probar("# Otro")["error"] == "prueba_en_curso"
    luis.enviar(f"/pruebas/{id}/cancelacion")
    Trabajador("uno").hacer_uno()
    a_medias = ana.ver()["prueba"]
    assert a_medias["estado"] == "jugando" and 0 < len(a_medias["batallas"]) < 40

    trabajar()
    Movimiento.objects.filter(poder__gt=0).update(poder=1)

    prueba = ana.ver()["prueba"]
    assert (prueba["estado"], len(prueba["batallas"]), prueba["faltas"]) == ("terminada", 40, [])
    assert (
        prueba["intervalo"][0] < prueba["batallas"].count("victoria") / 40 < prueba["intervalo"][1]
    )
    assert ana.ver("/versiones")[1]["nota"] == f"Ganó {prueba['victorias']} de 40 al bot fácil"
    for numero in (1, 40):
        batalla = ana.ver(f"/pruebas/{id}/batallas/{numero}")
        fin = batalla["cronica"]["fin"]
        assert (fin["ganador"] == "tu_bot") == (prueba["batallas"][numero - 1] == "victoria")
        assert len(batalla["decisiones"]) > 3
        for d in batalla["decisiones"]:
            visto = f"SECRETO {d['turno']} {d['vista']['rival']['activo']} {d['respuesta']}\n"
            assert d["impreso"] == visto
    ajenas = f"/pruebas/{id}/batallas/1", f"/versiones/{ana.ver('/versiones')[1]['id_version']}"
    assert [luis.ver(ruta)["error"] for ruta in ajenas] == ["no_encontrado"] * 2
    assert "SECRETO" not in str([*Recibo.objects.values(), *DBTaskResult.objects.values()])
    assert "no-store" in ana.get("/api/taller")["Cache-Control"]


@pytest.mark.parametrize(
    "codigo,linea,batallas",
    [("def elegir(vista)\n", 1, 1), ("def elegir(vista):\n    return vista['vida']\n", 2, 6)],
)
def test_un_bot_que_siempre_falla_no_juega_todas_y_sabe_su_linea(
    ana, en_caja, codigo, linea, batallas
):
    id = ana.probar(codigo)["id_prueba"]
    trabajar()

    prueba = ana.ver()["prueba"]
    assert (prueba["estado"], prueba["batallas"]) == ("detenida", ["fallo"] * batallas)
    assert [(f["archivo"], f["linea"]) for f in prueba["faltas"]] == [("bot.py", linea)]
    assert ana.ver(f"/pruebas/{id}/batallas/1")["cronica"]["fin"]["ganador"] == "facil"


def test_cancelar_corta_la_batalla_en_curso_y_deja_empezar_otra(ana, en_caja, monkeypatch):
    id, jugar, cortada = (
        ana.probar("while True: pass")["id_prueba"],
        ring.jugar_un_rato,
        threading.Event(),
    )

    def cancelar_y_jugar(*argumentos):
        ana.enviar(f"/pruebas/{id}/cancelacion")
        try:
            return jugar(*argumentos)
        except ChildProcessError:
            cortada.set()
            raise

    monkeypatch.setattr(ring, "jugar_un_rato", cancelar_y_jugar)
    monkeypatch.setattr(pruebas, "_SEGUNDOS_ENTRE_MIRADAS", 0.3)
    trabajar()

    assert cortada.is_set() and ana.ver()["prueba"]["estado"] == "cancelada"
    assert not DBTaskResult.objects.failed() and ana.probar(AL_AZAR)["id_prueba"] > id


def test_un_trabajador_que_muere_no_deja_su_carpeta_temporal(tmp_path):
    morir = """
import os
from taller import obrero
uno = obrero.Obrero()
proceso = uno._arrancar()
print(*os.listdir(os.environ["TMPDIR"]), flush=True)
os._exit(0)
"""
    entorno = {**os.environ, "TMPDIR": str(tmp_path)}
    # The orphan shares its standard error, so this waits for both.
    hecho = subprocess.run([sys.executable, "-c", morir], env=entorno, capture_output=True)

    assert hecho.stdout.strip() and not hecho.stderr and not list(tmp_path.iterdir())


@pytest.mark.parametrize("error", [ErrorDeJuego("caja_no_disponible", "Sin disco."), KeyError()])
def test_se_ve_que_la_caja_se_construye_y_si_no_arranca_nada_corre(ana, monkeypatch, error):
    luis, obras = Alumna("luis"), []

    def preparar(al_construir):
        al_construir()
        obras.append(luis.ver()["prueba"]["obra"])
        raise error

    monkeypatch.setattr(construccion, "preparar", preparar)
    ana.probar(AL_AZAR), luis.probar(AL_AZAR)
    trabajar()

    prueba = ana.ver()["prueba"]
    assert obras[0] is not None and (prueba["estado"], prueba["batallas"]) == ("fallida", [])
    assert prueba["motivo"] == str(error) and "id_prueba" in ana.probar(AL_AZAR)


@pytest.mark.parametrize(
    "rival,victorias,partidas,nivel",
    [("normal", 16, 40, 0), ("normal", 26, 40, 2), ("normal", 124, 200, 3), ("facil", 200, 200, 1)],
)
def test_una_prueba_corta_solo_da_el_nivel_que_pasa_de_sobra(rival, victorias, partidas, nivel):
    assert pruebas.nivel_de(rival, victorias, partidas) == nivel


def test_el_nivel_1_lo_pasa_de_sobra_su_solucion_y_no_el_bot_de_partida(jugar_bot, tmp_path):
    def intervalo(ruta, cuantas):
        partidas = jugar_bot(ruta, nivel.rival, cuantas, confiar=True)
        assert not any(partida.falta for partida in partidas)
        return cuentas.intervalo(sum(p.ganador != nivel.rival for p in partidas), cuantas)

    nivel = niveles.NIVELES[0]

    assert intervalo(escribir_bot(tmp_path, proyecto.PRIMER_BOT), 20)[1] < nivel.meta
    assert intervalo(EJEMPLOS / "escalera/azar.py", 120)[0] > nivel.meta


def test_la_pagina_explica_los_campos_de_una_vista_de_cada_fase(catalogo_puro):
    vistas = campos.ejemplos(catalogo_puro)
    vista = vistas["accion"]
    partes = (
        vista,
        vista["propio"],
        vista["opciones"][0],
        vista["banca"][0],
        vista["propio"]["activo"],
    )
    sin_uso = {"evento", "nivel", "rareza", "experiencia", "evolucion_a", "nivel_evolucion"}

    assert vistas.keys() == {"equipo", "accion", "relevo"}
    assert {campo for parte in partes for campo in parte} - campos.CAMPOS.keys() == sin_uso


BOT = "# Añadido\ndef elegir(vista):\n    return 1\n"


def comprimir(**archivos):
    with ZipFile(salida := io.BytesIO(), "w", compression=8) as zip:
        for nombre, contenido in archivos.items():
            zip.writestr(nombre, contenido)
    return salida.getvalue()


@pytest.mark.parametrize(
    "subidos,cambios",
    [
        ({"Mi bot.py": BOT.replace("\n", "\r\n").encode("cp1252")}, {"bot.py": BOT}),
        ({"bot (1).PY.txt": BOT.encode("utf-16")}, {"bot.py": BOT}),
        ({"golpe.py": BOT.encode("utf-8-sig")}, {"golpe.py": BOT}),
        ({"a.json": b"[]", "foto.png": b"\x89PNG\0\0"}, {"a.json": "[]"}),
        (
            {"b.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": [BOT]}]}).encode()},
            {"bot.py": BOT},
        ),
        (
            {"t.zip": comprimir(**{"t/main.py": BOT, "t/d/a.csv": "1", "t/memoria.pdf": "x"})},
            {"bot.py": BOT, "d/a.csv": "1", "viejo.py": None},
        ),
    ],
)
def test_se_sube_un_bot_como_la_gente_lo_guarda(subidos, cambios):
    assert subidas.leer(subidos, {"bot.py": "import golpe", "viejo.py": ""}).cambios == cambios


@pytest.mark.parametrize(
    "nombre,contenido,causa",
    [
        ("a.zip", b"PK", "dañado"),
        ("a.zip", comprimir(**{"../bot.py": BOT}), "fuera de su carpeta"),
        ("a.zip", comprimir(**{"bot.py": BOT + "#" * 200_000}), "100 KB"),
        ("bot.py", b"\0\1\2", "UTF-8"),
        ("bot.docx", b"PK\0\0", "solo caben archivos de texto"),
    ],
    ids=range(5),
)
def test_una_subida_que_no_sirve_dice_por_que(nombre, contenido, causa):
    with pytest.raises(ErrorDeJuego, match=causa):
        subidas.leer({nombre: contenido}, {"bot.py": proyecto.PRIMER_BOT})


def test_lo_que_se_descarga_se_sube_igual(ana):
    archivos = {"bot.py": BOT, "año/ayuda.py": "", "pesos.json": "{}"}
    ana.enviar("/versiones", cambios=archivos, paso=1, **ORDEN)
    zip = SimpleUploadedFile("bot.zip", ana.get("/api/taller/descarga").content)

    assert ana.post("/api/taller/subidas", {"archivos": zip}).json()["cambios"] == archivos
