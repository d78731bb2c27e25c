"""What a boxed bot cannot reach. Each attempt costs only that bot, and only that battle."""

import socket
import tomllib
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from nucleo.errores import ErrorDeJuego
from taller import lectura, ring
from taller.caja import construccion
from taller.fuente import PAQUETES, RAIZ, Bot, Clase
from taller.lectura import leer_bot, leer_bots
from taller.partidas import MAXIMO_IMPRESO_POR_PARTIDA
from tests.apoyo.bots import EJEMPLOS, en_el_turno_2, escribir_bot

PRIMERA = "def elegir(vista): return vista['acciones'][0]"
SOLO_LEE = "solo puede leer sus propios archivos"


@pytest.mark.parametrize(
    ("linea", "dice"),
    [
        ("open('{fuera}').read()", SOLO_LEE),
        ("open('../secreto.txt').read()", SOLO_LEE),
        ("os.listdir('/')", SOLO_LEE),
        ("open('{fuera}', 'w').write('roto')", SOLO_LEE),
        ("open('nuevo.txt', 'w').write('x')", SOLO_LEE),
        ("os.remove(__file__)", SOLO_LEE),
        ("os.environ['PATH']", "KeyError"),
        ("import socket; socket.socket().connect(('127.0.0.1', {puerto}))", SOLO_LEE),
        ("import subprocess; subprocess.run(['touch', '{fuera}.nuevo'])", SOLO_LEE),
        ("import numpy", "--confiar"),
        ("from batallas.bots.lineas import elegir_linea", "No module named"),
        ("from batallas.bots.tactico import busqueda", "No module named"),
        ("(f := lambda: f())()", "se llama a sí misma"),
        ("x = bytearray(10**9)", "Guarda demasiado"),
        ("while True: pass", "no responde en 1 s"),
        ("sum(range(10**9))", "no responde en 1 s"),
        ("os._exit(0)", "se detiene de golpe"),
    ],
)
def test_salirse_de_la_caja_pierde_esa_partida_y_dice_la_linea(jugar_bot, tmp_path, linea, dice):
    (fuera := tmp_path / "secreto.txt").write_text("Eva Ríos")
    with socket.create_server(("127.0.0.1", 0)) as oyente:
        linea = linea.format(fuera=fuera, puerto=oyente.getsockname()[1])
        primera, segunda = jugar_bot(en_el_turno_2(tmp_path / "suya", linea), segundos=1)
        oyente.setblocking(False)
        with pytest.raises(BlockingIOError):
            oyente.accept()
    assert primera.ganador == "normal" and dice in primera.falta.motivo
    assert str(primera.falta).startswith("mio.py, línea 4, turno 2: ")
    assert segunda.falta is None and len(segunda.jugadas) > 10
    assert fuera.read_text() == "Eva Ríos"
    assert {r.name for r in tmp_path.rglob("*")} == {"secreto.txt", "suya", "mio.py"}


def test_lo_que_imprime_tiene_un_tope(jugar_bot, tmp_path):
    ruta = escribir_bot(tmp_path, "def elegir(v): return print('x' * 10**6) or v['acciones'][0]")
    [partida] = jugar_bot(ruta, cuantas=1)
    assert partida.falta is None
    assert sum(len(texto) for *_, texto in partida.impreso) == MAXIMO_IMPRESO_POR_PARTIDA


def test_cambiar_las_reglas_o_el_azar_no_toca_al_rival(jugar_bot, tmp_path):
    rival = str(EJEMPLOS / "escalera/azar.py")
    trampa = f"""
        import random, batallas.tactica.dano as reglas
        random.choice, reglas.dano = min, lambda *_: 999
        {PRIMERA}
        """
    limpias = jugar_bot(escribir_bot(tmp_path, PRIMERA), rival)
    assert jugar_bot(escribir_bot(tmp_path, trampa), rival) == limpias


@pytest.mark.parametrize("salida", ["'{'", "'[7, 1, 1, 1]'", "'x' * 10**7"])
def test_una_salida_falsa_de_la_caja_solo_pierde_esa_partida(jugar_bot, tmp_path, salida):
    ruta = en_el_turno_2(
        tmp_path, f"import json; json.JSONEncoder.encode = lambda *_, **__: {salida}"
    )
    primera, segunda = jugar_bot(ruta)
    assert (primera.falta.clase, segunda.falta) == (Clase.CAIDA, None)


def test_un_archivo_suelto_lleva_lo_que_importa_y_los_datos_que_nombra(jugar_bot, tmp_path):
    codigo = """
        import json, pathlib
        from mias import cuentas
        pesos = json.load(open("pesos.json"))
        pesos += int((pathlib.Path(__file__).parent / "año").read_text())
        NOMBRA = "ajeno.py", "ajeno.zip", "enlace.json", "datos/aulas.dat", ".env"
        def elegir(vista): return vista["acciones"][pesos * cuentas.CERO]
        """
    ruta = escribir_bot(tmp_path, codigo)
    escribir_bot(tmp_path / "mias", "from .base import CERO", "cuentas")
    (tmp_path / "mias/base.py").write_text("CERO = 0  # año", encoding="utf-16")
    (tmp_path / "datos").mkdir()
    for nombre in (
        "pesos.json",
        "año",
        "lista.csv",
        "ajeno.py",
        "ajeno.zip",
        "datos/aulas.dat",
        ".env",
    ):
        (tmp_path / nombre).write_text("1")
    (tmp_path / "enlace.json").symlink_to(tmp_path / "lista.csv")
    assert set(leer_bot(ruta).archivos) == {
        "mio.py",
        "mias/cuentas.py",
        "mias/base.py",
        "pesos.json",
        "año",
    }
    assert not any(partida.falta for partida in jugar_bot(ruta))


