from django.contrib import admin
from django.urls import include, path

from pokebatalla.api import api

urlpatterns = [
    path("", include("pokebatalla.web.urls")),
    path("admin/", admin.site.urls),
    path("api/", api.urls),
    path("batallas/", include("batallas.urls")),
    path("laberintos/", include("laberintos.urls")),
    path("aulas/", include("aulas.urls")),
    path("duelos/", include("duelos.urls")),
]
