"""Names as they were typed: `Toño` for `tono`. Everything else stores and sends the folded name.

Each map leaves out the names that were typed just as they are stored.
"""

from collections.abc import Iterable

from entrenadores.models import Entrenador, Equipo, Especie, Movimiento


def de_usuarios(usuarios: Iterable[str]) -> dict[str, str]:
    cuentas = Entrenador.objects.filter(username__in=list(usuarios)).exclude(rotulo="")
    return dict(cuentas.values_list("username", "rotulo"))


def de_equipos(entrenador_id: int) -> dict[str, str]:
    equipos = Equipo.objects.filter(entrenador_id=entrenador_id).exclude(rotulo="")
    return dict(equipos.values_list("nombre", "rotulo"))


def de_especies() -> dict[str, str]:
    return dict(Especie.objects.exclude(rotulo="").values_list("nombre", "rotulo"))


def de_movimientos() -> dict[str, str]:
    return dict(Movimiento.objects.exclude(rotulo="").values_list("nombre", "rotulo"))
