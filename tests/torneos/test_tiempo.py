"""A battle's limit and banks, pauses, and the bell, on a simulated clock."""

from collections import defaultdict
from math import log

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from batallas import archivos
from batallas.motor import limite
from batallas.motor.dirigidos import Mando, RelojesDirigidos
from batallas.motor.estado import NULA, Accion, Desenlace, Motivo
from batallas.motor.limite import Saldo
from batallas.motor.relojes import Conexion, Plazo
from entrenadores.models import Entrenador
from nucleo import azar
from nucleo.mensajes.batalla import EventoInicio
from nucleo.mensajes.forma import desajuste
from tests.apoyo.cluster import empezar
from tests.torneos.apoyo import Copa
from torneos.models import Cruce, Torneo

pytestmark = pytest.mark.lento(0.5)

JUNTOS = {0: Conexion.PRESENTE, 1: Conexion.PRESENTE}


def atacar(jugador):
    vista = jugador("estado")
    mejor = max(vista["opciones"], key=lambda opcion: opcion["dano_maximo"])
    jugador(f"ataque {mejor['nombre']}")


@given(st.integers(10, 3600), st.integers(1, 300), st.lists(st.floats(0, 60), max_size=30))
def test_una_decision_cobra_lo_que_pasa_de_4_segundos_y_siempre_deja_esos(total, turno, piensa):
    relojes = RelojesDirigidos(turno, JUNTOS, 0, Saldo.inicial(total), (None, None))
    ahora, banco = 0, total * 0.4
    for segundos in piensa:
        assert relojes.segundos_de(0, ahora) == pytest.approx(min(turno, 4 + banco), abs=0.06)
        segundos = min(segundos, turno, 4 + banco)
        relojes.anotar((None, Accion.PASAR), ahora)
        ahora, banco = ahora + segundos, banco - max(0, segundos - 4)
        relojes.anotar((Accion.PASAR, Accion.PASAR), ahora)
        relojes.abrir_turno((None, None), ahora)

    saldo, _ = limite.leer(limite.escribir(relojes.saldo, None))
    assert [c.banco for c in saldo.cuentas] == pytest.approx([banco, total * 0.4], abs=1e-6)
    assert saldo.limite == pytest.approx(max(0, total - ahora), abs=1e-6)


@pytest.mark.parametrize(
    ("turno", "otro", "mando", "cuando", "desenlace"),
    [
        (20, Accion.PASAR, Mando.SEGUIR, 60, Desenlace(Motivo.ABANDONO, 1)),
        (5, Accion.PASAR, Mando.SEGUIR, 45, Desenlace(Motivo.ABANDONO, 1)),
        (5, Accion.PASAR, Mando.ESPERAR, 105, Desenlace(Motivo.ABANDONO, 1)),
        (20, Accion.TIEMPO_AGOTADO, Mando.SEGUIR, 60, NULA),
    ],
)
def test_callar_tres_decisiones_y_45_segundos_es_abandonar(turno, otro, mando, cuando, desenlace):
    relojes, ahora = RelojesDirigidos(turno, JUNTOS, 0, Saldo.inicial(300), (None, None)), 0
    relojes.mandar(mando, 0)
    while relojes.planton() is None:
        ahora, plazo, _ = relojes.proximo()
        assert plazo is Plazo.TURNO
        relojes.anotar((Accion.TIEMPO_AGOTADO, otro), ahora)
        relojes.abrir_turno((None, None), ahora)

    assert (ahora, relojes.planton()) == (cuando, desenlace)
    relojes.mandar(Mando.PAUSAR, ahora)
    assert relojes.planton() is None


def test_solo_tiene_limite_la_batalla_de_un_torneo_y_en_la_clasica_si_se_pide(simulado):
    ana, luis = simulado.pareja()
    opciones = ["", "variante=clasica", "variante=clasica limite=10", "limite=0"]

    assert [ana(f"crear_torneo a {o}")["limite"] for o in opciones] == [300, 0, 10, 0]
    empezar(ana, luis)
    assert "reloj" not in ana("estado")


