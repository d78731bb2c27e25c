"""The shipped catalogue and shop, as plain values or loaded into the test database."""

import json

import pytest

from entrenadores.catalogo import vigente
from entrenadores.models import Aprendizaje, AprendizajeTactico, Efectividad, Especie, Movimiento
from nucleo.bd import sql
from pokebatalla.bots.catalogo import leer_catalogo
from pokebatalla.carpeta import CATALOGO
from sobres.models import TipoDeSobre

_ESTADISTICAS = ("salud_base", "ataque_base", "defensa_base", "velocidad_base")
_TABLAS = [
    modelo._meta.db_table
    for modelo in (Movimiento, Especie, Aprendizaje, AprendizajeTactico, Efectividad)
]
_FILAS = {}


def de_serie(nombre):
    """A fresh copy of a shipped file's document."""
    return json.loads((CATALOGO / nombre).read_bytes())


def _crear_el_catalogo():
    puro = leer_catalogo()
    documento = de_serie("pokemon.dat")
    movimientos = {
        m["nombre"]: Movimiento(**{"poder": 0, **m})
        for m in documento["movimientos"] + documento["movimientos_de_apoyo"]
    }
    Movimiento.objects.bulk_create(movimientos.values())
    especies = {
        e.nombre: Especie(
            numero=e.numero,
            nombre=e.nombre,
            tipo1=e.tipos[0],
            tipo2="".join(e.tipos[1:]),
            rareza=e.rareza,
            nivel_evolucion=e.nivel_evolucion,
            **{campo: getattr(e, campo) for campo in _ESTADISTICAS},
        )
        for e in puro.especies.values()
    }
    Especie.objects.bulk_create(especies.values())
    sql.ejecutar_varias(
        "UPDATE entrenadores_especie SET evolucion_a_id = %s WHERE id = %s",
        [
            (especies[e.evolucion_a].pk, especies[e.nombre].pk)
            for e in puro.especies.values()
            if e.evolucion_a
        ],
    )
    juegos = {Aprendizaje: "movimientos", AprendizajeTactico: "movimientos_tacticos"}
    for modelo, juego in juegos.items():
        modelo.objects.bulk_create(
            modelo(especie_id=especies[e["especie"]].pk, movimiento_id=movimientos[nombre].pk)
            for e in documento["especies"]
            for nombre in e[juego]
        )
    Efectividad.objects.bulk_create(
        Efectividad(ataca=ataca, defiende=defiende, factor=factor)
        for ataca, fila in puro.tabla.items()
        for defiende, factor in fila.items()
    )


def cargar_catalogo():
    """Fill an empty database with the catalogue and the shop, and return the catalogue."""
    with sql.transaccion():
        if not _FILAS:
            _crear_el_catalogo()
            _FILAS.update({t: sql.filas(f"SELECT * FROM {t}") for t in _TABLAS})
        else:  # Hundreds of tests start here, and the ORM is several times slower.
            for tabla, filas in _FILAS.items():
                sql.ejecutar_varias(f"INSERT INTO {tabla} VALUES ({sql.huecos(filas[0])})", filas)
        for sobre in de_serie("tienda.dat")["sobres"]:
            probabilidades = sobre.pop("probabilidades")
            TipoDeSobre.objects.update_or_create(
                tipo=sobre.pop("tipo"), defaults={**sobre, **probabilidades, "en_venta": True}
            )
    return vigente()


@pytest.fixture
def catalogo(db):
    """Works with `transactional_db` and `live_server` too."""
    return cargar_catalogo()


@pytest.fixture(scope="session")
def catalogo_puro():
    return leer_catalogo()
