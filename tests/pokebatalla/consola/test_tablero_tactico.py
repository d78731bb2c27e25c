"""The console under the tactical rules, fed by real battles."""

import re
from random import Random
from typing import get_args

import pytest

from batallas.combate import Combate
from batallas.tactica.pronostico import pronosticar
from batallas.variantes import ESPEJO, TACTICA
from entrenadores.reglas import Ejemplar
from nucleo.mensajes.sucesos import DatosDeSuceso
from pokebatalla.bots.catalogo import leer_catalogo
from pokebatalla.consola.consejos import siguiente_paso
from tests.pokebatalla.consola.test_batalla import Consola, como_estado

CATALOGO = leer_catalogo()


def empezar(variante, semilla, *equipos):
    azar = Random(semilla)
    equipos = equipos or [azar.sample(sorted(CATALOGO.especies), 3) for _ in range(2)]
    uno, otro = (
        [Ejemplar.de(CATALOGO.especies[especie], 10, id) for id, especie in enumerate(equipo, 11)]
        for equipo in equipos
    )
    return Combate(variante.preparar(CATALOGO, uno, otro, azar), str(semilla), ("ana", "luis"))


def evento_de(combate):
    evento = {"evento": "turno", "id_batalla": 7, "segundos": 20, **combate.vista(0)}
    return evento if combate.jugadas else como_estado(evento) | {"evento": "inicio"}


@pytest.mark.parametrize("ancho", [40, 80])
@pytest.mark.parametrize("variante", [TACTICA, ESPEJO], ids=["tactica", "espejo"])
def test_toda_fase_se_dibuja_entera_y_su_consejo_es_una_orden_valida(variante, ancho):
    for semilla in range(2):
        combate, consola, azar = empezar(variante, semilla), Consola(ancho=ancho), Random(semilla)
        while not combate.desenlace and combate.estado.turno < 25:
            texto = consola.ver(evento_de(combate))
            assert max(map(len, texto.splitlines())) <= ancho
            assert "…" not in texto
            if ancho == 80 and combate.jugadas:  # It all fits a screen, with the prompt.
                assert len(texto[texto.find("╭") :].splitlines()) <= 22
            ordenes = re.findall("`(.*?)`", siguiente_paso(consola.contexto))
            assert bool(ordenes) == (0 in combate.pendientes())
            if ordenes and combate.vista(0)["fase"] != "accion":
                combate.elegir(0, ordenes[0])
                pendientes = [1] if combate.jugadas.endswith(".") else []
            else:
                pendientes = combate.pendientes()
            for lado in pendientes:
                combate.elegir(lado, azar.choice(combate.vista(lado)["acciones"]))


def test_cada_clase_de_suceso_tiene_su_frase():
    campos = {"jugador": "luis", "pokemon": "abra", "movimiento": "rayo", "tipo": "electrico"}
    campos |= {"causa": "veneno", "condicion": "sueno", "estadistica": "ataque", "etapa": -2}
    campos |= {"cambio": -2, "salud_actual": 1, "salud_maxima": 9, "dano": 3, "efectividad": 1}
    campos |= {"sale": "abra", "entra": "mew", "forzado": False, "tiempo_agotado": False}
    clases = [get_args(tipo.__annotations__["suceso"])[0] for tipo in get_args(DatosDeSuceso)]
    evento = evento_de(empezar(ESPEJO, 0)) | {"evento": "turno", "acciones": []}
    texto = Consola().ver(evento | {"sucesos": [{"suceso": c, **campos} for c in clases]})
    assert len(set(texto.splitlines())) == len(clases)
    assert not [c for c in clases if f"({c})" in texto or f"luis: {c}" in texto]
    assert "Abra de luis baja su ataque a -2 (×0.5)" in texto
    assert "Abra de luis pierde 2 de salud por el veneno" in texto


def test_el_tablero_avisa_de_lo_que_fallaria_y_de_lo_que_mas_duele():
    combate = empezar(TACTICA, 0, ["charmander", "abra", "mew"], ["ponyta", "abra", "mew"])
    texto = Consola().ver(evento_de(combate))
    assert re.search(r"fuego_fatuo +fuego +quema, acierta 85% +ahora fallaría", texto)
    assert re.search(r"Qué te haría el rival.* Charmander +Abra +Mew", texto)


def test_el_tablero_marca_lo_que_debilita_seguro_y_lo_que_solo_puede():
    combate = empezar(TACTICA, 0, ["geodude", "onix", "pidgey"], ["pikachu", "abra", "mew"])
    nombres = [movimiento.nombre for movimiento in combate.estado.activo(1).movimientos]
    minimo, maximo, _ = pronosticar(combate.estado, nombres.index("rayo"), 2)
    for salud, marca in ((minimo, " KO"), (maximo, " KO?"), (maximo + 1, "")):
        combate.estado = combate.estado._replace(salud=((9, 9, salud), combate.estado.salud[1]))
        fila = re.search(r"│ rayo\b.*", Consola().ver(evento_de(combate)))[0]
        assert re.search(rf" nada +nada +{minimo}-{maximo}{re.escape(marca)} +│", fila)


@pytest.mark.parametrize("eligio", [True, False])
def test_quien_no_elige_a_tiempo_sabe_por_que_salen_los_tres_primeros(eligio):
    combate, consola = empezar(ESPEJO, 0), Consola()
    consola.ver(evento_de(combate))
    consola.contexto.marcador.elegido = eligio
    for lado in (0, 1):
        combate.elegir(lado, "elegir 1,2,3")
    assert ("tiempo: van los tres primeros" in consola.ver(evento_de(combate))) != eligio
