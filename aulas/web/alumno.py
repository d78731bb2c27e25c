"""One student's page: their names, their sanctions, and their battles to void."""

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from aulas import actos, bajas, grupos, puntos
from aulas.models import Alumno, Grupo
from aulas.moderacion import amanos, sanciones
from aulas.moderacion.anulacion import Anulacion
from aulas.web.acceso import docente_de, para_su_grupo
from aulas.web.formularios import DeNombre, DeUsuario, Numeros, vuelta
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import numero
from nucleo.web.formularios import actuar, leer

_BATALLAS_POR_PAGINA = 50
_CON_UN_SACADO = ("silenciar", "dar-voz", "desactivar", "reactivar", "readmitir")


class _DeBatallas(forms.Form):
    batallas = Numeros(error_messages={"required": "Marca antes una o más batallas."})


@require_safe
@para_su_grupo
def alumno(request: HttpRequest, grupo: Grupo, alumno_id: int) -> HttpResponse:
    """`?rival=ID` leaves only the battles against that trainer."""
    suyo = _buscar(grupo, alumno_id)
    rival = Entrenador.objects.filter(pk=numero(request.GET.get("rival", "")) or 0).first()
    batallas = Paginator(
        amanos.batallas_de(suyo, rival.pk if rival else None), _BATALLAS_POR_PAGINA
    )
    contexto = {
        "grupo": grupo,
        "alumno": suyo,
        "rival": rival,
        "nombres": grupos.nombres_reales(grupo),
        "puntos": puntos.de(Entrenador.objects.filter(pk=suyo.pk))[suyo.pk].items(),
        "batallas": batallas.get_page(request.GET.get("pagina")),
    }
    return render(request, "aulas/alumno.html", contexto)


@require_safe
@para_su_grupo
def anulacion(request: HttpRequest, grupo: Grupo, alumno_id: int) -> HttpResponse:
    """Asks before voiding the ticked battles, and says what would stay."""
    suyo = _buscar(grupo, alumno_id)
    contexto = {"grupo": grupo, "alumno": suyo, "nombres": grupos.nombres_reales(grupo)}
    try:
        ids = leer(_DeBatallas(request.GET))["batallas"]
        pedida = Anulacion.de(suyo, ids, grupos.de(docente_de(request)))
        contexto |= {"batallas": pedida.batallas, "queda": pedida.lo_que_queda()}
    except ErrorDeJuego as error:
        contexto["negativa"] = error.mensaje
    return render(request, "aulas/anulacion.html", contexto)


@require_POST
@para_su_grupo
def moderar(request: HttpRequest, grupo: Grupo, alumno_id: int, accion: str) -> HttpResponse:
    def hacer() -> str:
        sacado = grupo.sacados.filter(pk=alumno_id).first() if accion in _CON_UN_SACADO else None
        return _hacer(request, sacado or _buscar(grupo, alumno_id), accion)

    if pagina := vuelta(request):
        return actuar(request, hacer, pagina, grupo.pk)
    return actuar(request, hacer, "aulas:alumno", grupo.pk, alumno_id)


def _buscar(grupo: Grupo, alumno_id: int) -> Alumno:
    return get_object_or_404(grupo.alumnos.select_related("entrenador"), pk=alumno_id)


def _hacer(request: HttpRequest, suyo: Alumno, accion: str) -> str:
    docente = docente_de(request)
    match accion:
        case "nombre":
            grupos.poner_nombre_real(docente, suyo, leer(DeNombre(request.POST))["nombre"])
            return "Nombre guardado."
        case "silenciar":
            sanciones.silenciar(docente, suyo, True)
            return f"{suyo} ya no puede usar el chat."
        case "dar-voz":
            sanciones.silenciar(docente, suyo, False)
            return f"{suyo} vuelve a tener chat."
        case "renombrar":
            sanciones.renombrar(docente, suyo, leer(DeUsuario(request.POST))["usuario"])
            return _su_nombre(suyo)
        case "ocultar":
            sanciones.ocultar(docente, suyo)
            return _su_nombre(suyo)
        case "mostrar":
            sanciones.mostrar(docente, suyo)
            return _su_nombre(suyo)
        case "desactivar":
            sanciones.desactivar(docente, suyo)
            return "Cuenta desactivada: ya no puede entrar, y su usuario queda oculto."
        case "reactivar":
            sanciones.reactivar(docente, suyo)
            return "Cuenta reactivada: ya puede entrar."
        case "readmitir":
            if suyo.grupo is None:
                bajas.readmitir(docente, suyo)
            return f"{suyo} está de nuevo en el grupo. Si hace falta, dale una tarjeta nueva."
        case "anular":
            ids = leer(_DeBatallas(request.POST))["batallas"]
            pedida = Anulacion.de(suyo, ids, grupos.de(docente))
            queda = pedida.lo_que_queda()
            pedida.aplicar(docente, suyo)
            return " ".join([f"Anulaste {actos.contar(len(pedida.batallas), 'batalla')}.", *queda])
    raise Http404


def _su_nombre(suyo: Alumno) -> str:
    if suyo.usuario_pendiente:
        return f"Pasará a ser {suyo.usuario_pendiente} en cuanto termine su batalla."
    return f"Ahora todos lo ven como {suyo}. Su tarjeta y su clave siguen valiendo."
