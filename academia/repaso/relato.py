"""A stored analysis as one of its players sees it."""

from typing import Any

from academia import posicion
from academia.analisis.informe import Informe, MomentoGuardado, reconstruir
from academia.analisis.suerte import Turno
from academia.repaso.encargos import Partida
from batallas import reglamentos
from batallas.motor.estado import Fase, Posicion
from batallas.presentacion import PresentadorBase
from nucleo.mensajes.analisis import Analisis, Momento


def contar(partida: Partida, informe: Informe | None) -> Analisis:
    batalla, lado = partida
    datos: Analisis = {
        "id_batalla": batalla.pk,
        "listo": informe is not None,
        "rival": batalla.jugador1 if lado else batalla.jugador2,
        "variante": batalla.variante,
        "curva": [],
        "momentos": [],
        "resumen": "",
        "decidieron_los_equipos": False,
    }
    if informe:
        suyo = informe["lados"][lado]
        turnos = turnos_de(partida, max((m["turno"] for m in suyo["momentos"]), default=0))
        datos["curva"] = [round(1 - punto, 2) if lado else punto for punto in informe["curva"]]
        datos["momentos"] = [momento(partida, turnos[m["turno"] - 1], m) for m in suyo["momentos"]]
        datos["resumen"] = suyo["resumen"]
        datos["decidieron_los_equipos"] = informe["decidieron_los_equipos"]
    return datos


def turnos_de(partida: Partida, hasta: int) -> list[Turno]:
    batalla = partida.batalla
    instantanea = reglamentos.leer_instantanea(batalla.instantanea)
    return reconstruir(instantanea, batalla.semilla, batalla.resultado.jugadas[: 2 * hasta])


def presentador(partida: Partida, estado: Posicion) -> PresentadorBase[Any]:
    return posicion.presentador(estado, (partida.batalla.jugador1, partida.batalla.jugador2))


def momento(partida: Partida, turno: Turno, guardado: MomentoGuardado) -> Momento:
    antes, lado = turno.antes, partida.lado
    escritor = presentador(partida, antes)
    lineas = {a.letra: escritor.linea(antes, lado, a) for a in antes.acciones(lado)}
    visto = turno.despues if antes.fase is Fase.EQUIPO else antes
    return {
        "turno": antes.turno,
        "clase": guardado["clase"],
        "jugada": lineas[guardado["jugada"]],
        "mejor": lineas[guardado["mejor"]] if guardado["mejor"] else None,
        "explicacion": guardado["explicacion"],
        "vista": presentador(partida, visto).vista(visto, lado),
        "id_problema": f"b{partida.batalla.pk}t{antes.turno}" if guardado["buenas"] else None,
    }
