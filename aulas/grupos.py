"""Groups, their teachers and their students. Call the writes inside `sql.transaccion()`."""

import secrets
from collections import Counter
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone

from aulas import actos, orden, sentencias
from aulas.actos import Autor
from aulas.models import LARGO_DE_GRUPO, LARGO_DE_NOMBRE, Alumno, Docente, Grupo
from aulas.tareas import cumplimiento
from entrenadores import vigencia
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar, identificador, limpiar, plegar, sugerir
from torneos.models import Torneo
from torneos.reglas.cuadro import Estado

# Read from a blackboard: no 0 or O, no 1, I or L, and no vowel to spell a word with.
_LETRAS_DE_CODIGO = "23456789BCDFGHJKMNPQRSTVWXYZ"
LARGO_DE_CODIGO = 8


def es_docente(cuenta: Entrenador) -> bool:
    return cuenta.is_superuser or sentencias.es_docente(cuenta.pk)


def es_personal(cuenta: Entrenador) -> bool:
    """Staff and teachers. No teacher may sign in as one of them, or moderate them."""
    return cuenta.is_staff or es_docente(cuenta)


def de(docente: Entrenador) -> QuerySet[Grupo]:
    """The groups that this account manages. A superuser manages them all."""
    if docente.is_superuser:
        return Grupo.objects.all()
    return Grupo.objects.filter(docentes__pk=docente.pk)


def visibles(entrenador_id: int) -> QuerySet[Grupo]:
    """The groups whose members, ladder and tournaments this account may see. A visitor is 0."""
    return Grupo.objects.filter(nombre__in=sentencias.grupos_visibles(entrenador_id))


def con_nombre(nombre: str) -> Grupo | None:
    return Grupo.objects.filter(plegado=plegar(limpiar(nombre))).first()


def buscar(nombre: str, entre: QuerySet[Grupo] | None = None) -> Grupo:
    posibles = Grupo.objects.all() if entre is None else entre
    if grupo := posibles.filter(plegado=plegar(limpiar(nombre))).first():
        return grupo
    salida = sugerir(nombre, posibles.values_list("nombre", flat=True)[:500], "Revisa el nombre.")
    raise ErrorDeJuego("grupo_desconocido", f"No hay ningún grupo {citar(nombre)}. {salida}", 404)


def con_codigo(codigo: str) -> Grupo | None:
    """Case, spaces and dashes do not count."""
    return Grupo.objects.filter(codigo=identificador(codigo).replace("_", "").upper()).first()


def crear(autor: Autor, nombre: str) -> Grupo:
    grupo = Grupo(codigo=codigo_libre())
    _poner_nombre(grupo, nombre)
    actos.anotar(autor, grupo, f"Creó el grupo {grupo}.")
    if autor:
        grupo.docentes.add(Docente.objects.get_or_create(entrenador=autor)[0])
    return grupo


def renombrar(autor: Autor, grupo: Grupo, nombre: str) -> None:
    anterior = grupo.nombre
    _poner_nombre(grupo, nombre)
    actos.anotar(autor, grupo, f"Cambió el nombre del grupo {anterior} por {grupo}.")


def borrar(autor: Autor, grupo: Grupo) -> None:
    """Only an empty one, so that no real name or standings go with it."""
    torneos = Torneo.objects.filter(grupo=grupo.nombre).exclude(estado=Estado.CANCELADO)
    if grupo.alumnos.exists() or grupo.temporadas.exists() or torneos.exists():
        raise ErrorDeJuego(
            "grupo_en_uso",
            f"El grupo {grupo} tiene alumnos, torneos o temporadas, y no se borra. Para usar su "
            "nombre otro curso, cámbiaselo.",
            409,
        )
    actos.anotar(autor, None, f"Borró el grupo {grupo}.")
    Grupo.objects.filter(pk=grupo.pk).delete()


def cambiar_codigo(autor: Autor, grupo: Grupo) -> None:
    grupo.codigo = codigo_libre()
    grupo.save(update_fields=["codigo"])
    actos.anotar(autor, grupo, "Cambió el código del grupo.")


def codigo_libre() -> str:
    while True:
        codigo = "".join(secrets.choice(_LETRAS_DE_CODIGO) for _ in range(LARGO_DE_CODIGO))
        if not Grupo.objects.filter(codigo=codigo).exists():
            return codigo


def nombrar_docente(
    autor: Autor, cuenta: Entrenador, grupo: Grupo | None = None, cifrada: str | None = None
) -> None:
    """Make the account a teacher, and of `grupo` if one is given.

    An account that was no teacher loses its password and its sessions. `cifrada` is its new one.
    """
    if not es_docente(cuenta):
        vigencia.cambiar_de_manos(cuenta, cifrada)
    docente, nuevo = Docente.objects.get_or_create(entrenador=cuenta)
    if nuevo:
        Alumno.objects.filter(pk=cuenta.pk).delete()
        actos.anotar(autor, None, f"Hizo docente a {cuenta}.")
    if grupo and not grupo.docentes.contains(docente):
        grupo.docentes.add(docente)
        actos.anotar(autor, grupo, f"Añadió a {cuenta} como docente del grupo.")


