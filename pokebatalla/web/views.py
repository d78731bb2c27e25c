"""The home page, the ladder and a trainer's page. Anyone may read them."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from aulas import grupos
from aulas.clasificacion import escalera as escalera_de
from aulas.models import Grupo
from batallas import clasificacion, consultas, variantes
from batallas.clasificacion import Escalera
from batallas.models import Participacion, Puesto, Puntuacion
from batallas.web import cartelera
from entrenadores import catalogo, cuentas, inventario, rotulos
from entrenadores.fichas import RAREZAS, TIPOS
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import usuario_valido
from entrenadores.reglas import ELO_INICIAL
from nucleo.comandos import Datos
from nucleo.mensajes.cuenta import FilaDeClasificacion
from nucleo.nombres import citar, plegar
from nucleo.paginas import POR_PAGINA, Pagina
from nucleo.web.sondeo import sello_de_los_datos, si_cambia
from pokebatalla.web import coleccion, grafica

CARTELES_EN_PORTADA = 4
PUESTOS_EN_PORTADA = 7
PUESTOS_DE_PODIO = 3
BATALLAS_POR_PAGINA = 6
BATALLAS_EN_GRAFICA = 100


@require_safe
@si_cambia(sello_de_los_datos, cartelera.sello_de_los_turnos)
def portada(request: HttpRequest) -> HttpResponse:
    en_vivo = cartelera.carteles_en_vivo(cartelera.en_vivo()[:CARTELES_EN_PORTADA])
    visibles = cartelera.repetibles().exclude(batalla__participaciones__entrenador__is_active=False)
    recientes = cartelera.carteles_repetibles(visibles[:CARTELES_EN_PORTADA])
    contexto: Datos = {
        "carteles": (en_vivo + recientes)[:CARTELES_EN_PORTADA],
        "hay_en_vivo": bool(en_vivo),
        "mejores": _mejores(),
    }
    rotulos.precargar(fila["usuario"] for _, filas in contexto["mejores"] for fila in filas)
    return render(request, "web/portada.html", contexto)


def _mejores() -> list[tuple[str, list[FilaDeClasificacion]]]:
    """The top of each ladder that anyone has played on."""
    jugadas = [v for v in variantes.VARIANTES if Puntuacion.objects.filter(variante=v).exists()]
    jugadas = jugadas or [variantes.CLASICA.nombre]
    primeros = Pagina(1, max(PUESTOS_DE_PODIO, PUESTOS_EN_PORTADA // len(jugadas)))
    return [(variante, Escalera(variante).tramo(primeros)) for variante in jugadas]


@require_safe
@si_cambia(sello_de_los_datos)
def tabla(request: HttpRequest) -> HttpResponse:
    """`?buscar=ana` opens the page that she is on, and `?grupo=3 A` leaves only that group."""
    variante = variantes.VARIANTES.get(request.GET.get("variante", ""), variantes.CLASICA)
    grupo = grupos.con_nombre(request.GET.get("grupo", ""))
    if request.GET.get("grupo") and not (
        grupo and grupos.visibles(request.user.pk or 0).contains(grupo)
    ):
        raise Http404
    escalera = escalera_de(variante.nombre, grupo)
    total = escalera.total()
    buscado = request.GET.get("buscar", "").strip()
    hallado = _buscar(buscado)
    su_pagina = 1
    if hallado and not escalera.incluye(hallado.pk):
        hallado = None
    if hallado:
        su_pagina = (escalera.fila_de(hallado.pk)["puesto"] - 1) // POR_PAGINA + 1
    pagina = Paginator(range(total), POR_PAGINA).get_page(request.GET.get("pagina", su_pagina))
    filas = escalera.tramo(Pagina(pagina.number, total))
    hay_ganador = filas and filas[0]["victorias"]
    contexto = {
        "pagina": pagina,
        "filas": filas,
        # Before anyone has won, the order is only the alphabet's.
        "podio": filas[:PUESTOS_DE_PODIO] if pagina.number == 1 and hay_ganador else [],
        "buscado": buscado,
        "hallado": hallado,
        "grupo": grupo,
        "variante": variante,
        "variantes": variantes.VARIANTES,
    }
    parecidos = [] if hallado else cuentas.parecidos(buscado)
    rotulos.precargar([*parecidos, *(fila["usuario"] for fila in filas)])
    if grupo and request.GET.get("nombres") == "si" and _lo_lleva(request, grupo):
        rotulos.sustituir(grupos.nombres_de_pila(grupo))
    respuesta = render(request, "web/clasificacion.html", {**contexto, "parecidos": parecidos})
    if grupo:
        add_never_cache_headers(respuesta)
    return respuesta


def _lo_lleva(request: HttpRequest, grupo: Grupo) -> bool:
    return isinstance(request.user, Entrenador) and grupos.de(request.user).contains(grupo)


@require_safe
@si_cambia(sello_de_los_datos, cartelera.sello_de_las_batallas)
def entrenador(request: HttpRequest, usuario: str) -> HttpResponse:
    titular = _buscar(usuario)
    if titular is None:
        error = {
            "estado": 404,
            "titulo": "Entrenador desconocido",
            "mensaje": f"Nadie se llama {citar(usuario)} en este servidor. Revisa el nombre.",
            "salida": reverse("clasificacion"),
            "rotulo_de_salida": "Ver la clasificación",
        }
        return render(request, "nucleo/error.html", error, status=404)
    jugadas = [_en_variante(titular, variante) for variante in clasificacion.de(titular.pk)]
    batallas = Paginator(consultas.participaciones(titular.pk), BATALLAS_POR_PAGINA)
    historial = batallas.get_page(request.GET.get("historial"))
    puestos = Puesto.objects.filter(pk=titular.pk)
    contexto: Datos = {
        "titular": titular,
        "variantes": jugadas,
        "curvas": [puntos for puntos in jugadas if "grafica" in puntos],
        "en_batalla": puestos.values_list("batalla_id", flat=True).first(),
        "historial": historial,
        "lineas": [
            {**consultas.linea_de_historial(p), "fecha": p.batalla.resultado.fecha}
            for p in historial
        ],
        **_coleccion(request, titular),
    }
    rotulos.precargar([titular.username, *(linea["rival"] for linea in contexto["lineas"])])
    return render(request, "web/entrenador.html", contexto)


def _buscar(usuario: str) -> Entrenador | None:
    nombre = plegar(usuario)
    return Entrenador.objects.filter(username=nombre).first() if usuario_valido(nombre) else None


def _en_variante(titular: Entrenador, variante: str) -> Datos:
    fila = Escalera(variante).fila_de(titular.pk)
    return {"variante": variante, **fila, **_curva(titular, variante, fila["elo"])}


def _curva(titular: Entrenador, variante: str, actual: int) -> Datos:
    puntuadas = Participacion.objects.filter(
        entrenador=titular, elo__isnull=False, batalla__variante=variante
    )
    ultimas = puntuadas.order_by("-fecha", "-batalla_id").values_list("elo", flat=True)
    serie = [elo for elo in ultimas[: BATALLAS_EN_GRAFICA + 1] if elo is not None][::-1]
    if not serie:
        return {}
    if len(serie) <= BATALLAS_EN_GRAFICA:
        serie.insert(0, ELO_INICIAL)
    batallas = len(serie) - 1
    if serie[-1] != actual:  # A new season, a voided battle, an admin or a file changed it.
        serie.append(actual)
    return {
        "grafica": grafica.trazar(serie),
        "puntuadas": batallas,
        "elo_minimo": min(serie),
        "elo_maximo": max(serie),
    }


def _coleccion(request: HttpRequest, titular: Entrenador) -> Datos:
    por_especie = inventario.una_por_especie(titular.pk)
    filtro = coleccion.Filtro.de(request.GET)
    elegidos: Any = filtro.aplicar(titular.pk)  # A `Paginator` needs only its length and slices.
    paginas = Paginator(elegidos, POR_PAGINA)
    return {
        "pokemon": paginas.get_page(request.GET.get("pagina")),
        "tenidos": inventario.cuantos(titular.pk) if filtro.activo else paginas.count,
        "especies": len(por_especie),
        "existentes": len(catalogo.vigente().especies),
        "estrella": max(por_especie, key=lambda pokemon: pokemon.fuerza, default=None),
        "filtro": filtro,
        "tipos": sorted(TIPOS),
        "rarezas": RAREZAS,
        "ordenes": coleccion.ORDENES,
    }
