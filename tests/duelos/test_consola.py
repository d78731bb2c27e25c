"""The `duelo` commands, drawn by the console's painters."""

from types import SimpleNamespace

import orjson
import pytest

from duelos import comandos  # noqa: F401
from duelos.models import Enemigo
from entrenadores.models import Entrenador
from nucleo.bd import sql
from nucleo.comandos import buscar
from nucleo.errores import ErrorDeJuego
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import plasmar
from pokebatalla.consola.pintores import SIN_FORMATO, pintar_respuesta, vocabulario
from tests.duelos.apoyo import abrir_hasta


@pytest.fixture
def pedir(contenido):
    sesion = SimpleNamespace(entrenador_id=Entrenador.objects.create(username="ana").pk)

    def pedir(linea):
        comando, resto = buscar(linea)
        argumentos, opciones = comando.leer(resto)
        with sql.transaccion():
            return orjson.loads(orjson.dumps(comando.funcion(sesion, *argumentos, **opciones)))

    return pedir


@pytest.fixture
def escribir(pedir):
    def escribir(linea):
        texto = plasmar(pintar_respuesta(buscar(linea)[0].nombre, pedir(linea), Contexto()))
        assert SIN_FORMATO[:20] not in texto
        return " ".join(texto.split())

    return escribir


def test_una_etapa_se_juega_entera_en_la_consola(escribir):
    assert "colonia Puerto Amurallado, 1690 1 abierta, +50 monedas" in escribir("duelo listar")
    inicio = escribir("duelo iniciar")
    assert "Colonia · 180 s" in inicio and "1 Brasa fuego planta, metal" in inicio
    assert "¡Muy eficaz!" in escribir("duelo atacar BRASA")
    anuncio = escribir("duelo atacar 1")
    assert "prepara Andanada" in anuncio and anuncio.count("Usas Brasa") == 1
    assert "Paras la mitad" in escribir("duelo defender")
    assert "¡Victoria! +50 monedas" in escribir("duelo atacar brasa")
    assert "¡Victoria!" in escribir("duelo estado")


def test_sin_argumentos_toca_la_siguiente_etapa_con_el_ultimo_personaje(pedir):
    pedir("duelo iniciar Colonia Mateo")
    abrir_hasta("ana", "ferrocarril")
    duelo = pedir("duelo iniciar")
    assert (duelo["etapa"]["clave"], duelo["personaje"]) == ("ferrocarril", "mateo")


def test_quien_lo_pide_es_preguntado_antes_de_perder_el_duelo_en_curso(pedir, escribir):
    primero = pedir("duelo iniciar colonia mateo preguntar=si")
    assert "¿Lo pierdes y empiezas otro?" in escribir("duelo iniciar preguntar=si")
    pregunta = pedir("duelo iniciar colonia jacinta preguntar=si")
    assert pedir("duelo listar")["duelo"]["id"] == primero["id"]
    assert pedir(pregunta["si"])["personaje"] == "jacinta"


def test_se_cuentan_los_turnos_perdidos_los_relevos_y_la_rendicion(escribir, reloj):
    abrir_hasta("ana", "ciudad")
    Enemigo.objects.filter(clave="neon").update(vida=1, nombre="[red]Neón")
    escribir("duelo iniciar ciudad jacinta")
    reloj.pasar(25)
    assert "Tienes un duelo en curso" in escribir("duelo listar")
    relevo = escribir("duelo atacar temblor")
    assert relevo.startswith("Pierdes el turno por esperar.")
    assert "[red]Neón cae. ¡Entra Chatarra!" in relevo and "155 s · enemigo 2 de 3" in relevo
    assert "Derrota. Dejaste el duelo." in escribir("duelo rendirse")


@pytest.mark.parametrize(
    ("linea", "mensaje"),
    [
        ("duelo estado", "No estás en un duelo. Empieza uno con: duelo iniciar"),
        ("duelo defender", "No estás en un duelo"),
        ("duelo iniciar colonai", "¿Quisiste decir colonia?"),
        ("duelo iniciar colonia nadie", "Elige: candela, mateo o jacinta."),
    ],
)
def test_un_error_dice_la_salida(pedir, linea, mensaje):
    with pytest.raises(ErrorDeJuego) as error:
        pedir(linea)
    assert mensaje in error.value.mensaje


def test_se_completan_las_etapas_abiertas_los_personajes_y_los_ataques(pedir):
    def completar(clase):
        palabras = vocabulario(clase)
        return [palabra for palabra, _ in palabras.proveedor(pedir(palabras.consulta), Contexto())]

    assert completar("ataque_de_duelo") == []
    pedir("duelo iniciar colonia jacinta")
    assert completar("ataque_de_duelo") == ["zarza", "hoz", "temblor", "tormenta"]
    assert (completar("etapa"), len(completar("personaje"))) == (["colonia"], 3)
