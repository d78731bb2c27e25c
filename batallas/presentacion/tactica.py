"""Views under the tactical rules. Teams are open, but a pick is secret until it enters."""

from collections.abc import Hashable, Sequence

from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.estado import LADOS, Fase, Instantanea, Jugada
from batallas.presentacion.comun import Fijar, PresentadorBase, mas_veloz, tal_cual, tipos_de_ataque
from batallas.tactica.dano import dano, factor_de_tipo, velocidad
from batallas.tactica.estado import (
    ALINEACIONES,
    ATAQUE,
    DEFENSA,
    SIN_ETAPAS,
    VELOCIDAD,
    Alineacion,
    Estado,
    Marcas,
)
from batallas.tactica.movimiento import por_que_fallaria
from batallas.tactica.turno import MAXIMO_DE_TURNOS
from entrenadores.reglas import TAMANO_DE_EQUIPO, Ejemplar
from nucleo.mensajes.batalla import (
    Cabecera,
    Eleccion,
    EnBanca,
    LadoPropio,
    LadoPublico,
    Opcion,
    Vista,
)
from nucleo.mensajes.mirar import VistaPublica
from nucleo.mensajes.pokemon import DatosDePokemon, Etapas

_SIN_GASTAR = Marcas().gastados
_LINEAS_DE_EQUIPO = {
    alineacion: "elegir " + ",".join(str(puesto + 1) for puesto in puestos)
    for puestos, alineacion in ALINEACIONES.items()
}


class PresentadorTactico(PresentadorBase[Estado]):
    """Each part of a view is kept under all that it depends on, and few change in one turn."""

    __slots__ = ("_bancas", "_danos", "_fichas", "_ordenes", "_prestados", "_tabla", "_ultimos")

    def __init__(
        self, instantanea: Instantanea, jugadores: Sequence[str], fijar: Fijar = tal_cual
    ) -> None:
        super().__init__(instantanea, jugadores, fijar)
        self._tabla = fijar({ataca: dict(fila) for ataca, fila in instantanea.tabla.items()})
        self._prestados = instantanea.prestados and fijar(
            [_ficha(pokemon, _SIN_GASTAR, tal_cual) for pokemon in instantanea.prestados]
        )
        self._fichas: dict[Hashable, DatosDePokemon] = {}
        self._ultimos: dict[tuple[int, int], tuple[Hashable, DatosDePokemon]] = {}
        self._ordenes: dict[Hashable, list[str]] = {}
        self._danos: dict[Hashable, list[Opcion]] = {}
        self._bancas: dict[Hashable, list[EnBanca]] = {}

    def vista(self, estado: Estado, lado: int) -> Vista:
        en_accion, en_pie = estado.fase is Fase.ACCION, tuple(map(bool, estado.salud[lado]))
        return {
            **self._cabecera(estado),
            "propio": self._lado_propio(estado, lado),
            "rival": self._lado_publico(estado, 1 - lado),
            "acciones": self._acciones(estado, lado, en_pie),
            "opciones": self._opciones(estado, lado) if en_accion else [],
            "mas_veloz": _mas_veloz(estado, lado) if en_accion else None,
            "banca": self._cruces_de_la_banca(estado, lado, en_pie),
        }

    def vista_publica(self, estado: Estado) -> VistaPublica:
        lados = [self._lado_publico(estado, lado) for lado in LADOS]
        return {**self._cabecera(estado), "lados": lados}

    def accion(self, estado: Estado, lado: int, accion: Jugada) -> Eleccion:
        if isinstance(accion, Alineacion):
            prestados = estado.instantanea.prestados
            return {"accion": "elegir", "equipo": [prestados[n].especie for n in accion.puestos]}
        return super().accion(estado, lado, accion)

    def linea(self, estado: Estado, lado: int, accion: Jugada) -> str:
        if isinstance(accion, Alineacion):
            return _LINEAS_DE_EQUIPO[accion]
        return super().linea(estado, lado, accion)

    def _amenazas(self, rival: Ejemplar) -> Sequence[str]:
        return tipos_de_ataque(rival)

    def _cabecera(self, estado: Estado) -> Cabecera:
        cabecera: Cabecera = {
            "turno": estado.turno,
            "variante": self.variante,
            "fase": estado.fase.value,
            "turnos_restantes": MAXIMO_DE_TURNOS - estado.jugados,
            "tabla": self._tabla,
        }
        if self._prestados:
            cabecera["prestados"] = self._prestados
        return cabecera

    def _lado_propio(self, estado: Estado, lado: int) -> LadoPropio:
        equipo = [self._pokemon(estado, lado, n) for n in range(len(estado.salud[lado]))]
        return {
            "usuario": self.jugadores[lado],
            "activo": equipo[estado.activos[lado]] if equipo else None,
            "puesto": estado.activos[lado] if equipo else None,
            "equipo": equipo,
            "restantes": _restantes(estado, lado),
            "protegio": estado.protegieron[lado],
        }

    def _lado_publico(self, estado: Estado, lado: int) -> LadoPublico:
        suyos = estado.instantanea.equipos[lado]
        puestos = list(range(len(suyos)))
        if self._prestados:
            # By id, because the order of the pick is as secret as the pick.
            puestos = sorted(estado.salieron[lado], key=lambda puesto: suyos[puesto].id)
        equipo = [self._pokemon(estado, lado, puesto) for puesto in puestos]
        activo = puestos.index(estado.activos[lado]) if puestos else None
        return {
            "usuario": self.jugadores[lado],
            "activo": None if activo is None else equipo[activo],
            "puesto": activo,
            "equipo": equipo,
            "restantes": _restantes(estado, lado),
            "protegio": estado.protegieron[lado],
        }

    def _pokemon(self, estado: Estado, lado: int, puesto: int) -> DatosDePokemon:
        marcas, salud = estado.marcas[lado][puesto], estado.salud[lado][puesto]
        etapas = estado.etapas[lado] if puesto == estado.activos[lado] else SIN_ETAPAS
        ultimo = self._ultimos.get((lado, puesto))
        if ultimo and ultimo[0] == (marcas, salud, etapas):
            return ultimo[1]
        if (clave := (lado, puesto, marcas.gastados)) not in self._fichas:
            ejemplar = estado.instantanea.equipos[lado][puesto]
            self._fichas[clave] = _ficha(ejemplar, marcas.gastados, self._fijar)
        pokemon: DatosDePokemon = {
            **self._fichas[clave],
            "salud_actual": salud,
            "condicion": marcas.condicion,
            "dormido": marcas.dormido,
            "etapas": _etapas(etapas),
        }
        self._ultimos[lado, puesto] = (marcas, salud, etapas), self._fijar(pokemon)
        return self._ultimos[lado, puesto][1]

    def _acciones(self, estado: Estado, lado: int, en_pie: tuple[bool, ...]) -> list[str]:
        if estado.fase is Fase.EQUIPO:
            return list(_LINEAS_DE_EQUIPO.values())
        activo = estado.activos[lado]
        clave = (
            lado,
            estado.fase is Fase.ACCION,
            activo,
            en_pie,
            estado.marcas[lado][activo].gastados,
        )
        if clave not in self._ordenes:
            self._ordenes[clave] = self._lineas(estado, lado)
        return self._ordenes[clave]

    def _opciones(self, estado: Estado, lado: int) -> list[Opcion]:
        quemado = estado.condicion(lado) == "quemadura"
        ajustes = estado.etapas[lado][ATAQUE], estado.etapas[1 - lado][DEFENSA], quemado
        if (clave := (lado, estado.activos, ajustes)) not in self._danos:
            self._danos[clave] = _danos(estado, lado, ajustes)
        return [
            opcion
            if opcion["dano_maximo"]
            else {**opcion, "fallaria": por_que_fallaria(estado, lado, cual)}
            for cual, opcion in enumerate(self._danos[clave])
        ]

    def _cruces_de_la_banca(
        self, estado: Estado, lado: int, en_pie: tuple[bool, ...]
    ) -> list[EnBanca]:
        if not (en_pie and estado.salud[1 - lado][estado.activos[1 - lado]]):
            return []
        if (clave := (lado, estado.activos, en_pie)) not in self._bancas:
            self._bancas[clave] = self._banca(estado, lado)
        return self._bancas[clave]


