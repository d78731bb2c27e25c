"""`importar`, and what the commands say when they cannot go on."""

import errno
import json
import os
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from entrenadores.models import Entrenador
from nucleo.bd import sql
from pokebatalla import preparacion
from pokebatalla.archivos import averias
from pokebatalla.archivos.progreso import Progreso
from tests.apoyo.archivos import CLAVE_1234

NUMEROS = {"salud": 9, "ataque": 9, "defensa": 9, "velocidad": 9}


@pytest.fixture
def orden(carpeta_nueva, monkeypatch):
    """Runs a command on a new folder. Gives its output, then `FALLA` and why if it failed."""
    monkeypatch.setattr(preparacion, "_migrar", lambda: None)  # The test database is migrated.

    def correr(*argumentos):
        salida = StringIO()
        try:
            call_command(*map(str, argumentos), stdout=salida)
        except CommandError as error:
            salida.write(f"FALLA {error}")
        return salida.getvalue()

    return correr


@pytest.fixture
def archivo(tmp_path_factory):
    def escribir(documento):
        ruta = tmp_path_factory.mktemp("de otro (2)") / "datos.txt"
        ruta.write_text(json.dumps(documento))
        return ruta

    return escribir


def test_las_especies_entran_antes_que_sus_duenos_tambien_al_simular(orden, archivo, carpeta_nueva):
    cuentas = archivo([{"usuario": "eva", "clave": CLAVE_1234, "inventario": ["brumin"]}])
    especies = archivo([{"nombre": "brumin", "tipos": "agua", "moves": "surf", **NUMEROS}])
    salida = orden("importar", cuentas, especies, "--simular")
    assert "nuevo: entrenador eva" in salida and "FALLA" not in salida
    assert not Entrenador.objects.exists()
    assert len(carpeta_nueva.leer("pokemon.dat")["especies"]) == 151
    orden("importar", cuentas, especies)
    assert carpeta_nueva.cuenta("eva")["inventario"][0]["especie"] == "brumin"


def test_el_laberinto_de_otro_que_se_llama_igual_no_se_lleva_el_nuestro(
    orden, archivo, carpeta_nueva
):
    def laberinto(final):
        salas = [{"nombre": "Aula", "acciones": [{"ir": final}]}, {"nombre": final}]
        return archivo({"nombre": "Mío", "inicial": "Aula", "final": final, "habitaciones": salas})

    def final():
        return carpeta_nueva.leer("laberintos.dat")["laberintos"][-1]["final"]

    orden("importar", laberinto("Patio"))
    orden("importar", laberinto("Calle"), "--simular")
    assert not (carpeta_nueva / "respaldos").exists()
    salida = orden("importar", laberinto("Calle"))
    [copia] = (carpeta_nueva / "respaldos").iterdir()
    assert str(copia) in salida and final() == "Calle"
    orden("importar", copia)
    assert final() == "Patio"


def test_un_texto_pegado_de_una_terminal_o_de_un_mac_entra_limpio(orden, archivo, carpeta_nueva):
    pegado, limpio = "\x1b[32mVencio\u0301\x1b[0m\t👩\u200d🔬", "Venció 👩\u200d🔬"
    orden("exportar")
    personaje = carpeta_nueva.leer("duelos.dat")["personajes"][0] | {"descripcion": pegado}
    batalla = {"fecha": "2020-01-01", "jugadores": ["a", "b"], "ganador": "a", "resumen": pegado}
    orden("importar", archivo({"personajes": [personaje]}), archivo([batalla]))
    assert carpeta_nueva.leer("duelos.dat")["personajes"][0]["descripcion"] == limpio
    assert carpeta_nueva.leer("battles.log")["resumen"] == limpio
    carpeta_nueva.guardar("aulas.dat", {"formato": 1, "grupos": [{"nombre": pegado}]})
    orden("exportar")
    assert carpeta_nueva.leer("aulas.dat")["grupos"][0]["nombre"] == limpio


