"""Enrolling a list, in three steps so that the write lock is held only for the last.

`planear` says what would happen, `cifrar` hashes the passwords, and `aplicar` writes it all.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial

from django.db.models import Q

from aulas import actos, tarjetas
from aulas.actos import Autor
from aulas.matricula import inventos
from aulas.matricula.lista import Lista, Renglon, al_derecho
from aulas.matricula.tabla import ListaInvalida
from aulas.models import LARGO_DE_NOMBRE, Alumno, Grupo, NombreAnterior
from entrenadores import cuentas
from entrenadores.claves import MAXIMO_DE_CLAVE
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import reparo_a_un_nombre_nuevo, usuario_valido
from nucleo.nombres import citar, plegar


@dataclass(frozen=True)
class Plaza:
    """What becomes of one row, given who is enrolled already."""

    renglon: Renglon
    usuario: str = ""  # Empty for a row that is left out, or has a problem.
    nueva: bool = False  # False: already enrolled, and left as they are.
    nota: str = ""


def planear(lista: Lista, grupo: Grupo | None) -> list[Plaza]:
    """A place for each row. `grupo` is None for one that does not exist yet."""
    plazas = {renglon.fila.numero: Plaza(renglon) for renglon in lista.renglones}
    if not lista.problema:
        plan = _Plan(grupo)
        # Those who bring a user name go first: nobody else may be given it, or taken for them.
        for renglon in sorted(lista.alumnos, key=lambda r: not usuario_valido(plegar(r.usuario))):
            if not renglon.problema:
                plazas[renglon.fila.numero] = plan.colocar(renglon)
    return list(plazas.values())


def problemas(lista: Lista, plazas: list[Plaza]) -> list[str]:
    renglones = (plaza.renglon for plaza in plazas)
    de_filas = [f"Fila {r.fila.numero}: {r.problema}" for r in renglones if r.problema]
    return [lista.problema] if lista.problema else de_filas


def clave_de(renglon: Renglon, semilla: str) -> str:
    return renglon.clave or inventos.clave(tarjetas.derivar(semilla, f"fila {renglon.fila.numero}"))


def cifrar(plazas: list[Plaza], semilla: str) -> dict[int, str]:
    """The hash of each new account's password, by row. Call it outside any transaction."""
    nuevos = (plaza.renglon for plaza in plazas if plaza.nueva)
    return tarjetas.cifrar({nuevo.fila.numero: clave_de(nuevo, semilla) for nuevo in nuevos})


def aplicar(
    autor: Autor, lista: Lista, grupo: Grupo, cifradas: dict[int, str]
) -> list[tuple[Renglon, Alumno]]:
    """Make the accounts, inside a transaction. It plans again, since hashing took a while."""
    plazas, altas = planear(lista, grupo), []
    if hallados := problemas(lista, plazas):
        raise ListaInvalida(*hallados)
    for plaza in plazas:
        renglon, fila = plaza.renglon, plaza.renglon.fila.numero
        if not plaza.nueva:
            continue
        if fila not in cifradas:
            raise ListaInvalida("El grupo cambió mientras se matriculaba. Repítelo.")
        usuario = renglon.usuario or plaza.usuario
        if reparo := reparo_a_un_nombre_nuevo(usuario):  # It may look like an earlier row's.
            raise ListaInvalida(f"Fila {fila}: {reparo}")
        cuenta = Entrenador(username=usuario, password=cifradas[fila])
        cuenta.save()
        alumno = Alumno.objects.create(
            entrenador=cuenta,
            grupo=grupo,
            nombre=renglon.nombre,
            apellidos=renglon.apellidos,
            matriculado_en=grupo,
            matriculado_como=renglon.escrito[:LARGO_DE_NOMBRE],
        )
        altas.append((renglon, alumno))
    if altas:
        actos.anotar(autor, grupo, f"Matriculó a {actos.contar(len(altas), 'alumno')}.")
    return altas


def _libre(usuario: str) -> bool:
    return cuentas.por_su_nombre(usuario) is None


def _se_puede_dar(pedidos: dict[str, int], usuario: str) -> bool:
    return usuario not in pedidos and _libre(usuario) and not reparo_a_un_nombre_nuevo(usuario)


