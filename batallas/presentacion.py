"""A battle as each audience may see it. This is the only place that decides what is hidden."""

from collections.abc import Sequence

from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.dano import dano, efectividad
from batallas.motor.estado import LADOS, Accion, Desenlace, Estado, Instantanea
from batallas.motor.sucesos import Ataque, Cambio, Debilitado, Pase, Suceso
from nucleo.comandos import Datos

_NOMBRES_DE_SUCESO = {Ataque: "ataque", Cambio: "cambio", Debilitado: "debilitado", Pase: "pasar"}


class Presentador:
    """Builds one battle's views. It keeps the parts that do not change from turn to turn."""

    __slots__ = ("_fichas", "_opciones", "jugadores")

    def __init__(self, instantanea: Instantanea, jugadores: Sequence[str]) -> None:
        self.jugadores = jugadores
        self._fichas = [[pokemon.datos() for pokemon in equipo] for equipo in instantanea.equipos]
        self._opciones: dict[tuple[int, tuple[int, int]], list[Datos]] = {}

    def vista(self, estado: Estado, lado: int) -> Datos:
        """What the player on `lado` sees: all of their own team, and the rival's public side."""
        equipo = [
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

    def vista_publica(self, estado: Estado) -> Datos:
        """What a spectator sees: no more of each side than its rival does."""
        return {"turno": estado.turno, "lados": [self._lado_publico(estado, n) for n in LADOS]}

    def sucesos(self, sucesos: Sequence[Suceso]) -> list[Datos]:
        return [
            dict(
                zip(suceso._fields[1:], suceso[1:], strict=True),
                suceso=_NOMBRES_DE_SUCESO[type(suceso)],
                jugador=self.jugadores[suceso.lado],
            )
            for suceso in sucesos
        ]

    def accion(self, estado: Estado, lado: int, accion: Accion) -> Datos:
        """A player's own choice, for that player alone."""
        if accion.movimiento is not None:
            movimiento = estado.activo(lado).movimientos[accion.movimiento]
            return {"accion": "ataque", "movimiento": movimiento.nombre}
        if accion.entrante is not None:
            entra = estado.instantanea.equipos[lado][accion.entrante]
            return {"accion": "cambiar", "pokemon": entra.especie, "id_pokemon": entra.id}
        return {"accion": "pasar"}

    def final(self, estado: Estado, desenlace: Desenlace) -> Datos:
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

    def _lado_publico(self, estado: Estado, lado: int) -> Datos:
        salud = estado.salud[lado]
        return {
            "usuario": self.jugadores[lado],
            "activo": self._publico(estado, lado, estado.activos[lado]),
            "restantes": len(salud) - salud.count(0),
        }

    def _publico(self, estado: Estado, lado: int, puesto: int) -> Datos:
        ficha = self._fichas[lado][puesto]
        return {
            "especie": ficha["especie"],
            "nivel": ficha["nivel"],
            "tipos": ficha["tipos"],
            "salud_actual": estado.salud[lado][puesto],
            "salud_maxima": ficha["salud_maxima"],
        }

    def _opciones_de(self, estado: Estado, lado: int) -> list[Datos]:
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
