from batallas import variantes
from batallas.encuentros import salas
from batallas.models import Puesto
from batallas.partida.arranque import TIEMPO_DE_TURNO
from entrenadores import senales
from nodos.conexion import ConexionDeJugador
from nucleo.comandos import comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.salas import (
    CREAR_SALA,
    DECIR,
    INICIAR_BATALLA,
    LISTAR_SALAS,
    SALIR_SALA,
    UNIRSE_SALA,
    BatallaIniciada,
    DatosDeSala,
    Dicho,
    EventoMensaje,
    SalaDejada,
    Salas,
)
from nucleo.nombres import entero_entre, una_de
from nucleo.texto import renglon

GRUPO = "Salas"
MAXIMO_DE_MENSAJE = 300


@comando(
    "listar_salas",
    responde=LISTAR_SALAS,
    ayuda="Lista las salas que esperan.",
    grupo=GRUPO,
    lectura=True,
)
def listar_salas(jugador: ConexionDeJugador) -> Salas:
    return {"salas": [sala.datos() for sala in salas.todas()]}


@comando(
    f"crear_sala [modo={salas.MODO}] [tiempo_turno={TIEMPO_DE_TURNO}] [variante=clasica]",
    responde=CREAR_SALA,
    ayuda="Crea una sala y te sienta en ella. El tiempo de cada turno va en segundos, de "
    f"{salas.TIEMPO_MINIMO} a {salas.TIEMPO_MAXIMO}.",
    grupo=GRUPO,
    ejemplo="crear_sala tiempo_turno=60",
)
def crear_sala(
    jugador: ConexionDeJugador,
    *,
    modo: str = salas.MODO,
    tiempo_turno: str = str(TIEMPO_DE_TURNO),
    variante: str = "clasica",
) -> DatosDeSala:
    una_de("modo", modo, [salas.MODO])
    segundos = entero_entre("tiempo_turno", tiempo_turno, salas.TIEMPO_MINIMO, salas.TIEMPO_MAXIMO)
    return salas.crear(jugador.entrenador_id, segundos, variantes.leer(variante))


@comando(
    "unirse_sala <id_sala> [variante=]",
    responde=UNIRSE_SALA,
    ayuda="Entra en la sala de otro entrenador.",
    grupo=GRUPO,
    ejemplo="unirse_sala S-1001",
    completa=("sala",),
    resto=True,
)
def unirse_sala(
    jugador: ConexionDeJugador, codigo: str, *, variante: str | None = None
) -> DatosDeSala:
    return salas.unirse(jugador.nodo, jugador.entrenador_id, jugador.usuario, codigo, variante)


@comando(
    "iniciar_batalla [id_sala]",
    responde=INICIAR_BATALLA,
    ayuda="Empieza la batalla de tu sala, si los dos tienen un equipo cargado.",
    grupo=GRUPO,
    ejemplo="iniciar_batalla S-1001",
    completa=("sala",),
    resto=True,
)
def iniciar_batalla(jugador: ConexionDeJugador, codigo: str | None = None) -> BatallaIniciada:
    return salas.iniciar(jugador.nodo, jugador.entrenador_id, codigo)


@comando(
    "salir_sala",
    responde=SALIR_SALA,
    ayuda="Deja la sala en la que esperas.",
    grupo=GRUPO,
)
def salir_sala(jugador: ConexionDeJugador) -> SalaDejada:
    return {"id_sala": salas.salir(jugador.nodo, jugador.entrenador_id)}


@comando(
    "decir <texto>",
    responde=DECIR,
    ayuda="Habla con quien está en tu sala o en tu batalla.",
    grupo=GRUPO,
    ejemplo="decir ¡buena suerte!",
    resto=True,
)
def decir(jugador: ConexionDeJugador, texto: str) -> Dicho:
    texto = renglon(texto).strip("\u200d ")  # A joiner alone would be a line that shows nothing.
    if not 1 <= len(texto) <= MAXIMO_DE_MENSAJE:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"Un mensaje tiene de 1 a {MAXIMO_DE_MENSAJE} caracteres, y ese tiene {len(texto)}.",
        )
    lugar = Puesto.objects.filter(pk=jugador.entrenador_id).values("sala_id", "batalla_id").first()
    if lugar is None:
        raise ErrorDeJuego(
            "sin_sala", "Solo se habla en una sala o en una batalla. Mira: listar_salas"
        )
    evento: EventoMensaje = {"evento": "mensaje", "de": jugador.usuario, "texto": texto}
    otros = [otro.pk for otro in Puesto.objects.filter(**lugar).exclude(pk=jugador.entrenador_id)]
    dicho = {"de": jugador.entrenador_id, "para": otros, "texto": texto}
    for otro in set(otros) - senales.reunir(senales.antes_de_hablar, **dicho):
        jugador.avisar(otro, evento)
    return {"texto": texto}