def cesar_docente(autor: Autor, cuenta: Entrenador, grupo: Grupo | None = None) -> None:
    """The account stops teaching `grupo`, or stops being a teacher at all. Groups stay."""
    if grupo:
        grupo.docentes.remove(cuenta.pk)
    else:
        Docente.objects.filter(pk=cuenta.pk).delete()
    actos.anotar(autor, grupo, f"Quitó a {cuenta} de docente.")


def alumnos(grupo: Grupo) -> list[Alumno]:
    """In the order of a register: by surname, and those without one last."""
    return sorted(
        grupo.alumnos.select_related("entrenador"),
        key=lambda a: (orden.por_apellidos(a.nombre, a.apellidos), a.entrenador.username),
    )


def nombres_reales(grupo: Grupo) -> dict[str, str]:
    """By user name."""
    return dict(grupo.alumnos.values_list("entrenador__username", "nombre"))


def nombres_de_pila(grupo: Grupo) -> dict[str, str]:
    """By user name, for a projector. Two students with one name also get their user names."""
    filas = grupo.alumnos.exclude(nombre="").values_list(
        "entrenador__username", "nombre", "apellidos"
    )
    de_pila = {usuario: _de_pila(nombre, apellidos) for usuario, nombre, apellidos in filas}
    veces = Counter(map(plegar, de_pila.values()))
    return {
        usuario: nombre if veces[plegar(nombre)] == 1 else f"{nombre} ({usuario})"
        for usuario, nombre in de_pila.items()
        if nombre
    }


def unirse(cuenta: Entrenador, grupo: Grupo) -> None:
    """A student joins with the group's code. Only a teacher moves them afterwards."""
    if es_personal(cuenta):
        raise ErrorDeJuego(
            "cuenta_de_personal",
            f"{cuenta} es la cuenta de un docente o de quien administra, y no puede ser alumno. "
            "Entra sin código.",
            403,
        )
    sacado = Alumno.objects.filter(pk=cuenta.pk, grupo=None)
    vuelve = sacado.update(grupo=grupo, sacado_de=None, desde=timezone.now())
    alumno, nuevo = Alumno.objects.get_or_create(entrenador=cuenta, defaults={"grupo": grupo})
    if alumno.grupo_id != grupo.pk:
        raise ErrorDeJuego(
            "ya_en_un_grupo",
            f"Ya estás en el grupo {alumno.grupo}. Pide a tu docente que te cambie de grupo.",
            409,
        )
    if vuelve or nuevo:
        cumplimiento.recibir(grupo, [cuenta.pk])


def mover(autor: Autor, elegidos: Sequence[Alumno], origen: Grupo, destino: Grupo) -> None:
    ids = [alumno.pk for alumno in elegidos]
    origen.alumnos.filter(pk__in=ids).update(grupo=destino, desde=timezone.now())
    cumplimiento.recibir(destino, ids)
    for grupo in (origen, destino):
        actos.anotar(autor, grupo, f"Movió de {origen} a {destino}: {_usuarios(elegidos)}.")


def poner_nombre_real(autor: Autor, alumno: Alumno, nombre: str) -> None:
    nombre = texto_entre("El nombre real", nombre, 0, LARGO_DE_NOMBRE)
    alumno.apellidos = orden.apellidos_tras_corregir(alumno.nombre, alumno.apellidos, nombre)
    alumno.nombre = nombre
    alumno.save(update_fields=["nombre", "apellidos"])
    actos.anotar(autor, alumno.grupo, f"Corrigió el nombre real de {alumno}.")


def texto_entre(que: str, texto: str, minimo: int, maximo: int) -> str:
    """One clean line, or a refusal that gives its limits."""
    limpio = limpiar(texto)
    if not minimo <= len(limpio) <= maximo:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"{que} tiene de {minimo} a {maximo} caracteres, y ese tiene {len(limpio)}.",
        )
    return limpio


def nombre_valido(nombre: str) -> str:
    limpio = texto_entre("El nombre de un grupo", nombre, 1, LARGO_DE_GRUPO)
    if not 1 <= len(plegar(limpio)) <= 4 * LARGO_DE_GRUPO:
        raise ErrorDeJuego("argumentos_invalidos", "Escribe el nombre con letras y cifras.")
    return limpio


def _poner_nombre(grupo: Grupo, nombre: str) -> None:
    nombre = nombre_valido(nombre)
    if con_nombre(nombre) not in (None, grupo):
        raise ErrorDeJuego(
            "grupo_duplicado",
            f"Ya hay un grupo {citar(nombre)} en este servidor. Añade el curso o la asignatura "
            "para distinguirlos.",
            409,
        )
    grupo.nombre, grupo.plegado = nombre, plegar(nombre)
    grupo.save()


def _de_pila(nombre: str, apellidos: str) -> str:
    """Where the surnames are not known, only the first word is sure not to be one."""
    if "," in nombre:
        return nombre.partition(",")[2].strip()
    if apellidos:
        return "".join(nombre.rsplit(apellidos, 1)).strip()
    return nombre.split()[0]


def _usuarios(elegidos: Sequence[Alumno]) -> str:
    return enumerar(alumno.entrenador.username for alumno in elegidos)
