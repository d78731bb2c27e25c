"""A position that is no live battle, on the battles' own board.

It is answered with letters, and a battle with numbers and commands. So a line that was meant for
one can never choose in the other, however suddenly a battle starts or ends.
"""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from nucleo.mensajes.batalla import Vista, VistaConSucesos
from pokebatalla.consola import relato
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.ordenes import LETRAS
from pokebatalla.consola.piezas import Pausa, marco
from pokebatalla.consola.tablero import cara_a_cara, fichas, tablero

ENTRE_TURNOS = 0.9


def mostrar(vista: Vista, contexto: Contexto, titulo: str) -> Iterator[RenderableType]:
    """The board, with nothing to choose."""
    if not _hay_batalla(contexto):
        yield tablero(vista, contexto, titulo, teclas="")


def plantear(vista: Vista, contexto: Contexto, titulo: str, orden: str) -> Iterator[RenderableType]:
    """The board, with a letter for each choice. A letter runs `orden`, and that choice's line.

    The letters last until `retirar`, a battle, or a command that does more than look something up.
    """
    if _hay_batalla(contexto):
        yield "Primero, tu batalla."
        return
    contexto.atajo = "ataque"
    contexto.respuestas = {letra: f"{orden} {linea}" for letra, linea in _lineas(vista)}
    for rotulo, lado in (("Tu banca", vista["propio"]), ("La banca del rival", vista["rival"])):
        equipo = lado.get("equipo", [])
        if banca := [p for p in equipo if p["salud_actual"] and p != lado["activo"]]:
            yield marco(rotulo, fichas(banca))
    yield tablero(vista, contexto, titulo, LETRAS)


def retirar(contexto: Contexto) -> None:
    contexto.respuestas = {}


def jugar(turnos: Sequence[VistaConSucesos], contexto: Contexto) -> Iterator[RenderableType]:
    """Each turn's events, and how the last one leaves the field."""
    if _hay_batalla(contexto) or not turnos:
        return
    for turno in turnos:
        yield from relato.sucesos(turno["sucesos"], turno["propio"]["usuario"])
        yield Pausa(ENTRE_TURNOS)
    yield marco("", cara_a_cara(turnos[-1], contexto))


def _hay_batalla(contexto: Contexto) -> bool:
    """A reply can come just after a battle's start, and must not cover its board."""
    return contexto.marcador.vista is not None


def _lineas(vista: Vista) -> Iterator[tuple[str, str]]:
    """`acciones` lists the moves with uses left, then the switches, then `pasar`."""
    propio, activo = vista["propio"], vista["propio"]["activo"]
    if activo is None:
        return iter(())
    en_accion = vista["fase"] == "accion"
    banca = [pokemon for pokemon in propio["equipo"] if pokemon["id"] != activo["id"]]
    movimientos = activo["movimientos"] if en_accion else []
    letras = [LETRAS[n] for n, m in enumerate(movimientos) if m.get("usos_restantes") != 0]
    letras += [LETRAS[4 + n] for n, pokemon in enumerate(banca) if pokemon["salud_actual"]]
    return zip([*letras, LETRAS[-1]], vista["acciones"], strict=False)
