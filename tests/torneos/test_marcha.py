"""Tournaments as the nodes run them, on a simulated clock."""

import pytest

from batallas.models import Batalla
from entrenadores import identidad
from entrenadores.models import Entrenador, Pokemon
from nucleo.mensajes.forma import desajuste
from nucleo.mensajes.torneos import DatosDeTorneo, EventoTorneo
from tests.apoyo.cluster import empezar
from tests.torneos.apoyo import Copa
from torneos import marcha, organizacion
from torneos.models import Cruce, Torneo
from torneos.reglas.arbitro import Emparejar
from torneos.reglas.cuadro import Pareja

pytestmark = pytest.mark.lento(0.7)


def test_un_suizo_llega_solo_al_podio_y_cada_fin_precede_al_siguiente_inicio(simulado):
    copa = Copa(simulado, 5, "pausa=0")

    datos = copa.hasta_el_final()

    assert desajuste(datos, DatosDeTorneo, exacto=True) is None
    assert (datos["estado"], [len(ronda) for ronda in datos["rondas"]]) == ("terminado", [3] * 3)
    descanso = datos["rondas"][0][-1]
    assert [descanso[c] for c in ("jugadores", "ganador", "id_batalla")] == [["j5"], "j5", None]
    assert (datos["podio"][0]["usuario"], datos["podio"][0]["puntos"]) == ("j1", 3)
    simulado.avanzar(1)
    for usuario, jugador in copa.jugadores.items():
        eventos = jugador.recibidos("inicio", "fin", "torneo")
        suyas = [c["id_batalla"] for r in datos["rondas"] for c in r if usuario in c["jugadores"]]
        batallas = [(e["evento"], e["id_batalla"]) for e in eventos if e["evento"] != "torneo"]
        assert batallas == [(que, id) for id in suyas if id for que in ("inicio", "fin")]
        assert desajuste(eventos[-1], EventoTorneo, exacto=True) is None
        assert (eventos[-1]["situacion"], eventos[-1]["podio"]) == ("fin", datos["podio"])


def test_entre_batallas_cada_uno_sabe_su_puesto_y_a_quien_mirar(simulado):
    copa = Copa(simulado, 4, "pausa=15")
    copa[1].recibidos("torneo")

    copa[3]("rendirse")
    aviso = copa[1].evento("torneo")

    assert (aviso["situacion"], aviso["puesto"], aviso["puntos"]) == ("esperando", 1, 1)
    assert copa[1](aviso["consejo"].rpartition(": ")[2])["jugadores"] == ["j2", "j4"]
    copa[4]("rendirse")
    assert copa[1].evento("torneo")["segundos"] == pytest.approx(15, abs=1)
    simulado.avanzar(13)
    assert (copa.datos["ronda"], copa[1].recibidos("torneo")) == (1, [])
    assert copa.volver(1).evento("torneo")["puesto"] == 1
    simulado.avanzar(3)
    assert copa.mesas == [["j1", "j2"], ["j3", "j4"]]


def test_quien_sale_y_vuelve_o_llega_tarde_no_gana_puntos(simulado):
    copa = Copa(simulado, 5, "rondas=4")
    copa.decidir()
    antes = copa.puntos
    for numero in (4, 5):
        copa[numero]("salir_torneo")
        copa[numero](f"unirse_torneo {copa.id}")
    copa[4]("salir_torneo")
    copa.hasta_la_ronda(2)

    copa[4](f"unirse_torneo {copa.id}")
    copa.apuntar()
    simulado.avanzar(2)

    assert copa.puntos == {**antes, "j6": 0}
    copa.decidir()
    copa.hasta_la_ronda(3)
    assert sorted(j for mesa in copa.mesas for j in mesa) == sorted(copa.jugadores)


@pytest.mark.parametrize("sistema", ["suizo", "eliminatoria", "continuo"])
def test_si_todos_se_van_termina(simulado, sistema):
    copa = Copa(simulado, 4, f"sistema={sistema} pausa=600")
    for jugador in copa.jugadores.values():
        jugador("salir_torneo")
    copa.decidir()
    simulado.avanzar(1)

    assert copa.datos["estado"] == "terminado"
    assert sum(copa.puntos.values()) == 2, "A battle that had started still counts"


