"""Bot files as students write and save them."""

import codecs
from pathlib import Path

import pytest

from nucleo.errores import ErrorDeJuego
from pokebatalla.bots import partidas, ring
from pokebatalla.bots.catalogo import leer_catalogo
from pokebatalla.bots.fuente import Bot, Clase, leer_bot, leer_bots
from pokebatalla.bots.obrero import Obrero
from pokebatalla.bots.partidas import Reglas
from tests.apoyo.bots import escribir_bot

REGLAS = Reglas("espejo", 1, leer_catalogo(), segundos=60)
LIMPIO = '# Mi bot, año 1\ndef elegir(vista):\n    señal = 0\n    return vista["acciones"][señal]\n'


@pytest.fixture(scope="module")
def obrero():
    with Obrero() as compartido:
        yield compartido


def jugar(obrero, ruta, reglas=REGLAS, rival="normal"):
    pareja = leer_bot(str(ruta)), leer_bot(rival)
    return list(ring.jugar_tanda(obrero, pareja, range(2), reglas))


def en_el_turno_2(carpeta, linea):
    """That line, as line 4, in the first battle alone."""
    return escribir_bot(
        carpeta,
        f"""
        import os, sys
        def elegir(vista):
            if (vista["id_batalla"], vista["turno"]) == (1, 2):
                {linea}
            return vista["acciones"][0]
        """,
    )


