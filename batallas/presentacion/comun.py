"""What the views of every ruleset have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, get_args

from batallas.motor.dano import efectividad
from batallas.motor.estado import Accion, Desenlace, Instantanea, Jugada, Motivo, Posicion
from batallas.motor.limite import parte_de_salud
from batallas.motor.sucesos import Pase
from batallas.tactica.sucesos import Suceso
from entrenadores.reglas import Ejemplar
from nucleo.mensajes.batalla import Eleccion, EnBanca, Final, Vista
from nucleo.mensajes.mirar import VistaPublica
from nucleo.mensajes.pokemon import PokemonPublico
from nucleo.mensajes.sucesos import DatosDeSuceso

_E = TypeVar("_E", bound=Posicion)
_T = TypeVar("_T")
# What a presenter passes a part through before it keeps it for later views.
Fijar = Callable[[Any], Any]
_NOMBRES = {clase: clase.__name__.lower() for clase in get_args(Suceso)} | {Pase: "pasar"}


def tal_cual(parte: _T) -> _T:
    return parte


class PresentadorBase(ABC, Generic[_E]):
    """Builds one battle's views. They share the parts that do not change, so do not edit one."""

    __slots__ = ("_fijar", "jugadores", "variante")

    def __init__(
        self, instantanea: Instantanea, jugadores: Sequence[str], fijar: Fijar = tal_cual
    ) -> None:
        self._fijar = fijar
        self.jugadores = jugadores
        self.variante = instantanea.variante

    @abstractmethod
    def vista(self, estado: _E, lado: int) -> Vista:
        """What the player on `lado` sees."""

    @abstractmethod
    def vista_publica(self, estado: _E) -> VistaPublica:
        """What a spectator sees: no more of each side than its rival does."""

    def sucesos(self, sucesos: Sequence[Suceso]) -> list[DatosDeSuceso]:
        """Each has the name and the fields of its tuple, with `jugador` for `lado`."""
        contados: list[Any] = []
        for suceso in sucesos:
            contado = dict(zip(suceso._fields, suceso, strict=False), suceso=_NOMBRES[type(suceso)])
            contado["jugador"] = self.jugadores[suceso.lado]
            del contado["lado"]
            contados.append(contado)
        return contados

    def accion(self, estado: _E, lado: int, accion: Jugada) -> Eleccion:
        """A player's own choice, for that player alone."""
        if isinstance(accion, Accion) and accion.movimiento is not None:
            movimiento = estado.activo(lado).movimientos[accion.movimiento]
            return {"accion": "ataque", "movimiento": movimiento.nombre}
        if isinstance(accion, Accion) and accion.entrante is not None:
            entra = estado.instantanea.equipos[lado][accion.entrante]
            return {"accion": "cambiar", "pokemon": entra.especie, "id_pokemon": entra.id}
        return {"accion": "pasar"}

    def linea(self, estado: _E, lado: int, accion: Jugada) -> str:
        """What a player types to make this choice."""
        if isinstance(accion, Accion) and accion.movimiento is not None:
            return f"ataque {estado.activo(lado).movimientos[accion.movimiento].nombre}"
        if isinstance(accion, Accion) and accion.entrante is not None:
            id = estado.instantanea.equipos[lado][accion.entrante].id
            # A bot's Pokémon have no id.
            return f"cambiar #{id}" if id else f"cambiar {accion.entrante + 1}"
        return "pasar"

    def final(self, estado: _E, desenlace: Desenlace) -> Final:
        """How it ended, which is public. The survivors are the winner's, and none if it is void."""
        ganador = desenlace.ganador
        sobrevivientes = []
        if ganador is not None:
            sobrevivientes = [self._publico(estado, ganador, n) for n in estado.en_pie(ganador)]
        final: Final = {
            "jugadores": list(self.jugadores),
            "ganador": None if ganador is None else self.jugadores[ganador],
            "motivo": desenlace.motivo.value,
            "turnos": estado.turno - 1,
            "sobrevivientes": sobrevivientes,
            "variante": self.variante,
        }
        if desenlace.motivo is Motivo.TIEMPO:
            iguales = parte_de_salud(estado, 0) == parte_de_salud(estado, 1)
            final["por"] = "reserva" if iguales else "salud"
        return final

    def _publico(self, estado: _E, lado: int, puesto: int) -> PokemonPublico:
        pokemon = estado.instantanea.equipos[lado][puesto]
        return {
            "especie": pokemon.especie,
            "nivel": pokemon.nivel,
            "tipos": list(pokemon.tipos),
            "salud_actual": estado.salud[lado][puesto],
            "salud_maxima": pokemon.salud_maxima,
        }

    def _lineas(self, estado: _E, lado: int) -> list[str]:
        return [self.linea(estado, lado, accion) for accion in estado.acciones(lado)]

    def _banca(self, estado: _E, lado: int) -> list[EnBanca]:
        """How each one that could enter matches the rival."""
        tabla, rival = estado.instantanea.tabla, estado.activo(1 - lado)
        amenazas = self._amenazas(rival)
        banca: list[EnBanca] = []
        for puesto in estado.en_pie(lado):
            if puesto != estado.activos[lado]:
                pokemon = estado.instantanea.equipos[lado][puesto]
                ataques = tipos_de_ataque(pokemon)
                inflige = max((efectividad(tabla, t, rival.tipos) for t in ataques), default=0.0)
                recibe = max((efectividad(tabla, t, pokemon.tipos) for t in amenazas), default=0.0)
                banca.append(
                    EnBanca(id=pokemon.id, especie=pokemon.especie, inflige=inflige, recibe=recibe)
                )
        return banca

    def _amenazas(self, rival: Ejemplar) -> Sequence[str]:
        """The types that it is known to attack with: its own, while its moves are secret."""
        return rival.tipos


def tipos_de_ataque(pokemon: Ejemplar) -> list[str]:
    return [movimiento.tipo for movimiento in pokemon.movimientos if movimiento.poder]


def mas_veloz(propia: int, ajena: int) -> str | None:
    return None if propia == ajena else "propio" if propia > ajena else "rival"
