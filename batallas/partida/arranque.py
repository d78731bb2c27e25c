"""Starting a battle, however its players met. Call these inside a node's write transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from batallas import bots, sentencias
from batallas.models import LIBRE, PRACTICA
from batallas.motor.relojes import Ritmo
from batallas.partida import espectadores, reparto, retos
from batallas.partida.actas import Ubicacion
from batallas.variantes import CLASICA, Variante
from entrenadores import catalogo, equipos, inventario, rotulos
from entrenadores.fichas import Catalogo
from entrenadores.reglas import TAMANO_DE_EQUIPO, Ejemplar
from nodos.local import NodoLocal
from nucleo import azar
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.salas import BatallaIniciada

TIEMPO_DE_TURNO = 20
# Nobody waits for a player who practises, so a newcomer has time to read.
TIEMPO_DE_PRACTICA = 60


@dataclass(frozen=True, slots=True)
class Contendiente:
    entrenador_id: int | None  # None for a bot.
    usuario: str
    equipo: Sequence[Ejemplar]

    @classmethod
    def bot(cls, dificultad: str, equipo: Sequence[Ejemplar]) -> "Contendiente":
        return cls(None, f"bot:{dificultad}", equipo)


def exigir_libre(entrenador_id: int) -> None:
    puesto = sentencias.puesto(entrenador_id)
    if puesto and puesto[0] is not None:
        raise ErrorDeJuego("ya_en_sala", "Ya estás en una sala. Para dejarla: salir_sala")
    if puesto:
        raise en_batalla()


def en_batalla() -> ErrorDeJuego:
    return ErrorDeJuego("en_batalla", "Estás en una batalla. Termínala, o escribe: rendirse")


def contendiente(entrenador_id: int, usuario: str, variante: Variante) -> Contendiente | None:
    """A trainer who is not there to fix their team: if it is not whole, their best three go.

    None if the variant needs three Pokémon and they have fewer.
    """
    if variante.presta:
        return Contendiente(entrenador_id, usuario, ())
    plantilla = equipos.cargado(entrenador_id)
    if plantilla and not plantilla.faltan:
        return Contendiente(entrenador_id, usuario, plantilla.pokemon)
    mejores = inventario.mejores_de(entrenador_id)
    return (
        Contendiente(entrenador_id, usuario, mejores) if len(mejores) == TAMANO_DE_EQUIPO else None
    )


def entre(
    nodo: NodoLocal,
    uno_id: int,
    otro_id: int,
    variante: Variante,
    ritmo: Ritmo,
    proposito: str,
) -> BatallaIniciada:
    """Start a battle that somebody else arranged. Neither may be in a room or a battle."""
    sql.bloquear(uno_id, otro_id)
    lados = []
    for id in (uno_id, otro_id):
        exigir_libre(id)
        usuario = sentencias.usuario(id)
        if (lado := contendiente(id, usuario, variante)) is None:
            raise ErrorDeJuego(
                "rival_sin_equipo",
                f"{rotulos.jugador(usuario)} no tiene {TAMANO_DE_EQUIPO} Pokémon para combatir.",
            )
        lados.append(lado)
    return arrancar(nodo, lados[0], lados[1], ritmo, proposito=proposito, variante=variante)


def arrancar(
    nodo: NodoLocal,
    uno: Contendiente,
    otro: Contendiente,
    ritmo: Ritmo,
    bot: str = "",
    *,
    proposito: str = LIBRE,
    variante: Variante = CLASICA,
    fichas: Catalogo | None = None,
) -> BatallaIniciada:
    """Snapshot the teams and claim the least-loaded node, which hears of it after the commit.

    With `bot`, that difficulty plays `otro`. `fichas` stands in for the current catalogue.
    """
    personas = {lado: c.entrenador_id for lado, c in enumerate((uno, otro)) if c.entrenador_id}
    ids = list(personas.values())
    nodo_id, nombre = reparto.menos_cargado(ids)
    dados = azar.para(uno.usuario, otro.usuario)
    instantanea = variante.preparar(fichas or catalogo.vigente(), uno.equipo, otro.equipo, dados)
    batalla_id = sentencias.crear_batalla(
        (uno.usuario, otro.usuario),
        bot,
        proposito,
        ritmo,
        variante.nombre,
        variante.reglamento.escribir(instantanea),
        azar.semilla(dados),
    )
    sentencias.poner_en_curso(batalla_id, nodo_id, personas)
    retos.retirar(nodo.avisar, *ids)
    espectadores.dejar(nodo, *ids)
    reparto.despertar(nodo, Ubicacion(batalla_id, nodo_id))
    return {"id_batalla": batalla_id, "nodo": nombre}


def contra_un_bot(
    nodo: NodoLocal, persona: Contendiente, dificultad: str, variante: Variante = CLASICA
) -> BatallaIniciada:
    equipo = bots.armar_equipo(catalogo.vigente(), persona.equipo, azar.para(persona.usuario))
    bot, ritmo = Contendiente.bot(dificultad, equipo), Ritmo(TIEMPO_DE_PRACTICA)
    return arrancar(nodo, persona, bot, ritmo, dificultad, proposito=PRACTICA, variante=variante)
