"""From what a player typed to a legal tactical choice."""

import re
from collections.abc import Sequence

from batallas.motor import ordenes
from batallas.motor.estado import Fase
from batallas.tactica.estado import ALINEACIONES, Alineacion, Eleccion, Estado
from entrenadores.reglas import TAMANO_DE_EQUIPO, Ejemplar
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar, identificador, numero, sugerir

_EJEMPLO = "Por ejemplo: elegir 1,4,6"
_TRES_CIFRAS = re.compile("[0-9]{3}")
_SEPARADOR = re.compile(r"[,;]|\s[ye]\s", re.IGNORECASE)


def leer_orden(estado: Estado, lado: int, nombre: str, argumento: str) -> Eleccion:
    if estado.fase is Fase.EQUIPO:
        if nombre != "elegir":
            raise ErrorDeJuego("fuera_de_fase", f"Primero elige tres de los seis. {_EJEMPLO}")
        return leer_alineacion(estado.instantanea.prestados, argumento)
    if estado.fase is Fase.RELEVO:
        _exigir_relevo(estado, lado, nombre)
    accion = ordenes.leer_orden(estado, lado, nombre, argumento)
    if accion.movimiento is not None and accion not in estado.acciones(lado):
        agotado = estado.activo(lado).movimientos[accion.movimiento].nombre
        raise ErrorDeJuego(
            "movimiento_agotado", f"A {agotado} no le quedan usos. Elige otro movimiento o cambia."
        )
    return accion


def leer_alineacion(prestados: Sequence[Ejemplar], texto: str) -> Alineacion:
    """Three of the six, by position from 1 or by species."""
    nombres = _separar(texto)
    if len(nombres) != TAMANO_DE_EQUIPO:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"Hay que elegir {TAMANO_DE_EQUIPO} Pokémon, no {len(nombres)}. {_EJEMPLO}",
        )
    elegidos: list[int] = []
    for nombre in nombres:
        id, especie = numero(nombre), identificador(nombre)
        puestos = [n for n, p in enumerate(prestados) if p.id == id or p.especie == especie]
        if not puestos:
            salida = sugerir(nombre, (pokemon.especie for pokemon in prestados))
            raise ErrorDeJuego(
                "pokemon_desconocido", f"{citar(nombre)} no es uno de los seis. {salida}"
            )
        libres = [puesto for puesto in puestos if puesto not in elegidos]
        if not libres:
            repetido = prestados[puestos[0]].especie.capitalize()
            raise ErrorDeJuego(
                "argumentos_invalidos", f"{repetido} está repetido. Elige tres distintos."
            )
        elegidos.append(libres[0])
    return ALINEACIONES[tuple(elegidos)]


def _separar(texto: str) -> list[str]:
    """`1,4,6`, `1 4 6`, `146` or `onix, mr mime y abra`."""
    if _TRES_CIFRAS.fullmatch(texto.strip()):
        return list(texto.strip())
    nombres = [nombre.strip() for nombre in _SEPARADOR.split(texto) if nombre.strip()]
    return nombres if len(nombres) >= TAMANO_DE_EQUIPO else " ".join(nombres).split()


def _exigir_relevo(estado: Estado, lado: int, nombre: str) -> None:
    if not estado.acciones(lado):
        raise ErrorDeJuego("fuera_de_fase", "Tu rival está eligiendo quién entra. Espera.")
    if nombre != "cambiar":
        equipo = estado.instantanea.equipos[lado]
        salidas = enumerar((f"cambiar {equipo[n].especie}" for n in estado.en_pie(lado)), "o")
        raise ErrorDeJuego(
            "fuera_de_fase",
            f"{estado.activo(lado).especie.capitalize()} está debilitado. Escribe: {salidas}",
        )
