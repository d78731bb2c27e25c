"""The route as its player sees it."""

from collections.abc import Sequence

from academia.ruta import intentos
from academia.ruta.avance import MONEDAS_POR_ETAPA, Avance
from academia.ruta.trazado import DIFICULTADES, Trazado, fuerza
from batallas.partida import actas
from entrenadores.reglas import TAMANO_DE_EQUIPO
from nucleo.mensajes.ruta import PokemonDeRuta, Ruta


def describir(entrenador_id: int, trazado: Trazado) -> Ruta:
    intento = intentos.de(entrenador_id, trazado.dia)
    actual = intentos.avance_de(intento).para(trazado) if intento else None
    propios = [] if actual else trazado.admitidos(intentos.coleccion(entrenador_id))
    return {
        **intentos.marca(trazado.dia, intento),
        "giro": trazado.giro.value,
        "regla": trazado.regla,
        "tope": trazado.tope,
        "premio": MONEDAS_POR_ETAPA,
        "prestados": _fichas(trazado, trazado.prestados),
        "propios": _fichas(trazado, propios),
        "rivales": [
            {"etapa": n + 1, "dificultad": DIFICULTADES[n], "equipo": _fichas(trazado, equipo)}
            for n, equipo in enumerate(trazado.rivales)
        ],
        "equipo": _fichas(trazado, actual.equipo if actual else ()),
        "ofrecidos": _fichas(trazado, actual.ofrecidos(trazado) if actual else ()),
        "id_batalla": intento.batalla_id if intento else None,
        "acciones": [] if actas.ubicar(entrenador_id) else _acciones(trazado, actual),
    }


def _acciones(trazado: Trazado, actual: Avance | None) -> list[str]:
    """Of the many teams that may start, it lists one."""
    if actual is None:
        return [f"ruta empezar {','.join(trazado.prestados[:TAMANO_DE_EQUIPO])}"]
    if actual.terminado:
        return []
    ofrecidos = actual.ofrecidos(trazado)
    cambios = [f"ruta cambiar {mio} {suyo}" for mio in actual.equipo for suyo in ofrecidos]
    return ["ruta seguir", *cambios]


def _fichas(trazado: Trazado, especies: Sequence[str]) -> list[PokemonDeRuta]:
    return [
        {
            **pokemon.datos(),
            "movimientos": [movimiento.datos_tacticos() for movimiento in pokemon.movimientos],
            "fuerza": fuerza(trazado.catalogo.especies[pokemon.especie]),
        }
        for pokemon in trazado.ejemplares(especies)
    ]
