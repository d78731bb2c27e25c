"""Games in the database.

What writes runs in a transaction and gives a small `Resumen`, which is all that a receipt keeps.
After the commit, `detallar` makes the reply from it: that asks the solver and lists every room.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypedDict, TypeVar, cast

from django.utils import timezone

from entrenadores import hechos, monedero
from laberintos import catalogo, historial, oraculo, presentacion
from laberintos.documento import Documento
from laberintos.models import Copia, Laberinto, Partida
from laberintos.reglas import juego
from laberintos.reglas.juego import Estado, Fase, Jugada
from laberintos.reglas.plano import Plano
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.laberintos import (
    JugadaDeLaberinto,
    PartidaDeLaberinto,
    PartidaListada,
    Pista,
    SucesoDeLaberinto,
)

JUEGO = "laberintos"
PREMIO = 100
_E = TypeVar("_E", bound=historial.Entrada)


@dataclass(frozen=True)
class Escenario:
    nombre: str
    plano: Plano


@dataclass(frozen=True)
class Cargada:
    fila: Partida
    nombre: str
    plano: Plano
    estado: Estado


class EstadoGuardado(TypedDict):
    habitacion: int
    visitadas: list[int]
    hechas: list[int]
    inventario: list[int]
    suelo: list[tuple[int, int]]
    pasos: int


class Resumen(TypedDict):
    id_partida: int
    id_laberinto: int | None
    par: int | None
    copia: str
    fase: str
    guardado: EstadoGuardado


class ResumenDeJugada(Resumen, SucesoDeLaberinto):
    premio: int


def preparar(entrenador_id: int, laberinto_id: int) -> Copia | Partida:
    """The slow half of starting, done before the transaction: the snapshot, with its par."""
    clave = Laberinto.objects.filter(pk=laberinto_id).values_list("clave", flat=True).first()
    if abierta := _abierta(entrenador_id, clave or ""):
        return abierta
    laberinto = catalogo.publicado(laberinto_id)
    resumen = laberinto.version
    copia = Copia.objects.filter(pk=resumen).first() or Copia(
        resumen=resumen, contenido=laberinto.contenido
    )
    if copia.par is None:
        plano = catalogo.documento_de(laberinto).compilar()
        copia.par = oraculo.resolver(plano, juego.empezar(plano)).par
    return copia


def entrar(entrenador_id: int, preparada: Copia | Partida) -> Resumen:
    """Resume the open game of that maze, or start one."""
    copia = preparada if isinstance(preparada, Copia) else preparada.copia
    clave = copia.contenido["clave"]
    fila = _abierta(entrenador_id, clave)
    if fila is None:
        Copia.objects.get_or_create(pk=copia.pk, defaults={"contenido": copia.contenido})
        Copia.objects.filter(pk=copia.pk, par=None).update(par=copia.par)
        fila = Partida(entrenador_id=entrenador_id, copia_id=copia.pk, clave=clave)
        estado = juego.empezar(_escenario(copia.pk).plano)
    else:
        estado = _cargar(fila).estado
    hechos.anotar(entrenador_id, hechos.Laberinto(clave, escapo=False))
    return _resumir(_guardar(fila, estado).fila)


def buscar(entrenador_id: int, id: int) -> Cargada:
    if fila := Partida.objects.filter(pk=id, entrenador_id=entrenador_id).first():
        return _cargar(fila)
    raise ErrorDeJuego(
        "partida_desconocida", "Esa partida no existe o no es tuya. Busca en tu historial.", 404
    )


def en_juego(entrenador_id: int) -> Cargada:
    """The console's game: the last one touched, from any client.

    Once it ends no other takes its place, so a repeated `abandonar` cannot end a second game.
    """
    fila = Partida.objects.filter(entrenador_id=entrenador_id).order_by("tocada", "pk").last()
    if fila is None or fila.fase != Fase.EN_CURSO:
        raise ErrorDeJuego(
            "sin_partida",
            "No estás en ningún laberinto. Elige uno de «laberinto listar» y escribe: "
            "laberinto jugar <nombre>",
        )
    return _cargar(fila)


def mover(partida: Cargada, jugada: Jugada) -> ResumenDeJugada:
    fila = partida.fila
    efecto = juego.jugar(partida.plano, partida.estado, jugada)
    if efecto.estado != partida.estado:
        _guardar(fila, efecto.estado)
    primera = efecto.estado.fase == Fase.GANADA and monedero.premiar_una_vez(
        fila.entrenador_id, JUEGO, fila.clave, PREMIO
    )
    suceso = presentacion.suceso(partida.plano, efecto)
    return {**_resumir(fila), **suceso, "premio": PREMIO if primera else 0}


def dejar(partida: Cargada) -> Resumen:
    return _resumir(_guardar(partida.fila, juego.abandonar(partida.estado)).fila)


def ver(partida: Cargada) -> PartidaDeLaberinto:
    return detallar(_resumir(partida.fila))


def detallar(resumen: Resumen) -> PartidaDeLaberinto:
    if "copia" not in resumen:  # A receipt from the first release holds the whole reply.
        return cast(PartidaDeLaberinto, resumen)
    escenario = _escenario(resumen["copia"])
    return {
        "id_partida": resumen["id_partida"],
        "id_laberinto": resumen["id_laberinto"],
        "laberinto": escenario.nombre,
        **presentacion.vista(escenario.plano, _estado(resumen["guardado"], resumen["fase"])),
        "par": resumen["par"],
    }


def detallar_jugada(resumen: ResumenDeJugada) -> JugadaDeLaberinto:
    return {
        **detallar(resumen),
        "resultado": resumen["resultado"],
        "mensaje": resumen["mensaje"],
        "premio": resumen["premio"],
    }


def pista(partida: Cargada) -> Pista:
    juego.exigir_en_curso(partida.estado)
    return presentacion.pista(partida.plano, partida.estado)


def listar(entrenador_id: int) -> list[PartidaListada]:
    """Open and ended games, newest first. One from before a rebuild has no `id_partida`."""
    suyas = Partida.objects.filter(entrenador_id=entrenador_id)
    ids = {(clave, fecha): id for id, clave, fecha in suyas.values_list("id", "clave", "tocada")}
    entradas: list[tuple[str, historial.Entrada]] = [*historial.de(entrenador_id)]
    for fila in suyas.filter(fase=Fase.EN_CURSO):
        entradas.append((fila.clave, _entrada(historial.Entrada, _cargar(fila))))
    laberintos = _publicados()
    return [
        {
            "id_partida": ids.get((clave, entrada.fecha)),
            "id_laberinto": laberintos.get(clave),
            "laberinto": entrada.laberinto,
            "estado": entrada.estado,
            "pasos": entrada.pasos,
            "par": entrada.par,
            "fecha": entrada.fecha.isoformat(),
        }
        for clave, entrada in sorted(entradas, key=lambda par: par[1].fecha, reverse=True)
    ]


def _publicados(**filtro: str) -> dict[str, int]:
    return dict(Laberinto.objects.filter(publicado=True, **filtro).values_list("clave", "id"))


def _par(fila: Partida) -> int | None:
    return Copia.objects.values_list("par", flat=True).get(pk=fila.copia_id)


def _abierta(entrenador_id: int, clave: str) -> Partida | None:
    suyas = Partida.objects.filter(entrenador_id=entrenador_id)
    return suyas.filter(clave=clave, fase=Fase.EN_CURSO).first()


@lru_cache(maxsize=64)  # Safe on every node: a snapshot is named after its content.
def _escenario(resumen: str) -> Escenario:
    documento = Documento.guardado(Copia.objects.get(pk=resumen).contenido)
    return Escenario(documento.nombre, documento.compilar())


def _cargar(fila: Partida) -> Cargada:
    escenario = _escenario(fila.copia_id)
    return Cargada(fila, escenario.nombre, escenario.plano, _estado(fila.estado, fila.fase))


def _estado(guardado: EstadoGuardado, fase: str) -> Estado:
    return Estado(
        habitacion=guardado["habitacion"],
        visitadas=frozenset(guardado["visitadas"]),
        hechas=frozenset(guardado["hechas"]),
        inventario=tuple(guardado["inventario"]),
        suelo=tuple((unidad, sitio) for unidad, sitio in guardado["suelo"]),
        pasos=guardado["pasos"],
        fase=Fase(fase),
    )


def _guardar(fila: Partida, estado: Estado) -> Cargada:
    fila.fase, fila.tocada = estado.fase.value, timezone.now()
    fila.estado = EstadoGuardado(
        habitacion=estado.habitacion,
        visitadas=sorted(estado.visitadas),
        hechas=sorted(estado.hechas),
        inventario=list(estado.inventario),
        suelo=list(estado.suelo),
        pasos=estado.pasos,
    )
    fila.save()
    partida = _cargar(fila)
    if estado.fase != Fase.EN_CURSO:
        historial.apuntar(fila.entrenador_id, fila.clave, _entrada(historial.Final, partida))
    if estado.fase == Fase.GANADA:
        hechos.anotar(fila.entrenador_id, hechos.Laberinto(fila.clave, escapo=True))
    return partida


def _resumir(fila: Partida) -> Resumen:
    return {
        "id_partida": fila.pk,
        "id_laberinto": _publicados(clave=fila.clave).get(fila.clave),
        "par": _par(fila),
        "copia": fila.copia_id,
        "fase": fila.fase,
        "guardado": fila.estado,
    }


def _entrada(clase: type[_E], partida: Cargada) -> _E:
    fila, pasos = partida.fila, partida.estado.pasos
    return clase(
        laberinto=partida.nombre, estado=fila.fase, pasos=pasos, par=_par(fila), fecha=fila.tocada
    )
