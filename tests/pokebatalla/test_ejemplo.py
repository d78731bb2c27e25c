"""Section 11.1 of the specification, exactly as it is typed there."""

import pytest
from django.core.management import CommandError, call_command

from tests.apoyo.cluster import Cluster

PASOS = [
    ("ana", "conectar ana 1234", "100 monedas.*1 sobre gratis"),
    ("luis", "conectar luis 1234", "100 monedas.*1 sobre gratis"),
    ("ana", "abrir_sobre ultimo", "3 Pokémon agregados"),
    ("luis", "abrir_sobre ultimo", "3 Pokémon agregados"),
    ("ana", "crear_equipo rapido charmander,pikachu,pidgey", "Equipo rapido guardado"),
    ("luis", "crear_equipo tanque squirtle,bulbasaur,geodude", "Equipo tanque guardado"),
    ("ana", "crear_sala modo=1v1 tiempo_turno=20", "id_sala=S-1001"),
    ("luis", "unirse_sala S-1001", "Te has unido"),
    ("ana", "usar_equipo rapido", "listo para el combate"),
    ("luis", "usar_equipo tanque", "listo para el combate"),
    ("ana", "iniciar_batalla S-1001", r"Batalla creada.*nodo=(.*\n)+.*Turno 1"),
]


def test_tras_ejemplo_el_enunciado_funciona_tal_cual_en_dos_consolas(abrir_consola):
    with Cluster(nodos=1) as cluster:
        hecho = cluster.orden("ejemplo")
        assert [orden for _, orden, _ in PASOS if orden not in hecho.stdout] == [], hecho.stderr
        consolas = {quien: abrir_consola(cluster.entorno) for quien in ("ana", "luis")}
        for consola in consolas.values():
            consola.esperar(r"pokebatalla >\Z")
        for quien, orden, salida in PASOS:
            consolas[quien].teclear(orden, hasta=salida)
        consolas["luis"].esperar("Turno 1")


@pytest.fixture
def ejemplo(simulado, monkeypatch):
    monkeypatch.setattr("pokebatalla.management.commands.ejemplo.preparar", lambda: None)
    return lambda: call_command("ejemplo")


@pytest.mark.parametrize("usuario", ["luis", "eva"])
def test_se_niega_donde_ya_hubo_una_de_sus_cuentas_o_una_sala(simulado, ejemplo, usuario):
    ejemplo()
    jugador = simulado.jugador(0, usuario)
    if usuario == "eva":
        jugador("crear_sala")
        jugador("salir_sala")
    with pytest.raises(CommandError, match="POKEBATALLA_DATOS"):
        ejemplo()


def test_sin_ejemplo_el_error_del_paso_5_lo_menciona(simulado):
    ana = simulado.jugador(0, "ana")
    assert "jugar ejemplo" in ana.pedir(PASOS[4][1])["mensaje"]
    assert "ejemplo" not in ana.pedir("crear_equipo rapido mew,pikachu,pidgey")["mensaje"]
