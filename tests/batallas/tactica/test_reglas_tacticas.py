"""Each tactical rule of docs/variants.md, with its figures worked out apart from the engine."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from batallas.motor.estado import NULA, Accion, Fase, Instantanea
from batallas.presentacion import PresentadorTactico
from batallas.tactica.azar import Azar, Dados
from batallas.tactica.estado import Estado
from batallas.tactica.ordenes import leer_alineacion, leer_orden
from batallas.tactica.turno import resolver_turno
from entrenadores import efectos
from entrenadores.fichas import FichaDeMovimiento
from nucleo.errores import ErrorDeJuego
from tests.apoyo.combate import pokemon

TABLA = {"lucha": {"fantasma": 0.0, "roca": 2.0}, "electrico": {"tierra": 0.0}}


def golpe(texto="", poder=50, tipo="lucha", **campos):
    """Between two plain Pokémon it takes 24 of 160, and 46 with twice the attack."""
    return FichaDeMovimiento("golpe", tipo, poder, efectos=efectos.leer(texto), **campos)


def apoyo(texto, tipo="lucha", **campos):
    return replace(golpe(texto, 0, tipo, **campos), nombre="apoyo")


def con(*movimientos, **campos):
    """`ataque 1` is a plain hit, and the others follow."""
    return pokemon(nivel=50, salud_maxima=160, movimientos=(golpe(), *movimientos), **campos)


class Duelo:
    """Each side has three alike. At equal speed, side 0 goes first."""

    def __init__(self, uno, otro, **campos):
        equipos = tuple(tuple(replace(p, id=id) for id in (1, 2, 3)) for p in (uno, otro))
        self.estado = Estado.inicial(Instantanea(equipos, TABLA, 2, "tactica"))._replace(**campos)

    def jugar(self, letras, precision=0, efecto=0, condicion=11, desempate=0):
        """A turn, spelled as in the log. Gives the events, as a client gets them."""
        dados = Dados(100, precision, efecto, condicion)
        acciones = tuple(map(Accion, letras))
        self.estado, sucesos = resolver_turno(
            self.estado, acciones, Azar(desempate, (dados, dados))
        )
        return self._presentador().sucesos(sucesos)

    def dano(self, letras):
        return next(s["dano"] for s in self.jugar(letras) if s["suceso"] == "ataque")

    def fallo(self, letras, **dados):
        sucesos = self.jugar(letras, **dados)
        return next((s["causa"] for s in sucesos if s["suceso"] == "fallo"), None)

    def vista(self):
        return self._presentador().vista(self.estado, 0)

    def _presentador(self):
        return PresentadorTactico(self.estado.instantanea, ("ana", "luis"))

    @property
    def salud(self):
        return tuple(self.estado.salud[n][self.estado.activos[n]] for n in (0, 1))


@pytest.mark.parametrize(
    ("letras", "velocidad", "desempate", "primero"),
    [
        ("2b", 200, 0, "luis"),
        ("21", 50, 1, "ana"),
        ("31", 200, 0, "luis"),
        ("11", 101, 1, "ana"),
        ("11", 99, 0, "luis"),
        ("11", 100, 0, "ana"),
        ("11", 100, 1, "luis"),
    ],
)
def test_van_los_cambios_la_prioridad_la_velocidad_y_el_sorteo(
    letras, velocidad, desempate, primero
):
    duelo = Duelo(con(golpe(prioridad=1), golpe(prioridad=-1), velocidad=velocidad), con())
    assert duelo.jugar(letras, desempate=desempate)[0]["jugador"] == primero


def test_la_precision_y_la_probabilidad_son_tantos_por_ciento():
    vistos = Counter()
    for dado in range(100):
        duelo = Duelo(con(golpe("veneno 30%", precision=70)), con())
        vistos.update(s["suceso"] for s in duelo.jugar("2p", precision=dado, efecto=dado))
    assert (vistos["ataque"], vistos["fallo"], vistos["condicion"]) == (70, 30, 30)


@pytest.mark.parametrize(
    ("movimiento", "tipo", "causa"),
    [
        (golpe("ataque propio +1"), "fantasma", "inmune"),
        (apoyo("defensa rival -1"), "fantasma", None),
        (apoyo("paralisis", "electrico"), "tierra", "inmune"),
        (apoyo("paralisis"), "electrico", "inmune"),
        (apoyo("quemadura"), "fuego", "inmune"),
        (apoyo("veneno"), "veneno", "inmune"),
        (apoyo("veneno"), "acero", "inmune"),
        (apoyo("veneno"), "fuego", None),
        (apoyo("curar 50%"), "normal", "salud_llena"),
    ],
)
def test_lo_que_no_hace_nada_se_avisa_antes_y_dice_por_que(movimiento, tipo, causa):
    duelo = Duelo(con(movimiento), con(tipos=("agua", tipo)))
    antes = duelo.estado
    assert duelo.vista()["opciones"][1]["fallaria"] == duelo.fallo("2p") == causa
    assert (duelo.estado._replace(turno=1, jugados=0) == antes) == bool(causa)


@pytest.mark.parametrize(
    ("efecto", "dano"),
    [
        ("ataque propio +1", 35),
        ("ataque propio +2", 46),
        ("ataque propio +6", 90),
        ("ataque propio -2", 13),
        ("ataque propio -6", 7),
        ("defensa rival -2", 46),
        ("defensa rival +2", 13),
    ],
)
def test_una_etapa_multiplica_hasta_que_el_pokemon_se_retira(efecto, dano):
    duelo = Duelo(con(apoyo(efecto)), con())
    duelo.jugar("2p")
    assert duelo.vista()["opciones"][0]["dano_maximo"] == duelo.dano("1p") == dano
    assert duelo.fallo("2p") == ("etapa_al_limite" if "6" in efecto else None)
    duelo.jugar("bb")
    duelo.jugar("aa")
    assert duelo.dano("1p") == 24


@pytest.mark.parametrize(
    ("condicion", "coste", "dano"), [("quemadura", 10, 12), ("veneno", 20, 24)]
)
def test_una_condicion_desgasta_solo_en_el_campo_y_no_deja_sitio_a_otra(condicion, coste, dano):
    duelo = Duelo(con(apoyo(condicion), apoyo("sueno")), con())
    duelo.jugar("2p")
    assert duelo.fallo("3p") == "ya_tiene_condicion"
    duelo.jugar("pb")
    assert duelo.estado.salud[1] == (160 - 2 * coste, 160, 160)
    duelo.jugar("pa")
    assert duelo.dano("p1") == dano
    assert duelo.salud[1] == 160 - 4 * coste


@pytest.mark.parametrize(("velocidad", "mas_veloz"), [(198, "propio"), (200, None), (202, "rival")])
def test_la_paralisis_deja_media_velocidad_y_quita_una_accion_de_cuatro(velocidad, mas_veloz):
    perdidas = 0
    for dado in range(12):
        duelo = Duelo(con(apoyo("paralisis")), con(velocidad=velocidad))
        duelo.jugar("2p")
        perdidas += duelo.jugar("p1", condicion=dado)[-1]["suceso"] == "impedido"
    assert (perdidas, duelo.vista()["mas_veloz"]) == (3, mas_veloz)


def test_el_sueno_quita_una_dos_o_tres_acciones_con_igual_probabilidad():
    duraciones = Counter()
    for dados in product([0], range(0, 12, 2), range(0, 12, 2), [11]):
        duelo = Duelo(con(apoyo("sueno")), con())
        duelo.jugar("2p")
        turnos = [duelo.jugar("p1", condicion=dado)[-1]["suceso"] for dado in dados]
        duraciones[turnos.index("ataque")] += 1
    assert duraciones == {1: 12, 2: 12, 3: 12}


def test_solo_duerme_uno_de_cada_equipo():
    duelo = Duelo(con(apoyo("sueno"), golpe(poder=999)), con())
    duelo.jugar("2p")
    assert duelo.fallo("2b") == "otro_duerme"
    duelo.jugar("3a")
    duelo.jugar("-b")
    assert duelo.fallo("2p") is None


@pytest.mark.parametrize(
    ("movimiento", "antes", "despues"),
    [
        (apoyo("curar 50%"), (10, 160), (90, 160)),
        (apoyo("curar 50%"), (150, 160), (160, 160)),
        (golpe("drenar 50%"), (10, 160), (22, 136)),
        (golpe("drenar 50%"), (10, 6), (13, 0)),
        (golpe("retroceso 25%"), (10, 160), (4, 136)),
    ],
)
def test_curar_drenar_y_retroceso(movimiento, antes, despues):
    duelo = Duelo(con(movimiento), con(), salud=tuple((salud, 160, 160) for salud in antes))
    duelo.jugar("2p")
    assert duelo.salud == despues


def test_la_proteccion_no_sale_dos_turnos_seguidos_y_se_agota():
    duelo = Duelo(con(apoyo("proteger", prioridad=4, usos=3)), con(apoyo("veneno"), velocidad=200))
    fallos = [duelo.fallo(letras) for letras in ("21", "21", "pp", "22")]
    assert (fallos, duelo.salud) == (["protegido", "repetido", None, "protegido"], (136, 160))
    assert "ataque apoyo" not in duelo.vista()["acciones"]
    with pytest.raises(ErrorDeJuego, match="no le quedan usos"):
        leer_orden(duelo.estado, 0, "ataque", "apoyo")


def test_si_caen_los_dos_eligen_los_dos_y_el_relevo_no_cuesta_un_turno():
    duelo = Duelo(con(golpe("retroceso 100%")), con(), salud=((5, 160, 160), (5, 160, 160)))
    duelo.jugar("21")
    assert (duelo.estado.fase, duelo.vista()["acciones"]) == (
        Fase.RELEVO,
        ["cambiar #2", "cambiar #3"],
    )
    duelo.jugar("ct")
    assert (duelo.estado.fase, duelo.estado.activos, duelo.estado.jugados) == (
        Fase.ACCION,
        (2, 1),
        1,
    )


@pytest.mark.parametrize(("letras", "ganador"), [("2p", 0), ("p2", 1), ("33", 1)])
def test_si_caen_los_dos_ultimos_gana_el_que_cayo_despues(letras, ganador):
    igual = con(golpe("retroceso 100%"), apoyo("veneno"))
    duelo = Duelo(igual, igual, salud=((5, 0, 0), (5, 0, 0)))
    duelo.jugar(letras)
    assert duelo.estado.desenlace.ganador == ganador


@pytest.mark.parametrize(("suya", "ganador"), [(239, 0), (240, None), (241, 1)])
def test_tras_cien_turnos_gana_la_mayor_parte_de_salud(suya, ganador):
    grande = replace(con(), salud_maxima=320)
    duelo = Duelo(con(), grande, salud=((40, 40, 40), (suya, 0, 0)), jugados=98)
    duelo.jugar("pp")
    assert duelo.estado.desenlace is None
    duelo.jugar("pp")
    assert duelo.estado.desenlace.ganador == ganador
    assert (duelo.estado.desenlace == NULA) == (ganador is None)


def test_la_banca_se_mide_con_los_ataques_del_rival_que_estan_a_la_vista():
    vista = Duelo(con(tipos=("roca",)), con(tipos=("normal",))).vista()
    assert [(cruce["inflige"], cruce["recibe"]) for cruce in vista["banca"]] == [(1, 2)] * 2


ESPECIES = ("onix", "abra", "mew", "mr_mime", "eevee", "ekans")
SEIS = [pokemon(especie, id=id) for id, especie in enumerate(ESPECIES, 1)]


@pytest.mark.parametrize(
    "texto",
    ["4,1,6", "4 1 6", "416", "#4, 1 6", "4; 1; 6,", "Mr. Mime, Onix y Ekans", "mr_mime 1 e ekans"],
)
def test_se_elige_como_lo_escribe_la_gente(texto):
    assert leer_alineacion(SEIS, texto).puestos == (3, 0, 5)


@pytest.mark.parametrize(
    ("texto", "causa"),
    [
        ("1,2", "no 2"),
        ("1 2 3 4", "no 4"),
        ("1,onix,2", "Onix está repetido"),
        ("127", "«7» no es uno de los seis"),
        ("1,2,mr mim", "mr_mime"),
    ],
)
def test_una_eleccion_imposible_dice_por_que(texto, causa):
    with pytest.raises(ErrorDeJuego, match=causa):
        leer_alineacion(SEIS, texto)
