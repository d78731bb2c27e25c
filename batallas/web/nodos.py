"""The nodes that a page may move to."""

from django.conf import settings
from django.http import HttpRequest

from nodos.models import Nodo
from nucleo.web.canal import Canal


def nodos_alcanzables(request: HttpRequest) -> list[str]:
    """The live nodes, as this browser reaches them. Behind a proxy it reaches none but that."""
    if settings.TRAS_PROXY:
        return []
    return list(map(Canal.de(request).url_de_nodo, Nodo.objects.values_list("url", flat=True)))
