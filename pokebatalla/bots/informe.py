"""What the ring prints: its tables, each bot's faults, and a battle turn by turn."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from batallas import reglamentos
from batallas.combate import Combate
from batallas.motor.estado import Fase
from pokebatalla.consola import relato
from pokebatalla.consola.figuras import nombre
from taller import cuentas
from taller.cuentas import Cuenta
from taller.fuente import Bot, Falta
from taller.partidas import Pareja, Partida, Reglas, por_lados
from taller.ring import Resultados

MAXIMO_DE_PAREJAS = 15
FALTAS_POR_BOT = 3
_CIFRAS = ("Victorias", "Derrotas", "Nulas", "Gana", "Intervalo 95%")


def tablas(resultados: Resultados) -> Iterator[str]:
    todas = cuentas.por_parejas(resultados)
    puestos = cuentas.clasificacion(todas)
    yield from _tabla([("#", "Bot", *_CIFRAS), *((str(n), c.bot, *_cifras(c)) for n, c in puestos)])
    orden = {total.bot: n for n, (_, total) in enumerate(puestos)}
    parejas = [cuenta for cuenta in todas if orden[cuenta.bot] < orden[cuenta.rival]]
    parejas.sort(key=lambda cuenta: (orden[cuenta.bot], orden[cuenta.rival]))
    if len(parejas) > MAXIMO_DE_PAREJAS:
        yield "\nPara ver cada pareja, añade: --csv parejas.csv"
    elif len(parejas) > 1:
        yield ""
        yield from _tabla([("Bot", "Rival", *_CIFRAS), *((*c[:2], *_cifras(c)) for c in parejas)])
    elif cuentas.intervalo(parejas[0].victorias, sum(parejas[0][3:5]) or 1)[0] < 0.5:
        yield "\nLa diferencia puede ser suerte. Para saberlo, sube --partidas."


def contra_cada_rival(bot: Bot, resultados: Resultados) -> Iterator[str]:
    suyas = (cuenta for cuenta in cuentas.por_parejas(resultados) if cuenta.bot == bot.nombre)
    return _tabla([("Bot", "Rival", *_CIFRAS), *((*c[:2], *_cifras(c)) for c in suyas)])


def _cifras(cuenta: Cuenta) -> list[str]:
    desde, hasta = cuentas.intervalo(cuenta.victorias, cuenta.partidas)
    parte = cuenta.victorias / cuenta.partidas
    return [*map(str, cuenta[3:]), f"{parte:.1%}", f"{desde:.1%} a {hasta:.1%}"]


def _tabla(filas: Sequence[Sequence[str]]) -> Iterator[str]:
    """Two columns of names, then figures."""
    anchos = [max(map(len, columna)) for columna in zip(*filas, strict=True)]
    for fila in filas:
        celdas = enumerate(zip(fila, anchos, strict=True))
        yield "  ".join(c.ljust(ancho) if n < 2 else c.rjust(ancho) for n, (c, ancho) in celdas)


def faltas(bot: Bot, resultados: Resultados) -> Iterator[str]:
    """Each place where it failed, once, the commonest first."""
    if bot in resultados.rotos:
        yield f"\n{bot.nombre} no se puede cargar, y pierde sin jugar:"
        yield textwrap.indent(str(resultados.rotos[bot]), "  ")
        return
    sitios: dict[object, list[Falta]] = defaultdict(list)
    sin_jugar = 0
    for _, partida in _perdidas(bot, resultados):
        if falta := partida.falta:
            sitios[falta.clase, falta.archivo, falta.linea].append(falta)
        elif not partida.jugadas:
            sin_jugar += 1
    if sitios:
        yield f"\nPartidas que {bot.nombre} pierde por fallar: {sum(map(len, sitios.values()))}"
    for iguales in sorted(sitios.values(), key=len, reverse=True)[:FALTAS_POR_BOT]:
        veces = f" ({len(iguales)} veces)" if len(sitios) > 1 and iguales[1:] else ""
        yield textwrap.indent(f"{iguales[0]}{veces}", "  ")
    if len(sitios) > FALTAS_POR_BOT:
        yield f"  Sitios más en los que falla: {len(sitios) - FALTAS_POR_BOT}"
    if sin_jugar:
        yield f"  Y {sin_jugar} sin jugarlas: falló en todas las primeras contra un rival."


def derrota(bot: Bot, resultados: Resultados, reglas: Reglas) -> Iterator[str]:
    """The first battle that it played and lost, or else its first, with what it printed."""
    suyas = [(pareja, ps[0]) for pareja, ps in resultados.partidas.items() if bot in pareja]
    jugadas = (
        (pareja, p)
        for pareja, p in chain(_perdidas(bot, resultados), suyas)
        if p.jugadas or p.falta
    )
    pareja, partida = next(jugadas, (None, None))
    if partida is None or partida.ganador in (None, bot.nombre):
        yield f"{bot.nombre} no perdió ninguna partida que llegara a jugar."
    if pareja is None or partida is None:
        return
    bots = por_lados(pareja, partida.numero)
    combate = reglas.combate(partida.numero, [cada.nombre for cada in bots])
    propio = bots.index(bot)
    impreso = {turno: texto for quien, turno, texto in partida.impreso if quien == bot.nombre}
    yield f"Partida {partida.numero + 1} de {bot.nombre} contra {bots[1 - propio].nombre}"
    yield from _lineas(impreso.get(0, ""))
    if prestados := combate.estado.instantanea.prestados:
        yield "Prestados: " + ", ".join(f"{p.id} {nombre(p.especie)}" for p in prestados)
    yield from _turnos(combate, partida.jugadas, propio, impreso)
    if partida.falta:
        yield from _cabecera(combate, propio, impreso)
        yield textwrap.indent(str(partida.falta), "  ")
    yield f"\nGana {partida.ganador}." if partida.ganador else "\nNo gana nadie."


def los_que_imprimen(resultados: Resultados) -> set[str]:
    partidas = chain.from_iterable(resultados.partidas.values())
    return {impreso.bot for partida in partidas for impreso in partida.impreso}


def _lineas(impreso: str) -> Iterator[str]:
    for linea in impreso.splitlines():
        yield "  | " + "".join(letra for letra in linea.expandtabs() if letra.isprintable())


def _turnos(
    combate: Combate, jugadas: str, propio: int, impreso: Mapping[int, str]
) -> Iterator[str]:
    nombres = combate.presentador.jugadores
    while combate.pendientes():
        uno, otro = reglamentos.elecciones_de(jugadas, combate.estado.turno)
        if uno is None or otro is None:
            return
        yield from _cabecera(combate, propio, impreso)
        for lado in sorted(combate.pendientes(), key=lambda lado: lado != propio):
            jugada = (uno, otro)[lado]
            yield f"  {nombres[lado]}> {combate.presentador.linea(combate.estado, lado, jugada)}"
            combate.elegir(lado, jugada)
        for suceso in relato.sucesos(combate.sucesos, nombres[propio]):
            yield f"    {suceso.plain}"


def _cabecera(combate: Combate, propio: int, impreso: Mapping[int, str]) -> Iterator[str]:
    cabecera = f"\nTurno {combate.estado.turno}"
    if combate.estado.fase is not Fase.EQUIPO:
        vista = combate.vista(propio)
        activos = vista["propio"]["activo"], vista["rival"]["activo"]
        cabecera += ": " + " contra ".join(relato.con_salud(p).plain for p in activos if p)
    yield cabecera
    yield from _lineas(impreso.get(combate.estado.turno, ""))


def _perdidas(bot: Bot, resultados: Resultados) -> Iterator[tuple[Pareja, Partida]]:
    for pareja, partidas in resultados.partidas.items():
        if bot in pareja:
            yield from ((pareja, p) for p in partidas if p.ganador not in (None, bot.nombre))
