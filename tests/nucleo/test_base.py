import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from django.db import IntegrityError, connection

from entrenadores.models import Apunte, Intento
from nucleo import sql
from nucleo.base import Base
from nucleo.errores import ErrorDeJuego

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _sin_dejar_rastro(monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # `Base` sets it for the whole process.


def anotar(base, efectos, clave, error=None):
    sql.ejecutar(
        "INSERT INTO entrenadores_intento (clave, caduca) VALUES (%s, %s)", clave, sql.ahora()
    )
    base.tras_confirmar(lambda: efectos.append(clave))
    if error:
        raise error
    return clave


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
