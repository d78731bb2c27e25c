"""The base of every record's schema, and field types that read values as people write them."""

import difflib
import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from nucleo.archivos.informe import Informe
from nucleo.archivos.lector import MILLARES, Dudoso
from nucleo.nombres import citar, enumerar, identificador, plegar, sugerir

MAXIMO_ENTERO = 2**63 - 1
_NUMERO = re.compile(r"[+-]?([0-9]{1,30}([.,][0-9]{0,30})?|[.,][0-9]{1,30})([eE][+-]?[0-9]{1,2})?")
_AGRUPADO = re.compile(r"[+-]?[1-9][0-9]{0,2}(( [0-9]{3}){1,6}|(\.[0-9]{3}){2,6}|(,[0-9]{3}){2,6})")
_NO_GUARDABLE = re.compile("[\0\ud800-\udfff]")
_VERDADES = dict.fromkeys(("true", "si", "verdadero", "yes", "1"), True) | dict.fromkeys(
    ("false", "no", "falso", "0"), False
)
_MENSAJES = {
    "missing": "falta este campo",
    "greater_than_equal": "debe ser {ge} o más, no {valor}",
    "greater_than": "debe ser mayor que {gt}, no {valor}",
    "less_than_equal": "debe ser {le} o menos, no {valor}",
    "less_than": "debe ser menor que {lt}, no {valor}",
    "string_too_long": "pasa de {max_length} caracteres",
    "string_too_short": "es demasiado corto (mínimo: {min_length})",
    "too_long": "es demasiado largo (máximo: {max_length}; tiene {actual_length})",
    "too_short": "es demasiado corto (mínimo: {min_length}; tiene {actual_length})",
    "list_type": "debe ser una lista, entre [ ]",
    "tuple_type": "debe ser una lista, entre [ ]",
    "dict_type": "debe ser un objeto, entre {{ }}",
    "model_type": "debe ser un objeto con sus campos, entre {{ }}",
    "literal_error": "debe ser {expected}, no {valor}",
    "enum": "debe ser {expected}, no {valor}",
}


@lru_cache(maxsize=4096)
def llave(clave: str) -> str:
    """What `Salud Base`, `saludBase` and `salud_base` have in common."""
    return identificador(clave).replace("_", "")


def mostrar(valor: Any) -> str:
    """A value from a file, fit to go inside a message."""
    if isinstance(valor, dict | list):
        return "una lista" if isinstance(valor, list) else "un objeto"
    if valor is None or isinstance(valor, bool):
        return {None: "null", True: "true", False: "false"}[valor]
    return citar(str(valor))


def en_blanco(valor: Any) -> bool:
    return valor is None or (isinstance(valor, str) and not valor.strip())


def numero(valor: Any) -> Decimal:
    """Also in quotes, with a decimal comma, or with a percent sign."""
    if type(valor) is int or isinstance(valor, Decimal):
        return Decimal(valor)
    if isinstance(valor, float) and math.isfinite(valor):
        return Decimal(repr(valor))
    if isinstance(valor, str):
        cifras = _normalizar(valor).removesuffix("%").strip()
        if _AGRUPADO.fullmatch(cifras):
            return Decimal(re.sub("[ .,]", "", cifras))
        if _NUMERO.fullmatch(cifras):
            return Decimal(cifras.replace(",", "."))
    raise ValueError(f"debe ser un número, no {mostrar(valor)}")


def entero(valor: Any) -> int:
    if type(valor) is not int:
        escrito = f"{valor:.3f}" if isinstance(valor, Dudoso) else valor
        if isinstance(escrito, str) and MILLARES.fullmatch(_normalizar(escrito)):
            raise ValueError(
                f"{mostrar(escrito)} puede llevar miles o decimales. Escríbelo sin punto ni coma"
            )
        exacto = numero(valor)
        if exacto != int(exacto) or (isinstance(valor, str) and "%" in valor):
            raise ValueError(f"debe ser un número entero, no {mostrar(valor)}")
        valor = int(exacto)
    if abs(valor) > MAXIMO_ENTERO:
        raise ValueError("es un número demasiado grande")
    return int(valor)


