"""A trainer's revision, by which a stale record is told. It never goes back."""

import time
from collections import defaultdict
from typing import NamedTuple

from django.db.models import F, Max

from nucleo.bd import cambios, sql
from nucleo.models import Revision
from pokebatalla.archivos.cuentas.exportar import ARCHIVO


class RevisionDeCuenta(NamedTuple):
    numero: int = 0
    salto_desde: int | None = None
    salto_hasta: int | None = None

    @property
    def de_su_contenido(self) -> int:
        """That of the backup, for an account that has not changed since it was restored."""
        return (self.salto_desde or 0) if self.numero == self.salto_hasta else self.numero

    def se_deshizo(self, revision: int) -> bool:
        """Whether a restore undid that revision, so that a file may be all that is left of it."""
        return (self.salto_desde or 0) < revision < (self.salto_hasta or 0)

    def es(self, revision: int) -> bool:
        return revision in (self.numero, self.de_su_contenido)


def leer() -> dict[int, RevisionDeCuenta]:
    """By trainer id. A deleted trainer's is still there, and 0 is the file's own."""
    filas = Revision.objects.filter(archivo=ARCHIVO).values_list("clave", *RevisionDeCuenta._fields)
    return defaultdict(RevisionDeCuenta, {fila[0]: RevisionDeCuenta(*fila[1:]) for fila in filas})


def numeros() -> dict[int, int]:
    return {id: revision.numero for id, revision in leer().items()}


def saltar() -> None:
    """After a restore, go past every revision that the files may have carried.

    The database that gave those out may be lost, but no account changes once a millisecond for
    long, so the clock is ahead of them all.
    """
    with sql.transaccion():
        cambios.marcar(ARCHIVO)
        filas = Revision.objects.filter(archivo=ARCHIVO)
        hasta = max(time.time_ns() // 10**6, filas.aggregate(n=Max("numero"))["n"] + 1)
        filas.update(salto_desde=F("numero"), salto_hasta=hasta, numero=hasta)
