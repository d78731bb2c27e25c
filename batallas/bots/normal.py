"""The bot `normal`: the largest expected damage."""

from typing import Any

from batallas.tactica.dano import dano, factor_de_tipo
from batallas.tactica.lectura import ejemplar_de
from nucleo.mensajes.batalla import Vista


def al_mayor_dano(vista: Vista) -> str:
    """`normal`, once it has picked its three at random. It is the yardstick, so it stays plain."""
    acciones = vista["acciones"]
    if vista["fase"] == "relevo":
        en_pie = [pokemon for pokemon in vista["propio"]["equipo"] if pokemon["salud_actual"]]
        notas = [_mejor_ataque(pokemon, vista) for pokemon in en_pie]
        return acciones[notas.index(max(notas))]
    esperado = {
        linea: (opcion["dano_minimo"] + opcion["dano_maximo"]) * opcion["precision"]
        for opcion in vista["opciones"]
        if (linea := f"ataque {opcion['nombre']}") in acciones
    }
    return max(esperado, key=esperado.__getitem__, default="pasar")


def _mejor_ataque(pokemon: Any, vista: Vista) -> int:
    """Against the rival that is on the field, even if it has just fainted too."""
    activo: Any = vista["rival"]["activo"]
    propio, rival = ejemplar_de(pokemon), ejemplar_de(activo)
    ajustes = 0, activo["etapas"]["defensa"], pokemon["condicion"] == "quemadura"
    return max(
        dano(propio, rival, m, factor_de_tipo(vista["tabla"], m, rival), 100, *ajustes)
        * m.precision
        for m in propio.movimientos
    )
