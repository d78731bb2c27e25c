"""A bot task: its hand-ins as they arrive, their code, the sheet of marks and a class's ZIP."""

from functools import partial

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from aulas import actos, grupos
from aulas.bots import calificacion, entregas, hoja, liga, subida
from aulas.models import Encargo, Entrega, Grupo, Liga
from aulas.web.acceso import docente_de, para_su_grupo
from aulas.web.curso import hoja_de_calculo
from aulas.web.formularios import DeMarcados
from batallas.bots import DIFICULTADES
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import enumerar
from nucleo.web import subidas
from nucleo.web.formularios import actuar, leer

_MAXIMO_DE_ZIP = subida.MAXIMO_DE_MB * subidas.MB
_LINEAS_POR_ARCHIVO = 2000
_LETRAS_POR_ARCHIVO = 100_000
_SOBRANTES_QUE_SE_DICEN = 5


@require_safe
@para_su_grupo
def bot(request: HttpRequest, grupo: Grupo, tarea_id: int) -> HttpResponse:
    encargo = _encargo(grupo, tarea_id)
    filas = hoja.filas(encargo)
    todas = [suya for fila in filas for suya in fila.suyas]
    averias = [suya.entrega.averia for suya in todas if suya.detenida]
    su_liga = Liga.objects.filter(encargo=encargo).first()
    contexto = {
        "grupo": grupo,
        "nombres": grupos.nombres_reales(grupo),
        "tarea": encargo.tarea,
        "partidas": encargo.partidas,
        "vencida": timezone.now() > encargo.tarea.vence,
        "rivales": DIFICULTADES,
        "filas": filas,
        "legibles": set(_legibles(request, encargo).values_list("pk", flat=True)),
        "alumnos": sum(bool(fila.alumno) for fila in filas),
        "entregaron": sum(bool(fila.alumno and fila.suyas) for fila in filas),
        "por_calificar": sum(not suya.entrega.calificada for suya in todas),
        "avance": sum(suya.avance for suya in todas) // (len(todas) or 1),
        "liga": su_liga and liga.avance(su_liga),
        "maximo_de_bytes": _MAXIMO_DE_ZIP,
        "maximo_de_mb": subida.MAXIMO_DE_MB,
    }
    if su_liga and liga.detenida(su_liga):
        averias.append(su_liga.averia)
    if averias:
        contexto["averia"] = averias[0] or "La causa está en el registro del servidor."
    return render(request, "aulas/bot.html", contexto)


@require_safe
@para_su_grupo
def notas(request: HttpRequest, grupo: Grupo, tarea_id: int, formato: str) -> HttpResponse:
    encargo = _encargo(grupo, tarea_id)
    nombre = f"notas {grupo} {encargo.tarea}"
    return hoja_de_calculo(nombre, formato, partial(hoja.como, encargo=encargo))


@subidas.subida(_MAXIMO_DE_ZIP, grupos.es_docente)
@require_POST
@para_su_grupo
def subir(request: HttpRequest, grupo: Grupo, tarea_id: int) -> HttpResponse:
    _encargo(grupo, tarea_id)
    try:
        descarga = _leer_el_zip(request.FILES.get("archivo"), grupo)
    except ErrorDeJuego as error:
        messages.error(request, error.mensaje)
        return redirect("aulas:bot", grupo.pk, tarea_id)

    def hacer() -> str:
        nuevas = subida.guardar(_encargo(grupo, tarea_id), descarga.entregas)
        cuantas = actos.contar(len(nuevas), "entrega nueva", "entregas nuevas")
        actos.anotar(
            docente_de(request), grupo, f"Subió a la tarea {tarea_id} un ZIP con {cuantas}."
        )
        dicho = f"El ZIP trae {cuantas}."
        if sueltas := sum(entrega.entrenador_id is None for entrega in nuevas):
            dicho += f" Sin dueño seguro: {sueltas}, al final de la lista."
        if sobran := descarga.sobrantes[:_SOBRANTES_QUE_SE_DICEN]:
            mas = len(descarga.sobrantes) - len(sobran)
            cuales = enumerar([*sobran, *([f"{mas} más"] if mas else [])])
            dicho += f" No son de ninguna entrega: {cuales}."
        return dicho

    # A large file has been used up by now, and cannot tell one upload from another.
    return actuar(request, hacer, "aulas:bot", grupo.pk, tarea_id, segun=())


@require_POST
@para_su_grupo
def mandar(request: HttpRequest, grupo: Grupo, tarea_id: int, accion: str) -> HttpResponse:
    def hacer() -> str:
        encargo = _encargo(grupo, tarea_id)
        match accion:
            case "liga":
                juegan, fuera = liga.empezar(encargo)
                actos.anotar(docente_de(request), grupo, f"Empezó la liga de la tarea {tarea_id}.")
                rotos = (
                    f" Quedan fuera, porque no cargan o fallan siempre: {fuera}." if fuera else ""
                )
                return f"Empieza la liga, con {juegan} bots.{rotos}"
            case "reintentar":
                for entrega in encargo.entregas.filter(calificada=False).defer("codigo"):
                    calificacion.seguir(entrega)
                for suya in Liga.objects.filter(encargo=encargo):
                    liga.seguir(suya)
                return "Sigue por donde iba."
        raise Http404

    return actuar(request, hacer, "aulas:bot", grupo.pk, tarea_id)