def test_una_ronda_que_dos_nodos_planean_a_la_vez_se_empareja_una_vez(simulado):
    copa = Copa(simulado, 2, "rondas=3 pausa=600")
    copa.decidir()
    version = Torneo.objects.get().version
    pasos = [Emparejar(2, [Pareja(0, *Cruce.objects.values_list("uno", "otro").get())])]

    dados = [
        simulado.escribir(lambda nodo: marcha.dar(nodo, copa.id, version, pasos), n) for n in (0, 1)
    ]

    assert (dados, len(copa.datos["rondas"][1])) == ([True, False], 1)


def test_si_un_nodo_muere_emparejando_el_otro_empareja_la_ronda_entera(simulado, monkeypatch):
    copa = Copa(simulado, 4)
    copa.decidir()
    dar, muertos = marcha.dar, []

    def morir_antes_de_confirmar(nodo, *resto):
        dado = dar(nodo, *resto)
        if muertos in ([], [nodo.nombre]):
            muertos[:] = [nodo.nombre]
            raise marcha.cluster.Expulsado
        return dado

    monkeypatch.setattr(marcha, "dar", morir_antes_de_confirmar)
    copa.hasta_la_ronda(2)

    assert muertos
    assert copa.mesas == [["j1", "j2"], ["j3", "j4"]]
    assert len(copa[1].recibidos("inicio")) == 2


def test_quien_falta_tiene_45_segundos_y_tras_dos_faltas_se_le_retira_y_puede_volver(simulado):
    copa = Copa(simulado, 4, "rondas=4", empezar=False)
    copa[4].cerrar()
    copa.dirigir("iniciar")
    simulado.avanzar(1)
    copa.decidir()

    simulado.avanzar(43.5)
    assert not copa.cruce_de(4)["terminada"]
    assert copa[2].recibidos("torneo")[-1]["rival"] == "j4"
    simulado.avanzar(2)
    perdido = copa.cruce_de(4)
    assert (perdido["ganador"], perdido["id_batalla"], perdido["motivo"]) == (
        "j2",
        None,
        "ausencia",
    )
    copa.hasta_la_ronda(2)
    assert copa.plazas["j4"] == "activo"
    copa.decidir()
    copa.hasta_la_ronda(3)
    assert copa.plazas["j4"] == "ausente"
    assert "j4" not in [j for mesa in copa.mesas for j in mesa]

    copa.volver(4)(copa[4].evento("torneo")["consejo"].rpartition(": ")[2])
    copa.decidir()
    copa.hasta_la_ronda(4)
    assert copa.cruce_de(4)["id_batalla"]


def test_quien_esta_en_otra_batalla_es_avisado_y_juega_si_la_deja_a_tiempo(simulado):
    copa = Copa(simulado, 4, empezar=False, preparar=True)
    for numero in (1, 2):
        copa[numero]("practicar")
    copa.dirigir("iniciar")
    simulado.avanzar(43)

    assert copa[1].recibidos("torneo")[-1]["consejo"].endswith(": rendirse")
    copa[1]("rendirse")
    simulado.avanzar(4)

    assert copa.cruce_de(1)["id_batalla"]
    assert (copa.cruce_de(2)["ganador"], copa[2]("estado")["situacion"]) == ("j4", "batalla")


def test_a_quien_espera_busca_o_mira_se_le_lleva_a_su_batalla(simulado):
    copa = Copa(simulado, 4, "variante=nivelada", empezar=False, preparar=True)
    ana, luis = simulado.pareja()
    copa[3](f"espectar {empezar(ana, luis)['id_batalla']}")
    copa.profe(f"unirse_sala {copa[1]('crear_sala')['id_sala']}")
    copa[2]("buscar_batalla")
    simulado.dar(copa[4], "onix")  # A pack may hold only three.
    copa[4](f"liberar #{copa[4]('estado')['equipo']['pokemon'][0]['id']}")

    copa.dirigir("iniciar")

    assert [j.evento("inicio")["variante"] for j in copa.jugadores.values()] == ["nivelada"] * 4
    assert copa.profe.evento("sala")["suceso"] == "salio"