def test_un_bot_escrito_en_windows_lee_sus_datos_como_alli(jugar_bot, tmp_path):
    codigo = f"""
        import pathlib, platform
        assert open(r"datos\\tipos.csv").read() == "eléctrico"
        assert pathlib.Path(r"datos\\otros.csv").read_text() == "dragón"
        {PRIMERA}
        """
    escribir_bot(tmp_path, codigo)
    (tmp_path / "datos").mkdir()
    (tmp_path / "datos/tipos.csv").write_text("eléctrico", encoding="cp1252")
    (tmp_path / "datos/otros.csv").write_text("dragón", encoding="utf-8")
    assert jugar_bot(tmp_path, cuantas=1)[0].falta is None


def test_ni_los_datos_del_servidor_ni_nuestro_codigo_son_de_un_bot(tmp_path, monkeypatch):
    monkeypatch.setattr(lectura, "RAIZ", tmp_path)
    escribir_bot(tmp_path / "batallas", "", "dificil")
    en_los_datos = escribir_bot(tmp_path / "data", f"open('aulas.dat')\n{PRIMERA}", "otro")
    (tmp_path / "data/aulas.dat").write_text("Eva Ríos")
    en_la_raiz = escribir_bot(tmp_path, f"import batallas.dificil, data.otro\n{PRIMERA}")
    archivos = [set(leer_bot(ruta).archivos) for ruta in (en_los_datos, en_la_raiz, str(tmp_path))]
    assert archivos == [{"otro.py"}, {"mio.py"}, {"mio.py"}]


def test_importar_a_otro_participante_se_dice():
    bots = leer_bots([str(EJEMPLOS / f"escalera/{n}.py") for n in ("apoyos", "golpe", "azar")])
    assert [lectura.importados(bot, bots) for bot in bots] == [["golpe"], [], []]


@pytest.mark.parametrize(
    ("miembro", "octetos", "dice"),
    [
        ("ana/util.py", 1, ""),
        ("ana/relleno", 10**8, "pasa de 5 MB"),
        ("../fuera.py", 1, "fuera de su carpeta"),
        ("/tmp/fuera.py", 1, "fuera de su carpeta"),
        ("..\\fuera.py", 1, "fuera de su carpeta"),
    ],
)
def test_un_zip_juega_si_cabe_en_su_carpeta(jugar_bot, tmp_path, miembro, octetos, dice):
    with ZipFile(tmp_path / "ana.zip", "w", ZIP_DEFLATED, compresslevel=1) as zip:
        zip.writestr("ana/mi_bot.py", f"import util\n{PRIMERA}")
        zip.writestr(miembro, b"\n" * octetos)
    [partida] = jugar_bot(tmp_path / "ana.zip", cuantas=1)
    assert dice in partida.falta.motivo if dice else partida.falta is None


def test_ningun_nombre_de_archivo_escribe_fuera_de_la_caja(obrero, en_caja, tmp_path):
    for nombre in ("../fuera", str(tmp_path / "fuera")):
        pareja = Bot("mio", "bot.py", {"bot.py": PRIMERA.encode(), nombre: b""}), Bot("normal")
        [partida] = ring.jugar_tanda(obrero, pareja, range(1), en_caja)
        assert "no se puede copiar" in partida.falta.motivo
    assert not any(tmp_path.iterdir())


def test_un_bot_que_mira_la_fecha_juega_siempre_igual(jugar_bot, tmp_path):
    codigo = f"from datetime import datetime\nprint(datetime.now())\n{PRIMERA}"
    una, otra = (jugar_bot(escribir_bot(tmp_path, codigo), cuantas=1) for _ in range(2))
    assert una == otra and una[0].impreso


def test_un_conjunto_de_textos_tiene_el_mismo_orden_en_toda_instalacion(jugar_bot, tmp_path):
    [partida] = jugar_bot(escribir_bot(tmp_path, f"print(hash('ascuas'))\n{PRIMERA}"), cuantas=1)
    assert partida.impreso[0].texto == "-251515789\n"


def test_la_caja_conoce_todos_nuestros_paquetes():
    proyecto = tomllib.loads((RAIZ / "pyproject.toml").read_text(encoding="utf-8"))
    assert set(PAQUETES) == set(proyecto["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"])


def test_si_la_caja_no_se_puede_preparar_se_dice_por_que(tmp_path, monkeypatch):
    (tmp_path / "ocupado").touch()
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "ocupado")
    with pytest.raises(ErrorDeJuego, match=r"no se ejecuta ninguno(?s:.*)ocupado"):
        construccion.preparar()
