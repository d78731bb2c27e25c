"""Large uploads: which routes take one and from whom, and reading one outside the node.

A node asks `de_la_ruta` before it keeps any of a body.
"""

import os
import pickle
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import django
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.urls import Resolver404, resolve

from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.web import aparte
from nucleo.web.aparte import Aviso

_T = TypeVar("_T")
_V = TypeVar("_V", bound=Callable[..., Any])
MB = 1024 * 1024
# What anyone may send to any route.
CUERPO_HABITUAL = MB // 4


class Subida(NamedTuple):
    maximo: int
    puede: Callable[[Any], bool] = lambda cuenta: cuenta.is_staff


# Past Django's own limit for a form, so that a view can explain that one in its own words.
FORMULARIO_LARGO = Subida(3 * MB)


def subida(
    maximo: int, puede: Callable[[Any], bool] = FORMULARIO_LARGO.puede
) -> Callable[[_V], _V]:
    """Let a view take a file of `maximo` bytes, from staff or from the accounts that `puede` picks.

    It must still check who calls it, and the file's size: the form around it gets a megabyte.
    """

    def declarar(vista: _V) -> _V:
        setattr(vista, "subida", Subida(maximo + MB, puede))  # noqa: B010
        return vista

    return declarar


def de_la_ruta(ruta: str) -> Subida | None:
    try:
        destino = resolve(ruta)
    except Resolver404:
        return None
    return getattr(
        destino.func, "subida", FORMULARIO_LARGO if destino.app_name == "admin" else None
    )


def procesar(
    subido: UploadedFile, funcion: Callable[[bytes, Aviso], _T], avisar: Aviso = lambda *_: None
) -> _T:
    """`funcion(content, avisar)`, which must pickle, as must its result and its `ErrorDeJuego`.

    A file that Django has kept in memory is small, and is read here. A large one is used up.
    """
    if not isinstance(subido, TemporaryUploadedFile):
        return funcion(subido.read(), avisar)

    def al_avisar(*aviso: Any) -> None:
        if aviso:
            avisar(*aviso)
        else:  # The file has been read. Left for long, it goes to the disk, and commits wait.
            subido.close()

    ruta, trabajo = subido.temporary_file_path(), pickle.dumps((funcion, sql.condicion.get()))
    try:
        resultado: _T = aparte.llamar(f"{__name__}:_trabajar", ruta, trabajo, avisar=al_avisar)
    except aparte.SinRespuesta:
        raise ErrorDeJuego(
            "error_interno",
            "El proceso que leía el archivo terminó sin contestar, quizá por falta de memoria. "
            "Mira si llegó a importarse, y si no, divídelo en varios.",
            500,
        ) from None
    return resultado


def _trabajar(ruta: str, trabajo: bytes, avisar: Aviso) -> Any:
    # Windows lets a second process open a temporary file only if it too says that it is one.
    extra = getattr(os, "O_TEMPORARY", 0)
    with open(ruta, "rb", opener=lambda r, modo: os.open(r, modo | extra)) as archivo:
        contenido = archivo.read()
    avisar()
    django.setup()  # Before unpickling, which imports models.
    funcion, condicion = pickle.loads(trabajo)
    sql.condicion.set(condicion)
    return funcion(contenido, avisar)
