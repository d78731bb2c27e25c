"""What a teacher can do to a student's account: mute, rename, hide and deactivate."""

import itertools

from aulas import actos, anteriores, grupos, rastros
from aulas.actos import Autor
from aulas.matricula import inventos
from aulas.models import Alumno, Grupo
from batallas.models import Puesto
from entrenadores import cuentas, identidad, vigencia
from entrenadores.models import Entrenador
from entrenadores.models.cuentas import REGLA_DE_USUARIO, reparo_a_un_nombre_nuevo, usuario_valido
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import MAXIMO_DE_ROTULO, citar, limpiar, plegar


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
    """A made-up user name for every student. Returns how many."""
    alumnos = [a for a in grupos.alumnos(grupo) if not grupos.es_personal(a.entrenador)]
    for alumno in alumnos:
        inventar_usuario(alumno, alumno.nombre)
    actos.anotar(autor, grupo, f"Inventó el usuario de {actos.contar(len(alumnos), 'alumno')}.")
    return len(alumnos)


def inventar_usuario(alumno: Alumno, nombre_real: str) -> None:
    alumno.oculto = ""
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
    return Alumno.objects.exclude(usuario_pendiente="").exists()


def poner_los_nombres_pendientes() -> None:
    for alumno in Alumno.objects.exclude(usuario_pendiente="").select_related("entrenador"):
        try:
            _pedir_nombre(alumno, alumno.usuario_pendiente)
        except ErrorDeJuego as error:  # Somebody took the name while the battle went on.
            Alumno.objects.filter(pk=alumno.pk).update(usuario_pendiente="", oculto="")
            actos.anotar(None, alumno.a_cargo, f"No se cambió el usuario de {alumno}. {error}")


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
