"""Handing in, and what a teacher may do to a hand-in. Call the writes in a transaction."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from aulas.bots import calificacion, codigo, encargos
from aulas.models import Alumno, Encargo, Entrega, Grupo, Participante, Tarea
from aulas.tareas import cumplimiento
from entrenadores import hechos
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from taller import notas, proyecto
from taller.balance import Balance
from taller.partidas import semilla_secreta

Via = Entrega.Via


def encargos_de(entrenador_id: int) -> QuerySet[Encargo]:
    """Their group's, but for any that was due before they came, and all that they handed in to."""
    alumno = Alumno.objects.filter(pk=entrenador_id).exclude(grupo=None).first()
    if alumno is None:
        return Encargo.objects.none()
    tareas = Tarea.objects.filter(grupo=alumno.grupo_id, clase=Tarea.Clase.BOT)
    suyos = Encargo.objects.filter(
        Q(pk__in=[t.pk for t in tareas if cumplimiento.le_toca(t, alumno)])
        | Q(pk__in=Entrega.objects.filter(entrenador=entrenador_id).values("encargo"))
    )
    return suyos.select_related("tarea").defer("catalogo").order_by("-tarea__vence")


def a_la_vista(encargo: Encargo, grupos: QuerySet[Grupo]) -> QuerySet[Entrega]:
    """Those whose code a teacher of `grupos` may read: not that of a student who has left them."""
    return encargo.entregas.filter(Q(entrenador=None) | Q(entrenador__alumno__grupo__in=grupos))


def por_orden(suyas: Iterable[Entrega]) -> list[Entrega]:
    """One student's. The first is the one that counts."""
    return sorted(suyas, key=lambda entrega: (not entrega.aceptada, Via.values.index(entrega.via)))


def entregar(entrenador_id: int, tarea_id: int, archivos: Mapping[str, str]) -> Entrega:
    """With that trainer's lock. The same files again change nothing."""
    proyecto.validar(archivos)
    sql.bloquear(encargos.cerrojo(tarea_id))
    if (encargo := encargos_de(entrenador_id).filter(pk=tarea_id).first()) is None:
        raise ErrorDeJuego(
            "tarea_desconocida", "No tienes esa tarea. Recarga la página para ver las tuyas.", 404
        )
    ahora, nuevo = timezone.now(), codigo.de(proyecto.bot("", archivos))
    via = Via.TARDE if ahora > encargo.tarea.vence else Via.A_TIEMPO
    suyas = {entrega.via: entrega for entrega in encargo.entregas.filter(entrenador=entrenador_id)}
    entrega = suyas.get(via) or Entrega(encargo=encargo, entrenador_id=entrenador_id, via=via)
    if (ultima := suyas.get(via) or suyas.get(Via.A_TIEMPO)) and ultima.codigo == nuevo:
        return ultima
    if via == Via.TARDE and entrega.aceptada:
        raise ErrorDeJuego(
            "entrega_aceptada",
            "Tu docente ya aceptó lo que entregaste tarde, y no se puede cambiar. Habla con tu "
            "docente si quieres entregar otro bot.",
            409,
        )
    entrega.codigo, entrega.fecha = nuevo, ahora
    calificacion.empezar(entrega)
    hechos.anotar(entrenador_id, hechos.Entrega(encargo.tarea.clave))
    return entrega


def aceptar(entrega: Entrega) -> None:
    """Make it the one that counts."""
    suyas = entrega.encargo.entregas.filter(entrenador=entrega.entrenador_id)
    suyas.update(aceptada=False)
    if por_orden(suyas.defer("codigo"))[0] != entrega:
        suyas.filter(pk=entrega.pk).update(aceptada=True)


def asignar(entrega: Entrega, alumno: Alumno) -> None:
    """Give a hand-in from a ZIP to that student."""
    if entrega.encargo.entregas.filter(entrenador=alumno.pk, via=Via.SUBIDA).exists():
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"{alumno} ya tiene una entrega de un ZIP. Ábrela y quítala antes.",
            409,
        )
    Entrega.objects.filter(pk=entrega.pk).update(entrenador=alumno.pk, aceptada=False)
    cumplimiento.dar_por_hecha(entrega.encargo.tarea, alumno.pk)
    _soltar(entrega)