def test_sin_tres_pokemon_no_se_entra_y_quien_los_pierde_falta(simulado):
    copa = Copa(simulado, 2, "variante=clasica", empezar=False, preparar=True)
    assert copa.profe.error(f"unirse_torneo {copa.id}") == "pocos_pokemon"
    suyos = Pokemon.objects.filter(entrenador__username="j1")
    suyos.filter(pk__in=[pokemon.pk for pokemon in suyos[2:]]).delete()

    copa.dirigir("iniciar")
    simulado.avanzar(47)

    assert any("abrir_sobre" in aviso["consejo"] for aviso in copa[1].recibidos("torneo"))
    assert copa.puntos == {"j2": 1, "j1": 0}


def test_si_faltan_los_dos_nadie_suma_y_la_ronda_sigue(simulado):
    copa = Copa(simulado, 4, empezar=False)
    copa[2].cerrar()
    copa[4].cerrar()
    copa.dirigir("iniciar")
    simulado.avanzar(1)
    copa.decidir()

    copa.hasta_la_ronda(2, espera=52)

    assert (copa.cruce_de(2, 0)["terminada"], copa.cruce_de(2, 0)["ganador"]) == (True, None)
    assert copa.puntos == {"j1": 1, "j2": 0, "j3": 0, "j4": 0}


def test_el_tiempo_con_el_servidor_caido_no_es_ausencia_de_nadie(simulado):
    copa = Copa(simulado, 2, "rondas=3", empezar=False)
    copa[2].cerrar()
    copa.dirigir("iniciar")
    simulado.avanzar(40)
    for nodo in (0, 1):
        simulado.detener(nodo)
    simulado.avanzar(3600)
    for nodo in (0, 1):
        simulado.arrancar(nodo)
    simulado.avanzar(70)

    copa.volver(1)
    simulado.avanzar(43)
    copa.volver(2, nodo=1)

    assert copa[1].evento("inicio")["id_batalla"] == copa[2].evento("inicio")["id_batalla"]
    assert Cruce.objects.count() == 1


def test_el_tiempo_con_el_equipo_suspendido_no_le_cuesta_a_nadie_su_cruce(simulado):
    copa = Copa(simulado, 4, "rondas=3", empezar=False)
    copa[4].cerrar()
    copa.dirigir("iniciar")
    simulado.avanzar(5)
    batalla = copa[1].evento("inicio")["id_batalla"]

    simulado.suspender(1800)
    for numero in (1, 2, 3):  # Their phones gave up long ago.
        copa[numero].cerrar()
    simulado.avanzar(120)
    for numero in (1, 2, 3, 4):
        copa.volver(numero)
    simulado.avanzar(2)

    assert list(Cruce.objects.values_list("fase", flat=True)) == ["jugando"] * 2
    assert Cruce.objects.filter(batalla=batalla).exists()


def test_quien_pierde_su_nodo_tiene_de_nuevo_sus_45_segundos(simulado):
    copa = Copa(simulado, 2, empezar=False, preparar=True)
    copa[2]("practicar")
    copa.dirigir("iniciar")
    simulado.avanzar(40)

    simulado.detener(1)
    simulado.avanzar(10)
    copa[2]("rendirse")
    simulado.avanzar(30)

    assert copa.volver(1).evento("inicio")["variante"] == "espejo"


def test_quien_deja_la_pantalla_abierta_y_se_va_tambien_falta(simulado):
    copa = Copa(simulado, 2, "rondas=5 tiempo_turno=1 pausa=0")
    while copa.datos["estado"] == "en_curso":
        simulado.avanzar(0.5)
        for vista in copa[1].recibidos("inicio", "turno")[-1:]:
            ataques = sorted(vista["opciones"], key=lambda opcion: -opcion["dano_maximo"])
            for accion in [f"ataque {a['nombre']}" for a in ataques] + vista["acciones"]:
                if copa[1].pedir(accion)["ok"]:
                    break

    assert (copa.datos["ronda"], copa.plazas["j2"]) == (2, "ausente")


def test_las_batallas_sin_disputa_cuentan_aunque_no_paguen(simulado):
    copa = Copa(simulado, 2, "rondas=6 pausa=0")

    copa.hasta_el_final()

    assert copa[1].recibidos("fin")[-1]["recompensa"]["sin_premio"]
    assert copa.puntos == {"j1": 6, "j2": 0}