def test_al_limite_gana_la_salud_luego_el_banco_y_si_no_es_nula(simulado):
    copa = Copa(simulado, 6, "variante=nivelada limite=20 rondas=1", empezar=False, preparar=True)
    copa.dirigir("iniciar")
    inicio = copa[1].evento("inicio")
    assert desajuste(inicio, EventoInicio, exacto=True) is None
    assert (inicio["reloj"], inicio["segundos"]) == ({"limite": 20, "propio": 8, "rival": 8}, 12)
    simulado.avanzar(0)
    for numero in (1, 2, 3, 6):
        copa[numero]("pasar")
    simulado.avanzar(7)
    atacar(copa[4])
    copa[5]("pasar")
    assert copa[2]("estado")["reloj"] == {"limite": 13, "propio": 8, "rival": 5}
    assert copa.datos["fin_de_ronda"] == pytest.approx(13, abs=0.2)
    for numero in (1, 2):
        copa[numero]("pasar")

    simulado.avanzar(10)
    finales = [copa[numero].evento("fin", espera=3.1) for numero in (1, 2, 3)]

    assert [(fin["ganador"], fin["motivo"], fin.get("por")) for fin in finales] == [
        ("j4", "tiempo", "salud"),
        ("j2", "tiempo", "reserva"),
        (None, "nula", None),
    ]
    assert copa[4]("historial")["batallas"][0]["motivo"] == "tiempo"
    repeticion = copa[4](f"repeticion {finales[0]['id_batalla']}")["fin"]
    assert (repeticion["motivo"], repeticion["por"]) == ("tiempo", "salud")
    lineas = [orjson.loads(linea) for linea in archivos.lineas(0, 9)[0].splitlines()]
    leidas = {(una.formato, una.motivo) for una in map(archivos.Linea.model_validate, lineas)}
    assert leidas == {(2, "tiempo"), (1, "nula")}


def test_a_quien_agota_su_banco_se_le_acaba_el_turno_antes_que_a_su_rival(simulado):
    copa = Copa(simulado, 2, "limite=30 tiempo_turno=20", empezar=False)
    copa.dirigir("iniciar")
    copa[1].evento("inicio")
    copa.jugar(1)
    assert copa[2].evento("turno")["segundos"] == 4

    simulado.avanzar(5)

    assert copa[2].evento("estado", espera=0)["acciones"] == []
    assert copa[2].error("pasar") == "turno_vencido"
    assert copa[1]("estado")["segundos"] == 11
    copa[1]("pasar")
    assert copa[2].evento("turno")["turno"] == 3


def test_ni_una_pausa_ni_un_nodo_caido_cuestan_un_segundo(simulado):
    copa = Copa(simulado, 2, "limite=100 tiempo_turno=20")
    simulado.avanzar(9)
    copa.jugar(1)
    antes = copa[2]("estado")

    copa.dirigir("pausar")
    assert copa[2].error(antes["acciones"][0]) == "batalla_en_pausa"
    parada = copa[2].evento("estado")
    assert (parada["parado"], parada["acciones"], parada["reloj"]) == ("pausa", [], antes["reloj"])
    copa[1].cerrar()
    simulado.avanzar(30)
    copa.volver(1, nodo=1)
    copa.dirigir("iniciar")
    sigue = copa[2].evento("estado")
    assert (sigue["reloj"], sigue["acciones"]) == (antes["reloj"], antes["acciones"])

    for nodo in (0, 1):
        simulado.detener(nodo)
    simulado.avanzar(500)
    simulado.arrancar(0)
    simulado.avanzar(5)
    copa.volver(1)
    assert copa.volver(2).evento("estado")["reloj"] == antes["reloj"]


def test_la_jugada_que_acabaria_la_batalla_tampoco_se_cuela_en_una_pausa(simulado):
    copa = Copa(simulado, 2, "variante=nivelada", preparar=True)
    while not copa[2].recibidos("fin"):
        copa[1]("pasar")
        copa.dirigir("pausar")
        assert copa[2].error("ataque 1") == "batalla_en_pausa"
        copa.dirigir("iniciar")
        atacar(copa[2])

    assert copa[1].evento("fin")["motivo"] == "victoria"


def test_quien_se_va_con_la_pantalla_encendida_pierde_al_minuto_y_cuenta_como_falta(simulado):
    copa = Copa(simulado, 2, "rondas=5 limite=300 tiempo_turno=15 pausa=0", empezar=False)
    copa.dirigir("iniciar")
    copa[2].evento("inicio")
    copa.jugar(2)
    while not (finales := copa[2].recibidos("fin")):
        copa.jugar(1)
        simulado.avanzar(15)

    assert (finales[0]["motivo"], finales[0]["ganador"]) == ("abandono", "j1")
    copa.hasta_la_ronda(2)
    copa.jugar(1)
    simulado.avanzar(15)
    copa.dirigir("corregir", "1 j1")
    copa.dirigir("corregir", "2 j1")
    assert copa[1].recibidos("fin") and copa[2].evento("fin", espera=1)["motivo"] == "nula"
    simulado.avanzar(1)
    assert copa.plazas["j2"] == "ausente", "Neither correction erased a miss"


