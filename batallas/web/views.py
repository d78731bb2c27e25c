"""The battle pages. Anyone may read them, on any node: they show what a spectator sees."""

import orjson
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from batallas import consultas
from batallas.web import cartelera
from batallas.web.nodos import nodos_alcanzables
from entrenadores import catalogo, rotulos
from entrenadores.api import respuesta_de_error
from entrenadores.fichas import TIPOS
from nucleo.bd.sql import AVERIAS
from nucleo.comandos import Datos
from nucleo.errores import ErrorDeJuego, base_no_disponible
from nucleo.nombres import numero
from nucleo.web.sondeo import sello_de_los_datos, si_cambia

CARTELES_POR_PAGINA = 12
_SIN_BATALLA = {
    "batalla_desconocida": ("Batalla desconocida", "No existe la batalla {}. Revisa el enlace."),
    "sin_repeticion": (
        "Sin repetición",
        "De la batalla {} solo queda el resultado. Lo verás en el historial de sus jugadores.",
    ),
}


@require_safe
@si_cambia(sello_de_los_datos, cartelera.sello_de_los_turnos)
def indice(request: HttpRequest) -> HttpResponse:
    repetibles = Paginator(cartelera.repetibles(), CARTELES_POR_PAGINA)
    pagina = repetibles.get_page(request.GET.get("pagina"))
    en_vivo = Paginator(cartelera.en_vivo(), CARTELES_POR_PAGINA).get_page(request.GET.get("vivo"))
    contexto = {
        "en_vivo": en_vivo,
        "carteles_en_vivo": cartelera.carteles_en_vivo(en_vivo),
        "repetibles": pagina,
        "carteles_repetibles": cartelera.carteles_repetibles(pagina),
        "tipos": TIPOS,
    }
    return render(request, "batallas/indice.html", contexto)


@require_safe
@never_cache
@gzip_page
@si_cambia(cartelera.sello_de_una)
def batalla(request: HttpRequest, batalla_id: int) -> HttpResponse:
    try:
        datos = _cronica(request, batalla_id, desde=0)
    except ErrorDeJuego as error:
        titulo, mensaje = _SIN_BATALLA[error.codigo]
        contexto = {
            "estado": error.estado,
            "titulo": titulo,
            "mensaje": mensaje.format(batalla_id),
            "salida": reverse("batallas:indice"),
            "rotulo_de_salida": "Ver otras batallas",
        }
        return render(request, "nucleo/error.html", contexto, status=error.estado)
    return render(request, "batallas/batalla.html", {"cronica": datos})


@require_safe
@never_cache
@gzip_page
def cronica(request: HttpRequest, batalla_id: int) -> HttpResponse:
    """`?desde=N` leaves out the N entries of `turnos` that the page already has."""
    desde = max(0, numero(request.GET.get("desde", "")) or 0)
    respuesta: HttpResponse
    try:
        respuesta = HttpResponse(
            orjson.dumps(_cronica(request, batalla_id, desde)), content_type="application/json"
        )
    except ErrorDeJuego as error:
        respuesta = respuesta_de_error(error)
    except AVERIAS as error:
        respuesta = respuesta_de_error(base_no_disponible(error))
    # It is public, and a page whose own node is down asks the others for it.
    respuesta["Access-Control-Allow-Origin"] = "*"
    return respuesta


def _cronica(request: HttpRequest, batalla_id: int, desde: int) -> Datos:
    datos = consultas.cronica(batalla_id)
    turnos = datos["turnos"][desde:]
    sucesos = [suceso for turno in turnos for suceso in turno["sucesos"]]
    entrantes = {suceso["entra"] for suceso in sucesos if suceso["suceso"] == "cambio"}
    nombres = {
        *TIPOS,
        *entrantes,
        *(
            lado["activo"]["especie"]
            for turno in turnos
            for lado in turno["lados"]
            if lado["activo"]
        ),
        *(suceso["movimiento"] for suceso in sucesos if suceso["suceso"] == "ataque"),
        *(
            pokemon["especie"]
            for pokemon in (datos["fin"]["sobrevivientes"] if datos["fin"] else [])
        ),
    }
    especies = catalogo.vigente().especies
    return {
        **datos,
        "turnos": turnos,
        "rotulos": {nombre: rotulos.rotulo(nombre) for nombre in nombres},
        "rotulos_de_jugadores": [rotulos.jugador(jugador) for jugador in datos["jugadores"]],
        # One that enters and faints in the same turn is in no turn's `lados`, yet is drawn.
        "tipos": {nombre: especies[nombre].tipos for nombre in entrantes if nombre in especies},
        "nodos": [] if datos["fin"] else nodos_alcanzables(request),
    }
