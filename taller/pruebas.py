"""A run of a student's bot: a chain of short jobs, each of which plays a few battles.

A job is given only the run's id, so no code is in the queue or in the log.
"""

import dataclasses
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import task

from entrenadores import catalogo, hechos, rotulos
from nucleo import trabajos
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from taller import borradores, cuentas, niveles, partidas, proyecto, repeticion, ring
from taller.fuente import Bot
from taller.models import BatallaDePrueba, Borrador, Prueba, Version
from taller.partidas import Pareja, Partida, Reglas

registro = logging.getLogger(__name__)
Estado = Prueba.Estado
NOMBRE = "tu_bot"
VARIANTE = "espejo"
CORTA, LARGA = 40, 200  # Battles. A marking plays the second.
_MAXIMO_DE_BYTES = 2_000_000  # Of a run's battles, compressed. Past it, prints are dropped.
_SIN_SITIO = "(Esta prueba ya imprimió demasiado, y no se guarda más. Quita algún print.)"
_SEGUNDOS_ENTRE_MIRADAS = 1.0


def empezar(entrenador_id: int, rival: str, cuantas: int) -> Prueba:
    """With the trainer's lock. It replaces their last run."""
    anterior = Prueba.objects.filter(borrador=entrenador_id).first()
    if anterior and estado_de(anterior) in Prueba.VIVAS:
        raise ErrorDeJuego(
            "prueba_en_curso", "Ya tienes una prueba en marcha. Espera, o cancélala.", 409
        )
    if anterior:
        anterior.delete()
    version = borradores.fijar(entrenador_id)
    prueba = Prueba.objects.create(
        borrador_id=entrenador_id,
        archivos=version.archivos,
        id_version=version.pk,
        rival=rival,
        partidas=cuantas,
        semilla=partidas.semilla_secreta(),
        desde=timezone.now(),
    )
    _viva(prueba.pk).update(trabajo=trabajos.encolar(jugar, prueba.pk, de=entrenador_id))
    return prueba


def cancelar(entrenador_id: int, id_prueba: int) -> None:
    _viva(id_prueba).filter(borrador=entrenador_id).update(estado=Estado.CANCELADA)


def estado_de(prueba: Prueba) -> str:
    """A job that crashed, or that was given up, has had no chance to say so."""
    huerfana = (
        prueba.estado in Prueba.VIVAS
        and not (prueba.trabajo and trabajos.sigue(prueba.trabajo))
        and _viva(prueba.pk).filter(trabajo=prueba.trabajo).exists()  # It may have just ended.
    )
    return Estado.FALLIDA if huerfana else prueba.estado


def nivel_de(rival: str, victorias: int, cuantas: int) -> int:
    """A short run is mostly luck, so there the whole interval must pass a level's goal."""
    parte = victorias / cuantas if cuantas >= LARGA else cuentas.intervalo(victorias, cuantas)[0]
    return niveles.alcanzado({rival: parte})


@task
def jugar(id_prueba: int) -> Callable[[], None] | None:
    from taller.caja import construccion  # It loads wasmtime, which a node never needs.

    if not (prueba := _viva(id_prueba).first()):
        return None
    try:
        caja = construccion.preparar(partial(_avisar_de_la_obra, prueba))
    except ErrorDeJuego as error:
        registro.error("%s", error)
        return partial(_fallar, prueba, error.mensaje)
    reglas = Reglas(VARIANTE, prueba.semilla, catalogo.vigente(), caja=caja)
    pareja = proyecto.bot(NOMBRE, prueba.archivos), Bot(prueba.rival)
    try:
        with _hasta_que_la_cancelen(id_prueba):
            numeros = range(prueba.batallas.count(), prueba.partidas)
            jugadas = ring.jugar_un_rato(pareja, numeros, reglas)
    except ChildProcessError:
        if _viva(id_prueba).exists():
            raise
        return None
    filas = list(_filas(prueba, jugadas, pareja, reglas))
    return partial(_anotar, prueba, filas, any(p.falta and p.falta.la_para for p in jugadas))


