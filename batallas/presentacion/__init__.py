"""A battle as each audience may see it. This is the only package that decides what is hidden."""

from batallas.presentacion.clasica import Presentador
from batallas.presentacion.comun import PresentadorBase
from batallas.presentacion.tactica import PresentadorTactico

__all__ = ["Presentador", "PresentadorBase", "PresentadorTactico"]
