"""Taking the steps that the rules ask for, and recording each battle's result."""

import time
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from batallas.encuentros import salas
from batallas.motor import estado as motor
from batallas.motor.dirigidos import Mando
from batallas.motor.relojes import Ritmo
from batallas.partida import arranque, mandos
from batallas.partida.liquidacion import Cierre
from batallas.variantes import VARIANTES
from nodos import cluster
from nodos.local import NodoLocal
from nucleo.bd import sql
from torneos import cierre, consultas, inscripciones, pausas, senales, sondeo
from torneos.models import PROPOSITO, Cruce, Inscrito, Torneo
from torneos.reglas import arbitro, conducta
from torneos.reglas.arbitro import Ausencia, Emparejar, Empezar, Paso
from torneos.reglas.cuadro import Estado, Fase, Motivo, Plaza, Sistema, rondas_para

DIAS_SIN_MOVERSE = 14
DIAS_ENTRE_JORNADAS = 120  # A league waits out the holidays.
# Other writes wait meanwhile, heartbeats too. With a distant PostgreSQL, a round takes seconds.
SEGUNDOS_POR_ESCRITURA = 0.25
ENTRE_LATIDOS = timedelta(seconds=2)


def dar(nodo: NodoLocal, torneo_id: int, version: int, pasos: Sequence[Paso]) -> bool:
    """In a write with the tournament's lock. False if the version they were planned on is gone.

    It may stop short. The steps that are left are planned again.
    """
    limite = time.monotonic() + SEGUNDOS_POR_ESCRITURA
    cluster.exigir_vivo(nodo.id)
    torneo = Torneo.objects.filter(pk=torneo_id, version=version).first()
    if torneo is None:
        return False
    if any(isinstance(paso, Empezar) for paso in pasos):
        sql.bloquear_todo()  # It takes players out of rooms, and may rename them.
        senales.antes_de_jugar.send(None)
        torneo.refresh_from_db(fields=["version"])
    for paso in pasos:
        match paso:
            case arbitro.Retirar(jugador, plaza):
                inscripciones.retirar(torneo, Inscrito.objects.get(pk=jugador), plaza)
            case Emparejar():
                _emparejar(torneo, paso)
            case Empezar():
                _empezar(nodo, torneo, paso)
            case Ausencia():
                _anotar_la_ausencia(torneo, paso)
            case arbitro.Terminar():
                cierre.cerrar(torneo, Estado.TERMINADO)
            case arbitro.Pausar(por):
                pausas.pausar(torneo, por)
            case arbitro.Reanudar():
                pausas.reanudar(torneo)
            case arbitro.Aguardar(si):
                pausas.aguardar(torneo, si)
            case arbitro.Contar(jugador):
                Inscrito.objects.filter(pk=jugador).update(excusado=False)
        if time.monotonic() > limite:
            break
    torneo.anotar()
    return True


def latir(torneo_id: int) -> None:
    """With the tournament's lock. `continuo` gets back any time in which no node attended to it."""
    en_curso, ahora = Torneo.objects.filter(pk=torneo_id, estado=Estado.EN_CURSO), timezone.now()
    if (torneo := en_curso.first()) and torneo.hasta and torneo.latido:
        visto = max(torneo.latido, torneo.desde)
        if visto < torneo.hasta and ahora - visto > 2 * ENTRE_LATIDOS:
            torneo.anotar(hasta=torneo.hasta + (ahora - visto))
    en_curso.update(latido=ahora)


def anotar_el_resultado(batalla_id: int, final: Cierre) -> None:
    """In the battle's settlement. It writes one row, so that settlements run side by side."""
    en_juego = Cruce.objects.filter(batalla=batalla_id, fase=Fase.JUGANDO)
    cruce = en_juego.select_related("torneo", "uno", "otro").first()
    if cruce is None or cruce.otro is None:  # The organiser has decided it meanwhile.
        return
    lados, lado, ahora = (cruce.uno, cruce.otro), final.desenlace.ganador, timezone.now()
    ganador, motivo = (None, Motivo.NULA) if lado is None else (lados[lado], Motivo.BATALLA)
    if cruce.torneo.sistema == Sistema.ELIMINATORIA:
        if ganador is None and not cruce.repetido:
            en_juego.update(fase=Fase.PENDIENTE, desde=ahora, batalla=None, repetido=True)
            return
        if cruce.ronda != cruce.torneo.rondas:
            ganador = ganador or cruce.uno  # The higher seed.
        elif ganador and ganador.plaza != Plaza.ACTIVO:  # Whoever has left loses the final too.
            ganador = next((uno for uno in lados if uno.plaza == Plaza.ACTIVO), None)
            motivo = Motivo.AUSENCIA
    uno, otro = (
        lados[n] != ganador and conducta.falto(final.jugadas, n, final.desenlace.motivo)
        for n in motor.LADOS
    )
    en_juego.update(
        fase=Fase.TERMINADO,
        desde=ahora,
        ganador=ganador,
        motivo=motivo,
        falto_uno=uno,
        falto_otro=otro,
        regalado=lado is not None and not conducta.eligio(final.jugadas, 1 - lado),
    )


def olvidados() -> QuerySet[Torneo]:
    """Those that nobody has started or resumed for so long that nobody will."""
    quietos = consultas.abiertos().filter(estado__in=[Estado.INSCRIPCION, Estado.PAUSADO])
    ahora, liga = timezone.now(), Q(liga=True, estado=Estado.PAUSADO)
    return quietos.filter(
        ~liga | Q(desde__lt=ahora - timedelta(days=DIAS_ENTRE_JORNADAS)),
        desde__lt=ahora - timedelta(days=DIAS_SIN_MOVERSE),
    )


def cerrar_los_olvidados() -> None:
    for torneo in olvidados()[:20]:
        empezo = torneo.estado == Estado.PAUSADO
        cierre.cerrar(torneo, Estado.TERMINADO if empezo else Estado.CANCELADO)


def _emparejar(torneo: Torneo, paso: Emparejar) -> None:
    if torneo.sistema == Sistema.ELIMINATORIA and paso.ronda == 1:
        # Someone may have left since the start, and the bracket be half the size.
        torneo.anotar(rondas=rondas_para(2 * len(paso.parejas)))
    if torneo.liga:
        torneo.anotar(parar=True)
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
    if not all(suya.presente for suya in sondeo.disponibles(torneo, jugadores).values()):
        return
    cuentas = Inscrito.objects.in_bulk(jugadores)
    uno, otro = (cuentas[id].entrenador_id or 0 for id in jugadores)
    for id in (uno, otro):
        if salas.de(id):
            salas.salir(nodo, id)
    variante = VARIANTES[torneo.variante]
    ritmo = Ritmo(torneo.tiempo_turno, dirigida=True, limite=torneo.limite)
    inicio = arranque.entre(nodo, uno, otro, variante, ritmo, PROPOSITO)
    if torneo.aguarda:
        mandos.dar([inicio["id_batalla"]], Mando.ESPERAR)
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
