import asyncio
import gc
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone
from functools import partial

import pytest
from django.db import IntegrityError, OperationalError, connection

from entrenadores.models import Apunte, Intento
from nucleo.bd import cola as modulo
from nucleo.bd import paso, sql
from nucleo.bd.cola import ColaDeEscritura
from nucleo.bd.postgres import Postgres
from nucleo.carril import SOLICITANTE, Solicitante
from nucleo.errores import ErrorDeJuego
from tests.apoyo.cluster import ESPERA

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _sin_dejar_rastro(monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # The queue leaves it set.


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
    """With its connection open, as it is after a node's first write."""
    base = ColaDeEscritura()
    await base.escribir(lambda: None)
    return base


def en_un_lote(base, *trabajos):
    return asyncio.gather(*(base.escribir(t) for t in trabajos), return_exceptions=True)


def guardadas():
    return sorted(Intento.objects.values_list("clave", flat=True))


def test_un_trabajo_que_falla_se_deshace_solo_y_sin_efectos():
    async def probar():
        base, efectos, rechazo = ColaDeEscritura(), [], ErrorDeJuego("x", "no")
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
        base, efectos = ColaDeEscritura(), []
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


def test_una_averia_deshace_todo_el_lote_y_el_siguiente_entra():
    async def probar():
        base, averia = await base_abierta(), OperationalError()
        lote = en_un_lote(base, partial(insertar, "a"), partial(insertar, "b", averia))
        assert await lote == [averia] * 2
        for clave in "cd":
            assert await en_un_lote(base, partial(insertar, clave)) == [clave]

    asyncio.run(probar())
    assert guardadas() == ["c", "d"]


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


def test_esperar_a_la_base_no_deja_basura_y_tiene_un_limite(monkeypatch):
    def averias_en_memoria():
        return sum(type(objeto) is OperationalError for objeto in gc.get_objects())

    async def probar(otro):
        base = await base_abierta()
        otro.execute("BEGIN IMMEDIATE")
        gc.collect()
        antes = averias_en_memoria()
        escritura = base.escribir(partial(insertar, "a"))
        for _ in range(5):
            await asyncio.sleep(0.001)
        assert averias_en_memoria() <= antes
        otro.execute("ROLLBACK")
        await escritura

        monkeypatch.setattr(modulo, "_ESPERA_SI_OCUPADA", 0.01)
        otro.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            await base.escribir(partial(insertar, "b"))

    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as otro:
        asyncio.run(probar(otro))
    assert guardadas() == ["a"]


@pytest.mark.parametrize("leer", [guardadas, partial(sql.filas, "SELECT 1 WHERE 0")])
def test_los_hilos_no_empiezan_una_sentencia_mientras_el_bucle_confirma(monkeypatch, leer):
    monkeypatch.setattr(paso, "_ESPERA_MAXIMA", ESPERA)

    async def probar(hilo):
        def confirmar():
            lectura = hilo.submit(leer)
            return lectura, wait([lectura], timeout=0.05).done

        return await ColaDeEscritura().escribir(confirmar)

    with ThreadPoolExecutor(1) as hilo:
        hilo.submit(guardadas).result()  # Its connection is open.
        lectura, terminadas = asyncio.run(probar(hilo))
        assert not terminadas
        assert lectura.result() == []
        hilo.submit(sql.cerrar)


def test_los_bots_que_piensan_no_dejan_al_juego_sin_lectores():
    async def probar():
        base, leido = ColaDeEscritura(), threading.Event()
        jugadas = [base.pensar(partial(leido.wait, ESPERA / 10)) for _ in range(10)]
        await base.leer(leido.set)
        assert all(await asyncio.gather(*jugadas))

    asyncio.run(probar())


def test_en_postgresql_quien_escribe_sin_parar_no_retrasa_al_juego_ni_a_los_demas(monkeypatch):
    monkeypatch.setattr("nucleo.bd.postgres._ESCRITORES_COMPARTIDOS", 1)
    monkeypatch.setattr(Postgres, "_confirmar", lambda _, funcion, de: (funcion(), []))
    jugado, orden = threading.Event(), []

    async def probar():
        base = Postgres(asyncio.get_running_loop())

        def escribir(quien):
            SOLICITANTE.set(Solicitante(quien))
            return base.escribir(lambda: jugado.wait(ESPERA) and orden.append(quien), [1], False)

        escrituras = [*map(escribir, ["ansioso"] * 20), escribir("discreta")]
        SOLICITANTE.set(None)
        await asyncio.sleep(0)
        await base.escribir(jugado.set, [2], False)
        await asyncio.gather(*escrituras)

    asyncio.run(probar())
    assert orden == ["ansioso", "discreta", *["ansioso"] * 19]


@pytest.mark.parametrize("zona", [UTC, timezone(timedelta(hours=-5))])
@pytest.mark.parametrize("microsegundos", [0, 120])
def test_el_sql_llano_guarda_las_fechas_como_el_orm(zona, microsegundos):
    momento = datetime(2026, 12, 31, 22, 0, 0, microsegundos, zona)
    assert sql.guardable(momento) == connection.ops.adapt_datetimefield_value(momento)
