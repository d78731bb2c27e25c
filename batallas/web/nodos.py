"""The nodes that a page may move to."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from nodos.models import Nodo
from nucleo.direcciones import alcanzable


def nodos_alcanzables(request: HttpRequest) -> list[str]:
    """The live nodes, as this browser reaches them. Behind a proxy it reaches none but that."""
    if settings.TRAS_PROXY:
        return []
    equipo, _ = split_domain_port(request.get_host())
    return [alcanzable(url, equipo) for url in Nodo.objects.values_list("url", flat=True)]
