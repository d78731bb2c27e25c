"""Views under the tactical rules. Teams are open, but a pick is secret until it enters."""

from collections.abc import Sequence

from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.estado import LADOS, Fase, Instantanea, Jugada
from batallas.presentacion.comun import PresentadorBase, mas_veloz, tipos_de_ataque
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
from nucleo.mensajes.batalla import Cabecera, Eleccion, LadoPropio, LadoPublico, Opcion, Vista
from nucleo.mensajes.mirar import VistaPublica
from nucleo.mensajes.pokemon import DatosDePokemon, Etapas

_LINEAS_DE_EQUIPO = {
    alineacion: "elegir " + ",".join(str(puesto + 1) for puesto in puestos)
    for puestos, alineacion in ALINEACIONES.items()
}


class PresentadorTactico(PresentadorBase[Estado]):
    __slots__ = ("_fichas", "_prestados", "_tabla")

    def __init__(self, instantanea: Instantanea, jugadores: Sequence[str]) -> None:
        super().__init__(instantanea, jugadores)
        self._fichas: dict[tuple[int, int, Marcas], DatosDePokemon] = {}
        self._tabla = {ataca: dict(fila) for ataca, fila in instantanea.tabla.items()}
        self._prestados = [_ficha(pokemon, Marcas()) for pokemon in instantanea.prestados]

    def vista(self, estado: Estado, lado: int) -> Vista:
        hay_rival = estado.activos[1 - lado] in estado.en_pie(1 - lado)
        en_accion = estado.fase is Fase.ACCION
        return {
            **self._cabecera(estado),
            "propio": self._lado_propio(estado, lado),
            "rival": self._lado_publico(estado, 1 - lado),
            "acciones": self._lineas(estado, lado),
            "opciones": _opciones(estado, lado) if en_accion else [],
            "mas_veloz": _mas_veloz(estado, lado) if en_accion else None,
            "banca": self._banca(estado, lado) if hay_rival else [],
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
        clave = lado, puesto, estado.marcas[lado][puesto]
        if clave not in self._fichas:
            self._fichas[clave] = _ficha(estado.instantanea.equipos[lado][puesto], clave[2])
        pokemon: DatosDePokemon = {
            **self._fichas[clave],
            "salud_actual": estado.salud[lado][puesto],
        }
        if puesto == estado.activos[lado]:
            pokemon["etapas"] = _etapas(estado.etapas[lado])
        return pokemon


def _ficha(pokemon: Ejemplar, marcas: Marcas) -> DatosDePokemon:
    return {
        **pokemon.datos(),
        "movimientos": [
            {**m.datos_tacticos(), "usos_restantes": None if m.usos is None else m.usos - gastados}
            for m, gastados in zip(pokemon.movimientos, marcas.gastados, strict=False)
        ],
        "condicion": marcas.condicion,
        "dormido": marcas.dormido,
        "etapas": _etapas(SIN_ETAPAS),
    }


def _etapas(etapas: tuple[int, ...]) -> Etapas:
    return {"ataque": etapas[ATAQUE], "defensa": etapas[DEFENSA], "velocidad": etapas[VELOCIDAD]}


def _restantes(estado: Estado, lado: int) -> int:
    return TAMANO_DE_EQUIPO if estado.fase is Fase.EQUIPO else len(estado.en_pie(lado))


def _opciones(estado: Estado, lado: int) -> list[Opcion]:
    """Worked out each turn, since stages and burns change them."""
    propio, rival = estado.activo(lado), estado.activo(1 - lado)
    quemado = estado.condicion(lado) == "quemadura"
    ajustes = estado.etapas[lado][ATAQUE], estado.etapas[1 - lado][DEFENSA], quemado
    opciones: list[Opcion] = []
    for cual, movimiento in enumerate(propio.movimientos):
        factor = factor_de_tipo(estado.instantanea.tabla, movimiento, rival)
        hace_dano = movimiento.poder and factor
        opciones.append(
            {
                "nombre": movimiento.nombre,
                "efectividad": factor,
                "dano_minimo": dano(propio, rival, movimiento, factor, PORCENTAJE_MINIMO, *ajustes),
                "dano_maximo": dano(propio, rival, movimiento, factor, PORCENTAJE_MAXIMO, *ajustes),
                "precision": movimiento.precision,
                "fallaria": None if hace_dano else por_que_fallaria(estado, lado, cual),
            }
        )
    return opciones


def _mas_veloz(estado: Estado, lado: int) -> str | None:
    propia, ajena = (
        velocidad(estado.activo(n), estado.etapas[n][VELOCIDAD], estado.condicion(n))
        for n in (lado, 1 - lado)
    )
    return mas_veloz(propia, ajena)
