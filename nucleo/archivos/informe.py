"""What an import was asked to do, and what it found."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeVar

from nucleo.nombres import enumerar

T = TypeVar("T")
# The stage's name, how many are done, and of how many.
Avance = Callable[[str, int, int], None]
_SIN_AGRUPAR = 3
_MUESTRA = 8
_CITADO = re.compile("«[^»]*»")


class Origen(Enum):
    AJENO = "ajeno"  # `importar FILE`, or the import page: it adds to what is there.
    EDICION = "edicion"  # The data folder's own file, edited by hand.
    RECONSTRUCCION = "reconstruccion"  # Its own file, or the shipped one, on a new database.


class _Nota(str):
    """A line of a report, which remembers its two parts so that like ones can be grouped."""

    donde: str
    texto: str


def _nota(donde: str, texto: str) -> str:
    nota = _Nota(f"{donde}: {texto}" if donde else texto)
    nota.donde, nota.texto = donde, texto
    return nota


def _partes(nota: str) -> tuple[str, str]:
    return (nota.donde, nota.texto) if isinstance(nota, _Nota) else ("", nota)


@dataclass
class Informe:
    origen: Origen = Origen.AJENO
    simular: bool = False
    omitir_invalidos: bool = False
    avance: Avance | None = None
    encadenado: bool = False  # One of several simulations, which the caller rolls back together.

    archivo: str = ""  # Which kind of file it turned out to be.
    ilegible: bool = False
    problemas: list[str] = field(default_factory=list)
    avisos: list[str] = field(default_factory=list)
    altas: list[str] = field(default_factory=list)
    cambios: list[str] = field(default_factory=list)
    iguales: int = 0
    ignorados: Counter[str] = field(default_factory=Counter)  # Unknown fields.
    omitidos: int = 0
    conservar: bool = False  # Something was skipped that may exist only in the file.
    reemplazar: bool = False  # Asked for: a record may take the place of its namesake.
    con_reemplazo: str = "con importar ARCHIVO --reemplazar"  # How this user asks for that.

    def problema(self, donde: str, *causas: str) -> bool:
        """Note invalid data, and return whether there was any. Skip that record, and carry on."""
        self.problemas += [_nota(donde, causa) for causa in causas]
        return bool(causas)

    def aviso(self, donde: str, texto: str) -> None:
        """Note something that the person should know, and that does not stop the import."""
        self.avisos.append(_nota(donde, texto))

    def omitir(self, donde: str, causa: str, conservar: bool = False) -> None:
        """Note a valid record that must not go in."""
        self.aviso(donde, causa)
        self.omitidos += 1
        self.conservar |= conservar

    def rebajar_a_avisos(self, desde: int, efecto: str) -> None:
        """The problems from that position on do not stop the import after all."""
        for donde, causa in map(_partes, self.problemas[desde:]):
            self.aviso(donde, f"{causa} {efecto}")
        del self.problemas[desde:]

    def alta(self, que: str) -> None:
        self.altas.append(que)

    def cambio(self, que: str, detalle: str = "") -> None:
        self.cambios.append(f"{que}: {detalle}" if detalle else que)

    def igual(self) -> None:
        self.iguales += 1

    def comparar(self, que: str, antes: Mapping[str, Any] | None, ahora: Mapping[str, Any]) -> bool:
        """Note a record as new, changed or the same, and return whether it has to be written."""
        if antes is None:
            self.alta(que)
        elif distintos := [campo for campo in ahora if antes[campo] != ahora[campo]]:
            detalles = (f"{c} {_breve(antes[c])} → {_breve(ahora[c])}" for c in distintos)
            self.cambio(que, "; ".join(detalles))
        else:
            self.igual()
            return False
        return True

    def recorrer(self, etapa: str, elementos: Sequence[T]) -> Iterator[T]:
        """Iterate, reporting progress."""
        for hechos, elemento in enumerate(elementos, 1):
            yield elemento
            if self.avance:
                self.avance(etapa, hechos, len(elementos))

    @property
    def aceptado(self) -> bool:
        return not self.ilegible and (self.omitir_invalidos or not self.problemas)

    @property
    def sin_provecho(self) -> bool:
        """Whether leaving out what is invalid left nothing."""
        validos = self.altas or self.cambios or self.iguales or self.omitidos
        return bool(self.problemas) and not validos

    @property
    def se_guarda(self) -> bool:
        """False if what is written will be rolled back. Check it before any effect that is not."""
        return self.aceptado and not self.simular

    @property
    def resumen(self) -> str:
        if not self.aceptado:
            return f"rechazado por {_contar(len(self.problemas), 'problema')}; no se cambió nada"
        partes = [
            _contar(len(self.altas), "nuevo"),
            _contar(len(self.cambios), "cambiado"),
            f"{self.iguales} sin cambios",
        ]
        if self.omitidos:
            partes.append(_contar(self.omitidos, "omitido"))
        if self.problemas:
            partes.append(f"{_contar(len(self.problemas), 'problema')} (se omite lo afectado)")
        return ", ".join(partes)


def agrupar(notas: Sequence[str]) -> list[str]:
    """One line, with a count, for many notes that differ only in the record or the value."""
    grupos: dict[str, list[str]] = defaultdict(list)
    for nota in notas:
        donde, texto = _partes(nota)
        frase = re.sub("[0-9]+", "", _CITADO.sub("", texto)).partition(". ")[0].rstrip(".")
        grupos[frase if donde else nota].append(nota)
    lineas = []
    for grupo in grupos.values():
        if len(grupo) <= _SIN_AGRUPAR:
            lineas += grupo
            continue
        partes = [_partes(nota) for nota in grupo]
        otros = _muestra(donde for donde, _ in partes[1:])
        linea = f"{grupo[0]} Pasa {len(grupo)} veces; también en {otros}."
        valores = dict.fromkeys(v for _, texto in partes for v in _CITADO.findall(texto)[:1])
        lineas.append(f"{linea} Valores: {_muestra(valores, 50)}." if len(valores) > 1 else linea)
    return lineas


def _muestra(elementos: Iterable[str], cuantos: int = _MUESTRA) -> str:
    lista = list(dict.fromkeys(elementos))
    if len(lista) > cuantos:
        lista[cuantos:] = [f"{len(lista) - cuantos} más"]
    return enumerar(lista)


def _contar(cuantos: int, palabra: str) -> str:
    return f"{cuantos} {palabra}{'' if cuantos == 1 else 's'}"


def _breve(valor: Any) -> str:
    if isinstance(valor, dict | list | tuple):
        return "/".join(map(_breve, valor.values() if isinstance(valor, dict) else valor))
    return "nada" if valor is None else str(valor)
