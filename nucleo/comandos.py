"""The command registry. One declaration gives a command's parsing, help and completion."""

import inspect
import re
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import Any, ParamSpec, Protocol, overload

from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.eventos import Evento
from nucleo.mensajes.firma import Firma, M
from nucleo.mensajes.general import OrdenDescrita
from nucleo.nombres import citar, enumerar, identificador, mas_parecido, sugerir
from nucleo.protocolo import Peticion

# JSON of no fixed shape, such as a record of a file. Messages have types: see `nucleo.mensajes`.
Datos = dict[str, Any]
_P = ParamSpec("_P")

# Quotes group only from the start of a word, so a password may hold one. `""` inside is a quote.
# Phones and word processors curl them, and those group only when they enclose whole words.
_PALABRA = re.compile(
    r'"(?P<rectas>(?:[^"]|"")*)"(?!")|["“”„](?P<curvas>[^"“”]*)["“”](?!\S)|(?P<suelta>\S+)'
)
_OPCION = re.compile(r'([^\s="“”„]+)\s*=\s*')


class Sesion(Protocol):
    """Who sent a command."""

    @property
    def entrenador_id(self) -> int: ...

    @property
    def usuario(self) -> str: ...

    @property
    def acceso(self) -> str:
        """The digest of this session's token."""

    @property
    def peticion(self) -> Peticion:
        """The request that is being served."""

    def avisar(self, entrenador_id: int, evento: Evento) -> None:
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
    responde: Firma[Any]
    accion: bool = False
    secreto: bool = False
    paginado: bool = False
    lento: bool = False

    @property
    def nombre_de_respuesta(self) -> str:
        """The reply's `orden`. A command may answer as another does, by naming its `Firma`."""
        return self.responde.nombre

    def leer(self, texto: str) -> tuple[list[str], dict[str, str]]:
        """Split what follows the command's name into arguments and `option=value` pairs."""
        argumentos: list[str] = []
        opciones: dict[str, str] = {}
        while texto := texto.strip():
            if self.opciones and (opcion := _OPCION.match(texto)):
                nombre = self._opcion(opcion[1], opciones)
                opciones[nombre], texto = self._separar(texto[opcion.end() :])
            elif self.resto and not self.opciones and len(argumentos) == len(self.argumentos) - 1:
                argumentos.append(_sin_comillas(texto))
                break
            else:
                palabra, texto = self._separar(texto)
                nombre, igual, valor = palabra.partition("=")
                if igual and identificador(nombre) in self.opciones:  # Quoted whole.
                    opciones[self._opcion(nombre, opciones)] = valor.strip()
                elif self.resto and len(argumentos) == len(self.argumentos):
                    argumentos[-1] += f" {palabra}"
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

    def describir(self) -> OrdenDescrita:
        return {
            "nombre": self.nombre,
            "uso": self.uso,
            "ayuda": self.ayuda,
            "grupo": self.grupo,
            "ejemplo": self.ejemplo,
            "completa": list(self.completa),
            "opciones": list(self.opciones),
            "accion": self.accion,
            "secreto": self.secreto,
            "paginado": self.paginado,
        }

    def _separar(self, texto: str) -> tuple[str, str]:
        hallada = _PALABRA.match(texto)
        if hallada is None:
            return "", ""
        if (hallada["suelta"] or "").startswith('"'):
            raise self._mal_uso("Falta cerrar unas comillas.")
        return _valor(hallada), texto[hallada.end() :]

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


def _valor(palabra: re.Match[str]) -> str:
    if palabra["rectas"] is not None:
        return palabra["rectas"].replace('""', '"')
    return palabra["suelta"] or palabra["curvas"]


def _sin_comillas(texto: str) -> str:
    entera = _PALABRA.fullmatch(texto)
    return _valor(entera) if entera else texto


def con_sus_comillas(linea: str, valor: str) -> str | None:
    """The word of the line that gave `valor` by losing its curly quotes, if there is one."""
    palabras = _PALABRA.finditer(linea)
    return next((palabra[0] for palabra in palabras if palabra["curvas"] == valor), None)


COMANDOS: dict[str, Comando] = {}
_PRINCIPIOS: set[str] = set()  # Words that a longer command starts with, as `salir_sala` does.


class _Declaracion(Protocol[M]):
    """Takes only a function whose result is the reply's type."""

    @overload
    def __call__(self, funcion: Callable[_P, M], /) -> Callable[_P, M]: ...

    @overload
    def __call__(
        self, funcion: Callable[_P, Coroutine[Any, Any, M]], /
    ) -> Callable[_P, Coroutine[Any, Any, M]]: ...


def comando(
    uso: str,
    *,
    responde: Firma[M],
    ayuda: str,
    grupo: str,
    ejemplo: str = "",
    completa: tuple[str, ...] = (),
    resto: bool = False,
    lectura: bool = False,
    publico: bool = False,
    accion: bool = False,
    secreto: bool = False,
    paginado: bool = False,
    lento: bool = False,
) -> _Declaracion[M]:
    """Declare a command by its usage line: `name [subname] <required> [optional] [option=x]`.

    The function takes the session, the arguments by position and the options by name, all as
    text, and returns the reply's `datos`, of the type that `responde` names. A plain function
    runs in a write transaction that an `ErrorDeJuego` rolls back. On PostgreSQL it runs beside
    other writes, so it may touch only what is its caller's and what it first names to
    `sql.bloquear`. A coroutine runs on the node's event loop.

    | `lectura`  | It only reads, so it runs in a reader thread                                    |
    | `lento`    | It may take seconds, so it runs in a thread that no quick command waits for,    |
    |            | with no transaction. To write it opens one, and honours `sesion.peticion.unica` |
    | `publico`  | It needs no session                                                             |
    | `resto`    | The last argument is the rest of the line, less any options                     |
    | `completa` | For each argument, the kind of word that the console completes it with          |
    | `accion`   | It is the player's choice for one turn of a battle, and counts for no other     |
    | `secreto`  | Its line holds a password or a token, so a console neither echoes nor stores it |
    | `paginado` | Its list is long, so a terminal asks for `pagina=1`                             |
    """
    piezas = uso.split()
    nombre = " ".join(pieza for pieza in piezas if pieza[0] not in "<[")
    huecos = [pieza for pieza in piezas if pieza[0] in "<["]

    def declarar(funcion: Any) -> Any:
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
            responde=responde,
            accion=accion,
            secreto=secreto,
            paginado=paginado,
            lento=lento,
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
