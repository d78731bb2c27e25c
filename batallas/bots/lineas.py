"""The three difficulties as players: from the view that a client gets to the line that it sends."""

from collections.abc import Callable
from random import Random

from batallas.bots import prevision
from batallas.bots.normal import al_mayor_dano
from batallas.bots.tactico import busqueda
from batallas.bots.vista import de_un_cliente
from entrenadores.fichas import Catalogo
from nucleo.mensajes.batalla import Vista


def elegir_linea(
    dificultad: str, vista: Vista, azar: Random, catalogo: Callable[[], Catalogo] | None = None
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
        puesto = prevision.mejor_puesto(clasica, catalogo(), azar)
        if puesto in banca:
            return cambios[banca.index(puesto)]
    return azar.choice(vista["acciones"]) if vista["fase"] == "equipo" else al_mayor_dano(vista)
