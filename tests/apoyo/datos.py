"""The shipped catalogue and shop, as plain values or loaded into the test database."""

import json
from functools import cache

import pytest

from entrenadores.fichas import Catalogo, FichaDeEspecie, FichaDeMovimiento
from pokebatalla.carpeta import CATALOGO

_ESTADISTICAS = ("salud_base", "ataque_base", "defensa_base", "velocidad_base")


def de_serie(nombre):
    """A fresh copy of a shipped file's document."""
    return json.loads((CATALOGO / nombre).read_bytes())


@cache
def leer_catalogo():
    """For code that cannot take a fixture, like a hypothesis strategy. Ids are Pokédex numbers."""
    documento = de_serie("pokemon.dat")
    movimientos = {m["nombre"]: FichaDeMovimiento(**m) for m in documento["movimientos"]}
    especies = {
        e["especie"]: FichaDeEspecie(
            id=e["numero"],
            numero=e["numero"],
            nombre=e["especie"],
            tipos=tuple(e["tipos"]),
            rareza=e["rareza"],
            movimientos=tuple(movimientos[nombre] for nombre in e["movimientos"]),
            evolucion_a=e["evolucion_a"],
            nivel_evolucion=e["nivel_evolucion"],
            **{campo: e[campo] for campo in _ESTADISTICAS},
        )
        for e in documento["especies"]
    }
    return Catalogo(especies, documento["tipos"])


def cargar_catalogo():
    """Fill an empty database with the catalogue and the shop, and return the catalogue."""
    from entrenadores.catalogo import vigente
    from entrenadores.models import Aprendizaje, Efectividad, Especie, Movimiento
    from nucleo import sql
    from sobres.models import TipoDeSobre

    puro = leer_catalogo()
    with sql.transaccion():
        movimientos = {m["nombre"]: Movimiento(**m) for m in de_serie("pokemon.dat")["movimientos"]}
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
        Aprendizaje.objects.bulk_create(
            Aprendizaje(especie_id=especies[e.nombre].pk, movimiento_id=movimientos[m.nombre].pk)
            for e in puro.especies.values()
            for m in e.movimientos
        )
        Efectividad.objects.bulk_create(
            Efectividad(ataca=ataca, defiende=defiende, factor=factor)
            for ataca, fila in puro.tabla.items()
            for defiende, factor in fila.items()
        )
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
