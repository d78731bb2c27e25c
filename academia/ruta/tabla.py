"""The route's tables: by day, and by the best days of a week. They omit deactivated accounts."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Count, QuerySet

from academia.models.ruta import IntentoDeRuta, SemanaDeRuta
from academia.ruta.avance import etapas_de_la_semana, lunes_de
from entrenadores import visibilidad
from entrenadores.models import Entrenador
from nucleo.mensajes.ruta import FilaDeRuta, TablaDeRuta
from nucleo.paginas import Pagina

PERIODOS = ("dia", "semana")


def sumar_la_semana(entrenador_id: int, dia: date) -> None:
    """After a change to that day's stages."""
    lunes = lunes_de(dia)
    suyos = IntentoDeRuta.objects.filter(
        entrenador=entrenador_id, dia__range=(lunes, lunes + timedelta(days=6))
    )
    etapas = etapas_de_la_semana(suyos.values_list("etapas", flat=True))
    SemanaDeRuta.objects.update_or_create(
        entrenador_id=entrenador_id, lunes=lunes, defaults={"etapas": etapas}
    )


def leer(entrenador_id: int, dia: date, periodo: str, grupo: str, pagina: str) -> TablaDeRuta:
    filas: QuerySet[Any]
    if periodo == "dia":
        filas = IntentoDeRuta.objects.filter(dia=dia).order_by("-etapas", "-vidas", "entrenador_id")
    else:
        dia = lunes_de(dia)
        filas = SemanaDeRuta.objects.filter(lunes=dia).order_by("-etapas", "entrenador_id")
    filas = filas.exclude(entrenador__in=Entrenador.objects.filter(is_active=False))
    if grupo:
        grupo, miembros = visibilidad.miembros(entrenador_id, grupo)
        filas = filas.filter(entrenador__in=miembros)
    cuantos: dict[int, int] = dict(filas.order_by().values_list("etapas").annotate(n=Count("*")))
    pedida = Pagina.pedida(pagina, sum(cuantos.values()))
    # Names are read afterwards, so that the index alone skips the earlier pages.
    visibles = list(filas.values_list("entrenador", "etapas")[pedida.tramo])
    propia = filas.filter(entrenador=entrenador_id).values_list("entrenador", "etapas").first()
    cuentas = Entrenador.objects.filter(pk__in=[entrenador_id, *(id for id, _ in visibles)])
    nombres = dict(cuentas.values_list("pk", "username"))

    def fila(id: int, etapas: int) -> FilaDeRuta:
        delante = sum(n for suyas, n in cuantos.items() if suyas > etapas)
        return {"puesto": delante + 1, "usuario": nombres[id], "etapas": etapas}

    return {
        "periodo": periodo,
        "desde": dia.isoformat(),
        "grupo": grupo or None,
        "grupos": sorted(visibilidad.grupos_de(entrenador_id)),
        "tabla": [fila(id, etapas) for id, etapas in visibles if id in nombres],
        "propia": fila(*propia) if propia else None,
        **pedida.datos(),
    }
