"""Resolving a tactical decision: a pick, an action or a replacement."""

from dataclasses import replace

from batallas.motor.estado import LADOS, NULA, Accion, Desenlace, Fase, Motivo
from batallas.motor.sucesos import Pase
from batallas.motor.turno import MAXIMO_EN_BLANCO
from batallas.tactica.azar import Azar
from batallas.tactica.campo import Campo
from batallas.tactica.dano import velocidad
from batallas.tactica.estado import VELOCIDAD, Alineacion, Eleccion, Estado
from batallas.tactica.movimiento import puede_actuar, usar
from batallas.tactica.sucesos import Entrada, Limite, Suceso
from entrenadores.reglas import TAMANO_DE_EQUIPO

MAXIMO_DE_TURNOS = 100
# The part of its maximum health that a status takes each turn: 16 is a sixteenth.
DESGASTE = {"quemadura": 16, "veneno": 8}


def resolver_turno(
    estado: Estado, acciones: tuple[Eleccion, Eleccion], azar: Azar
) -> tuple[Estado, list[Suceso]]:
    """Both choices must be legal, or `TIEMPO_AGOTADO`, or `ESPERAR` for a side that has none."""
    uno, otro = acciones
    if estado.fase is Fase.EQUIPO or not (isinstance(uno, Accion) and isinstance(otro, Accion)):
        return _alinear(estado, acciones)
    campo = Campo(estado)
    if estado.fase is Fase.RELEVO:
        _relevar(campo, (uno, otro))
        return _cerrar(estado, campo, estado.jugados, estado.turnos_en_blanco), campo.sucesos
    _actuar(estado, campo, (uno, otro), azar)
    en_blanco = estado.turnos_en_blanco + 1 if uno is otro is Accion.TIEMPO_AGOTADO else 0
    return _cerrar(estado, campo, estado.jugados + 1, en_blanco), campo.sucesos


def _alinear(estado: Estado, acciones: tuple[Eleccion, Eleccion]) -> tuple[Estado, list[Suceso]]:
    prestados = estado.instantanea.prestados
    uno, otro = (
        tuple(prestados[puesto] for puesto in eleccion.puestos)
        if isinstance(eleccion, Alineacion)
        else prestados[:TAMANO_DE_EQUIPO]
        for eleccion in acciones
    )
    alineados = Estado.inicial(replace(estado.instantanea, equipos=(uno, otro)), estado.turno + 1)
    return alineados, [Entrada(0, uno[0].especie), Entrada(1, otro[0].especie)]


def _relevar(campo: Campo, acciones: tuple[Accion, Accion]) -> None:
    for lado in LADOS:
        if not campo.vida(lado):
            entrante = acciones[lado].entrante
            if entrante is None:
                entrante = next(n for n, salud in enumerate(campo.salud[lado]) if salud)
            campo.cambiar(lado, entrante, forzado=True)


def _actuar(estado: Estado, campo: Campo, acciones: tuple[Accion, Accion], azar: Azar) -> None:
    """Switches, then moves by priority and speed, then the cost of burn and poison."""
    prioridades = [0, 0]
    for lado in LADOS:
        accion = acciones[lado]
        if accion.movimiento is not None:
            prioridades[lado] = campo.pokemon[lado].movimientos[accion.movimiento].prioridad
        elif accion.entrante is not None:
            campo.cambiar(lado, accion.entrante, forzado=False)
        else:
            campo.sucesos.append(Pase(lado, accion is Accion.TIEMPO_AGOTADO))
    ventaja = _velocidad(campo, 0) - _velocidad(campo, 1)
    for lado in _orden(prioridades[0] - prioridades[1] or ventaja, azar):
        cual, dados = acciones[lado].movimiento, azar.dados[lado]
        if cual is not None and campo.vida(lado) and puede_actuar(campo, lado, dados):
            usar(campo, estado.instantanea.tabla, lado, cual, dados)
            if campo.decidido():
                return
    for lado in _orden(ventaja, azar):
        condicion = campo.marca(lado).condicion
        if condicion in DESGASTE and not campo.decidido():
            coste = max(1, campo.pokemon[lado].salud_maxima // DESGASTE[condicion])
            campo.hubo_dano = True
            campo.sumar_salud(lado, -coste, condicion)


def _velocidad(campo: Campo, lado: int) -> int:
    etapa = campo.etapas[lado][VELOCIDAD]
    return velocidad(campo.pokemon[lado], etapa, campo.marca(lado).condicion)


def _orden(ventaja: int, azar: Azar) -> tuple[int, int]:
    primero = azar.desempate if ventaja == 0 else 0 if ventaja > 0 else 1
    return primero, 1 - primero


def _cerrar(antes: Estado, campo: Campo, jugados: int, en_blanco: int) -> Estado:
    desenlace = None
    if campo.decidido():
        # If nobody is left on either side, the one that fell last wins.
        ganador = next((n for n in LADOS if any(campo.salud[n])), campo.ultimo_en_caer)
        desenlace = Desenlace(Motivo.VICTORIA, ganador)
    elif en_blanco >= MAXIMO_EN_BLANCO:
        desenlace = NULA
    elif jugados >= MAXIMO_DE_TURNOS:
        desenlace = _por_salud(campo)
    return Estado(
        antes.instantanea,
        antes.turno + 1,
        Fase.ACCION if desenlace or campo.ultimo_en_caer is None else Fase.RELEVO,
        (tuple(campo.salud[0]), tuple(campo.salud[1])),
        (campo.marcas[0], campo.marcas[1]),
        (campo.activos[0], campo.activos[1]),
        (campo.etapas[0], campo.etapas[1]),
        _quienes_protegieron(antes, campo),
        (campo.salieron[0], campo.salieron[1]),
        jugados,
        campo.hubo_dano,
        en_blanco,
        desenlace,
    )


def _quienes_protegieron(antes: Estado, campo: Campo) -> tuple[bool, bool]:
    """A rival's replacement in between does not make protection ready again."""
    uno, otro = antes.protegieron if antes.fase is Fase.RELEVO else campo.protegieron
    return uno and campo.vida(0) > 0, otro and campo.vida(1) > 0


def _por_salud(campo: Campo) -> Desenlace:
    uno, otro = (
        Limite(lado, sum(campo.salud[lado]), sum(p.salud_maxima for p in campo.equipos[lado]))
        for lado in LADOS
    )
    campo.sucesos += [uno, otro]
    ventaja = uno.salud_actual * otro.salud_maxima - otro.salud_actual * uno.salud_maxima
    return Desenlace(Motivo.VICTORIA, 0 if ventaja > 0 else 1) if ventaja else NULA
