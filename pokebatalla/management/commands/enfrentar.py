import math
import secrets
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from batallas import variantes
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, sugerir
from pokebatalla.bots import catalogo, cuentas, informe, ring
from pokebatalla.bots.fuente import Bot, leer_bots
from pokebatalla.bots.partidas import SEGUNDOS_POR_ELECCION, Reglas
from pokebatalla.management.argumentos import entero_entre

MAXIMO_DE_PARTIDAS = 2_000_000  # In all. Each is kept in memory.
_AVISO = "No es un entorno aislado: cada archivo corre con tus permisos. Usa solo los de confianza."


class Command(BaseCommand):
    help = f"Enfrenta bots, todos contra todos, sin servidor. {_AVISO}"
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        opcion = parser.add_argument
        opcion(
            "bots",
            nargs="+",
            metavar="BOT",
            help="Dos o más: facil, normal, dificil o un archivo con elegir(vista).",
        )
        opcion(
            "--variante",
            default=variantes.ESPEJO.nombre,
            help="espejo (si no se dice), tactica, nivelada o clasica.",
        )
        opcion(
            "--partidas",
            type=entero_entre(1, MAXIMO_DE_PARTIDAS),
            default=200,
            metavar="N",
            help="Por pareja, la mitad desde cada lado. Si no se dice, %(default)s.",
        )
        opcion(
            "--semilla",
            type=entero_entre(0, 2**64),
            metavar="N",
            help="La misma semilla da la misma tabla. Si no se dice, una al azar.",
        )
        opcion("--csv", type=Path, metavar="ARCHIVO", help="Guarda el resultado de cada pareja.")
        opcion("--derrota", metavar="BOT", help="Muestra turno a turno una derrota de ese bot.")
        opcion(
            "--segundos",
            type=entero_entre(1, 300),
            default=SEGUNDOS_POR_ELECCION,
            metavar="N",
            help="Para cada elección. Si no se dice, %(default)s.",
        )
        opcion(
            "--procesos",
            type=entero_entre(1, 256),
            metavar="N",
            help="Si no se dice, uno por núcleo.",
        )
        opcion(
            "--catalogo",
            type=Path,
            default=catalogo.DE_SERIE,
            metavar="ARCHIVO",
            help="El pokemon.dat de un servidor, en vez del de serie.",
        )

    def handle(self, *args: Any, partidas: int, csv: Path | None, **opciones: Any) -> None:
        bots = leer_bots(opciones["bots"])
        total = _contar(bots, partidas)
        vencido = _buscar(opciones["derrota"], bots) if opciones["derrota"] else None
        reglas = Reglas(
            variantes.leer(opciones["variante"]).nombre,
            secrets.randbelow(10**6) if opciones["semilla"] is None else opciones["semilla"],
            catalogo.leer_catalogo(opciones["catalogo"]),
            opciones["segundos"],
        )
        if csv:
            _exigir_destino(csv)
        consola = Console(stderr=True)
        if any(bot.ruta for bot in bots):
            consola.out(_AVISO, highlight=False)
        columnas = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        with Progress("Jugando", *columnas, console=consola, refresh_per_second=4) as progreso:
            tarea = progreso.add_task("", total=total)
            resultados = ring.enfrentar(
                bots, partidas, reglas, opciones["procesos"], lambda n: progreso.advance(tarea, n)
            )
        if vencido:
            self._decir([*informe.derrota(vencido, resultados, reglas), ""])
        titulo = f"{reglas.variante}, {partidas} partidas por pareja, --semilla {reglas.semilla}\n"
        self._decir([titulo, *informe.tablas(resultados)])
        for bot in bots:
            self._decir(informe.faltas(bot, resultados))
        if csv:
            from aulas.hojas import a_csv  # Slow to import.

            _escribir(csv, "w", a_csv(cuentas.Cuenta._fields, cuentas.por_parejas(resultados)))

    def _decir(self, lineas: Iterable[str]) -> None:
        for linea in lineas:
            self.stdout.write(f"{linea}\n")


def _contar(bots: Sequence[Bot], partidas: int) -> int:
    total = math.comb(len(bots), 2) * partidas
    if len(bots) < 2:
        rival = "facil" if bots[0].nombre == "normal" else "normal"
        problema = f"Hacen falta dos bots o más. Añade un rival, por ejemplo: {rival}"
    elif partidas % 2:
        problema = (
            "--partidas debe ser par, porque cada reparto se juega desde los dos lados. "
            f"Prueba: --partidas {partidas + 1}"
        )
    elif total > MAXIMO_DE_PARTIDAS:
        problema = f"Serían {total} partidas, y el máximo es {MAXIMO_DE_PARTIDAS}. Baja --partidas."
    else:
        return total
    raise ErrorDeJuego("argumentos_invalidos", problema)


def _buscar(texto: str, bots: Sequence[Bot]) -> Bot:
    for bot in bots:
        if bot.nombre in (texto, Path(texto).stem):
            return bot
    salida = sugerir(texto, (bot.nombre for bot in bots), "Escribe el nombre de uno que juegue.")
    raise ErrorDeJuego("argumentos_invalidos", f"--derrota: {citar(texto)} no juega. {salida}")


def _exigir_destino(csv: Path) -> None:
    """Before the battles, which may take minutes."""
    if csv.suffix.lower() in (".py", ".dat", ".xlsx"):
        raise ErrorDeJuego(
            "argumentos_invalidos", f"{csv} no es un nombre de CSV. Prueba: --csv resultados.csv"
        )
    existia = csv.exists()
    _escribir(csv, "a", "")
    if not existia:
        csv.unlink()


def _escribir(csv: Path, modo: str, texto: str) -> None:
    try:
        with csv.open(modo, encoding="utf-8", newline="") as archivo:
            archivo.write(texto)
    except OSError as error:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"No se puede escribir {csv} ({error.strerror}). Ciérralo si está abierto, o elige "
            "otro sitio.",
        ) from None
