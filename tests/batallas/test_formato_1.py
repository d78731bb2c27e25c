"""A battle as format 1 stored it. Servers keep such rows for years, so never edit these values.

It has speed ties, every kind of choice, dual types, forced switches and a victory.
"""

import json

import pytest

from batallas import reglamentos
from batallas.motor import registro
from batallas.motor.estado import Desenlace, Motivo
from batallas.motor.sucesos import Ataque

INSTANTANEA = """{"formato":1,"equipos":[[
[1,"charmander",["fuego"],"comun",12,0,75,76,67,89,[["ascuas","fuego",40],["puno_fuego","fuego",75],
 ["excavar","tierra",80],["avalancha","roca",75]],"charmeleon",16],
[2,"pikachu",["electrico"],"comun",10,7,65,75,60,110,[["impactrueno","electrico",40],
 ["rayo","electrico",90]],"raichu",30],
[3,"pidgey",["normal","volador"],"comun",14,14,82,73,68,84,[["rafaga","volador",40],
 ["tajo_aereo","volador",75]],"pidgeotto",18]],[
[11,"squirtle",["agua"],"comun",10,0,74,68,85,89,[["pistola_agua","agua",40],["cascada","agua",80],
 ["puno_hielo","hielo",75],["excavar","tierra",80]],"wartortle",16],
[12,"bulbasaur",["planta","veneno"],"comun",22,7,111,93,93,89,[["latigo_cepa","planta",45],
 ["bomba_germen","planta",80]],"ivysaur",16],
[13,"geodude",["roca","tierra"],"comun",10,14,70,100,120,40,[["lanzarrocas","roca",50],
 ["avalancha","roca",75]],"graveler",25]]],
"tabla":{"fuego":{"fuego":0.5,"agua":0.5,"planta":2,"roca":0.5},
"agua":{"fuego":2,"agua":0.5,"planta":0.5,"tierra":2,"roca":2},
"planta":{"fuego":0.5,"agua":2,"planta":0.5,"veneno":0.5,"tierra":2,"volador":0.5,"roca":2},
"electrico":{"agua":2,"planta":0.5,"electrico":0.5,"tierra":0.5,"volador":2},
"hielo":{"fuego":0.5,"agua":0.5,"planta":2,"tierra":2,"volador":2},
"tierra":{"fuego":2,"planta":0.5,"electrico":2,"veneno":2,"volador":0.5,"roca":2},
"volador":{"planta":2,"electrico":0.5,"roca":0.5},"roca":{"fuego":2,"tierra":0.5,"volador":2}}}"""
SEMILLA = "5f1c09ab7e33d240"
JUGADAS = "4312pt3ccatb2a23232323222222222222"
# Each turn's hits in order, as side:damage.
GOLPES = (
    "0:9 1:5|0:4 1:29||0:14|||0:15|1:19 0:14|1:20 0:15|1:18 0:15|1:18 0:15|1:16|"
    "0:29 1:16|0:28 1:18|0:30 1:17|0:7 1:36|0:6 1:35"
)


def test_una_batalla_del_formato_1_se_repite_golpe_a_golpe():
    _, *pasos = reglamentos.repetir(reglamentos.leer_instantanea(INSTANTANEA), SEMILLA, JUGADAS)
    golpes = [
        " ".join(f"{s.lado}:{s.dano}" for s in sucesos if isinstance(s, Ataque))
        for _, sucesos in pasos
    ]
    final = pasos[-1][0]
    assert golpes == GOLPES.split("|")
    assert final.salud == ((0, 0, 0), (0, 11, 56))
    assert final.desenlace == Desenlace(Motivo.VICTORIA, ganador=1)


def test_cada_dato_de_un_pokemon_del_formato_1_se_lee_en_su_sitio():
    assert reglamentos.leer_instantanea(INSTANTANEA).equipos[0][1].datos() == {
        "id": 2,
        "especie": "pikachu",
        "tipos": ["electrico"],
        "rareza": "comun",
        "nivel": 10,
        "experiencia": 7,
        "salud_maxima": 65,
        "salud_actual": 65,
        "ataque": 75,
        "defensa": 60,
        "velocidad": 110,
        "movimientos": [
            {"nombre": "impactrueno", "tipo": "electrico", "poder": 40},
            {"nombre": "rayo", "tipo": "electrico", "poder": 90},
        ],
        "evolucion_a": "raichu",
        "nivel_evolucion": 30,
    }


def test_lo_que_se_guarda_como_formato_1_tiene_esa_misma_forma():
    escrita = registro.escribir_instantanea(reglamentos.leer_instantanea(INSTANTANEA))
    assert json.loads(escrita) == json.loads(INSTANTANEA)


def test_un_formato_desconocido_se_rechaza_en_vez_de_leerse_mal():
    with pytest.raises(ValueError, match="format 99"):
        reglamentos.leer_instantanea(INSTANTANEA.replace('"formato":1', '"formato":99'))
