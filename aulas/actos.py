"""The log of who did what to a group, its students or the server."""

from aulas.models import Acto, Grupo
from entrenadores.models import Entrenador

# None is whoever runs `manage.py` on the server.
Autor = Entrenador | None


def anotar(autor: Autor, grupo: Grupo | None, texto: str) -> None:
    """Call it in the act's own transaction. Name students by user name, never by real name."""
    Acto.objects.create(autor=autor.username if autor else "", grupo=grupo, texto=texto)


def contar(cuantos: int, uno: str, varios: str = "") -> str:
    return f"{cuantos} {uno if cuantos == 1 else varios or uno + 's'}"
