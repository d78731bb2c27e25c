"""Marking a class's download."""

import csv
import io
import json
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from zipfile import ZipFile, ZipInfo

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from aulas import grupos
from aulas.models import Alumno
from batallas.bots import DIFICULTADES
from entrenadores.models import Entrenador
from taller import entregas, lectura, notas, parecido, proyecto, ring
from taller.balance import Balance
from taller.fuente import Bot
from tests.apoyo.bots import EJEMPLOS

PRIMERA = "def elegir(vista): return vista['acciones'][0]"
ROTO = "def elegir(v):\n    print('eh')\n    v['vida']"
GOLPE_DISFRAZADO = '''
def elegir(v):
    """Mío."""
    puntos = {
        f"ataque {m['nombre']}": media(m)
        for m in v["opciones"]
    }
    return max(v['acciones'], key=lambda a: puntos.get(a, -1))  # El mejor.
def media(m): return (m["dano_minimo"] + m["dano_maximo"]) / 2 * m["precision"] / 100
'''


class DeWindows(ZipInfo):
    def _encodeFilenameFlags(self):
        return self.filename.replace("/", "\\").encode("cp850"), self.flag_bits


class DeMac(ZipInfo):
    def _encodeFilenameFlags(self):
        return unicodedata.normalize("NFD", self.filename).encode(), self.flag_bits


def comprimir(archivos, miembro=ZipInfo):
    with ZipFile(contenido := io.BytesIO(), "w") as zip:
        for nombre, texto in archivos.items():
            zip.writestr(miembro(nombre), texto)
    return contenido.getvalue()


def cuaderno(*celdas):
    texto = {"cell_type": "markdown", "source": ["# Mi bot"]}
    return json.dumps({"cells": [texto, *({"cell_type": "code", "source": [c]} for c in celdas)]})


def calificar(descarga, salida, *opciones):
    orden = [descarga, "--salida", salida, "--partidas", "2", "--semilla", "7", "--procesos", "1"]
    call_command("calificar", *map(str, orden), *opciones, stdout=(dicho := io.StringIO()))
    return dicho.getvalue()


def repartir(tmp_path, archivos, *alumnos, miembro=ZipInfo):
    (tmp_path / "d.zip").write_bytes(comprimir(archivos, miembro))
    descarga = entregas.leer(tmp_path / "d.zip", alumnos)
    hoja = notas.repartir(descarga.entregas, [notas.Alumno(a, "u") for a in alumnos])
    return hoja, descarga.sobrantes


@pytest.mark.lento(8)
def test_una_descarga_de_moodle_da_una_fila_por_alumno(en_caja, db, tmp_path, monkeypatch):
    monkeypatch.setattr("pokebatalla.management.commands.calificar.preparar", lambda: None)
    grupo = grupos.crear(None, "3 A")
    for usuario, nombre in {"uno": "Eva Ríos Paz", "dos": "Iván Mora", "tres": "Nuño Paz"}.items():
        cuenta = Entrenador.objects.create(username=usuario)
        Alumno.objects.create(entrenador=cuenta, grupo=grupo, nombre=nombre)
    archivos = {
        "Ríos Paz Eva_71_assignsubmission_file_/práctica.zip": comprimir(
            {"a/bot.py": GOLPE_DISFRAZADO}
        ),
        "IVAN MORA_72_assignsubmission_file_/bot.py": ROTO,
        "=Otra Persona_73_assignsubmission_file_memoria.pdf": "%PDF",
    }
    (tmp_path / "d.zip").write_bytes(comprimir(archivos))

    dicho = calificar(tmp_path / "d.zip", tmp_path / "notas.xlsx", "--grupo", "3 a")

    cabecera, *filas = load_workbook(tmp_path / "notas.xlsx").worksheets[0].values
    hoja = {fila[0]: dict(zip(cabecera, fila, strict=True)) for fila in filas}
    eva, ivan, nuno, otra = (
        hoja[n] for n in ("Eva Ríos Paz", "Iván Mora", "Nuño Paz", "=Otra Persona")
    )
    assert (eva["usuario"], eva["facil"], eva["fallo"]) == ("uno", 1, None)
    assert "como la solución golpe.py" in eva["aviso"]
    assert (ivan["normal"], ivan["nivel"]) == (0, 0)
    assert ivan["fallo"].startswith("bot.py, línea 3, turno 1: falla con KeyError")
    assert (nuno["facil"], nuno["aviso"]) == (None, "No entregó.")
    assert "ningún archivo .py" in otra["fallo"] and "nadie del grupo" in otra["aviso"]
    assert "Nuño Paz: No entregó." in dicho
    [informe] = (tmp_path / "notas_informes").glob("*ivan_mora.txt")
    assert "  | eh\n" in (texto := informe.read_text("utf-8-sig")) and "Eva" not in texto


