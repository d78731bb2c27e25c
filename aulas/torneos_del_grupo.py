"""A group's tournaments: who holds, joins and runs them. A tournament knows its group by name.

Call the writes inside an exclusive transaction.
"""

from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from aulas import actos, grupos, sentencias, temporadas
from aulas.models import Alumno, Grupo, Integrante, Temporada
from entrenadores.models import Entrenador
from nodos.models import Presencia
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar
from torneos import inscripciones, organizacion
from torneos.models import LARGO_DE_NOMBRE, Inscrito, Torneo
from torneos.reglas.cuadro import Estado


def de(grupo: Grupo) -> QuerySet[Torneo]:
    """Newest first."""
    return Torneo.objects.filter(grupo=grupo.nombre)


def a_cargo_de(grupo: Grupo) -> QuerySet[Torneo]:
    """Its own, and those that its students hold: its teachers may run them all."""
    return Torneo.objects.filter(Q(grupo=grupo.nombre) | Q(organizador__alumno__grupo=grupo))


def terminados(
    grupo: Grupo, temporada: Temporada | None, cuentas: QuerySet[Entrenador]
) -> list[int]:
    """The ids of a season's tournaments, or the open season's. Oldest first.

    They include those that any of `cuentas` played in another group, since their own last season.
    """
    torneos, anteriores = Torneo.objects.filter(estado=Estado.TERMINADO), temporadas.de(grupo)
    cierres = Integrante.objects.filter(
        entrenador=OuterRef("entrenador"), temporada__cierre__gte=OuterRef("torneo__cerrado")
    )
    if temporada:
        torneos = torneos.filter(cerrado__lte=temporada.cierre)
        anteriores = anteriores.filter(cierre__lt=temporada.cierre)
        cierres = cierres.filter(temporada__cierre__lt=temporada.cierre)
    propios = Q(grupo=grupo.nombre)
    if anterior := anteriores.first():
        propios &= Q(cerrado__gt=anterior.cierre)
    sin_contar = Inscrito.objects.filter(~Exists(cierres), entrenador__in=cuentas)
    traidos = Q(pk__in=sin_contar.exclude(torneo__grupo="").values("torneo"))
    return sorted(torneos.filter(propios | traidos).values_list("pk", flat=True))


def organizar(docente: Entrenador, grupo: Grupo, nombre: str = "", **opciones: str) -> Torneo:
    """One at a time, so that a stale tab does not split the class in two."""
    if abierto := de(grupo).filter(cerrado=None).first():
        raise ErrorDeJuego(
            "ya_en_torneo",
            f"El grupo ya tiene abierto {citar(abierto.nombre)}. Termínalo o cancélalo antes.",
            409,
        )
    nombre = nombre.strip() or f"Torneo de {grupo}"[:LARGO_DE_NOMBRE]
    torneo = organizacion.crear(docente.pk, nombre, grupo=grupo.nombre, **opciones)
    actos.anotar(docente, grupo, f"Creó el torneo {torneo.pk}, {citar(torneo.nombre)}.")
    return torneo


def por_apuntar(grupo: Grupo, torneo: Torneo) -> list[int]:
    """Students who are online and have never joined it."""
    presentes = Presencia.objects.filter(entrenador__alumno__grupo=grupo).exclude(nodo=None)
    apuntados = torneo.inscritos.exclude(entrenador=None).values("entrenador")
    return sorted(presentes.exclude(pk__in=apuntados).values_list("pk", flat=True))


def apuntar_a_los_presentes(grupo: Grupo, torneo: Torneo) -> list[str]:
    """Returns the user names of those who could not join, such as one in another tournament."""
    for id in por_apuntar(grupo, torneo):
        with suppress(ErrorDeJuego), transaction.atomic():
            inscripciones.unirse(id, torneo.pk)
    fuera = Entrenador.objects.filter(pk__in=por_apuntar(grupo, torneo))
    return sorted(fuera.values_list("username", flat=True))


def exigir_miembro(torneo: Torneo, entrenador_id: int) -> None:
    if torneo.grupo and torneo.grupo not in sentencias.grupos_de(entrenador_id):
        raise ErrorDeJuego(
            "torneo_de_otro_grupo",
            f"Ese torneo es solo para el grupo {torneo.grupo}. Si es el tuyo, pide su código a tu "
            "docente y escribe: unirse_grupo <codigo>",
            403,
        )


def lo_dirige(torneo: Torneo, entrenador_id: int) -> bool:
    if not sentencias.es_docente(entrenador_id):
        return False
    cuenta = Entrenador.objects.get(pk=entrenador_id)
    del_organizador = Alumno.objects.filter(pk=torneo.organizador_id or 0).values("grupo")
    return grupos.de(cuenta).filter(Q(nombre=torneo.grupo) | Q(pk__in=del_organizador)).exists()


def seguir_al_grupo(antes: str, ahora: str) -> None:
    Torneo.objects.filter(grupo=antes).update(grupo=ahora, version=F("version") + 1)
