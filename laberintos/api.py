"""The players' routes. Their docstrings are the OpenAPI page's text."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest
from ninja import Router

from entrenadores.api import ErrorDeApi, entrenador_de, escritura
from laberintos import catalogo, esquemas, partidas
from laberintos.reglas.juego import Jugada
from nucleo.mensajes.laberintos import (
    JugadaDeLaberinto,
    LaberintoPublicado,
    PartidaDeLaberinto,
    PartidaListada,
    Pista,
)

_T = TypeVar("_T")
router = Router(tags=["laberintos"])


def _o_error(esquema: Any) -> dict[int, Any]:
    return {200: esquema, 401: ErrorDeApi, 404: ErrorDeApi, 409: ErrorDeApi}


def _suya(request: HttpRequest, id_partida: int) -> partidas.Cargada:
    return partidas.buscar(entrenador_de(request).pk, id_partida)


def _escribir(request: HttpRequest, accion: Callable[[], _T]) -> _T:
    resumen: _T = escritura(lambda _: accion())(request)
    return resumen


def _jugar(request: HttpRequest, id_partida: int, jugada: Jugada) -> JugadaDeLaberinto:
    resumen = _escribir(request, lambda: partidas.mover(_suya(request, id_partida), jugada))
    return partidas.detallar_jugada(resumen)


@router.get("/laberintos", response={200: list[esquemas.LaberintoPublicado], 401: ErrorDeApi})
def listar_laberintos(request: HttpRequest) -> list[LaberintoPublicado]:
    """Los laberintos publicados."""
    return catalogo.publicados()


@router.post("/laberintos/{id_laberinto}/iniciar", response=_o_error(esquemas.Partida))
def iniciar_laberinto(request: HttpRequest, id_laberinto: int) -> PartidaDeLaberinto:
    """Retoma tu partida abierta en ese laberinto, o empieza una."""
    entrenador_id = entrenador_de(request).pk
    preparada = partidas.preparar(entrenador_id, id_laberinto)
    return partidas.detallar(_escribir(request, lambda: partidas.entrar(entrenador_id, preparada)))


@router.get("/partidas", response={200: list[esquemas.PartidaDelHistorial], 401: ErrorDeApi})
def ver_historial(request: HttpRequest) -> list[PartidaListada]:
    """Tus partidas abiertas, ganadas y abandonadas, de la más reciente a la más antigua."""
    return partidas.listar(entrenador_de(request).pk)


@router.get("/partidas/{id_partida}", response=_o_error(esquemas.Partida))
def ver_partida(request: HttpRequest, id_partida: int) -> PartidaDeLaberinto:
    """Una partida tuya, tal como está."""
    return partidas.ver(_suya(request, id_partida))


@router.post(
    "/partidas/{id_partida}/acciones/{id_accion}", response=_o_error(esquemas.PartidaJugada)
)
def realizar_accion(request: HttpRequest, id_partida: int, id_accion: int) -> JugadaDeLaberinto:
    """Realiza una de las acciones de la habitación en la que estás."""
    return _jugar(request, id_partida, Jugada("hacer", id_accion))


@router.post(
    "/partidas/{id_partida}/inventario/{id_objeto}/usar", response=_o_error(esquemas.PartidaJugada)
)
def usar_objeto(request: HttpRequest, id_partida: int, id_objeto: int) -> JugadaDeLaberinto:
    """Usa un objeto aquí. Si no sirve, el resultado es `nada` y no lo pierdes."""
    return _jugar(request, id_partida, Jugada("usar", id_objeto))


@router.post(
    "/partidas/{id_partida}/inventario/{id_objeto}/tirar", response=_o_error(esquemas.PartidaJugada)
)
def tirar_objeto(request: HttpRequest, id_partida: int, id_objeto: int) -> JugadaDeLaberinto:
    """Deja un objeto en esta habitación, donde podrás volver a agarrarlo."""
    return _jugar(request, id_partida, Jugada("tirar", id_objeto))


@router.post("/partidas/{id_partida}/abandonar", response=_o_error(esquemas.Partida))
def abandonar_partida(request: HttpRequest, id_partida: int) -> PartidaDeLaberinto:
    """Termina la partida sin ganarla."""
    return partidas.detallar(_escribir(request, lambda: partidas.dejar(_suya(request, id_partida))))


@router.get("/partidas/{id_partida}/pista", response=_o_error(esquemas.Pista))
def pedir_pista(request: HttpRequest, id_partida: int) -> Pista:
    """El siguiente paso del camino más corto. No cuesta nada."""
    return partidas.pista(_suya(request, id_partida))
