"""Closing a season: its standings are kept for good, and every Elo starts again."""

from collections import defaultdict
from datetime import datetime

from django.db.models import Max, Q, QuerySet

from aulas import actos, grupos, puntos
from aulas.actos import Autor
from aulas.models import LARGO_DE_GRUPO, Grupo, Marca, Temporada
from aulas.puntos import Puntos
from entrenadores.models import Entrenador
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
    """The open season's standings, not saved: by variant, and with who has not played last."""
    cuentas = puntos.cuentas_de(grupo)
    por_id = cuentas.only("username").in_bulk()
    tablas: dict[str, list[tuple[Entrenador, Puntos]]] = defaultdict(list)
    for id, variantes in puntos.de(cuentas).items():
        for variante, suyos in variantes.items():
            tablas[variante].append((por_id[id], suyos))
    for tabla in tablas.values():
        tabla.sort(key=lambda f: (not f[1].batallas, -f[1].elo, -f[1].victorias, f[0].username))
    return [
        Marca(entrenador=cuenta, variante=variante, puesto=puesto, **vars(suyos))
        for variante in sorted(tablas)
        for puesto, (cuenta, suyos) in enumerate(tablas[variante], 1)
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
