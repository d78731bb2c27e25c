from duelos import campana, partidas, presentacion
from nucleo.comandos import Datos, Sesion, comando

GRUPO = "Duelos"


@comando("duelo listar", ayuda="Muestra las etapas de la campaña y los personajes.", grupo=GRUPO)
def listar(sesion: Sesion) -> Datos:
    momento = partidas.en_curso(sesion.entrenador_id)
    return {
        "etapas": [presentacion.etapa(a) for a in campana.avances(sesion.entrenador_id)],
        "personajes": presentacion.personajes(),
        "duelo": presentacion.duelo(momento) if momento else None,
    }


@comando(
    "duelo iniciar [etapa] [personaje]",
    ayuda="Empieza un duelo de 180 segundos. Sin argumentos, el de la etapa que te toca.",
    grupo=GRUPO,
    ejemplo="duelo iniciar colonia candela",
    completa=("etapa", "personaje"),
    resto=True,
)
def iniciar(sesion: Sesion, etapa: str | None = None, personaje: str | None = None) -> Datos:
    return _datos(partidas.iniciar(sesion.entrenador_id, etapa, personaje))


@comando(
    "duelo atacar <ataque>",
    ayuda="Ataca en tu duelo. Vale el nombre del ataque o su número.",
    grupo=GRUPO,
    ejemplo="duelo atacar brasa",
    completa=("ataque_de_duelo",),
    resto=True,
)
def atacar(sesion: Sesion, ataque: str) -> Datos:
    return _datos(partidas.atacar(sesion.entrenador_id, None, ataque))


@comando("duelo defender", ayuda="Reduce a la mitad el próximo golpe que recibas.", grupo=GRUPO)
def defender(sesion: Sesion) -> Datos:
    return _datos(partidas.defender(sesion.entrenador_id, None))


@comando("duelo estado", ayuda="Muestra tu duelo: vidas, ataques y reloj.", grupo=GRUPO)
def estado(sesion: Sesion) -> Datos:
    return _datos(partidas.ver(sesion.entrenador_id, None))


@comando("duelo rendirse", ayuda="Abandona tu duelo. No pierdes monedas ni avance.", grupo=GRUPO)
def rendirse(sesion: Sesion) -> Datos:
    return _datos(partidas.rendirse(sesion.entrenador_id, None))


def _datos(momento: partidas.Momento) -> Datos:
    return {**presentacion.duelo(momento), "previos": momento.previos}
