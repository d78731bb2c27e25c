import json

import pytest

from duelos import partidas
from duelos.models import Enemigo, Etapa, Partida, Personaje
from entrenadores.models import Apunte, Logro
from tests.duelos.apoyo import ETAPAS, Jugador, abrir_hasta, mejor_jugada

pytestmark = pytest.mark.lento(0.3)

BRASA = {"accion": "atacar", "ataque": "Brasa"}
DEFENSA = {"accion": "defender"}


def rechazo(respuesta):
    cuerpo = respuesta.json()
    assert 400 <= respuesta.status_code < 500 and cuerpo["mensaje"]
    return cuerpo["error"]


def test_la_campana_se_abre_en_orden_y_cada_etapa_paga_una_vez(ana):
    etapas, personaje = ana.get("duelos/etapas").json(), ana.get("duelos/personajes").json()[1]
    assert [e["nombre"] for e in etapas] == [
        *("Colonia", "Independencia", "Ferrocarril", "Ciudad", "Hoy")
    ]
    for puesto, etapa in enumerate(etapas, 1):
        bloqueadas = [e["bloqueada"] for e in ana.get("duelos/etapas").json()]
        assert bloqueadas == [False] * puesto + [True] * (5 - puesto)
        final = ana.terminar(ana.iniciar(etapa["id"], personaje["id"]))
        assert (final["estado"], final["premio"]) == ("victoria", 50)
    otra_vez = ana.terminar(ana.iniciar("colonia", "jacinta"))
    assert (otra_vez["estado"], otra_vez["premio"], ana.monedas) == ("victoria", 0, 350)
    assert Apunte.objects.filter(motivo="duelos").count() == 5


def test_el_duelo_trae_toda_su_historia_y_nunca_la_semilla(ana, reloj):
    duelo = ana.iniciar()
    assert (duelo["estado"], duelo["segundos_restantes"], duelo["sucesos"]) == ("en_curso", 180, [])
    reloj.pasar(7)
    ana.actuar(duelo, {"accion": "atacar", "ataque": " BRÁSA "})
    duelo = ana.actuar(duelo, DEFENSA).json()
    assert [(s["quien"], s["accion"]) for s in duelo["sucesos"]] == [
        ("jugador", "atacar"),
        ("enemigo", "atacar"),
        ("jugador", "defender"),
        ("enemigo", "anunciar"),
    ]
    assert duelo["enemigo"]["vida"] == 60 - duelo["sucesos"][0]["dano"]
    assert duelo["jugador"]["vida"] == 100 - duelo["sucesos"][1]["dano"]
    assert (duelo["segundos_restantes"], duelo["segundos_de_turno"]) == (173, 20)
    assert duelo == ana.ver(duelo) == ana.get("duelos").json()[0]
    assert "semilla" not in json.dumps(duelo)


def test_una_peticion_repetida_actua_una_vez(ana):
    reto = {"etapa": "colonia", "personaje": "candela"}
    duelo = ana.post("duelos", reto, "reto").json()
    assert ana.post("duelos", reto, "reto").json() == duelo
    for turno in range(3):
        primera = ana.actuar(duelo, BRASA, f"turno-{turno}").json()
        assert ana.actuar(duelo, BRASA, f"turno-{turno}").json() == primera == ana.ver(duelo)
    assert (primera["estado"], ana.monedas, Partida.objects.count()) == ("victoria", 150, 1)


@pytest.mark.parametrize(
    ("jugada", "codigo"),
    [
        ({"accion": "atacar", "ataque": "Braza"}, "ataque_desconocido"),
        ({"accion": "atacar", "ataque": "Andanada"}, "ataque_desconocido"),
        ({"accion": "atacar", "ataque": ""}, "ataque_desconocido"),
        ({"accion": "atacar", "ataque": "\0\ud800"}, "ataque_desconocido"),
        ({"accion": "atacar", "ataque": ["Brasa"]}, "argumentos_invalidos"),
        ({"accion": "atacar"}, "argumentos_invalidos"),
        ({"accion": "victoria"}, "argumentos_invalidos"),
        ({"estado": "victoria"}, "argumentos_invalidos"),
    ],
)
def test_una_jugada_invalida_no_cambia_nada_ni_repone_el_reloj(ana, reloj, jugada, codigo):
    duelo = ana.iniciar()
    reloj.pasar(15)
    antes = ana.ver(duelo)
    assert rechazo(ana.actuar(duelo, json.dumps(jugada))) == codigo
    assert ana.ver(duelo) == antes and antes["segundos_de_turno"] == 5


