import math
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from batallas import variantes
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar, sugerir
from pokebatalla.bots import avance, catalogo, informe
from pokebatalla.management.argumentos import entero_entre
from taller import cuentas, lectura, ring
from taller.fuente import Bot
from taller.partidas import SEGUNDOS_POR_ELECCION, Reglas, por_que_debe_ser_par, semilla_secreta

MAXIMO_DE_PARTIDAS = 2_000_000  # In all. Each is kept in memory.


class Command(BaseCommand):
    help = "Enfrenta bots, todos contra todos, sin servidor. Cada uno corre aislado, en una caja."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        opcion = parser.add_argument
        opcion(
            "bots",
            nargs="+",
            metavar="BOT",
            help="Dos o más: facil, normal, dificil, o un archivo, una carpeta o un ZIP.",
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
        opcion(
            "--confiar",
            action="store_true",
            help="Ejecuta los archivos fuera de la caja, con tus permisos. Solo para los tuyos.",
        )
        opcion("--csv", type=Path, metavar="ARCHIVO", help="Guarda el resultado de cada pareja.")
        opcion(
            "--derrota",
            metavar="BOT",
            help="Muestra turno a turno una derrota de ese bot, y lo que imprime.",
        )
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
        bots = lectura.leer_bots(opciones["bots"], confiar=opciones["confiar"])
        total = _contar(bots, partidas)
        vencido = _buscar(opciones["derrota"], bots) if opciones["derrota"] else None
        reglas = Reglas(
            variantes.leer(opciones["variante"]).nombre,
            semilla_secreta() if opciones["semilla"] is None else opciones["semilla"],
            catalogo.leer_catalogo(opciones["catalogo"]),
            opciones["segundos"],
        )
        if csv:
            _exigir_destino(csv)
        reglas = replace(reglas, caja=avance.caja_para(bots))
        with avance.barra(total) as avanzar:
            resultados = ring.enfrentar(bots, partidas, reglas, opciones["procesos"], avanzar)
        if vencido:
            self._decir([*informe.derrota(vencido, resultados, reglas), ""])
        titulo = f"{reglas.variante}, {partidas} partidas por pareja, --semilla {reglas.semilla}\n"
        self._decir([titulo, *informe.tablas(resultados)])
        imprimen = informe.los_que_imprimen(resultados)
        for bot in bots:
            self._decir(informe.faltas(bot, resultados))
            if otros := lectura.importados(bot, bots):
                self._decir([f"\n{bot.nombre} importa el archivo de {enumerar(otros)}."])
            if bot != vencido and bot.nombre in imprimen:
                self._decir(
                    [f"\nPara ver lo que imprime {bot.nombre}, añade: --derrota {bot.nombre}"]
                )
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
        problema = por_que_debe_ser_par(partidas)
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
