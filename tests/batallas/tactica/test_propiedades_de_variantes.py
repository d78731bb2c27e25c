"""What holds in every battle of every variant, whatever the moves and the choices."""

import json
from functools import partial
from itertools import product
from random import Random

import orjson
import pytest

from batallas import reglamentos
from batallas.combate import Combate
from batallas.motor.estado import LADOS, Accion, Fase
from batallas.tactica.estado import ALINEACIONES
from batallas.tactica.lectura import estado_de
from batallas.variantes import ESPEJO, TACTICA, VARIANTES
from entrenadores.fichas import CONDICIONES, EFECTOS, ETAPAS, Efecto, FichaDeMovimiento
from entrenadores.reglas import Ejemplar
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import VistaConSucesos
from nucleo.mensajes.forma import desajuste
from nucleo.mensajes.mirar import VistaPublica
from nucleo.protocolo import ya_escrita
from tests.apoyo.combate import catalogo_de, especie

TIPOS = ("normal", "fuego", "electrico", "veneno", "tierra", "fantasma", "volador")
SEMILLAS = range(40)
en_todas = pytest.mark.parametrize("variante", VARIANTES.values(), ids=VARIANTES)


def efecto_al_azar(azar):
    clase = azar.choice(EFECTOS)
    probabilidad = azar.choice((10, 50, 100, 100))
    if clase == "condicion":
        return Efecto(clase, azar.choice(CONDICIONES), 0, probabilidad)
    if clase.startswith("etapa"):
        return Efecto(clase, azar.choice(ETAPAS), azar.choice((-6, -2, -1, 1, 2, 6)), probabilidad)
    return Efecto(clase, "", azar.randint(1, 100), probabilidad)


def movimiento_al_azar(azar, nombre):
    return FichaDeMovimiento(
        nombre,
        azar.choice(TIPOS),
        azar.choice((0, 1, 90, 150, 250)),
        azar.choice((50, 100, 100)),
        azar.choice((-1, 0, 0, 4)),
        tuple(efecto_al_azar(azar) for _ in range(azar.randrange(3))),
        azar.choice((None, None, 1, 3)),
    )


def empezar(variante, semilla):
    """Any mix of effects, including those that make no sense together."""
    azar = Random(semilla)
    especies = [
        especie(
            f"especie{n}",
            tipos=tuple(azar.sample(TIPOS, azar.randint(1, 2))),
            salud_base=azar.randint(1, 150),
            velocidad_base=azar.choice((1, 80, 80)),
            movimientos_tacticos=tuple(
                movimiento_al_azar(azar, f"mov{n}_{m}") for m in range(azar.randint(1, 4))
            ),
        )
        for n in range(8)
    ]
    tabla = {a: {d: azar.choice((0.5, 1.0, 2.0)) for d in TIPOS} for a in TIPOS}
    uno, otro = (
        [Ejemplar.de(azar.choice(especies), azar.randint(1, 50), id) for id in ids]
        for ids in ((11, 12, 13), (0, 0, 0))
    )
    instantanea = variante.preparar(catalogo_de(*especies, tabla=tabla), uno, otro, azar)
    return Combate(instantanea, str(semilla))


def jugar(combate):
    """Stops at each open turn, and at the end."""
    azar = Random(combate.semilla)
    while not combate.desenlace:
        yield combate.estado
        for lado in combate.pendientes():
            linea = azar.choice(combate.vista(lado)["acciones"])
            combate.elegir(lado, Accion.TIEMPO_AGOTADO if azar.random() < 0.05 else linea)
    yield combate.estado


@en_todas
def test_toda_batalla_termina_con_la_salud_que_cuentan_sus_sucesos(variante):
    for semilla in SEMILLAS:
        combate, antes = empezar(variante, semilla), None
        for estado in jugar(combate):
            assert estado.turno <= (106 if variante.tactica else 301)
            for lado, equipo in enumerate(estado.instantanea.equipos):
                pares = zip(estado.salud[lado], equipo, strict=True)
                assert all(0 <= salud <= pokemon.salud_maxima for salud, pokemon in pares)
                if antes and antes.fase is not Fase.EQUIPO:
                    assert estado.salud[lado] == salud_contada(combate, antes, estado, lado)
            antes = estado
        assert estado.desenlace


def salud_contada(combate, antes, despues, lado):
    salud, mio = list(antes.salud[lado]), combate.presentador.jugadores[lado]
    puesto = despues.activos[lado]
    if not all(despues.salud[lado]) and despues.salud[lado].count(0) > salud.count(0):
        puesto = next(n for n, queda in enumerate(salud) if queda and not despues.salud[lado][n])
    for suceso in combate.sucesos:
        if suceso["suceso"] == "ataque" and suceso["jugador"] != mio:
            salud[puesto] = max(0, salud[puesto] - suceso["dano"])
        elif suceso["suceso"] == "salud" and suceso["jugador"] == mio:
            assert salud[puesto] > 0
            salud[puesto] += suceso["cambio"]
    return tuple(salud)


