"""Some bots play tournaments, one after another, taking the systems and variants in turn."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import count

from pokebatalla.caos.bot import Bot
from pokebatalla.caos.plaza import RELOJES, VARIANTES, Plaza

SISTEMAS = ("suizo", "continuo", "eliminatoria")
# The shortest continuous one lasts a minute, so its organiser ends it.
_SEGUNDOS_DE_CONTINUO = 12


async def celebrar(bots: Sequence[Bot], plaza: Plaza) -> None:
    """Until the plaza closes. A bot joins and then only answers events, as any player may."""
    for bot in bots:
        await bot.pedir("abrir_sobre ultimo")
    for numero in count():
        # One sits out every other time, so that there are byes.
        juegan = bots[: max(2, len(bots) - numero % 2)]
        await _jugar(juegan, numero, plaza)
        if not plaza.abierta:
            return
        await asyncio.gather(*(bot.mudarse() for bot in bots))


async def _jugar(bots: Sequence[Bot], numero: int, plaza: Plaza) -> None:
    organizador, sistema = bots[numero % len(bots)], SISTEMAS[numero % len(SISTEMAS)]
    creado = await organizador.pedir(
        f"crear_torneo Copa {numero + 1} sistema={sistema} pausa={numero % 2} "
        f"variante={VARIANTES[numero % len(VARIANTES)]} "
        f"tiempo_turno={organizador.azar.choice(RELOJES)}"
    )
    id = creado.datos["id_torneo"]
    await asyncio.gather(*(bot.pedir(f"unirse_torneo {id}") for bot in bots))
    await organizador.pedir(f"iniciar_torneo {id}")
    if sistema == "continuo":
        for _ in range(_SEGUNDOS_DE_CONTINUO):
            await asyncio.sleep(plaza.abierta)
        await organizador.pedir(f"terminar_torneo {id}")
    for bot in bots:
        await bot.hasta(partial(bot.torneos_cerrados.__contains__, id))
        await bot.acabar(None)
    await organizador.pedir(f"torneo {id}")
