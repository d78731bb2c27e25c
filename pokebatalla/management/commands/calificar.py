from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from aulas import grupos, hojas
from batallas.bots import DIFICULTADES
from batallas.variantes import ESPEJO
from nucleo.nombres import identificador, plegar
from pokebatalla.bots import avance, informe
from pokebatalla.bots.catalogo import leer_catalogo
from pokebatalla.carpeta import escribir_privado
from pokebatalla.management.argumentos import entero_entre
from pokebatalla.preparacion import preparar
from taller import entregas, lectura, notas
from taller.notas import Alumno, Nota
from taller.partidas import Reglas, por_que_debe_ser_par, semilla_secreta

_LEEME = "Cada informe habla solo de su entrega, y se le puede dar a quien la hizo.\n"


class Command(BaseCommand):
    help = "Califica los bots de una clase contra facil, normal y dificil. Cada uno corre aislado."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        opcion = parser.add_argument
        opcion("descarga", type=Path, metavar="ENTREGAS", help="Un ZIP o una carpeta.")
        opcion("--salida", type=Path, required=True, help="La hoja de notas: .xlsx o .csv")
        opcion("--grupo", metavar="NOMBRE", help="Una fila por alumno, y quién no entregó.")
        opcion(
            "--partidas",
            type=entero_entre(2, 10_000),
            default=notas.PARTIDAS,
            metavar="N",
            help="Contra cada rival. Si no se dice, %(default)s.",
        )
        opcion(
            "--semilla",
            type=entero_entre(0, 2**64),
            metavar="N",
            help="Para repetir una calificación. Si no se dice, una secreta.",
        )
        opcion("--procesos", type=entero_entre(1, 256), metavar="N", help="Uno por núcleo.")

    def handle(self, *args: Any, descarga: Path, salida: Path, partidas: int, **o: Any) -> None:
        if salida.suffix.lower() not in (".csv", ".xlsx"):
            raise CommandError(f"El nombre {salida} debe terminar en .xlsx o en .csv")
        if partidas % 2:
            raise CommandError(por_que_debe_ser_par(partidas))
        alumnos = [] if o["grupo"] is None else _alumnos(o["grupo"])
        leida = entregas.leer(descarga, [alumno.nombre for alumno in alumnos])
        if not leida.entregas:
            raise CommandError(f"En {descarga} no hay ninguna entrega: ni carpetas, ni bots .py.")
        por_autor = sorted(leida.entregas, key=lambda entrega: plegar(entrega.autor))
        hoja = notas.repartir(por_autor, alumnos)
        informes = salida.with_name(salida.stem + lectura.INFORMES)
        _escribir(informes / "LEEME.txt", _LEEME.encode("utf-8-sig"))  # Before minutes of battles.
        semilla = semilla_secreta() if o["semilla"] is None else o["semilla"]
        caja = avance.caja_para(nota.bot for nota in hoja if nota.bot)
        reglas = Reglas(ESPEJO.nombre, semilla, leer_catalogo(), caja=caja)
        entregadas = [nota for nota in hoja if nota.bot]
        with avance.barra(len(entregadas) * len(DIFICULTADES) * partidas) as avanzar:
            notas.calificar(entregadas, partidas, reglas, o["procesos"], avanzar)
        salida = _guardar(salida, [nota.fila() for nota in hoja])
        _reponer_informes(informes, entregadas, reglas)
        for nota in hoja:
            if nota.avisos:
                self.stdout.write(f"{nota.alumno.nombre}: {' '.join(nota.avisos)}")
        for archivo in leida.sobrantes:
            self.stdout.write(f"{archivo}: no es de ninguna entrega.")
        self.stdout.write(
            f"Entregas calificadas: {len(entregadas)}, con --semilla {semilla}\n"
            f"Las notas están en {salida}, y el informe de cada entrega, en {informes}"
        )


def _alumnos(grupo: str) -> list[Alumno]:
    preparar()
    suyos = grupos.alumnos(grupos.buscar(grupo))
    return [Alumno(a.nombre or a.entrenador.username, a.entrenador.username) for a in suyos]


def _reponer_informes(carpeta: Path, entregadas: Sequence[Nota], reglas: Reglas) -> None:
    """Only once the sheet is saved, so a marking that is cut short leaves the last one whole."""
    for viejo in carpeta.glob("[0-9][0-9]*_*.txt"):
        try:
            viejo.unlink()
        except OSError:
            raise CommandError(f"No se puede borrar {viejo}. Ciérralo, y repite.") from None
    for numero, nota in enumerate(entregadas, 1):
        nombre = f"{numero:02}_{identificador(nota.alumno.nombre)[:60]}.txt"
        _escribir(carpeta / nombre, "\n".join(_informe(nota, reglas)).encode("utf-8-sig"))


def _informe(nota: Nota, reglas: Reglas) -> Iterator[str]:
    assert nota.bot and nota.resultados
    yield f"{nota.alumno.nombre}\n"
    yield from informe.contra_cada_rival(nota.bot, nota.resultados)
    yield from informe.faltas(nota.bot, nota.resultados)
    if not nota.resultados.rotos:
        yield ""
        yield from informe.derrota(nota.bot, nota.resultados, reglas)
    yield ""


def _guardar(salida: Path, filas: Sequence[Sequence[hojas.Celda]]) -> Path:
    """Under another name if the sheet is open in Excel, so that the battles are not lost."""
    contenido = hojas.como(salida.suffix.lower()[1:], "Notas", notas.CABECERA, filas)
    try:
        escribir_privado(salida, contenido)
    except OSError:
        salida = salida.with_stem(f"{salida.stem}_nuevas")
        _escribir(salida, contenido)
    return salida


def _escribir(ruta: Path, contenido: bytes) -> None:
    try:
        ruta.parent.mkdir(0o700, exist_ok=True)
        escribir_privado(ruta, contenido)
    except OSError:
        raise CommandError(
            f"No se puede escribir {ruta}. Elige otra carpeta en --salida."
        ) from None
