"""Taking a player's order to their battle's mailbox, on whichever node it runs."""

import asyncio
from functools import partial
from typing import cast

from batallas.partida import actas, unicas
from batallas.partida.actas import Ubicacion
from batallas.partida.entrega import Seguimiento
from batallas.partida.mensajes import Orden
from entrenadores import recibos
from nodos.conexion import ConexionDeJugador
from nodos.red import NodoCaido
from nucleo.errores import ErrorDeJuego
from nucleo.protocolo import Respuesta

_PAUSA_ENTRE_INTENTOS = 0.1
_INTENTOS = 150
_UNICAS_ENTRE_CARGAS = 100_000


async def ordenar(jugador: ConexionDeJugador, nombre: str, argumento: str = "") -> Respuesta:
    """The reply of this player's battle to an order. It follows a battle that changes node."""
    unica = None if nombre == "estado" else jugador.peticion.unica
    turno, resumen = jugador.peticion.turno, unicas.resumir(unica) if unica else ""
    orden = Orden(jugador.entrenador_id, nombre, argumento, turno, unica, resumen, jugador.acceso)
    visto = jugador.notas(Seguimiento)
    ubicacion, turno_visto = visto.batalla or await _ubicar(jugador), visto.turno
    batalla_id = ubicacion and ubicacion.batalla
    conocida = unica and not await _es_nueva(jugador, resumen, batalla_id)
    if unica and conocida and (primera := await _primera_respuesta(jugador, unica)):
        return primera
    for _ in range(_INTENTOS):
        if ubicacion is None or ubicacion.batalla != batalla_id:
            return await _sin_batalla(jugador, orden, termino=batalla_id is not None)
        if ubicacion.nodo is not None:
            try:
                respuesta = await jugador.nodo.red.pedir(ubicacion.nodo, "orden", batalla_id, orden)
            except NodoCaido:
                respuesta = None
            if respuesta is not None:
                return cast(Respuesta, respuesta)
            orden = orden._replace(repetida=True, turno=orden.turno or turno_visto)
        await asyncio.sleep(_PAUSA_ENTRE_INTENTOS)
        ubicacion = visto.batalla = await _ubicar(jugador)
    raise ErrorDeJuego(
        "batalla_no_responde",
        "Tu batalla está cambiando de nodo y aún no responde. No pierdes el turno: repite la "
        "orden en unos segundos.",
        503,
    )


async def _es_nueva(jugador: ConexionDeJugador, resumen: str, batalla_id: int | None) -> bool:
    """True if no receipt and no finished battle has this key. The running battle knows its own."""
    visto, id, base = jugador.notas(Seguimiento), jugador.entrenador_id, jugador.nodo.base
    # Again in the second battle: the first may have taken choices from an earlier session.
    if visto.vistas is None or (len(visto.cargadas_en) == 1 and visto.cargadas_en != (batalla_id,)):
        visto.vistas = await base.leer(partial(unicas.Vistas.cargar, id))
        visto.cargadas_en += (batalla_id,)
    elif visto.vistas.nuevas > _UNICAS_ENTRE_CARGAS:  # Loading again drops the expired keys.
        await base.leer(partial(recibos.exigir_cupo, id))
        visto.vistas, visto.cargadas_en = None, ()
        return await _es_nueva(jugador, resumen, batalla_id)
    return visto.vistas.estrenar(resumen)


async def _primera_respuesta(jugador: ConexionDeJugador, unica: str) -> Respuesta | None:
    return await jugador.nodo.base.leer(partial(unicas.buscar, jugador.entrenador_id, unica))


async def _ubicar(jugador: ConexionDeJugador) -> Ubicacion | None:
    return await jugador.nodo.base.consultar(partial(actas.ubicar, jugador.entrenador_id))


async def _sin_batalla(jugador: ConexionDeJugador, orden: Orden, termino: bool) -> Respuesta:
    if orden.unica and (primera := await _primera_respuesta(jugador, orden.unica)):
        return primera
    causa = "Esa batalla ya terminó" if termino else "No estás en una batalla"
    raise ErrorDeJuego("sin_batalla", f"{causa}. Empieza una con: practicar, o con: crear_sala")
