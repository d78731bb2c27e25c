"""Merging a hand edit with whatever else changed since the file was opened."""

from typing import Any

_FALTA = object()


def fusionar(base: Any, editado: Any, actual: Any) -> Any:
    """What the edit did to `base`, done to `actual`. Where both changed a value, the edit wins."""
    if editado == base:
        return actual
    if actual == base:
        return editado
    versiones = base, editado, actual
    if all(isinstance(version, dict) for version in versiones):
        fusionadas = {
            clave: fusionar(*(version.get(clave, _FALTA) for version in versiones))
            for clave in editado | actual
        }
        return {clave: valor for clave, valor in fusionadas.items() if valor is not _FALTA}
    if isinstance(base, list) and isinstance(editado, list) and isinstance(actual, list):
        # In our files, a record's first field is its name.
        primero = next((r for r in (*base, *actual) if isinstance(r, dict) and r), {"": ""})
        antes, suyos, ahora = (_por_nombre(v, next(iter(primero))) for v in versiones)
        if not any(isinstance(nombre, tuple) for nombre in (*antes, *ahora)):
            return list(fusionar(antes, suyos, ahora).values())
    return editado


def _por_nombre(registros: list[Any], campo: str) -> dict[Any, Any]:
    """One with no name, or a repeated one, goes by its place, in a tuple."""
    mapa: dict[Any, Any] = {}
    for puesto, registro in enumerate(registros):
        nombre = registro.get(campo) if isinstance(registro, dict) else None
        propio = isinstance(nombre, str | int) and nombre not in mapa
        mapa[nombre if propio else (puesto,)] = registro
    return mapa
