"""Closing a season: its standings and its register are kept, and every Elo starts again."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet, Value, Window
from django.db.models.functions import Coalesce, RowNumber

from aulas import actos, grupos, puntos
from aulas.actos import Autor
from aulas.models import ARCHIVO, LARGO_DE_GRUPO, SIN_PUESTO, Grupo, Integrante, Marca, Temporada
from batallas.clasificacion import ORDEN, con_puntos
from batallas.models import Puntuacion
from batallas.variantes import CLASICA, VARIANTES
from entrenadores.models import Entrenador
from nucleo.bd import cambios, sql
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, plegar, sugerir


def de(grupo: Grupo | None) -> QuerySet[Temporada]:
    """A group's own, and those of the whole server."""
    return Temporada.objects.filter(Q(grupo=None) | Q(grupo=grupo))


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
    cuentas = puntos.cuentas_de(grupo).only("username", "rotulo")
    return [
        Marca(
            entrenador=cuenta,
            variante=variante,
            puesto=cuenta.lugar,
            elo=cuenta.elo,
            victorias=cuenta.victorias,
            derrotas=cuenta.derrotas,
        )
        for variante in _jugadas(cuentas)
        for cuenta in _con_puestos(cuentas, variante).order_by("lugar")
    ]


def integrantes(temporada: Temporada, grupo: Grupo | None) -> QuerySet[Integrante]:
    """Who was in `grupo` when the season closed, wherever they are now."""
    return temporada.integrantes.filter(grupo=grupo) if grupo else temporada.integrantes.all()


def cerrar(autor: Autor, grupo: Grupo | None, nombre: str) -> Temporada:
    """For one group, or with None for everyone. Call it inside `sql.transaccion()`.

    Every battle waits for that transaction, so the database copies the rows by itself.
    """
    nombre = grupos.texto_entre("El nombre de una temporada", nombre, 1, LARGO_DE_GRUPO)
    if any(plegar(cerrada.nombre) == plegar(nombre) for cerrada in de(grupo)):
        raise ErrorDeJuego(
            "temporada_duplicada",
            f"Ya se cerró una temporada {citar(nombre)}. Si esta es otra, dale otro nombre.",
            409,
        )
    temporada = Temporada.objects.create(nombre=nombre, grupo=grupo)
    cuentas = puntos.cuentas_de(grupo)
    de_quien = {"temporada": Value(temporada.pk), "entrenador": F("pk")}
    sql.copiar(
        cuentas,
        Integrante,
        **de_quien,
        grupo=F("alumno__grupo"),
        nombre_del_grupo=Coalesce("alumno__grupo__nombre", Value("")),
        nombre=Coalesce("alumno__nombre", Value("")),
        apellidos=Coalesce("alumno__apellidos", Value("")),
    )
    cifras = {campo: F(campo) for campo in ("elo", "victorias", "derrotas")} | {
        "puesto": F("lugar")
    }
    for variante in _jugadas(cuentas) or [CLASICA.nombre]:
        desactivadas = con_puntos(cuentas.filter(is_active=False), variante)
        for filas in (
            _con_puestos(cuentas, variante),
            desactivadas.annotate(lugar=Value(SIN_PUESTO)),
        ):
            sql.copiar(filas, Marca, **de_quien, variante=Value(variante), **cifras)
    Puntuacion.objects.filter(entrenador__in=cuentas).delete()
    actos.anotar(autor, grupo, f"Cerró la temporada {temporada}.")
    return temporada


def marca_de(entrenador_id: int, variante: str, fecha: datetime) -> QuerySet[Marca] | None:
    """Where a closed season counts what this trainer did on that date. None if it is still open."""
    suyas = Temporada.objects.filter(integrantes__entrenador=entrenador_id, cierre__gte=fecha)
    cerrada = suyas.last()
    return cerrada.marcas.filter(entrenador=entrenador_id, variante=variante) if cerrada else None


def reordenar(temporada_id: int, variante: str) -> None:
    """Give a closed season's ladder its places again, after its figures were corrected."""
    marcas = Marca.objects.filter(temporada=temporada_id, variante=variante)
    en_orden = marcas.exclude(puesto=SIN_PUESTO).alias(username=F("entrenador__username"))
    por_salto = defaultdict(list)
    for nuevo, (id, viejo) in enumerate(en_orden.order_by(*ORDEN).values_list("pk", "puesto"), 1):
        if nuevo != viejo:
            por_salto[nuevo - viejo].append(id)
    for salto, ids in por_salto.items():
        marcas.filter(pk__in=ids).update(puesto=F("puesto") + salto)
    cambios.marcar(ARCHIVO)


def _jugadas(cuentas: QuerySet[Entrenador]) -> list[str]:
    suyas = Puntuacion.objects.filter(entrenador__in=cuentas)
    return [variante for variante in VARIANTES if suyas.filter(variante=variante).exists()]


def _con_puestos(cuentas: QuerySet[Entrenador], variante: str) -> QuerySet[Any]:
    activas = con_puntos(cuentas.filter(is_active=True), variante)
    return activas.annotate(lugar=Window(RowNumber(), order_by=ORDEN))