def fechar(entrega: Entrega, *, tarde: bool) -> None:
    """A ZIP does not say who was late, so the teacher does."""
    assert entrega.entrenador_id
    tarea = entrega.encargo.tarea
    cumplimiento.deshacer(tarea, entrega.entrenador_id)
    cumplimiento.dar_por_hecha(tarea, entrega.entrenador_id, timezone.now() if tarde else None)


def quitar(entrega: Entrega) -> None:
    entrega.delete()
    _soltar(entrega)


def _soltar(entrega: Entrega) -> None:
    """Whoever had it has done the task only if they have another, and as late as that one."""
    tarea, id = entrega.encargo.tarea, entrega.entrenador_id
    fechas = dict(entrega.encargo.entregas.filter(entrenador=id).values_list("via", "fecha"))
    if id and Via.A_TIEMPO not in fechas:
        cumplimiento.deshacer(tarea, id)
        if fechas:
            cumplimiento.dar_por_hecha(tarea, id, fechas[Via.TARDE])


def mover_el_plazo(tarea: Tarea, antes: datetime) -> None:
    """What was on time stays so. What was late may now be on time."""
    sql.bloquear(encargos.cerrojo(tarea.pk))
    todas = Entrega.objects.filter(encargo=tarea.pk)
    salvadas = todas.filter(via=Via.TARDE, fecha__lte=tarea.vence)
    todas.filter(via=Via.A_TIEMPO, entrenador__in=salvadas.values("entrenador")).delete()
    salvadas.update(via=Via.A_TIEMPO, aceptada=False)
    # Students have seen their reports, and could tune a bot to those deals.
    if antes <= timezone.now() < tarea.vence:
        Encargo.objects.filter(pk=tarea.pk).update(semilla=semilla_secreta())
        for entrega in todas:
            calificacion.empezar(entrega)


def borrar(alumno: Alumno) -> None:
    """All their code, in any group's tasks, and what has no owner and can be only theirs."""
    grupos = {alumno.grupo_id, alumno.matriculado_en_id} - {None}
    sueltas = Entrega.objects.filter(entrenador=None, encargo__tarea__grupo__in=grupos)
    quien = [notas.Alumno(n, str(alumno)) for n in (alumno.nombre, alumno.matriculado_como)]
    suyas = [
        id
        for id, autor, grupo in sueltas.values_list("pk", "autor", "encargo__tarea__grupo")
        if notas.posibles(autor, quien) and not notas.posibles(autor, _companeros(alumno, grupo))
    ]
    Participante.objects.filter(entrenador=alumno.pk).delete()
    for entrega in Entrega.objects.filter(Q(entrenador=alumno.pk) | Q(pk__in=suyas)):
        entrega.delete()
        if entrega.via == Via.SUBIDA:
            _borrar_las_copias(entrega)


def _companeros(alumno: Alumno, grupo_id: int) -> list[notas.Alumno]:
    otros = Alumno.objects.filter(grupo=grupo_id).exclude(pk=alumno.pk)
    return [notas.Alumno(*otro) for otro in otros.values_list("nombre", "entrenador__username")]


def _borrar_las_copias(borrada: Entrega) -> None:
    """A loose file that imports a classmate's keeps a copy of it. Its mark stays."""
    principal = f"{borrada.autor}.py"
    importan = Entrega.objects.filter(encargo=borrada.encargo_id, importa=True)
    en_la_liga = Participante.objects.filter(
        liga__encargo=borrada.encargo_id, entrenador__in=importan.values("entrenador")
    )
    filas: list[Entrega | Participante] = [*importan, *en_la_liga]
    for fila in filas:
        suyos = fila.codigo["archivos"]
        suyos[1:] = [archivo for archivo in suyos[1:] if archivo["archivo"] != principal]
        fila.save(update_fields=["codigo"])
    for entrega in importan.exclude(balance=None):
        balance = Balance.leer(entrega.balance)
        balance.callar(principal)
        Entrega.objects.filter(pk=entrega.pk).update(balance=balance.datos())
