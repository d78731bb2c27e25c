"""Reading and running a tournament over HTTP, which takes no console's session away."""

from typing import Literal, cast

import orjson
from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema
from ninja.security import django_auth

from entrenadores.api import Portador, entrenador_de, escritura
from entrenadores.models import Entrenador
from nucleo.mensajes.torneos import DatosDeTorneo, ResumenDeTorneo
from torneos import consultas, organizacion, retratos
from torneos.models import Torneo
from torneos.presentacion import resumen
from torneos.reglas.cuadro import MAXIMO_DE_CRUCES

# A teacher's pages have Django's session and no token.
router = Router(tags=["torneos"], auth=[Portador(), django_auth])
_CAMBIOS = {
    "iniciar": organizacion.iniciar,
    "decidir": organizacion.decidir,
    "terminar": organizacion.terminar,
    "cancelar": organizacion.cancelar,
}


class Nombre(Schema):
    nombre: str


class Usuario(Schema):
    usuario: str


class Resultado(Schema):
    cruce: int = Field(ge=1, le=MAXIMO_DE_CRUCES)
    ganador: str = Field(description="Uno de sus jugadores, o nadie.")


def _cualquiera(request: HttpRequest) -> bool:
    return True


def _quien(request: HttpRequest) -> int:
    return entrenador_de(request).pk


@router.get("/torneos/{int:id_torneo}", auth=[Portador(), django_auth, _cualquiera])
def ver_torneo(request: HttpRequest, id_torneo: int, pase: str = "") -> DatosDeTorneo:
    """Lo mismo que la orden `torneo`. Solo el de un grupo necesita token, o su `pase`."""
    cuenta = getattr(request, "auth", None)
    quien = cuenta.pk if isinstance(cuenta, Entrenador) else 0
    datos = retratos.para(quien, id_torneo, pase).datos(quien, escritos=True)
    # Ninja takes the schema from the annotation, and would check every pairing against it.
    return cast(DatosDeTorneo, HttpResponse(orjson.dumps(datos), content_type="application/json"))


@router.get("/torneos/{int:id_torneo}/llave", auth=[Portador(), django_auth, _cualquiera])
def pedir_la_llave(request: HttpRequest, id_torneo: int) -> dict[str, str | None]:
    """La `llave` para la orden `dirigir_torneo`, o null si no lo diriges."""
    cuenta, torneo = getattr(request, "auth", None), Torneo.objects.filter(pk=id_torneo).first()
    if torneo is None or not isinstance(cuenta, Entrenador):
        return {"llave": None}
    return {"llave": consultas.llave_de(cuenta.pk, torneo)}


@router.post("/torneos/{int:id_torneo}/pausar")
@escritura
def pausar(request: HttpRequest, id_torneo: int, cuando: str = "ya") -> ResumenDeTorneo:
    """Lo pausa con sus batallas o, con `cuando=ronda`, al acabar la ronda."""
    return resumen(organizacion.pausar(_quien(request), id_torneo, cuando))


@router.post("/torneos/{int:id_torneo}/renombrar")
@escritura
def renombrar(request: HttpRequest, id_torneo: int, cuerpo: Nombre) -> ResumenDeTorneo:
    """Cambia su nombre."""
    return resumen(organizacion.renombrar(_quien(request), id_torneo, cuerpo.nombre))


@router.post("/torneos/{int:id_torneo}/expulsar")
@escritura
def expulsar(request: HttpRequest, id_torneo: int, cuerpo: Usuario) -> ResumenDeTorneo:
    """Quita a un jugador."""
    return resumen(organizacion.expulsar(_quien(request), id_torneo, cuerpo.usuario).torneo)


@router.post("/torneos/{int:id_torneo}/readmitir")
@escritura
def readmitir(request: HttpRequest, id_torneo: int, cuerpo: Usuario) -> ResumenDeTorneo:
    """Deja que se apunte de nuevo."""
    return resumen(organizacion.readmitir(_quien(request), id_torneo, cuerpo.usuario).torneo)


@router.post("/torneos/{int:id_torneo}/corregir")
@escritura
def corregir(request: HttpRequest, id_torneo: int, cuerpo: Resultado) -> ResumenDeTorneo:
    """Decide quién gana un cruce."""
    return resumen(organizacion.corregir(_quien(request), id_torneo, cuerpo.cruce, cuerpo.ganador))


@router.post("/torneos/{int:id_torneo}/{cambio}")
@escritura
def cambiar_de_estado(
    request: HttpRequest,
    id_torneo: int,
    cambio: Literal["iniciar", "decidir", "terminar", "cancelar"],
) -> ResumenDeTorneo:
    """Lo empieza o lo reanuda, decide por salud sus batallas, lo termina o lo cancela."""
    return resumen(_CAMBIOS[cambio](_quien(request), id_torneo))