@require_safe
@para_su_grupo
def entrega(request: HttpRequest, grupo: Grupo, tarea_id: int, entrega_id: int) -> HttpResponse:
    encargo = _encargo(grupo, tarea_id)
    legibles, filas = _legibles(request, encargo), hoja.filas(encargo)
    suya, ids = get_object_or_404(legibles, pk=entrega_id), legibles.values_list("pk", flat=True)
    pares = ((fila, una) for fila in filas for una in fila.suyas if una.entrega == suya)
    if (par := next(pares, None)) is None:
        raise Http404
    fila, calificada = par
    balance = calificada.balance
    faltas = [f.falta for f in balance.fallos] if balance else []
    faltas += [balance.roto] if balance and balance.roto else []
    siguientes = (otra.cuenta for otra in filas[filas.index(fila) + 1 :] if otra.cuenta)
    contexto = {
        "grupo": grupo,
        "nombres": grupos.nombres_reales(grupo),
        "tarea": encargo.tarea,
        "fila": fila,
        "suya": calificada,
        "siguiente": next((otra for otra in siguientes if otra.entrega.pk in ids), None),
        "sin_fecha": _sin_fecha(suya),
        "alumnos": [otra for otra in filas if otra.alumno],
        "archivos": [
            _para_leer(uno["archivo"], uno.get("texto"), {(f.archivo, f.linea) for f in faltas})
            for uno in suya.codigo["archivos"]
        ],
    }
    return render(request, "aulas/entrega.html", contexto)


@require_POST
@para_su_grupo
def decidir(
    request: HttpRequest, grupo: Grupo, tarea_id: int, entrega_id: int, accion: str
) -> HttpResponse:
    def hacer() -> str:
        suya = get_object_or_404(_legibles(request, _encargo(grupo, tarea_id)), pk=entrega_id)
        del_zip = suya.via == Entrega.Via.SUBIDA
        if accion == "aceptar" and suya.entrenador:
            if request.POST.get("fecha") != suya.fecha.isoformat():
                raise ErrorDeJuego(
                    "argumentos_invalidos", "Acaba de entregar otro bot. Míralo antes de aceptarlo."
                )
            entregas.aceptar(suya)
            hecho, dicho = f"Aceptó otra entrega de {suya.entrenador}", "Ahora cuenta esa entrega."
        elif accion == "asignar" and del_zip:
            alumno = leer(DeMarcados(request.POST, grupo))["alumnos"][0]
            entregas.asignar(suya, alumno)
            hecho, dicho = f"Asignó una entrega a {alumno}", "Entrega asignada."
        elif accion in ("tarde", "puntual") and _sin_fecha(suya):
            entregas.fechar(suya, tarde=accion == "tarde")
            como = "tardía" if accion == "tarde" else "puntual"
            hecho, dicho = f"Dio por {como} la entrega de {suya.entrenador}", f"Consta como {como}."
        elif accion == "quitar" and del_zip:
            entregas.quitar(suya)
            hecho, dicho = "Quitó una entrega subida", "Entrega quitada."
        else:
            raise Http404
        actos.anotar(docente_de(request), grupo, f"{hecho} en la tarea {tarea_id}.")
        return dicho

    return actuar(request, hacer, "aulas:bot", grupo.pk, tarea_id)


def _encargo(grupo: Grupo, tarea_id: int) -> Encargo:
    suyos = Encargo.objects.select_related("tarea").defer("catalogo")
    return get_object_or_404(suyos, pk=tarea_id, tarea__grupo=grupo)


def _legibles(request: HttpRequest, encargo: Encargo) -> QuerySet[Entrega]:
    return entregas.a_la_vista(encargo, grupos.de(docente_de(request)))


def _sin_fecha(entrega: Entrega) -> bool:
    """Whether only the teacher knows if its student was late."""
    encargo, id = entrega.encargo, entrega.entrenador_id
    if not (id and entrega.via == Entrega.Via.SUBIDA and encargo.tarea.vence < timezone.now()):
        return False
    return not encargo.entregas.filter(entrenador=id, via=Entrega.Via.A_TIEMPO).exists()


def _leer_el_zip(subido: UploadedFile | None, grupo: Grupo) -> subida.Descarga:
    if subido is None or not (subido.name or "").lower().endswith(".zip"):
        problema = "Elige el ZIP con todas las entregas, tal como lo descargaste."
    elif (subido.size or 0) > _MAXIMO_DE_ZIP:
        problema = f"Ese ZIP pasa de {subida.MAXIMO_DE_MB} MB. Súbelo por partes."
    else:
        alumnos = [hoja.como_se_llama(alumno) for alumno in grupos.alumnos(grupo)]
        return subidas.procesar(subido, partial(subida.leer, alumnos))
    raise ErrorDeJuego("argumentos_invalidos", problema)


def _para_leer(
    nombre: str, texto: str | None, fallan: set[tuple[str, int | None]]
) -> dict[str, object]:
    """Its first lines, each with whether the bot failed there."""
    lineas = (texto or "")[:_LETRAS_POR_ARCHIVO].rstrip().split("\n")
    return {
        "nombre": nombre,
        "es_texto": bool(texto),
        "cortado": len(lineas) > _LINEAS_POR_ARCHIVO or len(texto or "") > _LETRAS_POR_ARCHIVO,
        "lineas": [
            (linea.rstrip("\r"), (nombre, numero) in fallan)
            for numero, linea in enumerate(lineas[:_LINEAS_POR_ARCHIVO], 1)
        ],
    }
