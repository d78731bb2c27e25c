"""The catalogue, for what runs with no server."""

from functools import cache
from pathlib import Path

import orjson

from entrenadores.exportado import catalogo_de
from entrenadores.fichas import Catalogo
from nucleo.errores import ErrorDeJuego
from nucleo.texto import a_texto
from pokebatalla.carpeta import CATALOGO

DE_SERIE = CATALOGO / "pokemon.dat"


@cache
def leer_catalogo(ruta: Path = DE_SERIE) -> Catalogo:
    try:
        catalogo = catalogo_de(orjson.loads(a_texto(ruta.read_bytes(), es_json=True)))
    except OSError as error:
        problema = f"No se puede leer {ruta} ({error.strerror})."
    except (ValueError, LookupError, TypeError):
        problema = f"{ruta} no es un pokemon.dat tal como lo escribe el servidor."
    else:
        if catalogo.especies:
            return catalogo
        problema = f"{ruta} no tiene especies."
    raise ErrorDeJuego("argumentos_invalidos", f"{problema} Obtén uno con la orden: exportar")
