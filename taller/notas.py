"""Marking a download: whose each hand-in is, and each against the practice bots on equal deals."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from batallas.bots import DIFICULTADES
from nucleo.nombres import citar, enumerar, plegar
from taller import balance, entregas, lectura, parecido, ring
from taller.balance import Balance
from taller.entregas import Entrega
from taller.fuente import Bot
from taller.partidas import Reglas

# Every hand-in plays under this name, so that no student's name enters a box.
NOMBRE_DEL_BOT = "tu_bot"
PARTIDAS = 200  # Against each rival.
CABECERA = ("nombre", "usuario", *balance.COLUMNAS, "aviso")
NO_ENTREGO = "No entregó."
QUIZA_ENTREGO = "Puede ser suya una de las entregas sin dueño, que van al final."


class Alumno(NamedTuple):
    nombre: str
    usuario: str = ""


@dataclass
class Nota:
    alumno: Alumno
    bot: Bot | None = None  # None if they handed nothing in.
    avisos: list[str] = field(default_factory=list)
    resultados: ring.Resultados | None = None

    def fila(self) -> list[str | float | None]:
        suyo = Balance.de(self.resultados) if self.resultados else None
        return fila(self.alumno, suyo, self.avisos)


def fila(alumno: Alumno, suyo: Balance | None, avisos: Sequence[str]) -> list[str | float | None]:
    """Under `CABECERA`."""
    celdas = suyo.celdas() if suyo else [None] * len(balance.COLUMNAS)
    return [*alumno, *celdas, " ".join(avisos)]


def calificar(
    notas: Sequence[Nota],
    partidas: int,
    reglas: Reglas,
    procesos: int | None = None,
    al_avanzar: Callable[[int], None] = lambda _: None,
) -> None:
    """Fill in the `resultados` of those that have a bot."""
    with ring.cuadrilla(procesos) as cuadrilla:
        for nota in notas:
            if nota.bot:
                parejas = [(nota.bot, Bot(rival)) for rival in DIFICULTADES]
                nota.resultados = cuadrilla.jugar([nota.bot], parejas, partidas, reglas, al_avanzar)


def repartir(entregadas: Sequence[Entrega], alumnos: Sequence[Alumno]) -> list[Nota]:
    """A mark to fill in for each student, and then for each hand-in that is not surely anyone's."""
    notas = [Nota(alumno) for alumno in alumnos]
    dudosos: set[int] = set()
    for entrega, puesto in zip(entregadas, duenos(entregadas, alumnos), strict=True):
        if puesto is not None:
            nota = notas[puesto]
            nota.avisos += otro_nombre(entrega.autor, nota.alumno)
        else:
            notas.append(nota := Nota(Alumno(entrega.autor)))
            dudosos.update(puestos := posibles(entrega.autor, alumnos))
            if alumnos:
                nota.avisos.append(duda([alumnos[n] for n in puestos]))
        nota.bot = lectura.de_una_entrega(NOMBRE_DEL_BOT, entrega.archivos, entrega.suelto)
        if entrega.importa:
            nota.avisos.append(f"Importa la entrega de {enumerar(entrega.importa)}.")
    huellas = [(n.alumno.nombre, parecido.huella(n.bot) if n.bot else "") for n in notas]
    for puesto, nota in enumerate(notas):
        if nota.bot is None:
            nota.avisos.append(QUIZA_ENTREGO if puesto in dudosos else NO_ENTREGO)
        elif igual := parecido.aviso(huellas[puesto][1], huellas[:puesto] + huellas[puesto + 1 :]):
            nota.avisos.append(igual)
    return notas


def duenos(entregadas: Sequence[Entrega], alumnos: Sequence[Alumno]) -> list[int | None]:
    """Each one's place in `alumnos`, if it fits that student alone and no other hand-in does."""
    de_quien = [posibles(entrega.autor, alumnos) for entrega in entregadas]
    veces = Counter(puesto for puestos in de_quien for puesto in puestos)
    return [ps[0] if len(ps) == 1 and veces[ps[0]] == 1 else None for ps in de_quien]


def posibles(autor: str, alumnos: Sequence[Alumno]) -> list[int]:
    por_usuario = [n for n, alumno in enumerate(alumnos) if alumno.usuario == plegar(autor)]
    return por_usuario or entregas.candidatos(autor, [a.nombre for a in alumnos])


def otro_nombre(autor: str, alumno: Alumno) -> list[str]:
    """A name that fits only in part may be that of someone in another class."""
    if entregas.palabras_de(autor) in map(entregas.palabras_de, alumno):
        return []
    return [f"En la descarga se llama {citar(autor)}."]


def duda(posibles: Sequence[Alumno]) -> str:
    """Why a hand-in was given to nobody."""
    if not posibles:
        return "No corresponde a nadie del grupo."
    quienes = enumerar((f"{nombre} ({usuario})" for nombre, usuario in posibles), "o")
    return f"Puede ser de {quienes}." + ("" if posibles[1:] else " Hay otra que también.")
