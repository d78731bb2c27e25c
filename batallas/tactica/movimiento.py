"""One Pokémon's action: whether it can move, whether the move lands, and what it does."""

from batallas.motor.azar import PORCENTAJE_MAXIMO
from batallas.motor.sucesos import Ataque
from batallas.tactica.azar import Dados
from batallas.tactica.campo import Campo
from batallas.tactica.dano import al_rival, dano, factor_de_tipo
from batallas.tactica.efectos import EFECTOS
from batallas.tactica.estado import ATAQUE, DEFENSA, Estado, Marcas
from batallas.tactica.sucesos import Apoyo, Despertar, Fallo, Impedido
from entrenadores.fichas import FichaDeMovimiento, TablaDeTipos

# Chances in twelve. Sleep is rolled action by action, so that no hidden counter exists: by the
# actions lost so far, these make 1, 2 and 3 equally likely.
DOCEAVOS_DE_DESPERTAR = (0, 4, 6, 12)
DOCEAVOS_DE_PARALISIS = 3
_CON_SUERTE = Dados(PORCENTAJE_MAXIMO, 0, 0, 0)


def puede_actuar(campo: Campo, lado: int, dados: Dados) -> bool:
    condicion, dormido, gastados = campo.marca(lado)
    if condicion == "sueno":
        if dados.condicion < DOCEAVOS_DE_DESPERTAR[dormido]:
            campo.marcar(lado, Marcas(None, 0, gastados))
            campo.sucesos.append(Despertar(lado, campo.pokemon[lado].especie))
            return True
        campo.marcar(lado, Marcas(condicion, dormido + 1, gastados))
    elif condicion != "paralisis" or dados.condicion >= DOCEAVOS_DE_PARALISIS:
        return True
    campo.sucesos.append(Impedido(lado, campo.pokemon[lado].especie, condicion))
    return False


def usar(campo: Campo, tabla: TablaDeTipos, lado: int, cual: int, dados: Dados) -> None:
    especie, movimiento = campo.pokemon[lado].especie, campo.pokemon[lado].movimientos[cual]
    if movimiento.usos is not None:
        condicion, dormido, gastados = campo.marca(lado)
        gastados = (*gastados[:cual], gastados[cual] + 1, *gastados[cual + 1 :])
        campo.marcar(lado, Marcas(condicion, dormido, gastados))
    factor = factor_de_tipo(tabla, movimiento, campo.pokemon[1 - lado])
    causa = _obstaculo(campo, 1 - lado, movimiento, factor, dados)
    if causa is None and movimiento.poder:
        _golpear(campo, lado, movimiento, factor, dados.porcentaje)
        _aplicar_efectos(campo, lado, movimiento, dados)
    elif causa is None:
        campo.golpe = 0
        campo.sucesos.append(Apoyo(lado, especie, movimiento.nombre, movimiento.tipo))
        if causa := _aplicar_efectos(campo, lado, movimiento, dados):
            campo.sucesos.pop()
    if causa:
        campo.sucesos.append(Fallo(lado, especie, movimiento.nombre, movimiento.tipo, causa))


def por_que_fallaria(estado: Estado, lado: int, cual: int) -> str | None:
    """The `causa` for which a move would do nothing, were it used first and with the best rolls."""
    campo = Campo(estado)
    usar(campo, estado.instantanea.tabla, lado, cual, _CON_SUERTE)
    ultimo = campo.sucesos[-1]
    return ultimo.causa if isinstance(ultimo, Fallo) else None


def _obstaculo(
    campo: Campo, rival: int, movimiento: FichaDeMovimiento, factor: float, dados: Dados
) -> str | None:
    if al_rival(movimiento):
        if not campo.vida(rival):
            return "sin_objetivo"
        if campo.protegidos[rival]:
            return "protegido"
        if not factor:
            return "inmune"
    return "precision" if dados.precision >= movimiento.precision else None


def _golpear(
    campo: Campo, lado: int, movimiento: FichaDeMovimiento, factor: float, porcentaje: int
) -> None:
    rival = 1 - lado
    atacante, defensor, antes = campo.pokemon[lado], campo.pokemon[rival], campo.vida(rival)
    etapas = campo.etapas[lado][ATAQUE], campo.etapas[rival][DEFENSA]
    quemado = campo.marca(lado).condicion == "quemadura"
    golpe = dano(atacante, defensor, movimiento, factor, porcentaje, *etapas, quemado)
    queda = campo.salud[rival][campo.activos[rival]] = max(0, antes - golpe)
    campo.golpe, campo.hubo_dano = antes - queda, True
    campo.sucesos.append(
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
    if not queda:
        campo.debilitar(rival)


def _aplicar_efectos(
    campo: Campo, lado: int, movimiento: FichaDeMovimiento, dados: Dados
) -> str | None:
    """None if any of them worked, or else why the last did not."""
    causa: str | None = "sin_efecto"
    for efecto in movimiento.efectos:
        if dados.efecto < efecto.probabilidad and campo.vida(1 - lado if efecto.al_rival else lado):
            resultado = EFECTOS[efecto.clase](campo, lado, efecto)
            causa = causa and resultado
    return causa
