"""The exercises of docs/bots.md, as the workshop states them and as a marking scores them. Pure.

Text between backticks is code. Each goal is a little under what the exercise's solution wins.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Nivel(NamedTuple):
    numero: int
    titulo: str
    rival: str
    meta: float  # The share of wins to reach.
    enunciado: tuple[str, ...]
    pistas: tuple[str, ...]


NIVELES = (
    Nivel(
        *(1, "Al azar", "facil", 0.20),
        (
            "Tu bot es la función `elegir(vista)`. El juego la llama cada vez que te toca decidir, "
            'y ella devuelve con `return` uno de los textos de la lista `vista["acciones"]`.',
            'El que tienes responde siempre el último, que suele ser `"pasar"`, y por eso pierde. '
            "Haz que responda uno cualquiera, al azar.",
        ),
        (
            "Escribe `import random` en la primera línea.",
            "`random.choice(lista)` da un elemento cualquiera de una lista.",
        ),
    ),
    Nivel(
        *(2, "El mejor golpe", "normal", 0.38),
        (
            'Cuando `vista["fase"]` es `"accion"`, `vista["opciones"]` tiene un diccionario por '
            "cada movimiento tuyo, con su `nombre`, su `dano_minimo`, su `dano_maximo` y su "
            "`precision`.",
            "Ataca con el que haga más daño esperado: la media de los dos daños, por la precisión. "
            "En las otras fases, responde la primera acción.",
        ),
        (
            'Para atacar se responde `"ataque " + opcion["nombre"]`.',
            'Un movimiento puede quedarse sin usos. Mira que tu texto esté en `vista["acciones"]`.',
            "Recorre las opciones con un `for`, y recuerda la mejor que hayas visto.",
        ),
    ),
    Nivel(
        *(3, "Quién gana a quién", "normal", 0.62),
        (
            "Calcula cuántos golpes necesita un Pokémon para vencer a otro: la `salud_actual` del "
            "otro, dividida por el daño de su mejor movimiento. De dos, gana el duelo el que "
            "necesita menos.",
            'En la fase `"equipo"`, elige los tres de `vista["prestados"]` que mejor salgan de sus '
            'duelos con los seis. Se responde con sus `id`, así: `"elegir 4,1,6"`.',
            'En la fase `"relevo"`, saca al de `vista["propio"]["equipo"]` que siga en pie y mejor '
            'salga contra `vista["rival"]["activo"]`, así: `"cambiar #4"`. Ataca como en el '
            "nivel 2.",
        ),
        (
            "El daño de un movimiento es más o menos `0.42 * poder * precision / 100`, por el "
            "`ataque` de quien golpea y dividido por la `defensa` del otro. Si su `tipo` está en "
            "los `tipos` de quien golpea, multiplícalo por 1.5.",
            "Multiplícalo también, por cada tipo del otro, por "
            '`vista["tabla"].get(movimiento["tipo"], {}).get(tipo, 1)`.',
            "El daño puede dar 0: usa `max(1, dano)` antes de dividir.",
            "Pon nota a un duelo con `suyos / (mios + suyos)`, donde `mios` y `suyos` son los "
            "golpes que necesita cada uno. Al de menos `velocidad`, súmale antes un golpe.",
        ),
    ),
    Nivel(
        *(4, "Algo más que golpes", "normal", 0.77),
        (
            "Los `movimientos` con `poder` 0 no dañan, pero tienen `efectos`. Úsalos cuando haya "
            "tiempo de que sirvan, y nunca si puedes vencer al rival de un golpe.",
            "Cúrate por debajo de media salud, sube tu ataque si aguantas más de tres golpes, y "
            "quema, paraliza, envenena o duerme a un rival que vaya a durar.",
        ),
        (
            'Busca los efectos cuya `clase` es `"curar"`, `"condicion"`, o `"etapa_propia"` con '
            '`cual` igual a `"ataque"`.',
            'Una opción cuyo `opcion.get("fallaria")` no es `None` no haría nada.',
            'No subas más si `mio["etapas"]["ataque"]` ya es 2. No te cures si cada golpe te '
            "quita casi la mitad.",
        ),
    ),
    Nivel(
        *(5, "Ver el futuro", "normal", 0.87),
        (
            "Olvida las reglas del nivel 4. Prueba cada ataque en unas cuantas batallas "
            "imaginadas, y quédate con el que más ventaja te deje.",
            "Con `from pokebatalla.bots import imaginar, normal`, `imaginar(vista, semilla)` da "
            "una batalla de mentira, y `batalla.jugar(mia, suya)` da la del turno siguiente.",
        ),
        (
            "`normal(batalla.vista_del_rival)` es lo que respondería el rival, y "
            "`normal(batalla.vista)` te sirve a ti para los turnos que siguen.",
            "Juega varios turnos mientras `batalla.resultado` sea `None`. Después, "
            "`mia, suya = batalla.salud` dice cómo vas.",
            "Usa las mismas semillas para todos los ataques: así tienen la misma suerte.",
        ),
    ),
    Nivel(
        *(6, "Contra el difícil", "dificil", 0.50),
        ("Gana al bot difícil. Este nivel no trae solución.",),
        ("Juega como si su rival nunca fuera a cambiar de Pokémon.",),
    ),
)


def alcanzado(partes: Mapping[str, float]) -> int:
    """The highest level that those shares of wins reach, or 0. They are by rival."""
    return max((n.numero for n in NIVELES if partes.get(n.rival, 0) >= n.meta), default=0)
