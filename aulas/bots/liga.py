"""A class's hand-ins, each against every other. Neither faults nor prints are kept."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from django_tasks import task

from aulas.bots import calificacion, codigo, encargos, hoja
from aulas.models import Cruce, Encargo, Entrega, Liga, Participante
from batallas.combate import Combate
from entrenadores.models import Entrenador
from nucleo import trabajos
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from taller import ring
from taller.partidas import Partida, Reglas, semilla_secreta

MAXIMO_DE_BOTS = 60
_PARTIDAS_POR_BOT = 200
_MAXIMO_POR_PAREJA = 40
# What the two are called inside their boxes, and in `Cruce.ganadores` by their first letters.
_UNO, _OTRO, _NADIE = "uno", "otro", "nadie"
_T = TypeVar("_T")


class Avance(NamedTuple):
    """In pairs."""

    hechos: int
    total: int


class Puesto(NamedTuple):
    puesto: int
    cuenta: Entrenador
    victorias: int
    partidas: int

    @property
    def parte(self) -> float:
        return self.victorias / (self.partidas or 1)


def empezar(encargo: Encargo) -> tuple[int, int]:
    """In place of its last. Returns how many play, and how many were left out for not working."""
    entregadas = [fila.cuenta for fila in hoja.filas(encargo) if fila.alumno and fila.cuenta]
    sanas = [
        suya.entrega.pk
        for suya in entregadas
        if not (suya.balance and suya.balance.sin_jugar and suya.balance.nivel == 0)
    ]
    if not 2 <= len(sanas) <= MAXIMO_DE_BOTS:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"Una liga es de 2 a {MAXIMO_DE_BOTS} bots que funcionen, y hay {len(sanas)}.",
        )
    Liga.objects.filter(encargo=encargo).delete()
    partidas = min(_MAXIMO_POR_PAREJA, _PARTIDAS_POR_BOT // (len(sanas) - 1) // 2 * 2)
    liga = Liga.objects.create(encargo=encargo, semilla=semilla_secreta(), partidas=partidas)
    participantes = Participante.objects.bulk_create(
        Participante(liga=liga, entrenador_id=id, codigo=suyo)
        for id, suyo in Entrega.objects.filter(pk__in=sanas).values_list("entrenador", "codigo")
    )
    Cruce.objects.bulk_create(
        Cruce(liga=liga, uno=uno, otro=otro, jornada=jornada)
        for jornada, uno, otro in calendario(participantes)
    )
    _encolar(liga)
    return len(sanas), len(entregadas) - len(sanas)


def calendario(todos: Sequence[_T]) -> Iterator[tuple[int, _T, _T]]:
    """Every pair once, in rounds in which nobody plays twice, so that the table fills evenly."""
    rueda: list[_T | None] = [*todos, *[None] * (len(todos) % 2)]
    for jornada in range(len(rueda) - 1):
        for uno, otro in zip(rueda[: len(rueda) // 2], reversed(rueda), strict=False):
            if uno is not None and otro is not None:
                yield jornada, uno, otro
        rueda.insert(1, rueda.pop())


def para_el_pase(tarea_id: int) -> str:
    return f"liga {tarea_id}"


def avance(liga: Liga) -> Avance:
    return Avance(liga.cruces.filter(terminado=True).count(), liga.cruces.count())


def detenida(liga: Liga) -> bool:
    """By a fault of the server's."""
    return calificacion.sin_trabajo(liga) and liga.cruces.filter(terminado=False).exists()


def seguir(liga: Liga) -> None:
    if detenida(liga):
        _encolar(liga)


@task
def jugar(liga_id: int) -> Callable[[], None] | None:
    pendientes = Cruce.objects.filter(liga=liga_id, terminado=False).order_by("pk")
    if (cruce := pendientes.select_related("liga__encargo", "uno", "otro").first()) is None:
        return None
    liga, antes, averia = cruce.liga, cruce.ganadores, ""
    pareja = codigo.bot(_UNO, cruce.uno.codigo), codigo.bot(_OTRO, cruce.otro.codigo)
    try:
        reglas = calificacion.con_caja(_reglas(cruce))
        partidas = ring.jugar_un_rato(pareja, range(len(antes), liga.partidas), reglas)
    except ErrorDeJuego as error:
        partidas, averia = [], error.mensaje
    ganadores = antes + "".join((partida.ganador or _NADIE)[0] for partida in partidas)

    def guardar() -> None:
        sql.bloquear(encargos.cerrojo(liga.encargo_id))
        pendientes.filter(pk=cruce.pk, ganadores=antes).update(
            ganadores=ganadores,
            jugadas=cruce.jugadas + [partida.jugadas for partida in partidas],
            terminado=len(ganadores) == liga.partidas,
        )
        if averia:
            Liga.objects.filter(pk=liga.pk).update(averia=averia)
        elif pendientes.exists():
            _encolar(liga)

    return guardar


def tabla(liga: Liga) -> list[Puesto]:
    """By share of wins. Equals share a place."""
    victorias, partidas = Counter[int](), Counter[int]()
    cuentas = {
        p.pk: p.entrenador for p in liga.participantes.select_related("entrenador").defer("codigo")
    }
    for uno, otro, ganadores in liga.cruces.values_list("uno", "otro", "ganadores"):
        for quien, letra in ((uno, _UNO[0]), (otro, _OTRO[0])):
            victorias[quien] += ganadores.count(letra)
            partidas[quien] += len(ganadores)
    filas = [Puesto(0, c, victorias[id], partidas[id]) for id, c in cuentas.items()]
    filas.sort(key=lambda fila: (-fila.parte, fila.cuenta.username))
    return [f._replace(puesto=1 + sum(otra.parte > f.parte for otra in filas)) for f in filas]


def batalla(cruce: Cruce, numero: int) -> tuple[Partida, Combate]:
    """One that was played, and its unplayed `Combate`, under the students' user names."""
    uno, otro = cruce.uno.entrenador.username, cruce.otro.entrenador.username
    ganador = {_UNO[0]: uno, _OTRO[0]: otro}.get(cruce.ganadores[numero])
    combate = _reglas(cruce).combate(numero, (otro, uno) if numero % 2 else (uno, otro))
    return Partida(numero, ganador, cruce.jugadas[numero]), combate


def _reglas(cruce: Cruce) -> Reglas:
    return encargos.reglas(cruce.liga.encargo, cruce.liga.semilla + cruce.jornada)


def _encolar(liga: Liga) -> None:
    # An owner of its own, or a class would wait at the projector for the marking to end.
    trabajo = trabajos.encolar(jugar, liga.pk, de=f"liga:{liga.encargo_id}")
    Liga.objects.filter(pk=liga.pk).update(trabajo=trabajo, averia="")
