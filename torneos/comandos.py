from types import SimpleNamespace

from nucleo.comandos import Sesion, buscar, comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes import torneos as mensajes
from nucleo.mensajes.torneos import (
    CambioDeJugador,
    Correccion,
    DatosDeTorneo,
    ResumenDeTorneo,
    Torneos,
)
from nucleo.nombres import citar, entero_entre, numero, una_de
from torneos import consultas, inscripciones, organizacion, presentacion, retratos
from torneos.models import Inscrito
from torneos.presentacion import Retrato, resumen
from torneos.reglas.cuadro import MAXIMO_DE_CRUCES

GRUPO = "Torneos"
DIRIGIR = "Dirigir un torneo"


@comando(
    "torneos",
    responde=mensajes.TORNEOS,
    ayuda="Lista los torneos abiertos y los últimos que terminaron.",
    grupo=GRUPO,
    lectura=True,
    publico=True,
)
def torneos(sesion: Sesion) -> Torneos:
    plaza = consultas.plaza_de(sesion.entrenador_id)
    return {
        "torneos": presentacion.lista(sesion.entrenador_id),
        "tuyo": plaza.torneo_id if plaza else None,
    }


@comando(
    "torneo [id] [rondas=si] [pase=]",
    responde=mensajes.TORNEO,
    ayuda="Muestra la clasificación y los cruces de un torneo. Sin id, del último que jugaste.",
    grupo=GRUPO,
    ejemplo="torneo 3",
    completa=("torneo",),
    lectura=True,
    publico=True,
)
def torneo(
    sesion: Sesion, id: str | None = None, *, rondas: str = "si", pase: str = ""
) -> DatosDeTorneo:
    con_rondas = una_de("rondas", rondas, ["si", "no"]) == "si"
    cual = _el_ultimo(sesion) if id is None else _id(id)
    retrato = retratos.para(sesion.entrenador_id, cual, pase)
    return retrato.datos(sesion.entrenador_id, con_rondas=con_rondas, escritos=True)


@comando(
    "unirse_torneo <id> [variante=]",
    responde=mensajes.UNIRSE_TORNEO,
    ayuda="Te apunta a un torneo. Desde entonces, sus batallas empiezan solas.",
    grupo=GRUPO,
    ejemplo="unirse_torneo 3",
    completa=("torneo",),
)
def unirse_torneo(sesion: Sesion, id: str, *, variante: str | None = None) -> ResumenDeTorneo:
    return resumen(inscripciones.unirse(sesion.entrenador_id, _id(id), variante))


@comando(
    "salir_torneo",
    responde=mensajes.SALIR_TORNEO,
    ayuda="Deja tu torneo. Si vuelves, conservas tus puntos.",
    grupo=GRUPO,
)
def salir_torneo(sesion: Sesion) -> ResumenDeTorneo:
    return resumen(inscripciones.salir(sesion.entrenador_id))


@comando(
    "crear_torneo <nombre> [sistema=suizo] [variante=espejo] [rondas=] [minutos=] "
    "[tiempo_turno=20] [pausa=15] [limite=300] [liga=no] [grupo=]",
    responde=mensajes.CREAR_TORNEO,
    ayuda="Organiza un torneo: suizo (por rondas), eliminatoria o continuo (por minutos). La "
    "pausa son los segundos entre rondas, y el límite, los de cada batalla: con 0, o en la clásica "
    "si no lo pides, no hay. Una liga se pausa tras cada ronda. Para jugarlo, apúntate también.",
    grupo=GRUPO,
    ejemplo="crear_torneo Copa del viernes rondas=4",
    resto=True,
)
def crear_torneo(sesion: Sesion, nombre: str, **opciones: str) -> ResumenDeTorneo:
    creado = organizacion.crear(sesion.entrenador_id, nombre, **opciones)
    return {**resumen(creado), "proyector": presentacion.proyector(creado, sesion.entrenador_id)}


@comando(
    "iniciar_torneo <id>",
    responde=mensajes.INICIAR_TORNEO,
    ayuda="Empieza tu torneo, o lo reanuda tras una pausa. El servidor lo lleva hasta el final.",
    grupo=DIRIGIR,
    ejemplo="iniciar_torneo 3",
    completa=("torneo",),
)
def iniciar_torneo(sesion: Sesion, id: str) -> ResumenDeTorneo:
    return resumen(organizacion.iniciar(sesion.entrenador_id, _id(id)))


@comando(
    "pausar_torneo <id> [cuando=ya]",
    responde=mensajes.PAUSAR_TORNEO,
    ayuda="Detiene tu torneo, con sus batallas. Con cuando=ronda, espera a que acabe la ronda.",
    grupo=DIRIGIR,
    ejemplo="pausar_torneo 3",
    completa=("torneo",),
)
def pausar_torneo(sesion: Sesion, id: str, *, cuando: str = "ya") -> ResumenDeTorneo:
    return resumen(organizacion.pausar(sesion.entrenador_id, _id(id), cuando))


@comando(
    "decidir_torneo <id>",
    responde=mensajes.DECIDIR_TORNEO,
    ayuda="Termina ya las batallas de tu torneo, salvo la tuya: gana quien conserva más salud.",
    grupo=DIRIGIR,
    ejemplo="decidir_torneo 3",
    completa=("torneo",),
)
def decidir_torneo(sesion: Sesion, id: str) -> ResumenDeTorneo:
    return resumen(organizacion.decidir(sesion.entrenador_id, _id(id)))