def test_un_ataque_mal_escrito_sugiere_el_bueno(ana):
    respuesta = ana.actuar(ana.iniciar(), {"accion": "atacar", "ataque": "braza"})
    assert respuesta.json()["mensaje"] == "Candela no conoce «braza». ¿Quisiste decir Brasa?"


@pytest.mark.parametrize(
    ("reto", "codigo"),
    [
        ({"etapa": "hoy"}, "etapa_bloqueada"),
        ({"etapa": "marte"}, "etapa_desconocida"),
        ({"etapa": 10**30}, "etapa_desconocida"),
        ({"etapa": None}, "argumentos_invalidos"),
        ({"personaje": "salitre"}, "personaje_desconocido"),
        ({"opcional": "salitre"}, "enemigo_desconocido"),
    ],
)
def test_un_reto_invalido_deja_en_pie_el_duelo_en_curso(ana, reto, codigo):
    duelo = ana.iniciar()
    assert rechazo(ana.post("duelos", {"etapa": "colonia", "personaje": "mateo", **reto})) == codigo
    assert ana.ver(duelo) == duelo


def test_una_etapa_bloqueada_dice_cual_falta_y_no_ensena_su_mapa(ana):
    assert ana.get("duelos/etapas/ciudad").json() == {
        "error": "etapa_bloqueada",
        "mensaje": "Ciudad sigue bloqueada. Gana antes en Colonia.",
    }


def test_nadie_ve_ni_juega_el_duelo_de_otro(ana):
    duelo, luis = ana.iniciar(), Jugador("luis")
    assert rechazo(luis.get(f"duelos/{duelo['id']}")) == "duelo_desconocido"
    assert rechazo(luis.actuar(duelo, {"accion": "rendirse"})) == "duelo_desconocido"
    assert rechazo(luis.get("duelos/" + "9" * 40)) == "duelo_desconocido"
    assert ana.ver(duelo) == duelo and luis.get("duelos").json() == []


def test_un_duelo_terminado_no_admite_jugadas_ni_cambia_con_el_tiempo(ana, reloj):
    final = ana.terminar(ana.iniciar())
    reloj.pasar(500)
    assert rechazo(ana.actuar(final, BRASA)) == "duelo_terminado"
    assert (ana.ver(final), ana.monedas) == (final, 150)


def test_el_cliente_no_puede_declarar_dano_victoria_ni_premio(ana):
    trampa = {"estado": "victoria", "dano": 999, "premio": 999, "vida": 0, "semilla": "mia"}
    duelo = ana.actuar(ana.iniciar(**trampa), {**BRASA, **trampa}).json()
    assert (duelo["estado"], ana.monedas) == ("en_curso", 100)
    assert 22 <= duelo["sucesos"][0]["dano"] <= 25


def test_el_servidor_cuenta_los_turnos_perdidos_y_los_180_segundos(ana, reloj):
    Personaje.objects.update(vida=1000)
    duelo = ana.iniciar()
    reloj.pasar(179)
    visto = ana.ver(duelo)
    assert (visto["estado"], visto["segundos_restantes"]) == ("en_curso", 1)
    assert [s["turno_perdido"] for s in visto["sucesos"]] == [True] * 8
    reloj.pasar(1)
    assert rechazo(ana.actuar(duelo, BRASA)) == "duelo_terminado"
    final = ana.ver(duelo)
    assert (final["estado"], final["motivo"]) == ("derrota", "tiempo")
    assert (final["segundos_restantes"], ana.monedas) == (0, 100)


@pytest.mark.parametrize("regreso", ["ver", "listar", "seguir"])
def test_una_victoria_por_tiempo_se_paga_una_vez_al_volver(ana, reloj, regreso):
    Personaje.objects.update(vida=9000)
    duelo = ana.iniciar()
    reloj.pasar(170)
    ana.actuar(duelo, BRASA)
    reloj.pasar(3600)
    if regreso == "listar":
        assert ana.get("duelos/etapas").json()[0]["superada"]
    elif regreso == "seguir":
        ana.iniciar("independencia")
    assert [ana.ver(duelo)["estado"], ana.ver(duelo)["premio"]] == ["victoria", 50]
    assert ana.monedas == 150


def test_un_nodo_con_el_reloj_atrasado_no_regala_tiempo(ana, reloj):
    duelo = ana.iniciar()
    reloj.pasar(10)
    ana.actuar(duelo, DEFENSA)
    reloj.pasar(-60)
    assert ana.actuar(duelo, DEFENSA).json()["segundos_restantes"] == 170