@en_todas
def test_se_acepta_justo_lo_que_ofrece_la_vista(variante):
    for semilla in SEMILLAS[:6]:
        combate = empezar(variante, semilla)
        for estado in jugar(combate):
            for lado in LADOS if not estado.desenlace else ():
                lineas, legales = combate.vista(lado)["acciones"], list(estado.acciones(lado))
                assert bool(lineas) == (lado in combate.pendientes())
                assert [combate.leer(lado, linea) for linea in lineas] == legales
                for linea in ("pasar", "elegir 1,2,3", "ataque 1", "ataque 4", "cambiar 2"):
                    assert leer_o_nada(combate, lado, linea) in [None, *legales]


def leer_o_nada(combate, lado, linea):
    try:
        return combate.leer(lado, linea)
    except ErrorDeJuego:
        return None


@en_todas
def test_lo_guardado_repite_la_batalla_y_la_retoma_en_cualquier_fase(variante):
    for semilla in SEMILLAS[:15]:
        combate = empezar(variante, semilla)
        guardada = combate.reglamento.escribir(combate.estado.instantanea)
        pasos = list(jugar(combate))
        leida = reglamentos.leer_instantanea(guardada)
        assert [e for e, _ in reglamentos.repetir(leida, combate.semilla, combate.jugadas)] == pasos
        for estado in [paso for paso in pasos if paso.fase is not Fase.ACCION]:
            previas = combate.jugadas[: 2 * (estado.turno - 1)]
            retomada = reglamentos.reconstruir(leida, combate.semilla, previas)
            assert retomada.estado == estado
            esperan = [eleccion is Accion.ESPERAR for eleccion in retomada.elecciones]
            assert esperan == [not estado.acciones(lado) for lado in LADOS]


@en_todas
def test_cada_vista_tiene_justo_la_forma_de_su_tipo(variante):
    for semilla in SEMILLAS[:2]:
        combate = empezar(variante, semilla)
        for estado in jugar(combate):
            vista, publica = combate.vista(0), combate.presentador.vista_publica(estado)
            assert desajuste(json.loads(json.dumps(vista)), VistaConSucesos, exacto=True) is None
            assert desajuste(publica, VistaPublica, exacto=True) is None


def test_nadie_distingue_dos_elecciones_hasta_que_entra_el_que_cambia():
    azar = Random(0)
    for semilla in SEMILLAS:
        uno, otro = empezar(ESPEJO, semilla), empezar(ESPEJO, semilla)
        # The same lead and the same second, in another place, with a different third.
        for combate, puestos in ((uno, (2, 0, 5)), (otro, (2, 4, 0))):
            combate.elegir(1, ALINEACIONES[puestos])
            assert combate.vista(0) == empezar(ESPEJO, semilla).vista(0)
            combate.elegir(0, "elegir 1,2,3")
        while not uno.desenlace:
            assert uno.vista(0) == otro.vista(0)
            publicas = [c.presentador.vista_publica(c.estado) for c in (uno, otro)]
            assert publicas[0] == publicas[1]
            lineas = {lado: uno.vista(lado)["acciones"] for lado in uno.pendientes()}
            lineas = {n: [x for x in suyas if x != "cambiar #6"] for n, suyas in lineas.items()}
            if not all(lineas.values()) or uno.estado.jugados == 99:
                break
            for lado, suyas in lineas.items():
                linea = azar.choice(suyas)
                uno.elegir(lado, linea)
                otro.elegir(lado, linea)


@pytest.mark.parametrize("variante", [TACTICA, ESPEJO], ids=["tactica", "espejo"])
def test_una_vista_tactica_basta_para_rehacer_el_estado(variante):
    for semilla in SEMILLAS[:10]:
        combate = empezar(variante, semilla)
        for estado in jugar(combate):
            ocultos = [pokemon.id for pokemon in estado.instantanea.equipos[1]]
            leido = estado_de(combate.vista(0), ocultos)
            assert [resumen(leido, lado) for lado in LADOS] == [resumen(estado, n) for n in LADOS]


def resumen(estado, lado):
    equipo = estado.instantanea.equipos[lado]
    miembros = set(zip(equipo, estado.salud[lado], estado.marcas[lado], strict=True))
    activo = estado.activo(lado) if equipo else None
    fase = estado.turno, estado.fase, estado.jugados, estado.instantanea.tabla
    return miembros, activo, estado.etapas[lado], estado.protegieron[lado], fase


@en_todas
def test_lo_que_recuerda_un_presentador_no_cambia_ninguna_vista(variante):
    for semilla in SEMILLAS[:12]:
        combate = empezar(variante, semilla)
        nuevo = partial(combate.reglamento.presentador, combate.estado.instantanea, ("uno", "otro"))
        del_servidor = nuevo(ya_escrita)
        for estado, lado in product(jugar(combate), LADOS):
            enviada = orjson.dumps(del_servidor.vista(estado, lado))
            assert orjson.loads(enviada) == nuevo().vista(estado, lado)
