"""Who may make an account. The console, the API and the pages all ask here."""

from aulas import actos, grupos
from aulas.actos import Autor
from aulas.models import Grupo, Inscripcion
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar

Modo = Inscripcion.Modo
EXPLICACIONES = {
    Modo.ABIERTA: "Cualquiera que llegue al servidor puede crear una cuenta.",
    Modo.CODIGO: "Para crear una cuenta hace falta el código de un grupo.",
    Modo.CERRADA: "Nadie puede crear una cuenta: solo entran las que ya existen o se matriculan.",
}
AVISO = (
    "Como hay un grupo, para crear una cuenta hace falta ahora su código. Se cambia en «Mis "
    "grupos», o con la orden: inscripcion abierta"
)


def elegida() -> Modo | None:
    modo = Inscripcion.objects.values_list("modo", flat=True).first()
    return Modo(modo) if modo else None


def vigente() -> Modo:
    """Until someone chooses, it is open only while there is no group."""
    return elegida() or (Modo.CODIGO if Grupo.objects.exists() else Modo.ABIERTA)


def aviso_del_primer_grupo() -> str:
    """What to tell whoever has just made a group. Empty unless that changed the registration."""
    return "" if elegida() or Grupo.objects.count() != 1 else AVISO


def fijar(autor: Autor, modo: Modo) -> None:
    if modo != elegida():
        Inscripcion.objects.update_or_create(pk=1, defaults={"modo": modo})
        actos.anotar(autor, None, f"Dejó la inscripción {modo.label.lower()}.")


def exigir_que_admita(usuario: str, codigo: str) -> None:
    modo = vigente()
    if modo == Modo.CERRADA:
        raise _negativa(
            f"No existe la cuenta {usuario}, y este servidor no admite cuentas nuevas. Revisa el "
            "nombre, o pide tu tarjeta a tu docente."
        )
    if modo == Modo.CODIGO and not codigo:
        raise _negativa(
            f"No existe la cuenta {usuario}. Revisa el nombre, o créala con el código de tu "
            "grupo: registrarse <usuario> <clave> <codigo>"
        )
    if modo == Modo.CODIGO and not grupos.con_codigo(codigo):
        raise _negativa(_no_es_un_codigo(codigo))
    if codigo:
        grupo_del_codigo(codigo)


def grupo_del_codigo(codigo: str) -> Grupo:
    if grupo := grupos.con_codigo(codigo):
        return grupo
    raise ErrorDeJuego("codigo_desconocido", _no_es_un_codigo(codigo), 404)


def _no_es_un_codigo(codigo: str) -> str:
    return f"{citar(codigo)} no es el código de ningún grupo. Revísalo con tu docente."


def _negativa(mensaje: str) -> ErrorDeJuego:
    return ErrorDeJuego("inscripcion_cerrada", mensaje, 403)
