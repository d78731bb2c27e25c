"""`laberintos.dat`, and a single maze with its pictures: the same format, plus `imagenes`."""

import base64
from dataclasses import dataclass, field
from typing import Any

from laberintos import catalogo, imagenes
from laberintos.documento import FORMATO, Documento
from laberintos.models import ARCHIVO, Laberinto
from nucleo.archivos import (
    Archivo,
    Informe,
    Origen,
    buscar,
    registrar,
    registros,
    seccion,
    validos,
    volcar,
)
from nucleo.archivos.formas import desenvolver
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, sugerir


@dataclass
class Leido:
    documento: Documento
    subidas: set[bytes] = field(default_factory=set)


@registrar
class Laberintos(Archivo[list[Leido]]):
    nombre, orden, formato = ARCHIVO, 60, FORMATO
    senas = frozenset({"laberintos", "habitaciones", "salas", "inicial", "final"})

    def exportar(self) -> bytes:
        documentos = [catalogo.documento_de(laberinto) for laberinto in Laberinto.objects.all()]
        imagenes.reponer(parte.imagen for d in documentos for parte in d.ilustrados())
        return volcar({"formato": FORMATO, "laberintos": [d.datos() for d in documentos]})

    def leer(self, documento: Any, informe: Informe) -> list[Leido]:
        coleccion = seccion(documento, "laberintos", informe=informe, aparte=("imagenes",))
        crudos = registros(coleccion, "nombre", informe)
        documentos = validos(Documento, crudos, "laberinto", "nombre", informe, lambda d: d.clave)
        adjuntas = buscar(desenvolver(documento), "imagenes") or {}
        if not isinstance(adjuntas, dict):
            informe.problema("imagenes", "debe ser un objeto, entre { }.")
            return []
        leidos = (_con_sus_imagenes(valido, adjuntas, informe) for valido in documentos)
        return [leido for leido in leidos if leido]

    def aplicar(self, leido: list[Leido], informe: Informe) -> None:
        actuales = {laberinto.clave: laberinto for laberinto in Laberinto.objects.all()}
        for uno in leido:
            laberinto = actuales.pop(uno.documento.clave, None) or Laberinto()
            que = f"laberinto {citar(uno.documento.nombre)}"
            nuevo = laberinto.pk is None
            if not catalogo.escribir(laberinto, uno.documento):
                informe.igual()
            elif nuevo:
                informe.alta(que)
            else:
                informe.cambio(que)
            if informe.se_guarda:
                for subida in uno.subidas:
                    imagenes.guardar(subida)
        if informe.origen == Origen.EDICION and not informe.problemas:
            for ausente in actuales.values():
                informe.aviso(
                    f"laberinto {citar(ausente.nombre)}",
                    "falta en el archivo y se conserva. Para borrarlo, usa el editor.",
                )


def exportar_uno(laberinto: Laberinto) -> bytes:
    documento = catalogo.documento_de(laberinto)
    subidas = {parte.imagen: imagenes.leer(parte.imagen) for parte in documento.ilustrados()}
    adjuntas = {nombre: base64.b64encode(b).decode() for nombre, b in subidas.items() if b}
    return volcar({"formato": FORMATO, "laberintos": [documento.datos()], "imagenes": adjuntas})


def _con_sus_imagenes(
    documento: Documento, adjuntas: dict[str, Any], informe: Informe
) -> Leido | None:
    """A missing picture is only a warning: it must not keep a rebuild from bringing a maze back."""
    leido, nuevos = Leido(documento), {}
    for nombre in dict.fromkeys(parte.imagen for parte in documento.ilustrados()):
        donde = f"laberinto {citar(documento.nombre)}, imagen {citar(nombre)}"
        if nombre.startswith(imagenes.ESCENA):
            if (escena := nombre.removeprefix(imagenes.ESCENA)) not in imagenes.escenas():
                salida = sugerir(escena, imagenes.escenas(), "Elige otra en el editor.")
                informe.aviso(donde, f"no existe esa escena, y se verá una genérica. {salida}")
            continue
        try:
            contenido = imagenes.leer(nombre) or _revelar(nombre, adjuntas)
        except ErrorDeJuego as error:
            informe.problema(donde, error.mensaje)
            return None
        if contenido is None:
            informe.aviso(donde, "no está en la carpeta «imagenes», y se verá una genérica.")
        else:
            leido.subidas.add(contenido)
            nuevos[nombre] = imagenes.nombrar(contenido)
    for parte in documento.ilustrados():
        parte.imagen = nuevos.get(parte.imagen, parte.imagen)
    return leido


def _revelar(nombre: str, adjuntas: dict[str, Any]) -> bytes | None:
    if nombre not in adjuntas:
        original = imagenes.de_la_carpeta(nombre)
        return None if original is None else imagenes.revelar(original)
    try:
        return imagenes.revelar(base64.b64decode(adjuntas[nombre]))
    except (ValueError, TypeError):
        raise ErrorDeJuego(
            "imagen_invalida", "No está en base64. Vuelve a exportar el laberinto."
        ) from None
