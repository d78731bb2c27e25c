import itertools
from datetime import UTC, datetime, timedelta

import pytest

from duelos import partidas
from tests.apoyo.navegador import ESCRITORIO
from tests.duelos.apoyo import Jugador, cargar_duelos
from tests.duelos.piloto import Piloto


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
def contenido(db, reloj):
    cargar_duelos()


@pytest.fixture
def ana(contenido):
    return Jugador("ana")


@pytest.fixture
def pilotar(live_server, transactional_db, contenido, abrir_pagina):
    """Opens the game in Chromium, before signing in."""

    def pilotar(tamano=ESCRITORIO, **opciones):
        pagina = abrir_pagina(tamano, **opciones)
        return Piloto(pagina, live_server.url, tactil=tamano.get("has_touch", False))

    return pilotar
