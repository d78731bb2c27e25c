"""Enrolling a list, in three steps so that the write lock is held only for the last.

`planear` says what would happen, `cifrar` hashes the passwords, and `aplicar` writes it all.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from django.db.models import Q

from aulas import actos, tarjetas
from aulas.actos import Autor
from aulas.matricula import inventos
from aulas.matricula.lista import Estudiante, Lista, al_derecho
from aulas.matricula.tabla import ListaInvalida
from aulas.models import Alumno, Grupo, NombreAnterior
from entrenadores.claves import MAXIMO_DE_CLAVE
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import REGLA_DE_USUARIO, reparo_a_un_nombre_nuevo, usuario_valido
from nucleo.nombres import citar, plegar


@dataclass(frozen=True)
class Plaza:
    """What becomes of one row."""

    estudiante: Estudiante
    usuario: str
    nueva: bool  # False: already enrolled, and left as they are.


def planear(lista: Lista, grupo: Grupo | None) -> list[Plaza]:
    """`grupo` is None for one that does not exist yet. It raises `ListaInvalida`."""
    matriculados = _Matriculados(grupo)
    plazas: dict[int, Plaza] = {}
    problemas = list(lista.problemas)
    pedidos: dict[str, int] = {}  # The row that has each user name.
    # Those who bring a user name go first: nobody else may be given it, or taken for them.
    for estudiante in sorted(lista.estudiantes, key=lambda e: not e.usuario):
        usuario = plegar(estudiante.usuario)
        alumno = matriculados.reconocer(estudiante)
        if problema := _problema(estudiante, pedidos.get(usuario), nueva=alumno is None):
            problemas.append(f"Fila {estudiante.fila}: {problema}")
            continue
        if alumno is None and not usuario:
            usuario = inventos.usuario(estudiante.nombre, partial(_se_puede_dar, pedidos))
        if usuario:
            pedidos[usuario] = estudiante.fila
        actual = alumno.entrenador.username if alumno else usuario
        plazas[estudiante.fila] = Plaza(estudiante, actual, nueva=alumno is None)
    if problemas:
        raise ListaInvalida(*sorted(problemas, key=lambda p: int(p.split()[1].rstrip(":"))))
    return [plazas[fila] for fila in sorted(plazas)]


def clave_de(estudiante: Estudiante, semilla: str) -> str:
    return estudiante.clave or inventos.clave(tarjetas.derivar(semilla, f"fila {estudiante.fila}"))


def cifrar(plazas: list[Plaza], semilla: str) -> dict[int, str]:
    """The hash of each new account's password, by row. Call it outside any transaction."""
    nuevos = (plaza.estudiante for plaza in plazas if plaza.nueva)
    return tarjetas.cifrar({nuevo.fila: clave_de(nuevo, semilla) for nuevo in nuevos})


def aplicar(
    autor: Autor, lista: Lista, grupo: Grupo, cifradas: dict[int, str]
) -> list[tuple[Estudiante, Alumno]]:
    """Make the accounts, inside a transaction. It plans again, since hashing took a while."""
    altas = []
    for plaza in planear(lista, grupo):
        estudiante = plaza.estudiante
        if not plaza.nueva:
            continue
        if estudiante.fila not in cifradas:
            raise ListaInvalida("El grupo cambió mientras se matriculaba. Repítelo.")
        usuario = estudiante.usuario or plaza.usuario
        if reparo := reparo_a_un_nombre_nuevo(usuario):  # It may look like an earlier row's.
            raise ListaInvalida(f"Fila {estudiante.fila}: {reparo}")
        cuenta = Entrenador(username=usuario, password=cifradas[estudiante.fila])
        cuenta.save()
        alumno = Alumno.objects.create(
            entrenador=cuenta,
            grupo=grupo,
            nombre=estudiante.nombre,
            matriculado_en=grupo,
            matriculado_como=estudiante.nombre,
        )
        altas.append((estudiante, alumno))
    if altas:
        actos.anotar(autor, grupo, f"Matriculó a {actos.contar(len(altas), 'alumno')}.")
    return altas


def libre(usuario: str) -> bool:
    return not (
        Entrenador.objects.filter(username=usuario).exists()
        or NombreAnterior.objects.filter(pk=usuario).exists()
    )


def _se_puede_dar(pedidos: dict[str, int], usuario: str) -> bool:
    return usuario not in pedidos and libre(usuario) and not reparo_a_un_nombre_nuevo(usuario)


class _Matriculados:
    """The students that a list may be naming again. Each answers to one row at most."""

    def __init__(self, grupo: Grupo | None) -> None:
        suyos = Alumno.objects.filter(Q(grupo=grupo) | Q(matriculado_en=grupo))
        alumnos = list(suyos.select_related("entrenador").order_by("pk")) if grupo else []
        self._sin_fila = {alumno.pk: alumno for alumno in alumnos}
        anteriores = NombreAnterior.objects.filter(entrenador__in=suyos.values("pk"))
        self._por_usuario = dict(anteriores.values_list("usuario", "entrenador_id"))
        self._por_usuario |= {alumno.entrenador.username: alumno.pk for alumno in alumnos}
        self._por_nombre = defaultdict(list)
        for alumno in alumnos:
            for nombre in {alumno.nombre, alumno.matriculado_como}:
                self._por_nombre[_comparable(nombre)].append(alumno.pk)

    def reconocer(self, estudiante: Estudiante) -> Alumno | None:
        tocayos = self._por_nombre[_comparable(estudiante.nombre)]
        if estudiante.usuario:
            id = self._por_usuario.get(plegar(estudiante.usuario))
            # A user name that belongs to a classmate with another name is a mistake in the list.
            sin_nombre = id in self._por_nombre[""] or estudiante.nombre == estudiante.usuario
            tocayos = [id] if id is not None and (id in tocayos or sin_nombre) else []
        return next((self._sin_fila.pop(id) for id in tocayos if id in self._sin_fila), None)


def _comparable(nombre: str) -> str:
    return plegar(al_derecho(nombre))


def _problema(estudiante: Estudiante, repetido_en: int | None, *, nueva: bool) -> str:
    usuario = plegar(estudiante.usuario)
    if repetido_en:
        return f"el usuario {usuario} ya está en la fila {repetido_en}. Cambia uno de los dos."
    if len(estudiante.clave) > MAXIMO_DE_CLAVE:
        return f"la clave pasa de {MAXIMO_DE_CLAVE} caracteres. Acórtala, o déjala vacía."
    if not (nueva and estudiante.usuario):
        return ""
    if not usuario_valido(usuario):
        return f"el usuario {citar(estudiante.usuario)} no vale. {REGLA_DE_USUARIO}"
    if not libre(usuario):
        return (
            f"el usuario {usuario} ya es de otra cuenta, y no se toca. Pon otro o déjalo vacío. "
            "Si la cuenta es suya, quita la fila y que entre con el código del grupo."
        )
    return reparo_a_un_nombre_nuevo(estudiante.usuario) or ""
