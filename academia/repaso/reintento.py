"""A key moment as a problem. Its id names its battle and its turn: `b12t7`.

It pays nothing and is not recorded, since the analysis has already told its answer.
"""

import re
from typing import NamedTuple

from academia import posicion
from academia.analisis.informe import MomentoGuardado
from academia.analisis.suerte import Turno
from academia.repaso import encargos, relato
from batallas import reglamentos
from batallas.motor.estado import Fase
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.problemas import Problema, Resolucion
from nucleo.nombres import plegar

_ID = re.compile("b([0-9]{1,18})t([0-9]{1,4})")


class Reintento(NamedTuple):
    id: str
    partida: encargos.Partida
    turno: Turno
    guardado: MomentoGuardado

    def plantear(self) -> Problema:
        antes = self.turno.antes
        pregunta = "¿A quién sacas?" if antes.fase is Fase.RELEVO else "¿Cuál es la mejor jugada?"
        return {
            "id_problema": self.id,
            "intentado": False,
            "resuelto": False,
            "tema": "analisis",
            "titulo": f"Tu batalla, turno {antes.turno}",
            "enunciado": f"Así estaba tu batalla. {pregunta}",
            "del_dia": False,
            "premio": 0,
            "leccion": None,
            "puesto": None,
            "vista": relato.presentador(self.partida, antes).vista(antes, self.partida.lado),
        }

    def resolver(self, linea: str) -> Resolucion:
        """The turn is played out with the rival's real choice, and the dice that it had."""
        (antes, jugadas, dados, *_), lado = self.turno, self.partida.lado
        jugada = posicion.leer_jugada(antes, lado, linea)
        elecciones = (jugadas[0], jugada) if lado else (jugada, jugadas[1])
        paso = reglamentos.de(antes.instantanea).resolver(antes, elecciones, dados)
        presentador = relato.presentador(self.partida, antes)
        mejor = next(a for a in antes.acciones(lado) if a.letra == self.guardado["mejor"])
        return {
            "id_problema": self.id,
            "correcto": jugada.letra in self.guardado["buenas"],
            "jugada": presentador.linea(antes, lado, jugada),
            "solucion": presentador.linea(antes, lado, mejor),
            "explicacion": self.guardado["veredictos"][jugada.letra],
            "monedas": 0,
            "turnos": posicion.contar(presentador, lado, [paso]),
            "leccion": None,
            "siguiente": None,
        }


def buscar(entrenador_id: int, id: str) -> Reintento | None:
    """None for an id of another shape."""
    if not (partes := _ID.fullmatch(plegar(id))):
        return None
    batalla_id, numero = map(int, partes.groups())
    partida, informe = encargos.propia(entrenador_id, batalla_id), encargos.guardado(batalla_id)
    for guardado in informe["lados"][partida.lado]["momentos"] if informe else ():
        if guardado["turno"] == numero and guardado["buenas"]:
            turno = relato.turnos_de(partida, numero)[-1]
            return Reintento(f"b{batalla_id}t{numero}", partida, turno, guardado)
    raise ErrorDeJuego(
        "problema_desconocido",
        f"El turno {numero} no es de los que puedes intentar otra vez. Mira: analizar {batalla_id}",
        404,
    )
