"""Bot files as students write and save them."""

import codecs
from pathlib import Path

import pytest

from nucleo.errores import ErrorDeJuego
from taller import partidas
from taller.fuente import Bot, Clase
from taller.lectura import leer_bot, leer_bots
from tests.apoyo.bots import en_el_turno_2, escribir_bot

LIMPIO = '# Mi bot, año 1\ndef elegir(vista):\n    señal = 0\n    return vista["acciones"][señal]\n'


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
        ("exec('try: input()\\nexcept: pass')", "por teclado"),
        ("return", "respondió None"),
        ("return vista['opciones'][0]", "respondió {'"),
        ("return 'rendirse'", "no es una acción"),
        ("return 'ataque patada_giratoria'", "no conoce"),
        ("return 'elegir 1,2,3'", "ya está elegido"),
        ("return 'x' * 10**6", "respondió 'xxx"),
    ],
)
def test_una_falta_pierde_esa_partida_y_dice_la_linea_y_el_turno(jugar_bot, tmp_path, linea, dice):
    primera, segunda = jugar_bot(en_el_turno_2(tmp_path, linea))
    assert primera.ganador == "normal"
    assert str(primera.falta).startswith("mio.py, línea 4, turno 2: ")
    assert dice in primera.falta.motivo and primera.falta.codigo == linea
    assert segunda.falta is None and len(segunda.jugadas) > 10


def test_fuera_de_la_caja_ni_un_cuelgue_ni_una_caida_paran_a_los_demas(jugar_bot, tmp_path):
    cuelga = en_el_turno_2(tmp_path / "año", "sum(range(10**14))")
    [colgada] = jugar_bot(cuelga, cuantas=1, confiar=True, segundos=1)
    assert str(colgada.falta).startswith("mio.py, línea 4, turno 2: no responde en 1 s")
    caida, segunda = jugar_bot(en_el_turno_2(tmp_path, "os._exit(0)"), confiar=True, segundos=60)
    assert (caida.ganador, caida.falta.clase, caida.falta.turno) == ("normal", Clase.CAIDA, 2)
    assert segunda.falta is None


@pytest.mark.parametrize("confiar", [False, True])
def test_imprimir_no_cuesta_nada_y_queda_junto_a_su_turno(jugar_bot, tmp_path, confiar):
    callado = [p[:4] for p in jugar_bot(en_el_turno_2(tmp_path, "pass"))]
    ruta = en_el_turno_2(tmp_path, "print('hola'); print('¿sí?', file=sys.stderr)")
    partidas = jugar_bot(ruta, confiar=confiar, segundos=60)
    assert [p[:4] for p in partidas] == callado
    assert [p.impreso for p in partidas] == [(("mio", 2, "hola\n¿sí?\n"),), ()]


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
def test_un_archivo_que_no_carga_dice_por_que(obrero, en_caja, tmp_path, codigo, dice):
    (tmp_path / "mio.py").write_text(codigo, encoding="utf-8")
    [falta] = obrero.hacer(partidas.probar, leer_bot(str(tmp_path / "mio.py")), en_caja)
    assert dice in str(falta)


def test_un_elegir_sin_parametro_senala_su_def(jugar_bot, tmp_path):
    partida, _ = jugar_bot(escribir_bot(tmp_path, "x = 1\ndef elegir(): return 'pasar'"))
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
def test_se_guarde_como_se_guarde_juega_igual(jugar_bot, tmp_path, contenido):
    ruta = Path(escribir_bot(tmp_path, LIMPIO))
    limpias = jugar_bot(ruta, cuantas=1)
    ruta.write_bytes(contenido)
    assert [partida._replace(impreso=()) for partida in jugar_bot(ruta, cuantas=1)] == limpias
    assert not any(partida.falta for partida in limpias)


@pytest.mark.parametrize("confiar", [False, True])
def test_cada_bot_importa_su_propio_vecino_aunque_sea_al_elegir(jugar_bot, tmp_path, confiar):
    codigo = "def elegir(vista):\n    import util\n    return util.primera(vista)"
    escribir_bot(tmp_path / "a", "def primera(v): return v['acciones'][0]", "util")
    escribir_bot(tmp_path / "b", "def primera(v):\n    return 1 / 0", "util")
    uno, otro = (escribir_bot(tmp_path / nombre, codigo, nombre) for nombre in "ab")
    for partida in jugar_bot(uno, rival=otro, confiar=confiar, segundos=60):
        assert partida.ganador == "a"
        assert str(partida.falta).startswith("util.py, línea 2, turno 1")


def test_los_nombres_que_no_valen_se_rechazan(tmp_path):
    normal = escribir_bot(tmp_path, LIMPIO, "normal")
    assert leer_bots(["Difícil"]) == [Bot("dificil")]
    for textos, dice in [
        (["normal", normal], "más de un bot con el nombre normal"),
        (["experto"], "No existe el archivo experto"),
    ]:
        with pytest.raises(ErrorDeJuego) as error:
            leer_bots(textos)
        assert dice in error.value.mensaje
