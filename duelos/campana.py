"""The stages and characters on offer, and how far a trainer has come."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from duelos.models import Contenido, Etapa, Personaje
from entrenadores import monedero
from entrenadores.models import Logro
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, identificador, numero, sugerir

JUEGO = "duelos"
PREMIO = 50

C = TypeVar("C", bound=Contenido)


@dataclass(frozen=True)
class Avance:
    etapa: Etapa
    superada: bool
    falta: Etapa | None  # The stage to win before this one opens.


def avances(entrenador_id: int) -> list[Avance]:
    """Progress is the trainer's first wins, so it travels in `trainers.dat`."""
    logros = Logro.objects.filter(entrenador_id=entrenador_id, juego=JUEGO)
    ganadas = set(logros.values_list("clave", flat=True))
    resultado: list[Avance] = []
    for etapa in Etapa.objects.defer("mapa", "vecinos", "dialogos"):
        superada = etapa.clave in ganadas
        previa = resultado[-1] if resultado else None
        abierta = superada or previa is None or previa.superada
        falta = None if abierta or previa is None else previa.falta or previa.etapa
        resultado.append(Avance(etapa, superada, falta))
    return resultado


def etapa_abierta(entrenador_id: int, pedida: int | str | None) -> Avance:
    """With None, the first stage that is still to be won, or else the last."""
    todos = {avance.etapa: avance for avance in avances(entrenador_id)}
    if pedida is None:
        pendientes = [etapa for etapa, avance in todos.items() if not avance.superada]
        etapa = next(iter(pendientes or list(todos)[-1:]), None)
    else:
        etapa = _hallar(list(todos), pedida)
    if etapa is None:
        causa = f"No existe la etapa {citar(str(pedida))}. " if pedida is not None else ""
        raise ErrorDeJuego("etapa_desconocida", causa + _salida(list(todos), pedida), 404)
    if falta := todos[etapa].falta:
        raise ErrorDeJuego(
            "etapa_bloqueada", f"{etapa} sigue bloqueada. Gana antes en {falta}.", 403
        )
    return todos[etapa]


def personaje(pedido: int | str | None, habitual: str = "") -> Personaje:
    """With None, the one whose key is `habitual`, or else the first."""
    todos = list(Personaje.objects.all())
    if pedido is None:
        hallado = _hallar(todos, habitual) or next(iter(todos), None)
    else:
        hallado = _hallar(todos, pedido)
    if hallado is None:
        causa = f"No existe el personaje {citar(str(pedido))}. " if pedido is not None else ""
        raise ErrorDeJuego("personaje_desconocido", causa + _salida(todos, pedido), 404)
    return hallado


def premiar(entrenador_id: int, etapa: str) -> int:
    """Record a win, and return the coins that it paid."""
    return PREMIO if monedero.premiar_una_vez(entrenador_id, JUEGO, etapa, PREMIO) else 0


def _hallar(todos: Sequence[C], pedido: int | str) -> C | None:
    """By id, else by key, else by name."""
    texto = str(pedido)
    buscado = identificador(texto)
    candidatos = (
        *(uno for uno in todos if uno.pk == numero(texto)),
        *(uno for uno in todos if uno.clave == buscado),
        *(uno for uno in todos if identificador(uno.nombre) == buscado),
    )
    return next(iter(candidatos), None)


def _salida(todos: Sequence[Contenido], pedido: int | str | None) -> str:
    if not todos:
        return "A los duelos les faltan etapas o personajes. Avisa a quien administra el servidor."
    return sugerir(str(pedido), (uno.clave for uno in todos), "Escribe: duelo listar")
