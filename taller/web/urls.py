from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from entrenadores import catalogo
from taller import campos, proyecto, pruebas
from taller.niveles import NIVELES
from taller.web.api import MAXIMO_DE_SUBIDA


@require_safe
@gzip_page
def _pagina(request: HttpRequest) -> HttpResponse:
    """The same for everyone. What is a student's own comes from the API."""
    datos = {
        "niveles": [nivel._asdict() for nivel in NIVELES],
        "campos": campos.CAMPOS,
        "vistas": campos.ejemplos(catalogo.vigente()),
        "topes": {
            "archivos": proyecto.MAXIMO_DE_ARCHIVOS,
            "kb": proyecto.MAXIMO_DE_KB,
            "subida": MAXIMO_DE_SUBIDA,
            "larga": pruebas.LARGA,
        },
    }
    contexto = {"datos": datos, "corta": pruebas.CORTA, "larga": pruebas.LARGA}
    return render(request, "taller/taller.html", contexto)


app_name = "taller"
urlpatterns = [path("", _pagina, name="taller")]