@pytest.mark.parametrize(
    ("linea", "dice"),
    [
        ('vista["vida"]', "KeyError: 'vida'"),
        ("import json; json.loads('')", "JSONDecodeError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("raise ValueError('\\x1b[2J\\ud800')", "ValueError: [2J?"),
        ("sys.exit()", "exit()"),
        ("exit(3)", "exit()"),
        ("input('¿Qué hago?')", "por teclado"),
        ("print('hola')", "imprime"),
        ("exec('try: print(1)\\nexcept: pass')", "imprime"),
        ("return", "respondió None"),
        ("return vista['opciones'][0]", "respondió {'"),
        ("return 'rendirse'", "no es una acción"),
        ("return 'ataque patada_giratoria'", "no conoce"),
        ("return 'elegir 1,2,3'", "ya está elegido"),
        ("return 'x' * 10**6", "respondió 'xxx"),
    ],
)
def test_una_falta_pierde_esa_partida_y_dice_la_linea_y_el_turno(obrero, tmp_path, linea, dice):
    primera, segunda = jugar(obrero, en_el_turno_2(tmp_path, linea))
    assert primera.ganador == "normal"
    assert str(primera.falta).startswith("mio.py, línea 4, turno 2: ")
    assert dice in primera.falta.motivo and primera.falta.codigo == linea
    assert segunda.falta is None and len(segunda.jugadas) > 10


def test_ni_un_cuelgue_ni_una_caida_paran_a_los_demas(obrero, tmp_path):
    con_prisa = Reglas("espejo", 1, leer_catalogo(), segundos=1)
    colgada, _ = jugar(obrero, en_el_turno_2(tmp_path / "año", "sum(range(10**14))"), con_prisa)
    assert str(colgada.falta).startswith("mio.py, línea 4, turno 2: no responde en 1 s")
    caida, segunda = jugar(obrero, en_el_turno_2(tmp_path, "os._exit(0)"))
    assert (caida.ganador, caida.falta.clase, caida.falta.turno) == ("normal", Clase.CAIDA, 2)
    assert segunda.falta is None


@pytest.mark.parametrize(
    ("codigo", "dice"),
    [
        ("def elegir(vista)\n    return 1", "línea 1, al cargarlo: está mal escrito"),
        ("def elegir(vista):\n    x = 1\n\treturn x", "línea 3, al cargarlo: está mal escrito"),
        ("def elegir(vista):\n    return “pasar”", "línea 2, al cargarlo: está mal escrito"),
        ("", "le falta la función elegir"),
        ("def Elegir(vista): pass", "le falta la función elegir"),
        ("\n\nimport no_existe", "línea 3, al cargarlo: falla con ModuleNotFoundError"),
        ("nombre = input()", "línea 1, al cargarlo: pide algo por teclado"),
        ("import sys\nsys.exit()", "línea 2, al cargarlo: termina el programa"),
        ("import asyncio\nasync def jugar(): 1 / 0\nasyncio.run(jugar())", "va bajo if __name__"),
        ("PK\3\4\0\0", "No es un archivo de texto"),
    ],
)
def test_un_archivo_que_no_carga_dice_por_que(obrero, tmp_path, codigo, dice):
    (tmp_path / "mio.py").write_text(codigo, encoding="utf-8")
    [falta] = obrero.hacer(partidas.probar, leer_bot(str(tmp_path / "mio.py")), REGLAS)
    assert dice in str(falta)


def test_un_elegir_sin_parametro_senala_su_def(obrero, tmp_path):
    partida, _ = jugar(obrero, escribir_bot(tmp_path, "x = 1\ndef elegir(): return 'pasar'"))
    assert str(partida.falta).startswith("mio.py, línea 2, turno 1: falla con TypeError")


@pytest.mark.parametrize(
    "contenido",
    [
        codecs.BOM_UTF8 + LIMPIO.replace("\n", "\r\n").encode(),
        LIMPIO.replace("\n", "\r\n").encode("utf-16"),
        LIMPIO.encode("cp1252"),
        f"# coding: latin-1\n{LIMPIO}".encode("latin-1"),
        f"print('cargando')\n{LIMPIO}if __name__ == '__main__':\n    input()".encode(),
        f"import dataclasses as d\n@d.dataclass\nclass C:\n    x: 'int'\n{LIMPIO}".encode(),
        f"import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n{LIMPIO}".encode(),
    ],
    ids=range(7),
)
def test_se_guarde_como_se_guarde_juega_igual(obrero, tmp_path, contenido):
    ruta = Path(escribir_bot(tmp_path, LIMPIO))
    limpias = jugar(obrero, ruta)
    ruta.write_bytes(contenido)
    assert jugar(obrero, ruta) == limpias
    assert not any(partida.falta for partida in limpias)


def test_estropear_la_vista_no_cambia_la_siguiente(obrero, tmp_path):
    limpias = jugar(obrero, escribir_bot(tmp_path, LIMPIO))
    vandalo = """
        def elegir(vista):
            assert vista["tabla"] and all(p["movimientos"] for p in vista["prestados"])
            assert all(p["movimientos"] for p in vista["propio"]["equipo"])
            for pokemon in vista["prestados"] + vista["propio"]["equipo"]:
                pokemon["movimientos"].clear()
            vista["tabla"].clear()
            vista["sucesos"].clear()
            return vista["acciones"].pop(0)
        """
    assert jugar(obrero, escribir_bot(tmp_path, vandalo)) == limpias


def test_cada_bot_importa_su_propio_vecino_y_sus_fallos_se_senalan_alli(obrero, tmp_path):
    codigo = "import util\ndef elegir(vista): return util.primera(vista)"
    escribir_bot(tmp_path / "a", "def primera(v): return v['acciones'][0]", "util")
    escribir_bot(tmp_path / "b", "def primera(v):\n    return 1 / 0", "util")
    uno, otro = (escribir_bot(tmp_path / nombre, codigo, nombre) for nombre in "ab")
    for partida in jugar(obrero, uno, rival=otro):
        assert partida.ganador == "a"
        assert str(partida.falta).startswith("util.py, línea 2, turno 1")


def test_los_nombres_que_no_valen_se_rechazan(tmp_path):
    normal = escribir_bot(tmp_path, LIMPIO, "normal")
    assert leer_bots(["Difícil"]) == [Bot("dificil")]
    for textos, dice in [
        (["normal", normal], "más de un bot con el nombre normal"),
        (["experto"], "No existe el archivo experto"),
        ([str(tmp_path)], "es una carpeta"),
    ]:
        with pytest.raises(ErrorDeJuego) as error:
            leer_bots(textos)
        assert dice in error.value.mensaje
