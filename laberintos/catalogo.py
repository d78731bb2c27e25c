"""The configured mazes: those on offer, and every write to one."""

from laberintos import imagenes
from laberintos.documento import Documento
from laberintos.models import Laberinto
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.laberintos import LaberintoPublicado


def publicados() -> list[LaberintoPublicado]:
    filas = Laberinto.objects.filter(publicado=True).values_list(
        "id", "nombre", "imagen", "descripcion"
    )
    return [
        {"id": id, "nombre": nombre, "imagen": imagenes.direccion(imagen), "descripcion": texto}
        for id, nombre, imagen, texto in filas
    ]


def publicado(id: int) -> Laberinto:
    if laberinto := Laberinto.objects.filter(pk=id, publicado=True).first():
        return laberinto
    raise ErrorDeJuego(
        "laberinto_desconocido", "Ese laberinto no existe o no está publicado. Elige otro.", 404
    )


def documento_de(laberinto: Laberinto) -> Documento:
    return Documento.model_validate(laberinto.contenido)


def escribir(laberinto: Laberinto, documento: Documento, editor: str = "") -> bool:
    """Save it inside a transaction, unless nothing differs. True if it was saved."""
    if laberinto.pk and laberinto.contenido == documento.datos():
        return False
    for columna in ("clave", "nombre", "descripcion", "imagen", "publicado"):
        setattr(laberinto, columna, getattr(documento, columna))
    laberinto.contenido = documento.datos()
    laberinto.editor = editor
    laberinto.save()
    return True
