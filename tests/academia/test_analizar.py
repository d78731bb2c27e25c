"""`analizar`: its job, its event, and trying a moment again."""

from datetime import timedelta

import pytest
from django.db.models import F
from django_tasks_db.models import DBTaskResult

from academia.analisis import informe
from academia.models import Analisis, EsperaDeAnalisis
from academia.repaso import encargos
from batallas.models import Batalla
from nucleo.trabajos import Trabajador
from tests.apoyo.cluster import empezar, jugar_hasta_el_fin
from tests.torneos.apoyo import Copa


def trabajar():
    hechos = 0
    while Trabajador("prueba").hacer_uno():
        hechos += 1
    return hechos


def rendida(jugador):
    jugador("practicar facil variante=espejo")
    jugador("rendirse")
    return jugador.evento("fin")["id_batalla"]


def regalar(cluster, ana, luis):
    """Her Jolteon would sweep his team. She passes until it faints, and gives up."""
    equipos = ("jolteon", "magikarp", "magikarp"), ("gyarados", "magikarp", "magikarp")
    for jugador, especies in zip((ana, luis), equipos, strict=True):
        ids = cluster.dar(jugador, especies[0], nivel=50) + cluster.dar(jugador, *especies[1:])
        jugador("seleccionar_equipo " + ",".join(f"#{id}" for id in ids))
    sala = ana("crear_sala tiempo_turno=300 variante=tactica")["id_sala"]
    luis(f"unirse_sala {sala} variante=tactica")
    id = ana(f"iniciar_batalla {sala}")["id_batalla"]
    for jugador in (ana, luis):
        jugador.evento("inicio")
    while ana.vista["fase"] == "accion":
        ana("pasar")
        luis.atacar()
        for jugador in (ana, luis):
            jugador.evento("turno")
    ana("rendirse")
    for jugador in (ana, luis):
        jugador.evento("fin")
    return id


def test_se_analiza_una_vez_para_los_dos_y_solo_al_terminar(simulado):
    ana, luis = simulado.pareja()
    assert ana.error("analizar") == "sin_analisis"
    id = empezar(ana, luis)["id_batalla"]
    assert "sigue en juego" in ana.pedir(f"analizar {id}")["mensaje"]
    fin = jugar_hasta_el_fin(ana, luis)[0]
    assert simulado.jugador().error(f"analizar {id}") == "sin_analisis"
    assert not any(jugador("analizar")["listo"] for jugador in (ana, luis, ana))

    assert trabajar() == 1

    suyo, del_otro = ana.evento("analisis"), luis.evento("analisis")
    assert len(suyo["curva"]) == fin["turnos"] + 1
    assert suyo["curva"][-1] == (fin["ganador"] == ana.usuario)
    assert del_otro["curva"] == pytest.approx([1 - punto for punto in suyo["curva"]])
    assert {**ana(f"analizar {id}"), "evento": "analisis", "fallo": None} == suyo | {
        "momento": None
    }
    simulado.avanzar(2)
    assert (
        not trabajar() and not ana.recibidos("analisis") and not EsperaDeAnalisis.objects.exists()
    )
    assert ana.usuario not in Analisis.objects.get().informe


def test_el_evento_llega_aunque_mueran_el_nodo_y_el_trabajador(simulado, monkeypatch):
    ana = simulado.jugador(0)
    rendida(ana)
    ana("analizar")
    simulado.detener(0)

    def morir(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as parche, pytest.raises(KeyboardInterrupt):
        parche.setattr(informe, "analizar", morir)
        trabajar()
    assert trabajar() == 1
    simulado.avanzar(10)

    assert simulado.reanudar(ana, 1).evento("analisis", espera=2)["listo"]


def test_un_trabajo_que_falla_se_dice_y_se_puede_pedir_otra_vez(simulado, monkeypatch, caplog):
    ana = simulado.jugador()
    rendida(ana)
    ana("analizar")
    with monkeypatch.context() as parche:
        parche.setattr(informe, "analizar", None)
        trabajar()
    caplog.clear()
    assert "No se pudo analizar" in ana.evento("analisis")["fallo"]
    assert ana.error("analizar") == "analisis_fallido" and not trabajar()

    Analisis.objects.update(fallo=F("fallo") - timedelta(minutes=1))

    assert not ana("analizar")["listo"] and trabajar() == 1
    assert ana.evento("analisis")["listo"]


def test_nadie_llena_la_cola_ni_hace_esperar_a_otro(simulado):
    ana, luis = simulado.jugador(), simulado.jugador()
    ids = [rendida(ana) for _ in range(encargos.MAXIMO_EN_ESPERA + 1)]
    errores = [ana.pedir(f"analizar {id}").get("error") for id in ids * 2]
    assert errores == [*[None] * encargos.MAXIMO_EN_ESPERA, "demasiados_analisis"] * 2
    assert DBTaskResult.objects.count() == encargos.MAXIMO_EN_ESPERA
    rendida(luis)
    luis("analizar")
    for _ in range(2):
        Trabajador("prueba").hacer_uno()
    assert luis("analizar")["listo"] and not ana(f"analizar {ids[-1]}")["listo"]


def test_otra_version_se_rehace_y_una_batalla_del_log_no_se_analiza(simulado):
    ana = simulado.jugador()
    rendida(ana)
    ana("analizar")
    trabajar()
    Analisis.objects.update(version=0, informe="[]")
    assert not ana("analizar")["listo"] and trabajar() == 1 and ana("analizar")["listo"]
    Batalla.objects.update(instantanea="", semilla="")
    assert ana.error("analizar") == "sin_repeticion"


def test_un_error_se_intenta_otra_vez_como_un_problema_que_no_paga(simulado):
    ana, luis = simulado.jugador(), simulado.jugador()
    id = regalar(simulado, ana, luis)
    ana("analizar")
    trabajar()
    momento = next(m for m in ana.evento("analisis")["momentos"] if m["clase"] == "error")
    problema, monedas = momento["id_problema"], ana("estado")["monedas"]

    assert ana(f"problema {problema}")["vista"] == momento["vista"]
    assert momento["jugada"] == "pasar" and not ana(f"resolver {problema} pasar")["correcto"]
    buena = ana(f"resolver {problema} {momento['mejor']}")
    assert buena["correcto"] and buena["turnos"][0]["sucesos"]
    assert ana("estado")["monedas"] == monedas
    assert simulado.jugador().error(f"problema {problema}") == "sin_analisis"
    assert ana.error(f"problema b{id}t999") == "problema_desconocido"


def test_ni_un_analisis_ni_un_problema_cuestan_la_siguiente_ronda(simulado):
    copa = Copa(simulado, 4, "rondas=2 variante=espejo")
    copa.decidir()
    simulado.avanzar(1)
    assert not copa[1]("analizar")["listo"]
    copa[2]("problema")
    for jugador in copa.jugadores.values():
        jugador.recibidos("inicio")

    copa.hasta_la_ronda(2)

    assert all(jugador.recibidos("inicio") for jugador in copa.jugadores.values())
    trabajar()
    assert copa[1].evento("analisis")["listo"]
    copa.jugar(1, 2)
