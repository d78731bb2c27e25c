"""Merging a hand edit with changes that had not reached the file when it was saved."""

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
    if isinstance(base, list) and base and isinstance(base[0], dict) and base[0]:
        # In our files, a record's first field is its name.
        mapas = [_por_nombre(version, next(iter(base[0]))) for version in versiones]
        if None not in mapas:
            return list(fusionar(*mapas).values())
    return editado


def _por_nombre(registros: Any, campo: str) -> dict[Any, Any] | None:
    if not isinstance(registros, list) or not all(
        isinstance(registro, dict) and isinstance(registro.get(campo), str | int)
        for registro in registros
    ):
        return None
    mapa = {registro[campo]: registro for registro in registros}
    return mapa if len(mapa) == len(registros) else None