def test_la_eliminatoria_se_siembra_por_elo_y_quien_cae_queda_libre(simulado):
    copa = Copa(simulado, 3, "sistema=eliminatoria variante=clasica", empezar=False, preparar=True)
    Entrenador.objects.get(username="j3").puntuaciones.create(variante="clasica", elo=1200)
    copa.dirigir("iniciar")
    simulado.avanzar(1)
    assert copa.mesas == [["j3"], ["j1", "j2"]]
    assert copa.profe.error(f"unirse_torneo {copa.id}") == "torneo_empezado"

    copa.decidir()
    simulado.avanzar(1.5)

    assert copa[2].recibidos("torneo")[-1]["situacion"] == "eliminado"
    otro = copa.profe("crear_torneo Otra")["id_torneo"]
    assert copa[1].error(f"unirse_torneo {otro}") == "ya_en_torneo"
    copa[2](f"unirse_torneo {otro}")
    assert [fila["usuario"] for fila in copa.hasta_el_final()["podio"]] == ["j1", "j3", "j2"]


def test_una_nula_se_repite_una_vez_y_luego_pasa_el_mejor_sembrado_salvo_en_la_final(simulado):
    copa = Copa(simulado, 3, "sistema=eliminatoria variante=clasica tiempo_turno=1", preparar=True)

    finales = [copa[2].evento("fin") for _ in range(4)]
    simulado.avanzar(1)

    assert [fin["motivo"] for fin in finales] == ["nula"] * 4
    assert copa.cruce_de(3, 0)["id_batalla"] == finales[1]["id_batalla"]
    assert [copa.cruce_de(2, ronda)["ganador"] for ronda in (0, 1)] == ["j2", None]
    assert copa.puestos() == [(2, "j1"), (2, "j2"), (3, "j3")]


def test_en_continuo_nadie_espera_al_mas_lento_y_la_ultima_batalla_cuenta(simulado):
    copa = Copa(simulado, 5, "sistema=continuo minutos=1 pausa=15")
    (rapida, lenta), libre = copa.mesas, set(copa.jugadores).difference(*copa.mesas).pop()

    copa.jugadores[rapida[1]]("rendirse")
    simulado.avanzar(6.5)

    assert libre in copa.mesas[2] and copa.datos["en_juego"][1]["id_batalla"]
    copa.dirigir("pausar")
    simulado.avanzar(20)
    copa.dirigir("iniciar")
    assert copa.datos["segundos"] == pytest.approx(52.5)
    simulado.avanzar(53)
    assert copa.profe.error(f"unirse_torneo {copa.id}") == "torneo_cerrado"
    (sobra,) = set(copa.jugadores).difference(*copa.mesas[1:])
    assert "Se acabó el tiempo" in copa.jugadores[sobra].recibidos("torneo")[-1]["mensaje"]
    assert copa.datos["estado"] == "en_curso"
    datos = copa.hasta_el_final()
    assert [len(ronda) for ronda in datos["rondas"]] == [3]
    assert copa.puntos[min(lenta)] == 1


def test_en_continuo_el_resultado_el_puesto_y_el_rival_se_ven_antes_de_la_siguiente(simulado):
    copa = Copa(simulado, 2, "sistema=continuo pausa=15")
    for _ in range(2):
        copa[2].evento("inicio")
        copa[2].recibidos("torneo")
        copa[2]("rendirse")
        aviso = copa[2].evento("torneo", espera=2)
        assert (aviso["situacion"], aviso["rival"], aviso["puesto"]) == ("por_jugar", "j1", 2)
        simulado.avanzar(3.5)
        assert not copa[2].recibidos("inicio")


def test_el_cuadro_se_encoge_si_alguien_se_va_antes_del_primer_emparejamiento(simulado):
    copa = Copa(simulado, 3, "sistema=eliminatoria", empezar=False)
    assert copa.dirigir("iniciar")["total_rondas"] == 2

    copa[3]("salir_torneo")
    simulado.avanzar(1)

    assert (copa.datos["total_rondas"], copa.mesas) == (1, [["j1", "j2"]])


def test_en_pausa_no_empieza_ninguna_batalla_ni_se_falta(simulado):
    copa = Copa(simulado, 4, empezar=False)
    copa[4].cerrar()
    copa.dirigir("iniciar")
    simulado.avanzar(30)

    copa.dirigir("pausar")
    copa.decidir()
    simulado.avanzar(30)
    copa.dirigir("iniciar")
    simulado.avanzar(40)
    copa.dirigir("pausar")
    copa.volver(4)
    simulado.avanzar(2)

    assert (copa.puntos["j1"], copa.cruce_de(4)["terminada"]) == (1, False)
    assert copa[4].recibidos("inicio") == []
    copa.dirigir("iniciar")
    assert copa[4].evento("inicio")


