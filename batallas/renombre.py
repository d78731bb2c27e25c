"""A trainer's new name in the battles that they played."""

import re

from batallas.models import Batalla, Puesto, Resultado
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego


def renombrar(entrenador_id: int, antes: str, ahora: str) -> None:
    if Puesto.objects.filter(pk=entrenador_id, batalla__isnull=False).exists():
        # The battle's node holds both names, and will write them in its result.
        raise ErrorDeJuego(
            "en_batalla", f"{antes} está en una batalla. Cámbiale el nombre cuando termine.", 409
        )
    suyos = Resultado.objects.filter(batalla__participaciones__entrenador=entrenador_id)
    filas = suyos.values_list(
        *("pk", "ganador", "resumen", "batalla__jugador1", "batalla__jugador2"),
        "batalla__participaciones__lado",
    )
    cambiados = []
    for id, ganador, resumen, uno, otro, lado in filas:
        escrito = (uno, otro)[lado]  # An imported line may spell it its own way.
        nuevo = ahora if ganador == escrito else ganador
        cambiados.append((nuevo, en_resumen(resumen, escrito, ahora), id))
    sql.actualizar(Resultado, ("ganador", "resumen"), cambiados)
    for lado, campo in enumerate(("jugador1", "jugador2")):
        Batalla.objects.filter(
            participaciones__entrenador=entrenador_id, participaciones__lado=lado
        ).update(**{campo: ahora})


def en_resumen(resumen: str, antes: str, ahora: str) -> str:
    """In our own sentence only the players change, for somebody may be called `onix` or `en`."""
    if partes := re.fullmatch(r"(\S+)( venció a )(\S+)( .*|)", resumen, re.DOTALL):
        return "".join(ahora if parte == antes else parte for parte in partes.groups())
    return re.sub(rf"(?<!\w){re.escape(antes)}(?!\w)", lambda _: ahora, resumen)
