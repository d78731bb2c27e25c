"""A battle as each audience may see it. This is the only place that decides what is hidden."""

from collections.abc import Sequence

from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.dano import dano, efectividad
from batallas.motor.estado import LADOS, Accion, Desenlace, Estado, Instantanea
from batallas.motor.sucesos import Ataque, Cambio, Debilitado, Pase, Suceso
from nucleo.mensajes.batalla import Eleccion, Final, LadoPublico, Opcion, Vista
from nucleo.mensajes.mirar import VistaPublica
from nucleo.mensajes.pokemon import DatosDePokemon, PokemonPublico
from nucleo.mensajes.sucesos import DatosDeSuceso


class Presentador:
    """Builds one battle's views. It keeps the parts that do not change from turn to turn."""

    __slots__ = ("_fichas", "_opciones", "jugadores")

    def __init__(self, instantanea: Instantanea, jugadores: Sequence[str]) -> None:
        self.jugadores = jugadores
        self._fichas = [[pokemon.datos() for pokemon in equipo] for equipo in instantanea.equipos]
        self._opciones: dict[tuple[int, tuple[int, int]], list[Opcion]] = {}

    def vista(self, estado: Estado, lado: int) -> Vista:
        """What the player on `lado` sees: all of their own team, and the rival's public side."""
        equipo: list[DatosDePokemon] = [
            {**ficha, "salud_actual": salud}
            for ficha, salud in zip(self._fichas[lado], estado.salud[lado], strict=True)
        ]
        return {
            "turno": estado.turno,
            "propio": {
                "usuario": self.jugadores[lado],
                "activo": equipo[estado.activos[lado]],
                "equipo": equipo,
            },
            "rival": self._lado_publico(estado, 1 - lado),
            "opciones": self._opciones_de(estado, lado),
        }

    def vista_publica(self, estado: Estado) -> VistaPublica:
        """What a spectator sees: no more of each side than its rival does."""
        return {"turno": estado.turno, "lados": [self._lado_publico(estado, n) for n in LADOS]}

    def sucesos(self, sucesos: Sequence[Suceso]) -> list[DatosDeSuceso]:
        return [_contar(suceso, self.jugadores[suceso.lado]) for suceso in sucesos]

    def accion(self, estado: Estado, lado: int, accion: Accion) -> Eleccion:
        """A player's own choice, for that player alone."""
        if accion.movimiento is not None:
            movimiento = estado.activo(lado).movimientos[accion.movimiento]
            return {"accion": "ataque", "movimiento": movimiento.nombre}
        if accion.entrante is not None:
            entra = estado.instantanea.equipos[lado][accion.entrante]
            return {"accion": "cambiar", "pokemon": entra.especie, "id_pokemon": entra.id}
        return {"accion": "pasar"}

    def final(self, estado: Estado, desenlace: Desenlace) -> Final:
        """How it ended, which is public. The survivors are the winner's, and none if it is void."""
        ganador = desenlace.ganador
        sobrevivientes = []
        if ganador is not None:
            sobrevivientes = [self._publico(estado, ganador, n) for n in estado.en_pie(ganador)]
        return {
            "jugadores": list(self.jugadores),
            "ganador": None if ganador is None else self.jugadores[ganador],
            "motivo": desenlace.motivo.value,
            "turnos": estado.turno - 1,
            "sobrevivientes": sobrevivientes,
        }

    def _lado_publico(self, estado: Estado, lado: int) -> LadoPublico:
        salud = estado.salud[lado]
        return {
            "usuario": self.jugadores[lado],
            "activo": self._publico(estado, lado, estado.activos[lado]),
            "restantes": len(salud) - salud.count(0),
        }

    def _publico(self, estado: Estado, lado: int, puesto: int) -> PokemonPublico:
        ficha = self._fichas[lado][puesto]
        return {
            "especie": ficha["especie"],
            "nivel": ficha["nivel"],
            "tipos": ficha["tipos"],
            "salud_actual": estado.salud[lado][puesto],
            "salud_maxima": ficha["salud_maxima"],
        }

    def _opciones_de(self, estado: Estado, lado: int) -> list[Opcion]:
        """Each move's damage range. The rival's defence follows from its species and level."""
        clave = lado, estado.activos
        if clave not in self._opciones:
            propio, rival = estado.activo(lado), estado.activo(1 - lado)
            opciones = self._opciones[clave] = []
            for movimiento in propio.movimientos:
                factor = efectividad(estado.instantanea.tabla, movimiento.tipo, rival.tipos)
                opciones.append(
                    {
                        "nombre": movimiento.nombre,
                        "efectividad": factor,
                        "dano_minimo": dano(propio, rival, movimiento, factor, PORCENTAJE_MINIMO),
                        "dano_maximo": dano(propio, rival, movimiento, factor, PORCENTAJE_MAXIMO),
                    }
                )
        return self._opciones[clave]


def _contar(suceso: Suceso, jugador: str) -> DatosDeSuceso:
    match suceso:
        case Ataque():
            return {
                "suceso": "ataque",
                "jugador": jugador,
                "pokemon": suceso.pokemon,
                "movimiento": suceso.movimiento,
                "tipo": suceso.tipo,
                "objetivo": suceso.objetivo,
                "dano": suceso.dano,
                "efectividad": suceso.efectividad,
                "salud_actual": suceso.salud_actual,
                "salud_maxima": suceso.salud_maxima,
            }
        case Cambio():
            return {
                "suceso": "cambio",
                "jugador": jugador,
                "sale": suceso.sale,
                "entra": suceso.entra,
                "forzado": suceso.forzado,
            }
        case Debilitado():
            return {"suceso": "debilitado", "jugador": jugador, "pokemon": suceso.pokemon}
        case Pase():
            return {"suceso": "pasar", "jugador": jugador, "tiempo_agotado": suceso.tiempo_agotado}
