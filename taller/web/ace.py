"""The editor's three static files. As an app, django-ace would have each node index 660."""

from collections.abc import Iterator
from importlib.metadata import distribution
from typing import Any

from django.contrib.staticfiles.finders import BaseStorageFinder
from django.core.files.storage import FileSystemStorage, Storage

_ARCHIVOS = ("ace/ace.js", "ace/mode-python.js", "ace/ext-searchbox.js")


class Buscador(BaseStorageFinder):
    def __init__(self) -> None:
        carpeta = distribution("django-ace").locate_file("django_ace/static/django_ace")
        self._almacen = FileSystemStorage(str(carpeta))
        super().__init__(self._almacen)

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, Storage]]:
        return ((ruta, self._almacen) for ruta in _ARCHIVOS)
