"""The admin site. Each app registers its own pages on it."""

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.apps import AdminConfig


class Administracion(AdminConfig):
    default_site = "pokebatalla.administracion.sitio.Sitio"

    def ready(self) -> None:
        super().ready()
        # The job queue's own page is in English, and offers nothing to do.
        admin.site.unregister(apps.get_model("django_tasks_database", "DBTaskResult"))
