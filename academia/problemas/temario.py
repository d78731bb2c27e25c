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
        "Un Pokémon se debilita cuando se queda sin salud (el tablero lo avisa con KO), y ganas si "
        "debilitas a todos los del rival. Cada ataque tiene un tipo, como agua o fuego, y contra "
        "cada tipo del rival puede hacer el doble de daño (×2), la mitad o nada. Busca el ataque "
        "que más daño le hace a este rival, que no siempre es el de más poder.",
    ),
    "velocidad": Leccion(
        "La velocidad",
        "velocidad",
        "En cada turno los dos eligen a la vez, y el Pokémon más veloz actúa primero. Si con eso "
        "debilita al otro, el otro ya no actúa. Cuando eres más lento, puede valer la pena gastar "
        "un turno en subir tu velocidad o en bajar la del rival.",
    ),
    "prioridad": Leccion(
        "La prioridad",
        "prioridad",
        "Un ataque con prioridad va antes que los demás, aunque tu Pokémon sea más lento. Suele "
        "hacer poco daño, pero es perfecto para terminar con un rival al que le queda poca salud.",
    ),
    "precision": Leccion(
        "La precisión",
        "precision",
        "Algunos movimientos pueden fallar: con un 50 % de precisión, aciertas solo la mitad de "
        "las veces. Si puedes ganar con uno que no falla, no te arriesgues.",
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
        "Hay movimientos que suben tu ataque o tu defensa, o que bajan los del rival. Dos etapas "
        "más de ataque doblan el daño que haces, y dos más de defensa dejan en la mitad el que "
        "recibes. El cambio dura mientras ese Pokémon siga en el campo.",
    ),
    "condiciones": Leccion(
        "Veneno y quemaduras",
        "condiciones",
        "Un Pokémon envenenado pierde un octavo de su salud total al final de cada turno. Uno "
        "quemado pierde la mitad que eso, y además sus ataques hacen la mitad de daño. Ese "
        "desgaste no depende de los tipos ni de la defensa.",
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
        "turno; cuando uno cae, el siguiente entra sin recibirlo. Busca cuál de los tuyos puede "
        "con cada rival, también con el de su banca. A veces conviene dejar caer al que no te "
        "sirve, para guardar a los otros.",
    ),
}
