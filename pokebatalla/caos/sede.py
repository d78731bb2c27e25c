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
# For those in which a bot stalls: a limit that it soon reaches, and one that it abandons before.
_LIMITES = (10, 90)


async def celebrar(bots: Sequence[Bot], plaza: Plaza) -> None:
    """Until the plaza closes. A bot joins and then only answers events, unless it leaves."""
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
    con_planton, turno = numero % 2 == 0, organizador.azar.choice(RELOJES)
    limite = _LIMITES[numero // 2 % len(_LIMITES)] if con_planton else 300
    bots[-1].se_planta = con_planton
    creado = await organizador.pedir(
        f"crear_torneo Copa {numero + 1} sistema={sistema} pausa={numero % 2} "
        f"variante={VARIANTES[numero % len(VARIANTES)]} "
        f"tiempo_turno={min(RELOJES) if con_planton else turno} limite={limite}"
    )
    id = creado.datos["id_torneo"]
    await asyncio.gather(*(bot.pedir(f"unirse_torneo {id}") for bot in bots))
    await organizador.pedir(f"iniciar_torneo {id}")
    if sistema == "continuo":
        for _ in range(_SEGUNDOS_DE_CONTINUO):
            await asyncio.sleep(plaza.abierta)
        await organizador.pedir(f"terminar_torneo {id}")
    se_va = bots[1] if sistema != "continuo" and len(bots) > 2 else None
    if se_va:
        await se_va.hasta(lambda: se_va.vista or id in se_va.torneos_cerrados)
        await se_va.pedir("salir_torneo")
    for bot in bots:
        if bot is not se_va:  # It is told nothing more.
            await bot.hasta(partial(bot.torneos_cerrados.__contains__, id))
    for bot in bots:
        await bot.acabar(None)
        bot.se_planta = False
    await organizador.pedir(f"torneo {id}")
