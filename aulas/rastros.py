"""Names inside stored text: the logs, receipts, chat and whatever else people type."""

import re
from collections.abc import Callable, Mapping

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet

from aulas.models import Acto, Mensaje, Reporte, Tarea
from entrenadores.models import Entrenador, Recibo
from nucleo.nombres import plegar
from torneos.models import Torneo

# Where an act's sentence names an account. Somebody may be called `chat` or `grupo`.
_MENCION = re.compile(r"(\b(?:a|de|y|por|contra) |, )([\w.-]*[\w-])")
_ESCRITO: tuple[tuple[type[Model], str], ...] = (
    *((Acto, "texto"), (Mensaje, "texto"), (Reporte, "motivo"), (Torneo, "nombre")),
    *((Recibo, "respuesta"), (LogEntry, "object_repr"), (LogEntry, "change_message")),
    (Tarea, "titulo"),
)


def en_un_acto(texto: str, nuevos: Mapping[str, str]) -> str:
    """`nuevos` has the new user names, by the old."""
    nuevo = _MENCION.sub(lambda m: m[1] + nuevos.get(plegar(m[2]), m[2]), texto)
    # An old line about a change of name gives both names, which are now the same.
    return re.sub(r"^(\w+ el usuario de (\S+?))(?: por|, que pasa a) \2\.$", r"\1.", nuevo)


def renombrar(entrenador_id: int, antes: str, ahora: str) -> None:
    """Have the teachers' log and the admin's call an account by its new name."""
    actos = Acto.objects.filter(texto__contains=antes)
    _reescribir(actos, "texto", lambda texto: en_un_acto(texto, {antes: ahora}))
    Acto.objects.filter(autor=antes).update(autor=ahora)
    cuentas = ContentType.objects.get_for_model(Entrenador)
    suyas = LogEntry.objects.filter(content_type=cuentas, object_id=str(entrenador_id))
    suyas.update(object_repr=ahora)


def tachar(nombre: str, usuario: str) -> None:
    """Put `usuario` wherever `nombre` was written. In chat, a lone word may be anyone's name."""
    patron = re.compile(rf'(?<![\w.-]){re.escape(nombre)}(?![\w-]|\.\w|":)', re.IGNORECASE)
    # SQLite ignores case only in ASCII.
    trozo = max(re.findall("[ -~]+", nombre), key=len, default=nombre)
    for modelo, campo in [(Recibo, "respuesta")] if nombre.isalpha() else _ESCRITO:
        largo = getattr(modelo._meta.get_field(campo), "max_length", None)
        filas = modelo._default_manager.filter(**{f"{campo}__icontains": trozo})
        _reescribir(filas, campo, lambda texto: patron.sub(usuario, texto), largo)


def _reescribir(
    filas: QuerySet[Model], campo: str, cambio: Callable[[str], str], largo: int | None = None
) -> None:
    for id, texto in list(filas.values_list("pk", campo)):
        if (nuevo := cambio(texto)[:largo]) != texto:
            filas.model._default_manager.filter(pk=id).update(**{campo: nuevo})
