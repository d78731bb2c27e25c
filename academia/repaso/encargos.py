"""An analysis as a job: once for each battle, and only for its players."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import orjson
from django.utils import timezone
from django_tasks import task

from academia.analisis import informe
from academia.analisis.informe import VERSION, Informe
from academia.models import Analisis, EsperaDeAnalisis
from batallas import consultas, reglamentos
from batallas.models import Batalla, Participacion, Puesto
from entrenadores import catalogo, rotulos
from nucleo import trabajos
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego

MAXIMO_EN_ESPERA = 5  # For each trainer.
ENTRE_INTENTOS = timedelta(minutes=1)


class Partida(NamedTuple):
    """A finished battle, from one of its sides."""

    batalla: Batalla
    lado: int


def propia(entrenador_id: int, batalla_id: int | None) -> Partida:
    """With no id, the trainer's last."""
    suyas = Participacion.objects.filter(entrenador_id=entrenador_id)
    if batalla_id is not None:
        suyas = suyas.filter(batalla_id=batalla_id)
    if fila := suyas.order_by("-fecha", "-batalla_id").values_list("batalla_id", "lado").first():
        return Partida(consultas.repetible(fila[0]), fila[1])
    if batalla_id is None:
        raise ErrorDeJuego(
            "sin_analisis", "Aún no has terminado ninguna batalla. Prueba con: practicar", 404
        )
    if Puesto.objects.filter(entrenador_id=entrenador_id, batalla_id=batalla_id).exists():
        raise ErrorDeJuego("sin_analisis", "Esa batalla sigue en juego. Analízala cuando termine.")
    raise ErrorDeJuego(
        "sin_analisis", f"No jugaste la batalla {batalla_id}. Las tuyas están en: historial", 404
    )


def guardado(batalla_id: int) -> Informe | None:
    listos = Analisis.objects.filter(pk=batalla_id, version=VERSION).exclude(informe="")
    texto = listos.values_list("informe", flat=True).first()
    return orjson.loads(texto) if texto else None


def encargar(entrenador_id: int, batalla_id: int) -> bool:
    """In a write transaction. Have the trainer wait for it, unless it has just failed."""
    sql.bloquear(cerrojo(batalla_id))
    fila = Analisis.objects.filter(pk=batalla_id, version=VERSION).first()
    fallido = fila is not None and not fila.informe and not trabajos.sigue(fila.trabajo)
    if fila and fallido:
        if fila.fallo is None:
            fila.fallo = timezone.now()
            fila.save(update_fields=["fallo"])
        if timezone.now() - fila.fallo < ENTRE_INTENTOS:
            return False
    _exigir_sitio(entrenador_id, batalla_id)
    if fila is None or fallido:
        trabajo = trabajos.encolar(analizar, batalla_id, de=entrenador_id)
        nuevo = {"version": VERSION, "trabajo": trabajo, "informe": "", "fallo": None}
        Analisis.objects.update_or_create(batalla_id=batalla_id, defaults=nuevo)
    EsperaDeAnalisis.objects.get_or_create(entrenador_id=entrenador_id, analisis_id=batalla_id)
    return True


def fallo(batalla_id: int) -> ErrorDeJuego:
    return ErrorDeJuego(
        "analisis_fallido",
        f"No se pudo analizar la batalla {batalla_id}. Prueba otra vez dentro de un minuto; si "
        "vuelve a fallar, avisa a un administrador.",
        500,
    )


def cerrojo(batalla_id: int) -> str:
    return f"analisis:{batalla_id}"


@task
def analizar(batalla_id: int) -> Callable[[], None]:
    batalla = consultas.repetible(batalla_id)
    hecho = informe.analizar(
        reglamentos.leer_instantanea(batalla.instantanea),
        batalla.semilla,
        batalla.resultado.jugadas,
        consultas.desenlace_de(batalla, batalla.resultado),
        catalogo.vigente(),
        rotulos.rotulador(),
    )
    return partial(_guardar, batalla_id, orjson.dumps(hecho).decode())


def _guardar(batalla_id: int, texto: str) -> None:
    sql.bloquear(cerrojo(batalla_id))
    Analisis.objects.filter(pk=batalla_id).update(informe=texto, version=VERSION)


def _exigir_sitio(entrenador_id: int, batalla_id: int) -> None:
    otras = EsperaDeAnalisis.objects.filter(entrenador_id=entrenador_id, analisis__informe="")
    if otras.exclude(analisis_id=batalla_id).count() >= MAXIMO_EN_ESPERA:
        raise ErrorDeJuego(
            "demasiados_analisis",
            f"Ya esperas {MAXIMO_EN_ESPERA} análisis. Pide este cuando termine alguno.",
            429,
        )
