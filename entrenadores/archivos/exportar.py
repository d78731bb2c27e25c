"""The catalogue in the database, as the records of `pokemon.dat`."""

from collections import defaultdict

from entrenadores.de_serie import CAMPOS_TACTICOS
from entrenadores.fichas import TIPOS
from entrenadores.models import Aprendizaje, AprendizajeTactico, Efectividad, Especie, Movimiento
from nucleo.comandos import Datos

ESTADISTICAS = ("salud_base", "ataque_base", "defensa_base", "velocidad_base")


def especies() -> dict[str, Datos]:
    aprendidos, tacticos = _aprendidos(Aprendizaje), _aprendidos(AprendizajeTactico)
    # Sorted here, since each database collates names in its own way.
    todas = sorted(
        Especie.objects.select_related("evolucion_a"),
        key=lambda especie: (especie.numero is None, especie.numero, especie.nombre),
    )
    return {
        especie.nombre: {
            "especie": especie.nombre,
            **({"rotulo": especie.rotulo} if especie.rotulo else {}),
            "numero": especie.numero,
            "tipos": list(especie.tipos),
            **{campo: getattr(especie, campo) for campo in ESTADISTICAS},
            "rareza": especie.rareza,
            "movimientos": aprendidos[especie.pk],
            "movimientos_tacticos": tacticos[especie.pk],
            "evolucion_a": especie.evolucion_a.nombre if especie.evolucion_a else None,
            "nivel_evolucion": especie.nivel_evolucion,
        }
        for especie in todas
    }


def movimientos() -> dict[str, Datos]:
    filas = Movimiento.objects.values("nombre", "rotulo", "tipo", "poder", *CAMPOS_TACTICOS)
    return {
        fila["nombre"]: {c: valor for c, valor in fila.items() if valor or c != "rotulo"}
        for fila in sorted(filas, key=lambda fila: fila["nombre"])
    }


def listas_de_movimientos() -> dict[str, list[Datos]]:
    """Support moves go apart, so that a version with no tactical rules still reads the file."""
    todos = movimientos().values()
    return {
        "movimientos": [movimiento for movimiento in todos if movimiento["poder"]],
        "movimientos_de_apoyo": [
            {campo: valor for campo, valor in movimiento.items() if campo != "poder"}
            for movimiento in todos
            if not movimiento["poder"]
        ],
    }


def tabla() -> dict[str, dict[str, float]]:
    """Every attacking type has a row, and a row leaves out what is neutral."""
    factores = {
        (celda.ataca, celda.defiende): celda.factor if celda.factor % 1 else int(celda.factor)
        for celda in Efectividad.objects.exclude(factor=1)
    }
    return {a: {d: factores[a, d] for d in TIPOS if (a, d) in factores} for a in TIPOS}


def _aprendidos(modelo: type[Aprendizaje | AprendizajeTactico]) -> dict[int, list[str]]:
    aprendidos = defaultdict(list)
    for especie_id, nombre in modelo.objects.values_list("especie_id", "movimiento__nombre"):
        aprendidos[especie_id].append(nombre)
    return aprendidos