def test_empezar_otro_duelo_pierde_el_anterior(ana):
    primero, segundo = ana.iniciar(), ana.iniciar()
    assert (ana.ver(primero)["estado"], ana.ver(primero)["motivo"]) == ("derrota", "rendicion")
    assert ana.get("duelos").json() == [segundo]


def test_vencer_a_una_patrulla_no_da_la_etapa(ana):
    abrir_hasta("ana", "independencia")
    final = ana.terminar(ana.iniciar("independencia", opcional="centinela_de_paja"))
    assert (final["estado"], final["enemigo"]["nombre"]) == ("victoria", "Centinela de Paja")
    assert (ana.monedas, ana.get("duelos/etapas").json()[2]["bloqueada"]) == (150, True)


def test_el_elemento_oculto_solo_viaja_si_un_dialogo_lo_revelo(ana):
    abrir_hasta("ana", "ferrocarril")
    a_ciegas = ana.iniciar("ferrocarril")
    assert "planta" not in json.dumps([r["elementos"] for r in a_ciegas["rivales"]])
    assert a_ciegas["enemigo"]["elementos"] == []
    assert ana.iniciar("ferrocarril", revelado=True)["enemigo"]["elementos"] == ["planta"]


def test_en_la_ciudad_tres_enemigos_comparten_duelo_y_los_turnos_alternan(ana):
    abrir_hasta("ana", "ciudad")
    final = ana.terminar(ana.iniciar("ciudad", "jacinta"))
    assert [rival["vida"] for rival in final["rivales"]] == [0, 0, 0]
    quienes = [suceso["quien"] for suceso in final["sucesos"]]
    assert quienes == ["jugador", "enemigo"] * (len(quienes) // 2) + ["jugador"]


def test_editar_o_borrar_el_contenido_no_dana_un_duelo_en_curso(ana):
    duelo = ana.iniciar()
    Enemigo.objects.update(vida=9999, control=999)
    Personaje.objects.all().delete()
    Etapa.objects.filter(clave="colonia").delete()
    assert ana.ver(duelo) == duelo
    assert ana.terminar(duelo)["estado"] == "victoria"


def test_renombrar_una_etapa_conserva_el_avance_y_no_vuelve_a_pagar(ana):
    ana.terminar(ana.iniciar())
    Etapa.objects.filter(clave="colonia").update(nombre="El Puerto")
    assert ana.terminar(ana.iniciar("El Puerto"))["premio"] == 0
    assert list(Logro.objects.values_list("juego", "clave")) == [("duelos", ETAPAS[0])]


def test_solo_se_guardan_los_ultimos_duelos_de_cada_entrenador(ana, monkeypatch):
    monkeypatch.setattr(partidas, "GUARDADAS_POR_ENTRENADOR", 3)
    ids = [Jugador("luis").iniciar()["id"], *[ana.iniciar()["id"] for _ in range(5)][-3:]]
    assert list(Partida.objects.order_by("id").values_list("id", flat=True)) == ids


def test_un_duelo_guardado_en_formato_1_se_sigue_jugando_igual(ana):
    luchador = {"nivel": 2, "vida": 50, "control": 8, "habilidad": 1, "velocidad": 1}
    luchador |= {"elementos": ["agua"], "ataques": [{"nombre": "Ola", "elemento": "agua"}]}
    guardado = {
        "semilla": "fija",
        "jugador": {"nombre": "Una", **luchador},
        "rivales": [{"nombre": "Otro", **luchador, "elementos": ["fuego"]}],
        "vida_jugador": 30,
        "vida_enemigo": 40,
    }
    duelo = ana.iniciar()
    Partida.objects.update(duelo=guardado)
    despues = ana.actuar(duelo, mejor_jugada(ana.ver(duelo))).json()
    assert (despues["jugador"]["vida"], despues["enemigo"]["vida"]) == (23, 19)


def test_un_duelo_no_crece_sin_limite_pero_siempre_se_puede_dejar(ana, monkeypatch):
    monkeypatch.setattr("duelos.partidas.MAXIMO_DE_SUCESOS", 4)
    duelo = ana.iniciar()
    estados = [ana.actuar(duelo, {"accion": "defender"}).status_code for _ in range(3)]
    assert (estados, len(ana.ver(duelo)["sucesos"])) == ([200, 200, 429], 4)
    assert ana.actuar(duelo, {"accion": "rendirse"}).json()["estado"] == "derrota"
