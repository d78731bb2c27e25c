"""The server's commands, as `ayuda` describes them, and which lines may hold a secret."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from nucleo.mensajes.general import OrdenDescrita
from nucleo.nombres import identificador, limpiar

OCULTO = "••••"
# A move's number, alone on the line.
ATAJOS = ("1", "2", "3", "4")
# What answers a position that is no live battle: four moves, two switches, and passing.
LETRAS = "abcdefg"
# A pick of three of the lent six, alone on the line.
TRES_NUMEROS = re.compile(r"[1-6](?:[, ]+[1-6]){2}")
_SINONIMOS_DE_CLAVE = ("clave", "contrasena", "password")


class Ordenes:
    def __init__(self, descritas: Iterable[OrdenDescrita] = ()) -> None:
        self.todas = {identificador(orden["nombre"]): orden for orden in descritas}

    def buscar(self, linea: str) -> tuple[OrdenDescrita, str] | None:
        """The command that a line names and the rest of the line, as the server would read it."""
        palabras = linea.split(maxsplit=2)
        for cuantas in (2, 1):
            clave = "_".join(identificador(palabra) for palabra in palabras[:cuantas])
            if len(palabras) >= cuantas and clave in self.todas:
                return self.todas[clave], "".join(linea.split(maxsplit=cuantas)[cuantas:])
        return None

    def es_accion(self, linea: str) -> bool:
        hallada = self.buscar(linea)
        return hallada is not None and hallada[0]["accion"]

    def familia(self, palabra: str) -> list[OrdenDescrita]:
        prefijo = f"{identificador(palabra)} "
        return [orden for orden in self.todas.values() if orden["nombre"].startswith(prefijo)]

    def es_publica(self, linea: str) -> bool:
        """Whether a line surely holds no secret. One that we cannot read might be a password."""
        primera, *demas = [identificador(palabra) for palabra in linea.split()] or [""]
        if (
            linea.strip().lower() in (*ATAJOS, *LETRAS)
            or TRES_NUMEROS.fullmatch(linea.strip())
            or self.familia(primera)
        ):
            return True
        if hallada := self.buscar(linea):
            orden, resto = hallada
            if orden["nombre"] == "cambiar" and demas:
                return len(demas) < 3 and not _se_parece(demas[0], _SINONIMOS_DE_CLAVE, 0.7)
            if orden["nombre"] == "perfil" and len(demas) == 1:
                return True  # Someone's name: a natural guess, though it takes none.
            # Words after a command that takes none were meant for another: `desconectar ana 1234`.
            return not orden["secreto"] and (not resto or orden["uso"] != orden["nombre"])
        inocentes = (
            orden["nombre"].split()[0]
            for orden in self.todas.values()
            if not demas or orden["uso"] != orden["nombre"]
        )
        secretas = (orden["nombre"] for orden in self.todas.values() if orden["secreto"])
        return not _se_parece(primera, secretas, 0.65) and _se_parece(primera, inocentes, 0.8)

    def eco(self, linea: str) -> str:
        """The line as it may stay on the screen."""
        if self.es_publica(linea):
            return limpiar(linea)
        visible = self._comienzo(linea) or limpiar(linea.split()[0])
        completa = identificador(linea) == identificador(visible)
        return visible if completa else f"{visible} {OCULTO}"

    def recuerdo(self, linea: str) -> str:
        """What the history keeps of the line, which may be nothing."""
        if self.es_publica(linea):
            return limpiar(linea)
        comienzo = self._comienzo(linea)
        return f"{comienzo} " if comienzo else ""

    def _comienzo(self, linea: str) -> str:
        """The safe part of a private line: its command, and a user name that comes first."""
        if (hallada := self.buscar(linea)) is None:
            return ""
        nombre, argumentos = hallada[0]["nombre"], hallada[1].split()
        # A lone word may be the name and the password run together, and a quote hides its end.
        con_usuario = hallada[0]["uso"].startswith(f"{nombre} <usuario>")
        if con_usuario and len(argumentos) > 1 and not argumentos[0].startswith('"'):
            return f"{nombre} {limpiar(argumentos[0])}"
        return nombre


def _se_parece(palabra: str, modelos: Iterable[str], umbral: float) -> bool:
    return any(SequenceMatcher(None, palabra[:40], m).ratio() >= umbral for m in modelos)
