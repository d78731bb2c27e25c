"""Keeping what an import writes over, as a file that can be imported back."""

from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from nucleo.archivos import Archivo, Informe, importar
from nucleo.archivos.base import instantanea
from pokebatalla.archivos import disco
from pokebatalla.archivos.respaldo import deposito
from pokebatalla.archivos.respaldo.crear import nombre_libre

_PREFIJO = "antes-de-importar"


def de(nombre: str) -> list[Path]:
    return sorted(deposito.lugar().glob(f"{_PREFIJO}-*-{nombre}"))


def guardar(nombre: str, redactar: Callable[[IO[bytes]], object]) -> Path:
    carpeta = deposito.lugar()
    carpeta.mkdir(0o700, parents=True, exist_ok=True)
    ruta = nombre_libre(carpeta, _PREFIJO, f"-{nombre}")
    with disco.borrador(ruta, disco.PRIVADO) as nueva:
        redactar(nueva.archivo)
        nueva.publicar()
    return ruta


def importar_con_copia(
    archivo: Archivo[Any],
    documento: Any,
    informe: Informe,
    al_guardar: Callable[[], object] | None = None,
) -> None:
    """`importar`, for a file from elsewhere: its maze or its pack may be a namesake of ours."""
    anterior = b""
    if archivo.se_copia_entero and not informe.simular:
        with instantanea():
            anterior = archivo.exportar()

    def copiar() -> None:
        if anterior and informe.cambios:
            ruta = guardar(archivo.nombre, lambda destino: destino.write(anterior))
            informe.aviso("", f"Lo que había queda en {ruta}. Para recuperarlo, impórtalo.")
        if al_guardar:
            al_guardar()

    importar(archivo, documento, informe, copiar)
