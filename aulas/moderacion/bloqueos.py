"""Blocks. One keeps two trainers apart whichever of them made it, except in tournaments."""

from collections.abc import Sequence

from aulas.models import Bloqueo
from batallas.models import Reto
from batallas.partida import retos
from entrenadores import intercambios
from entrenadores.models import Entrenador, Intercambio
from nucleo.bd import sql
from nucleo.comandos import Sesion
from nucleo.errores import ErrorDeJuego

MAXIMO_DE_BLOQUEOS = 200


def bloquear(sesion: Sesion, otro: Entrenador) -> None:
    """It also withdraws the challenges and offers that wait between the two."""
    yo = sesion.entrenador_id
    if otro.pk == yo:
        raise ErrorDeJuego("contigo_mismo", "No puedes bloquearte. Mira quién hay con: jugadores")
    sql.bloquear(otro.pk)
    Bloqueo.objects.get_or_create(entrenador_id=yo, bloqueado=otro)
    if Bloqueo.objects.filter(entrenador_id=yo).count() > MAXIMO_DE_BLOQUEOS:
        raise ErrorDeJuego(
            "demasiados_bloqueos",
            f"Ya tienes {MAXIMO_DE_BLOQUEOS} bloqueos. Haz sitio con: desbloquear <usuario>",
        )
    los_dos = (yo, otro.pk)
    for reto in Reto.objects.filter(retador__in=los_dos, retado__in=los_dos):
        if reto.retador_id == yo:
            retos.retirar(sesion.avisar, yo)
        else:
            retos.rechazar(sesion.avisar, reto)
    ofertas = Intercambio.objects.filter(
        oferente__in=los_dos, destinatario__in=los_dos, estado=Intercambio.Estado.PENDIENTE
    )
    for id in ofertas.values_list("pk", flat=True):
        intercambios.rechazar(sesion, id)


def desbloquear(entrenador_id: int, otro: Entrenador) -> None:
    Bloqueo.objects.filter(entrenador_id=entrenador_id, bloqueado=otro).delete()


def de(entrenador_id: int) -> list[str]:
    bloqueos = Bloqueo.objects.filter(entrenador_id=entrenador_id)
    return sorted(bloqueos.values_list("bloqueado__username", flat=True))


def parejas_entre(ids: Sequence[int]) -> list[tuple[int, int]]:
    """Each block among these trainers: who made it, and against whom."""
    filas = sql.filas(
        "SELECT entrenador_id, bloqueado_id FROM aulas_bloqueo"
        f" WHERE entrenador_id IN ({sql.huecos(ids)})",
        *ids,
    )
    presentes = set(ids)
    return [(uno, otro) for uno, otro in filas if otro in presentes]


def exigir_trato(de: int, para: int) -> None:
    if not (parejas := parejas_entre((de, para))):
        return
    otro = Entrenador.objects.get(pk=para).get_full_name()
    if (de, para) in parejas:
        mensaje = f"Tienes bloqueado a {otro}. Para jugar juntos: desbloquear {otro}"
    else:
        mensaje = f"{otro} no quiere jugar ni intercambiar contigo. Mira quién hay con: jugadores"
    raise ErrorDeJuego("bloqueado", mensaje, 403)
