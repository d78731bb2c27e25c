"""The three difficulties as players: from the view that a client gets to the line that it sends."""

from random import Random
from typing import Any

from batallas.bots import prevision
from batallas.bots.tactico import busqueda
from batallas.bots.vista import de_un_cliente
from batallas.tactica.dano import dano, factor_de_tipo
from batallas.tactica.lectura import ejemplar_de
from entrenadores.fichas import Catalogo
from nucleo.mensajes.batalla import Vista


def elegir_linea(
    dificultad: str, vista: Vista, azar: Random, catalogo: Catalogo | None = None
) -> str:
    """One of `acciones`, which must not be empty.

    The classic rules hide the rival's moves, so `dificil` needs `catalogo` to guess them.
    """
    if len(vista["acciones"]) == 1:
        return vista["acciones"][0]
    if dificultad == "facil":
        return azar.choice([linea for linea in vista["acciones"] if linea != "pasar"])
    if dificultad == "dificil" and "tabla" in vista:
        return busqueda.elegir(vista, azar)
    if dificultad == "dificil" and catalogo:
        clasica = de_un_cliente(vista)
        cambios = [linea for linea in vista["acciones"] if linea.startswith("cambiar")]
        banca = [n for n, salud in enumerate(clasica.salud) if salud and n != clasica.activo]
        puesto = prevision.mejor_puesto(clasica, catalogo, azar)
        if puesto in banca:
            return cambios[banca.index(puesto)]
    return azar.choice(vista["acciones"]) if vista["fase"] == "equipo" else al_mayor_dano(vista)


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
