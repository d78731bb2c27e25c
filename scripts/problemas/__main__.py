"""Add problems, or the positions that a lesson lacks, to the shipped file. Ids never change."""

import time
from argparse import ArgumentParser
from collections import Counter
from random import Random

from academia import posicion
from academia.problemas import coleccion, revision, temas
from academia.problemas.coleccion import Problema
from academia.problemas.prueba import Agotada, Prueba, legales, por_instinto
from academia.problemas.temario import LECCIONES, TEMAS, TIPOS
from batallas.motor.estado import Accion
from batallas.motor.sucesos import Ataque
from batallas.tactica.estado import Estado
from batallas.tactica.sucesos import Apoyo, Proteccion, Salud
from batallas.tactica.turno import DESGASTE

from . import criba, lineas
from .posiciones import Constructor

PRESUPUESTO = 1600  # Turns that one proof may try. What needs more is too hard for a person too.
_TURNOS = {
    TIPOS: 1,
    "cambios": 5,
    "etapas": 4,
}  # To win in. The rest have 2, and one for each rival.


class Descartada(Exception):
    pass


def exigir(condicion: object, causa: str) -> None:
    if not condicion:
        raise Descartada(causa)


class Generador:
    def __init__(self, tema: str, leccion: str | None, cuantos: int, todos: list[Problema]) -> None:
        self.tema, self.leccion, self.cuantos, self.todos = tema, leccion, cuantos, todos
        self.suyos = [p for p in todos if (p.tema, p.leccion) == (tema, leccion)]
        self.aciertos = [temas.adivinanzas(tema, p.estado, p.respuesta) for p in self.suyos]

    @property
    def lleno(self) -> bool:
        return len(self.suyos) >= self.cuantos

    def probar(self, estado: Estado, respuesta: Accion) -> None:
        """Add the position, or raise `Descartada` or `Agotada`. The cheapest checks come first."""
        exigir(self.tema == TIPOS or not revision.es_la_mayor(estado, respuesta), "largest figure")
        exigir(self._parece_del_tema(estado, respuesta), "off the theme")
        self._exigir_variedad(estado, respuesta)
        prueba = Prueba(estado, PRESUPUESTO)
        tope = _TURNOS.get(self.tema, 2 + len(estado.salud[1]))
        if (turnos := prueba.gana(respuesta, tope)) is None:
            raise Descartada("the answer is not sure")
        errores = {}
        for accion in legales(estado, 0):
            if accion is not respuesta:
                errores[accion] = prueba.pierde(accion) or 0
                exigir(errores[accion], "another may win")
        exigir(temas.depende(self.tema, estado, respuesta, PRESUPUESTO), "off the theme, by proof")
        prueba.presupuesto = PRESUPUESTO
        jugadas = [lineas.de_acierto(prueba, respuesta, turnos)]
        jugadas += [lineas.de_error(prueba, accion, desde) for accion, desde in errores.items()]
        id = max((problema.id for problema in self.todos), default=0) + 1
        problema = Problema(
            id, self.tema, self.leccion, respuesta.letra, sorted(jugadas), posicion.escribir(estado)
        )
        exigir(self._se_ve(problema), "its line does not show the theme")
        huella = revision.huella(estado)
        gemelos = (p for p in self.todos if p.estado.salud[0][0] == estado.salud[0][0])
        exigir(all(revision.huella(p.estado) != huella for p in gemelos), "repeated")
        self.todos.append(problema)
        self.suyos.append(problema)
        self.aciertos.append(temas.adivinanzas(self.tema, estado, respuesta))

    def _parece_del_tema(self, estado: Estado, respuesta: Accion) -> bool:
        senaladas = temas.senaladas(self.tema, estado)
        if self.tema == "cambios":
            return respuesta in senaladas
        trampa = temas.trampa(self.tema, estado)
        ya_sufre = self.tema == "condiciones" and estado.condicion(1)
        if not (senaladas or trampa or ya_sufre or self.tema == TIPOS):
            return False
        sin, replica = temas.sin_tema(self.tema, estado), por_instinto(estado, 1)[0]
        if trampa and criba.gana(sin, trampa, replica):
            return True
        if self.tema in temas.TRAMPAS:
            return False
        if self.tema == TIPOS:
            poderes = [movimiento.poder for movimiento in estado.activo(0).movimientos]
            if poderes[respuesta.movimiento or 0] == max(poderes):
                return False
        elif self.leccion and self.leccion != "proteccion" and respuesta not in senaladas:
            return False
        return not criba.gana(sin, respuesta, replica)

    def _exigir_variedad(self, estado: Estado, respuesta: Accion) -> None:
        cupos = [max(1, self.cuantos // parte) for parte in (20, 20, 6, 3.4)]
        if self.leccion:
            cupos[2:] = 2, 2
        if self.tema == "cambios":
            cupos[3] = self.cuantos
        rasgos = [_rasgos(problema.estado, problema.respuesta) for problema in self.suyos]
        for n, (rasgo, cupo) in enumerate(zip(_rasgos(estado, respuesta), cupos, strict=True)):
            exigir(sum(otros[n] == rasgo for otros in rasgos) < cupo, f"too many alike ({n})")
        if self.leccion is None:
            for nuevo, *previos in zip(
                temas.adivinanzas(self.tema, estado, respuesta), *self.aciertos, strict=True
            ):
                cabe = nuevo + sum(previos) <= revision.ADIVINABLE * (len(previos) + 1)
                exigir(cabe, "guessable")

    def _se_ve(self, problema: Problema) -> bool:
        """Whether the right answer's line starts well, and has the theme at work."""
        sucesos = [s for _, suyos in problema.jugar(problema.respuesta) for s in suyos]
        if self.tema == "cambios":
            return True
        fichas = {m.nombre: m for m in problema.estado.activo(0).movimientos}
        usados = [s for s in sucesos if isinstance(s, Ataque | Apoyo) and s.lado == 0]
        if not usados or usados[0] not in problema.jugar(problema.respuesta)[0][1]:
            return False
        if self.tema in (TIPOS, *temas.TRAMPAS):
            return True
        if self.tema == "prioridad" and temas.se_adelanta(problema.estado):
            return True
        if self.tema == "condiciones":
            remata = isinstance(sucesos[-2], Salud) and sucesos[-2].causa in DESGASTE
            if remata or any(isinstance(s, Proteccion) and s.lado == 0 for s in sucesos):
                return True
        return any(temas.lleva(self.tema, fichas[s.movimiento]) for s in usados)


def _rasgos(estado: Estado, respuesta: Accion) -> tuple[str, str, str, str]:
    """What should not repeat much within a theme: each lead, the answer, and its place."""
    propio = estado.activo(0)
    if respuesta.movimiento is None:
        nombre = estado.instantanea.equipos[0][respuesta.entrante or 0].especie
    else:
        nombre = propio.movimientos[respuesta.movimiento].nombre
    return propio.especie, estado.activo(1).especie, nombre, respuesta.letra


def buscar(generadores: list[Generador], azar: Random, segundos: float) -> Counter[str]:
    """Fill them, and count what was left out. A position made for one theme may suit another."""
    constructores = {g: Constructor(g.tema, g.leccion, azar) for g in generadores if not g.lleno}
    descartes, limite = Counter[str](), time.process_time() + segundos
    while (faltan := [g for g in generadores if not g.lleno]) and time.process_time() < limite:
        [elegido] = azar.choices(faltan, [g.cuantos - len(g.suyos) for g in faltan])
        for estado in constructores[elegido].posiciones():
            respuesta = criba.candidata(estado, vale_la_mayor=elegido.tema == TIPOS)
            if respuesta is None:
                descartes["no single answer"] += 1
            elif not _segura(estado, respuesta):
                descartes["the answer is not sure"] += 1
            elif _colocar(estado, respuesta, faltan, descartes) or any(
                _colocar(otro, respuesta, [generador], descartes)
                for generador in faltan
                for otro in constructores[generador].con_senuelos(estado, respuesta)
                if criba.candidata(otro, vale_la_mayor=False) is respuesta
            ):
                break
    return descartes


def _segura(estado: Estado, respuesta: Accion) -> bool:
    try:
        turnos = _TURNOS["etapas" if respuesta.entrante is None else "cambios"]
        return Prueba(estado, PRESUPUESTO / 4).gana(respuesta, turnos) is not None
    except Agotada:
        return False


def _colocar(
    estado: Estado, respuesta: Accion, generadores: list[Generador], descartes: Counter[str]
) -> bool:
    """Offer it to each, the emptiest first. True if this pairing is not worth another try."""
    for generador in sorted(generadores, key=lambda g: len(g.suyos) / g.cuantos):
        try:
            generador.probar(estado, respuesta)
        except Descartada as causa:
            descartes[str(causa)] += 1
            continue
        except Agotada:
            descartes["too long to prove"] += 1
        return True
    return False


def main() -> None:
    lector = ArgumentParser(prog="python -m scripts.problemas", description=__doc__)
    lector.add_argument("--temas", nargs="*", choices=TEMAS, default=list(TEMAS))
    lector.add_argument("--hasta", type=int, default=40, help="how many each theme is to have")
    lector.add_argument("--segundos", type=float, default=60, help="of CPU, at most")
    lector.add_argument("--semilla", type=int, default=0)
    opciones = lector.parse_args()
    todos = list(coleccion.todos().values())
    azar = Random(f"{len(todos)} {opciones.semilla}")
    for clave, leccion in LECCIONES.items():
        generador = Generador(leccion.tema, clave, revision.POR_LECCION, todos)
        buscar([generador], azar, opciones.segundos - time.process_time())
    generadores = [Generador(tema, None, opciones.hasta, todos) for tema in opciones.temas]
    descartes = buscar(generadores, azar, opciones.segundos - time.process_time())
    coleccion.ARCHIVO.write_bytes(coleccion.escribir(todos))
    print(f"{len(todos)} in all:", ", ".join(f"{g.tema} {len(g.suyos)}" for g in generadores))
    print("Left out:", ", ".join(f"{n} {causa}" for causa, n in descartes.most_common()))


if __name__ == "__main__":
    main()
