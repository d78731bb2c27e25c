"""How another app's file mentions an account, so that it never lands on a namesake.

    exportar:  {"alumno": cita_de(entrenador), …}
    schema:    alumno: Cita
    aplicar:   cuentas = Cuentas()
               if (id := cuentas.resolver(escrito.alumno, donde, informe)) is None: skip the record

Give that file an `orden` above 80, which is that of `trainers.dat`, and `de_serie = False`.
"""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from entrenadores.models import Entrenador
from nucleo.archivos import Esquema, Informe, Origen, Texto
from nucleo.nombres import citar, plegar


def _identidad(valor: Any) -> str | None:
    """Another program's field of that name proves nothing."""
    return valor if isinstance(valor, str) and re.fullmatch("[0-9a-f]{20}", valor) else None


Identidad = Annotated[str | None, BeforeValidator(_identidad)]


def cita_de(entrenador: Entrenador) -> dict[str, str]:
    return {"usuario": entrenador.username, "identidad": entrenador.identidad}


class Cita(Esquema):
    usuario: Texto
    identidad: Identidad = None

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        return {"usuario": crudo} if isinstance(crudo, str) else crudo


class Cuentas:
    """This server's accounts. Make one inside the import's transaction."""

    def __init__(self) -> None:
        filas = list(Entrenador.objects.values_list("pk", "username", "identidad"))
        self.nombres = {id: usuario for id, usuario, _ in filas}
        self.por_nombre = {usuario: id for id, usuario, _ in filas}
        self.por_identidad = {identidad: id for id, _, identidad in filas}

    def resolver(self, cita: Cita, donde: str, informe: Informe) -> int | None:
        """The account's id, or None with a warning. A bare name counts only in the data folder."""
        id = None
        if cita.identidad:
            id = self.por_identidad.get(cita.identidad)
        elif informe.origen is not Origen.AJENO:
            id = self.por_nombre.get(plegar(cita.usuario))
        if id is None:
            informe.aviso(
                donde,
                f"se omite a {citar(cita.usuario)}, porque esa cuenta no está en este servidor. "
                "Importa antes su trainers.dat.",
            )
        return id
