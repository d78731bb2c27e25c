"""The console's `laberinto` commands: words in, the same data as the HTTP API out."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from entrenadores import recibos
from laberintos import catalogo, partidas, presentacion
from laberintos.models import Copia, Partida
from laberintos.partidas import Cargada, ResumenDeJugada
from laberintos.reglas import palabras
from laberintos.reglas.juego import Jugada
from laberintos.reglas.plano import Agarrar, Ir, Salir, Usar
from nucleo.comandos import Sesion, comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes import laberintos as mensajes
from nucleo.mensajes.laberintos import (
    JugadaDeLaberinto,
    Laberintos,
    PartidaDeLaberinto,
    PartidasDeLaberinto,
    Pista,
)
from nucleo.nombres import citar, enumerar, numero, sugerir

GRUPO = "Laberintos"
_T = TypeVar("_T")


@comando(
    "laberinto listar",
    responde=mensajes.LISTAR,
    ayuda="Muestra los laberintos.",
    grupo=GRUPO,
    lectura=True,
)
def listar(sesion: Sesion) -> Laberintos:
    return {"laberintos": catalogo.publicados(), "partidas": partidas.listar(sesion.entrenador_id)}


@comando(
    "laberinto jugar [laberinto]",
    responde=mensajes.JUGAR,
    ayuda="Entra en un laberinto, o retoma tu partida en él.",
    grupo=GRUPO,
    ejemplo="laberinto jugar Ejemplo",
    completa=("laberinto",),
    resto=True,
    lento=True,
)
def entrar(sesion: Sesion, laberinto: str = "") -> PartidaDeLaberinto:
    if not laberinto:
        return mirar(sesion)
    abrir = partial(partidas.entrar, sesion.entrenador_id, _preparar(sesion, laberinto))
    return partidas.detallar(_escribir(sesion, abrir))


@comando(
    "laberinto mirar",
    responde=mensajes.MIRAR,
    ayuda="Vuelve a mostrar la habitación.",
    grupo=GRUPO,
    lento=True,
)
def mirar(sesion: Sesion) -> PartidaDeLaberinto:
    return partidas.ver(partidas.en_juego(sesion.entrenador_id))


@comando(
    "laberinto ir <habitacion>",
    responde=mensajes.IR,
    ayuda="Pasa a otra habitación.",
    grupo=GRUPO,
    ejemplo="laberinto ir 2",
    completa=("habitacion_vecina",),
    resto=True,
    lento=True,
)
def ir(sesion: Sesion, habitacion: str) -> JugadaDeLaberinto:
    def mover(partida: Cargada) -> ResumenDeJugada:
        puertas = _de_aqui(partida, Ir, "Ir a ")
        if elegida := palabras.elegir(habitacion, puertas):
            return partidas.mover(partida, puertas[elegida])
        salida = sugerir(habitacion, puertas, "Mira a tu alrededor: laberinto mirar")
        raise ErrorDeJuego(
            "accion_desconocida", f"Desde aquí no se puede ir a {citar(habitacion)}. {salida}"
        )

    return partidas.detallar_jugada(_en_su_partida(sesion, mover))


@comando(
    "laberinto agarrar <objeto>",
    responde=mensajes.AGARRAR,
    ayuda="Agarra un objeto de la habitación. Basta una palabra de su nombre.",
    grupo=GRUPO,
    ejemplo="laberinto agarrar llave",
    completa=("objeto_a_la_vista",),
    resto=True,
    lento=True,
)
def agarrar(sesion: Sesion, objeto: str) -> JugadaDeLaberinto:
    def mover(partida: Cargada) -> ResumenDeJugada:
        tomas = _de_aqui(partida, Agarrar, "Agarrar ")
        if elegido := palabras.elegir(objeto, tomas):
            return partidas.mover(partida, tomas[elegido])
        salida = sugerir(objeto, tomas, "Mira a tu alrededor: laberinto mirar")
        raise ErrorDeJuego("accion_desconocida", f"Aquí no ves {citar(objeto)}. {salida}")

    return partidas.detallar_jugada(_en_su_partida(sesion, mover))


@comando(
    "laberinto usar <objeto>",
    responde=mensajes.USAR,
    ayuda="Usa aquí un objeto de tu inventario. Si no sirve, no lo pierdes.",
    grupo=GRUPO,
    ejemplo="laberinto usar llave",
    completa=("objeto_que_llevas",),
    resto=True,
    lento=True,
)
def usar(sesion: Sesion, objeto: str) -> JugadaDeLaberinto:
    def mover(partida: Cargada) -> ResumenDeJugada:
        llevados = _llevados(partida)
        cerrojos = _de_aqui(partida, Usar, "Usar ")
        # What is carried goes first. A lock's own name picks the second of two that take one item.
        if elegido := palabras.elegir(objeto, llevados):
            return partidas.mover(partida, Jugada("usar", llevados[elegido]))
        if elegido := palabras.elegir(objeto, cerrojos):
            return partidas.mover(partida, cerrojos[elegido])
        nada = partidas.mover(partida, Jugada("usar", 0))
        return {
            **nada,
            "mensaje": f"Nada: no llevas {citar(objeto)}. {sugerir(objeto, llevados)}".strip(),
        }

    return partidas.detallar_jugada(_en_su_partida(sesion, mover))


@comando(
    "laberinto tirar <objeto>",
    responde=mensajes.TIRAR,
    ayuda="Deja un objeto en la habitación, donde podrás volver a agarrarlo.",
    grupo=GRUPO,
    ejemplo="laberinto tirar clavos",
    completa=("objeto_que_llevas",),
    resto=True,
    lento=True,
)
def tirar(sesion: Sesion, objeto: str) -> JugadaDeLaberinto:
    def mover(partida: Cargada) -> ResumenDeJugada:
        llevados = _llevados(partida)
        if elegido := palabras.elegir(objeto, llevados):
            return partidas.mover(partida, Jugada("tirar", llevados[elegido]))
        salida = sugerir(objeto, llevados, "Mira lo que llevas: laberinto inventario")
        raise ErrorDeJuego("objeto_ausente", f"No llevas {citar(objeto)}. {salida}")

    return partidas.detallar_jugada(_en_su_partida(sesion, mover))


@comando(
    "laberinto inventario",
    responde=mensajes.INVENTARIO,
    ayuda="Muestra lo que llevas en este laberinto.",
    grupo=GRUPO,
    lento=True,
)
def inventario(sesion: Sesion) -> PartidaDeLaberinto:
    return mirar(sesion)


@comando(
    "laberinto pista",
    responde=mensajes.PISTA,
    ayuda="Te dice el siguiente paso del camino más corto.",
    grupo=GRUPO,
    lento=True,
)
def dar_pista(sesion: Sesion) -> Pista:
    return partidas.pista(partidas.en_juego(sesion.entrenador_id))


@comando(
    "laberinto salir",
    responde=mensajes.SALIR,
    ayuda="Escapa, si estás en la habitación final.",
    grupo=GRUPO,
    lento=True,
)
def salir(sesion: Sesion) -> JugadaDeLaberinto:
    def mover(partida: Cargada) -> ResumenDeJugada:
        for salida in _de_aqui(partida, Salir, "").values():
            return partidas.mover(partida, salida)
        raise ErrorDeJuego(
            "accion_lejana",
            "La salida no está en esta habitación. Tu partida queda guardada; para rendirte "
            "escribe: laberinto abandonar",
        )

    return partidas.detallar_jugada(_en_su_partida(sesion, mover))


@comando(
    "laberinto abandonar",
    responde=mensajes.ABANDONAR,
    ayuda="Te das por vencido en este laberinto.",
    grupo=GRUPO,
    lento=True,
)
def abandonar(sesion: Sesion) -> PartidaDeLaberinto:
    return partidas.detallar(_en_su_partida(sesion, partidas.dejar))


@comando(
    "laberinto historial",
    responde=mensajes.HISTORIAL,
    ayuda="Muestra los laberintos que superaste y los que abandonaste.",
    grupo=GRUPO,
    lectura=True,
)
def historial(sesion: Sesion) -> PartidasDeLaberinto:
    return {"partidas": partidas.listar(sesion.entrenador_id)}


def _en_su_partida(sesion: Sesion, accion: Callable[[Cargada], _T]) -> _T:
    return _escribir(sesion, lambda: accion(partidas.en_juego(sesion.entrenador_id)))


def _escribir(sesion: Sesion, accion: Callable[[], _T]) -> _T:
    unica = sesion.peticion.unica
    return recibos.escribir(sesion.entrenador_id, unica, accion, acceso=sesion.acceso)


def _de_aqui(partida: Cargada, clase: type, verbo: str) -> dict[str, Jugada]:
    acciones = presentacion.nombradas(partida.plano, partida.estado, partida.estado.habitacion)
    return {
        nombre.removeprefix(verbo): Jugada("hacer", accion.id)
        for nombre, accion in acciones
        if isinstance(accion, clase)
    }


def _llevados(partida: Cargada) -> dict[str, int]:
    return {partida.plano.unidades[id].objeto.nombre: id for id in partida.estado.inventario}


def _preparar(sesion: Sesion, escrito: str) -> Copia | Partida:
    """A published maze, by number or name, or an open game whose maze has since been withdrawn."""
    id, publicados = sesion.entrenador_id, catalogo.publicados()
    nombres = [uno["nombre"] for uno in publicados]
    elegidos = [uno["id"] for uno in publicados if uno["id"] == numero(escrito)]
    if not elegidos:
        retiradas = {
            partida["laberinto"]: partida["id_partida"]
            for partida in reversed(partidas.listar(id))
            if partida["estado"] == "en_curso" and partida["id_laberinto"] is None
        }
        nombre = palabras.elegir(escrito, [*nombres, *retiradas])
        elegidos = [uno["id"] for uno in publicados if uno["nombre"] == nombre]
        if not elegidos and (id_partida := retiradas.get(nombre or "")):
            return partidas.buscar(id, id_partida).fila
    if not elegidos:
        salida = sugerir(escrito, nombres, "Escribe: laberinto listar")
        raise ErrorDeJuego(
            "laberinto_desconocido", f"No hay un laberinto {citar(escrito)}. {salida}"
        )
    if len(elegidos) > 1:
        numeros = enumerar((f"#{elegido}" for elegido in elegidos), "o")
        raise ErrorDeJuego("nombre_ambiguo", f"Hay varios con ese nombre. Elige {numeros}.")
    return partidas.preparar(id, elegidos[0])
