"""The console's `laberinto` commands: words in, the same data as the HTTP API out."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Protocol

from channels.db import database_sync_to_async

from entrenadores import recibos
from laberintos import catalogo, partidas, presentacion
from laberintos.reglas import palabras
from laberintos.reglas.juego import Jugada
from laberintos.reglas.plano import Agarrar, Ir, Salir, Usar
from nucleo import sql
from nucleo.comandos import Datos, Sesion, comando
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar, numero, sugerir
from nucleo.protocolo import Peticion

GRUPO = "Laberintos"
# A search may take seconds, so it gets threads that no other command waits for.
_HILOS = ThreadPoolExecutor(4, "laberintos")


class SesionConPeticion(Sesion, Protocol):
    """A coroutine command opens its own transaction, so it honours `unica` itself."""

    @property
    def peticion(self) -> Peticion: ...


async def _aparte(tarea: Callable[[], Datos]) -> Datos:
    return await database_sync_to_async(tarea, thread_sensitive=False, executor=_HILOS)()


@comando("laberinto listar", ayuda="Muestra los laberintos.", grupo=GRUPO, lectura=True)
def listar(sesion: Sesion) -> Datos:
    return {"laberintos": catalogo.publicados(), "partidas": partidas.listar(sesion.entrenador_id)}


@comando(
    "laberinto jugar [laberinto]",
    ayuda="Entra en un laberinto, o retoma tu partida en él.",
    grupo=GRUPO,
    ejemplo="laberinto jugar Ejemplo",
    completa=("laberinto",),
    resto=True,
)
async def jugar(sesion: SesionConPeticion, laberinto: str = "") -> Datos:
    entrenador_id, unica = sesion.entrenador_id, sesion.peticion.unica

    def entrar() -> Datos:
        if not laberinto:
            return mirar(sesion)
        elegido = _elegir_laberinto(sesion, laberinto)
        preparada = (
            partidas.preparar(entrenador_id, elegido["id"])
            if "id" in elegido
            else partidas.buscar(entrenador_id, elegido["id_partida"]).fila
        )
        iniciar = partial(partidas.iniciar, entrenador_id, preparada)
        with sql.transaccion():
            if unica is None:
                return iniciar()
            recibo = recibos.una_vez(entrenador_id, unica, iniciar)
        if not recibo["ok"]:
            raise ErrorDeJuego(recibo["error"], recibo["mensaje"])
        return dict(recibo["datos"])

    return await _aparte(entrar)


@comando("laberinto mirar", ayuda="Vuelve a mostrar la habitación.", grupo=GRUPO, lectura=True)
def mirar(sesion: Sesion) -> Datos:
    return partidas.ver(partidas.en_juego(sesion.entrenador_id))


@comando(
    "laberinto ir <habitacion>",
    ayuda="Pasa a otra habitación.",
    grupo=GRUPO,
    ejemplo="laberinto ir 2",
    completa=("habitacion_vecina",),
    resto=True,
)
def ir(sesion: Sesion, habitacion: str) -> Datos:
    partida = partidas.en_juego(sesion.entrenador_id)
    puertas = _de_aqui(partida, Ir, "Ir a ")
    if elegida := palabras.elegir(habitacion, puertas):
        return partidas.jugar(partida, puertas[elegida])
    salida = sugerir(habitacion, puertas, "Mira a tu alrededor: laberinto mirar")
    raise ErrorDeJuego(
        "accion_desconocida", f"Desde aquí no se puede ir a {citar(habitacion)}. {salida}"
    )


@comando(
    "laberinto agarrar <objeto>",
    ayuda="Agarra un objeto de la habitación. Basta una palabra de su nombre.",
    grupo=GRUPO,
    ejemplo="laberinto agarrar llave",
    completa=("objeto_a_la_vista",),
    resto=True,
)
def agarrar(sesion: Sesion, objeto: str) -> Datos:
    partida = partidas.en_juego(sesion.entrenador_id)
    tomas = _de_aqui(partida, Agarrar, "Agarrar ")
    if elegido := palabras.elegir(objeto, tomas):
        return partidas.jugar(partida, tomas[elegido])
    salida = sugerir(objeto, tomas, "Mira a tu alrededor: laberinto mirar")
    raise ErrorDeJuego("accion_desconocida", f"Aquí no ves {citar(objeto)}. {salida}")


@comando(
    "laberinto usar <objeto>",
    ayuda="Usa aquí un objeto de tu inventario. Si no sirve, no lo pierdes.",
    grupo=GRUPO,
    ejemplo="laberinto usar llave",
    completa=("objeto_que_llevas",),
    resto=True,
)
def usar(sesion: Sesion, objeto: str) -> Datos:
    partida = partidas.en_juego(sesion.entrenador_id)
    llevados = _llevados(partida)
    cerrojos = _de_aqui(partida, Usar, "Usar ")
    # What is carried goes first. A lock's own name picks the second of two that take one item.
    if elegido := palabras.elegir(objeto, llevados):
        return partidas.jugar(partida, Jugada("usar", llevados[elegido]))
    if elegido := palabras.elegir(objeto, cerrojos):
        return partidas.jugar(partida, cerrojos[elegido])
    nada = partidas.jugar(partida, Jugada("usar", 0))
    return {
        **nada,
        "mensaje": f"Nada: no llevas {citar(objeto)}. {sugerir(objeto, llevados)}".strip(),
    }


@comando(
    "laberinto tirar <objeto>",
    ayuda="Deja un objeto en la habitación, donde podrás volver a agarrarlo.",
    grupo=GRUPO,
    ejemplo="laberinto tirar clavos",
    completa=("objeto_que_llevas",),
    resto=True,
)
def tirar(sesion: Sesion, objeto: str) -> Datos:
    partida = partidas.en_juego(sesion.entrenador_id)
    llevados = _llevados(partida)
    if elegido := palabras.elegir(objeto, llevados):
        return partidas.jugar(partida, Jugada("tirar", llevados[elegido]))
    salida = sugerir(objeto, llevados, "Mira lo que llevas: laberinto inventario")
    raise ErrorDeJuego("objeto_ausente", f"No llevas {citar(objeto)}. {salida}")


@comando(
    "laberinto inventario",
    ayuda="Muestra lo que llevas en este laberinto.",
    grupo=GRUPO,
    lectura=True,
)
def inventario(sesion: Sesion) -> Datos:
    return mirar(sesion)


@comando("laberinto pista", ayuda="Te dice el siguiente paso del camino más corto.", grupo=GRUPO)
async def pista(sesion: Sesion) -> Datos:
    return await _aparte(lambda: partidas.pista(partidas.en_juego(sesion.entrenador_id)))


@comando("laberinto salir", ayuda="Escapa, si estás en la habitación final.", grupo=GRUPO)
def salir(sesion: Sesion) -> Datos:
    partida = partidas.en_juego(sesion.entrenador_id)
    for salida in _de_aqui(partida, Salir, "").values():
        return partidas.jugar(partida, salida)
    raise ErrorDeJuego(
        "accion_lejana",
        "La salida no está en esta habitación. Tu partida queda guardada; para rendirte escribe: "
        "laberinto abandonar",
    )


@comando("laberinto abandonar", ayuda="Te das por vencido en este laberinto.", grupo=GRUPO)
def abandonar(sesion: Sesion) -> Datos:
    return partidas.abandonar(partidas.en_juego(sesion.entrenador_id))


@comando(
    "laberinto historial",
    ayuda="Muestra los laberintos que superaste y los que abandonaste.",
    grupo=GRUPO,
    lectura=True,
)
def historial(sesion: Sesion) -> Datos:
    return {"partidas": partidas.listar(sesion.entrenador_id)}


def _de_aqui(partida: partidas.Cargada, clase: type, verbo: str) -> dict[str, Jugada]:
    acciones = presentacion.nombradas(partida.plano, partida.estado, partida.estado.habitacion)
    return {
        nombre.removeprefix(verbo): Jugada("hacer", accion.id)
        for nombre, accion in acciones
        if isinstance(accion, clase)
    }


def _llevados(partida: partidas.Cargada) -> dict[str, int]:
    return {partida.plano.unidades[id].objeto.nombre: id for id in partida.estado.inventario}


def _elegir_laberinto(sesion: Sesion, escrito: str) -> Datos:
    """A published maze, by number or name, or an open game whose maze has since been withdrawn."""
    opciones = catalogo.publicados()
    if por_numero := [opcion for opcion in opciones if opcion["id"] == numero(escrito)]:
        return por_numero[0]
    nombres = [opcion["nombre"] for opcion in opciones]
    opciones += [
        {"id_partida": partida["id_partida"], "nombre": partida["laberinto"]}
        for partida in partidas.listar(sesion.entrenador_id)
        if partida["estado"] == "en_curso"
        and partida["id_laberinto"] is None
        and partida["laberinto"] not in nombres
    ]
    nombre = palabras.elegir(escrito, (opcion["nombre"] for opcion in opciones))
    elegidas = [opcion for opcion in opciones if opcion["nombre"] == nombre]
    if not elegidas:
        salida = sugerir(escrito, nombres, "Escribe: laberinto listar")
        raise ErrorDeJuego(
            "laberinto_desconocido", f"No hay un laberinto {citar(escrito)}. {salida}"
        )
    if len(elegidas) > 1 and "id" in elegidas[0]:
        numeros = enumerar((f"#{opcion['id']}" for opcion in elegidas), "o")
        raise ErrorDeJuego("nombre_ambiguo", f"Hay varios con ese nombre. Elige {numeros}.")
    return elegidas[0]