@pytest.mark.lento(5)
def test_una_carpeta_de_classroom_se_califica_sin_grupo(en_caja, tmp_path):
    archivos = {
        "bot - Eva Ríos.py": "import utils\nelegir = utils.primera",
        "utils - Eva Ríos.py": "def primera(v): return v['acciones'][0]",
        "Iván Mora - bot.ipynb": cuaderno("%pip list", "! pip list", "if 0:\n  !ls", PRIMERA),
        "enunciado.pdf": "%PDF",
    }
    (tmp_path / "d").mkdir()
    for nombre, texto in archivos.items():
        (tmp_path / "d" / nombre).write_text(texto, encoding="utf-8")
    (informes := tmp_path / "d/n_informes").mkdir()  # From an earlier marking.
    (informes / "01_ana_gil.txt").touch()
    (informes / "mis apuntes.txt").touch()

    assert "enunciado.pdf: no es de ninguna" in calificar(tmp_path / "d", tmp_path / "d/n.csv")

    quedan = {ruta.stem for ruta in informes.iterdir()}
    assert quedan == {"01_eva_rios", "02_ivan_mora", "LEEME", "mis apuntes"}
    eva, ivan = csv.DictReader((tmp_path / "d/n.csv").read_text("utf-8-sig").splitlines())
    assert (eva.pop("nombre"), ivan.pop("nombre")) == ("Eva Ríos", "Iván Mora")
    assert eva == ivan and eva["fallo"] == "" and 0 <= float(eva["dificil"]) <= 1


def test_una_entrega_que_puede_ser_de_dos_no_se_da_a_ninguno(tmp_path):
    archivos = {
        "Tarea/Juan Pérez/bot.py": PRIMERA,
        "Tarea/Ana/bot.py": "",
        "Tarea/Paz Eva/b.py": "",
    }
    hoja, _ = repartir(tmp_path, archivos, "Juan Pérez Gil", "Juan Pérez Paz", "Ana Gil", "Eva Paz")
    assert [(nota.alumno.nombre, nota.bot is not None) for nota in hoja] == [
        *[("Juan Pérez Gil", False), ("Juan Pérez Paz", False), ("Ana Gil", False)],
        *[("Eva Paz", True), ("Juan Pérez", True), ("Ana", True)],
    ]
    assert "Juan Pérez Gil (u) o Juan Pérez Paz (u)" in hoja[4].avisos[0]


@pytest.mark.parametrize("miembro", [ZipInfo, DeWindows, DeMac])
def test_los_nombres_de_un_zip_se_leen_igual_lo_haga_quien_lo_haga(tmp_path, miembro):
    suyo = comprimir({"Bot.PY.txt": PRIMERA, "años/": "", "años/Índice 10:30": ""}, miembro)
    archivos = {
        "notas.csv": "",
        "3 A/Tarea/Ángel Núñez - Mi Bot.zip": suyo,
        "3 A/Tarea/Mi Bot - Íñigo Sáez.py": PRIMERA,
    }
    (angel, inigo), sobrantes = repartir(tmp_path, archivos, miembro=miembro)
    assert (angel.alumno.nombre, inigo.alumno.nombre) == ("Ángel Núñez", "Íñigo Sáez")
    assert (set(angel.bot.archivos), sobrantes) == ({"Bot.py", "años/Índice 10_30"}, ["notas.csv"])


@pytest.mark.parametrize(("bot", "alumnos"), [("bot.py", []), ("final.py", ["Eva Paz"])])
def test_una_entrega_sola_sigue_siendo_de_quien_nombra_su_carpeta(tmp_path, bot, alumnos):
    archivos = {f"Tarde/Eva Paz/{bot}": PRIMERA, "Tarde/Eva Paz/datos/pesos.json": ""}
    [nota], _ = repartir(tmp_path, archivos, *alumnos)
    assert (nota.alumno.nombre, set(nota.bot.archivos)) == ("Eva Paz", {bot, "datos/pesos.json"})


def test_un_borrador_del_bloc_de_notas_no_pisa_al_bot(tmp_path):
    archivos = {"bot.py": PRIMERA, "bot.py.txt": ROTO}
    for nombre, texto in archivos.items():
        (tmp_path / nombre).write_text(texto)
    (tmp_path / "d.zip").write_bytes(comprimir(archivos))
    for ruta in (tmp_path, tmp_path / "d.zip"):
        assert lectura.leer_bot(str(ruta)).archivos["bot.py"] == PRIMERA.encode()


def test_quien_solo_importa_elegir_para_probarlo_no_es_el_bot():
    archivos = {"listo.py": PRIMERA.encode(), "main.py": b"from listo import elegir\ninput()"}
    assert lectura.de_una_entrega("x", archivos).principal == "listo.py"
    archivos["viejo.py"] = ROTO.encode()
    assert "no se sabe" in lectura.de_una_entrega("x", archivos).ilegible


def test_el_tope_de_tamano_cuenta_los_datos_y_no_la_memoria_en_pdf(tmp_path):
    archivos = {
        "Eva/t.zip": comprimir({"bot.py": PRIMERA, "memoria.PDF": bytes(6_000_000)}),
        "Ana/bot.py": PRIMERA,
        "Ana/pesos.bin": bytes(6_000_000),
    }
    (eva, ana), _ = repartir(tmp_path, archivos)
    assert eva.bot.ilegible == "" and "pasa de 5 MB" in ana.bot.ilegible


