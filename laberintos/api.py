"""The players' routes. Their docstrings are the OpenAPI page's text."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from entrenadores.api import ErrorDeApi, entrenador_de, escritura
from laberintos import catalogo, esquemas, partidas
from laberintos.reglas.juego import Jugada
from nucleo.comandos import Datos

router = Router(tags=["laberintos"])


def _o_error(esquema: Any) -> dict[int, Any]:
    return {200: esquema, 401: ErrorDeApi, 404: ErrorDeApi, 409: ErrorDeApi}


def _suya(request: HttpRequest, id_partida: int) -> partidas.Cargada:
    return partidas.buscar(entrenador_de(request).pk, id_partida)


@router.get("/laberintos", response={200: list[esquemas.LaberintoPublicado], 401: ErrorDeApi})
def listar_laberintos(request: HttpRequest) -> list[Datos]:
    """Los laberintos publicados."""
    return catalogo.publicados()


@router.post("/laberintos/{id_laberinto}/iniciar", response=_o_error(esquemas.Partida))
def iniciar_laberinto(request: HttpRequest, id_laberinto: int) -> Any:
    """Retoma tu partida abierta en ese laberinto, o empieza una."""
    entrenador_id = entrenador_de(request).pk
    preparada = partidas.preparar(entrenador_id, id_laberinto)
    return escritura(lambda _: partidas.iniciar(entrenador_id, preparada))(request)


@router.get("/partidas", response={200: list[esquemas.PartidaDelHistorial], 401: ErrorDeApi})
def ver_historial(request: HttpRequest) -> list[Datos]:
    """Tus partidas abiertas, ganadas y abandonadas, de la más reciente a la más antigua."""
    return partidas.listar(entrenador_de(request).pk)


@router.get("/partidas/{id_partida}", response=_o_error(esquemas.Partida))
def ver_partida(request: HttpRequest, id_partida: int) -> Datos:
    """Una partida tuya, tal como está."""
    return partidas.ver(_suya(request, id_partida))


@router.post(
    "/partidas/{id_partida}/acciones/{id_accion}", response=_o_error(esquemas.PartidaJugada)
)
@escritura
def realizar_accion(request: HttpRequest, id_partida: int, id_accion: int) -> Datos:
    """Realiza una de las acciones de la habitación en la que estás."""
    return partidas.jugar(_suya(request, id_partida), Jugada("hacer", id_accion))


@router.post(
    "/partidas/{id_partida}/inventario/{id_objeto}/usar", response=_o_error(esquemas.PartidaJugada)
)
@escritura
def usar_objeto(request: HttpRequest, id_partida: int, id_objeto: int) -> Datos:
    """Usa un objeto aquí. Si no sirve, el resultado es `nada` y no lo pierdes."""
    return partidas.jugar(_suya(request, id_partida), Jugada("usar", id_objeto))


@router.post(
    "/partidas/{id_partida}/inventario/{id_objeto}/tirar", response=_o_error(esquemas.PartidaJugada)
)
@escritura
def tirar_objeto(request: HttpRequest, id_partida: int, id_objeto: int) -> Datos:
    """Deja un objeto en esta habitación, donde podrás volver a agarrarlo."""
    return partidas.jugar(_suya(request, id_partida), Jugada("tirar", id_objeto))


@router.post("/partidas/{id_partida}/abandonar", response=_o_error(esquemas.Partida))
@escritura
def abandonar_partida(request: HttpRequest, id_partida: int) -> Datos:
    """Termina la partida sin ganarla."""
    return partidas.abandonar(_suya(request, id_partida))


@router.get("/partidas/{id_partida}/pista", response=_o_error(esquemas.Pista))
def pedir_pista(request: HttpRequest, id_partida: int) -> Datos:
    """El siguiente paso del camino más corto. No cuesta nada."""
    return partidas.pista(_suya(request, id_partida))
