"""Resolving a turn. Live battles, recovery, replays and bots all go through here."""

from batallas.motor.azar import Azar
from batallas.motor.dano import dano, efectividad
from batallas.motor.estado import LADOS, NULA, Accion, Desenlace, Estado, Motivo
from batallas.motor.sucesos import Ataque, Cambio, Debilitado, Pase, Suceso

MAXIMO_DE_TURNOS = 300
MAXIMO_EN_BLANCO = 10
_EN_BLANCO = (Accion.TIEMPO_AGOTADO, Accion.TIEMPO_AGOTADO)


def resolver_turno(
    estado: Estado, acciones: tuple[Accion, Accion], azar: Azar
) -> tuple[Estado, list[Suceso]]:
    """Switches go first, then attacks by speed. Both choices must be legal."""
    turno = _Turno(estado)
    for lado in LADOS:
        accion = acciones[lado]
        if accion.entrante is not None:
            turno.cambiar(lado, accion.entrante, forzado=False)
        elif accion.movimiento is None:
            turno.sucesos.append(Pase(lado, accion is Accion.TIEMPO_AGOTADO))
    for lado in turno.orden(azar.desempate):
        movimiento = acciones[lado].movimiento
        if movimiento is not None and turno.atacar(lado, movimiento, azar.porcentajes[lado]):
            turno.relevar(1 - lado)
            break  # A Pokémon that faints loses its action, and so does its replacement.
    return turno.cerrar(en_blanco=acciones == _EN_BLANCO), turno.sucesos


class _Turno:
    """Scratch space for one turn, so that the states before and after stay immutable."""

    __slots__ = ("activos", "antes", "desenlace", "hubo_dano", "salieron", "salud", "sucesos")

    def __init__(self, antes: Estado) -> None:
        self.antes = antes
        self.salud = list(antes.salud)
        self.activos = list(antes.activos)
        self.salieron = list(antes.salieron)
        self.hubo_dano = antes.hubo_dano
        self.desenlace: Desenlace | None = None
        self.sucesos: list[Suceso] = []

    def orden(self, desempate: int) -> tuple[int, int]:
        equipos = self.antes.instantanea.equipos
        ventaja = equipos[0][self.activos[0]].velocidad - equipos[1][self.activos[1]].velocidad
        primero = desempate if ventaja == 0 else 0 if ventaja > 0 else 1
        return primero, 1 - primero

    def cambiar(self, lado: int, entrante: int, forzado: bool) -> None:
        equipo = self.antes.instantanea.equipos[lado]
        sale, entra = equipo[self.activos[lado]], equipo[entrante]
        self.sucesos.append(Cambio.de(lado, sale, entra, self.salud[lado][entrante], forzado))
        self.activos[lado] = entrante
        self.salieron[lado] |= {entrante}

    def atacar(self, lado: int, cual: int, porcentaje: int) -> bool:
        """True if the target fainted."""
        instantanea, rival = self.antes.instantanea, 1 - lado
        puesto = self.activos[rival]
        atacante = instantanea.equipos[lado][self.activos[lado]]
        defensor = instantanea.equipos[rival][puesto]
        movimiento = atacante.movimientos[cual]
        factor = efectividad(instantanea.tabla, movimiento.tipo, defensor.tipos)
        golpe = dano(atacante, defensor, movimiento, factor, porcentaje)
        salud = self.salud[rival]
        queda = max(0, salud[puesto] - golpe)
        self.salud[rival] = (*salud[:puesto], queda, *salud[puesto + 1 :])
        self.hubo_dano = True
        self.sucesos.append(
            Ataque(
                lado,
                atacante.especie,
                movimiento.nombre,
                movimiento.tipo,
                defensor.especie,
                golpe,
                factor,
                queda,
                defensor.salud_maxima,
            )
        )
        return queda == 0

    def relevar(self, lado: int) -> None:
        """The first healthy Pokémon in team order enters, or this side has lost."""
        caido = self.antes.instantanea.equipos[lado][self.activos[lado]]
        self.sucesos.append(Debilitado(lado, caido.especie))
        for puesto, salud in enumerate(self.salud[lado]):
            if salud > 0:
                self.cambiar(lado, puesto, forzado=True)
                return
        self.desenlace = Desenlace(Motivo.VICTORIA, ganador=1 - lado)

    def cerrar(self, en_blanco: bool) -> Estado:
        antes = self.antes
        turnos_en_blanco = antes.turnos_en_blanco + 1 if en_blanco else 0
        sin_salida = turnos_en_blanco >= MAXIMO_EN_BLANCO or antes.turno >= MAXIMO_DE_TURNOS
        return Estado(
            antes.instantanea,
            antes.turno + 1,
            (self.salud[0], self.salud[1]),
            (self.activos[0], self.activos[1]),
            (self.salieron[0], self.salieron[1]),
            self.hubo_dano,
            turnos_en_blanco,
            self.desenlace or (NULA if sin_salida else None),
        )
