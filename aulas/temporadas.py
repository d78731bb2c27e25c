"""Closing a season: its standings are kept for good, and every Elo starts again."""

from datetime import datetime

from django.db.models import Max, Q, QuerySet

from aulas import actos, grupos, puntos
from aulas.actos import Autor
from aulas.models import LARGO_DE_GRUPO, Grupo, Marca, Temporada
from batallas.clasificacion import ORDEN, con_puntos
from batallas.models import Puntuacion
from batallas.variantes import CLASICA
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


def clasificacion(grupo: Grupo | None) -> list[Marca]:
    """The open season's standings, not saved. Deactivated accounts follow each ladder."""
    cuentas = puntos.cuentas_de(grupo).only("username")
    jugadas = Puntuacion.objects.filter(entrenador__in=cuentas).values_list("variante", flat=True)
    return [
        Marca(
            entrenador=c,
            variante=variante,
            puesto=puesto,
            elo=c.elo,
            victorias=c.victorias,
            derrotas=c.derrotas,
        )
        for variante in sorted({CLASICA.nombre, *jugadas.distinct()})
        for puesto, c in enumerate(con_puntos(cuentas, variante).order_by("-is_active", *ORDEN), 1)
    ]


def cerrar(autor: Autor, grupo: Grupo | None, nombre: str) -> Temporada:
    """For one group, or with None for everyone. Call it inside `sql.transaccion()`."""
    nombre = grupos.texto_entre("El nombre de una temporada", nombre, 1, LARGO_DE_GRUPO)
    if any(plegar(cerrada.nombre) == plegar(nombre) for cerrada in de(grupo)):
        raise ErrorDeJuego(
            "temporada_duplicada",
            f"Ya se cerró una temporada {citar(nombre)}. Si esta es otra, dale otro nombre.",
            409,
        )
    temporada = Temporada.objects.create(nombre=nombre, grupo=grupo)
    marcas = clasificacion(grupo)
    for marca in marcas:
        marca.temporada = temporada
    Marca.objects.bulk_create(marcas)
    puntos.reiniciar(puntos.cuentas_de(grupo))
    actos.anotar(autor, grupo, f"Cerró la temporada {temporada}.")
    return temporada


def ultimo_cierre(entrenador_id: int) -> datetime | None:
    """When this trainer's Elo last started again."""
    suyas = Temporada.objects.filter(marcas__entrenador_id=entrenador_id)
    cierre: datetime | None = suyas.aggregate(ultimo=Max("cierre"))["ultimo"]
    return cierre
