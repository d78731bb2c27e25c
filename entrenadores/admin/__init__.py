"""Importing each module registers its pages."""

from entrenadores.admin import catalogo, coleccion, cuentas, permisos, tipos

__all__ = ["catalogo", "coleccion", "cuentas", "permisos", "tipos"]
