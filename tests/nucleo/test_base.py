import asyncio
import gc
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from django.db import IntegrityError, OperationalError, connection

from entrenadores.models import Apunte, Intento
from nucleo import base as modulo
from nucleo import sql
from nucleo.base import Base
from nucleo.errores import ErrorDeJuego

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _sin_dejar_rastro(monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # `Base` sets it for the whole process.


def insertar(clave, error=None):
    sql.ejecutar(
        "INSERT INTO entrenadores_intento (clave, caduca) VALUES (%s, %s)", clave, sql.ahora()
    )
    if error:
        raise error
    return clave


def anotar(base, efectos, clave, error=None):
    base.tras_confirmar(lambda: efectos.append(clave))
    return insertar(clave, error)


async def base_abierta():
    """Plain work takes its short cut only once the connection is open."""
    base = Base()
    await base.escribir(lambda: None)
    return base


def llanos(base, *trabajos):
    return asyncio.gather(*(base.escribir(t, llano=True) for t in trabajos), return_exceptions=True)


def guardadas():
    return sorted(Intento.objects.values_list("clave", flat=True))


def test_un_trabajo_que_falla_se_deshace_solo_y_sin_efectos():
    async def probar():
        base, efectos, rechazo = Base(), [], ErrorDeJuego("x", "no")
        trabajos = [
            partial(anotar, base, efectos, "a"),
            partial(anotar, base, efectos, "b", rechazo),
            # Its foreign key is checked only at the commit, which it spoils for the whole batch.
            lambda: Apunte.objects.create(entrenador_id=404, cantidad=1, motivo="x"),
            partial(anotar, base, efectos, "c"),
        ]
        a, b, huerfano, c = await asyncio.gather(
            *map(base.escribir, trabajos), return_exceptions=True
        )
        assert (a, b, type(huerfano), c) == ("a", rechazo, IntegrityError, "c")
        assert efectos == ["a", "c"]

    asyncio.run(probar())
    assert guardadas() == ["a", "c"]


def test_con_la_base_ocupada_el_bucle_sigue_y_nada_se_da_por_hecho():
    async def probar(otro):
        base, efectos = Base(), []
        otro.execute("BEGIN IMMEDIATE")
        escritura = base.escribir(partial(anotar, base, efectos, "a"))
        for _ in range(20):
            await asyncio.sleep(0.001)
        assert await base.consultar(guardadas) == await base.leer(guardadas) == []
        assert not escritura.done() and not efectos
        otro.execute("ROLLBACK")
        assert await escritura == "a"

    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as otro:
        asyncio.run(probar(otro))
    assert guardadas() == ["a"]


def test_solo_un_lote_todo_llano_se_salta_la_transaccion_de_django():
    def donde():
        return connection.connection.in_transaction, connection.in_atomic_block

    async def probar():
        base = await base_abierta()
        assert await llanos(base, donde, donde) == [(True, False)] * 2
        mezcla = [base.escribir(donde, llano=True), base.escribir(donde)]
        assert await asyncio.gather(*mezcla) == [(True, True)] * 2

    asyncio.run(probar())


def test_un_trabajo_llano_que_falla_se_deshace_solo():
    def sin_dueno():  # Refused only at the commit.
        sql.ejecutar(
            "INSERT INTO entrenadores_recibo (entrenador_id, unica, respuesta, fecha)"
            " VALUES (404, 'x', '{}', %s)",
            sql.ahora(),
        )

    async def probar():
        base, fallo = await base_abierta(), RuntimeError()
        assert await llanos(base, partial(insertar, "solo", fallo)) == [fallo]
        assert [type(error) for error in await llanos(base, sin_dueno)] == [IntegrityError]
        a, b, huerfano, c = await llanos(
            base,
            partial(insertar, "a"),
            partial(insertar, "b", fallo),
            sin_dueno,
            partial(insertar, "c"),
        )
        assert (a, b, type(huerfano), c) == ("a", fallo, IntegrityError, "c")

    asyncio.run(probar())
    assert guardadas() == ["a", "c"]


def test_una_averia_deshace_todo_el_lote_llano_y_el_siguiente_entra():
    async def probar():
        base, averia = await base_abierta(), OperationalError()
        lote = llanos(base, partial(insertar, "a"), partial(insertar, "b", averia))
        assert await lote == [averia] * 2
        for clave in "cd":
            assert await llanos(base, partial(insertar, clave)) == [clave]

    asyncio.run(probar())
    assert guardadas() == ["c", "d"]


def test_un_trabajo_llano_espera_a_que_la_base_quede_libre():
    async def probar(otro):
        base = await base_abierta()
        otro.execute("BEGIN IMMEDIATE")
        escritura = base.escribir(partial(insertar, "a"), llano=True)
        for _ in range(20):
            await asyncio.sleep(0.001)
        assert not escritura.done()
        otro.execute("ROLLBACK")
        assert await escritura == "a"
        assert otro.execute("SELECT clave FROM entrenadores_intento").fetchall() == [("a",)]

    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as otro:
        asyncio.run(probar(otro))


def test_lo_confirmado_llega_a_su_destino_antes_del_lote_siguiente():
    """Even when there is always more to write, and the way out takes several passes of the loop."""

    async def probar():
        base, sucesos, siguientes = await base_abierta(), [], []

        def primero():
            siguientes.append(base.escribir(partial(sucesos.append, "otro lote")))

        await base.escribir(primero)
        for _ in range(5):
            await asyncio.sleep(0)
        sucesos.append("entregado")
        await siguientes[0]
        assert sucesos == ["entregado", "otro lote"]

    asyncio.run(probar())


@pytest.mark.parametrize("llano", [False, True])
def test_esperar_a_la_base_no_deja_basura_y_tiene_un_limite(llano, monkeypatch):
    def averias_en_memoria():
        return sum(type(objeto) is OperationalError for objeto in gc.get_objects())

    async def probar(otro):
        base = await base_abierta()
        otro.execute("BEGIN IMMEDIATE")
        gc.collect()
        antes = averias_en_memoria()
        escritura = base.escribir(partial(insertar, "a"), llano=llano)
        for _ in range(5):
            await asyncio.sleep(0.001)
        assert averias_en_memoria() <= antes
        otro.execute("ROLLBACK")
        await escritura

        monkeypatch.setattr(modulo, "_ESPERA_SI_OCUPADA", 0.01)
        otro.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            await base.escribir(partial(insertar, "b"), llano=llano)

    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as otro:
        asyncio.run(probar(otro))
    assert guardadas() == ["a"]
