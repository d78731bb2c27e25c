"""A student's side of a bot task, for the workshop's page."""

from datetime import datetime

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from ninja import Router, Schema

from aulas.bots import calificacion, entregas, liga
from aulas.bots.hoja import Calificada
from aulas.models import Encargo, Entrega, Liga
from batallas.bots import DIFICULTADES
from entrenadores import visibilidad
from entrenadores.api import ErrorDeApi, entrenador_de, escritura
from nucleo.comandos import Datos
from taller.fuente import Falta

router = Router(tags=["taller"])
_FALLOS_POR_INFORME = 3
_PUEDE_CITAR_A_OTRO = "Tu bot importa el de otro alumno, así que este fallo solo lo ve tu docente."


class BotEntregado(Schema):
    archivos: dict[str, str]


class ContraUnRival(Schema):
    rival: str
    partidas: int
    victorias: int
    desde: float
    hasta: float


class FalloDelInforme(Schema):
    texto: str
    veces: int


class InformeDeEntrega(Schema):
    nivel: int
    rivales: list[ContraUnRival]
    fallos: list[FalloDelInforme]
    sin_jugar: int


class EntregaPropia(Schema):
    via: str
    fecha: datetime
    cuenta: bool
    archivos: dict[str, str] | None  # Of the last one from the workshop.
    no_carga: str | None
    informe: InformeDeEntrega | None


class TareaDeBot(Schema):
    id_tarea: int
    titulo: str
    vence: datetime
    vencida: bool
    entregas: list[EntregaPropia]
    liga: str | None


class TareasDeBot(Schema):
    tareas: list[TareaDeBot]


class Resguardo(Schema):
    via: str
    fecha: str


@router.get("/taller/entregas", response={200: TareasDeBot, 401: ErrorDeApi})
def ver_entregas(request: HttpRequest) -> Datos:
    """Tus tareas de bot, con lo que entregaste. El `informe` llega cuando vence el plazo."""
    id = entrenador_de(request).pk
    return {"tareas": [_tarea(encargo, id) for encargo in entregas.encargos_de(id)]}


@router.post(
    "/taller/entregas/{int:id_tarea}",
    response={200: Resguardo, 401: ErrorDeApi, 404: ErrorDeApi, 409: ErrorDeApi, 422: ErrorDeApi},
)
@escritura
def entregar(request: HttpRequest, id_tarea: int, cuerpo: BotEntregado) -> Datos:
    """Entrega un bot: el texto de cada archivo, por su nombre. El principal es `bot.py`."""
    entrega = entregas.entregar(entrenador_de(request).pk, id_tarea, cuerpo.archivos)
    return {"via": entrega.via, "fecha": entrega.fecha.isoformat()}


def _tarea(encargo: Encargo, entrenador_id: int) -> Datos:
    vencida, enlace = timezone.now() > encargo.tarea.vence, None
    suyas = entregas.por_orden(encargo.entregas.filter(entrenador=entrenador_id))
    del_taller = [entrega for entrega in suyas if entrega.via != Entrega.Via.SUBIDA]
    ultima = max(del_taller, key=lambda entrega: entrega.fecha, default=None)
    if Liga.objects.filter(encargo=encargo, encargo__tarea__grupo__alumnos=entrenador_id).exists():
        pase = visibilidad.pase(entrenador_id, liga.para_el_pase(encargo.pk))
        enlace = f"{reverse('aulas:liga', args=[encargo.pk])}?pase={pase}"
    return {
        "id_tarea": encargo.pk,
        "titulo": encargo.tarea.titulo,
        "vence": encargo.tarea.vence,
        "vencida": vencida,
        "liga": enlace,
        "entregas": [
            {
                "via": entrega.via,
                "fecha": entrega.fecha,
                "cuenta": entrega is suyas[0],
                "archivos": _archivos(entrega) if entrega is ultima else None,
                **_nota(Calificada(entrega, calificacion.total(encargo)), vencida),
            }
            for entrega in suyas
        ],
    }


def _archivos(entrega: Entrega) -> dict[str, str]:
    return {uno["archivo"]: uno.get("texto", "") for uno in entrega.codigo["archivos"]}


def _nota(suya: Calificada, vencida: bool) -> Datos:
    """Until the deadline, nothing that depends on the deals: not even that the marking has ended.

    A bot chooses the text of its faults, and could spell the deals out in them.
    """
    balance = suya.balance

    def contar(falta: Falta) -> str:
        return _PUEDE_CITAR_A_OTRO if suya.entrega.importa else str(falta)

    no_carga = contar(balance.roto) if balance and balance.roto else None
    if not (balance and vencida):
        return {"no_carga": no_carga, "informe": None}
    saldos = ((rival, balance.rivales[rival]) for rival in DIFICULTADES)
    fallos = balance.fallos_por_veces[:_FALLOS_POR_INFORME]
    informe = {
        "nivel": balance.nivel,
        "rivales": [
            {"rival": rival, **vars(s), "desde": s.intervalo[0], "hasta": s.intervalo[1]}
            for rival, s in saldos
        ],
        "fallos": [{"texto": contar(fallo.falta), "veces": fallo.veces} for fallo in fallos],
        "sin_jugar": 0 if balance.roto else balance.sin_jugar,
    }
    return {"no_carga": no_carga, "informe": informe}