def _ficha(pokemon: Ejemplar, gastados: tuple[int, ...], fijar: Fijar) -> DatosDePokemon:
    movimientos = [
        {**m.datos_tacticos(), "usos_restantes": None if m.usos is None else m.usos - usados}
        for m, usados in zip(pokemon.movimientos, gastados, strict=False)
    ]
    return {
        **pokemon.datos(),
        "movimientos": fijar(movimientos),
        "condicion": None,
        "dormido": 0,
        "etapas": _etapas(SIN_ETAPAS),
    }


def _etapas(etapas: tuple[int, ...]) -> Etapas:
    return {"ataque": etapas[ATAQUE], "defensa": etapas[DEFENSA], "velocidad": etapas[VELOCIDAD]}


def _restantes(estado: Estado, lado: int) -> int:
    return TAMANO_DE_EQUIPO if estado.fase is Fase.EQUIPO else len(estado.en_pie(lado))


def _danos(estado: Estado, lado: int, ajustes: tuple[int, int, bool]) -> list[Opcion]:
    propio, rival = estado.activo(lado), estado.activo(1 - lado)
    opciones: list[Opcion] = []
    for movimiento in propio.movimientos:
        factor = factor_de_tipo(estado.instantanea.tabla, movimiento, rival)
        opciones.append(
            {
                "nombre": movimiento.nombre,
                "efectividad": factor,
                "dano_minimo": dano(propio, rival, movimiento, factor, PORCENTAJE_MINIMO, *ajustes),
                "dano_maximo": dano(propio, rival, movimiento, factor, PORCENTAJE_MAXIMO, *ajustes),
                "precision": movimiento.precision,
                "fallaria": None,
            }
        )
    return opciones


def _mas_veloz(estado: Estado, lado: int) -> str | None:
    propia, ajena = (
        velocidad(estado.activo(n), estado.etapas[n][VELOCIDAD], estado.condicion(n))
        for n in (lado, 1 - lado)
    )
    return mas_veloz(propia, ajena)