def texto(valor: Any) -> str:
    """Kept as it is. A whole number counts as its digits."""
    if type(valor) is int:
        return str(valor)
    if not isinstance(valor, str):
        raise ValueError(f"debe ser un texto entre comillas, no {mostrar(valor)}")
    if _NO_GUARDABLE.search(valor):
        raise ValueError("tiene caracteres que no se pueden guardar")
    return valor


def nombre(valor: Any) -> str:
    """In its `snake_case` form."""
    if not (resultado := identificador(texto(valor))):
        raise ValueError("está vacío")
    return resultado


def booleano(valor: Any) -> bool:
    if isinstance(valor, str | int) and (clave := llave(str(valor))) in _VERDADES:
        return _VERDADES[clave]
    raise ValueError(f"debe ser true o false, no {mostrar(valor)}")


def fecha(valor: Any) -> datetime:
    try:
        leida = datetime.fromisoformat(texto(valor).strip())
        return leida.astimezone(UTC) if leida.tzinfo else leida.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError(f"debe ser como 2025-03-31T18:05:00Z, no {mostrar(valor)}") from None


def opcion(valor: Any, opciones: Sequence[str], sinonimos: Mapping[str, str] | None = None) -> str:
    elegida = nombre(valor)
    elegida = (sinonimos or {}).get(elegida, elegida)
    if elegida not in opciones:
        salida = sugerir(elegida, opciones, f"Elige: {enumerar(opciones, 'o')}.")
        raise ValueError(f"{mostrar(valor)} no vale. {salida}")
    return elegida


def entre(minimo: int, maximo: int) -> AfterValidator:
    """A range for `Annotated[Entero, …]`, whose message gives both ends."""

    def comprobar(valor: Any) -> Any:
        if not minimo <= valor <= maximo:
            raise ValueError(f"debe estar entre {minimo} y {maximo}, no {mostrar(valor)}")
        return valor

    return AfterValidator(comprobar)


Entero = Annotated[int, BeforeValidator(entero)]
Numero = Annotated[Decimal, BeforeValidator(numero)]
Texto = Annotated[str, BeforeValidator(texto)]
Nombre = Annotated[str, BeforeValidator(nombre)]
Booleano = Annotated[bool, BeforeValidator(booleano)]
Fecha = Annotated[datetime, BeforeValidator(fecha)]


