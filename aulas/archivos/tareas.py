"""The tasks in `aulas.dat`. Who has done each is in `trainers.dat`, with the coins that it paid."""

from datetime import UTC, datetime, time
from functools import partial
from typing import Annotated, Any, Self

from django.utils import timezone
from pydantic import BeforeValidator, Field, model_validator

from academia.problemas.temario import LECCIONES, TEMAS
from academia.ruta.trazado import ETAPAS
from aulas.models import LARGO_DE_GRUPO, Grupo, Tarea
from aulas.models.tareas import LARGO_DE_TITULO, MAXIMO_DE_MONEDAS, MAXIMO_DE_PROBLEMAS
from batallas.bots import DIFICULTADES
from batallas.variantes import VARIANTES
from nucleo.archivos import Entero, Esquema, Informe, Nombre, Origen, Texto, entre
from nucleo.archivos.base import MAXIMO_ID, Ids
from nucleo.archivos.esquema import fecha, opcion, texto
from nucleo.comandos import Datos
from nucleo.nombres import citar
from nucleo.texto import renglon

Clase = Tarea.Clase
_LINEA = BeforeValidator(lambda valor: renglon(texto(valor)))
_CAMPOS = ("titulo", "clase", "objetivos", "variante", "meta", "premio")
# The fewest and the most `objetivos` that each kind has, and which they may be.
_OBJETIVOS = {
    Clase.LECCIONES: (1, len(LECCIONES), list(LECCIONES)),
    Clase.PROBLEMAS: (0, 1, list(TEMAS)),
    Clase.PRACTICA: (1, 1, list(DIFICULTADES)),
    Clase.LABERINTO: (1, 1, None),
}


def _momento(valor: Any, sin_hora: time) -> datetime:
    """With no offset it is the server's time, as on the teacher's page."""
    if not 2000 <= fecha(valor).year < 3000:
        raise ValueError("revisa el año")
    escrito = texto(valor).strip()
    leido = datetime.fromisoformat(escrito)
    if len(escrito) <= len("2026-03-31"):
        leido = datetime.combine(leido, sin_hora)
    return (leido if leido.tzinfo else timezone.make_aware(leido)).astimezone(UTC)


class TareaEscrita(Esquema):
    clave: Annotated[Nombre, Field(max_length=20)]
    id: Annotated[Entero, entre(1, MAXIMO_ID)] | None = None
    grupo: Annotated[str, Field(min_length=1, max_length=LARGO_DE_GRUPO), _LINEA]
    titulo: Annotated[str, Field(min_length=1, max_length=LARGO_DE_TITULO), _LINEA]
    clase: Annotated[str, BeforeValidator(lambda valor: opcion(valor, Clase.values))]
    objetivos: list[Texto] = []
    variante: Texto = ""
    meta: Annotated[Entero, entre(1, MAXIMO_DE_PROBLEMAS)] = 1
    premio: Annotated[Entero, entre(0, MAXIMO_DE_MONEDAS)] = 0
    puesta: Annotated[datetime, BeforeValidator(partial(_momento, sin_hora=time.min))]
    vence: Annotated[datetime, BeforeValidator(partial(_momento, sin_hora=time(23, 59)))]

    @model_validator(mode="after")
    def _coherente(self) -> Self:
        minimo, maximo, posibles = _OBJETIVOS.get(Clase(self.clase), (0, 0, None))
        if posibles:
            self.objetivos = list(dict.fromkeys(opcion(uno, posibles) for uno in self.objetivos))
        if not minimo <= len(self.objetivos) <= maximo:
            raise ValueError(f"una tarea de esa clase tiene de {minimo} a {maximo} objetivos")
        if self.clase == Clase.RUTA and self.meta > ETAPAS:
            raise ValueError(f"la ruta tiene {ETAPAS} etapas, no {self.meta}")
        if self.clase not in (Clase.PROBLEMAS, Clase.RUTA):
            self.meta = len(self.objetivos) or 1
        practica = self.clase == Clase.PRACTICA
        self.variante = opcion(self.variante or "clasica", list(VARIANTES)) if practica else ""
        return self


def exportar() -> list[Datos]:
    tareas = Tarea.objects.select_related("grupo").order_by("pk")
    return [{"clave": tarea.clave, "id": tarea.pk, **_campos_de(tarea)} for tarea in tareas]


def guardar(escritas: list[tuple[TareaEscrita, Grupo]], informe: Informe) -> None:
    """A task keeps its id if no other has had it. Its group and its kind never change."""
    actuales = {tarea.clave: tarea for tarea in Tarea.objects.select_related("grupo")}
    ids = Ids(Tarea)
    libres = {e.id: e.clave for e, _ in escritas if e.id and e.id > ids.gastados}
    suyos = {clave: ids.apartar(id) for id, clave in libres.items() if clave not in actuales}
    for escrita, grupo in escritas:
        donde, actual = f"tarea {citar(escrita.titulo)}", actuales.get(escrita.clave)
        if actual and informe.origen is Origen.AJENO:
            informe.igual()
            continue
        if actual and (actual.grupo, actual.clase) != (grupo, escrita.clase):
            informe.problema(donde, "no puede cambiar de grupo ni de clase. Pon otra tarea.")
            continue
        id = actual.pk if actual else suyos.get(escrita.clave) or ids.nuevo()
        tarea = Tarea(pk=id, grupo=grupo, **escrita.model_dump(exclude={"id", "grupo"}))
        if informe.comparar(donde, _campos_de(actual) if actual else None, _campos_de(tarea)):
            tarea.save()
    if informe.se_guarda:
        ids.fijar()


def _campos_de(tarea: Tarea) -> Datos:
    return {
        "grupo": tarea.grupo.nombre,
        **{campo: getattr(tarea, campo) for campo in _CAMPOS},
        "puesta": tarea.puesta.isoformat(),
        "vence": tarea.vence.isoformat(),
    }
