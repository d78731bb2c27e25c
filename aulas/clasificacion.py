"""A group's ladder, and which group `clasificacion grupo=` means."""

from aulas import grupos, puntos
from aulas.models import Grupo
from batallas.clasificacion import Escalera
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import plegar


def escalera(variante: str, grupo: Grupo | None) -> Escalera:
    return Escalera(variante, puntos.cuentas_de(grupo) if grupo else None)


def grupo_pedido(nombre: str, entrenador_id: int) -> Grupo:
    """`mio` is the caller's own group."""
    if plegar(nombre) != "mio":
        return grupos.buscar(nombre, grupos.visibles(entrenador_id))
    if suyo := Grupo.objects.filter(alumnos=entrenador_id or 0).first():
        return suyo
    raise ErrorDeJuego(
        "grupo_desconocido", "No eres alumno de ningún grupo. Entra con: unirse_grupo <codigo>"
    )
