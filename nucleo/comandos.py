"""The command registry. One declaration gives a command's parsing, help and completion."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar, identificador, mas_parecido, sugerir

Datos = dict[str, Any]
_F = TypeVar("_F", bound=Callable[..., Any])

# Quotes group only from the start of a word, so a password may hold one. `""` inside is a quote.
_PALABRA = re.compile(r'\s*(?:"((?:[^"]|"")*)"(?!")|(\S+))')
_OPCION = re.compile(r"([^=]+)=(.*)", re.DOTALL)


class Sesion(Protocol):
    """Who sent a command."""

    @property
    def entrenador_id(self) -> int: ...

    @property
    def usuario(self) -> str: ...

    def avisar(self, entrenador_id: int, evento: Datos) -> None:
        """Send an event to a trainer, on whatever node, once this command has committed."""


@dataclass(frozen=True)
class Comando:
    nombre: str
    uso: str
    ayuda: str
    grupo: str
    ejemplo: str
    funcion: Callable[..., Any]
    argumentos: tuple[str, ...]
    obligatorios: int
    opciones: tuple[str, ...]
    completa: tuple[str, ...]
    resto: bool
    lectura: bool
    publico: bool
    asincrono: bool

    def leer(self, texto: str) -> tuple[list[str], dict[str, str]]:
        """Split what follows the command's name into arguments and `option=value` pairs."""
        argumentos: list[str] = []
        opciones: dict[str, str] = {}
        if self.opciones:
            texto = "=".join(parte.strip() for parte in texto.split("="))
        while texto := texto.strip():
            if self.resto and len(argumentos) == len(self.argumentos) - 1:
                argumentos.append(_sin_comillas(texto))
                break
            palabra, texto = self._separar(texto)
            if self.opciones and (par := _OPCION.fullmatch(palabra)):
                opciones[self._opcion(par[1], opciones)] = par[2]
            else:
                argumentos.append(palabra)
        if len(argumentos) < self.obligatorios:
            faltan = self.argumentos[len(argumentos) : self.obligatorios]
            raise self._mal_uso(f"Falta {enumerar(f'<{nombre}>' for nombre in faltan)}.")
        if len(argumentos) > len(self.argumentos):
            # The extra words are not echoed: they may be part of a password.
            comillas = " Si un valor lleva espacios, ponlo entre comillas dobles."
            raise self._mal_uso("Sobran argumentos." + (comillas if self.argumentos else ""))
        return argumentos, opciones

    def describir(self) -> Datos:
        return {
            "nombre": self.nombre,
            "uso": self.uso,
            "ayuda": self.ayuda,
            "grupo": self.grupo,
            "ejemplo": self.ejemplo,
            "completa": list(self.completa),
            "opciones": list(self.opciones),
        }

    def _separar(self, texto: str) -> tuple[str, str]:
        hallada = _PALABRA.match(texto)
        assert hallada is not None
        if hallada[2] is None:
            return hallada[1].replace('""', '"'), texto[hallada.end() :]
        if hallada[2].startswith('"'):
            raise self._mal_uso("Falta cerrar unas comillas.")
        return hallada[2], texto[hallada.end() :]

    def _opcion(self, escrita: str, vistas: Mapping[str, str]) -> str:
        nombre = identificador(escrita)
        if nombre not in self.opciones:
            salida = sugerir(escrita, self.opciones)
            raise self._mal_uso(f"No existe la opción {citar(escrita)}. {salida}")
        if nombre in vistas:
            raise self._mal_uso(f"La opción {nombre} está repetida.")
        return nombre

    def _mal_uso(self, causa: str) -> ErrorDeJuego:
        return ErrorDeJuego("argumentos_invalidos", f"{causa} Uso: {self.uso}")


def _sin_comillas(texto: str) -> str:
    entera = _PALABRA.fullmatch(texto)
    return entera[1].replace('""', '"') if entera and entera[1] is not None else texto


