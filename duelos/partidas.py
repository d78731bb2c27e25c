"""Playing a stored duel. The server's clock and dice come in here, and nowhere else.

No process keeps a timer: each request first plays out the time that has passed since the last.
What writes runs in a transaction that the caller opens, with the trainer's lock.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from pydantic import TypeAdapter

from duelos import campana
from duelos.models import Etapa, Partida
from duelos.reglas import combate, fichas
from duelos.reglas.duelo import Duelo, Estado
from duelos.reglas.personaje import Ataque, Personaje
from entrenadores import hechos
from nucleo import azar
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, identificador, numero, sugerir

GUARDADAS_POR_ENTRENADOR = 100
# Each move reads and writes them all. Only a script against a harmless enemy gets this far.
MAXIMO_DE_SUCESOS = 1000
_DUELO = TypeAdapter(Duelo)


def ahora() -> datetime:
    return timezone.now()


def nueva_semilla() -> str:
    return azar.semilla(azar.para())


@dataclass(frozen=True)
class Momento:
    """A duel as one request leaves it."""

    partida: Partida
    duelo: Duelo
    segundo: float
    previos: int  # How many of its events were already stored when the request came.


def iniciar(
    entrenador_id: int,
    etapa: int | str | None,
    personaje: int | str | None,
    *,
    opcional: str | None = None,
    revelado: bool = False,
) -> Momento:
    """Start a duel. One that is still running is given up."""
    anterior = _ultima(entrenador_id)
    if anterior and anterior.abierta:
        momento = _leer(anterior)
        duelo = momento.duelo
        _guardar(momento, combate.rendirse(duelo, momento.segundo) if duelo.en_curso else duelo)
    elegida = campana.etapa_abierta(entrenador_id, etapa).etapa
    elegido = campana.personaje(personaje, anterior.personaje if anterior else "")
    jugador = fichas.jugable(elegido.registro(), elegida.nivel)
    rivales = _rivales(elegida, opcional)
    duelo = combate.empezar(jugador, rivales, nueva_semilla(), revelado=revelado)
    partida = Partida(
        entrenador_id=entrenador_id,
        etapa=elegida.clave,
        nombre_de_etapa=elegida.nombre,
        personaje=elegido.clave,
        opcional=opcional or "",
        inicio=ahora(),
    )
    suyas = Partida.objects.filter(entrenador_id=entrenador_id).order_by("-id")
    Partida.objects.filter(pk__in=suyas[GUARDADAS_POR_ENTRENADOR - 1 :].values("pk")).delete()
    hechos.anotar(entrenador_id, hechos.Duelo(elegida.clave, superada=False))
    return _guardar(Momento(partida, duelo, 0, 0), duelo)


def atacar(entrenador_id: int, cual: str | None, ataque: str) -> Momento:
    """`cual` is a duel's id, here and below. None is the trainer's latest."""
    return _jugar(entrenador_id, cual, lambda d, s: combate.atacar(d, _ataque(d, ataque), s))


def defender(entrenador_id: int, cual: str | None) -> Momento:
    return _jugar(entrenador_id, cual, combate.defender)


def rendirse(entrenador_id: int, cual: str | None) -> Momento:
    return _jugar(entrenador_id, cual, combate.rendirse)


def ver(entrenador_id: int, cual: str | None) -> Momento:
    """It takes the write lock only if the time that has passed changed something."""
    momento = _leer(_buscar(entrenador_id, cual))
    terminado = momento.partida.abierta and not momento.duelo.en_curso
    if not terminado and len(momento.duelo.sucesos) == momento.previos:
        return momento

    def poner_al_dia() -> Momento:
        actual = _leer(_buscar(entrenador_id, cual))
        return _guardar(actual, actual.duelo)

    return sql.escribir(poner_al_dia, de=[entrenador_id])


def en_curso(entrenador_id: int) -> Momento | None:
    """The running duel, if any. One that ended while nobody looked is settled here."""
    partida = _ultima(entrenador_id)
    if partida is None or not partida.abierta:
        return None
    # Lost turns are left unstored, so that the next reply still counts them as news.
    if (momento := _leer(partida)).duelo.en_curso:
        return momento
    ver(entrenador_id, str(partida.pk))
    return None


def _jugar(
    entrenador_id: int, cual: str | None, jugada: Callable[[Duelo, float], Duelo]
) -> Momento:
    momento = _leer(_buscar(entrenador_id, cual))
    if not momento.duelo.en_curso:
        raise ErrorDeJuego(
            "duelo_terminado",
            f"Ese duelo ya terminó, en {momento.duelo.estado}. Míralo con «duelo estado» o "
            "empieza otro con «duelo iniciar».",
            409,
        )
    duelo = jugada(momento.duelo, momento.segundo)
    if duelo.en_curso and momento.previos >= MAXIMO_DE_SUCESOS:
        raise ErrorDeJuego(
            "demasiadas_ordenes",
            f"Este duelo ya lleva {MAXIMO_DE_SUCESOS} acciones, que es el máximo. Espera a que se "
            "acabe el tiempo, o ríndete.",
            429,
        )
    return _guardar(momento, duelo)


def _leer(partida: Partida) -> Momento:
    guardado = _DUELO.validate_python(partida.duelo)
    segundo = max(guardado.reloj, (ahora() - partida.inicio).total_seconds())
    return Momento(partida, combate.al_dia(guardado, segundo), segundo, len(guardado.sucesos))


def _guardar(momento: Momento, duelo: Duelo) -> Momento:
    """Every ending passes through here, once."""
    partida = momento.partida
    if partida.abierta:
        if duelo.estado == Estado.VICTORIA and not partida.opcional:
            partida.premio = campana.premiar(partida.entrenador_id, partida.etapa)
            hechos.anotar(partida.entrenador_id, hechos.Duelo(partida.etapa, superada=True))
        partida.abierta = duelo.en_curso
        partida.duelo = _DUELO.dump_python(duelo, mode="json")
        partida.save()
    return Momento(partida, duelo, momento.segundo, momento.previos)


def _ultima(entrenador_id: int) -> Partida | None:
    return Partida.objects.filter(entrenador_id=entrenador_id).order_by("id").last()


def _buscar(entrenador_id: int, cual: str | None) -> Partida:
    if cual is None:
        if partida := _ultima(entrenador_id):
            return partida
        raise ErrorDeJuego("sin_duelo", "No estás en un duelo. Empieza uno con: duelo iniciar", 404)
    if partida := Partida.objects.filter(entrenador_id=entrenador_id, pk=numero(cual) or 0).first():
        return partida
    raise ErrorDeJuego(
        "duelo_desconocido",
        f"El duelo {citar(cual)} no existe o es de otro jugador. Empieza uno propio.",
        404,
    )


def _rivales(etapa: Etapa, opcional: str | None) -> tuple[Personaje, ...]:
    encuentros = list(etapa.encuentros.select_related("enemigo"))
    evitables = {e.enemigo.clave: e.enemigo for e in encuentros if e.opcional}
    if opcional in evitables:
        return (fichas.enemigo(evitables[opcional].registro()),)
    rivales = tuple(fichas.enemigo(e.enemigo.registro()) for e in encuentros if not e.opcional)
    if opcional is not None:
        salida = sugerir(opcional, evitables, "No lo indiques, y lucharás por la etapa.")
        causa = f"En {etapa} no hay un enemigo opcional {citar(opcional)}. {salida}"
    elif not rivales:
        causa = f"{etapa} no tiene enemigos. Avisa a quien administra el servidor."
    else:
        return rivales
    raise ErrorDeJuego("enemigo_desconocido", causa, 404)


def _ataque(duelo: Duelo, pedido: str) -> Ataque:
    """By name, else by its place in the list."""
    ataques = duelo.jugador.ataques
    por_puesto = {str(puesto): ataque for puesto, ataque in enumerate(ataques, 1)}
    por_nombre = {identificador(ataque.nombre): ataque for ataque in ataques}
    if ataque := por_nombre.get(identificador(pedido)) or por_puesto.get(pedido.strip()):
        return ataque
    salida = sugerir(pedido, (ataque.nombre for ataque in ataques))
    raise ErrorDeJuego(
        "ataque_desconocido", f"{duelo.jugador.nombre} no conoce {citar(pedido)}. {salida}"
    )