class Esquema(BaseModel):
    """Field names match in any case, with any accents, or by a synonym.

    An unknown field is reported and ignored, unless it has a value and looks like a misspelling
    of one that is missing. An optional field that refuses `null` or an empty text counts as left
    out. A validator raises `ValueError` with a Spanish message.
    """

    SINONIMOS: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # A name that is stored folded. Written with accents or signs, it is the default `rotulo`.
    ROTULADO: ClassVar[str] = ""

    @classmethod
    def validar(cls, crudo: Any, donde: str, informe: Informe) -> Self | None:
        """The record, or None with each of its problems in `informe`."""
        try:
            return cls.model_validate(crudo, context=informe)
        except ValidationError as error:
            informe.problema(donde, *map(_explicar, error.errors(include_url=False)))
            return None

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        """Override it to turn other shapes of the record into an object with its fields."""
        return crudo

    @staticmethod
    def de_pares(pares: Sequence[tuple[str, Any]]) -> dict[str, Any]:
        """An object for `reformar` to return, in which no value hides another."""
        objeto: dict[str, Any] = {}
        for clave, valor in pares:
            if objeto.setdefault(clave, valor) is not valor and objeto[clave] != valor:
                raise ValueError(f"{citar(clave)} está repetido con dos valores. Deja uno solo")
        return objeto

    @classmethod
    def campo(cls, clave: str) -> str | None:
        """The field that a key stands for."""
        return _campos(cls).get(llave(clave))

    @model_validator(mode="wrap")
    @classmethod
    def _leer(
        cls, crudo: Any, validar: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        campos = cls._unificar_claves(crudo, info)
        try:
            return validar(campos)
        except ValidationError as error:
            fallidos = {fallo["loc"][0] for fallo in error.errors() if fallo["loc"]}
            vacios = {
                campo
                for campo, ficha in cls.model_fields.items()
                if campo in fallidos and not ficha.is_required() and en_blanco(campos.get(campo))
            }
            if not vacios:
                raise
        return validar({campo: valor for campo, valor in campos.items() if campo not in vacios})

    @classmethod
    def _unificar_claves(cls, crudo: Any, info: ValidationInfo) -> Any:
        crudo = cls.reformar(crudo)
        if not isinstance(crudo, dict):
            return crudo
        elegidas, dobles, sobrantes, erratas = _emparejar(cls, tuple(crudo))
        for clave, campo in erratas.items():
            if not en_blanco(crudo[clave]):
                raise ValueError(f"no existe el campo {citar(clave)}. ¿Quisiste decir {campo}?")
        for una, otra in dobles:
            if en_blanco(crudo[una]):
                crudo = crudo | {una: crudo[otra]}
            elif not en_blanco(crudo[otra]) and crudo[una] != crudo[otra]:
                raise ValueError(
                    f"{citar(una)} y {citar(otra)} son el mismo campo, repetido con dos valores. "
                    "Deja uno solo"
                )
        if sobrantes and isinstance(info.context, Informe):
            info.context.ignorados.update(sobrantes)
        campos = {campo: crudo[clave] for campo, clave in elegidas.items()}
        escrito = campos.get(cls.ROTULADO)
        if isinstance(escrito, str) and not escrito.isascii() and escrito != plegar(escrito):
            campos.setdefault("rotulo", escrito)
        return campos


@cache
def _campos(esquema: type[Esquema]) -> dict[str, str]:
    sinonimos = {llave(otro): campo for campo, otros in esquema.SINONIMOS.items() for otro in otros}
    return sinonimos | {llave(campo): campo for campo in esquema.model_fields}


@lru_cache(maxsize=256)  # A file's records nearly all have the same keys.
def _emparejar(
    esquema: type[Esquema], claves: tuple[str, ...]
) -> tuple[dict[str, str], list[tuple[str, str]], list[str], dict[str, str]]:
    """Each field's key, the pairs of keys that claim one field, and the keys left over.

    Last comes the missing field that each left-over key looks like, if there is one.
    """
    elegidas: dict[str, str] = {}
    dobles, sobrantes = [], []
    propias = {llave(campo) for campo in esquema.model_fields}
    for clave in sorted(claves, key=lambda clave: llave(clave) not in propias):
        campo = esquema.campo(clave)
        if campo is None:
            sobrantes.append(clave)
        elif campo not in elegidas:
            elegidas[campo] = clave
        elif llave(elegidas[campo]) in propias and llave(clave) not in propias:
            sobrantes.append(clave)  # Beside `usuario`, `nombre` is something else.
        else:
            dobles.append((elegidas[campo], clave))
    ausentes = {llave(campo): campo for campo in esquema.model_fields if campo not in elegidas}
    erratas = {}
    for clave in sobrantes:
        if not esquema.campo(clave) and (
            cerca := difflib.get_close_matches(llave(clave)[:60], ausentes, n=1, cutoff=0.8)
        ):
            erratas[clave] = ausentes[cerca[0]]
    return elegidas, dobles, sobrantes, erratas


def _normalizar(cifras: str) -> str:
    return unicodedata.normalize("NFKC", cifras).replace("−", "-").strip()


def _explicar(error: ErrorDetails) -> str:
    contexto = error.get("ctx", {})
    if error["type"] == "value_error":
        causa = str(contexto["error"])
    else:
        plantilla = _MENSAJES.get(error["type"], "{valor} no vale aquí")
        causa = plantilla.format(valor=mostrar(error["input"]), **contexto).replace(" or ", " o ")
    ruta = " ".join(
        f"n.º {paso + 1}" if isinstance(paso, int) else citar(paso)[1:-1] for paso in error["loc"]
    )
    return f"{ruta}{': ' if ruta else ''}{causa}{'' if causa[-1] in '.?' else '.'}"
