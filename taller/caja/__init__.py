"""The box: a WebAssembly instance that holds one bot.

It is given a read-only copy of the bot's files, and no environment, network or process. The
referee, the dice and the rival stay outside, and what comes out is checked like any client's input.
"""

import base64
import pickle
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from pydantic import TypeAdapter
from wasmtime import Store, WasiConfig, WasmtimeError
from wasmtime.component import Func, Linker

from entrenadores.fichas import Catalogo
from taller.caja import construccion
from taller.envio import Remitente
from taller.fuente import EN_LA_CAJA, Bot, Clase, Parada
from taller.interprete import Pila, Salida

MAXIMO_DE_MB = 192
# WebAssembly instructions. With so many, the box does about what plain Python does in a second.
TRABAJO_POR_SEGUNDO = 10_000_000_000
# A call out of the box takes long and runs few instructions, so it is charged this many.
_TRABAJO_POR_LLAMADA = 300_000
_MAXIMO_DE_SALIDA = 300_000
_SALIDA = TypeAdapter(Salida)


class Caja:
    def __init__(self, compilada: Path, bot: Bot, catalogo: Catalogo) -> None:
        self.rastro: Pila = []  # The last line that it reached for the first time, if tracing.
        self._bot, self._catalogo = bot, catalogo
        self._temporal = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._concedido = 0
        self._remitente = Remitente()
        self._almacen = Store(construccion.motor())
        self._almacen.set_limits(memory_size=MAXIMO_DE_MB * 2**20)
        wasi = WasiConfig()
        wasi.preopen_dir(self._temporal.name, EN_LA_CAJA, fs_mutable=False)
        self._almacen.set_wasi(wasi)
        enlazador = Linker(construccion.motor())
        enlazador.add_wasip2()
        with enlazador.root() as raiz:
            raiz.add_func("trabajo", self._trabajo)
            raiz.add_func("catalogo", self._dar_el_catalogo)
            raiz.add_func("pasa", self._pasa)
        self._conceder(1)
        with enlazador:
            self._instancia = enlazador.instantiate(
                self._almacen, construccion.componente(compilada)
            )
        self._cargar, self._elegir = self._funcion("cargar"), self._funcion("elegir")

    @property
    def gastado(self) -> float:
        """All the work that it has done, in seconds."""
        return (self._concedido - self._almacen.get_fuel()) / TRABAJO_POR_SEGUNDO

    def cerrar(self) -> None:
        self._almacen.close()
        self._temporal.cleanup()

    def cargar(self, semilla: int, segundos: float, *, rastrear: bool = False) -> Salida:
        carpeta = Path(self._temporal.name).resolve()
        try:
            for relativa, contenido in self._bot.archivos.items():
                ruta = (carpeta / relativa).resolve()
                ruta.relative_to(carpeta)  # Raises `ValueError` for a name that leads outside.
                ruta.parent.mkdir(parents=True, exist_ok=True)
                ruta.write_bytes(contenido)
        except (OSError, ValueError):
            raise Parada(Clase.ERROR, f"no se puede copiar {relativa}. Dale otro nombre.") from None
        return self._llamar(self._cargar, segundos, self._bot.ruta, semilla, rastrear)

    def elegir(self, vista: Mapping[str, Any], semilla: int, segundos: float) -> Salida:
        return self._llamar(self._elegir, segundos, self._remitente.escribir(vista), semilla)

    def _funcion(self, nombre: str) -> Func:
        funcion = self._instancia.get_func(self._almacen, nombre)
        assert funcion
        # wasmtime would read its signature again at each call, in a tenth of a simple bot's time.
        tipo = funcion.type(self._almacen)
        firma = SimpleNamespace(params=tipo.params, result=tipo.result)
        vars(funcion)["type"] = lambda _: firma
        return funcion

    def _llamar(self, funcion: Func, segundos: float, *argumentos: object) -> Salida:
        self._conceder(segundos)
        try:
            texto = funcion(self._almacen, *argumentos)
        except WasmtimeError:
            if not self._almacen.get_fuel():
                motivo = f"no responde en {segundos:.0f} s. Mira si hay un bucle que no termina."
                raise Parada(Clase.TIEMPO, motivo) from None
            texto = ""
        with suppress(ValueError):
            if len(texto) <= _MAXIMO_DE_SALIDA:
                return _SALIDA.validate_json(texto)
        raise Parada(
            Clase.CAIDA,
            "se detiene de golpe: por os._exit(), por una recursión sin fin o porque pasa de "
            f"{MAXIMO_DE_MB} MB de memoria.",
        )

    def _conceder(self, segundos: float) -> None:
        trabajo = int(segundos * TRABAJO_POR_SEGUNDO)
        self._concedido += trabajo - self._almacen.get_fuel()
        self._almacen.set_fuel(trabajo)

    def _cobrar(self, llamadas: int = 1) -> None:
        self._almacen.set_fuel(max(0, self._almacen.get_fuel() - llamadas * _TRABAJO_POR_LLAMADA))

    def _trabajo(self, _: object) -> float:
        self._cobrar()
        return self.gastado

    def _dar_el_catalogo(self, _: object) -> str:
        self._cobrar(200)
        return base64.b64encode(pickle.dumps(self._catalogo)).decode()

    def _pasa(self, _: object, archivo: str, linea: int) -> None:
        self._cobrar()
        self.rastro = [(archivo, linea)]
