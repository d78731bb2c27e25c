"""One brief, real run. Then each check is shown to fail, on a spoiled copy of what it left."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from django.core.management import call_command

from batallas.variantes import VARIANTES
from pokebatalla.caos import auditoria, diario
from pokebatalla.caos.auditoria.evidencia import Evidencia
from pokebatalla.caos.ensayo import Ensayo
from pokebatalla.lanzador import procesos

pytestmark = pytest.mark.lento(4)

FALLOS = "--fallos 5 --tipos nodo pausa redis trabajador todo"
BREVE = f"--semilla 1 {FALLOS} --batallas 25 --jugadores 12"
# A battle between two bots that was fought to the end.
DUELO = """(SELECT min(b.id) FROM batallas_batalla b JOIN batallas_resultado r ON batalla_id = b.id
    WHERE bot = '' AND motivo = 'victoria')"""
PAGO = "(SELECT min(id) FROM entrenadores_apunte WHERE motivo = 'batalla')"
POKEMON = "(SELECT min(id) FROM entrenadores_pokemon)"


def lanzar(temporal, argumentos):
    return subprocess.Popen(
        procesos.orden_propia("caos", *argumentos.split()),
        env=procesos.entorno_propio(temporal / "datos", TMPDIR=str(temporal)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def correr(temporal, argumentos):
    with lanzar(temporal, argumentos) as ensayo:
        try:
            salida = ensayo.stdout.read()
        except BaseException:  # The test timed out.
            ensayo.terminate()
            raise
    assert ensayo.returncode == 0, salida
    return salida


def procesos_en(carpeta):
    hallados = []
    for proceso in psutil.process_iter():
        with suppress(psutil.Error):
            hallados += [proceso] if proceso.cwd().startswith(str(carpeta)) else []
    return hallados


@pytest.fixture(scope="module")
def ensayo(tmp_path_factory):
    temporal = tmp_path_factory.mktemp("caos")
    return temporal, correr(temporal, f"{BREVE} --conservar")


class Copia:
    def __init__(self, carpeta: Path):
        self.carpeta = carpeta

    def sql(self, guion):
        with closing(sqlite3.connect(self.carpeta / "pokebatalla.sqlite3")) as base:
            base.executescript(guion)

    def editar_el_diario(self, editar):
        lineas = list(diario.leer(self.carpeta))
        editar(lineas)
        (self.carpeta / diario.NOMBRE).write_text("\n".join(map(json.dumps, lineas)))

    def exigir(self, comprobacion, patron):
        hallazgos = auditoria.auditar(Evidencia.abrir(self.carpeta))
        (hallados,) = (h for que, h in hallazgos.items() if comprobacion in que)
        assert any(re.search(patron, hallado) for hallado in hallados), hallazgos


@pytest.fixture
def copia(ensayo, tmp_path):
    (original,) = ensayo[0].iterdir()
    return Copia(shutil.copytree(original, tmp_path / "copia"))


def eventos(lineas, nombre):
    return [x for x in lineas if x["tipo"] == "evento" and x["datos"]["evento"] == nombre]


def pagar_dos_veces(copia):
    """With a ledger that still adds up, as a second settlement would leave it."""
    copia.sql(
        f"""INSERT INTO entrenadores_apunte (entrenador_id, fecha, cantidad, motivo, referencia)
                SELECT entrenador_id, fecha, cantidad, motivo, referencia
                FROM entrenadores_apunte WHERE id = {PAGO};
            UPDATE entrenadores_entrenador SET monedas = (SELECT sum(cantidad)
                FROM entrenadores_apunte WHERE entrenador_id = entrenadores_entrenador.id)"""
    )


def test_un_ensayo_breve_no_pierde_nada_ni_deja_procesos(ensayo, copia):
    temporal, salida = ensayo
    evidencia = Evidencia.abrir(copia.carpeta)
    assert "Nada se perdió" in salida
    assert re.search(r"\| Un nodo muere +\| +1 \| +\d+,\d s \| +\d+,\d s \| +5 s \|", salida)
    assert len(evidencia.partidas) >= 25
    assert {partida.variante for partida in evidencia.partidas.values()} == set(VARIANTES)
    assert evidencia.testimonios.eventos["reconectado"] > 0
    assert {cruce["ronda"] for cruce in evidencia.base.cruces} == {1, 2}
    assert any(evidencia.testimonios.exitos("salir_torneo"))
    registro = (copia.carpeta / "servidor.log").read_text()
    assert "Redis terminó" in registro and re.search(r"nodo\d terminó", registro)
    assert len(evidencia.base.trabajos) == 1
    assert not procesos_en(temporal)


def test_un_respaldo_repetido_danado_o_que_falta_se_descubre(copia):
    [hecho] = copia.carpeta.glob("respaldos/*.zip")
    otro = shutil.copy(hecho, hecho.with_name("otro.zip"))
    copia.exigir("trabajo", "hizo varios respaldos")
    hecho.unlink()
    os.truncate(otro, 100)
    copia.exigir("trabajo", "otro.zip está dañado")
    copia.exigir("trabajo", "no dejó su respaldo")


def test_un_pago_doble_se_descubre(copia):
    pagar_dos_veces(copia)
    copia.exigir("moneda", r"repetido o sin causa: caos\d+, batalla")


def test_un_turno_perdido_se_descubre(copia):
    copia.sql(
        f"""UPDATE batallas_resultado SET jugadas = substr(jugadas, 1, length(jugadas) - 4)
            WHERE batalla_id = {DUELO}"""
    )
    copia.exigir("turno recibido", "vio el turno .* no consta")
    copia.exigir("respuesta recibida", "Elección aceptada que no consta")
    copia.exigir("se repite", "al repetirla")


def sumar_elo(usuario, puntos):
    return f"""INSERT INTO batallas_puntuacion (entrenador_id, variante, elo, victorias, derrotas)
        SELECT id, 'clasica', 1000 + {puntos}, 0, 0 FROM entrenadores_entrenador
        WHERE username = '{usuario}'
        ON CONFLICT (entrenador_id, variante) DO UPDATE SET elo = elo + {puntos};"""


def anotar(cambio):
    return f"UPDATE batallas_resultado SET {cambio} WHERE batalla_id = {DUELO}"


ESTROPICIOS = {
    "monedas sin apunte": (
        "UPDATE entrenadores_entrenador SET monedas = monedas + 1 WHERE username = 'caos1'",
        ("moneda", "caos1 tiene .* su libro suma"),
    ),
    "premio sin pagar": (
        f"DELETE FROM entrenadores_apunte WHERE id = {PAGO}",
        ("moneda", "Falta el apunte"),
    ),
    "saldo dicho que no era": (
        "UPDATE entrenadores_apunte SET cantidad = 101 WHERE motivo = 'bienvenida'",
        ("moneda", "se dijo un saldo"),
    ),
    "pokemon en otras manos": (
        f"""UPDATE entrenadores_pokemon SET entrenador_id = (SELECT min(id)
            FROM entrenadores_entrenador WHERE id != entrenador_id) WHERE id = {POKEMON}""",
        ("dueño", "ya no lo tiene: Pokémon"),
    ),
    "pokemon duplicado": (
        f"""INSERT INTO entrenadores_pokemon (entrenador_id, especie_id, nivel, experiencia)
            SELECT entrenador_id, especie_id, 10, 0 FROM entrenadores_pokemon
            WHERE id = {POKEMON}""",
        ("dueño", "sin haberlo recibido: Pokémon"),
    ),
    "sobre abierto que sigue ahi": (
        """INSERT INTO sobres_sobre (id, entrenador_id, tipo_id, gratis)
           SELECT 1, min(e.id), min(t.id), 1
           FROM entrenadores_entrenador e, sobres_tipodesobre t""",
        ("dueño", "sin haberlo recibido: sobre"),
    ),
    "experiencia de mas": (
        f"UPDATE entrenadores_pokemon SET experiencia = experiencia + 1 WHERE id = {POKEMON}",
        ("experiencia", "ganó para"),
    ),
    "dados distintos": (
        "UPDATE batallas_batalla SET semilla = 'otra'",
        ("turno recibido", "no consta así"),
    ),
    "rendicion que nadie pidio": (
        anotar("motivo = 'rendicion'"),
        ("respuesta recibida", "Rendición guardada sin aceptarse"),
    ),
    "batalla sin liquidar": (
        f"DELETE FROM batallas_resultado WHERE batalla_id = {DUELO}",
        ("liquidó", "Batalla sin resultado"),
    ),
    "batalla liquidada que sigue": (
        f"INSERT INTO batallas_encurso (batalla_id, jugadas) VALUES ({DUELO}, '')",
        ("liquidó", "sigue en curso"),
    ),
    "otro ganador": (
        anotar(
            """ganador = (SELECT CASE ganador WHEN jugador1 THEN jugador2 ELSE jugador1 END
               FROM batallas_batalla b WHERE b.id = batalla_id)"""
        ),
        ("se repite", "al repetirla"),
    ),
    "fin distinto del resultado": (anotar("turnos = turnos + 1"), ("cada fin", "y consta")),
    "elo de la nada": (
        sumar_elo("caos1", 7),
        ("Elo", "suman 7"),
    ),
    "elo cobrado dos veces": (
        sumar_elo("caos1", 16) + sumar_elo("caos2", -16),
        ("Elo", "caos1 tiene Elo"),
    ),
    "elo de otra variante": (
        """INSERT INTO batallas_puntuacion (entrenador_id, variante, elo, victorias, derrotas)
           SELECT min(id), 'espejo', 1000, 99, 0 FROM entrenadores_entrenador WHERE true
           ON CONFLICT (entrenador_id, variante) DO UPDATE SET victorias = 99""",
        ("Elo", "En espejo, caos.* tiene Elo"),
    ),
    "dados tacticos distintos": (
        "UPDATE batallas_batalla SET semilla = 'otra' WHERE variante IN ('tactica', 'espejo')",
        ("turno recibido", "no consta así"),
    ),
    "cambio sin exportar": (
        sumar_elo("caos1", 999),
        ("archivos", "Falta en trainers.dat: usuario=caos1"),
    ),
    "ronda emparejada dos veces": (
        """INSERT INTO torneos_cruce (torneo_id, numero, ronda, mesa, uno_id, otro_id, fase, desde,
               motivo, falto_uno, falto_otro, repetido)
           SELECT torneo_id, 99, ronda, 99, uno_id, otro_id, fase, desde, 'nula', 0, 0, 0
           FROM torneos_cruce WHERE id = 1""",
        ("se emparejó", "ronda 1: de más"),
    ),
    "batalla de torneo sin cruce": (
        "UPDATE torneos_cruce SET batalla_id = NULL WHERE id = 1",
        ("se emparejó", "es de 0 cruces"),
    ),
    "punto para quien perdio": (
        "UPDATE torneos_cruce SET ganador_id = uno_id + otro_id - ganador_id WHERE torneo_id = 1",
        ("clasificación", "el cruce . lo ganó"),
    ),
    "clasificacion que no sale de las batallas": (
        "UPDATE batallas_resultado SET ganador = ''",
        ("clasificación", "sobra en su clasificación"),
    ),
    "cruce sin exportar": (
        "UPDATE torneos_cruce SET ronda = 9 WHERE id = 1",
        ("archivos", "Falta en torneos.dat"),
    ),
    "por tiempo antes de su limite": (
        anotar("motivo = 'tiempo'"),
        ("Nadie perdió", "terminó como tiempo"),
    ),
    "por tiempo con menos salud": (
        anotar("motivo = 'tiempo', ganador = 'otro'"),
        ("se repite igual", "quien tenía menos salud"),
    ),
    "podio sin jugar": (
        "UPDATE torneos_cruce SET falto_uno = 1, falto_otro = 1",
        ("clasificación", "subió al podio sin jugar"),
    ),
    "trabajo en el limbo": (
        "UPDATE django_tasks_database_dbtaskresult SET status = 'RUNNING'",
        ("trabajo", "no se terminó: RUNNING"),
    ),
    "derrota por abandono": (anotar("motivo = 'abandono'"), ("Nadie perdió", "abandono")),
    "turno agotado": (
        anotar("jugadas = 't' || substr(jugadas, 2)"),
        ("Nadie perdió", "se le agotó el turno 1"),
    ),
}


@pytest.mark.parametrize("estropicio", ESTROPICIOS)
def test_lo_que_se_estropea_en_la_base_se_descubre(copia, estropicio):
    guion, hallazgo = ESTROPICIOS[estropicio]
    copia.sql(guion)
    copia.exigir(*hallazgo)


def test_un_turno_mostrado_de_dos_maneras_se_descubre(copia):
    def mostrar_otra_vez(lineas):
        linea = eventos(lineas, "turno")[0]
        otra = json.loads(json.dumps(linea))
        otra["datos"]["rival"]["activo"]["salud_actual"] += 1
        lineas.insert(lineas.index(linea) + 1, otra)

    copia.editar_el_diario(mostrar_otra_vez)
    copia.exigir("dos maneras", "otra versión del turno 2")


def test_un_elegido_que_se_ve_antes_de_salir_se_descubre(copia):
    def descubrir(lineas):
        vista = next(x["datos"] for x in eventos(lineas, "turno") if "prestados" in x["datos"])
        vista["rival"]["equipo"].append(vista["prestados"][0])

    copia.editar_el_diario(descubrir)
    copia.exigir("turno recibido", "vio el turno")


def test_un_turno_viejo_mostrado_tarde_se_descubre(copia):
    copia.editar_el_diario(lambda lineas: lineas.append(eventos(lineas, "turno")[0]))
    copia.exigir("dos maneras", "volvió al turno 2")


def test_un_fin_que_no_llega_se_descubre(copia):
    def perder_los_de_una_batalla(lineas):
        fines = eventos(lineas, "fin")
        for fin in fines:
            if fin["datos"]["id_batalla"] == fines[0]["datos"]["id_batalla"]:
                lineas.remove(fin)

    copia.editar_el_diario(perder_los_de_una_batalla)
    copia.exigir("cada fin", "no recibió el fin")


def test_una_linea_repetida_en_el_registro_de_batallas_se_descubre(copia):
    ruta = copia.carpeta / "battles.log"
    ruta.write_bytes(ruta.read_bytes() + ruta.read_bytes().splitlines(keepends=True)[0])
    copia.exigir("archivos", "Sobra en battles.log")


def test_un_archivo_a_medias_se_descubre(copia):
    os.truncate(copia.carpeta / "trainers.dat", 100)
    copia.exigir("archivos", "falta o está roto")


def test_un_error_del_servidor_se_descubre(copia):
    def fallar(lineas):
        next(x for x in lineas if x.get("orden") == "inventario")["error"] = "error_interno"

    copia.editar_el_diario(fallar)
    with (copia.carpeta / "servidor.log").open("a") as registro:
        registro.write('Traceback (most recent call last):\n  File "x"\nKeyError: 3\n')
        registro.write("Task was destroyed but it is pending!\n")
    copia.exigir("errores", "recibió error_interno tras «inventario»")
    copia.exigir("errores", "servidor.log: KeyError: 3")
    copia.exigir("errores", "colgadas")


def test_un_hallazgo_se_cuenta_y_la_orden_termina_con_1(copia, monkeypatch, capsys):
    pagar_dos_veces(copia)

    def correr_de_mentira(ensayo):
        ensayo._diario.cerrar()
        shutil.copytree(copia.carpeta, ensayo._cluster.carpeta, dirs_exist_ok=True)

    monkeypatch.setattr(Ensayo, "correr", correr_de_mentira)
    with pytest.raises(SystemExit) as salida:
        call_command("caos", "--semilla", "5")
    texto = capsys.readouterr().out
    assert salida.value.code == 1
    assert "Apunte repetido" in texto and "--semilla 5 --conservar" in texto
    assert "Nada se perdió" not in texto


@pytest.mark.largo
def test_ctrl_c_con_un_nodo_congelado_no_deja_procesos_ni_carpetas(tmp_path):
    with lanzar(tmp_path, "--tipos congelado --fallos 3 --jugadores 2") as ensayo:
        try:
            assert any("se congela" in linea for linea in ensayo.stdout)
            assert len(procesos_en(tmp_path)) >= 4
        finally:
            ensayo.send_signal(signal.SIGINT)
        ensayo.send_signal(signal.SIGTERM)  # Insisting does not cut the cleaning short.
        assert "Traceback" not in ensayo.stdout.read()
    assert ensayo.returncode == 130
    assert not procesos_en(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.largo
def test_con_postgresql_juega_en_una_base_propia_y_la_borra(postgres, tmp_path):
    url = postgres.base_nueva()
    bases = postgres.sql("SELECT datname FROM pg_database ORDER BY 1")
    salida = correr(
        tmp_path, f"--postgres {url} --fallos 1 --tipos nodo --batallas 5 --jugadores 6"
    )
    assert "con PostgreSQL" in salida and "Nada se perdió" in salida
    assert postgres.sql("SELECT datname FROM pg_database ORDER BY 1") == bases
    assert not list(tmp_path.iterdir())