def _viva(id_prueba: int) -> QuerySet[Prueba]:
    return Prueba.objects.filter(pk=id_prueba, estado__in=Prueba.VIVAS)


def _avisar_de_la_obra(prueba: Prueba) -> None:
    anotar = partial(_viva(prueba.pk).update, estado=Estado.PREPARANDO, desde=timezone.now())
    sql.escribir(anotar, de=[prueba.borrador_id])


def _fallar(prueba: Prueba, motivo: str) -> None:
    sql.bloquear(prueba.borrador_id)
    _viva(prueba.pk).update(estado=Estado.FALLIDA, motivo=motivo)


@contextmanager
def _hasta_que_la_cancelen(id_prueba: int) -> Iterator[None]:
    """One battle of a slow bot can take minutes."""
    fin = threading.Event()

    def mirar() -> None:
        while not fin.wait(_SEGUNDOS_ENTRE_MIRADAS):
            with suppress(*sql.AVERIAS):
                if not _viva(id_prueba).exists():
                    ring.interrumpir()
            sql.cerrar()

    (hilo := threading.Thread(target=mirar, name="cancelación", daemon=True)).start()
    try:
        yield
    finally:
        fin.set()
        hilo.join()


def _filas(
    prueba: Prueba, jugadas: Sequence[Partida], pareja: Pareja, reglas: Reglas
) -> Iterator[BatallaDePrueba]:
    for partida in jugadas:
        if prueba.peso > _MAXIMO_DE_BYTES:
            avisos = (uno._replace(texto=_SIN_SITIO) for uno in partida.impreso)
            partida = partida._replace(impreso=tuple(avisos))
        nombres = [bot.nombre for bot in partidas.por_lados(pareja, partida.numero)]
        detalle = repeticion.guardar(partida, reglas.combate(partida.numero, nombres))
        prueba.peso += len(detalle)
        falta = partida.falta
        yield BatallaDePrueba(
            prueba=prueba,
            numero=partida.numero,
            resultado={NOMBRE: "victoria", None: "nula"}.get(partida.ganador, "derrota"),
            falta=falta and {**dataclasses.asdict(falta), "clase": falta.clase.value},
            detalle=detalle,
        )


def _anotar(prueba: Prueba, filas: list[BatallaDePrueba], se_paro: bool) -> None:
    sql.bloquear(prueba.borrador_id)
    viva = _viva(prueba.pk)
    if not viva.update(estado=Estado.JUGANDO, peso=prueba.peso):
        return
    BatallaDePrueba.objects.bulk_create(filas)
    hechas = filas[-1].numero + 1
    if hechas == prueba.partidas:
        viva.update(estado=Estado.TERMINADA)
        _puntuar(prueba)
    elif se_paro or not prueba.batallas.filter(falta__isnull=True).exists():
        viva.update(estado=Estado.DETENIDA)
        hechos.anotar(prueba.borrador_id, hechos.Taller("", False))
    else:
        viva.update(trabajo=trabajos.encolar(jugar, prueba.pk, de=prueba.borrador_id))


def _puntuar(prueba: Prueba) -> None:
    victorias = prueba.batallas.filter(resultado="victoria").count()
    nivel = nivel_de(prueba.rival, victorias, prueba.partidas)
    Borrador.objects.filter(pk=prueba.borrador_id, nivel__lt=nivel).update(nivel=nivel)
    rival = rotulos.jugador(f"bot:{prueba.rival}").lower()
    nota = f"Ganó {victorias} de {prueba.partidas} al {rival}"
    Version.objects.filter(pk=prueba.id_version).update(nota=nota)
    hechos.anotar(prueba.borrador_id, hechos.Taller(str(nivel or ""), bool(nivel)))
