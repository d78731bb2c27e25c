from batallas.comandos.mirar import GRUPO, id_de_batalla
from batallas.partida.directo import Directo
from nodos.conexion import ConexionDeJugador
from nucleo.comandos import comando
from nucleo.mensajes.mirar import SEGUIR, Siguiendo
from nucleo.nombres import entero_entre, plegar

_MAXIMO_DESDE = 10_000


@comando(
    "seguir <id|cancelar> [desde=0]",
    responde=SEGUIR,
    ayuda="Recibe los turnos de una batalla sin iniciar sesión, como hace su página.",
    grupo=GRUPO,
    ejemplo="seguir 7",
    completa=("batalla",),
    publico=True,
)
async def seguir(jugador: ConexionDeJugador, id: str, *, desde: str = "0") -> Siguiendo:
    directo = jugador.nodo.parte(Directo)
    if plegar(id) == "cancelar":
        directo.dejar(jugador)
        return {"id_batalla": None}
    batalla_id = id_de_batalla(id, "batallas")
    await directo.seguir(jugador, batalla_id, entero_entre("desde", desde, 0, _MAXIMO_DESDE))
    return {"id_batalla": batalla_id}
