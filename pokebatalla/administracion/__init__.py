"""The admin site. Each app registers its own pages on it."""

from django.contrib.admin.apps import AdminConfig


class Administracion(AdminConfig):
    default_site = "pokebatalla.administracion.sitio.Sitio"
