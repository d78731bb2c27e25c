"""Views under the classic rules, which hide the rival's bench and moves."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.dano import dano, efectividad
from batallas.motor.estado import LADOS, Estado, Instantanea
from batallas.presentacion.comun import Fijar, PresentadorBase, mas_veloz, tal_cual
from nucleo.mensajes.batalla import EnBanca, LadoPublico, Opcion, Vista
from nucleo.mensajes.mirar import VistaPublica
from nucleo.mensajes.pokemon import DatosDePokemon


class _Cruce(NamedTuple):
    """The part of a view that lasts while the same two face each other."""

    acciones: list[str]
    opciones: list[Opcion]
    mas_veloz: str | None
    banca: list[EnBanca]


class Presentador(PresentadorBase[Estado]):
    __slots__ = ("_cruces", "_fichas")

    def __init__(
        self, instantanea: Instantanea, jugadores: Sequence[str], fijar: Fijar = tal_cual
    ) -> None:
        super().__init__(instantanea, jugadores, fijar)
        self._fichas = [[pokemon.datos() for pokemon in equipo] for equipo in instantanea.equipos]
        for ficha in chain(*self._fichas):
            ficha["movimientos"] = fijar(ficha["movimientos"])
        self._cruces: dict[tuple[int, tuple[int, int], int], _Cruce] = {}

    def vista(self, estado: Estado, lado: int) -> Vista:
        """All of their own team, and the rival's public side."""
        equipo: list[DatosDePokemon] = [
            {**ficha, "salud_actual": salud}
            for ficha, salud in zip(self._fichas[lado], estado.salud[lado], strict=True)
        ]
        # Nobody heals under these rules, so how many have fainted tells which.
        clave = lado, estado.activos, estado.salud[lado].count(0)
        if clave not in self._cruces:
            self._cruces[clave] = self._cruce(estado, lado)
        cruce = self._cruces[clave]
        return {
            "turno": estado.turno,
            "variante": self.variante,
            "fase": "accion",
            "propio": {
                "usuario": self.jugadores[lado],
                "activo": equipo[estado.activos[lado]],
                "equipo": equipo,
            },
            "rival": self._lado_publico(estado, 1 - lado),
            "acciones": cruce.acciones,
            "opciones": cruce.opciones,
            "mas_veloz": cruce.mas_veloz,
            "banca": cruce.banca,
        }

    def vista_publica(self, estado: Estado) -> VistaPublica:
        return {
            "turno": estado.turno,
            "variante": self.variante,
            "fase": "accion",
            "lados": [self._lado_publico(estado, lado) for lado in LADOS],
        }

    def _lado_publico(self, estado: Estado, lado: int) -> LadoPublico:
        salud = estado.salud[lado]
        return {
            "usuario": self.jugadores[lado],
            "activo": self._publico(estado, lado, estado.activos[lado]),
            "restantes": len(salud) - salud.count(0),
        }

    def _cruce(self, estado: Estado, lado: int) -> _Cruce:
        """The rival's defence and speed are no secret: they follow from its species and level."""
        propio, rival = estado.activo(lado), estado.activo(1 - lado)
        opciones: list[Opcion] = []
        for movimiento in propio.movimientos:
            factor = efectividad(estado.instantanea.tabla, movimiento.tipo, rival.tipos)
            opciones.append(
                {
                    "nombre": movimiento.nombre,
                    "efectividad": factor,
                    "dano_minimo": dano(propio, rival, movimiento, factor, PORCENTAJE_MINIMO),
                    "dano_maximo": dano(propio, rival, movimiento, factor, PORCENTAJE_MAXIMO),
                    "precision": 100,
                }
            )
        veloz = mas_veloz(propio.velocidad, rival.velocidad)
        return _Cruce(
            self._lineas(estado, lado), self._fijar(opciones), veloz, self._banca(estado, lado)
        )
