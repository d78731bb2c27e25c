"""Taking the steps that the rules ask for, and recording each battle's result."""

import time
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from batallas.encuentros import salas
from batallas.motor import estado as motor
from batallas.motor.relojes import Ritmo
from batallas.partida import arranque
from batallas.partida.liquidacion import Cierre
from batallas.variantes import VARIANTES
from nodos import cluster
from nodos.local import NodoLocal
from nucleo.bd import sql
from torneos import consultas, inscripciones, organizacion, senales
from torneos.models import PROPOSITO, Cruce, Inscrito, Torneo
from torneos.reglas.arbitro import Ausencia, Emparejar, Empezar, Paso, Retirar, Terminar
from torneos.reglas.cuadro import Estado, Fase, Motivo, Sistema, rondas_para

DIAS_SIN_MOVERSE = 14
# Other writes wait meanwhile, heartbeats too. With a distant PostgreSQL, a round takes seconds.
SEGUNDOS_POR_ESCRITURA = 0.25


def dar(nodo: NodoLocal, torneo_id: int, version: int, pasos: Sequence[Paso]) -> bool:
    """In an exclusive write. False if they were planned on a version that is gone.

    It may stop short. The steps that are left are planned again.
    """
    limite = time.monotonic() + SEGUNDOS_POR_ESCRITURA
    cluster.exigir_vivo(nodo.id)
    torneo = Torneo.objects.filter(pk=torneo_id, version=version).first()
    if torneo is None:
        return False
    if any(isinstance(paso, Empezar) for paso in pasos):
        senales.antes_de_jugar.send(None)
        torneo.refresh_from_db(fields=["version"])
    for paso in pasos:
        match paso:
            case Retirar(jugador, plaza):
                inscripciones.retirar(torneo, Inscrito.objects.get(pk=jugador), plaza)
            case Emparejar():
                _emparejar(torneo, paso)
            case Empezar():
                _empezar(nodo, torneo, paso)
            case Ausencia():
                _anotar_la_ausencia(torneo, paso)
            case Terminar():
                organizacion.cerrar(torneo, Estado.TERMINADO)
        if time.monotonic() > limite:
            break
    torneo.anotar()
    return True


def anotar_el_resultado(batalla_id: int, cierre: Cierre) -> None:
    """In the battle's settlement. It writes one row, so that settlements run side by side."""
    fila = sql.fila(
        "SELECT c.id, c.uno_id, c.otro_id, c.repetido, t.sistema FROM torneos_cruce c"
        " JOIN torneos_torneo t ON t.id = c.torneo_id WHERE c.batalla_id = %s AND c.fase = %s",
        *(batalla_id, Fase.JUGANDO.value),
    )
    if fila is None:  # The organiser has decided it meanwhile.
        return
    id, uno, otro, repetido, sistema = fila
    cruce, lado, ahora = Cruce.objects.filter(pk=id), cierre.desenlace.ganador, timezone.now()
    ganador = None if lado is None else (uno, otro)[lado]
    if lado is None and sistema == Sistema.ELIMINATORIA:
        if not repetido:
            cruce.update(fase=Fase.PENDIENTE, desde=ahora, batalla=None, repetido=True)
            return
        ganador = uno  # The higher seed.
    cruce.update(
        fase=Fase.TERMINADO,
        desde=ahora,
        ganador=ganador,
        motivo=Motivo.NULA if lado is None else Motivo.BATALLA,
        falto_uno=ganador != uno and _no_jugo(cierre, 0),
        falto_otro=ganador != otro and _no_jugo(cierre, 1),
    )


def olvidados() -> QuerySet[Torneo]:
    """Those that nobody has started or resumed for so long that nobody will."""
    quietos = consultas.abiertos().filter(estado__in=[Estado.INSCRIPCION, Estado.PAUSADO])
    return quietos.filter(desde__lt=timezone.now() - timedelta(days=DIAS_SIN_MOVERSE))


def cerrar_los_olvidados() -> None:
    for torneo in olvidados()[:20]:
        empezo = torneo.estado == Estado.PAUSADO
        organizacion.cerrar(torneo, Estado.TERMINADO if empezo else Estado.CANCELADO)


def _no_jugo(cierre: Cierre, lado: int) -> bool:
    """Someone who walks away from an open screen is as absent as someone who closes it."""
    letras = set(cierre.jugadas[lado::2]) - {motor.Accion.ESPERAR.letra, "."}
    se_rindio = cierre.desenlace.motivo is motor.Motivo.RENDICION
    return letras == {motor.Accion.TIEMPO_AGOTADO.letra} and not se_rindio


def _emparejar(torneo: Torneo, paso: Emparejar) -> None:
    if torneo.sistema == Sistema.ELIMINATORIA and paso.ronda == 1:
        # Someone may have left since the start, and the bracket be half the size.
        torneo.anotar(rondas=rondas_para(2 * len(paso.parejas)))
    Cruce.objects.bulk_create(
        Cruce(
            torneo=torneo,
            numero=numero,
            ronda=paso.ronda,
            mesa=mesa,
            uno_id=uno,
            otro_id=otro,
            fase=Fase.PENDIENTE if otro else Fase.TERMINADO,
            ganador_id=None if otro else uno,
            motivo="" if otro else Motivo.DESCANSO,
        )
        for numero, (mesa, uno, otro) in enumerate(paso.parejas, torneo.cruces.count() + 1)
    )


def _empezar(nodo: NodoLocal, torneo: Torneo, paso: Empezar) -> None:
    """Who is free is read again, since the version does not cover it."""
    jugadores = paso.cruce.jugadores
    if not all(suya.presente for suya in consultas.disponibles(torneo, jugadores).values()):
        return
    cuenta_de = "SELECT entrenador_id FROM torneos_inscrito WHERE id = %s"
    uno, otro = (sql.valor(cuenta_de, id) for id in jugadores)
    for id in (uno, otro):
        if salas.de(id):
            salas.salir(nodo, id)
    variante = VARIANTES[torneo.variante]
    inicio = arranque.entre(nodo, uno, otro, variante, Ritmo(torneo.tiempo_turno), PROPOSITO)
    torneo.cruces.filter(numero=paso.cruce.numero).update(
        fase=Fase.JUGANDO, desde=timezone.now(), batalla=inicio["id_batalla"]
    )


def _anotar_la_ausencia(torneo: Torneo, paso: Ausencia) -> None:
    cruce = paso.cruce
    torneo.cruces.filter(numero=cruce.numero).update(
        fase=Fase.TERMINADO,
        desde=timezone.now(),
        ganador=paso.presente,
        motivo=Motivo.AUSENCIA,
        falto_uno=paso.presente != cruce.uno,
        falto_otro=paso.presente != cruce.otro,
    )
