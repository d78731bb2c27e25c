"""Makes the names in `nombres_antiguos` work, as each module is imported.

An old path gives the very module of the new one. A second copy would register its commands twice.
"""

import functools
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from nucleo.nombres_antiguos import MODULOS, NOMBRES


class _Buscador:
    def find_spec(
        self, nombre: str, ruta: Sequence[str] | None, destino: ModuleType | None = None
    ) -> ModuleSpec | None:
        if nombre in MODULOS:
            return ModuleSpec(nombre, _Movido(nombre, ""), is_package=MODULOS[nombre] is None)
        if nombre in NOMBRES and (hallado := PathFinder.find_spec(nombre, ruta)):
            hallado.loader = _ConNombresAntiguos(nombre, str(hallado.origin))
            return hallado
        return None


class _Movido(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        if nuevo := MODULOS[self.name]:
            sys.modules[self.name] = importlib.import_module(nuevo)


class _ConNombresAntiguos(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        tabla = NOMBRES[self.name]

        def buscar(antiguo: str) -> Any:
            if antiguo not in tabla:
                raise AttributeError(f"module {self.name!r} has no attribute {antiguo!r}")
            return _resolver(module, tabla[antiguo])

        vars(module).setdefault("__getattr__", buscar)
        for antiguo, nuevo in tabla.items():
            clase, _, miembro = antiguo.rpartition(".")
            if clase:
                setattr(getattr(module, clase), miembro, _Miembro(nuevo))
            elif nuevo.startswith(f"{antiguo}("):  # Only its arguments were renamed.
                setattr(module, antiguo, _resolver(module, nuevo))


class _Miembro:
    def __init__(self, nuevo: str) -> None:
        self._nuevo = nuevo

    def __get__(self, objeto: object, clase: type) -> Any:
        if ":" in self._nuevo:
            return _resolver(clase, self._nuevo).__get__(objeto, clase)
        if objeto is None and not hasattr(clase, self._nuevo.partition("(")[0]):
            return self  # Only instances have it.
        return _resolver(clase if objeto is None else objeto, self._nuevo)

    def __set__(self, objeto: object, valor: object) -> None:
        setattr(objeto, self._nuevo, valor)


def _resolver(dueno: object, nuevo: str) -> Any:
    nombre, _, cambios = nuevo.removesuffix(")").partition("(")
    hallado = pkgutil.resolve_name(nombre) if ":" in nombre else getattr(dueno, nombre)
    if cambios:
        return _con_argumentos(hallado, dict(par.split("=") for par in cambios.split(", ")))
    return hallado


def _con_argumentos(funcion: Callable[..., Any], nuevos: dict[str, str]) -> Callable[..., Any]:
    @functools.wraps(funcion)
    def antigua(*argumentos: Any, **opciones: Any) -> Any:
        return funcion(*argumentos, **{nuevos.get(n, n): valor for n, valor in opciones.items()})

    firma, antiguos = inspect.signature(funcion), {nuevo: n for n, nuevo in nuevos.items()}
    parametros = [p.replace(name=antiguos.get(n, n)) for n, p in firma.parameters.items()]
    vars(antigua)["__signature__"] = firma.replace(parameters=parametros)
    return antigua


sys.meta_path.insert(0, _Buscador())
