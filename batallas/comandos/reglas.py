"""Looking up the rules. None of these needs a session."""

from batallas.variantes import VARIANTES
from entrenadores import catalogo
from entrenadores.fichas import TIPOS
from nodos.conexion import ConexionDeJugador
from nucleo.comandos import comando
from nucleo.mensajes import reglas
from nucleo.nombres import una_de

GRUPO = "Batalla"


@comando(
    "variantes",
    responde=reglas.VARIANTES,
    ayuda="Explica las formas de jugar una batalla. Cada una tiene su Elo.",
    grupo=GRUPO,
    publico=True,
)
async def variantes(jugador: ConexionDeJugador) -> reglas.Variantes:
    return {"variantes": [variante.datos() for variante in VARIANTES.values()]}


@comando(
    "tipos [tipo]",
    responde=reglas.TIPOS,
    ayuda="Muestra la tabla de tipos, o contra qué es fuerte y débil un tipo.",
    grupo=GRUPO,
    ejemplo="tipos fuego",
    completa=("|".join(TIPOS),),
    lectura=True,
    publico=True,
)
def tipos(jugador: ConexionDeJugador, tipo: str | None = None) -> reglas.Tipos:
    pedido = None if tipo is None else una_de("tipo", tipo, TIPOS)
    vigente = catalogo.vigente()
    celdas = [
        (ataca, defiende)
        for ataca in TIPOS
        for defiende in TIPOS
        if pedido in (None, ataca, defiende)
    ]
    tabla: dict[str, dict[str, float]] = {}
    inmunidades: dict[str, list[str]] = {}
    for ataca, defiende in celdas:
        if (factor := vigente.tabla.get(ataca, {}).get(defiende, 1.0)) != 1:
            tabla.setdefault(ataca, {})[defiende] = factor
        if vigente.tabla_tactica.get(ataca, {}).get(defiende) == 0:
            inmunidades.setdefault(ataca, []).append(defiende)
    return {"tipo": pedido, "tipos": list(TIPOS), "tabla": tabla, "inmunidades": inmunidades}
