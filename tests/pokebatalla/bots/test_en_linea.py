"""`manage.py bot`, and that the ring shows a bot what a server does."""

import ast
from dataclasses import replace
from pathlib import Path

import pytest

from batallas.models import Batalla
from batallas.variantes import VARIANTES
from pokebatalla.bots.catalogo import leer_catalogo
from taller import ring
from taller.lectura import leer_bot
from taller.obrero import Obrero
from tests.apoyo.azar import sufijo
from tests.apoyo.bots import ComoEnElServidor, bot_en, escribir_bot, jugar_como_rival

# It writes what it is given as Python would, so that a tuple does not pass for a list.
TESTIGO = """
    def elegir(vista):
        with open(__file__ + ".visto", "a", encoding="utf-8") as archivo:
            print(repr(vista), file=archivo)
        return vista["acciones"][0]
    """


@pytest.mark.parametrize("variante", VARIANTES)
def test_el_ring_da_a_un_bot_los_mismos_eventos_que_un_servidor(simulado, tmp_path, variante):
    jugadores = simulado.pareja()
    sala = jugadores[0](f"crear_sala variante={variante} tiempo_turno=60")["id_sala"]
    jugadores[1](f"unirse_sala {sala} variante={variante}")
    batalla = Batalla.objects.get(pk=jugadores[0]("iniciar_batalla")["id_batalla"])
    del_servidor = []
    while (eventos := [j.evento("inicio", "turno", "fin") for j in jugadores])[0][
        "evento"
    ] != "fin":
        for jugador, evento in zip(jugadores, eventos, strict=True):
            if evento["acciones"]:
                jugador(evento["acciones"][0])
                del_servidor.append(
                    evento | {"id_batalla": 1} | ({"nodo": "ring"} if "nodo" in evento else {})
                )

    ruta = Path(escribir_bot(tmp_path, TESTIGO))
    pareja = tuple(replace(leer_bot(str(ruta), confiar=True), nombre=j.usuario) for j in jugadores)
    reglas = ComoEnElServidor(
        variante, 0, leer_catalogo(), 60, None, batalla.instantanea, batalla.semilla
    )
    with Obrero() as obrero:
        [partida] = ring.jugar_tanda(obrero, pareja, range(1), reglas)
    assert partida.ganador == eventos[0]["ganador"]
    assert (
        list(map(ast.literal_eval, Path(f"{ruta}.visto").read_text("utf-8").splitlines()))
        == del_servidor
    )


def test_un_bot_que_falla_se_rinde_dice_la_linea_y_a_la_tercera_se_detiene(cluster, tmp_path):
    codigo = """
        batallas = set()
        def elegir(vista):
            batallas.add(vista["id_batalla"])
            if vista["turno"] == 1:
                print("Aquí sí se puede imprimir")
                return vista["acciones"][0]
            if len(batallas) == 1:
                return vista["vida"]
            return "ataque nada" if len(batallas) == 2 else "desconectar"
        """
    rival = cluster.jugador(1)
    usuario = "bot" + sufijo(3)
    with bot_en(cluster, escribir_bot(tmp_path, codigo), usuario, "--variante", "espejo") as bot:
        for _ in range(3):
            rival("buscar_batalla variante=espejo")
            fin = jugar_como_rival(rival)
            assert (fin["ganador"], fin["motivo"]) == (rival.usuario, "rendicion")
        salida = bot.stdout.read()
        assert bot.wait() == 1
    assert "mio.py, línea 8, turno 2: falla con KeyError: 'vida'" in salida
    assert "mio.py, línea 9, turno 2: respondió 'ataque nada'" in salida
    assert "mio.py, línea 9, turno 2: respondió 'desconectar'. No es una acción" in salida
    assert salida.count("sí se puede") == salida.count(f"derrota contra {rival.usuario}") == 3
    assert "Traceback" not in salida


def test_un_bot_juega_un_torneo_hasta_que_termina(cluster):
    rival = cluster.jugador(1)
    id = rival("crear_torneo Copa rondas=1 pausa=0 tiempo_turno=120")["id_torneo"]
    rival(f"unirse_torneo {id}")
    with bot_en(cluster, "dificil", "bot" + sufijo(3), "--torneo", str(id)) as bot:
        assert "juega el torneo «Copa», en espejo" in bot.stdout.readline()
        rival(f"iniciar_torneo {id}")
        fin = jugar_como_rival(rival)
        salida = bot.stdout.read()
        assert (fin["motivo"], bot.wait()) == ("victoria", 0)
    gana = fin["ganador"] != rival.usuario
    assert f"{'victoria' if gana else 'derrota'} contra {rival.usuario}" in salida
    assert salida.endswith(f"Torneo terminado. Puesto: {2 - gana} de 2. Puntos: {gana:d}.\n")
