"""Groups, blocks, reports and past chat."""

from typing import TypedDict

from nucleo.mensajes.firma import Firma


class Bloqueados(TypedDict):
    bloqueados: list[str]


class BloqueoCambiado(Bloqueados):
    usuario: str


class Reportado(TypedDict):
    usuario: str
    id_reporte: int


class EnUnGrupo(TypedDict):
    grupo: str


class LineaDeCharla(TypedDict):
    id: int
    de: str
    texto: str


class Charla(TypedDict):
    mensajes: list[LineaDeCharla]  # Oldest first.


CHARLA = Firma[Charla]("charla")
BLOQUEAR = Firma[BloqueoCambiado]("bloquear")
DESBLOQUEAR = Firma[BloqueoCambiado]("desbloquear")
BLOQUEADOS = Firma[Bloqueados]("bloqueados")
REPORTAR = Firma[Reportado]("reportar")
UNIRSE_GRUPO = Firma[EnUnGrupo]("unirse_grupo")
