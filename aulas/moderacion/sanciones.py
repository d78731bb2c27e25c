"""What a teacher can do to a student's account: mute, rename, hide and deactivate."""

import itertools

from django.db.models import QuerySet

from aulas import actos, anteriores, grupos, rastros
from aulas.actos import Autor
from aulas.matricula import inventos
from aulas.models import Alumno, Grupo, NombreAnterior
from batallas.models import Puesto
from entrenadores import cuentas, identidad, vigencia
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import REGLA_DE_USUARIO, reparo_a_un_nombre_nuevo, usuario_valido
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import MAXIMO_DE_ROTULO, citar, limpiar, plegar

# Each account that is renamed or erased holds up all play for some 20 ms.
DE_UNA_VEZ = 50


def silenciar(autor: Autor, alumno: Alumno, silenciado: bool) -> None:
    _exigir_que_sea_solo_alumno(alumno)
    alumno.silenciado = silenciado
    alumno.save(update_fields=["silenciado"])
    verbo = "Quitó" if silenciado else "Devolvió"
    actos.anotar(autor, alumno.a_cargo, f"{verbo} el chat a {alumno}.")


def renombrar(autor: Autor, alumno: Alumno, usuario: str) -> None:
    _exigir_que_sea_solo_alumno(alumno)
    usuario = limpiar(usuario)
    if not usuario_valido(plegar(usuario)) or len(usuario) > MAXIMO_DE_ROTULO:
        raise ErrorDeJuego("usuario_invalido", f"{citar(usuario)} no vale. {REGLA_DE_USUARIO}")
    if cuentas.por_su_nombre(plegar(usuario)) not in (None, alumno.entrenador):
        raise ErrorDeJuego(
            "usuario_ocupado", f"El usuario {usuario} es o fue de otra cuenta. Elige otro.", 409
        )
    actos.anotar(autor, alumno.a_cargo, f"Cambió el usuario de {alumno}.")
    alumno.oculto = ""
    _pedir_nombre(alumno, usuario)


def inventar_usuarios(autor: Autor, grupo: Grupo) -> int:
    """A made-up user name for every student, and how many. A large group's take a while."""
    solo_alumnos = grupo.alumnos.filter(
        entrenador__is_staff=False, entrenador__is_superuser=False, entrenador__docente=None
    )
    alumnos = list(solo_alumnos.select_related("entrenador"))
    dados = {
        *Entrenador.objects.values_list("username", flat=True),
        *NombreAnterior.objects.values_list("pk", flat=True),
        *Alumno.objects.values_list("usuario_pendiente", flat=True),
    }
    for alumno in alumnos:
        nuevo = inventos.usuario(f"{alumno.nombre} {alumno}", lambda uno: uno not in dados)
        alumno.oculto, alumno.usuario_pendiente = "", nuevo
        dados.add(nuevo)
    Alumno.objects.bulk_update(alumnos, ["oculto", "usuario_pendiente"])
    poner_los_nombres_pendientes()
    actos.anotar(autor, grupo, f"Inventó el usuario de {actos.contar(len(alumnos), 'alumno')}.")
    return len(alumnos)


def inventar_usuario(alumno: Alumno, nombre_real: str) -> None:
    _pedir_nombre(alumno, inventos.usuario(f"{nombre_real} {alumno}", _libre))


def ocultar(autor: Autor, alumno: Alumno) -> None:
    """Put a neutral name in place of theirs, until `mostrar`."""
    _exigir_que_sea_solo_alumno(alumno)
    if not alumno.oculto:
        neutro = next(filter(_libre, (f"jugador{n}" for n in itertools.count(alumno.pk))))
        actos.anotar(autor, alumno.a_cargo, f"Ocultó el usuario de {alumno}.")
        alumno.oculto = alumno.entrenador.get_full_name()
        _pedir_nombre(alumno, neutro)


def mostrar(autor: Autor, alumno: Alumno) -> None:
    if alumno.oculto:
        renombrar(autor, alumno, alumno.oculto)


def desactivar(autor: Autor, alumno: Alumno) -> None:
    """It ends their sessions, and hides their name too. They keep all that they own."""
    ocultar(autor, alumno)
    Entrenador.objects.filter(pk=alumno.pk).update(is_active=False)
    vigencia.cerrar_sesiones(alumno.pk)
    actos.anotar(autor, alumno.a_cargo, f"Desactivó la cuenta de {alumno}.")


def reactivar(autor: Autor, alumno: Alumno) -> None:
    _exigir_que_sea_solo_alumno(alumno)
    Entrenador.objects.filter(pk=alumno.pk).update(is_active=True)
    actos.anotar(autor, alumno.a_cargo, f"Reactivó la cuenta de {alumno}.")


def hay_nombres_pendientes() -> bool:
    return _pendientes().exists()


def poner_los_nombres_pendientes(cuantos: int = DE_UNA_VEZ) -> None:
    for alumno in _pendientes().select_related("entrenador")[:cuantos]:
        try:
            _pedir_nombre(alumno, alumno.usuario_pendiente)
        except ErrorDeJuego as error:  # Somebody took the name while the battle went on.
            Alumno.objects.filter(pk=alumno.pk).update(usuario_pendiente="", oculto="")
            actos.anotar(None, alumno.a_cargo, f"No se cambió el usuario de {alumno}. {error}")


def _pendientes() -> QuerySet[Alumno]:
    en_batalla = Puesto.objects.filter(batalla__isnull=False).values("pk")
    return Alumno.objects.exclude(usuario_pendiente="").exclude(pk__in=en_batalla)


def _pedir_nombre(alumno: Alumno, usuario: str) -> None:
    """A running battle holds its players' names, so the change waits for it to end."""
    cuenta = alumno.entrenador
    en_batalla = Puesto.objects.filter(pk=alumno.pk, batalla__isnull=False).exists()
    if not en_batalla:
        anterior = cuenta.username
        cuenta.username = identidad.renombrar(cuenta.pk, usuario)
        anteriores.anotar(cuenta.pk, anterior, cuenta.username)
        if alumno.grupo is None:
            anteriores.velar(cuenta.pk)
            rastros.tachar(anterior, cuenta.username)
    alumno.usuario_pendiente = usuario if en_batalla else ""
    alumno.save(update_fields=["oculto", "usuario_pendiente"])


def _libre(usuario: str) -> bool:
    pedido = Alumno.objects.filter(usuario_pendiente=usuario).exists()
    return not (pedido or cuentas.por_su_nombre(usuario) or reparo_a_un_nombre_nuevo(usuario))


def _exigir_que_sea_solo_alumno(alumno: Alumno) -> None:
    if grupos.es_personal(alumno.entrenador):
        raise ErrorDeJuego(
            "cuenta_de_personal",
            f"{alumno} es la cuenta de un docente o de quien administra. Solo un superusuario "
            "puede cambiarla, en /admin/.",
            403,
        )
