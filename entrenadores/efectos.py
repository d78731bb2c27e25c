"""A move's effects as people write them, in the admin and in `pokemon.dat`. Pure.

Effects are separated by commas: `retroceso 33%, quemadura 10%`, or `defensa rival -2`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from entrenadores.fichas import CONDICIONES, ETAPAS, Efecto
from nucleo.nombres import citar, plegar, sugerir

MAXIMO_DE_EFECTOS = 4
MAXIMO_DE_ETAPAS = 6
EJEMPLOS = (
    "quemadura, paralisis 30%, ataque propio +2, defensa rival -1 20%, curar 50%, drenar 50%, "
    "retroceso 25% o proteger"
)
_CON_CANTIDAD = ("curar", "drenar", "retroceso")
_PALABRAS = (*CONDICIONES, *ETAPAS, *_CON_CANTIDAD, "proteger")
_PORCENTAJE = r"(?: ?(?P<porcentaje>[0-9]{1,4}) ?%?)?"
_ETAPA = re.compile(
    r" (?P<quien>propi[oa]|rival) ?(?P<etapas>[+-] ?[0-9]{1,2})(?![0-9])" + _PORCENTAJE
)


@lru_cache(maxsize=1024)
def leer(texto: str) -> tuple[Efecto, ...]:
    """Raises `ValueError`, with a message for whoever wrote it."""
    frases = [" ".join(f.split()) for f in re.split("[,;]", plegar(texto).replace("−", "-"))]
    efectos = tuple(_leer_uno(frase) for frase in frases if frase)
    if len(efectos) > MAXIMO_DE_EFECTOS:
        raise ValueError(
            f"Un movimiento tiene hasta {MAXIMO_DE_EFECTOS} efectos, no {len(efectos)}."
        )
    if len({(efecto.clase, efecto.cual) for efecto in efectos}) < len(efectos):
        raise ValueError("Hay un efecto repetido. Déjalo una vez.")
    return efectos


def escribir(efectos: Iterable[Efecto]) -> str:
    return ", ".join(map(_escribir_uno, efectos))


def normalizar(texto: str) -> str:
    return escribir(leer(texto))


def _leer_uno(frase: str) -> Efecto:
    palabra = re.split("[^a-z]", frase, maxsplit=1)[0]
    resto = frase[len(palabra) :]
    if palabra not in _PALABRAS:
        salida = sugerir(palabra, _PALABRAS, f"Escribe, por ejemplo: {EJEMPLOS}.")
        raise ValueError(f"No existe el efecto {citar(frase)}. {salida}")
    if palabra in ETAPAS:
        return _leer_etapa(palabra, _ETAPA.fullmatch(resto), frase)
    if palabra == "proteger":
        if resto:
            raise ValueError(f"En {citar(frase)} sobra el final. Escribe solo: proteger.")
        return Efecto("proteger")
    partes = re.fullmatch(_PORCENTAJE, resto)
    if not partes or (palabra in _CON_CANTIDAD and not resto):
        raise ValueError(f"No se entiende {citar(frase)}. Escríbelo como: {palabra} 30%.")
    if palabra in _CON_CANTIDAD:
        return Efecto(palabra, cantidad=_porcentaje(partes, frase))
    return Efecto("condicion", palabra, probabilidad=_porcentaje(partes, frase))


def _leer_etapa(cual: str, partes: re.Match[str] | None, frase: str) -> Efecto:
    if not partes:
        raise ValueError(
            f"No se entiende {citar(frase)}. Di de quién es y cuánto cambia, con su signo: "
            f"{cual} {_propio(cual)} +2, o {cual} rival -1 30%."
        )
    etapas = int(partes["etapas"].replace(" ", ""))
    if not 1 <= abs(etapas) <= MAXIMO_DE_ETAPAS:
        raise ValueError(f"En {citar(frase)}, el cambio debe ser de 1 a {MAXIMO_DE_ETAPAS} etapas.")
    clase = "etapa_rival" if partes["quien"] == "rival" else "etapa_propia"
    return Efecto(clase, cual, etapas, _porcentaje(partes, frase))


def _porcentaje(partes: re.Match[str], frase: str) -> int:
    porcentaje = int(partes["porcentaje"] or 100)
    if not 1 <= porcentaje <= 100:
        raise ValueError(f"En {citar(frase)}, el porcentaje debe estar entre 1 y 100.")
    return porcentaje


def _propio(cual: str) -> str:
    return "propio" if cual == "ataque" else "propia"


def _escribir_uno(efecto: Efecto) -> str:
    if efecto.clase in _CON_CANTIDAD:
        return f"{efecto.clase} {efecto.cantidad}%"
    texto = efecto.cual or efecto.clase
    if efecto.cual in ETAPAS:
        texto += f" {'rival' if efecto.al_rival else _propio(efecto.cual)} {efecto.cantidad:+d}"
    return texto if efecto.probabilidad == 100 else f"{texto} {efecto.probabilidad}%"