class _Plan:
    """Each student that a list may be naming again answers to one of its rows at most."""

    def __init__(self, grupo: Grupo | None) -> None:
        self._grupo = grupo
        self._pedidos: dict[str, int] = {}  # The row that has each user name.
        self._filas: dict[str, int] = {}  # The first row that has each real name.
        suyos = Alumno.objects.filter(Q(grupo=grupo) | Q(matriculado_en=grupo))
        alumnos = list(suyos.select_related("entrenador").order_by("pk")) if grupo else []
        alumnos.sort(key=self._se_fue)
        self._sin_fila = {alumno.pk: alumno for alumno in alumnos}
        anteriores = NombreAnterior.objects.filter(entrenador__in=suyos.values("pk"))
        self._por_usuario = dict(anteriores.values_list("usuario", "entrenador_id"))
        self._por_usuario |= {alumno.entrenador.username: alumno.pk for alumno in alumnos}
        self._por_nombre = defaultdict(list)
        for alumno in alumnos:
            for nombre in {alumno.nombre, alumno.matriculado_como}:
                self._por_nombre[_comparable(nombre)].append(alumno.pk)

    def colocar(self, renglon: Renglon) -> Plaza:
        fila, nota = renglon.fila.numero, ""
        if renglon.usuario and not usuario_valido(plegar(renglon.usuario)):
            nota = f"{citar(renglon.usuario)} no vale como usuario: se le inventa otro."
            renglon = replace(renglon, usuario="")
        usuario, alumno = plegar(renglon.usuario), self._reconocer(renglon)
        if alumno and self._se_fue(alumno) and not usuario:
            if not renglon.decidido:
                motivo = (
                    f"Se llama como {alumno}, que se matriculó aquí y pasó a otro grupo. Solo "
                    "necesita cuenta si es otra persona."
                )
                return Plaza(replace(renglon, entra=False, duda=True, motivo=motivo))
            alumno = None
        if problema := _problema(renglon, self._pedidos.get(usuario), nueva=alumno is None):
            return Plaza(replace(renglon, problema=problema))
        if alumno is None and not usuario:
            usuario = inventos.usuario(renglon.nombre, partial(_se_puede_dar, self._pedidos))
        if usuario:
            self._pedidos[usuario] = fila
        tocaya = self._filas.setdefault(_comparable(renglon.nombre), fila)
        if alumno:
            nota = "Pasó a otro grupo, y sigue en él." if self._se_fue(alumno) else ""
            return Plaza(renglon, alumno.entrenador.username, nota=nota)
        if tocaya != fila:
            nota = f"Se llama igual que la fila {tocaya}: tendrán una cuenta cada uno. {nota}"
        return Plaza(renglon, usuario, True, nota.strip())

    def _se_fue(self, alumno: Alumno) -> bool:
        return self._grupo is None or alumno.grupo_id != self._grupo.pk

    def _reconocer(self, renglon: Renglon) -> Alumno | None:
        tocayos = self._por_nombre[_comparable(renglon.nombre)]
        if renglon.usuario:
            id = self._por_usuario.get(plegar(renglon.usuario))
            # A user name that belongs to a classmate with another name is a mistake in the list.
            sin_nombre = id in self._por_nombre[""] or renglon.nombre == renglon.usuario
            tocayos = [id] if id is not None and (id in tocayos or sin_nombre) else []
        return next((self._sin_fila.pop(id) for id in tocayos if id in self._sin_fila), None)


def _comparable(nombre: str) -> str:
    return plegar(al_derecho(nombre))


def _problema(renglon: Renglon, repetido_en: int | None, *, nueva: bool) -> str:
    usuario = plegar(renglon.usuario)
    if repetido_en:
        return f"El usuario {usuario} ya está en la fila {repetido_en}. Cambia uno de los dos."
    if len(renglon.clave) > MAXIMO_DE_CLAVE:
        return f"La clave pasa de {MAXIMO_DE_CLAVE} caracteres. Acórtala, o déjala vacía."
    if not (nueva and usuario):
        return ""
    if not _libre(usuario):
        return (
            f"El usuario {usuario} ya es de otra cuenta, y no se toca. Pon otro, o no uses esa "
            "columna. Si la cuenta es suya, quita la fila y que entre con el código del grupo."
        )
    return reparo_a_un_nombre_nuevo(renglon.usuario) or ""