COMANDOS: dict[str, Comando] = {}
_PRINCIPIOS: set[str] = set()  # Words that a longer command starts with, as `salir_sala` does.


def comando(
    uso: str,
    *,
    ayuda: str,
    grupo: str,
    ejemplo: str = "",
    completa: tuple[str, ...] = (),
    resto: bool = False,
    lectura: bool = False,
    publico: bool = False,
) -> Callable[[_F], _F]:
    """Declare a command by its usage line: `name [subname] <required> [optional] [option=x]`.

    The function takes the session, the arguments by position and the options by name, all as
    text, and returns the reply's `datos`. A plain function runs in a write transaction that an
    `ErrorDeJuego` rolls back, or with `lectura` in a reader thread. A coroutine runs on the
    node's event loop.

    `resto` gives the last argument the rest of the line. `publico` needs no session. `completa`
    names, for each argument, the kind of word that the console completes it with.
    """
    piezas = uso.split()
    nombre = " ".join(pieza for pieza in piezas if pieza[0] not in "<[")
    huecos = [pieza for pieza in piezas if pieza[0] in "<["]

    def declarar(funcion: _F) -> _F:
        _PRINCIPIOS.add(identificador(nombre).rpartition("_")[0])
        COMANDOS[identificador(nombre)] = Comando(
            nombre=nombre,
            uso=uso,
            ayuda=ayuda,
            grupo=grupo,
            ejemplo=ejemplo,
            funcion=funcion,
            argumentos=tuple(hueco[1:-1] for hueco in huecos if "=" not in hueco),
            obligatorios=sum(hueco[0] == "<" for hueco in huecos),
            opciones=tuple(hueco[1:].partition("=")[0] for hueco in huecos if "=" in hueco),
            completa=completa,
            resto=resto,
            lectura=lectura,
            publico=publico,
            asincrono=inspect.iscoroutinefunction(funcion),
        )
        return funcion

    return declarar


def buscar(linea: str) -> tuple[Comando, str]:
    """The command that a line names, and the rest of the line."""
    palabras = linea.split(maxsplit=2)
    if not palabras:
        raise ErrorDeJuego("orden_desconocida", "La orden está vacía. Escribe: ayuda")
    if palabras[0] in COMANDOS and palabras[0] not in _PRINCIPIOS:
        return COMANDOS[palabras[0]], "".join(linea.split(maxsplit=1)[1:])
    # Two words first: `laberinto ir` is one command, and `abrir sobre` means `abrir_sobre`.
    primera = identificador(palabras[0])
    segunda = identificador(palabras[1]) if len(palabras) > 1 else ""
    if hallado := COMANDOS.get(f"{primera}_{segunda}"):
        return hallado, "".join(palabras[2:])
    if hallado := COMANDOS.get(primera):
        return hallado, "".join(linea.split(maxsplit=1)[1:])
    raise _desconocida(palabras[0], segunda)


def familia(nombre: str) -> list[Comando]:
    """The two-word commands that start with `nombre`, such as those of `laberinto`."""
    return [c for c in COMANDOS.values() if c.nombre.startswith(f"{identificador(nombre)} ")]


def _desconocida(primera: str, segunda: str) -> ErrorDeJuego:
    if hermanos := familia(primera):
        salida = sugerir(segunda, (c.nombre.split()[1] for c in hermanos), "Escribe: ayuda")
        causa = f"{identificador(primera)} necesita una de sus órdenes."
        return ErrorDeJuego("orden_desconocida", f"{causa} {salida}")
    parecida = mas_parecido(primera, (c.nombre.split()[0] for c in COMANDOS.values()))
    salida = f"¿Quisiste decir {parecida}?" if parecida else "Para verlas todas escribe: ayuda"
    return ErrorDeJuego("orden_desconocida", f"No existe la orden {citar(primera)}. {salida}")
