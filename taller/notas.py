"""Marking: each hand-in against the three practice bots, on the same deals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from batallas.bots import DIFICULTADES
from nucleo.nombres import enumerar, plegar
from taller import cuentas, entregas, lectura, parecido, ring
from taller.entregas import Entrega
from taller.fuente import Bot
from taller.partidas import Reglas

# Every hand-in plays under this name, so that no student's name enters a box.
NOMBRE_DEL_BOT = "tu_bot"
# What reaches each exercise of docs/bots.md: a little under what its solution wins.
NIVELES = (
    ("facil", 0.30),
    ("normal", 0.38),
    ("normal", 0.62),
    ("normal", 0.77),
    ("normal", 0.87),
    ("dificil", 0.50),
)
CABECERA = (
    *("nombre", "usuario"),
    *(rival + cifra for rival in DIFICULTADES for cifra in ("", "_desde", "_hasta")),
    *("nivel", "fallo", "aviso"),
)


class Alumno(NamedTuple):
    nombre: str
    usuario: str = ""


@dataclass
class Nota:
    alumno: Alumno
    bot: Bot | None = None  # None if they handed nothing in.
    avisos: list[str] = field(default_factory=list)
    resultados: ring.Resultados | None = None

    def jugar(
        self, partidas: int, reglas: Reglas, procesos: int | None, al_avanzar: Callable[[int], None]
    ) -> None:
        assert self.bot
        parejas = [(self.bot, Bot(rival)) for rival in DIFICULTADES]
        self.resultados = ring.enfrentar(
            [self.bot], partidas, reglas, procesos, al_avanzar, parejas
        )

    def fila(self) -> list[str | float | None]:
        if self.resultados is None:
            return [*self.alumno, *[None] * (len(CABECERA) - 3), " ".join(self.avisos)]
        suyas = [c for c in cuentas.por_parejas(self.resultados) if c.bot == NOMBRE_DEL_BOT]
        partes = {cuenta.rival: cuenta.victorias / cuenta.partidas for cuenta in suyas}
        cifras = [
            round(cifra, 3)
            for cuenta in suyas
            for cifra in (
                partes[cuenta.rival],
                *cuentas.intervalo(cuenta.victorias, cuenta.partidas),
            )
        ]
        logrados = (n for n, (rival, meta) in enumerate(NIVELES, 1) if partes[rival] >= meta)
        nivel = max(logrados, default=0)
        return [*self.alumno, *cifras, nivel, _fallo(self.resultados), " ".join(self.avisos)]


def repartir(
    entregadas: Sequence[Entrega], alumnos: Sequence[Alumno], soluciones: Sequence[Bot]
) -> list[Nota]:
    """A mark to fill in for each student, and then for each hand-in that is not surely anyone's."""
    notas = [Nota(alumno) for alumno in alumnos]
    de_quien = [_de_quien(entrega, alumnos) for entrega in entregadas]
    veces = Counter(puesto for puestos in de_quien for puesto in puestos)
    for entrega, puestos in zip(entregadas, de_quien, strict=True):
        if len(puestos) == 1 and veces[puestos[0]] == 1:
            nota = notas[puestos[0]]
        else:
            notas.append(nota := Nota(Alumno(entrega.autor)))
            if alumnos:
                nota.avisos.append(_dudosa([alumnos[puesto] for puesto in puestos]))
        nota.bot = lectura.de_una_entrega(NOMBRE_DEL_BOT, entrega.archivos)
        if entrega.importa:
            nota.avisos.append(f"Importa la entrega de {enumerar(entrega.importa)}.")
    for puesto, nota in enumerate(notas):
        if nota.bot is None:
            dudosa = "Puede ser suya una de las entregas del final de la hoja."
            nota.avisos.append(dudosa if veces[puesto] else "No entregó.")
    _avisar_de_las_iguales(notas, {parecido.huella(bot): bot.principal for bot in soluciones})
    return notas


def _de_quien(entrega: Entrega, alumnos: Sequence[Alumno]) -> list[int]:
    por_usuario = [n for n, alumno in enumerate(alumnos) if alumno.usuario == plegar(entrega.autor)]
    return por_usuario or entregas.candidatos(entrega.autor, [a.nombre for a in alumnos])


def _dudosa(posibles: Sequence[Alumno]) -> str:
    if not posibles:
        return "No corresponde a nadie del grupo."
    quienes = enumerar((f"{nombre} ({usuario})" for nombre, usuario in posibles), "o")
    return f"Puede ser de {quienes}." + ("" if posibles[1:] else " Hay otra que también.")


def _avisar_de_las_iguales(notas: Sequence[Nota], soluciones: Mapping[str, str]) -> None:
    iguales = defaultdict(list)
    for nota in notas:
        if nota.bot and (huella := parecido.huella(nota.bot)):
            iguales[huella].append(nota)
    for huella, suyas in iguales.items():
        for nota in suyas:
            if huella in soluciones:
                cual = f"la solución {soluciones[huella]}"
            elif otros := [otra.alumno.nombre for otra in suyas if otra is not nota]:
                cual = f"el de {enumerar(otros)}"
            else:
                continue
            nota.avisos.append(f"Salvo nombres, comentarios y formato, su código es como {cual}.")


def _fallo(resultados: ring.Resultados) -> str:
    """The commonest, in one line."""
    if resultados.rotos:
        return str(*resultados.rotos.values()).partition("\n")[0]
    faltas = [p.falta for partidas in resultados.partidas.values() for p in partidas if p.falta]
    if not faltas:
        return ""
    [(sitio, _)] = Counter((falta.archivo, falta.linea) for falta in faltas).most_common(1)
    tipica = next(falta for falta in faltas if (falta.archivo, falta.linea) == sitio)
    return f"{str(tipica).splitlines()[0]} (partidas perdidas por fallar: {len(faltas)})"
