"""`/metricas`: who may read it, and its text in Prometheus's format."""

import secrets
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from django.conf import settings
from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric

from nucleo import metricas
from nucleo.errores import ErrorDeJuego
from nucleo.web.canal import Canal

TIPO = b"text/plain; version=0.0.4; charset=utf-8"
_NIVELES = {
    "batallas": "Batallas en curso en este nodo.",
    "sockets": "WebSockets abiertos en este nodo.",
    "nodos": "Nodos del clúster.",
    "peticiones_en_espera": "Peticiones HTTP que esperan su turno.",
    "sin_escribir_seconds": "Tiempo desde el último latido que llegó a la base de datos.",
    "atraso_de_archivos_seconds": "Lo que lleva un cambio esperando a llegar a su archivo.",
}
_TIEMPOS = {
    "turno_seconds": (metricas.TURNOS, "De la última elección a enviar el turno, ya guardado."),
    "escritura_seconds": (metricas.ESCRITURAS, "Una transacción del juego, con su commit."),
}


def exigir_permiso(scope: Any) -> None:
    cabeceras = dict(scope["headers"])
    if settings.TOKEN_DE_METRICAS:
        esperada = f"Bearer {settings.TOKEN_DE_METRICAS}".encode()
        if secrets.compare_digest(cabeceras.get(b"authorization", b""), esperada):
            return
    elif Canal.del_scope(scope).local and not settings.TRAS_PROXY:
        return
    raise ErrorDeJuego(
        "sin_permiso",
        "Las métricas no son públicas. Pon un token en POKEBATALLA_METRICAS, y envíalo en la "
        "cabecera Authorization: Bearer.",
        403,
    )


class _Informe(CollectorRegistry):
    def __init__(self, niveles: Mapping[str, float]) -> None:
        super().__init__()
        self._niveles = niveles

    def collect(self) -> Iterator[Metric]:
        for nombre, ayuda in _NIVELES.items():
            yield GaugeMetricFamily(f"pokebatalla_{nombre}", ayuda, self._niveles[nombre])
        for nombre, (tiempos, ayuda) in _TIEMPOS.items():
            limites = [*(str(float(limite)) for limite in metricas.LIMITES), "+Inf"]
            tramos = list(zip(limites, accumulate(tiempos.cuentas), strict=True))
            yield HistogramMetricFamily(f"pokebatalla_{nombre}", ayuda, tramos, tiempos.suma)
        yield from ProcessCollector(registry=None).collect()


def redactar(**niveles: float) -> bytes:
    return generate_latest(_Informe(niveles))
