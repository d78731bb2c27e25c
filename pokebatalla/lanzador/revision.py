"""What the launcher does about a node that answers, but cannot write to the database."""

import logging
import threading
from collections.abc import Sequence
from subprocess import Popen
from time import monotonic

from django.db.models import F

from nodos.models import Nodo
from nucleo.bd import sql
from pokebatalla.lanzador.hijos import HijoNodo

registro = logging.getLogger(__name__)
# Past the time that a node takes to replace silent connections by itself.
SEGUNDOS_SIN_ESCRIBIR = 15
# The launcher's own writes, one a second and each prompt, that the node must fail to match.
_ESCRITURAS_SEGUIDAS = 5
_ESCRITURA_LENTA = 1


def revisar_sin_fin(nodos: Sequence[HijoNodo], parar: threading.Event) -> None:
    """Restart it only if the launcher can write. In an outage or an import it would not help.

    One write proves nothing: it may have waited long too, or slipped between two imports.
    """
    avisado = False
    seguidas: dict[Popen[bytes], int] = {}
    while not parar.wait(1):
        atascados = {nodo.proceso: nodo for nodo in nodos if _atascado(nodo)}
        inicio = monotonic()
        causa = _por_que_no_se_escribe() if atascados else ""
        if causa and not avisado:
            registro.error("Nadie puede escribir en la base de datos (%s). Se espera.", causa)
        avisado = bool(atascados and (avisado or causa))
        sana = not causa and monotonic() - inicio < _ESCRITURA_LENTA
        seguidas = {proceso: seguidas.get(proceso, 0) + 1 for proceso in atascados if sana}
        for proceso, nodo in atascados.items():
            if seguidas.get(proceso) == _ESCRITURAS_SEGUIDAS and _atascado(nodo):
                registro.warning("%s no escribe en la base de datos. Se le pone fin.", nodo.nombre)
                proceso.kill()


def _atascado(nodo: HijoNodo) -> bool:
    return bool(nodo.salud.get("segundos_sin_escribir", 0) >= SEGUNDOS_SIN_ESCRIBIR)


def _por_que_no_se_escribe() -> str:
    try:
        with sql.transaccion():
            # A real write, which a full disk refuses. Undone, or it would pass for a heartbeat.
            for cambio in (1, -1):
                Nodo.objects.update(latidos=F("latidos") + cambio)
    except sql.AVERIAS as error:
        return str(error).partition("\n")[0] or type(error).__name__
    finally:
        sql.cerrar()
    return ""
