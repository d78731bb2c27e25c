"""A league's page for the projector: its table and its replays, and never any code."""

from urllib.parse import urlencode

import orjson
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aulas import grupos
from aulas.bots import liga
from aulas.models import Liga
from entrenadores import rotulos, visibilidad
from entrenadores.models import Entrenador
from nucleo import azar
from taller import repeticion


@require_safe
@never_cache
def pagina(request: HttpRequest, tarea_id: int) -> HttpResponse:
    if not (request.user.is_authenticated or "pase" in request.GET):
        return redirect_to_login(request.get_full_path(), reverse("aulas:entrar"))
    suya, es_su_docente = _buscar(request, tarea_id)
    nombres = _nombres(request, suya, es_su_docente)
    puestos = liga.tabla(suya)
    rotulos.precargar(puesto.cuenta.username for puesto in puestos)
    consulta = {clave: request.GET[clave] for clave in ("pase", "nombres") if clave in request.GET}
    contexto = {
        "tarea": suya.encargo.tarea,
        "partidas": suya.partidas,
        "avance": liga.avance(suya),
        "puestos": [(puesto, _nombre(puesto.cuenta.username, nombres)) for puesto in puestos],
        "es_su_docente": es_su_docente,
        "con_nombres": es_su_docente and _los_pide(request),
        "batallas": f"{reverse('aulas:batalla_de_liga', args=[tarea_id])}?{urlencode(consulta)}",
    }
    return render(request, "aulas/liga.html", contexto)


@require_safe
@never_cache
def batalla(request: HttpRequest, tarea_id: int) -> HttpResponse:
    """Any that has been played, or any of the user `de`. With none yet, a 204."""
    suya, es_su_docente = _buscar(request, tarea_id)
    cruces = suya.cruces.exclude(ganadores="")
    if de := request.GET.get("de", "").replace("\0", ""):
        cruces = cruces.filter(Q(uno__entrenador__username=de) | Q(otro__entrenador__username=de))
    if not (ids := list(cruces.values_list("pk", flat=True))):
        return HttpResponse(status=204)
    dados = azar.para()
    cruce = get_object_or_404(cruces, pk=dados.choice(ids))
    cronica = repeticion.contar(*liga.batalla(cruce, dados.randrange(len(cruce.ganadores))))
    nombres = _nombres(request, suya, es_su_docente)
    cronica["rotulos_de_jugadores"] = [_nombre(quien, nombres) for quien in cronica["jugadores"]]
    return HttpResponse(orjson.dumps(cronica), "application/json")


def _buscar(request: HttpRequest, tarea_id: int) -> tuple[Liga, bool]:
    """For its teachers, and for whoever has a pass from one of its group. To others, a 404."""
    suya = get_object_or_404(Liga.objects.select_related("encargo__tarea"), encargo=tarea_id)
    grupo, cuenta = suya.encargo.tarea.grupo_id, request.user
    if isinstance(cuenta, Entrenador) and grupos.de(cuenta).filter(pk=grupo).exists():
        return suya, True
    titular = visibilidad.titular(request.GET.get("pase", ""), liga.para_el_pase(tarea_id))
    if not grupos.visibles(titular).filter(pk=grupo).exists():
        raise Http404
    return suya, False


def _los_pide(request: HttpRequest) -> bool:
    return request.GET.get("nombres") == "si"


def _nombres(request: HttpRequest, suya: Liga, es_su_docente: bool) -> dict[str, str]:
    de_pila = es_su_docente and _los_pide(request)
    return grupos.nombres_de_pila(suya.encargo.tarea.grupo) if de_pila else {}


def _nombre(usuario: str, nombres: dict[str, str]) -> str:
    return nombres.get(usuario) or rotulos.jugador(usuario)
