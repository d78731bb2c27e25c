from entrenadores import equipos, senales
from nucleo.comandos import Datos, Sesion, comando

GRUPO = "Equipos"


@comando(
    "crear_equipo <nombre> <p1,p2,p3>",
    ayuda="Guarda un equipo de tres Pokémon. El primero sale al campo.",
    grupo=GRUPO,
    ejemplo="crear_equipo rapido charmander,pikachu,pidgey",
    completa=("", "lista_de_pokemon"),
    resto=True,
)
def crear_equipo(sesion: Sesion, nombre: str, lista: str) -> Datos:
    return {"equipo": equipos.crear(sesion.entrenador_id, nombre, lista).datos(cargado=False)}


@comando("listar_equipos", ayuda="Lista tus equipos guardados.", grupo=GRUPO, lectura=True)
def listar_equipos(sesion: Sesion) -> Datos:
    return {"equipos": equipos.listar(sesion.entrenador_id)}


@comando(
    "usar_equipo <nombre>",
    ayuda="Carga un equipo guardado para tus próximas batallas.",
    grupo=GRUPO,
    ejemplo="usar_equipo rapido",
    completa=("equipo",),
    resto=True,
)
def usar_equipo(sesion: Sesion, nombre: str) -> Datos:
    return _cargado(sesion, equipos.usar(sesion.entrenador_id, nombre))


@comando(
    "seleccionar_equipo <p1,p2,p3>",
    ayuda="Carga tres Pokémon para tus próximas batallas, sin guardarlos como equipo.",
    grupo=GRUPO,
    ejemplo="seleccionar_equipo pikachu,#12,pidgey",
    completa=("lista_de_pokemon",),
    resto=True,
)
def seleccionar_equipo(sesion: Sesion, lista: str) -> Datos:
    return _cargado(sesion, equipos.seleccionar(sesion.entrenador_id, lista))


@comando(
    "editar_equipo <nombre> <p1,p2,p3>",
    ayuda="Cambia los Pokémon de un equipo guardado.",
    grupo=GRUPO,
    ejemplo="editar_equipo rapido pikachu,charmander,rattata",
    completa=("equipo", "lista_de_pokemon"),
    resto=True,
)
def editar_equipo(sesion: Sesion, nombre: str, lista: str) -> Datos:
    plantilla, en_uso = equipos.editar(sesion.entrenador_id, nombre, lista)
    return _cargado(sesion, plantilla) if en_uso else {"equipo": plantilla.datos(cargado=False)}


@comando(
    "borrar_equipo <nombre>",
    ayuda="Borra un equipo guardado. Sus Pokémon siguen siendo tuyos.",
    grupo=GRUPO,
    ejemplo="borrar_equipo rapido",
    completa=("equipo",),
    resto=True,
)
def borrar_equipo(sesion: Sesion, nombre: str) -> Datos:
    return {"nombre": equipos.borrar(sesion.entrenador_id, nombre)}


def _cargado(sesion: Sesion, plantilla: equipos.Plantilla) -> Datos:
    senales.equipo_cargado.send(equipos.Plantilla, sesion=sesion)
    return {"equipo": plantilla.datos(cargado=True)}
