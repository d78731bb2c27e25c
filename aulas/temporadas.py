"""Closing a season: its standings and its register are kept, and every Elo starts again.

Battles wait for each write, so a season of many accounts is closed in several short ones.
"""

import time
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django_tasks import task

from aulas import actos, grupos, puntos
from aulas.actos import Autor
from aulas.models import LARGO_DE_GRUPO, SIN_PUESTO, Grupo, Integrante, Marca, Temporada
from aulas.puntos import Puntos
from batallas.clasificacion import ORDEN, con_puntos
from batallas.models import Puesto, Puntuacion
from batallas.variantes import CLASICA, VARIANTES
from entrenadores.models import Entrenador
from nucleo.archivos.base import lotes
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, plegar, sugerir

CUENTAS_POR_VEZ = 100
_RESPIRO = 0.02  # Seconds between two writes, in which the nodes commit theirs.
_DE_INTEGRANTE = ("entrenador", "grupo", "desde", "nombre_del_grupo", "nombre", "apellidos")
_DE_MARCA = ("entrenador", "variante", "puesto", "elo", "victorias", "derrotas")


def de(grupo: Grupo | None) -> QuerySet[Temporada]:
    """A group's own, and those of the whole server."""
    return Temporada.objects.filter(Q(grupo=None) | Q(grupo=grupo), por_cerrar__isnull=True)


def buscar(grupo: Grupo | None, nombre: str) -> Temporada:
    cerradas = {plegar(temporada.nombre): temporada for temporada in reversed(de(grupo))}
    if temporada := cerradas.get(plegar(nombre)):
        return temporada
    salida = sugerir(nombre, map(str, cerradas.values()), "Ciérrala antes, o revisa el nombre.")
    raise ErrorDeJuego(
        "temporada_desconocida", f"No hay una temporada cerrada {citar(nombre)}. {salida}", 404
    )


def clasificacion(grupo: Grupo) -> list[Marca]:
    """The open season's ladders, as closing it now would keep them."""
    cuentas = puntos.cuentas_de(grupo)
    activas = cuentas.filter(is_active=True).only("username")
    return [
        Marca(
            entrenador=cuenta,
            variante=variante,
            puesto=puesto,
            elo=cuenta.elo,
            victorias=cuenta.victorias,
            derrotas=cuenta.derrotas,
        )
        for variante in _jugadas(cuentas)
        for puesto, cuenta in enumerate(con_puntos(activas, variante).order_by(*ORDEN), 1)
    ]


def integrantes(temporada: Temporada, grupo: Grupo | None) -> QuerySet[Integrante]:
    """Who was in `grupo` when the season closed, wherever they are now."""
    return temporada.integrantes.filter(grupo=grupo) if grupo else temporada.integrantes.all()


def cerrar(autor: Autor, grupo: Grupo | None, nombre: str) -> Temporada:
    """For one group, or with None for everyone. Call it inside `sql.transaccion()`.

    Accounts past the first `CUENTAS_POR_VEZ` follow right after the commit.
    """
    nombre = grupos.texto_entre("El nombre de una temporada", nombre, 1, LARGO_DE_GRUPO)
    if any(plegar(cerrada.nombre) == plegar(nombre) for cerrada in de(grupo)):
        raise ErrorDeJuego(
            "temporada_duplicada",
            f"Ya se cerró una temporada {citar(nombre)}. Si esta es otra, dale otro nombre.",
            409,
        )
    if Temporada.objects.filter(por_cerrar__isnull=False).exists():
        raise ErrorDeJuego(
            "temporada_duplicada",
            "Aún se está cerrando otra temporada. Con el servidor en marcha termina en un minuto: "
            "repítelo entonces.",
            409,
        )
    cuentas = puntos.cuentas_de(grupo)
    variantes = _jugadas(cuentas) or [CLASICA.nombre]
    temporada = Temporada.objects.create(nombre=nombre, grupo=grupo, por_cerrar=variantes)
    actos.anotar(autor, grupo, f"Cerró la temporada {temporada}.")
    # Whoever is in a battle goes first, so that both sides count it in the new season.
    jugando = cuentas.filter(pk__in=Puesto.objects.exclude(batalla=None).values("pk"))
    primeras = list(cuentas.order_by("pk").values_list("pk", flat=True)[: CUENTAS_POR_VEZ + 1])
    _archivar(temporada, {*jugando.values_list("pk", flat=True), *primeras[:CUENTAS_POR_VEZ]})
    if len(primeras) <= CUENTAS_POR_VEZ:
        for variante in variantes:
            reordenar(temporada.pk, variante)
        Temporada.objects.filter(pk=temporada.pk).update(por_cerrar=None)
    else:
        terminar.enqueue(temporada.pk)  # In case this process dies first.
        transaction.on_commit(partial(terminar.call, temporada.pk), robust=True)
    return temporada


