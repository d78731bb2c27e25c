"""Reading and running a tournament over HTTP, which takes no console's session away."""

from typing import Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja.security import django_auth

from entrenadores.api import Portador, entrenador_de, escritura
from entrenadores.models import Entrenador
from nucleo.bd import sql
from nucleo.mensajes.torneos import DatosDeTorneo, ResumenDeTorneo
from torneos import consultas, organizacion
from torneos.presentacion import Retrato, resumen
from torneos.reglas.arbitro import MAXIMO_DE_CRUCES

# A teacher's pages have Django's session and no token.
router = Router(tags=["torneos"], auth=[Portador(), django_auth])
_CAMBIOS = {
    "iniciar": organizacion.iniciar,
    "pausar": organizacion.pausar,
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
    sql.bloquear_todo()
    return entrenador_de(request).pk


@router.get("/torneos/{int:id_torneo}", auth=[Portador(), django_auth, _cualquiera])
def ver_torneo(request: HttpRequest, id_torneo: int, pase: str = "") -> DatosDeTorneo:
    """Lo mismo que la orden `torneo`. Solo el de un grupo necesita token, o su `pase`."""
    cuenta = getattr(request, "auth", None)
    quien = cuenta.pk if isinstance(cuenta, Entrenador) else 0
    return Retrato(consultas.buscar_para(quien, id_torneo, pase)).datos(quien)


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
    cambio: Literal["iniciar", "pausar", "terminar", "cancelar"],
) -> ResumenDeTorneo:
    """Lo empieza o lo reanuda, lo pausa, lo termina o lo cancela."""
    return resumen(_CAMBIOS[cambio](_quien(request), id_torneo))
