"""The solver against a search that plays every step under the real rules."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from laberintos.reglas.juego import Fase, Jugada, Resultado, disponibles, empezar, jugar
from laberintos.reglas.plano import Usar
from laberintos.solucionador import Presupuesto, analizar, cota, ganable, resolver, trampa
from nucleo.errores import ErrorDeJuego
from tests.laberintos.generados import FAMILIAS, grande, pequeno, plano_de


def sin_prisa(estados=150_000):
    return Presupuesto(estados, reloj=lambda: 0)


def posibles(plano, estado, tirando):
    jugadas = [Jugada("hacer", a.id) for a in disponibles(plano, estado, estado.habitacion)]
    for jugada in jugadas + [Jugada("tirar", id) for id in estado.inventario if tirando]:
        try:
            yield jugar(plano, estado, jugada).estado
        except ErrorDeJuego as error:
            assert error.codigo == "inventario_lleno"


def esencia(plano, estado):
    objetos = sorted(plano.unidades[id].objeto.nombre for id in estado.inventario)
    suelo = sorted((plano.unidades[id].objeto.nombre, sala) for id, sala in estado.suelo)
    return estado.habitacion, estado.hechas, tuple(objetos), tuple(suelo), estado.fase


class FuerzaBruta:
    def __init__(self, plano, desde, tirando=False):
        self.estados, previos = {esencia(plano, desde): replace(desde, pasos=0)}, {}
        cola = list(self.estados.items())
        for clave, estado in cola:
            for nuevo in posibles(plano, estado, tirando) if estado.fase == Fase.EN_CURSO else ():
                previos.setdefault(otra := esencia(plano, nuevo), []).append(clave)
                if otra not in self.estados:
                    self.estados[otra] = nuevo
                    cola.append((otra, nuevo))
        pendientes = [clave for clave, estado in cola if estado.fase == Fase.GANADA]
        self.par = min((self.estados[clave].pasos for clave in pendientes), default=None)
        self.vivos = set(pendientes)
        for clave in pendientes:
            nuevos = set(previos.get(clave, ())) - self.vivos
            self.vivos |= nuevos
            pendientes += nuevos
        self.trampa = min((e.pasos for c, e in cola if c not in self.vivos), default=None)


def seguir(plano, estado, recorrido):
    for jugada in recorrido.jugadas:
        efecto = jugar(plano, estado, jugada)
        assert efecto.resultado != Resultado.NADA
        estado = efecto.estado
    return estado


def comparar(plano):
    inicio = empezar(plano)
    bruta, analisis = FuerzaBruta(plano, inicio), analizar(plano, sin_prisa())
    assert analisis.completo
    assert (analisis.solucion.ganable, analisis.solucion.par) == (bruta.par is not None, bruta.par)
    pisadas = {estado.habitacion for estado in bruta.estados.values()}
    assert set(analisis.inalcanzables) == {h.id for h in plano.habitaciones} - pisadas
    hechas = {plano.acciones[id] for estado in bruta.estados.values() for id in estado.hechas}
    todos = {accion.objeto for accion in plano.acciones.values() if hasattr(accion, "objeto")}
    assert set(analisis.inutiles) == todos - {a.objeto for a in hechas if isinstance(a, Usar)}
    if bruta.par is None:
        return "imposible"
    assert seguir(plano, inicio, analisis.solucion.recorrido).fase == Fase.GANADA
    assert analisis.atrapa == (bruta.trampa is not None)
    if bruta.trampa is None:
        return "seguro"
    assert len(analisis.trampa.jugadas) == bruta.trampa
    assert esencia(plano, seguir(plano, inicio, analisis.trampa)) not in bruta.vivos
    return "con trampa"


@pytest.mark.lento(5)
def test_el_analisis_coincide_con_la_fuerza_bruta():
    clases = Counter(comparar(pequeno(semilla)) for semilla in range(1500))
    assert min(clases[clase] for clase in ("imposible", "seguro", "con trampa")) > 150


@pytest.mark.parametrize("familia", FAMILIAS)
def test_coincide_tambien_en_cada_familia_a_escala(familia):
    for semilla in range(4):
        comparar(grande(familia, semilla, total=12, llaves=5))


def test_sigue_siendo_exacto_con_mas_llaves_y_repartos_de_los_que_abarcan_sus_atajos(monkeypatch):
    monkeypatch.setattr(cota, "MARCAS", 1)
    monkeypatch.setattr(trampa, "REPARTOS", 0)
    assert len({comparar(pequeno(semilla)) for semilla in range(2000, 2400)}) == 3


@pytest.mark.parametrize("capacidad", [15, 2, 1])
def test_a_media_partida_y_tirando_objetos_nunca_afirma_algo_falso(capacidad):
    seguras = 0
    for semilla in range(120):
        plano, azar = replace(pequeno(semilla), capacidad=capacidad), random.Random(semilla)
        if len(plano.unidades) > 3:
            continue
        estado = empezar(plano)
        for _ in range(azar.randrange(10)):
            siguientes = [e for e in posibles(plano, estado, True) if e.fase == Fase.EN_CURSO]
            estado = azar.choice(siguientes or [estado])
        par, solucion = FuerzaBruta(plano, estado, True).par, resolver(plano, estado, sin_prisa())
        assert ganable(plano, estado, sin_prisa()) in (None, par is not None)
        assert solucion.ganable in (None, par is not None)
        assert solucion.par in (None, par)
        if solucion.recorrido:
            assert seguir(plano, estado, solucion.recorrido).fase == Fase.GANADA
        segura = solucion.ganable is not None and solucion.par == par
        assert segura or capacidad < 15
        seguras += segura
    assert seguras > 50


@pytest.mark.parametrize("familia", FAMILIAS)
def test_cincuenta_habitaciones_y_quince_llaves_tienen_respuesta_definitiva(familia):
    for semilla in range(3):
        plano = grande(familia, semilla)
        analisis = analizar(plano, sin_prisa())
        assert analisis.completo
        if analisis.solucion.ganable:
            assert seguir(plano, empezar(plano), analisis.solucion.recorrido).fase == Fase.GANADA


def test_pasado_el_tope_de_estados_dice_que_no_sabe():
    plano = grande("llaves_iguales", 0)
    analisis = analizar(plano, sin_prisa(0))
    assert (analisis.solucion.ganable, analisis.solucion.par, analisis.atrapa) == (None,) * 3
    assert (analisis.inalcanzables, analisis.inutiles) == (None, None)


def test_se_corte_donde_se_corte_lo_que_afirma_es_cierto():
    for semilla in range(100):
        plano = pequeno(semilla)
        entero = analizar(plano, sin_prisa())
        for estados in range(0, 40, 3):
            parcial = analizar(plano, sin_prisa(estados))
            for campo in ("atrapa", "trampa", "inalcanzables", "inutiles"):
                assert getattr(parcial, campo) in (None, getattr(entero, campo))
            assert parcial.solucion.ganable in (None, entero.solucion.ganable)
            assert parcial.solucion.par in (None, entero.solucion.par)


def test_pasado_el_tope_de_tiempo_conserva_lo_que_ya_demostro():
    segundos = iter(range(10**6))
    analisis = analizar(grande("viajante", 0), Presupuesto(10**6, 300, lambda: next(segundos)))
    assert (analisis.solucion.ganable, analisis.solucion.par) == (True, None)
    assert not analisis.completo


def test_con_el_inventario_lleno_de_trastos_manda_tirar_uno():
    puerta = {"usar": "llave", "habilita": {"ir": 1}}
    plano = plano_de([[*[{"agarrar": "trasto"}] * 15, {"agarrar": "llave"}, puerta], []])
    estado = empezar(plano)
    for id in range(1, 16):
        estado = jugar(plano, estado, Jugada("hacer", id)).estado
    recorrido = resolver(plano, estado, sin_prisa()).recorrido
    assert [jugada.verbo for jugada in recorrido.jugadas] == ["tirar"] + ["hacer"] * 4
    assert seguir(plano, estado, recorrido).fase == Fase.GANADA


def test_no_da_por_ganable_lo_que_exige_cargar_dieciseis_objetos_sin_vuelta():
    puerta = {"ir": 2}
    for _ in range(16):
        puerta = {"usar": "moneda", "habilita": puerta}
    plano = plano_de([[*[{"agarrar": "moneda"}] * 16, {"ir": 1}], [puerta], []])
    assert resolver(plano, empezar(plano), sin_prisa()).ganable is not True
