"""What the launcher does about a node that answers, but cannot write to the database."""

import logging
import threading
from collections.abc import Sequence

from nucleo import sql
from pokebatalla.lanzador.hijos import HijoNodo

registro = logging.getLogger(__name__)
# Past the time that a node takes to replace silent connections by itself.
SEGUNDOS_SIN_ESCRIBIR = 15
_SEGUNDOS_PARA_REPONERSE = 4


def revisar_sin_fin(nodos: Sequence[HijoNodo], parar: threading.Event) -> None:
    """Restart it only if the launcher can write. In an outage or an import it would not help."""
    avisado = False
    while not parar.wait(1):
        atascados = [(nodo, nodo.proceso) for nodo in nodos if _atascado(nodo)]
        if not atascados:
            avisado = False
        elif causa := _por_que_no_se_escribe():
            if not avisado:
                registro.error("Nadie puede escribir en la base de datos (%s). Se espera.", causa)
            avisado = True
        elif not parar.wait(_SEGUNDOS_PARA_REPONERSE):
            for nodo, proceso in atascados:
                if _atascado(nodo):
                    registro.warning(
                        "%s no escribe en la base de datos. Se le pone fin.", nodo.nombre
                    )
                    proceso.kill()


def _atascado(nodo: HijoNodo) -> bool:
    return bool(nodo.salud.get("segundos_sin_escribir", 0) >= SEGUNDOS_SIN_ESCRIBIR)


def _por_que_no_se_escribe() -> str:
    try:
        with sql.transaccion():
            # A real write, which a full disk refuses. A heartbeat more only delays an expulsion.
            sql.ejecutar("UPDATE batallas_nodo SET latidos = latidos + 1")
    except sql.AVERIAS as error:
        return str(error).partition("\n")[0] or type(error).__name__
    finally:
        sql.cerrar()
    return ""
