import csv
import io
import json
import re
import subprocess
from dataclasses import replace
from hashlib import md5
from itertools import chain

import pytest
from django.core.management import call_command

from nucleo.errores import ErrorDeJuego
from pokebatalla.bots import informe
from pokebatalla.lanzador.procesos import entorno_propio, orden_propia
from taller import cuentas, ring
from taller.lectura import leer_bots
from taller.partidas import turnos
from tests.apoyo.bots import escribir_bot

pytestmark = pytest.mark.lento(1)

PRIMERA = "def elegir(vista): return vista['acciones'][0]"


def test_la_orden_da_la_tabla_el_csv_y_una_derrota_aunque_un_bot_no_cargue(en_caja, tmp_path):
    escribir_bot(
        tmp_path,
        "def elegir(v): return print('\\x1b[2Jva', v['turno']) or v['acciones'][-1]",
        "=pasota",
    )
    escribir_bot(tmp_path, "def elegir(vista) pass", "random")
    orden = "enfrentar =pasota.py random.py normal --partidas 8 --csv t.csv --derrota =pasota.py"
    hecho = subprocess.run(
        orden_propia(*orden.split()),
        cwd=tmp_path,
        env=entorno_propio(tmp_path / "datos"),
        capture_output=True,
        encoding="utf-8",
    )
    assert hecho.returncode == 0, hecho.stderr
    assert "24/24" in hecho.stderr
    assert re.search(
        r"^1 +normal +16 +0 +0 +100.0% +80.6% a 100.0%\n2 +=pasota +8 +8", hecho.stdout, re.M
    )
    assert "random.py, línea 1, al cargarlo" in hecho.stdout
    assert re.search(
        r"Turno 2: .+ contra .+\n  \| \[2Jva 2\n  =pasota> pasar\n  normal> ataque", hecho.stdout
    )
    assert hecho.stdout.count("¡Tu ") == 3 and "Gana normal." in hecho.stdout
    with (tmp_path / "t.csv").open(encoding="utf-8", newline="") as archivo:
        cabecera, *filas = map(",".join, csv.reader(archivo))
    assert cabecera == "bot,rival,partidas,victorias,derrotas,nulas" and len(filas) == 6
    assert {"normal,'=pasota,8,8,0,0", "'=pasota,normal,8,0,8,0"} < set(filas)
    assert {ruta.name for ruta in tmp_path.iterdir()} == {"=pasota.py", "random.py", "t.csv"}


@pytest.mark.parametrize("confiar", [False, True])
def test_la_misma_semilla_da_las_mismas_partidas_con_cualquier_numero_de_procesos(
    en_caja, tmp_path, confiar, monkeypatch
):
    monkeypatch.setattr(ring, "DE_PRUEBA", 2)
    monkeypatch.setattr(ring, "POR_TANDA", 2)
    otro_azar = (
        "numpy.random.randint(9)" if confiar else "secrets.randbelow(9) + int(time.time() * 1e4)"
    )
    caprichoso = f"""
        import random, secrets, time{", numpy" * confiar}
        propio, fijo, veces = random.Random(), random.Random(7), {otro_azar}
        def elegir(vista):
            global veces
            veces += random.randrange(9) + propio.randrange(9) + fijo.randrange(9) + {otro_azar}
            acciones = list(set(vista["acciones"][:4]))
            return acciones[veces % len(acciones)]
        """
    bots = leer_bots([escribir_bot(tmp_path, caprichoso), "facil"], confiar=confiar)
    reglas = replace(en_caja, segundos=60)
    cuantas = ring.DE_PRUEBA + ring.POR_TANDA + 2
    sola, repartida = (ring.enfrentar(bots, cuantas, reglas, procesos) for procesos in (1, 2))
    assert sola == repartida
    [partidas] = sola.partidas.values()
    assert [partida.numero for partida in partidas] == list(range(cuantas))
    assert len({partida.jugadas for partida in partidas if not partida.falta}) == cuantas


