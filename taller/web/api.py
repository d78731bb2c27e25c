"""`/api/taller`. Each route gives only its caller's own code, which no cache or receipt keeps."""

import io
from collections import Counter
from functools import partial
from typing import Annotated, Literal
from zipfile import ZipFile

import orjson
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from ninja import Field, Router, Schema
from ninja.decorators import decorate_view

from entrenadores import cuentas as accesos
from entrenadores import recibos
from entrenadores.api import entrenador_de, escritura, token_de
from nucleo.archivos.base import instantanea
from nucleo.comandos import Datos
from nucleo.errores import ErrorDeJuego
from nucleo.web import aparte
from taller import borradores, cuentas, partidas, pruebas, repeticion
from taller.fuente import Clase, Falta
from taller.models import BatallaDePrueba, Borrador, Prueba, Version

router = Router(tags=["taller"])
router.add_decorator(never_cache, mode="view")
MAXIMO_DE_SUBIDA = 250_000  # Under what a node takes from anyone.
_TOPES_DE_LECTURA = aparte.Topes(segundos=3, memoria=300 * 2**20)
_FALTAS_A_LA_VISTA = 3
_subiendo: dict[int, HttpRequest] = {}  # By trainer. Each upload takes a process.
_Cuenta = Annotated[int, Field(ge=0, lt=2**31)]


class Cambios(Schema):
    cambios: dict[str, str | None] = Field(description="El texto de cada archivo. null lo borra.")
    base: _Cuenta = Field(description="La última `revision` que se leyó.")
    pestana: str = Field(pattern="^[0-9a-f]{1,32}$", description="Distingue a quien edita.")
    paso: _Cuenta = Field(description="Crece con cada envío suyo. Uno repetido no hace nada.")
    nota: str = Field("", pattern=r"^[^\x00-\x1f]{0,80}$", description="Lo guarda como versión.")
    rescate: bool = Field(False, description="No pisa lo que se haya guardado tras `base`.")


class PruebaPedida(Schema):
    rival: Literal["facil", "normal", "dificil"]
    partidas: Literal[40, 200] = 40


@router.get("/taller")
def ver_taller(request: HttpRequest, revision: int | None = None) -> Datos:
    """Tus archivos, tu nivel y tu última prueba. `archivos` es null si sigue esa `revision`."""
    return _estado(entrenador_de(request).pk, revision)


@router.post("/taller/versiones")
def guardar_cambios(request: HttpRequest, cambios: Cambios) -> Datos:
    """Guarda archivos. Con `cruce`, otra pestaña se adelantó, y lo suyo queda en una versión."""
    id, acceso = entrenador_de(request).pk, accesos.resumir(token_de(request))
    guardar = partial(borradores.guardar, id, borradores.Edicion(**cambios.model_dump()))
    cruce = recibos.escribir(id, None, guardar, acceso=acceso)
    return {"cruce": cruce, **_estado(id)}


@router.get("/taller/versiones")
def listar_versiones(request: HttpRequest) -> list[Datos]:
    """Las versiones de tu bot, desde la actual."""
    suyas = Version.objects.filter(borrador=entrenador_de(request).pk).order_by("-pk")
    return [
        {"id_version": id, "fecha": fecha, "nota": nota}
        for id, fecha, nota in suyas.values_list("pk", "fecha", "nota")
    ]


@router.get("/taller/versiones/{int:id_version}")
def ver_version(request: HttpRequest, id_version: int) -> Datos:
    """Los archivos de una de tus versiones."""
    version = Version.objects.filter(borrador=entrenador_de(request).pk, pk=id_version).first()
    if version is None:
        raise ErrorDeJuego("no_encontrado", "Esa versión ya no existe. Elige otra.", 404)
    return {"archivos": version.archivos}


@router.post("/taller/subidas")
def leer_subida(request: HttpRequest) -> Datos:
    """Convierte en `cambios` los `archivos` de un formulario: .py, ZIP o cuaderno. No guarda."""
    subidos = {archivo.name or "": archivo.read() for archivo in request.FILES.getlist("archivos")}
    if not subidos:
        raise ErrorDeJuego("argumentos_invalidos", "Falta «archivos». Elige alguno.", 422)
    id = entrenador_de(request).pk
    actuales = borradores.actuales(id)
    if _subiendo.setdefault(id, request) is not request:
        raise ErrorDeJuego("servidor_saturado", "Aún se está leyendo tu otra subida. Espera.", 503)
    try:
        subida = aparte.llamar("taller.subidas:leer", subidos, actuales, topes=_TOPES_DE_LECTURA)
    except aparte.SinRespuesta:
        mensaje = "Lo que subiste es demasiado grande por dentro. Sube solo los archivos del bot."
        raise ErrorDeJuego("bot_invalido", mensaje, 422) from None
    finally:
        del _subiendo[id]
    return {"cambios": subida.cambios, "aviso": subida.aviso}