@task
def terminar(temporada_id: int) -> None:
    """Close what `cerrar` left. Any number of processes may run it, at once or again."""
    pendiente = Temporada.objects.filter(pk=temporada_id, por_cerrar__isnull=False)
    if (temporada := pendiente.first()) is None:
        return
    cerrojo = f"temporada {temporada_id}"
    cuentas = puntos.cuentas_de(temporada.grupo).filter(date_joined__lte=temporada.cierre)
    for lote in lotes(sorted(cuentas.values_list("pk", flat=True)), CUENTAS_POR_VEZ):
        time.sleep(_RESPIRO)
        sql.escribir(partial(_archivar, temporada, set(lote)), de=[cerrojo, *lote])
    for variante in temporada.por_cerrar or ():
        time.sleep(_RESPIRO)
        sql.escribir(partial(reordenar, temporada_id, variante), de=[cerrojo])
    sql.escribir(partial(pendiente.update, por_cerrar=None), de=[cerrojo])


def _archivar(temporada: Temporada, ids: set[int]) -> None:
    """Move their figures into the season, once. `reordenar` gives the places afterwards."""
    suyos = Integrante.objects.filter(entrenador__in=ids).values_list("entrenador", "temporada")
    faltan = ids - {id for id, de_cual in suyos if de_cual == temporada.pk}
    de_alumno = (f"alumno__{c}" for c in ("grupo", "desde", "grupo__nombre", "nombre", "apellidos"))
    filas = Entrenador.objects.filter(pk__in=faltan).values_list("pk", "is_active", *de_alumno)
    variantes = temporada.por_cerrar or []
    suyas = Puntuacion.objects.filter(entrenador__in=faltan, variante__in=variantes)
    cifras = {
        (id, variante): resto
        for id, variante, *resto in suyas.values_list("entrenador", "variante", *_DE_MARCA[3:])
    }
    al_empezar = list(vars(Puntos()).values())
    integrantes = [
        (id, grupo, desde and sql.guardable(desde), *(texto or "" for texto in textos))
        for id, _, grupo, desde, *textos in filas
    ]
    marcas = [
        (id, variante, 1 if activa else SIN_PUESTO, *cifras.get((id, variante), al_empezar))
        for variante in variantes
        for id, activa, *_ in filas
    ]
    sql.insertar(Integrante, _DE_INTEGRANTE, integrantes, temporada=temporada.pk)
    sql.insertar(Marca, _DE_MARCA, marcas, temporada=temporada.pk)
    suyas.delete()


def marca_de(entrenador_id: int, variante: str, fecha: datetime) -> QuerySet[Marca] | None:
    """Where a closed season counts what this trainer did on that date. None if it is still open."""
    suyas = Temporada.objects.filter(integrantes__entrenador=entrenador_id, cierre__gte=fecha)
    cerrada = suyas.last()
    return cerrada.marcas.filter(entrenador=entrenador_id, variante=variante) if cerrada else None


def reordenar(temporada_id: int, variante: str) -> None:
    """Give a closed season's ladder its places, from its figures."""
    marcas = Marca.objects.filter(temporada=temporada_id, variante=variante)
    en_orden = marcas.exclude(puesto=SIN_PUESTO).alias(username=F("entrenador__username"))
    filas = enumerate(en_orden.order_by(*ORDEN).values_list("pk", "puesto"), 1)
    cambiadas = [(nuevo, id) for nuevo, (id, viejo) in filas if nuevo != viejo]
    sql.actualizar(Marca, ["puesto"], cambiadas)


def _jugadas(cuentas: QuerySet[Entrenador]) -> list[str]:
    suyas = Puntuacion.objects.filter(entrenador__in=cuentas)
    return [variante for variante in VARIANTES if suyas.filter(variante=variante).exists()]
