"""Lower bounds on the moves left. Each is exact in a maze where taking and using cost no step.

In both, a goal is a room and the uses made by then, and only `puertas` are in play.
"""

from functools import cache

from laberintos.solucionador.modelo import Modelo, Pieza, bits, union
from laberintos.solucionador.presupuesto import Presupuesto
from laberintos.solucionador.tabla import Tabla

# Any further marks count as already collected, which keeps a bound a bound.
MARCAS = 16
Metas = set[tuple[int, int]]


def por_llaves(
    modelo: Modelo, puertas: list[Pieza], unidades: int, metas: Metas, presupuesto: Presupuesto
) -> Tabla:
    """The marks are the units seen: the walk to fetch the keys."""
    hitos = modelo.hitos.unidades
    hondas = sorted(bits(unidades & ~modelo.en_mano), key=lambda u: -hitos[u].bit_count())
    regaladas = modelo.en_mano | union(1 << unidad for unidad in hondas[MARCAS:])
    tabla = Tabla(hondas[:MARCAS], presupuesto)

    @cache
    def haber(objeto: int) -> list[int]:
        return tabla.contar(c for u, c in tabla.con.items() if modelo.unidades_de[objeto] >> u & 1)

    @cache
    def bastan(objeto: int, usos: int) -> int:
        """Enough of one item for `usos`, and for the locks that hid the units seen."""
        debe = tabla.contar(
            union(con for unidad, con in tabla.con.items() if hitos[unidad] >> uso & 1)
            for uso in bits(modelo.usos_de[objeto] & ~usos)
        )
        faltan = usos.bit_count() - (modelo.unidades_de[objeto] & regaladas).bit_count()
        permiso = tabla.todos
        for precisas, deudores in enumerate([tabla.todos, *debe], faltan):
            if precisas > 0:
                solventes = haber(objeto)[precisas - 1] if precisas <= len(haber(objeto)) else 0
                permiso &= solventes | tabla.todos ^ deudores
        return permiso

    def permiten(usos: int) -> int:
        permiso = tabla.todos
        for objeto in {modelo.usos[uso].objeto for uso in bits(usos)}:
            permiso &= bastan(objeto, usos & modelo.usos_de[objeto])
        return permiso

    piezas = {marca: modelo.unidades[marca] for marca in tabla.con}
    tabla.medir(
        ((sala, permiten(usos)) for sala, usos in metas),
        ((p.sala, p.destino, permiten(_previos(modelo, p))) for p in puertas),
        ((p.sala, marca, permiten(_previos(modelo, p))) for marca, p in piezas.items()),
    )
    return tabla


def por_usos(
    modelo: Modelo, puertas: list[Pieza], usos: int, metas: Metas, presupuesto: Presupuesto
) -> Tabla:
    """The marks are the uses made: the walk round the locks that a trap wastes its keys on."""
    tabla = Tabla(list(bits(usos))[:MARCAS], presupuesto)

    def permiten(exigidos: int) -> int:
        permiso = tabla.todos
        for uso in bits(exigidos):
            permiso &= tabla.con.get(uso, permiso)
        return permiso

    tabla.medir(
        ((sala, permiten(exigidos)) for sala, exigidos in metas),
        ((p.sala, p.destino, permiten(_previos(modelo, p))) for p in puertas),
        ((modelo.usos[marca].sala, marca, tabla.todos) for marca in tabla.con),
    )
    return tabla


def _previos(modelo: Modelo, pieza: Pieza) -> int:
    return modelo.hitos.usos[pieza.tras.bit_length() - 1] if pieza.tras else 0
