from batallas import bots, consultas, propositos, sentencias, variantes
from batallas.encuentros import rivales
from batallas.partida import arranque, espectadores
from entrenadores import cuentas, intercambios
from nodos.conexion import ConexionDeJugador
from nucleo.comandos import comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.coleccion import DatosDeIntercambio
from nucleo.mensajes.rivales import (
    ACEPTAR,
    BUSCAR_BATALLA,
    CANCELAR,
    JUGADORES,
    PRACTICAR,
    RECHAZAR,
    RETAR,
    REVANCHA,
    BusquedaDeRival,
    Cancelacion,
    DatosDeReto,
    Jugadores,
    Practica,
    RetoRechazado,
)
from nucleo.nombres import numero, plegar, una_de

GRUPO = "Rivales"


@comando(
    f"practicar [{'|'.join(bots.DIFICULTADES)}] [variante=clasica]",
    responde=PRACTICAR,
    ayuda="Empieza una batalla contra un bot a tu altura. Da monedas y experiencia, no Elo.",
    grupo=GRUPO,
    ejemplo="practicar facil",
    completa=("|".join(bots.DIFICULTADES),),
)
def practicar(
    jugador: ConexionDeJugador, dificultad: str = "normal", *, variante: str = "clasica"
) -> Practica:
    dificultad = una_de("dificultad", dificultad, bots.DIFICULTADES)
    elegida = variantes.leer(variante)
    persona, equipo = rivales.presentarse(jugador.entrenador_id, jugador.usuario, elegida)
    inicio = arranque.contra_un_bot(jugador.nodo, persona, dificultad, elegida)
    return {**inicio, "dificultad": dificultad, "variante": elegida.nombre, **equipo}


@comando(
    "buscar_batalla [cancelar] [variante=clasica]",
    responde=BUSCAR_BATALLA,
    ayuda="Busca un rival de Elo y equipo parecidos. Cuanto más esperas, más diferencia se admite.",
    grupo=GRUPO,
    completa=("cancelar",),
)
def buscar_batalla(
    jugador: ConexionDeJugador, cancelar: str | None = None, *, variante: str = "clasica"
) -> BusquedaDeRival:
    if cancelar is None:
        elegida = variantes.leer(variante)
        return rivales.buscar(jugador.nodo, jugador.entrenador_id, jugador.usuario, elegida)
    una_de("argumento", cancelar, ["cancelar"])
    if not rivales.dejar_de_buscar(jugador.entrenador_id):
        raise ErrorDeJuego(
            "nada_que_cancelar", "No estás buscando rival. Empieza con: buscar_batalla"
        )
    return {"buscando": False, "id_batalla": None, "equipo_automatico": None}


@comando(
    "jugadores", responde=JUGADORES, ayuda="Muestra quién está en línea.", grupo=GRUPO, lectura=True
)
def jugadores(jugador: ConexionDeJugador) -> Jugadores:
    return {
        "jugadores": [
            {"usuario": usuario, "elo": elo, "situacion": situacion}
            for usuario, elo, situacion in sentencias.situaciones()
        ]
    }


@comando(
    "retar <usuario> [variante=clasica]",
    responde=RETAR,
    ayuda="Reta a otro entrenador. La batalla empieza cuando acepta.",
    grupo=GRUPO,
    ejemplo="retar luis",
    completa=("usuario",),
)
def retar(jugador: ConexionDeJugador, usuario: str, *, variante: str = "clasica") -> DatosDeReto:
    rival, elegida = cuentas.buscar(usuario), variantes.leer(variante)
    return rivales.retar(
        jugador.nodo, jugador.entrenador_id, jugador.usuario, rival, variante=elegida
    )


