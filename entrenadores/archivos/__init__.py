"""`pokemon.dat`: species, moves and the type chart."""

from collections.abc import Callable, Collection
from typing import Any

from entrenadores import catalogo
from entrenadores.archivos import actualizacion, exportar, hechos, importar, lectura  # noqa: F401
from entrenadores.archivos.esquemas import EspecieEscrita, MovimientoEscrito
from entrenadores.fichas import RAREZAS
from entrenadores.models import Especie
from nucleo.archivos import Archivo, Ilegible, Informe, Origen, registrar, volcar

# Other apps add checks here. Each is told which rarities would still have species.
AL_DEJAR_RAREZAS: list[Callable[[Collection[str]], list[str]]] = []


@registrar
class ArchivoDeEspecies(Archivo[lectura.CatalogoEscrito]):
    nombre = catalogo.ARCHIVO
    orden = 10
    senas = frozenset(
        {*lectura.ESPECIES, *exportar.ESTADISTICAS}
        | {"especie", "tipos", "movimientos", "moves", "types", "poder", "ataques", "species"}
        | set(MovimientoEscrito.SINONIMOS["poder"])
        | {otra for c in exportar.ESTADISTICAS for otra in EspecieEscrita.SINONIMOS[c]}
        | {"movimientos_de_apoyo"}
    )

    def exportar(self) -> bytes:
        return volcar(
            {
                "formato": self.formato,
                "especies": list(exportar.especies().values()),
                **exportar.listas_de_movimientos(),
                "tipos": exportar.tabla(),
            }
        )

    def leer(self, documento: Any, informe: Informe) -> lectura.CatalogoEscrito:
        return lectura.leer(documento, informe)

    def aplicar(self, leido: lectura.CatalogoEscrito, informe: Informe) -> None:
        if informe.origen is Origen.EDICION and actualizacion.la_dejo_una_actualizacion(leido):
            informe.aviso("", "Es el de la versión nueva. Se conserva el catálogo que ya tenías.")
            return
        ya_vacias = _rarezas_vacias()
        importar.aplicar(leido, informe)
        quedan = set(RAREZAS) - (_rarezas_vacias() - ya_vacias)
        # No one record is to blame for this, so there is none to leave out.
        if problemas := [causa for comprobar in AL_DEJAR_RAREZAS for causa in comprobar(quedan)]:
            raise Ilegible(*problemas)


def _rarezas_vacias() -> set[str]:
    return set(RAREZAS) - set(Especie.objects.values_list("rareza", flat=True))
