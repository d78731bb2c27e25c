import pytest

from entrenadores.catalogo import vigente
from entrenadores.fichas import FichaDeMovimiento
from entrenadores.models import Movimiento
from tests.apoyo.archivos import aceptado, exportado, rechazado

pytestmark = [pytest.mark.usefixtures("catalogo"), pytest.mark.lento(0.2)]
NUMEROS = {"salud_base": 61, "ataque_base": 42, "defensa_base": 43, "velocidad_base": 44}
BRUMIN = {"especie": "brumin", "tipos": ["agua", "hada"], **NUMEROS, "movimientos": ["surf"]}
EN_INGLES = {"hp": 61, "attack": 42, "defense": 43, "speed": 44}


@pytest.mark.parametrize(
    "documento",
    [
        [BRUMIN],
        BRUMIN,
        {"Pokémon": [BRUMIN]},
        {"Brumín": {"tipo": "Agua/Hada", **NUMEROS, "ataques": "Surf"}},
        [{"name": "Brumin", "types": ["water", "fairy"], "stats": EN_INGLES, "moves": ["surf"]}],
        {"9": {"nombre": "brumin", "tipo1": "agua", "tipo2": "hada", **NUMEROS, "moves": ["surf"]}},
    ],
)
def test_cada_forma_de_una_especie_da_el_mismo_resultado(documento):
    assert aceptado(documento).altas == ["especie brumin"]
    implicitos = {"numero": None, "rareza": "comun", "evolucion_a": None, "nivel_evolucion": None}
    especie = exportado("pokemon.dat")["especies"][-1]
    assert especie.pop("rotulo", "Brumín") == "Brumín"
    assert especie == BRUMIN | implicitos | {"movimientos_tacticos": []}
    assert len(vigente().especies) == 152


def test_una_especie_puede_traer_sus_movimientos_y_evolucionar_a_otra_del_archivo():
    niebla = {"nombre": "Niebla Fría", "tipo": "Hielo", "potencia": "70"}
    documento = [
        {**BRUMIN, "movimientos": [niebla, "surf"], "evolucion": {"a": "Brumón", "nivel": 20}},
        {**BRUMIN, "especie": "brumon", "movimientos": [niebla]},
    ]
    aceptado(documento)
    brumin = vigente().especies["brumin"]
    assert brumin.movimientos[0] == FichaDeMovimiento("niebla_fria", "hielo", 70)
    assert (brumin.evolucion_a, brumin.nivel_evolucion) == ("brumon", 20)
    otra_vez = aceptado(documento)
    assert (otra_vez.altas, otra_vez.cambios) == ([], [])


def test_lo_que_no_se_escribe_de_una_especie_se_conserva():
    aceptado([{"especie": "dragonair", "tipos": ["dragon"], **NUMEROS}])
    dragonair = vigente().especies["dragonair"]
    assert (dragonair.salud_base, dragonair.rareza, dragonair.evolucion_a) == (
        61,
        "raro",
        "dragonite",
    )
    assert len(dragonair.movimientos) == 4


def test_los_movimientos_y_la_tabla_pueden_venir_solos():
    aceptado({"movimientos": {"fuego": [{"nombre": "ascuas", "poder": 45}]}})
    aceptado({"tipos": {"Fuego": {"fuerte": ["agua"], "roca": 0, "planta": 1}}})
    assert vigente().especies["charmander"].movimientos[0].poder == 45
    assert vigente().tabla["fuego"] == {"agua": 2, "roca": 0.5}
    assert vigente().tabla["agua"]["fuego"] == 2


@pytest.mark.parametrize(
    ("cambio", "causa"),
    [
        ({"tipos": ["agua", "agua"]}, "Los dos tipos son agua"),
        ({"tipos": ["aguaa"]}, "¿Quisiste decir agua?"),
        ({"movimientos": []}, "de 1 a 4 movimientos, no 0"),
        ({"movimientos": ["surf", "rayo", "ascuas", "excavar", "vuelo"]}, "no 5"),
        ({"movimientos": ["surf", "Surf"]}, "repetido"),
        ({"movimientos": ["surff"]}, "¿Quisiste decir surf?"),
        ({"evolucion_a": "mew"}, "falta a qué nivel"),
        ({"nivel_evolucion": 9}, "no a qué evoluciona"),
        ({"evolucion_a": "nadie", "nivel_evolucion": 9}, "«nadie», que no es una especie"),
        ({"evolucion_a": "mew", "nivel_evolucion": 51}, "entre 1 y 50"),
        (
            {"especie": "venusaur", "evolucion_a": "bulbasaur", "nivel_evolucion": 40},
            "venusaur → bulbasaur → ivysaur → venusaur",
        ),
        ({"especie": "123"}, "Empieza por una letra"),
        ({"defensa_base": 0}, "defensa_base: debe estar entre 1 y 999"),
    ],
)
def test_una_especie_invalida_se_rechaza_con_su_causa(cambio, causa):
    assert causa in rechazado([BRUMIN | cambio])


def test_un_movimiento_no_puede_tener_dos_poderes():
    def con_poder(especie, poder):
        movimiento = {"nombre": "ola", "tipo": "agua", "poder": poder}
        return BRUMIN | {"especie": especie, "movimientos": [movimiento]}

    assert "poder 60" in rechazado([con_poder("una", 50), con_poder("otra", 60)])


def test_al_omitir_una_especie_cae_tambien_la_que_evoluciona_a_ella():
    documento = [
        BRUMIN | {"evolucion_a": "brumon", "nivel_evolucion": 20},
        BRUMIN | {"especie": "brumon", "movimientos": []},
        BRUMIN | {"especie": "sana"},
    ]
    assert aceptado(documento, omitir_invalidos=True).altas == ["especie sana"]


TIZON = {"nombre": "Tizón", "poder_base": 45}


@pytest.mark.parametrize(
    "documento",
    [
        [TIZON | {"tipo": "Fuego"}],
        [{"name": "tizon", "type": "fire", "power": "45", "precision": None}],
        {"tizon": {"tipo": "fuego", "potencia": 45}},
        {"Fuego": [TIZON]},
        {"fuego": {"tizon": {"dano": 45}}},
        {"movimientos_por_tipo": {"fuego": [TIZON]}},
        {"ataques": {"charmander": [TIZON | {"type": "fuego"}]}},
        [{"tipo": "fuego", "movimientos": [TIZON]}],
    ],
)
def test_unos_movimientos_entran_agrupados_como_sea(documento):
    assert aceptado(documento).altas == ["movimiento tizon"]
    assert Movimiento.objects.values_list("tipo", "poder").get(nombre="tizon") == ("fuego", 45)


@pytest.mark.parametrize("resto", [{}, {"hp": None, "types": "", "moves": None, "rarity": ""}])
def test_una_especie_que_existe_conserva_lo_que_el_archivo_no_dice(resto):
    informe = aceptado([{"name": "Abra", "attack": 21, **resto}])
    assert informe.cambios == ["especie abra: ataque_base 20 → 21"]
    assert "salud_base: falta" in rechazado([{"name": "brumin", "attack": 21, **resto}])
