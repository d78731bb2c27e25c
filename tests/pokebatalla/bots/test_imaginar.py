"""What a bot can imagine from its view, and the sketch that `dificil` imagines with."""

import json
import re
from random import Random

import pytest

from batallas.bots.lineas import elegir_linea
from batallas.bots.tactico.boceto import jugar_turno
from batallas.bots.tactico.busqueda import luchadores
from batallas.bots.tactico.instinto import Cruces
from batallas.motor.estado import ATAQUES, Fase
from batallas.tactica.azar import tirar_con
from batallas.tactica.turno import resolver_turno
from batallas.variantes import VARIANTES
from pokebatalla.bots import imaginar, normal
from pokebatalla.bots.catalogo import leer_catalogo
from taller.partidas import Reglas
from tests.apoyo.bots import EJEMPLOS, escribir_bot


def posiciones(variante, batallas):
    """Every open turn of battles that are played at random."""
    reglas, azar = Reglas(variante, 7, leer_catalogo()), Random(7)
    for numero in range(batallas):
        combate = reglas.combate(2 * numero, ("ana", "luis"))
        while combate.pendientes():
            yield combate
            for lado in combate.pendientes():
                combate.elegir(lado, elegir_linea("facil", combate.vista(lado), azar))


@pytest.mark.parametrize("variante", VARIANTES)
def test_lo_imaginado_empieza_en_la_vista_y_se_juega_hasta_el_final(variante):
    for n, combate in enumerate(posiciones(variante, 2)):
        vista = json.loads(json.dumps(combate.vista(n % 2)))
        batalla = comienzo = imaginar(vista, n)
        assert batalla.vista == vista | {"sucesos": []}
        assert batalla.acciones == vista["acciones"]
        if n % 8 < 2:
            while batalla.resultado is None:
                batalla = batalla.jugar(normal(batalla.vista), normal(batalla.vista_del_rival))
            mia, suya = batalla.salud
            assert (suya if batalla.resultado == "victoria" else mia) == 0
            assert batalla.acciones == batalla.vista["acciones"] == []
            assert comienzo.vista == vista | {"sucesos": []}


def test_la_semilla_decide_lo_oculto_y_los_dados():
    vista = next(c for c in posiciones("espejo", 1) if c.estado.turno == 2).vista(0)

    def futuro(semilla):
        batalla = imaginar(vista, semilla)
        return batalla.jugar(normal(vista), normal(batalla.vista_del_rival))

    assert futuro(1).vista == futuro(1).vista
    assert len({futuro(semilla).salud for semilla in range(20)}) > 5
    ocultos = {p["id"] for n in range(20) for p in futuro(n).vista_del_rival["propio"]["equipo"]}
    assert ocultos == {1, 2, 3, 4, 5, 6}


def test_dos_equipos_imaginados_desde_la_misma_eleccion_no_se_mezclan():
    batalla = imaginar(next(posiciones("espejo", 1)).vista(0))
    for linea, ids in (("elegir 1,2,3", [1, 2, 3]), ("elegir 6,5,4", [6, 5, 4])):
        assert [p["id"] for p in batalla.jugar(linea, linea).vista["propio"]["equipo"]] == ids
    with pytest.raises(ValueError, match="Elige una de acciones_del_rival"):
        batalla.jugar("elegir 1,2,3", "pasar")


def test_el_boceto_de_dificil_da_lo_que_las_reglas_con_los_mismos_dados():
    azar, comparados = Random(1), 0
    for combate in posiciones("tactica", 40):
        estado = combate.estado
        if estado.fase is not Fase.ACCION:
            continue
        ataques = [azar.choice([a for a in estado.acciones(n) if a in ATAQUES]) for n in (0, 1)]
        dados, cruces = tirar_con(azar), Cruces(estado.instantanea.tabla)
        real, _ = resolver_turno(estado, tuple(ataques), dados)
        if real.fase is not Fase.ACCION or real.desenlace:
            continue  # The sketch does not round, so it may differ on a faint.
        uno, otro = (luchadores(estado, n)[estado.activos[n]] for n in (0, 1))
        mio = cruces[uno, otro].golpes[ataques[0].movimiento]
        jugar_turno(uno, mio, otro, cruces[otro, uno].golpes[ataques[1].movimiento], dados)
        for lado, luchador in enumerate((uno, otro)):
            marcas = real.marcas[lado][real.activos[lado]]
            assert luchador.salud == pytest.approx(real.salud[lado][real.activos[lado]], abs=10)
            assert (luchador.condicion, luchador.gastados) == (marcas.condicion, marcas.gastados)
            assert (luchador.etapas, luchador.protegio) == (
                real.etapas[lado],
                real.protegieron[lado],
            )
        comparados += 1
    assert comparados > 1000


def test_cada_ejemplo_juega_en_la_caja_igual_que_fuera(jugar_bot):
    ejemplos = sorted(EJEMPLOS.rglob("*.py"))
    assert len(ejemplos) == 6
    for variante in ("espejo", "tactica"):
        for ruta in map(str, ejemplos):
            [partida] = jugar_bot(ruta, cuantas=1, variante=variante)
            assert partida.falta is None, str(partida.falta)
            assert [partida] == jugar_bot(
                ruta, cuantas=1, variante=variante, confiar=True, segundos=60
            )


def test_los_ejemplos_del_manual_funcionan(jugar_bot, tmp_path):
    manual = (EJEMPLOS.parent / "docs" / "bots.md").read_text(encoding="utf-8")
    *bots, aprendizaje = re.findall(r"```python\n(.+?)```", manual, re.S)
    pareja = [escribir_bot(tmp_path, bot, f"b{n}") for n, bot in enumerate(bots)]
    for variante in VARIANTES:
        [partida] = jugar_bot(*pareja, cuantas=1, variante=variante)
        assert partida.falta is None, str(partida.falta)
    exec(aprendizaje, nombres := {})
    assert all(nombres["terminados"].values())
