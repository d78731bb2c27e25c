"""The duels. Their HTTP API answers with the same shapes."""

from typing import TypedDict, final

from nucleo.mensajes.firma import Firma, Pregunta


class AtaqueDeDuelo(TypedDict):
    nombre: str
    elemento: str


class AtaqueEnDuelo(AtaqueDeDuelo):
    vence_a: list[str]


class DatosDeGolpeFuerte(AtaqueDeDuelo):
    control: int
    tras: int


class DatosDeLuchador(TypedDict):
    nombre: str
    figura: str
    nivel: int
    control: int
    habilidad: int
    velocidad: int
    vida: int
    vida_maxima: int
    elementos: list[str]
    ataques: list[AtaqueEnDuelo]


class JugadorEnDuelo(DatosDeLuchador):
    defendiendo: bool


class EnemigoEnDuelo(DatosDeLuchador):
    golpe_fuerte: DatosDeGolpeFuerte | None
    anunciado: bool


class SucesoDeDuelo(TypedDict):
    quien: str
    accion: str
    rival: int
    vida_jugador: int
    vida_enemigo: int
    dano: int
    ataque: str | None
    elemento: str | None
    efectividad: float | None
    fuerte: bool
    defendido: bool
    turno_perdido: bool


class EtapaNombrada(TypedDict):
    clave: str
    nombre: str


class DatosDeDuelo(TypedDict):
    id: int
    estado: str
    motivo: str | None
    etapa: EtapaNombrada
    personaje: str
    opcional: str | None
    segundos_restantes: int
    segundos_de_turno: int
    jugador: JugadorEnDuelo
    enemigo: EnemigoEnDuelo
    rival: int
    rivales: list[EnemigoEnDuelo]
    sucesos: list[SucesoDeDuelo]
    premio: int


@final
class JugadaDeDuelo(DatosDeDuelo):
    previos: int  # How many of `sucesos` had happened before this command.


class DatosDeEtapa(EtapaNombrada):
    id: int
    lugar: str
    epoca: str
    modo: str
    nivel: int
    introduccion: str
    enemigos: int
    superada: bool
    bloqueada: bool
    premio: int


class EncuentroEnEtapa(TypedDict):
    enemigo: str
    opcional: bool
    dialogo: str | None
    nombre: str
    descripcion: str
    figura: str
    ruta: list[tuple[int, int]]


class VecinoEnEtapa(TypedDict):
    nombre: str
    figura: str
    dialogo: str
    lugar: list[tuple[int, int]]


class OpcionDeDialogo(TypedDict):
    texto: str
    sigue: str | None


class FraseDeDialogo(TypedDict):
    clave: str
    texto: str
    opciones: list[OpcionDeDialogo]
    revela: bool
    duelo: bool


class MundoDeEtapa(DatosDeEtapa):
    objetivo: str
    desenlace: str
    mapa: list[str]
    encuentros: list[EncuentroEnEtapa]
    vecinos: list[VecinoEnEtapa]
    dialogos: list[FraseDeDialogo]


class DatosDePersonaje(TypedDict):
    id: int
    clave: str
    nombre: str
    descripcion: str
    figura: str
    elementos: list[str]
    vida: int
    control: int
    habilidad: int
    velocidad: int
    ataques: list[AtaqueDeDuelo]
    vida_por_nivel: int


class Campana(TypedDict):
    etapas: list[DatosDeEtapa]
    personajes: list[DatosDePersonaje]
    duelo: DatosDeDuelo | None


LISTAR = Firma[Campana]("duelo listar")
INICIAR = Firma[JugadaDeDuelo | Pregunta]("duelo iniciar")
ATACAR = Firma[JugadaDeDuelo]("duelo atacar")
DEFENDER = Firma[JugadaDeDuelo]("duelo defender")
ESTADO = Firma[JugadaDeDuelo]("duelo estado")
RENDIRSE = Firma[JugadaDeDuelo]("duelo rendirse")
