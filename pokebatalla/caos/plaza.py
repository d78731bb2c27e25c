"""What bots do between battles: shop, release, trade, and find someone to fight."""

import asyncio
from contextlib import suppress
from itertools import cycle

from pokebatalla.caos.bot import Bot

# The short ones run out before any recovery ends, so a fault that cost a turn would show.
RELOJES = (2, 2, 3, 5, 20)
VARIANTES = ("clasica", "espejo", "nivelada", "tactica")
_POKEMON_QUE_GUARDA = 6
_ESPERA_DE_PAREJA = 2.0
_ESPERA_BUSCANDO = 2.0


class Plaza:
    """Two bots that meet here agree on what to do, as friends would, then tell the server."""

    def __init__(self) -> None:
        self.abierta = True
        self._espera: tuple[Bot, asyncio.Event] | None = None
        # In turn, so that even a short run plays them all.
        self._variantes = cycle(f"variante={nombre}" for nombre in VARIANTES)

    async def vivir(self, bot: Bot) -> None:
        await bot.pedir("abrir_sobre ultimo")
        while self.abierta:
            await _de_compras(bot)
            if bot.azar.random() < 0.5:
                await bot.mudarse()
            if bot.azar.random() < 0.15 or not await self._encontrarse(bot):
                await _formar_equipo(bot)
                dificultad = bot.azar.choice(["facil", "normal", "dificil"])
                await bot.pedir(f"practicar {dificultad} {next(self._variantes)}")
            await _quedar_libre(bot)

    async def _encontrarse(self, bot: Bot) -> bool:
        if self._espera:
            (otro, citados), self._espera = self._espera, None
            await _cita(bot, otro, next(self._variantes))
            citados.set()
            return True
        turno = self._espera = bot, asyncio.Event()
        with suppress(TimeoutError):
            async with asyncio.timeout(_ESPERA_DE_PAREJA):
                await turno[1].wait()
        if self._espera is turno:
            self._espera = None
            return False
        await turno[1].wait()
        return True


async def _ids(bot: Bot) -> list[str]:
    return [f"#{p['id']}" for p in (await bot.pedir("inventario")).datos["pokemon"]]


async def _formar_equipo(bot: Bot) -> None:
    await bot.pedir("seleccionar_equipo " + ",".join(bot.azar.sample(await _ids(bot), 3)))


async def _de_compras(bot: Bot) -> None:
    if bot.azar.random() < 0.4:
        return
    compra = await bot.pedir(f"comprar_sobre {bot.azar.choice(['basico', 'avanzado'])}")
    if compra.ok and bot.azar.random() < 0.9:
        await bot.pedir(f"abrir_sobre {compra.datos['id_sobre']}")
        ids = await _ids(bot)
        for id in bot.azar.sample(ids, max(0, len(ids) - _POKEMON_QUE_GUARDA)):
            await bot.pedir(f"liberar {id}")


async def _cita(uno: Bot, otro: Bot, variante: str) -> None:
    if uno.azar.random() < 0.35:
        await _intercambiar(uno, otro)
    await asyncio.gather(_formar_equipo(uno), _formar_equipo(otro))
    await uno.azar.choice([_en_sala, _en_sala, _en_sala, _retar, _buscar])(uno, otro, variante)


async def _intercambiar(uno: Bot, otro: Bot) -> None:
    mio, suyo = uno.azar.choice(await _ids(uno)), uno.azar.choice(await _ids(otro))
    oferta = await uno.pedir(f"intercambiar {otro.usuario} {mio} {suyo}")
    if oferta.ok:
        id = oferta.datos["id_intercambio"]
        # Half of the time, the one who offered has second thoughts in the same instant.
        duda = uno.azar.choice(["intercambios", "perfil", f"rechazar {id}", f"liberar {mio}"])
        await asyncio.gather(otro.pedir(f"aceptar {id}"), uno.pedir(duda))


async def _en_sala(uno: Bot, otro: Bot, variante: str) -> None:
    sala = await uno.pedir(f"crear_sala tiempo_turno={uno.azar.choice(RELOJES)} {variante}")
    if sala.ok and (await otro.pedir(f"unirse_sala {sala.datos['id_sala']} {variante}")).ok:
        quienes = uno.azar.choice([[uno], [otro], [uno, otro]])
        await asyncio.gather(*(bot.pedir("iniciar_batalla") for bot in quienes))


async def _retar(uno: Bot, otro: Bot, variante: str) -> None:
    reto = await uno.pedir(f"retar {otro.usuario} {variante}")
    if reto.ok and not (await otro.pedir(f"aceptar {uno.usuario} {variante}")).ok:
        await uno.pedir("cancelar")


async def _buscar(uno: Bot, otro: Bot, variante: str) -> None:
    await asyncio.gather(*(bot.pedir(f"buscar_batalla {variante}") for bot in (uno, otro)))


async def _quedar_libre(bot: Bot) -> None:
    """Play out the battle if there is one, or else leave the room or the search."""
    while True:
        estado = (await bot.pedir("estado")).datos
        if estado["situacion"] == "sala":
            await bot.pedir("salir_sala")
        elif estado["situacion"] == "buscando":
            try:
                async with asyncio.timeout(_ESPERA_BUSCANDO):
                    await bot.hasta(lambda: bot.vista)
            except TimeoutError:
                await bot.pedir("cancelar")
        else:
            await bot.acabar(estado.get("id_batalla"))
            return
