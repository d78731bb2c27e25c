"""`taller.dat`: each student's current files. Earlier versions are in the database alone."""

import re
from typing import Annotated, Any, Self

from django.db.models import F, Max
from pydantic import model_validator

from entrenadores.archivos.citas import Cita, Cuentas, cita_de
from nucleo import archivos
from nucleo.archivos import Archivo, Entero, Esquema, Informe, Origen, Texto, entre
from nucleo.errores import ErrorDeJuego
from taller import borradores, proyecto
from taller.models import ARCHIVO, Borrador, Version
from taller.niveles import NIVELES

_ANTES_DE_UN_BOT = re.compile(r'(?="identidad"\s*:)')
_IDENTIDAD = re.compile(r'"identidad"\s*:\s*"(\w+)"')
_TEXTOS = re.compile(r'("(?:archivo|texto)"\s*:\s*)"(?:[^"\\\n]|\\.)*+"?')


class ArchivoEscrito(Esquema):
    archivo: Texto
    texto: Texto


class BotEscrito(Cita):
    nivel: Annotated[Entero, entre(0, len(NIVELES))] = 0
    codigo: list[ArchivoEscrito]

    @property
    def archivos(self) -> dict[str, str]:
        return {uno.archivo: uno.texto for uno in self.codigo}

    @model_validator(mode="after")
    def _cabe(self) -> Self:
        if len(self.archivos) < len(self.codigo):
            raise ValueError("dos de sus archivos se llaman igual")
        try:
            proyecto.validar(self.archivos)
        except ErrorDeJuego as error:
            raise ValueError(error.mensaje) from None
        return self


@archivos.registrar
class ArchivoDelTaller(Archivo[list[BotEscrito]]):
    nombre = ARCHIVO
    orden = 94  # It mentions accounts.
    senas = frozenset({"bots"})
    de_serie = False
    privado = True

    def exportar(self) -> bytes:
        ids = Version.objects.values("borrador").annotate(ultima=Max("pk")).values("ultima")
        ultimas = Version.objects.filter(pk__in=ids).select_related("borrador__entrenador")
        bots = [
            {
                **cita_de(version.borrador.entrenador),
                "nivel": version.borrador.nivel,
                "codigo": [{"archivo": n, "texto": t} for n, t in sorted(version.archivos.items())],
            }
            for version in ultimas.order_by("borrador")
        ]
        return archivos.volcar({"formato": self.formato, "bots": bots})

    def leer(self, documento: Any, informe: Informe) -> list[BotEscrito]:
        seccion = archivos.seccion(documento, "bots", informe=informe)
        crudos = archivos.registros(seccion, "usuario", informe)
        return archivos.validos(BotEscrito, crudos, "bot de", "usuario", informe)

    def aplicar(self, leido: list[BotEscrito], informe: Informe) -> None:
        cuentas = Cuentas()
        for escrito in leido:
            donde = f"bot de {escrito.usuario}"
            if (id := cuentas.resolver(escrito, donde, informe)) is not None:
                _guardar(id, escrito, donde, informe)

    def depurar(self, copia: str) -> str:
        borrados = Borrador.objects.filter(versiones=None)
        identidades = set(borrados.values_list("entrenador__identidad", flat=True))
        return "".join(
            _TEXTOS.sub(r'\1""', bot)
            if (identidad := _IDENTIDAD.match(bot)) and identidad[1] in identidades
            else bot
            for bot in _ANTES_DE_UN_BOT.split(copia)
        )


def _guardar(id: int, escrito: BotEscrito, donde: str, informe: Informe) -> None:
    """No report quotes the code, since reports are logged."""
    borrador, nuevo = Borrador.objects.get_or_create(pk=id)
    ultima = borradores.ultima(id)
    igual = ultima is not None and ultima.archivos == escrito.archivos
    if igual and borrador.nivel == escrito.nivel:
        informe.igual()
    elif not nuevo and informe.origen is Origen.AJENO:
        informe.omitir(donde, "se omite, porque ya ha usado el taller de este servidor.")
    else:
        if not igual:
            borradores.anadir(id, escrito.archivos, f"De {ARCHIVO}")
        suyo = Borrador.objects.filter(pk=id)
        suyo.update(nivel=escrito.nivel, revision=F("revision") + 1, pestana="")
        (informe.alta if nuevo else informe.cambio)(donde)
