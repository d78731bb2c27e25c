"""Challenges, searches and rooms, when the other side or the clock ends them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from batallas.models import Puesto, Reto


def sucesos(jugador):
    return [(evento["suceso"], evento["usuario"]) for evento in jugador.recibidos("reto")]


@pytest.fixture
def reto(simulado):
    ana, luis = simulado.pareja()
    ana(f"retar {luis.usuario} variante=nivelada")
    luis.evento("reto")
    return ana, luis


def test_un_reto_que_caduca_se_dice_a_los_dos(simulado, reto):
    ana, luis = reto
    Reto.objects.update(caduca=timezone.now())
    simulado.avanzar(1)
    assert sucesos(ana) == [("caducado", luis.usuario)]
    assert sucesos(luis) == [("retirado", ana.usuario)]


@pytest.mark.parametrize("orden", ["practicar", "desconectar", "bloquear {}"])
def test_al_retado_se_le_dice_que_quien_lo_reto_ya_no_espera(simulado, reto, orden):
    ana, luis = reto
    ana(orden.format(luis.usuario))
    simulado.avanzar(0.1)
    assert sucesos(luis) == [("retirado", ana.usuario)]


def test_bloquear_a_quien_reta_rechaza_su_reto_y_aceptarlo_no_lo_retira(simulado, reto):
    ana, luis = reto
    luis(f"bloquear {ana.usuario}")
    assert sucesos(ana) == [("rechazado", luis.usuario)]
    luis(f"desbloquear {ana.usuario}")
    ana(f"retar {luis.usuario}")
    luis("aceptar")
    assert sucesos(luis) == [("recibido", ana.usuario)]


def test_se_cancela_lo_que_se_nombra_y_estado_dice_lo_que_queda(reto):
    ana, luis = reto
    ana("buscar_batalla variante=espejo")
    assert ana("estado")["reto"] == {"rival": luis.usuario, "variante": "nivelada"}
    assert ana("cancelar reto") == {"cancelado": "reto"}
    assert ana.error("cancelar reto") == "nada_que_cancelar"
    assert (ana("estado")["reto"], ana("estado")["busqueda"]) == (None, "espejo")
    assert luis.error(f"aceptar {ana.usuario}") == "sin_reto"


def test_una_sala_espera_cinco_minutos_a_su_anfitrion_y_quince_segundos_al_invitado(simulado):
    def llevan_fuera(segundos):
        fuera = Puesto.objects.filter(ausente_desde__isnull=False)
        fuera.update(ausente_desde=timezone.now() - timedelta(seconds=segundos))
        simulado.avanzar(1)

    (ana, luis), eva = simulado.pareja(), simulado.jugador(0)
    sala = ana("crear_sala")["id_sala"]
    ana.cerrar()
    llevan_fuera(200)
    assert eva("listar_salas")["salas"] == []
    assert [j["presente"] for j in luis(f"unirse_sala {sala}")["jugadores"]] == [False, True]
    assert luis.error("iniciar_batalla") == "rival_ausente"
    luis.cerrar()
    llevan_fuera(16)
    ana = simulado.reanudar(ana)
    assert [(j["usuario"], j["presente"]) for j in ana("estado")["sala"]["jugadores"]] == [
        (ana.usuario, True)
    ]
    ana.cerrar()
    llevan_fuera(301)
    assert eva.error(f"unirse_sala {sala}") == "sala_desconocida"


def test_la_charla_vuelve_solo_a_los_dos_que_hablaron_y_sin_lo_de_un_bloqueado(simulado):
    def charla(jugador):
        return [(linea["de"], linea["texto"]) for linea in jugador("charla")["mensajes"]]

    (ana, luis), eva = simulado.pareja(), simulado.jugador(0)
    sala = ana("crear_sala")["id_sala"]
    luis(f"unirse_sala {sala}")
    ana("decir hola 👨\u200d👩\u200d👧")
    assert ana.error("decir \u200d") == "argumentos_invalidos"
    luis("decir adiós")
    dicho = [(ana.usuario, "hola 👨\u200d👩\u200d👧"), (luis.usuario, "adiós")]
    assert charla(luis) == charla(ana) == dicho
    ana(f"bloquear {luis.usuario}")
    assert (charla(ana), charla(luis)) == (dicho[:1], dicho)
    luis("decir tonta")
    ana(f"desbloquear {luis.usuario}")
    assert (charla(ana), charla(luis)) == (dicho, [*dicho, (luis.usuario, "tonta")])
    luis("salir_sala")
    eva(f"unirse_sala {sala}")
    assert charla(ana) == charla(eva) == charla(luis) == []
