"""A bot task's marks, a row for each student: for the teacher's page and for the sheets."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from django.utils import timezone

from aulas import grupos, hojas
from aulas.bots import calificacion, entregas
from aulas.hojas import Celda
from aulas.models import Alumno, Encargo, Entrega
from aulas.tareas import cumplimiento
from batallas.bots import DIFICULTADES
from nucleo.nombres import plegar
from taller import notas, parecido
from taller.balance import Balance, Saldo

CABECERA = (*notas.CABECERA, "entrega", "fecha")
_MOVIDO = "Ahora está en otro grupo."


@dataclass
class Calificada:
    """A hand-in, with as much of its mark as there is."""

    entrega: Entrega
    total: int
    avisos: list[str] = field(default_factory=list)
    tarde: bool = False  # It is from a ZIP, and its student did the task late.

    @cached_property
    def balance(self) -> Balance | None:
        return Balance.leer(self.entrega.balance) if self.entrega.calificada else None

    @property
    def saldos(self) -> list[tuple[str, Saldo]]:
        return [(r, self.balance.rivales[r]) for r in DIFICULTADES] if self.balance else []

    @property
    def avance(self) -> int:
        """In hundredths."""
        return 100 * Balance.leer(self.entrega.balance or {}).jugadas // self.total

    @cached_property
    def detenida(self) -> bool:
        """By a fault of the server's."""
        return not self.entrega.calificada and calificacion.sin_trabajo(self.entrega)

    def resumen(self) -> str:
        como = self.entrega.get_via_display().lower().replace("zip", "ZIP")
        if not self.balance:
            return f"Tiene otra entrega ({como}), que no cuenta y está sin calificar."
        partes = ", ".join(f"{r} {saldo.parte:.0%}" for r, saldo in self.saldos)
        return f"Tiene otra entrega ({como}), que no cuenta: nivel {self.balance.nivel}, {partes}."


@dataclass
class Fila:
    quien: notas.Alumno
    alumno: Alumno | None  # None for a hand-in with no owner, and for a student who has moved.
    suyas: list[Calificada]  # The one that counts first.
    falta: str = ""  # Why there is no hand-in.

    @property
    def cuenta(self) -> Calificada | None:
        return self.suyas[0] if self.suyas else None

    def celdas(self) -> list[Celda]:
        if not (suya := self.cuenta):
            return [*notas.fila(self.quien, None, [self.falta]), None, None]
        avisos = [*suya.avisos, *(otra.resumen() for otra in self.suyas[1:])]
        if not suya.balance:
            avisos.insert(0, "Aún sin calificar.")
        fecha = f"{timezone.localtime(suya.entrega.fecha):%Y-%m-%d %H:%M}"
        via = Entrega.Via.TARDE.value if suya.tarde else suya.entrega.via
        return [*notas.fila(self.quien, suya.balance, avisos), via, fecha]


def como_se_llama(alumno: Alumno) -> notas.Alumno:
    return notas.Alumno(alumno.nombre or str(alumno), alumno.entrenador.username)


def filas(encargo: Encargo) -> list[Fila]:
    """In the register's order, then those who handed in and moved, and then what has no owner."""
    de_cada, total = defaultdict(list), calificacion.total(encargo)
    for entrega in encargo.entregas.defer("codigo").order_by("pk"):
        de_cada[entrega.entrenador_id].append(entrega)
    tarea = encargo.tarea
    hechas = cumplimiento.cumplidas([tarea], [id for id in de_cada if id])

    def calificar(entrega: Entrega, quien: notas.Alumno) -> Calificada:
        if entrega.via != Entrega.Via.SUBIDA:
            return Calificada(entrega, total)
        tarde = hechas.get((tarea.pk, entrega.entrenador_id or 0), tarea.vence) > tarea.vence
        return Calificada(entrega, total, notas.otro_nombre(entrega.autor, quien), tarde)

    def fila_de(alumno: Alumno, quien: notas.Alumno) -> Fila:
        suyas = [calificar(entrega, quien) for entrega in entregas.por_orden(de_cada[alumno.pk])]
        if alumno.grupo_id == tarea.grupo_id:
            return Fila(quien, alumno, suyas)
        suyas[0].avisos.insert(0, _MOVIDO)
        return Fila(quien, None, suyas)

    todas = [fila_de(alumno, como_se_llama(alumno)) for alumno in grupos.alumnos(tarea.grupo)]
    quienes, dudosos = [fila.quien for fila in todas], set[int]()
    movidos = Alumno.objects.filter(pk__in=[id for id in de_cada if id and de_cada[id]])
    for movido in movidos.exclude(grupo=tarea.grupo_id).select_related("entrenador").order_by("pk"):
        # Their real name is now for other teachers, but these have their own list.
        en_su_lista = movido.matriculado_como if movido.matriculado_en_id == tarea.grupo_id else ""
        todas.append(fila_de(movido, notas.Alumno(en_su_lista or str(movido), str(movido))))
    for suelta in sorted(de_cada[None], key=lambda entrega: plegar(entrega.autor)):
        dudosos.update(puestos := notas.posibles(suelta.autor, quienes))
        duda = notas.duda([quienes[puesto] for puesto in puestos])
        todas.append(Fila(notas.Alumno(suelta.autor), None, [Calificada(suelta, total, [duda])]))
    for puesto, fila in enumerate(todas):
        if fila.suyas:
            _avisar(fila, todas)
        elif puesto in dudosos:
            fila.falta = notas.QUIZA_ENTREGO
        elif fila.alumno and not cumplimiento.le_toca(encargo.tarea, fila.alumno):
            fila.falta = "Llegó al grupo después del plazo."
        else:
            vencida = timezone.now() > encargo.tarea.vence
            fila.falta = notas.NO_ENTREGO if vencida else "Aún no ha entregado."
    return todas


def _avisar(fila: Fila, todas: list[Fila]) -> None:
    otras = (otra for otra in todas if otra is not fila)
    ajenas = [(otra.quien.nombre, una.entrega.huella) for otra in otras for una in otra.suyas]
    for suya in fila.suyas:
        if suya.entrega.importa:
            suya.avisos.append("Importa la entrega de otro alumno.")
        if igual := parecido.aviso(suya.entrega.huella, ajenas):
            suya.avisos.append(igual)


def como(formato: str, encargo: Encargo) -> bytes:
    return hojas.como(formato, "Notas", CABECERA, [fila.celdas() for fila in filas(encargo)])


def columnas(tareas: Collection[int]) -> dict[str, dict[int, Celda]]:
    """For a group's results, of those tasks that are a bot's: each column's cells, by account."""
    todas: dict[str, dict[int, Celda]] = {}
    for encargo in Encargo.objects.filter(pk__in=list(tareas)).order_by("tarea__vence", "pk"):
        balances = {
            fila.alumno.pk: fila.cuenta.balance
            for fila in filas(encargo)
            if fila.alumno and fila.cuenta and fila.cuenta.balance
        }
        todas[f"bot_{encargo.pk}_nivel"] = {id: b.nivel for id, b in balances.items()}
        for rival in DIFICULTADES:
            partes = {id: round(b.rivales[rival].parte, 3) for id, b in balances.items()}
            todas[f"bot_{encargo.pk}_{rival}"] = {**partes}
    return todas
