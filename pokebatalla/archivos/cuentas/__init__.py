"""`trainers.dat`. It lives here because a trainer's record spans several apps."""

from io import BytesIO
from typing import Any

from nucleo.archivos import Archivo, Informe, registrar
from pokebatalla.archivos.cuentas import exportar, guardar, revisar
from pokebatalla.archivos.cuentas.plan import Cuenta


@registrar
class ArchivoDeCuentas(Archivo[list[Cuenta]]):
    nombre = exportar.ARCHIVO
    formato = exportar.FORMATO
    orden = 80
    senas = frozenset(
        {*revisar.SECCIONES, "usuario", "username", "clave", "password", "contrasena", "clave_hash"}
        | {"monedas", "inventario", "sobres_pendientes", "equipos_guardados", "victorias"}
    )
    de_serie = False
    privado = True
    se_copia_entero = False

    def exportar(self) -> bytes:
        destino = BytesIO()
        exportar.escribir(destino)
        return destino.getvalue()

    def leer(self, documento: Any, informe: Informe) -> list[Cuenta]:
        return revisar.leer(documento, informe)

    def aplicar(self, leido: list[Cuenta], informe: Informe) -> None:
        guardar.guardar(leido, informe)
