"""What each tournament command refuses, and why."""

from datetime import timedelta

from django.utils import timezone

from entrenadores.models import Entrenador
from nucleo.bd import sql
from tests.torneos.apoyo import Copa
from torneos import inscripciones, marcha, organizacion
from torneos.models import Torneo


def test_solo_dirige_quien_organiza_o_administra(simulado):
    copa = Copa(simulado, 2)
    ordenes = [
        "iniciar",
        "pausar",
        "decidir",
        "terminar",
        "cancelar",
        "renombrar {} x",
        "expulsar {} j2",
    ]
    for orden in [*ordenes, "readmitir {} j2", "corregir {} 1 j1"]:
        que, _, resto = orden.partition(" ")
        assert copa[1].error(f"{que}_torneo {(resto or '{}').format(copa.id)}") == "torneo_ajeno"

    Entrenador.objects.filter(username="j1").update(is_staff=True, is_superuser=True)

    assert copa[1](f"renombrar_torneo {copa.id} Copa de otoño")["nombre"] == "Copa de otoño"
    assert [copa[n](f"torneo {copa.id}")["diriges"] for n in (1, 2)] == [True, False]


def test_cada_error_dice_su_causa(simulado, monkeypatch):
    copa = Copa(simulado, 1, empezar=False)
    profe, id = copa.profe, copa.id
    malas = ['""', "x" * 61, "a sistema=liga", "a rondas=0", "a rondas=31", "a pausa=-1"]
    malas += ["a minutos=5", "a sistema=eliminatoria rondas=3", "a variante=x", "a tiempo_turno=0"]
    malas += ["a limite=9", "a limite=3601", "a limite=x", "a liga=x", "a sistema=continuo liga=si"]

    assert {profe.error(f"crear_torneo {mala}") for mala in malas} == {"argumentos_invalidos"}
    assert profe.error("torneo 999") == profe.error("unirse_torneo 0") == "torneo_desconocido"
    assert profe.error("torneo") == profe.error("salir_torneo") == "sin_torneo"
    assert profe.error(f"iniciar_torneo {id}") == "faltan_jugadores"
    assert profe.error(f"terminar_torneo {id}") == "torneo_sin_empezar"
    assert profe.error(f"expulsar_torneo {id} nadie") == "no_inscrito"
    assert profe.error(f"corregir_torneo {id} 1 j1") == "cruce_desconocido"
    assert profe.error(f"unirse_torneo {id} variante=clasica") == "otra_variante"
    monkeypatch.setattr(inscripciones, "MAXIMO_DE_JUGADORES", 1)
    assert profe.error(f"unirse_torneo {id}") == "torneo_lleno"
    assert copa[1](f"unirse_torneo {id}")["inscritos"] == 1
    assert copa[1]("torneos")["tuyo"] == copa[1]("torneo")["id_torneo"] == id
    copa.dirigir("cancelar")
    assert profe.error(f"unirse_torneo {id}") == "torneo_cerrado"
    assert simulado.visitante()("torneos") == {"torneos": [], "tuyo": None}
    simulado.avanzar(1)
    assert copa[1].recibidos("torneo")[-1]["estado"] == "cancelado"


def test_una_cuenta_no_acapara_torneos_y_los_olvidados_se_cierran(simulado, monkeypatch):
    ana = simulado.jugador()
    for _ in range(organizacion.ABIERTOS_POR_CUENTA):
        ana("crear_torneo Copa")
    assert ana.error("crear_torneo Otra") == "demasiados_torneos"

    viejo, liga = Torneo.objects.last(), Torneo.objects.first()
    liga.anotar(liga=True, estado="pausado", desde=timezone.now() - timedelta(days=100))
    viejo.anotar(desde=timezone.now() - timedelta(days=15))
    simulado.escribir(lambda _: marcha.cerrar_los_olvidados())

    assert list(Torneo.objects.exclude(cerrado=None)) == [viejo]
    ana(f"cancelar_torneo {ana('crear_torneo Otra')['id_torneo']}")
    monkeypatch.setattr(organizacion, "CREADOS_POR_DIA", 11)
    assert ana.error("crear_torneo Otra") == "demasiados_torneos"


def test_una_llave_dirige_solo_su_torneo_y_solo_se_le_da_a_quien_lo_dirige(simulado, client):
    copa, pantalla = Copa(simulado, 2), simulado.visitante()
    otro = copa.profe("crear_torneo Otro")["id_torneo"]

    def llave_de(usuario):
        client.force_login(Entrenador.objects.get(username=usuario))
        return client.get(f"/api/torneos/{copa.id}/llave").json()["llave"]

    assert llave_de("j1") is None
    dirigir = f"dirigir_torneo {llave_de('profe')}"
    assert pantalla(f"{dirigir} pausar_torneo {copa.id} cuando=ronda")["pausa_pedida"]
    assert pantalla.error(f"{dirigir} cancelar_torneo {otro}") == "torneo_ajeno"
    assert pantalla.error(f"{dirigir}x cancelar_torneo {copa.id}") == "torneo_ajeno"
    for ajena in ("crear_torneo Otro", "perfil", f"{dirigir} pausar_torneo {copa.id}"):
        assert pantalla.error(f"{dirigir} {ajena}") == "argumentos_invalidos"


def test_dice_cuanto_puede_durar_todavia(simulado):
    copa = Copa(simulado, 4, "rondas=2 limite=100 pausa=10", empezar=False)
    assert copa.datos["como_mucho"] == 145 + 10 + 145

    copa.dirigir("iniciar")
    copa[1].evento("inicio")
    simulado.avanzar(30)
    assert copa.datos["como_mucho"] == 70 + 10 + 145
    copa.decidir()
    simulado.avanzar(4)
    assert copa.datos["como_mucho"] == 6 + 145


def test_ninguna_orden_pide_la_base_entera(simulado, monkeypatch):
    copa, pedidas = Copa(simulado, 2), []
    monkeypatch.setattr(sql, "bloquear_todo", lambda: pedidas.append(True))

    for orden in ("pausar", "iniciar", "decidir", "renombrar x", "corregir 1 -", "expulsar j1"):
        copa.dirigir(*orden.split(" ", 1))
    copa.dirigir("readmitir", "j1")
    copa[1](f"unirse_torneo {copa.id}")
    copa[1]("salir_torneo")
    copa.dirigir("terminar")

    assert not pedidas