def test_quien_organiza_quita_a_un_jugador_corrige_un_resultado_y_termina_antes(simulado):
    copa = Copa(simulado, 4, "rondas=5")

    copa.dirigir("expulsar", "J1")
    assert [copa[n].evento("fin", espera=1)["motivo"] for n in (1, 3)] == ["nula"] * 2
    copa[4]("rendirse")
    corregido = copa.dirigir("corregir", f"{copa.cruce_de(4)['cruce']} j4")["corregido"]

    assert (corregido["ganador"], corregido["motivo"]) == ("j4", "corregido")
    assert list(copa.puntos.items()) == [("j3", 1), ("j4", 1), ("j2", 0), ("j1", 0)]
    assert copa[1].error(f"unirse_torneo {copa.id}") == "expulsado_del_torneo"
    copa.dirigir("readmitir", "j1")
    copa[1](f"unirse_torneo {copa.id}")
    copa.hasta_la_ronda(2)
    copa.dirigir("terminar")
    finales = copa.puntos
    copa[3]("rendirse")
    assert (copa.datos["estado"], copa.puntos) == ("terminado", finales)
    assert [cruce["motivo"] for cruce in copa.datos["rondas"][1]] == ["interrumpido"] * 2


def test_un_cruce_queda_sin_ganador_aunque_lo_juegue_alguien_llamado_nadie(simulado):
    copa = Copa(simulado, 1, empezar=False)
    simulado.jugador(0, "nadie")(f"unirse_torneo {copa.id}")
    copa.dirigir("iniciar")
    simulado.avanzar(1)

    assert copa.dirigir("corregir", "1 nadie")["corregido"]["ganador"] == "nadie"
    assert copa.dirigir("corregir", "1 -")["corregido"]["ganador"] is None


def test_una_batalla_anulada_despues_pierde_su_punto_o_se_repite(simulado):
    copa = Copa(simulado, 4, "sistema=eliminatoria")
    copa.decidir()
    primera, segunda = (cruce["id_batalla"] for cruce in copa.datos["rondas"][0])

    simulado.escribir(lambda _: organizacion.anular_batalla(primera))
    simulado.avanzar(2)
    assert copa.cruce_de(1)["id_batalla"] > segunda
    copa.hasta_el_final()
    simulado.escribir(lambda _: organizacion.anular_batalla(segunda))
    assert copa.cruce_de(2, 0)["ganador"] == "j2", "The bracket has moved on"
    assert copa.profe.error(f"corregir_torneo {copa.id} 1 j4") == "ronda_cerrada"

    Torneo.objects.update(sistema="suizo")
    simulado.escribir(lambda _: organizacion.anular_batalla(segunda))
    assert (copa.cruce_de(2, 0)["motivo"], copa.puntos["j2"]) == ("anulado", 0)


def test_una_cuenta_renombrada_sigue_y_una_desactivada_o_borrada_deja_sus_resultados(simulado):
    copa = Copa(simulado, 4, "rondas=3")
    copa.decidir()

    identidad.renombrar(Entrenador.objects.get(username="j3").pk, "eva")
    Entrenador.objects.filter(username="j1").update(is_active=False)
    Entrenador.objects.filter(username="j2").delete()
    copa.hasta_la_ronda(2)

    assert copa.puntos == {"(baja 1)": 1, "(baja 2)": 1, "eva": 0, "j4": 0}
    assert copa.mesas == [["eva", "j4"]]


def test_con_una_base_lenta_la_ronda_empieza_entera_en_escrituras_breves(simulado, monkeypatch):
    monkeypatch.setattr(marcha, "SEGUNDOS_POR_ESCRITURA", -1)
    dar, empezadas = marcha.dar, []

    def contar(*argumentos):
        antes = Batalla.objects.count()
        dado = dar(*argumentos)
        empezadas.append(Batalla.objects.count() - antes)
        return dado

    monkeypatch.setattr(marcha, "dar", contar)
    copa = Copa(simulado, 6)

    assert len({j.evento("inicio")["id_batalla"] for j in copa.jugadores.values()}) == 3
    assert (sum(empezadas), max(empezadas)) == (3, 1)