def test_dos_versiones_de_un_bot_no_se_adivinan(tmp_path):
    archivos = {"bot - Eva Paz.py": PRIMERA, "bot - Eva Paz(1).py": f"x = 1\n{PRIMERA}"}
    [nota], _ = repartir(tmp_path, archivos)
    assert "no se sabe si su bot es" in nota.bot.ilegible


def test_entre_archivos_sueltos_se_dice_quien_importa_o_repite_a_quien(tmp_path):
    archivos = {
        "ana.py": f"import util\n{PRIMERA}",
        "luis.py": "from ana import elegir",
        "eva.py": "def elegir(x): return x['acciones'][-1]",
        "util.py": "open('pesos.json')",
        "pesos.json": "",
        "notas.csv": "",
    }
    (ana, luis, eva), sobrantes = repartir(tmp_path, archivos)
    assert set(ana.bot.archivos) == {"ana.py", "util.py", "pesos.json"}
    assert luis.avisos[0] == "Importa la entrega de ana." and "como el de luis" in ana.avisos[0]
    assert luis.bot.principal == "luis.py"
    assert (eva.avisos, sobrantes) == ([], ["notas.csv"])


def test_cambiar_un_numero_o_un_campo_ya_es_otro_codigo():
    def huella(codigo):
        return parecido.huella(lectura.de_una_entrega("x", {"bot.py": codigo.encode()}))

    golpe = huella((EJEMPLOS / "escalera/golpe.py").read_text(encoding="utf-8"))
    assert huella(GOLPE_DISFRAZADO) == golpe
    for antes, despues in (("100", "99"), ("max(", "min("), ("dano_minimo", "dano_maximo")):
        assert huella(GOLPE_DISFRAZADO.replace(antes, despues)) != golpe


@pytest.mark.parametrize(
    ("salida", "dice"), [("notas.txt", "debe terminar en"), ("notas.csv", "ninguna entrega")]
)
def test_un_argumento_malo_se_dice_antes_de_jugar(tmp_path, salida, dice):
    with pytest.raises(CommandError, match=dice):
        calificar(tmp_path, tmp_path / salida)


@pytest.mark.parametrize(
    ("codigo", "sin_jugar"),
    [
        ("def elegir(v): return v['acciones'][9 // (v['turno'] + v['id_batalla'] - 3) * 0]", 0),
        ("import os\ndef elegir(v): os._exit(0)", 6),
        ("def elegir(v): return v['vida']", 3),
        ("def elegir(v) pass", 12),
    ],
)
def test_calificar_a_ratos_da_lo_mismo_que_de_una_vez(en_caja, monkeypatch, codigo, sin_jugar):
    monkeypatch.setattr(ring, "DE_PRUEBA", 2)
    monkeypatch.setattr(ring, "POR_TANDA", 1)
    bot = proyecto.bot(notas.NOMBRE_DEL_BOT, {"bot.py": codigo})
    a_ratos = Balance()
    while a_ratos.jugadas < 12:
        a_ratos.avanzar(bot, 4, en_caja)
        a_ratos = Balance.leer(json.loads(json.dumps(a_ratos.datos())))
    parejas = [(bot, Bot(rival)) for rival in DIFICULTADES]
    with ThreadPoolExecutor(1) as hilos:
        (libres := SimpleQueue()).put(ring.propio())
        de_una_vez = ring.Cuadrilla(hilos, libres).jugar([bot], parejas, 4, en_caja, id)
    assert a_ratos == Balance.de(de_una_vez)
    assert a_ratos.sin_jugar == sin_jugar and a_ratos.fallo.startswith("bot.py, línea")


@pytest.mark.parametrize(
    ("jugadas", "paradas", "pierde"),
    [
        (6, [2] * 6, True),
        (6, [2, 2, 9, 9, 5, 5], False),
        (6, [None] * 6, False),
        (26, [None] * 25, False),
        (26, [None, 3] * 13, True),
    ],
)
def test_tres_repartos_con_mala_suerte_no_dejan_a_un_bot_sin_jugar(jugadas, paradas, pierde):
    assert ring.siempre_falla(jugadas, paradas) == pierde


def test_un_nombre_que_solo_coincide_en_parte_se_avisa(tmp_path):
    archivos = {"Ana Ruiz Gil/bot.py": "", "PAZ, Eva/bot.py": ""}
    (ana, eva), _ = repartir(tmp_path, archivos, "Ana Ruiz", "Eva Paz")
    assert (ana.avisos, eva.avisos) == (["En la descarga se llama «Ana Ruiz Gil»."], [])


def test_si_algo_mata_el_proceso_de_los_bots_no_pierde_el_bot(en_caja):
    pareja = proyecto.bot("mio", {"bot.py": PRIMERA}), Bot("facil")
    antes = ring.jugar_un_rato(pareja, range(1), en_caja)
    ring.propio()._proceso.kill()
    assert ring.jugar_un_rato(pareja, range(1), en_caja) == antes
