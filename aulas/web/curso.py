"""What outlasts a lesson: results, seasons, the group's settings and the log of acts."""

from collections.abc import Callable

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from aulas import grupos, resultados, temporadas, torneos_del_grupo
from aulas.models import SIN_PUESTO, Grupo
from aulas.progreso import Periodo
from aulas.web.acceso import docente_de, para_su_grupo
from aulas.web.formularios import DeNombre
from entrenadores import cuentas
from nucleo.archivos.base import instantanea
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import identificador
from nucleo.web.formularios import actuar, leer
from nucleo.web.sondeo import sello_de_los_datos, si_cambia

_ACTOS_POR_PAGINA, _TORNEOS_POR_PAGINA = 30, 10
_TIPOS = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@require_safe
@para_su_grupo
def curso(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    actos = Paginator(grupo.actos.all(), _ACTOS_POR_PAGINA)
    suyos = torneos_del_grupo.a_cargo_de(grupo).select_related("organizador")
    torneos = Paginator(suyos, _TORNEOS_POR_PAGINA)
    contexto = {
        "grupo": grupo,
        "temporadas": temporadas.de(grupo),
        "torneos": torneos.get_page(request.GET.get("torneos")),
        "docentes": grupo.docentes.select_related("entrenador"),
        "nombres": grupos.nombres_reales(grupo),
        "actos": actos.get_page(request.GET.get("pagina")),
    }
    return render(request, "aulas/curso.html", contexto)


@require_safe
@para_su_grupo
@si_cambia(sello_de_los_datos)
def clasificacion(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    with instantanea():
        marcas = temporadas.clasificacion(grupo)
    contexto = {"grupo": grupo, "marcas": marcas, "nombres": grupos.nombres_reales(grupo)}
    return render(request, "aulas/temporada.html", contexto)


@require_safe
@para_su_grupo
@si_cambia(sello_de_los_datos)
def temporada(request: HttpRequest, grupo: Grupo, temporada_id: int) -> HttpResponse:
    cerrada = get_object_or_404(temporadas.de(grupo), pk=temporada_id)
    suyos = temporadas.integrantes(cerrada, grupo)
    marcas = cerrada.marcas.filter(entrenador__in=suyos.values("entrenador"))
    jugadas = marcas.exclude(victorias=0, derrotas=0).values("variante")
    con_puesto = marcas.filter(variante__in=jugadas).exclude(puesto=SIN_PUESTO)
    contexto = {
        "grupo": grupo,
        "temporada": cerrada,
        "marcas": con_puesto.select_related("entrenador"),
        "nombres": dict(suyos.values_list("entrenador__username", "nombre")),
    }
    return render(request, "aulas/temporada.html", contexto)


@require_safe
@para_su_grupo
def descargar(
    request: HttpRequest, grupo: Grupo, formato: str, temporada_id: int | None = None
) -> HttpResponse:
    cerrada = get_object_or_404(temporadas.de(grupo), pk=temporada_id) if temporada_id else None
    periodo = Periodo.pedido(request.GET.get("desde"), request.GET.get("hasta"))
    tabla = resultados.tabla(grupo, cerrada, periodo)
    return hoja_de_calculo(f"resultados {grupo} {cerrada or ''}", formato, tabla.como)


def hoja_de_calculo(nombre: str, formato: str, como: Callable[[str], bytes]) -> HttpResponse:
    if formato not in _TIPOS:
        raise Http404
    respuesta, archivo = HttpResponse(como(formato), _TIPOS[formato]), identificador(nombre)
    respuesta["Content-Disposition"] = (
        content_disposition_header(True, f"{archivo}.{formato}") or ""
    )
    return respuesta


@require_POST
@para_su_grupo
def ajustar(request: HttpRequest, grupo: Grupo, accion: str) -> HttpResponse:
    def hacer() -> str:
        docente, nombre = docente_de(request), leer(DeNombre(request.POST))["nombre"]
        grupo.refresh_from_db()
        match accion:
            case "cerrar-temporada":
                cerrada = temporadas.cerrar(docente, grupo, nombre)
                return f"Temporada {cerrada} cerrada. El grupo empieza otra con el Elo inicial."
            case "renombrar":
                grupos.renombrar(docente, grupo, nombre)
                return "Nombre guardado."
            case "cambiar-codigo":
                grupos.cambiar_codigo(docente, grupo)
                return f"El código es ahora {grupo.codigo}. El anterior ya no vale."
            case "compartir":
                colega = cuentas.buscar(nombre)
                if not grupos.es_docente(colega):
                    raise ErrorDeJuego(
                        "sin_permiso",
                        f"{colega} no es docente. Lo hace quien administra, con la orden docente.",
                        403,
                    )
                grupos.nombrar_docente(docente, colega, grupo)
                return f"{colega} también lleva este grupo."
        raise Http404

    # Going Back to correct a season's name must not close a second season.
    segun = () if accion == "cerrar-temporada" else None
    return actuar(request, hacer, "aulas:curso", grupo.pk, segun=segun)


@require_POST
@para_su_grupo
def borrar(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    def hacer() -> str:
        grupos.borrar(docente_de(request), grupo)
        return f"Borraste el grupo {grupo}."

    return actuar(request, hacer, "aulas:indice")
