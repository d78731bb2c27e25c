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
# The limit and the turn of those in which a bot stalls. It soon reaches the short limit. With the
# long one it abandons, in too few turns to be knocked out. That takes 45 seconds, so it comes last.
_PLANTONES = (*[(10, min(RELOJES))] * 3, (90, 15))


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
    con_planton, limite, turno = numero % 2 == 0, 300, organizador.azar.choice(RELOJES)
    if con_planton:
        limite, turno = _PLANTONES[numero // 2 % len(_PLANTONES)]
    bots[-1].se_planta = con_planton
    creado = await organizador.pedir(
        f"crear_torneo Copa {numero + 1} sistema={sistema} pausa={numero % 2} "
        f"variante={VARIANTES[numero % len(VARIANTES)]} "
        f"tiempo_turno={turno} limite={limite}"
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