@pytest.mark.parametrize("variante", ["clasica", "espejo"])
def test_cada_semilla_se_juega_desde_los_dos_lados(en_caja, tmp_path, variante):
    bots = leer_bots([escribir_bot(tmp_path, PRIMERA, nombre) for nombre in "ab"])
    reglas = replace(en_caja, variante=variante)
    [partidas] = ring.enfrentar(bots, 6, reglas, 1).partidas.values()
    for ida, vuelta in zip(partidas[::2], partidas[1::2], strict=True):
        assert ida.jugadas == vuelta.jugadas
        assert {ida.ganador, vuelta.ganador} == {"a", "b"}
    assert len({partida.jugadas for partida in partidas}) > 2


def test_quien_se_para_en_todas_las_primeras_no_juega_las_demas(en_caja, tmp_path, monkeypatch):
    monkeypatch.setattr(ring, "DE_PRUEBA", 2)
    bots = leer_bots([escribir_bot(tmp_path, "import os\ndef elegir(v): os._exit(1)"), "facil"])
    resultados = ring.enfrentar(bots, 200, en_caja, 1)
    assert cuentas.por_parejas(resultados)[0] == ("mio", "facil", 200, 0, 200, 0)
    assert "198 sin jugarlas" in "\n".join(informe.faltas(bots[0], resultados))


@pytest.mark.parametrize("variante", ["clasica", "espejo"])
def test_un_bot_ve_en_la_caja_las_vistas_que_se_rehacen_de_su_partida(
    jugar_bot, en_caja, tmp_path, variante
):
    vandalo = """
        import hashlib, json
        def vaciar(parte):
            if isinstance(parte, dict | list):
                [*map(vaciar, parte.values() if isinstance(parte, dict) else parte)]
                parte.clear()
        def elegir(vista):
            print(hashlib.md5(json.dumps(vista).encode()).hexdigest(), end="")
            accion = vista["acciones"][0]
            vaciar(vista)
            return accion
        """
    reglas = replace(en_caja, variante=variante)
    for partida in jugar_bot(escribir_bot(tmp_path, vandalo), cuantas=4, variante=variante):
        lado = partida.numero % 2
        combate = reglas.combate(partida.numero, ["normal", "mio"] if lado else ["mio", "normal"])
        suyos = turnos(partida, combate, lado)
        assert len(suyos) == len(partida.impreso) > 1
        for _, vista, impreso, respuesta in suyos:
            assert impreso == md5(json.dumps(vista).encode()).hexdigest()
            assert respuesta == vista["acciones"][0]


def test_jugar_a_ratos_da_las_mismas_partidas_que_de_una_vez(en_caja, tmp_path):
    con_memoria = """
        veces = 0
        def elegir(vista):
            global veces
            veces += 1
            if (vista["id_batalla"], vista["turno"]) == (8, 2):
                __import__("os")._exit(0)
            return vista["acciones"][veces % 2 % len(vista["acciones"])]
        """
    pareja = tuple(leer_bots([escribir_bot(tmp_path, con_memoria), "facil"]))
    ratos = []
    while (hechas := sum(map(len, ratos))) < 10:
        ratos.append(ring.jugar_un_rato(pareja, range(hechas, 10), en_caja))
    assert [len(rato) for rato in ratos] == [6, 2, 2]
    assert [*chain(*ratos)] == ring.enfrentar(pareja, 10, en_caja, 1).partidas[pareja]


def test_el_intervalo_es_el_de_wilson():
    assert cuentas.intervalo(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert cuentas.intervalo(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("orden", "dice"),
    [
        ("normal", "dos bots o más"),
        ("normal facil --partidas 7", "--partidas 8"),
        ("normal facil --variante espeho", "espejo"),
        ("normal facil --derrota dificil", "no juega"),
        ("normal facil --csv {0}/no/hay.csv", "No se puede escribir"),
        ("normal facil --csv {0}/mio.py", "no es un nombre de CSV"),
        ("normal facil --catalogo {0}/mio.py", "no es un pokemon.dat"),
    ],
)
def test_un_argumento_malo_se_dice_antes_de_jugar(tmp_path, orden, dice):
    escribir_bot(tmp_path, PRIMERA)
    with pytest.raises(ErrorDeJuego) as error:
        call_command("enfrentar", *orden.format(tmp_path).split(), stdout=io.StringIO())
    assert dice in error.value.mensaje
