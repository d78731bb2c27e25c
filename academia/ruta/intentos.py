"""Attempts at the route. Call the writes in a transaction that holds the trainer's lock."""

from collections.abc import Sequence
from datetime import date

from academia.dia import hoy
from academia.models.ruta import IntentoDeRuta
from academia.ruta import avance, tabla
from academia.ruta.avance import MONEDAS_POR_ETAPA, VIDAS, Avance
from academia.ruta.trazado import DIFICULTADES, ETAPAS, Trazado
from batallas import propositos
from batallas.motor.estado import Desenlace, Posicion
from batallas.motor.premios import Premio
from batallas.motor.relojes import Ritmo
from batallas.partida import arranque
from batallas.partida.arranque import TIEMPO_DE_PRACTICA, Contendiente
from batallas.senales import antes_de_una_que_cede
from batallas.variantes import TACTICA
from entrenadores import hechos
from entrenadores.models import Pokemon
from nodos.local import NodoLocal
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.ruta import EtapaIniciada, MarcaDeRuta


def _premio(estado: Posicion, desenlace: Desenlace, lado: int, ataco: bool) -> Premio:
    return Premio(MONEDAS_POR_ETAPA if desenlace.ganador == lado else 0)


PROPOSITO = propositos.registrar(
    propositos.Proposito(
        "ruta",
        "Ruta del día",
        _premio,
        sin_premio="Esta derrota te cuesta una vida de la ruta.",
        presta=True,
        cede=True,
        sin_revancha="Tu última batalla fue de la ruta, que no da revancha. Mira cómo vas: ruta",
    )
)


def de(entrenador_id: int, dia: date) -> IntentoDeRuta | None:
    return IntentoDeRuta.objects.filter(entrenador=entrenador_id, dia=dia).first()


def avance_de(intento: IntentoDeRuta) -> Avance:
    return Avance(tuple(intento.equipo), intento.etapas, intento.vidas, intento.puede_cambiar)


def marca(dia: date, intento: IntentoDeRuta | None) -> MarcaDeRuta:
    estado = "sin_empezar"
    if intento:
        estado = "terminada" if avance_de(intento).terminado else "en_curso"
    return {
        "dia": dia.isoformat(),
        "estado": estado,
        "etapa": intento.etapas if intento else 0,
        "etapas": ETAPAS,
        "vidas": intento.vidas if intento else VIDAS,
    }


def de_hoy(entrenador_id: int) -> MarcaDeRuta:
    """One query, for a first screen."""
    dia = hoy()
    return marca(dia, de(entrenador_id, dia))


def coleccion(entrenador_id: int) -> set[str]:
    suyos = Pokemon.objects.filter(entrenador=entrenador_id)
    return set(suyos.values_list("especie__nombre", flat=True).distinct())


def empezar(entrenador_id: int, trazado: Trazado, escritos: Sequence[str]) -> None:
    if de(entrenador_id, trazado.dia):
        raise ErrorDeJuego(
            "ruta_empezada", "Hay un solo intento al día, y ya empezaste el de hoy. Mira: ruta", 409
        )
    inicial = avance.empezar(trazado, coleccion(entrenador_id), escritos)
    guardar(IntentoDeRuta(entrenador_id=entrenador_id, dia=trazado.dia), inicial)
    tabla.sumar_la_semana(entrenador_id, trazado.dia)


def cambiar(entrenador_id: int, trazado: Trazado, mio: str, suyo: str) -> None:
    intento = _abierto(entrenador_id, trazado.dia)
    guardar(intento, avance_de(intento).para(trazado).cambiar(trazado, mio, suyo))


def seguir(
    nodo: NodoLocal, entrenador_id: int, usuario: str, trazado: Trazado, primero: str | None
) -> EtapaIniciada:
    arranque.exigir_libre(entrenador_id)
    intento = _abierto(entrenador_id, trazado.dia)
    antes_de_una_que_cede.send(None, entrenador_id=entrenador_id)
    actual = avance_de(intento).para(trazado).combatir(primero)
    dificultad = DIFICULTADES[actual.etapa]
    inicio = arranque.arrancar(
        nodo,
        Contendiente(entrenador_id, usuario, trazado.ejemplares(actual.equipo)),
        Contendiente.bot(dificultad, trazado.ejemplares(trazado.rivales[actual.etapa])),
        Ritmo(TIEMPO_DE_PRACTICA),
        dificultad,
        proposito=PROPOSITO.nombre,
        variante=TACTICA,
        fichas=trazado.catalogo,
    )
    intento.batalla_id = inicio["id_batalla"]
    guardar(intento, actual)
    return {
        **inicio,
        "etapa": actual.etapa,
        "etapas": ETAPAS,
        "vidas": actual.vidas,
        "dificultad": dificultad,
    }


def anotar_el_resultado(batalla_id: int, desenlace: Desenlace) -> None:
    """In the battle's settlement, which pays the stage. It counts for the day that it began."""
    intento = IntentoDeRuta.objects.filter(batalla=batalla_id).first()
    if intento is None:  # Its trainer was deleted meanwhile.
        return
    actual, intento.batalla_id = avance_de(intento), None
    if desenlace.ganador is None:
        guardar(intento, actual)
        return
    guardar(intento, actual.ganar() if desenlace.ganador == 0 else actual.perder())
    if desenlace.ganador == 0:
        tabla.sumar_la_semana(intento.entrenador_id, intento.dia)
    hechos.anotar(intento.entrenador_id, hechos.Ruta(intento.dia, intento.etapas))


def guardar(intento: IntentoDeRuta, actual: Avance) -> None:
    intento.equipo, intento.puede_cambiar = list(actual.equipo), actual.puede_cambiar
    intento.etapas, intento.vidas = actual.etapa, actual.vidas
    intento.save()


def _abierto(entrenador_id: int, dia: date) -> IntentoDeRuta:
    intento = de(entrenador_id, dia)
    if intento is None:
        raise ErrorDeJuego(
            "sin_ruta",
            "Cada día trae una ruta nueva, y no has empezado la de hoy. Elige tu equipo con: ruta",
            409,
        )
    if avance_de(intento).terminado:
        raise ErrorDeJuego(
            "ruta_terminada", "Tu ruta de hoy terminó. Mañana hay otra. Mira: ruta tabla", 409
        )
    return intento
