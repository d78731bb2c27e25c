"""Closing a season: its standings are kept for good, and every Elo starts again."""

from collections import defaultdict
from datetime import datetime

from django.db.models import Max, Q, QuerySet

from aulas import actos, grupos, puntos
from aulas.actos import Autor
from aulas.models import LARGO_DE_GRUPO, Grupo, Marca, Temporada
from aulas.puntos import Puntos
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
    cuentas = puntos.cuentas_de(grupo)
    usuarios = dict(cuentas.values_list("pk", "username"))
    tablas: dict[str, list[tuple[int, Puntos]]] = defaultdict(list)
    for id, variantes in puntos.de(cuentas).items():
        for variante, suyos in variantes.items():
            tablas[variante].append((id, suyos))
    for tabla in tablas.values():
        tabla.sort(key=lambda f: (not f[1].batallas, -f[1].elo, -f[1].victorias, usuarios[f[0]]))
    Marca.objects.bulk_create(
        Marca(
            temporada=temporada, entrenador_id=id, variante=variante, puesto=puesto, **vars(suyos)
        )
        for variante, tabla in tablas.items()
        for puesto, (id, suyos) in enumerate(tabla, 1)
    )
    puntos.reiniciar(cuentas)
    actos.anotar(autor, grupo, f"Cerró la temporada {temporada}.")
    return temporada


def ultimo_cierre(entrenador_id: int) -> datetime | None:
    """When this trainer's Elo last started again."""
    suyas = Temporada.objects.filter(marcas__entrenador_id=entrenador_id)
    cierre: datetime | None = suyas.aggregate(ultimo=Max("cierre"))["ultimo"]
    return cierre
