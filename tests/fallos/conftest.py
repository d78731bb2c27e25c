"""`banco` runs a test on SQLite and on PostgreSQL. This folder's tests share its clusters."""

import pytest

from tests.fallos.banco import Banco


@pytest.fixture(scope="package")
def _con_sqlite():
    with Banco() as banco:
        yield banco


@pytest.fixture(scope="package")
def _con_postgres(postgres):
    with Banco(entorno={"DATABASE_URL": postgres.base_nueva()}) as banco:
        yield banco


def _prestar(banco):
    yield banco
    try:
        banco.sanar()
    finally:
        banco.auditar()


@pytest.fixture
def banco_sqlite(_con_sqlite):
    yield from _prestar(_con_sqlite)


@pytest.fixture
def banco_postgres(_con_postgres):
    yield from _prestar(_con_postgres)


@pytest.fixture(params=["sqlite", "postgres"])
def banco(request):
    return request.getfixturevalue(f"banco_{request.param}")
