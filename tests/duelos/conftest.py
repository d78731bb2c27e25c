import itertools
from datetime import UTC, datetime, timedelta

import pytest

from duelos import partidas
from tests.duelos.apoyo import Jugador, cargar_duelos


class Reloj:
    """The server's clock, which moves only when a test says so."""

    def __init__(self):
        self.ahora = datetime(2030, 1, 1, tzinfo=UTC)

    def pasar(self, segundos):
        self.ahora += timedelta(seconds=segundos)


@pytest.fixture
def reloj(monkeypatch):
    """It also fixes the dice."""
    reloj, semillas = Reloj(), itertools.count()
    monkeypatch.setattr(partidas, "ahora", lambda: reloj.ahora)
    monkeypatch.setattr(partidas, "nueva_semilla", lambda: f"semilla-{next(semillas)}")
    return reloj


@pytest.fixture
def contenido(catalogo, reloj):
    cargar_duelos()


@pytest.fixture
def ana(contenido):
    return Jugador("ana")
