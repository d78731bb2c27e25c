from entrenadores import equipos, senales
from nucleo.comandos import Sesion, comando
from nucleo.mensajes.equipos import (
    BORRAR_EQUIPO,
    CREAR_EQUIPO,
    EDITAR_EQUIPO,
    LISTAR_EQUIPOS,
    SELECCIONAR_EQUIPO,
    USAR_EQUIPO,
    EquipoBorrado,
    Equipos,
    UnEquipo,
)

GRUPO = "Equipos"


@comando(
    "crear_equipo <nombre> <p1,p2,p3>",
    responde=CREAR_EQUIPO,
    ayuda="Guarda un equipo de tres Pokémon. El primero sale al campo.",
    grupo=GRUPO,
    ejemplo="crear_equipo rapido charmander,pikachu,pidgey",
    completa=("", "lista_de_pokemon"),
    resto=True,
)
def crear_equipo(sesion: Sesion, nombre: str, lista: str) -> UnEquipo:
    return {"equipo": equipos.crear(sesion.entrenador_id, nombre, lista).datos(cargado=False)}


@comando(
    "listar_equipos",
    responde=LISTAR_EQUIPOS,
    ayuda="Lista tus equipos guardados.",
    grupo=GRUPO,
    lectura=True,
)
def listar_equipos(sesion: Sesion) -> Equipos:
    return {"equipos": equipos.listar(sesion.entrenador_id)}


@comando(
    "usar_equipo <nombre>",
    responde=USAR_EQUIPO,
    ayuda="Carga un equipo guardado para tus próximas batallas.",
    grupo=GRUPO,
    ejemplo="usar_equipo rapido",
    completa=("equipo",),
    resto=True,
)
def usar_equipo(sesion: Sesion, nombre: str) -> UnEquipo:
    return _cargado(sesion, equipos.usar(sesion.entrenador_id, nombre))


@comando(
    "seleccionar_equipo <p1,p2,p3>",
    responde=SELECCIONAR_EQUIPO,
    ayuda="Carga tres Pokémon para tus próximas batallas, sin guardarlos como equipo.",
    grupo=GRUPO,
    ejemplo="seleccionar_equipo pikachu,#12,pidgey",
    completa=("lista_de_pokemon",),
    resto=True,
)
def seleccionar_equipo(sesion: Sesion, lista: str) -> UnEquipo:
    return _cargado(sesion, equipos.seleccionar(sesion.entrenador_id, lista))


@comando(
    "editar_equipo <nombre> <p1,p2,p3>",
    responde=EDITAR_EQUIPO,
    ayuda="Cambia los Pokémon de un equipo guardado.",
    grupo=GRUPO,
    ejemplo="editar_equipo rapido pikachu,charmander,rattata",
    completa=("equipo", "lista_de_pokemon"),
    resto=True,
)
def editar_equipo(sesion: Sesion, nombre: str, lista: str) -> UnEquipo:
    plantilla, en_uso = equipos.editar(sesion.entrenador_id, nombre, lista)
    return _cargado(sesion, plantilla) if en_uso else {"equipo": plantilla.datos(cargado=False)}


@comando(
    "borrar_equipo <nombre>",
    responde=BORRAR_EQUIPO,
    ayuda="Borra un equipo guardado. Sus Pokémon siguen siendo tuyos.",
    grupo=GRUPO,
    ejemplo="borrar_equipo rapido",
    completa=("equipo",),
    resto=True,
)
def borrar_equipo(sesion: Sesion, nombre: str) -> EquipoBorrado:
    return {"nombre": equipos.borrar(sesion.entrenador_id, nombre)}


def _cargado(sesion: Sesion, plantilla: equipos.Plantilla) -> UnEquipo:
    senales.equipo_cargado.send(equipos.Plantilla, sesion=sesion)
    return {"equipo": plantilla.datos(cargado=True)}