@comando(
    "revancha",
    responde=REVANCHA,
    ayuda="Pide otra batalla a tu último rival, o acepta la suya.",
    grupo=GRUPO,
)
def revancha(jugador: ConexionDeJugador) -> DatosDeReto:
    ultima = consultas.participaciones(jugador.entrenador_id).first()
    if ultima is None:
        raise ErrorDeJuego(
            "sin_revancha", "Aún no has terminado ninguna batalla. Prueba: practicar"
        )
    batalla = ultima.batalla
    if negativa := propositos.de(batalla.proposito).sin_revancha:
        raise ErrorDeJuego("sin_revancha", negativa)
    nombre = (batalla.jugador1, batalla.jugador2)[1 - ultima.lado]
    if batalla.bot:
        practica = practicar(jugador, batalla.bot, variante=batalla.variante)
        return {"rival": nombre, "segundos": 0, **practica}
    return rivales.retar(
        jugador.nodo,
        jugador.entrenador_id,
        jugador.usuario,
        cuentas.buscar(nombre),
        revancha=batalla.tiempo_turno,
        variante=variantes.VARIANTES[batalla.variante],
    )


@comando(
    "aceptar [id|usuario] [variante=]",
    responde=ACEPTAR,
    ayuda="Acepta un intercambio, por su id, o el reto de un entrenador.",
    grupo=GRUPO,
    ejemplo="aceptar luis",
    completa=("oferta",),
)
def aceptar(
    jugador: ConexionDeJugador, cual: str | None = None, *, variante: str | None = None
) -> DatosDeIntercambio | DatosDeReto:
    oferta = _oferta(jugador, "aceptar", cual)
    if isinstance(oferta, int):
        return intercambios.aceptar(jugador, oferta)
    rival = cuentas.buscar(oferta)
    return rivales.aceptar(jugador.nodo, jugador.entrenador_id, jugador.usuario, rival, variante)


@comando(
    "rechazar [id|usuario]",
    responde=RECHAZAR,
    ayuda="Rechaza un intercambio o un reto, o retira un intercambio que ofreciste.",
    grupo=GRUPO,
    ejemplo="rechazar 3",
    completa=("oferta",),
)
def rechazar(
    jugador: ConexionDeJugador, cual: str | None = None
) -> DatosDeIntercambio | RetoRechazado:
    oferta = _oferta(jugador, "rechazar", cual)
    if isinstance(oferta, int):
        return intercambios.rechazar(jugador, oferta)
    rival = cuentas.buscar(oferta)
    return rivales.rechazar(jugador.nodo, jugador.entrenador_id, jugador.usuario, rival)


@comando(
    "cancelar [busqueda|reto|espectar]",
    responde=CANCELAR,
    ayuda="Deja de buscar rival, retira tu reto o deja de espectar. Si no dices cuál, "
    "cancela lo primero de esa lista.",
    grupo=GRUPO,
    completa=("busqueda|reto|espectar",),
)
def cancelar(jugador: ConexionDeJugador, que: str | None = None) -> Cancelacion:
    id, esperas = jugador.entrenador_id, ["busqueda", "reto", "espectar"]
    if que is not None:
        esperas = [una_de("argumento", que, esperas)]
    if "busqueda" in esperas and rivales.dejar_de_buscar(id):
        return {"cancelado": "busqueda"}
    if "reto" in esperas and rivales.retirar(jugador.nodo, id):
        return {"cancelado": "reto"}
    if "espectar" in esperas and espectadores.dejar(jugador.nodo, id):
        return {"cancelado": "espectar"}
    if que is not None:
        raise ErrorDeJuego("nada_que_cancelar", "Eso ya no está en marcha. Mira: estado")
    raise ErrorDeJuego(
        "nada_que_cancelar", "No estás buscando rival, retando ni espectando. Mira: estado"
    )


def _oferta(jugador: ConexionDeJugador, orden: str, cual: str | None) -> int | str:
    """A trade's id, or a challenger's name. A trade is never implied: it cannot be undone."""
    retadores = rivales.retadores_de(jugador.entrenador_id)
    if cual is None:
        if len(retadores) != 1:
            raise ErrorDeJuego(
                "argumentos_invalidos",
                f"Di cuál: {orden} <id> para un intercambio, o {orden} <usuario> para un reto.",
            )
        return retadores[0]
    id = numero(cual)
    return cual if id is None or plegar(cual) in retadores else id
