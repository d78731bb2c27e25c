import pytest

from batallas.motor.azar import Azar, tirar
from batallas.motor.estado import NULA, Accion, Desenlace, Motivo
from batallas.motor.sucesos import Ataque, Cambio, Debilitado, Pase
from batallas.motor.turno import resolver_turno
from tests.apoyo.combate import empezar, pokemon, trio

ATACAR, PASAR, AGOTADO = Accion.ATAQUE_1, Accion.PASAR, Accion.TIEMPO_AGOTADO
SIN_AZAR = Azar(0, (100, 100))


def turno(estado, uno, otro, azar=SIN_AZAR):
    return resolver_turno(estado, (uno, otro), azar)


def tras(estado, *turnos):
    for acciones in turnos:
        assert estado.desenlace is None
        estado, _ = turno(estado, *acciones)
    return estado


@pytest.fixture
def iguales():
    return empezar(trio("rojo"), trio("azul"))


@pytest.fixture
def desigual():
    """Side 0 is faster, and knocks out with one hit."""
    return empezar(trio("rojo", velocidad=101), trio("azul", salud_maxima=5))


def test_se_empieza_con_el_primero_de_cada_equipo_y_la_salud_llena(iguales):
    assert [iguales.activo(lado).especie for lado in (0, 1)] == ["rojo1", "azul1"]
    assert (iguales.turno, iguales.salud) == (1, ((100, 100, 100), (100, 100, 100)))


@pytest.mark.parametrize("desempate", [0, 1])
@pytest.mark.parametrize(("velocidad", "orden"), [(101, [0, 1]), (99, [1, 0])])
def test_el_mas_veloz_ataca_primero(velocidad, orden, desempate):
    estado = empezar(trio("rojo", velocidad=velocidad), trio("azul"))
    _, sucesos = turno(estado, ATACAR, ATACAR, Azar(desempate, (100, 100)))
    assert [suceso.lado for suceso in sucesos] == orden


def test_un_empate_de_velocidad_se_sortea_de_nuevo_cada_turno(iguales):
    primeros = [turno(iguales, ATACAR, ATACAR, tirar("s", n))[1][0].lado for n in range(1, 301)]
    assert 120 < sum(primeros) < 180


def test_la_velocidad_que_cuenta_es_la_del_activo():
    estado = empezar([pokemon(velocidad=1), pokemon(velocidad=200), pokemon()], trio("azul"))
    _, sucesos = turno(tras(estado, (Accion.CAMBIO_2, PASAR)), ATACAR, ATACAR, Azar(1, (100, 100)))
    assert sucesos[0].lado == 0


def test_cada_lado_golpea_con_su_propia_tirada(iguales):
    estado, _ = turno(iguales, ATACAR, ATACAR, Azar(1, (100, 85)))
    assert estado.salud == ((94, 100, 100), (92, 100, 100))


def test_el_cambio_va_antes_que_el_ataque_mas_veloz_y_el_golpe_es_para_quien_entra():
    azules = [pokemon("azul1"), pokemon("azul2"), pokemon("azul3", tipos=("roca",))]
    estado = empezar(trio("rojo", velocidad=999), azules, {"lucha": {"roca": 2.0}})
    estado, sucesos = turno(estado, ATACAR, Accion.CAMBIO_3)
    assert sucesos == [
        Cambio(1, "azul1", "azul3", False, 10, ["roca"], 100, 100),
        Ataque(0, "rojo1", "golpe", "lucha", "azul3", 16, 2.0, 84, 100),
    ]
    assert estado.salud[1] == (100, 100, 84)


def test_quien_se_retira_conserva_su_salud_y_cuenta_como_participante(iguales):
    estado = tras(iguales, (PASAR, ATACAR), (Accion.CAMBIO_3, PASAR), (Accion.CAMBIO_1, PASAR))
    assert estado.salud[0] == (92, 100, 100)
    assert estado.salieron == ({0, 2}, {0})


def test_pasar_y_agotar_el_tiempo_no_hacen_nada(iguales):
    estado, sucesos = turno(iguales, PASAR, AGOTADO)
    assert sucesos == [Pase(0, tiempo_agotado=False), Pase(1, tiempo_agotado=True)]
    assert estado == iguales._replace(turno=2)


def test_quien_se_debilita_pierde_su_accion_y_su_relevo_no_la_hereda(desigual):
    estado, sucesos = turno(desigual, ATACAR, ATACAR)
    assert sucesos[1:] == [
        Debilitado(1, "azul1"),
        Cambio(1, "azul1", "azul2", True, 10, ["normal"], 5, 5),
    ]
    assert estado.salud == ((100, 100, 100), (0, 5, 5))
    assert estado.salieron[1] == {0, 1}


def test_quien_cae_tras_atacar_ya_hizo_su_dano():
    estado = empezar(trio("rojo"), trio("azul", velocidad=101, salud_maxima=5))
    assert tras(estado, (ATACAR, ATACAR)).salud == ((92, 100, 100), (0, 5, 5))


def test_el_dano_que_se_anuncia_no_se_recorta_a_la_salud_que_quedaba(desigual):
    _, (ataque, *_) = turno(desigual, ATACAR, ATACAR)
    assert (ataque.dano, ataque.salud_actual) == (8, 0)


def test_el_relevo_es_el_primero_sano_del_equipo(desigual):
    # As in the specification's example, where Squirtle follows Bulbasaur and Geodude does not.
    assert tras(desigual, (ATACAR, Accion.CAMBIO_2)).activo(1).especie == "azul1"


def test_no_se_puede_cambiar_al_activo_ni_a_un_debilitado_ni_usar_un_movimiento_ajeno(desigual):
    assert tras(desigual, (ATACAR, PASAR)).acciones(1) == [ATACAR, Accion.CAMBIO_3, PASAR]


def test_gana_quien_debilita_a_los_tres(desigual):
    estado, sucesos = turno(tras(desigual, *[(ATACAR, ATACAR)] * 2), ATACAR, ATACAR)
    assert estado.desenlace == Desenlace(Motivo.VICTORIA, ganador=0)
    assert sucesos[-1] == Debilitado(1, "azul3")


def test_diez_turnos_seguidos_con_ambos_relojes_agotados_anulan_la_batalla(iguales):
    assert tras(iguales, *[(AGOTADO, AGOTADO)] * 10).desenlace == NULA


@pytest.mark.parametrize("respiro", [(PASAR, AGOTADO), (AGOTADO, ATACAR), (PASAR, PASAR)])
def test_si_alguien_elige_la_cuenta_de_turnos_en_blanco_vuelve_a_cero(iguales, respiro):
    nueve = [(AGOTADO, AGOTADO)] * 9
    assert tras(iguales, *nueve, respiro, *nueve).desenlace is None


def test_la_batalla_se_anula_en_el_turno_300(iguales):
    assert tras(iguales, *[(PASAR, PASAR)] * 300).desenlace == NULA


def test_una_victoria_en_el_turno_300_vale(desigual):
    estado = tras(desigual, *[(PASAR, PASAR)] * 297, *[(ATACAR, PASAR)] * 3)
    assert estado.desenlace == Desenlace(Motivo.VICTORIA, ganador=0)
