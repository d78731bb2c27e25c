"""Made-up species, Pokémon and battles, for tests of the pure rules."""

from dataclasses import replace

from hypothesis import strategies as st

from batallas.motor import registro
from batallas.motor.azar import tirar
from batallas.motor.estado import LADOS, Estado
from batallas.motor.turno import resolver_turno
from entrenadores.fichas import FACTORES, Catalogo, FichaDeEspecie, FichaDeMovimiento
from entrenadores.reglas import NIVEL_MAXIMO, Ejemplar

GOLPE = FichaDeMovimiento("golpe", "lucha", 50)
_BASE = FichaDeEspecie(0, None, "", ("normal",), 70, 80, 80, 80, "comun", (GOLPE,), None, None)
_TIPOS = ("normal", "fuego", "agua", "planta", "roca")


def especie(nombre, **campos):
    return replace(_BASE, nombre=nombre, **campos)


def catalogo_de(*especies, tabla=None):
    return Catalogo({e.nombre: e for e in especies}, tabla or {})


def pokemon(nombre="comodin", **campos):
    """Level 10, with 100 in every statistic. `GOLPE` between two of them has a base damage of 8."""
    return replace(Ejemplar.de(especie(nombre), 10), **campos)


def trio(prefijo, **campos):
    return [pokemon(f"{prefijo}{puesto}", **campos) for puesto in (1, 2, 3)]


def empezar(uno, otro, tabla=None):
    return Estado.inicial(registro.fotografiar(uno, otro, tabla or {}))


def jugar(estado, semilla, elegir):
    """Plays to the end with `elegir(estado, lado)`. Gives every step, and the stored log."""
    pasos, jugadas = [(estado, [])], ""
    while estado.desenlace is None:
        acciones = tuple(elegir(estado, lado) for lado in LADOS)
        jugadas = registro.anotar(jugadas, estado.turno, acciones)
        estado, sucesos = resolver_turno(estado, acciones, tirar(semilla, estado.turno))
        pasos.append((estado, sucesos))
    return pasos, jugadas


tipos = st.sampled_from(_TIPOS)
estadisticas = st.integers(20, 150) | st.integers(1, 999)
niveles = st.integers(1, NIVEL_MAXIMO)
tablas = st.dictionaries(tipos, st.dictionaries(tipos, st.sampled_from(FACTORES)))


def especies(nombre):
    """Anything that the admin accepts. Its moves are named after it, so that a leak shows."""
    movimiento = st.builds(FichaDeMovimiento, st.just(f"golpe_de_{nombre}"), tipos, estadisticas)
    return st.builds(
        especie,
        st.just(nombre),
        tipos=st.lists(tipos, min_size=1, max_size=2, unique=True).map(tuple),
        salud_base=estadisticas,
        ataque_base=estadisticas,
        defensa_base=estadisticas,
        velocidad_base=st.just(80) | estadisticas,
        movimientos=st.lists(movimiento, min_size=1, max_size=4).map(tuple),
    )


def equipos(prefijo):
    return st.tuples(
        *(st.builds(Ejemplar.de, especies(f"{prefijo}{n}"), niveles, st.just(n)) for n in (1, 2, 3))
    )


comienzos = st.builds(empezar, equipos("rojo"), equipos("azul"), tablas)
