"""A tournament's record. Its pairings name each player by seed."""

from datetime import datetime
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from entrenadores.archivos.citas import cita_de
from entrenadores.models import Entrenador
from nucleo.archivos.base import lotes
from nucleo.archivos.formato import Redactado, redactar
from nucleo.bd import cambios
from nucleo.comandos import Datos
from torneos import consultas
from torneos.models import ARCHIVO, Inscrito, Torneo
from torneos.reglas.clasificacion import clasificar
from torneos.reglas.cuadro import Cruce, Cuadro, Plaza

_LOTE = 500
# The last export's records, each under all that it was made from.
_redactados: dict[tuple[object, ...], Redactado] = {}


def redactados() -> list[Redactado]:
    """Every record, in order. Only those that changed are made again, so the years cost little."""
    global _redactados
    sellos, antes = cambios.sellos(ARCHIVO), _redactados
    filas = Torneo.objects.order_by("pk", "inscritos__pk").values_list(
        *("pk", "identidad", "organizador__username", "organizador__identidad"),
        *("inscritos__entrenador__username", "inscritos__entrenador__identidad"),
    )
    claves = {
        id: (sellos.get(0), sellos.get(id), *suyas) for id, suyas in groupby(filas, itemgetter(0))
    }
    nuevos = {
        registro["id"]: redactar(registro, nivel=2)
        for lote in lotes([id for id, clave in claves.items() if clave not in antes], _LOTE)
        for registro in registros(Torneo.objects.filter(pk__in=lote))
    }
    _redactados = ahora = {clave: nuevos.get(id) or antes[clave] for id, clave in claves.items()}
    return list(ahora.values())


def registros(torneos: QuerySet[Torneo]) -> list[Datos]:
    inscritos = Inscrito.objects.filter(torneo__in=torneos).values("entrenador")
    cuentas = Entrenador.objects.filter(pk__in=inscritos).only("username", "identidad")
    citas = {cuenta.pk: cita_de(cuenta) for cuenta in cuentas}
    return [_registro(uno, citas) for uno in torneos.select_related("organizador").order_by("pk")]


def _registro(torneo: Torneo, citas: dict[int, dict[str, str]]) -> Datos:
    cuadro = consultas.cuadro_de(torneo)
    inscritos = [
        {
            "siembra": jugador.siembra,
            **(citas[jugador.entrenador_id] if jugador.entrenador_id else {}),
            "puntos": fila.puntos,
            **(jugador.lugar._asdict() if jugador.lugar else {}),
            "plaza": None if jugador.plaza is Plaza.ACTIVO else jugador.plaza.value,
        }
        for fila in clasificar(cuadro)
        for jugador in [cuadro.jugadores[fila.jugador]]
    ]
    campos = {
        "id": torneo.pk,
        "identidad": torneo.identidad,
        "nombre": torneo.nombre,
        "organizador": cita_de(torneo.organizador) if torneo.organizador else None,
        "grupo": torneo.grupo or None,
        "sistema": torneo.sistema,
        "variante": torneo.variante,
        "rondas": torneo.rondas,
        "minutos": torneo.minutos,
        "tiempo_turno": torneo.tiempo_turno,
        "pausa": torneo.pausa,
        "limite": torneo.limite or None,
        "liga": torneo.liga or None,
        "estado": torneo.estado,
        "creado": _fecha(torneo.creado),
        "desde": _fecha(torneo.desde),
        "hasta": _fecha(torneo.hasta),
        "inscritos": [_sin_nulos(inscrito) for inscrito in inscritos],
        "cruces": [_cruce(cuadro, cruce) for cruce in cuadro.cruces],
    }
    return _sin_nulos(campos)


def _cruce(cuadro: Cuadro, cruce: Cruce) -> Datos:
    def siembra(id: int | None) -> int | None:
        return None if id is None else cuadro.jugadores[id].siembra

    return _sin_nulos(
        {
            "ronda": cruce.ronda,
            "mesa": cruce.mesa,
            "uno": siembra(cruce.uno),
            "otro": siembra(cruce.otro),
            "gana": siembra(cruce.ganador),
            "motivo": cruce.motivo and cruce.motivo.value,
            "batalla": cruce.batalla,
            "falto_uno": cruce.falto_uno or None,
            "falto_otro": cruce.falto_otro or None,
            "regalado": cruce.regalado or None,
        }
    )


def _fecha(fecha: datetime | None) -> str | None:
    return fecha.isoformat(timespec="seconds") if fecha else None


def _sin_nulos(campos: Datos) -> Datos:
    return {campo: valor for campo, valor in campos.items() if valor is not None}