@router.get("/taller/descarga")
def descargar_bot(request: HttpRequest) -> HttpResponse:
    """Tus archivos, en un ZIP."""
    with ZipFile(salida := io.BytesIO(), "w") as zip:
        for nombre, texto in borradores.actuales(entrenador_de(request).pk).items():
            zip.writestr(nombre, texto)
    return HttpResponse(salida.getvalue(), content_type="application/zip")


@router.post("/taller/pruebas")
@escritura
def empezar_prueba(request: HttpRequest, pedida: PruebaPedida) -> Datos:
    """Enfrenta tus archivos a un bot. El resultado va saliendo en `GET /api/taller`."""
    prueba = pruebas.empezar(entrenador_de(request).pk, pedida.rival, pedida.partidas)
    return {"id_prueba": prueba.pk}


@router.post("/taller/pruebas/{int:id_prueba}/cancelacion")
@escritura
def cancelar_prueba(request: HttpRequest, id_prueba: int) -> Datos:
    """Detiene tu prueba, si sigue en marcha."""
    pruebas.cancelar(entrenador_de(request).pk, id_prueba)
    return {}


@router.get("/taller/pruebas/{int:id_prueba}/batallas/{int:numero}")
@decorate_view(gzip_page)
def ver_batalla(request: HttpRequest, id_prueba: int, numero: int) -> HttpResponse:
    """Una batalla de tu última prueba, desde 1, con lo que tu bot vio, imprimió y respondió."""
    suyas = BatallaDePrueba.objects.filter(prueba__borrador=entrenador_de(request).pk)
    if not (fila := suyas.filter(prueba=id_prueba, numero=numero - 1).first()):
        raise ErrorDeJuego("no_encontrado", "Solo quedan las batallas de tu última prueba.", 404)
    partida, combate = repeticion.leer(bytes(fila.detalle))
    if fila.falta:
        partida = partida._replace(
            falta=Falta(**fila.falta | {"clase": Clase(fila.falta["clase"])})
        )
    cronica = repeticion.contar(partida, combate)
    turnos = partidas.turnos(partida, combate, cronica["jugadores"].index(pruebas.NOMBRE))
    datos = {"cronica": cronica, "decisiones": [t._asdict() for t in turnos], "falta": fila.falta}
    return HttpResponse(orjson.dumps(datos), content_type="application/json")


def _estado(id: int, revision: int | None = None) -> Datos:
    with instantanea():
        borrador = Borrador.objects.filter(pk=id).first() or Borrador()
        prueba = Prueba.objects.filter(borrador=id).defer("archivos").first()
        return {
            "cuenta": id,
            "revision": borrador.revision,
            "archivos": None if revision == borrador.revision else borradores.actuales(id),
            "nivel": borrador.nivel,
            "prueba": prueba and _prueba(prueba),
        }


def _prueba(prueba: Prueba) -> Datos:
    batallas = list(prueba.batallas.order_by("numero").values_list("resultado", "falta"))
    victorias = sum(resultado == "victoria" for resultado, _ in batallas)
    estado = pruebas.estado_de(prueba)
    viva, terminada = estado in Prueba.VIVAS, estado == Prueba.Estado.TERMINADA
    return {
        "id_prueba": prueba.pk,
        "estado": estado,
        "motivo": prueba.motivo,
        "obra": _segundos_de_obra() if viva and not batallas else None,
        "en_marcha": Prueba.objects.filter(estado__in=Prueba.VIVAS).count() if viva else 0,
        "rival": prueba.rival,
        "partidas": prueba.partidas,
        "batallas": ["fallo" if falta else resultado for resultado, falta in batallas],
        "victorias": victorias,
        "intervalo": cuentas.intervalo(victorias, len(batallas)) if batallas else None,
        "nivel": pruebas.nivel_de(prueba.rival, victorias, prueba.partidas) if terminada else 0,
        "faltas": _faltas([falta for _, falta in batallas]),
    }


def _segundos_de_obra() -> int | None:
    """For how long the box has been building, whoever's run began it."""
    for obra in Prueba.objects.filter(estado=Prueba.Estado.PREPARANDO).defer("archivos"):
        if pruebas.estado_de(obra) == obra.estado:
            return max(0, int((timezone.now() - obra.desde).total_seconds()))
    return None


def _faltas(de_cada_batalla: list[Datos | None]) -> list[Datos]:
    """The first at each of the commonest lines."""
    primeras: dict[tuple[str, int | None], Datos] = {}
    veces = Counter[tuple[str, int | None]]()
    for numero, falta in enumerate(de_cada_batalla, 1):
        if falta:
            primeras.setdefault(
                sitio := (falta["archivo"], falta["linea"]), {**falta, "batalla": numero}
            )
            veces[sitio] += 1
    return [{**primeras[s], "veces": n} for s, n in veces.most_common(_FALTAS_A_LA_VISTA)]
