"""A Moodle or Classroom download that a teacher uploads: read as `calificar` reads one."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone

from aulas.bots import calificacion, codigo
from aulas.bots.codigo import Codigo
from aulas.models import Encargo, Entrega
from aulas.tareas import cumplimiento
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar
from nucleo.web.aparte import Aviso
from taller import entregas, lectura, notas
from taller.lectura import Cupo, Ilegible

MAXIMO_DE_MB = 50
MAXIMO_DE_ENTREGAS = 500
# Of what is kept, which `entregas.dat` is written with at every change.
MAXIMO_DE_MB_DE_BOTS = 10
_CON_LA_ORDEN = "Súbelo por partes, o usa la orden calificar."


class Leida(NamedTuple):
    autor: str
    usuario: str  # Empty if it is not surely anyone's.
    codigo: Codigo
    importa: bool


class Descarga(NamedTuple):
    entregas: list[Leida]
    sobrantes: list[str]


def leer(alumnos: Sequence[notas.Alumno], contenido: bytes, _: Aviso) -> Descarga:
    """It needs no database, and may run in another process."""
    cupo = Cupo(MAXIMO_DE_MB, entregas.MAXIMO_DE_ARCHIVOS)
    try:
        archivos = dict(lectura.descomprimir(contenido, cupo))
    except Ilegible as error:
        raise _negativa(f"No se puede leer la descarga: {error}") from None
    descarga = entregas.separar(archivos, [alumno.nombre for alumno in alumnos])
    if not descarga.entregas:
        raise _negativa("En ese ZIP no hay ninguna entrega: ni carpetas, ni bots .py.")
    if len(descarga.entregas) > MAXIMO_DE_ENTREGAS:
        raise _negativa(f"Ese ZIP trae más de {MAXIMO_DE_ENTREGAS} entregas. {_CON_LA_ORDEN}")
    leidas, peso = [], 0
    duenos = notas.duenos(descarga.entregas, alumnos)
    for entrega, puesto in zip(descarga.entregas, duenos, strict=True):
        bot = lectura.de_una_entrega(notas.NOMBRE_DEL_BOT, entrega.archivos, entrega.suelto)
        if (peso := peso + sum(map(len, bot.archivos.values()))) > MAXIMO_DE_MB_DE_BOTS * 10**6:
            raise _negativa(
                f"Al llegar a {citar(entrega.autor)}, sus bots pasan de {MAXIMO_DE_MB_DE_BOTS} MB "
                f"entre todos. {_CON_LA_ORDEN}"
            )
        usuario = "" if puesto is None else alumnos[puesto].usuario
        leidas.append(Leida(entrega.autor, usuario, codigo.de(bot), bool(entrega.importa)))
    return Descarga(leidas, descarga.sobrantes)


def guardar(encargo: Encargo, leidas: Sequence[Leida]) -> list[Entrega]:
    """Those that are new or have changed. None replaces what a student handed in by themselves."""
    del_grupo = Entrenador.objects.filter(alumno__grupo=encargo.tarea.grupo_id)
    cuentas = dict(del_grupo.values_list("username", "pk"))
    anteriores = list(encargo.entregas.filter(via=Entrega.Via.SUBIDA))
    con_dueno = [anterior for anterior in anteriores if anterior.entrenador_id]
    nuevas = []
    for leida in leidas:
        if any((a.autor, a.codigo) == (leida.autor, leida.codigo) for a in anteriores):
            continue
        id = cuentas.get(leida.usuario)
        # An earlier ZIP, or the teacher, gave that student another name, or that name to another.
        if any((a.autor == leida.autor) != (a.entrenador_id == id) for a in con_dueno):
            id = None
        entrega = next((a for a in anteriores if id and a.entrenador_id == id), None) or Entrega(
            encargo=encargo, entrenador_id=id, via=Entrega.Via.SUBIDA
        )
        entrega.autor, entrega.codigo, entrega.importa = leida.autor, leida.codigo, leida.importa
        entrega.fecha = timezone.now()
        calificacion.empezar(entrega)
        if id:
            cumplimiento.dar_por_hecha(encargo.tarea, id)
        nuevas.append(entrega)
    return nuevas


def _negativa(mensaje: str) -> ErrorDeJuego:
    return ErrorDeJuego("argumentos_invalidos", mensaje)