@comando(
    "terminar_torneo <id>",
    responde=mensajes.TERMINAR_TORNEO,
    ayuda="Termina ya tu torneo, con la clasificación de ahora. Las batallas en curso no cuentan.",
    grupo=DIRIGIR,
    ejemplo="terminar_torneo 3",
    completa=("torneo",),
)
def terminar_torneo(sesion: Sesion, id: str) -> ResumenDeTorneo:
    return resumen(organizacion.terminar(sesion.entrenador_id, _id(id)))


@comando(
    "cancelar_torneo <id>",
    responde=mensajes.CANCELAR_TORNEO,
    ayuda="Cierra tu torneo sin podio, y lo quita de las listas.",
    grupo=DIRIGIR,
    ejemplo="cancelar_torneo 3",
    completa=("torneo",),
)
def cancelar_torneo(sesion: Sesion, id: str) -> ResumenDeTorneo:
    return resumen(organizacion.cancelar(sesion.entrenador_id, _id(id)))


@comando(
    "renombrar_torneo <id> <nombre>",
    responde=mensajes.RENOMBRAR_TORNEO,
    ayuda="Cambia el nombre de tu torneo.",
    grupo=DIRIGIR,
    ejemplo="renombrar_torneo 3 Copa de otoño",
    completa=("torneo",),
    resto=True,
)
def renombrar_torneo(sesion: Sesion, id: str, nombre: str) -> ResumenDeTorneo:
    return resumen(organizacion.renombrar(sesion.entrenador_id, _id(id), nombre))


@comando(
    "expulsar_torneo <id> <usuario>",
    responde=mensajes.EXPULSAR_TORNEO,
    ayuda="Quita a un jugador de tu torneo. Pierde su cruce, y su batalla termina.",
    grupo=DIRIGIR,
    ejemplo="expulsar_torneo 3 luis",
    completa=("torneo", "usuario"),
)
def expulsar_torneo(sesion: Sesion, id: str, usuario: str) -> CambioDeJugador:
    return _cambio(organizacion.expulsar(sesion.entrenador_id, _id(id), usuario))


@comando(
    "readmitir_torneo <id> <usuario>",
    responde=mensajes.READMITIR_TORNEO,
    ayuda="Deja que un jugador al que quitaste se apunte de nuevo.",
    grupo=DIRIGIR,
    ejemplo="readmitir_torneo 3 luis",
    completa=("torneo", "usuario"),
)
def readmitir_torneo(sesion: Sesion, id: str, usuario: str) -> CambioDeJugador:
    return _cambio(organizacion.readmitir(sesion.entrenador_id, _id(id), usuario))


@comando(
    "corregir_torneo <id> <cruce> <ganador>",
    responde=mensajes.CORREGIR_TORNEO,
    ayuda="Decide quién gana un cruce de tu torneo: uno de sus jugadores, o nadie. Si se está "
    "jugando, su batalla termina.",
    grupo=DIRIGIR,
    ejemplo="corregir_torneo 3 12 ana",
    completa=("torneo",),
)
def corregir_torneo(sesion: Sesion, id: str, cruce: str, ganador: str) -> Correccion:
    cual = entero_entre("cruce", cruce, 1, MAXIMO_DE_CRUCES)
    retrato = Retrato(organizacion.corregir(sesion.entrenador_id, _id(id), cual, ganador))
    return {**resumen(retrato.torneo), "corregido": retrato.cruce(retrato.cuadro.cruces[cual - 1])}


@comando(
    "dirigir_torneo <llave> <orden>",
    responde=mensajes.INICIAR_TORNEO,
    ayuda="Da una de estas órdenes sin iniciar sesión, con la llave de quien dirige el torneo. "
    "Así funcionan los botones del proyector.",
    grupo=DIRIGIR,
    completa=("clave",),
    resto=True,
    secreto=True,
    publico=True,
)
def dirigir_torneo(sesion: Sesion, llave: str, orden: str) -> ResumenDeTorneo:
    pedida, resto = buscar(orden)
    if pedida.grupo != DIRIGIR or pedida.publico:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"Una llave solo sirve para dirigir su torneo, y no para {pedida.nombre}. Por ejemplo: "
            "dirigir_torneo <llave> pausar_torneo <id>",
        )
    argumentos, opciones = pedida.leer(resto)
    id = _id(argumentos[0])
    titular = SimpleNamespace(entrenador_id=consultas.de_quien_es(llave, id))
    pedida.funcion(titular, *argumentos, **opciones)
    return resumen(consultas.buscar(id))


def _cambio(inscrito: Inscrito) -> CambioDeJugador:
    return {**resumen(inscrito.torneo), "usuario": str(inscrito)}


def _id(texto: str) -> int:
    id = numero(texto)
    if id is None:
        raise ErrorDeJuego(
            "argumentos_invalidos", f"{citar(texto)} no es el número de un torneo. Mira: torneos"
        )
    return id


def _el_ultimo(sesion: Sesion) -> int:
    ultima = Inscrito.objects.filter(entrenador=sesion.entrenador_id).order_by("fecha").last()
    if ultima is None:
        raise ErrorDeJuego("sin_torneo", "Di cuál: torneo <id>. Mira cuáles hay: torneos")
    return ultima.torneo_id
