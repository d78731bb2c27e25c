"""The themes of the problems, and the lessons in their order."""

from typing import NamedTuple

TEMAS = {
    "velocidad": "Velocidad",
    "prioridad": "Prioridad",
    "precision": "Precisión",
    "retroceso": "Retroceso",
    "curacion": "Curación",
    "etapas": "Ataque y defensa",
    "condiciones": "Condiciones",
    "cambios": "Cambios",
}
# The first lesson's alone: the board's largest damage figure already counts the types.
TIPOS = "tipos"
ENUNCIADO = "Solo una jugada te hace ganar casi siempre, haga lo que haga el rival. ¿Cuál es?"


class Leccion(NamedTuple):
    titulo: str
    tema: str
    idea: str


LECCIONES = {
    "tipos": Leccion(
        "Los tipos",
        TIPOS,
        "Un Pokémon se debilita cuando se queda sin salud, y ganas si debilitas a todos los del "
        "rival. Cada ataque tiene un tipo, como agua o fuego, y según el tipo del rival puede "
        "hacer el doble de daño (×2), la mitad o nada. El tablero dice cuánto daño haría cada "
        "ataque, y avisa con «KO» o «remata» si basta para debilitar.",
    ),
    "velocidad": Leccion(
        "La velocidad",
        "velocidad",
        "Los dos jugadores eligen a la vez y el Pokémon más veloz actúa primero: si debilita al "
        "otro, el otro ya no actúa. Mira en el tablero qué te haría el rival, y cuenta cuántos "
        "golpes aguantas y cuántos necesitas dar. Si pierdes por ser más lento, sube tu velocidad "
        "(«vel») o baja la suya.",
    ),
    "prioridad": Leccion(
        "La prioridad",
        "prioridad",
        "Un ataque con prioridad golpea primero, aunque tu Pokémon sea más lento: el tablero lo "
        "marca con «va primero». Suele hacer poco daño, pero es perfecto para terminar con un "
        "rival al que le queda poca salud.",
    ),
    "precision": Leccion(
        "La precisión",
        "precision",
        "Algunos movimientos pueden fallar. El porcentaje que lleva cada uno es su precisión: con "
        "un 50 %, aciertas solo la mitad de las veces. Si puedes ganar con uno que no falla, no "
        "te arriesgues.",
    ),
    "retroceso": Leccion(
        "El retroceso",
        "retroceso",
        "Un ataque con retroceso es muy fuerte, pero también le quita salud a quien lo usa. Antes "
        "de usarlo, mira si después aguantarás el golpe del rival. Como último golpe no tiene "
        "riesgo: si caen los dos, gana el que cae el último, que es quien lo usó.",
    ),
    "curacion": Leccion(
        "Curarse",
        "curacion",
        "Unos movimientos te devuelven salud, y otros te curan con una parte del daño que hacen. "
        "Cuenta cuántos golpes necesitas dar y cuántos puedes aguantar. Cúrate cuando eso te dé el "
        "turno que te falta.",
    ),
    "etapas": Leccion(
        "Subir y bajar",
        "etapas",
        "Hay movimientos que suben tu ataque («atq») o tu defensa («def»), o que bajan los del "
        "rival. Con 2 más de ataque haces el doble de daño, y con 2 más de defensa, o si le bajas "
        "2 de ataque al rival, recibes la mitad. El efecto dura mientras ese Pokémon siga en el "
        "campo.",
    ),
    "condiciones": Leccion(
        "Veneno y quemaduras",
        "condiciones",
        "Un Pokémon envenenado pierde un octavo de su salud total al final de cada turno. Uno "
        "quemado pierde menos, pero además sus ataques hacen la mitad de daño. Envenena pronto al "
        "rival y sigue atacando: perderá salud por los dos lados.",
    ),
    "proteccion": Leccion(
        "Protegerse",
        "condiciones",
        "Protección y Detección detienen el ataque del rival, pero no sirven dos turnos seguidos. "
        "Protegerse no hace daño: es útil cuando el rival pierde salud en cada turno, por un "
        "veneno o una quemadura.",
    ),
    "cambios": Leccion(
        "Cambiar de Pokémon",
        "cambios",
        "En vez de atacar puedes cambiar de Pokémon, pero el que entra recibe el golpe de ese "
        "turno; solo se libra el que entra después de que otro se debilite. Mira cuál de los "
        "tuyos puede con cada rival, también con el que espera en su banca. Si te sobra uno, haz "
        "que entre y se lleve el golpe, para guardar a los que te hacen falta.",
    ),
}
