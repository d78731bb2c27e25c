from django.contrib import admin
from django.urls import include, path

from aulas.web import red
from pokebatalla.api import api
from pokebatalla.jugar import views as jugar

urlpatterns = [
    path("", include("pokebatalla.web.urls")),
    path("admin/", admin.site.urls),
    path("api/", api.urls),
    path("jugar/", jugar.pagina, name="jugar"),
    path("jugar/qr.svg", jugar.codigo_qr),
    path("jugar/manifiesto.json", jugar.manifiesto, name="jugar_manifiesto"),
    path("batallas/", include("batallas.urls")),
    path("laberintos/", include("laberintos.urls")),
    path("torneos/", include("torneos.urls")),
    path("taller/", include("taller.web.urls")),
    path("aulas/", include("aulas.urls")),
    path("red/", red.prueba, name="prueba_de_red"),
    path("duelos/", include("duelos.urls")),
]
