"""Matching what people type, and showing it back safely."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable

from nucleo.errores import ErrorDeJuego

_YA_IDENTIFICADOR = re.compile(r"[a-z0-9]+(?:_[a-z0-9]+)*")
_SIGNOS = str.maketrans({"♀": "_f", "♂": "_m", "'": None, "’": None})
_MAXIMO_CITADO = 40
_MAXIMO_DE_OPCIONES = 12
MAXIMO_DE_ROTULO = 60
# Every id fits a 64-bit column.
_ENTERO = re.compile(r"[+-]?[0-9]{1,18}")


def plegar(texto: str) -> str:
    """Drop case, accents and extra spaces: `" José  Ñ "` gives `"jose n"`."""
    if not texto.isascii():
        letras = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", texto).casefold())
        texto = "".join(letra for letra in letras if not unicodedata.combining(letra))
    return " ".join(texto.lower().split())


def identificador(texto: str) -> str:
    """The `snake_case` form of a name: `"Mr. Mime"` gives `"mr_mime"`."""
    if _YA_IDENTIFICADOR.fullmatch(texto):
        return texto
    return "_".join(re.findall(r"[^\W_]+", plegar(texto).translate(_SIGNOS)))


# The game's own words that folding changes: types, rarities, variants, bots, endings and a pack.
PALABRAS_DEL_JUEGO = {
    plegar(palabra): palabra
    for palabra in (
        *("eléctrico", "psíquico", "dragón", "común", "épico"),
        *("clásica", "táctica", "fácil", "difícil", "rendición", "básico"),
    )
}


def para_teclear(escrito: str) -> str:
    """A name as one argument of a command."""
    if '"' in escrito or "=" in escrito:
        return identificador(escrito)
    return f'"{escrito}"' if " " in escrito else escrito


def limpiar(texto: str) -> str:
    """One line with nothing that a terminal would obey or a database refuse."""
    return "".join(letra for letra in " ".join(texto.split()) if letra.isprintable())


def como_se_escribio(
    escrito: str, nombre: str | None = None, guardar: Callable[[str], str] = plegar
) -> str:
    """The spelling to show for a name, or "" if it adds nothing or is not fit to show.

    `guardar` gives a name's stored form. With `nombre`, the spelling must be one of that name.
    """
    texto = limpiar(unicodedata.normalize("NFKC", escrito))
    nombre = guardar(escrito) if nombre is None else nombre
    apto = len(texto) <= MAXIMO_DE_ROTULO and not any(map(unicodedata.combining, texto))
    return texto if apto and texto != nombre and guardar(texto) == nombre else ""


def citar(texto: str) -> str:
    """Someone's own words, fit to go inside a message."""
    texto = limpiar(texto)
    if len(texto) > _MAXIMO_CITADO:
        texto = texto[:_MAXIMO_CITADO] + "…"
    return f"«{texto}»"


def enumerar(elementos: Iterable[str], conjuncion: str = "y") -> str:
    """`a, b y c`."""
    lista = list(elementos)
    if len(lista) < 2:
        return "".join(lista)
    return f"{', '.join(lista[:-1])} {conjuncion} {lista[-1]}"


def mas_parecido(texto: str, opciones: Iterable[str]) -> str | None:
    """The option that `texto` most likely meant, if any is close."""
    buscado = identificador(texto[: _MAXIMO_CITADO * 2])
    por_clave = {identificador(opcion): opcion for opcion in opciones}
    cercanos = difflib.get_close_matches(buscado, por_clave, n=1, cutoff=0.7)
    if not cercanos and len(buscado) >= 3:
        cercanos = [clave for clave in por_clave if buscado in clave]
    return por_clave[cercanos[0]] if cercanos else None


def sugerir(texto: str, opciones: Iterable[str], si_no: str = "") -> str:
    """The way out of a wrong name: the nearest one, else a short list, else `si_no`."""
    validas = list(dict.fromkeys(opciones))
    if parecido := mas_parecido(texto, validas):
        return f"¿Quisiste decir {parecido}?"
    if 0 < len(validas) <= _MAXIMO_DE_OPCIONES:
        return f"Elige: {enumerar(validas, 'o')}."
    return si_no


def numero(texto: str, prefijo: str = "#") -> int | None:
    """The integer in `12` or `#12`, or None."""
    cifras = plegar(texto).replace(" ", "").removeprefix(prefijo)
    return int(cifras) if _ENTERO.fullmatch(cifras) else None


def entero_entre(nombre: str, texto: str, minimo: int, maximo: int) -> int:
    """The value of a numeric argument, or a refusal that gives its range."""
    valor = numero(texto)
    if valor is None or not minimo <= valor <= maximo:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"{nombre} debe ser un número entero de {minimo} a {maximo}, no {citar(texto)}.",
        )
    return valor


def una_de(nombre: str, texto: str, opciones: Iterable[str]) -> str:
    """The value of an argument with fixed choices, or a refusal that names them."""
    validas = list(opciones)
    if (valor := identificador(texto)) not in validas:
        salida = sugerir(texto, validas, f"Elige: {enumerar(validas, 'o')}.")
        raise ErrorDeJuego(
            "argumentos_invalidos", f"{citar(texto)} no vale como {nombre}. {salida}"
        )
    return valor
