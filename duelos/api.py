from django.http import HttpRequest
from ninja import Field, Router, Schema

from duelos import campana, partidas, presentacion
from entrenadores.api import entrenador_de, escritura
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.duelos import DatosDeDuelo, DatosDeEtapa, DatosDePersonaje, MundoDeEtapa
from nucleo.nombres import una_de

router = Router(tags=["duelos"])


class Reto(Schema):
    etapa: int | str = Field(description="Su id o su clave.")
    personaje: int | str = Field(description="Su id o su clave.")
    opcional: str | None = Field(None, description="La clave de un enemigo que se podía evitar.")
    revelado: bool = Field(False, description="Un diálogo ya reveló los elementos del enemigo.")


class Jugada(Schema):
    accion: str = Field(description="atacar, defender o rendirse.")
    ataque: str | None = Field(None, description="Su nombre, para atacar.")


@router.get("/duelos/etapas")
def listar_etapas(request: HttpRequest) -> list[DatosDeEtapa]:
    """La campaña, con lo que ya superaste y lo que sigue bloqueado."""
    entrenador_id = entrenador_de(request).pk
    partidas.en_curso(entrenador_id)
    return [presentacion.etapa(avance) for avance in campana.avances(entrenador_id)]


@router.get("/duelos/etapas/{etapa}")
def ver_etapa(request: HttpRequest, etapa: str) -> MundoDeEtapa:
    """El mapa, los enemigos y los diálogos de una etapa abierta."""
    return presentacion.mundo(campana.etapa_abierta(entrenador_de(request).pk, etapa))


@router.get("/duelos/personajes")
def listar_personajes(request: HttpRequest) -> list[DatosDePersonaje]:
    """Los personajes que se pueden elegir."""
    return presentacion.personajes()


@router.get("/duelos")
def listar_duelos(request: HttpRequest) -> list[DatosDeDuelo]:
    """Tus duelos en curso: uno o ninguno."""
    momento = partidas.en_curso(entrenador_de(request).pk)
    return [presentacion.duelo(momento)] if momento else []


@router.post("/duelos")
@escritura
def iniciar_duelo(request: HttpRequest, reto: Reto) -> DatosDeDuelo:
    """Empieza un duelo, y su reloj. Si tenías otro en curso, lo pierdes."""
    return presentacion.duelo(partidas.iniciar(entrenador_de(request).pk, **reto.model_dump()))


@router.get("/duelos/{id_duelo}")
def ver_duelo(request: HttpRequest, id_duelo: str) -> DatosDeDuelo:
    """El duelo, al día con el reloj."""
    return presentacion.duelo(partidas.ver(entrenador_de(request).pk, id_duelo))


@router.post("/duelos/{id_duelo}/acciones")
@escritura
def actuar_en_duelo(request: HttpRequest, id_duelo: str, jugada: Jugada) -> DatosDeDuelo:
    """Juega tu turno. Devuelve el duelo tras la respuesta del enemigo."""
    entrenador_id = entrenador_de(request).pk
    accion = una_de("acción", jugada.accion, ("atacar", "defender", "rendirse"))
    if accion == "defender":
        momento = partidas.defender(entrenador_id, id_duelo)
    elif accion == "rendirse":
        momento = partidas.rendirse(entrenador_id, id_duelo)
    elif jugada.ataque is None:
        raise ErrorDeJuego("argumentos_invalidos", "Falta «ataque», con el nombre de uno.", 422)
    else:
        momento = partidas.atacar(entrenador_id, id_duelo, jugada.ataque)
    return presentacion.duelo(momento)
