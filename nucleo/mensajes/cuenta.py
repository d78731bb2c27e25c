"""Sessions, the profile and the ladder."""

from typing import Literal, TypedDict

from nucleo.mensajes.firma import Firma, Vacio
from nucleo.mensajes.paginas import Paginado
from nucleo.mensajes.sobres import SobrePendiente, SobresPendientes


class Bienvenida(SobresPendientes):
    usuario: str
    nueva: bool
    monedas: int
    elo: int
    token: str
    nodo: str
    nodos: list[str]
    id_batalla: int | None


class Despedida(TypedDict):
    usuario: str


class ClaveCambiada(TypedDict):
    token: str


class PokemonResumido(TypedDict):
    id: int
    especie: str
    nivel: int


class ResumenDeInventario(TypedDict):
    total: int
    especies: int
    mejores: list[PokemonResumido]


class PuntuacionEnVariante(TypedDict):
    variante: str
    elo: int
    victorias: int
    derrotas: int


class Practicas(TypedDict):
    victorias: int
    derrotas: int


class Perfil(TypedDict):
    usuario: str
    elo: int
    monedas: int
    victorias: int
    derrotas: int
    sobres_pendientes: list[SobrePendiente]
    inventario: ResumenDeInventario
    variantes: list[PuntuacionEnVariante]  # Those played. The fields above are the classic one's.
    practicas: Practicas


class FilaDeClasificacion(TypedDict):
    puesto: int
    usuario: str
    elo: int
    victorias: int
    derrotas: int


class Clasificacion(Paginado):
    clasificacion: list[FilaDeClasificacion]
    propia: FilaDeClasificacion | None
    variante: str


class SesionPerdida(TypedDict):
    mensaje: str


class EventoDesplazado(SesionPerdida):
    evento: Literal["desplazado"]
    motivo: str  # `otra_sesion` or `acceso_anulado`.


class EventoReconectado(TypedDict):
    """Made by the client, when it has moved to another socket."""

    evento: Literal["reconectado"]
    url: str
    anterior: str


class EventoSinSesion(SesionPerdida):
    """Made by the client, when it reconnects and its token no longer works."""

    evento: Literal["sin_sesion"]


CONECTAR = Firma[Bienvenida]("conectar")
REANUDAR = Firma[Bienvenida]("reanudar")
DESCONECTAR = Firma[Despedida]("desconectar")
SALIR = Firma[Vacio]("salir")
CAMBIAR_CLAVE = Firma[ClaveCambiada]("cambiar_clave")
PERFIL = Firma[Perfil]("perfil")
CLASIFICACION = Firma[Clasificacion]("clasificacion")