def test_al_sonar_el_timbre_se_pausa_solo_y_sigue_si_vuelven_a_tiempo(simulado):
    copa = Copa(simulado, 4, "limite=300 tiempo_turno=5")
    copa.jugar(1, 2, 3, 4, 2)
    antes = copa[4]("estado")
    copa[4].cerrar()
    simulado.avanzar(40)
    assert copa[2].recibidos("ausente")[-1]["segundos"] == pytest.approx(75, abs=1)
    copa[1].cerrar()
    copa[3].cerrar()
    simulado.avanzar(9.5)
    assert copa.datos["estado"] == "en_curso"

    simulado.avanzar(60)

    assert (copa.datos["estado"], copa.datos["pausado_por"]) == ("pausado", "ausencias")
    for numero in (4, 1, 3):
        copa.volver(numero)
    simulado.avanzar(1.5)
    despues = copa[4]("estado")
    assert (copa.datos["estado"], despues["turno"]) == ("en_curso", antes["turno"])
    assert despues["reloj"]["propio"] == antes["reloj"]["propio"]
    assert Cruce.objects.filter(fase="jugando").count() == 2


def test_pasados_diez_minutos_espera_a_quien_organiza_y_los_que_faltan_ya_no_lo_paran(simulado):
    copa = Copa(simulado, 6, "limite=300")
    for numero in range(1, 7):
        copa[numero].cerrar()
    simulado.avanzar(12)
    simulado.suspender(601)
    copa.profe = simulado.reanudar(copa.profe, 0)
    for numero in range(1, 7):
        copa.volver(numero)
    simulado.avanzar(2)
    assert "lo diga quien lo organiza" in copa.datos["motivo_de_pausa"]
    for numero in (3, 4, 5, 6):
        copa[numero].cerrar()

    copa.dirigir("iniciar")
    simulado.avanzar(17)

    assert copa.datos["estado"] == "en_curso"
    assert [cruce["ganador"] for cruce in copa.datos["rondas"][0]] == ["j1", "j2", None]
    assert all(cruce["terminada"] for cruce in copa.datos["rondas"][0])


def test_un_abandono_espera_un_minuto_solo_si_falta_la_cuarta_parte(simulado):
    copa = Copa(simulado, 6, "limite=300")
    copa[4].cerrar()
    assert copa[1].evento("fin", espera=15.5)["motivo"] == "abandono"

    copa[5].cerrar()
    simulado.avanzar(74)

    assert not copa[2].recibidos("fin")
    assert copa[2].evento("fin", espera=2)["ganador"] == "j2"


@pytest.mark.parametrize("liga", [False, True])
def test_la_pausa_tras_la_ronda_deja_acabar_sus_batallas(simulado, liga):
    copa = Copa(simulado, 4, "rondas=3 pausa=0" + " liga=si" * liga)
    if not liga:
        assert copa.dirigir("pausar", "cuando=ronda")["pausa_pedida"]
    copa.gana(1, 3)
    copa.gana(2, 4)
    simulado.avanzar(3)
    assert [copa.datos[c] for c in ("estado", "pausado_por", "ronda")] == ["pausado", "ronda", 1]

    copa.dirigir("iniciar")
    copa.hasta_la_ronda(2)
    copa.decidir()
    simulado.avanzar(2)

    assert (copa.datos["estado"], copa.datos["ronda"]) == (
        ("pausado", 2) if liga else ("en_curso", 3)
    )


def test_quien_organiza_decide_por_salud_y_nadie_queda_preso_en_una_batalla_en_pausa(simulado):
    copa = Copa(simulado, 4, "variante=nivelada rondas=3 pausa=0", preparar=True)
    atacar(copa[3])
    copa[1]("pasar")

    copa.dirigir("decidir")

    assert [copa[n].evento("fin", espera=1)["ganador"] for n in (1, 2)] == ["j3", None]
    copa.hasta_la_ronda(2)
    (uno, otro), (tercero, _) = (map(copa.jugadores.get, mesa) for mesa in copa.mesas)
    for jugador in copa.jugadores.values():
        jugador.recibidos("fin")
    copa.dirigir("pausar")
    uno("salir_torneo")
    assert otro.evento("fin", espera=1)["recompensa"]["elo"] == 0
    assert copa.datos["rondas"][1][0]["ganador"] == otro.usuario
    copa.dirigir("terminar")
    assert tercero.evento("fin", espera=1)["motivo"] == "nula"


