from django.templatetags.static import static
from django.urls import path
from django.utils.functional import lazy
from django.views.generic import RedirectView

from pokebatalla.web import descarga, views

urlpatterns = [
    path("", views.portada, name="portada"),
    path("clasificacion/", views.tabla, name="clasificacion"),
    # The @ keeps a trainer called `..` from being a step up the path.
    path("entrenadores/@<str:usuario>/", views.entrenador, name="entrenador"),
    path("favicon.ico", RedirectView.as_view(url=lazy(static, str)("nucleo/icono.svg"))),
]
if descarga.disponible():
    urlpatterns.append(path("pokebatalla.zip", descarga.programa, name="descarga"))
