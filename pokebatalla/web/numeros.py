"""An id in an address that no database can hold names nothing."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

from nucleo.nombres import numero


class SoloIdsPosibles(MiddlewareMixin):
    """Django passes such a number on to SQLite when it is a foreign key's, and SQLite raises."""

    def process_view(
        self, request: HttpRequest, vista: object, posicion: object, argumentos: Mapping[str, Any]
    ) -> None:
        for nombre, valor in argumentos.items():
            # The admin's ids are text.
            es_un_id = type(valor) is int or (nombre == "object_id" and valor.isdecimal())
            if es_un_id and numero(str(valor)) is None:
                raise Http404
