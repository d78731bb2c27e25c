"""An id in an address that no database can hold names nothing."""

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

from nucleo.nombres import numero


class SoloIdsPosibles(MiddlewareMixin):
    """Django passes such a number on to SQLite when it is a foreign key's, and SQLite raises."""

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        if isinstance(error, OverflowError) and request.resolver_match:
            partes = map(str, request.resolver_match.kwargs.values())
            if any(parte.isdecimal() and numero(parte) is None for parte in partes):
                raise Http404 from None