def test_una_base_borrada_en_marcha_pide_reiniciar(db):
    with pytest.raises(CommandError, match="reinícialo"), averias.explicadas():
        sql.valor("SELECT 1 FROM una_tabla_que_ya_no_esta")


def test_un_archivo_malo_hace_fallar_la_orden_y_no_frena_a_los_buenos(
    orden, archivo, carpeta_nueva
):
    salida = orden(
        "importar",
        carpeta_nueva / "no_existe.dat",
        carpeta_nueva.ruta,
        archivo({"hola": 1}),
        archivo([{"tipo": "oro", "precio": "mucho"}]),
        archivo([{"tipo": "basico", "precio": 5}]),
    )
    for causa in ("No existe", "Es una carpeta", "No se reconoce", "«mucho»", "--omitir-invalidos"):
        assert causa in salida
    assert "FALLA" in salida
    assert carpeta_nueva.leer("tienda.dat")["sobres"][0]["precio"] == 5


@pytest.mark.parametrize(
    ("codigo", "causa"), [(errno.ENOSPC, "disco está lleno"), (errno.EROFS, "solo lectura")]
)
def test_exportar_explica_un_disco_que_no_escribe(orden, monkeypatch, codigo, causa):
    def averia(_):
        raise OSError(codigo, os.strerror(codigo))

    monkeypatch.setattr(os, "fsync", averia)
    salida = orden("exportar")
    assert salida.startswith("FALLA") and causa in salida


def test_el_progreso_calla_en_una_importacion_corta_y_luego_habla_cada_segundo():
    dicho, instantes = [], iter([0, 0.5, 1.0, 1.5, 2.1])
    progreso = Progreso(dicho.append, reloj=lambda: next(instantes))
    for hechos in range(1, 5):
        progreso("Cifrando", hechos, 4)
    assert dicho == ["Cifrando: 2 de 4 (50 %)", "Cifrando: 4 de 4 (100 %)"]


def test_muchos_registros_con_el_mismo_problema_ocupan_una_linea(orden, archivo):
    cuentas = [{"usuario": f"j{n}", "clave": "x", "pokemon": [f"bicho{n % 2}"]} for n in range(40)]
    salida = orden("importar", archivo([*cuentas, {"usuario": "eva"}]))
    agrupado, suelto = (linea for linea in salida.splitlines() if "problema:" in linea)
    assert "40 veces" in agrupado and "«bicho0» y «bicho1»" in agrupado and "«eva»" in suelto


def test_omitir_invalidos_falla_si_no_queda_nada_que_importar(orden, archivo):
    malo, bueno = {"tipo": "oro", "precio": "mucho"}, {"tipo": "basico", "precio": 5}
    assert "FALLA" in orden("importar", archivo([malo]), "--omitir-invalidos")
    for _ in range(2):
        assert "FALLA" not in orden("importar", archivo([malo, bueno]), "--omitir-invalidos")


def test_un_archivo_que_no_es_json_dice_que_es_y_un_diario_vacio_vale(orden, tmp_path_factory):
    def importar(nombre, texto):
        (ruta := tmp_path_factory.mktemp("otro") / nombre).write_text(texto, "utf-8")
        return orden("importar", ruta)

    assert "CSV" in importar("precios.csv", "sobre;coste\r\nbásico;90\r\n")
    for linea in ("2024-03-05 12:30 gana eva", "[2024-03-05 12:30] gana eva"):
        salida = importar("partidas.log", linea)
        assert "no es JSON" in salida and not re.search("[{}]|llaves", salida)
    assert importar("partidas.log", "") == (
        "partidas.log (como battles.log): 0 nuevos, 0 cambiados, 0 sin cambios.\n"
    )
    assert "vacío" in importar("cuentas.dat", "")


def test_un_archivo_olvidado_en_la_carpeta_se_senala_en_una_linea(orden, carpeta_nueva, caplog):
    carpeta_nueva.guardar("trainers.json", [{"usuario": "eva", "clave": "x"}])
    orden("exportar")
    [linea] = caplog.messages
    assert "trainers.json" in linea and "importar" in linea
