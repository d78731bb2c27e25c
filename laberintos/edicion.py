"""What authors do: save, delete, import, analyse and try out a maze."""

import hashlib
from collections.abc import Sequence
from typing import Any, TypedDict

from laberintos import archivos, catalogo, imagenes, oraculo, presentacion
from laberintos.documento import MAXIMO_DE_NOMBRE, Documento
from laberintos.models import Laberinto
from laberintos.reglas import juego
from laberintos.reglas.plano import Plano
from laberintos.solucionador import Recorrido
from nucleo.archivos import Informe, importar_contenido
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.laberintos import PasoDeRecorrido, Pista, SucesoDeLaberinto, VistaDeLaberinto
from nucleo.nombres import citar

_PROBLEMAS_MOSTRADOS = 5


class Guardado(TypedDict):
    version: str


class Ficha(Guardado):
    laberinto: dict[str, Any]  # `Documento.datos()`.


class Importado(TypedDict):
    claves: list[str]
    laberintos: list[Ficha]
    avisos: list[str]


class RecorridoNarrado(TypedDict):
    pasos: list[PasoDeRecorrido]
    minimo: bool


class Analizado(TypedDict):
    ganable: bool | None
    solucion: RecorridoNarrado | None
    inalcanzables: tuple[int, ...] | None
    inutiles: list[str] | None
    atrapa: bool | None
    trampa: RecorridoNarrado | None
    sin_vuelta: bool


class Probado(VistaDeLaberinto):
    laberinto: str


class ProbadoTrasJugar(Probado, SucesoDeLaberinto):
    pass


def validar(crudo: Any) -> Documento:
    informe = Informe()
    if documento := Documento.validar(crudo, "Laberinto", informe):
        return documento
    raise _rechazo(informe)


def ficha(laberinto: Laberinto) -> Ficha:
    return {"version": laberinto.version, "laberinto": laberinto.contenido}


def guardar(documento: Documento, version: str, editor: str) -> Guardado:
    """`version` is the one that the author's changes were made on: empty for a new maze."""
    with sql.transaccion():
        laberinto = Laberinto.objects.filter(clave=documento.clave).first() or Laberinto()
        # The same content is no conflict: it is a save sent again after its reply was lost.
        if laberinto.contenido != documento.datos():
            _exigir_version(laberinto, version, documento.nombre)
            catalogo.escribir(laberinto, documento, editor)
    return {"version": laberinto.version}


def quitar(clave: str, version: str) -> None:
    with sql.transaccion():
        if laberinto := Laberinto.objects.filter(clave=clave).first():
            _exigir_version(laberinto, version, laberinto.nombre)
            laberinto.delete()


class _SinPisar(archivos.Laberintos):
    """An import from the editor never replaces a maze: one that differs comes in as a copy.

    A copy's key comes from its content, so importing the file again finds it and adds nothing.
    """

    def __init__(self) -> None:
        self.claves: list[str] = []

    def aplicar(self, leido: list[archivos.Leido], informe: Informe) -> None:
        for documento in (uno.documento for uno in leido):
            if previo := _homonimo_distinto(documento):
                informe.aviso("", f"Ya existía {citar(previo.nombre)}: entra como copia.")
                documento.publicado = False
                documento.nombre = f"{documento.nombre[: MAXIMO_DE_NOMBRE - 8].strip()} (copia)"
            while _homonimo_distinto(documento):
                huella = hashlib.sha256(documento.model_dump_json().encode())
                documento.clave = huella.hexdigest()[:16]
            self.claves.append(documento.clave)
        super().aplicar(leido, informe)


def _homonimo_distinto(documento: Documento) -> Laberinto | None:
    previo = Laberinto.objects.filter(clave=documento.clave).first()
    return previo if previo and previo.contenido != documento.datos() else None


def importar(contenido: bytes) -> Importado:
    archivo = _SinPisar()
    informe = importar_contenido(contenido, archivo=archivo)
    if not informe.aceptado:
        raise _rechazo(informe)
    return {
        "claves": archivo.claves,
        "laberintos": [ficha(uno) for uno in Laberinto.objects.filter(clave__in=archivo.claves)],
        "avisos": [f"Importado: {informe.resumen}.", *informe.avisos],
    }


def subir(original: bytes) -> str:
    contenido = imagenes.revelar(original)
    with sql.transaccion():
        return imagenes.guardar(contenido)


def analizar(documento: Documento) -> Analizado:
    plano = _compilar(documento)
    analisis = oraculo.analizar(plano)
    inutiles = analisis.inutiles
    return {
        "ganable": analisis.solucion.ganable,
        "solucion": _recorrido(plano, analisis.solucion.recorrido),
        "inalcanzables": analisis.inalcanzables,
        "inutiles": None if inutiles is None else [objeto.nombre for objeto in inutiles],
        "atrapa": analisis.atrapa,
        "trampa": _recorrido(plano, analisis.trampa),
        "sin_vuelta": analisis.sin_vuelta,
    }


def probar(
    documento: Documento, jugadas: Sequence[juego.Jugada], *, con_pista: bool
) -> Probado | Pista:
    """Replay a trial from its start. It writes nothing, so history and coins cannot be touched."""
    plano = _compilar(documento)
    estado = juego.empezar(plano)
    suceso: SucesoDeLaberinto | None = None
    for jugada in jugadas:
        efecto = juego.jugar(plano, estado, jugada)
        estado, suceso = efecto.estado, presentacion.suceso(plano, efecto)
    if con_pista:
        juego.exigir_en_curso(estado)
        return presentacion.pista(plano, estado)
    probado: Probado = {"laberinto": documento.nombre, **presentacion.vista(plano, estado)}
    return ProbadoTrasJugar(**probado, **suceso) if suceso else probado


def _compilar(documento: Documento) -> Plano:
    if not documento.jugable:
        raise ErrorDeJuego(
            "laberinto_invalido", "Antes marca una habitación como inicial y una como final."
        )
    return documento.compilar()


def _recorrido(plano: Plano, recorrido: Recorrido | None) -> RecorridoNarrado | None:
    if recorrido is None:
        return None
    pasos = presentacion.pasos_de(plano, juego.empezar(plano), recorrido)
    return {"pasos": pasos, "minimo": recorrido.minimo}


def _exigir_version(laberinto: Laberinto, version: str, nombre: str) -> None:
    if laberinto.version == version:
        return
    if not laberinto.pk:
        causa = f"Alguien quitó {citar(nombre)}"
    elif laberinto.editor:
        causa = f"{laberinto.editor} guardó otra versión de {citar(laberinto.nombre)}"
    else:
        causa = f"Se importó de un archivo otra versión de {citar(laberinto.nombre)}"
    raise ErrorDeJuego(
        "edicion_en_conflicto", f"{causa} mientras lo editabas. Tu cambio no se guardó.", 409
    )


def _rechazo(informe: Informe) -> ErrorDeJuego:
    problemas = informe.problemas[:_PROBLEMAS_MOSTRADOS]
    if resto := len(informe.problemas) - len(problemas):
        problemas.append(f"Y {resto} más.")
    return ErrorDeJuego("laberinto_invalido", "\n".join([*problemas, "No se cambió nada."]))