@pytest.mark.parametrize(
    ("ataca", "ordenes", "ganador"),
    [
        (2, ["corregir_torneo 1 1 j1"], "j2"),
        (2, ["expulsar_torneo 1 j2"], "j2"),
        (2, ["pausar_torneo 1", "cancelar_torneo 1"], "j2"),
        (2, ["pausar_torneo 1", "salir_torneo"], "j2"),
        (1, ["corregir_torneo 1 1 j1"], None),
    ],
)
def test_quien_dirige_y_juega_ni_esquiva_una_derrota_ni_se_da_una_victoria(
    simulado, ataca, ordenes, ganador
):
    copa = Copa(simulado, 2, "variante=nivelada", preparar=True)
    Torneo.objects.update(organizador=Entrenador.objects.get(username="j1"))
    atacar(copa[ataca])
    copa[3 - ataca]("pasar")
    assert copa[1].error("decidir_torneo 1") == "sin_batalla"

    for orden in ordenes:
        copa[1](orden)

    fin = copa[1].evento("fin", espera=1)
    assert (fin["ganador"], fin["recompensa"]["elo"] < 0) == (ganador, bool(ganador))


def test_los_minutos_de_un_continuo_no_corren_con_el_servidor_caido(simulado):
    copa = Copa(simulado, 2, "sistema=continuo minutos=1")
    simulado.avanzar(19)
    assert copa.datos["segundos"] == pytest.approx(40)

    for nodo in (0, 1):
        simulado.detener(nodo)
    simulado.avanzar(500)
    for nodo in (0, 1):
        simulado.arrancar(nodo)
    simulado.avanzar(1)

    assert 39 <= simulado.visitante()(f"torneo {copa.id}")["segundos"] <= 43


@pytest.mark.lento(20)
@pytest.mark.largo
def test_treinta_con_uno_que_se_entretiene_y_otro_que_se_va_acaban_en_27_minutos(simulado):
    """The rest think for a lognormal time, with a median of 6 s, and hurry if they must."""
    simulado.detener(1)
    simulado.avanzar(5)
    copa = Copa(simulado, 30, "rondas=5 limite=300 tiempo_turno=20 pausa=15", empezar=False)
    dados, agenda = azar.para("clase"), defaultdict(tuple)
    copa.dirigir("iniciar")
    inicio, lento, ido = simulado.ahora, copa[7], copa[12]

    while not simulado.sql("SELECT 1 FROM torneos_torneo WHERE estado = 'terminado'"):
        simulado.avanzar(1)
        for jugador in copa.jugadores.values():
            vistas = jugador.recibidos("inicio", "turno", "torneo") if jugador.ws.pendientes else []
            for vista in (v for v in vistas if v.get("acciones") and jugador is not ido):
                piensa = 99 if jugador is lento else dados.lognormvariate(log(6), 0.6)
                cuando = simulado.ahora + min(piensa, vista["segundos"] - 2)
                agenda[jugador] = cuando, _eleccion(vista, jugador is lento), vista["turno"]
            if agenda[jugador] and agenda[jugador][0] <= simulado.ahora:
                _, linea, turno = agenda.pop(jugador)
                jugador.enviar(linea, turno=turno)

    minutos = (simulado.ahora - inicio) / 60
    print(f"Five rounds took {minutos:.1f} minutes")
    assert minutos <= 27
    assert (copa.datos["ronda"], copa.plazas["j12"], copa.plazas["j7"]) == (5, "ausente", "activo")
    assert "tiempo" in {linea["motivo"] for linea in lento("historial")["batallas"]}


def _eleccion(vista, alarga):
    """Whoever stalls switches for ever, which makes a battle last longest."""
    cambios = [linea for linea in vista["acciones"] if linea.startswith("cambiar")]
    opciones = sorted(vista["opciones"], key=lambda opcion: -opcion["dano_maximo"])
    ataques = [f"ataque {opcion['nombre']}" for opcion in opciones]
    preferidas = [*(cambios if alarga else ataques), *vista["acciones"]]
    return next(linea for linea in preferidas if linea in vista["acciones"])
