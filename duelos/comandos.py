from duelos import campana, partidas, presentacion
from nucleo.comandos import Sesion, comando
from nucleo.mensajes import duelos as mensajes
from nucleo.mensajes.duelos import Campana, JugadaDeDuelo
from nucleo.mensajes.firma import Pregunta
from nucleo.nombres import una_de

GRUPO = "Duelos"


@comando(
    "duelo listar",
    responde=mensajes.LISTAR,
    ayuda="Muestra las etapas de la campaña y los personajes.",
    grupo=GRUPO,
    lento=True,
)
def listar(sesion: Sesion) -> Campana:
    momento = partidas.en_curso(sesion.entrenador_id)
    return {
        "etapas": [presentacion.etapa(a) for a in campana.avances(sesion.entrenador_id)],
        "personajes": presentacion.personajes(),
        "duelo": presentacion.duelo(momento) if momento else None,
    }


@comando(
    "duelo iniciar [etapa] [personaje] [preguntar=no]",
    responde=mensajes.INICIAR,
    ayuda="Empieza un duelo de 180 segundos. Sin argumentos, el de la etapa que te toca.",
    grupo=GRUPO,
    ejemplo="duelo iniciar colonia candela",
    completa=("etapa", "personaje"),
    resto=True,
)
def iniciar(
    sesion: Sesion, etapa: str | None = None, personaje: str | None = None, *, preguntar: str = "no"
) -> JugadaDeDuelo | Pregunta:
    pregunta = una_de("preguntar", preguntar, ("si", "no")) == "si"
    if pregunta and (abierto := partidas.en_curso(sesion.entrenador_id)):
        elegida = campana.etapa_abierta(sesion.entrenador_id, etapa).etapa
        elegido = campana.personaje(personaje, abierto.partida.personaje)
        return {
            "pregunta": f"Tienes un duelo en curso en {abierto.partida.nombre_de_etapa}. "
            "¿Lo pierdes y empiezas otro?",
            "si": f"duelo iniciar {elegida.pk} {elegido.pk} preguntar=no",
        }
    return _datos(partidas.iniciar(sesion.entrenador_id, etapa, personaje))


@comando(
    "duelo atacar <ataque>",
    responde=mensajes.ATACAR,
    ayuda="Ataca en tu duelo. Vale el nombre del ataque o su número.",
    grupo=GRUPO,
    ejemplo="duelo atacar brasa",
    completa=("ataque_de_duelo",),
    resto=True,
)
def atacar(sesion: Sesion, ataque: str) -> JugadaDeDuelo:
    return _datos(partidas.atacar(sesion.entrenador_id, None, ataque))


@comando(
    "duelo defender",
    responde=mensajes.DEFENDER,
    ayuda="Reduce a la mitad el próximo golpe que recibas.",
    grupo=GRUPO,
)
def defender(sesion: Sesion) -> JugadaDeDuelo:
    return _datos(partidas.defender(sesion.entrenador_id, None))


@comando(
    "duelo estado",
    responde=mensajes.ESTADO,
    ayuda="Muestra tu duelo: vidas, ataques y reloj.",
    grupo=GRUPO,
)
def estado(sesion: Sesion) -> JugadaDeDuelo:
    return _datos(partidas.ver(sesion.entrenador_id, None))


@comando(
    "duelo rendirse",
    responde=mensajes.RENDIRSE,
    ayuda="Abandona tu duelo. No pierdes monedas ni avance.",
    grupo=GRUPO,
)
def rendirse(sesion: Sesion) -> JugadaDeDuelo:
    return _datos(partidas.rendirse(sesion.entrenador_id, None))


def _datos(momento: partidas.Momento) -> JugadaDeDuelo:
    return {**presentacion.duelo(momento), "previos": momento.previos}
