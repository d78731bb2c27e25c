"""Games in the database. Call what writes inside `sql.transaccion()`."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils import timezone

from entrenadores import monedero
from laberintos import catalogo, historial, oraculo, presentacion
from laberintos.documento import Documento
from laberintos.models import Copia, Laberinto, Partida
from laberintos.reglas import juego
from laberintos.reglas.juego import Estado, Fase, Jugada
from laberintos.reglas.plano import Plano
from nucleo.comandos import Datos
from nucleo.errores import ErrorDeJuego

JUEGO = "laberintos"
PREMIO = 100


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


def iniciar(entrenador_id: int, preparada: Copia | Partida) -> Datos:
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
    return ver(_guardar(fila, estado))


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


def ver(partida: Cargada) -> Datos:
    fila = partida.fila
    return {
        "id_partida": fila.pk,
        "id_laberinto": _publicados(clave=fila.clave).get(fila.clave),
        "laberinto": partida.nombre,
        **presentacion.vista(partida.plano, partida.estado),
        "par": _par(fila),
    }


def jugar(partida: Cargada, jugada: Jugada) -> Datos:
    fila = partida.fila
    efecto = juego.jugar(partida.plano, partida.estado, jugada)
    despues = partida if efecto.estado == partida.estado else _guardar(fila, efecto.estado)
    primera = efecto.estado.fase == Fase.GANADA and monedero.premiar_una_vez(
        fila.entrenador_id, JUEGO, fila.clave, PREMIO
    )
    suceso = presentacion.suceso(partida.plano, efecto)
    return {**ver(despues), **suceso, "premio": PREMIO if primera else 0}


def abandonar(partida: Cargada) -> Datos:
    return ver(_guardar(partida.fila, juego.abandonar(partida.estado)))


def pista(partida: Cargada) -> Datos:
    juego.exigir_en_curso(partida.estado)
    return presentacion.pista(partida.plano, partida.estado)


def listar(entrenador_id: int) -> list[Datos]:
    """Open and ended games, newest first. One from before a rebuild has no `id_partida`."""
    suyas = Partida.objects.filter(entrenador_id=entrenador_id)
    ids = {(clave, fecha): id for id, clave, fecha in suyas.values_list("id", "clave", "tocada")}
    entradas = [(clave, final.model_dump()) for clave, final in historial.de(entrenador_id)]
    entradas += [(f.clave, _resumir(_cargar(f))) for f in suyas.filter(fase=Fase.EN_CURSO)]
    laberintos = _publicados()
    return [
        {
            "id_partida": ids.get((clave, entrada["fecha"])),
            "id_laberinto": laberintos.get(clave),
            **entrada,
            "fecha": entrada["fecha"].isoformat(),
        }
        for clave, entrada in sorted(entradas, key=lambda par: par[1]["fecha"], reverse=True)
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
    documento = Documento.model_validate(Copia.objects.get(pk=resumen).contenido)
    return Escenario(documento.nombre, documento.compilar())


def _cargar(fila: Partida) -> Cargada:
    escenario, guardado = _escenario(fila.copia_id), fila.estado
    estado = Estado(
        habitacion=guardado["habitacion"],
        visitadas=frozenset(guardado["visitadas"]),
        hechas=frozenset(guardado["hechas"]),
        inventario=tuple(guardado["inventario"]),
        suelo=tuple((unidad, sitio) for unidad, sitio in guardado["suelo"]),
        pasos=guardado["pasos"],
        fase=Fase(fila.fase),
    )
    return Cargada(fila, escenario.nombre, escenario.plano, estado)


def _guardar(fila: Partida, estado: Estado) -> Cargada:
    fila.fase, fila.tocada = estado.fase.value, timezone.now()
    fila.estado = {
        "habitacion": estado.habitacion,
        "visitadas": sorted(estado.visitadas),
        "hechas": sorted(estado.hechas),
        "inventario": estado.inventario,
        "suelo": estado.suelo,
        "pasos": estado.pasos,
    }
    fila.save()
    partida = _cargar(fila)
    if estado.fase != Fase.EN_CURSO:
        historial.apuntar(fila.entrenador_id, fila.clave, historial.Final(**_resumir(partida)))
    return partida


def _resumir(partida: Cargada) -> Datos:
    return {
        "laberinto": partida.nombre,
        "estado": partida.fila.fase,
        "pasos": partida.estado.pasos,
        "par": _par(partida.fila),
        "fecha": partida.fila.tocada,
    }
