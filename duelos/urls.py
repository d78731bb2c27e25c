from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from duelos.reglas.combate import SEGUNDOS_DE_TURNO
from duelos.reglas.elementos import VENCE_A
from nucleo.web.canal import Canal


@require_safe
def _pagina(request: HttpRequest) -> HttpResponse:
    origen = Canal.de(request).origen_seguro
    contexto = {
        "reglas": {"vence_a": VENCE_A, "segundos_de_turno": SEGUNDOS_DE_TURNO},
        "https": origen and origen + request.path,  # Where the browser lends its camera.
    }
    return render(request, "duelos/jugar.html", contexto)


app_name = "duelos"
urlpatterns = [path("", _pagina, name="jugar")]
