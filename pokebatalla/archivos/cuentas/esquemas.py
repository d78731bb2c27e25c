"""The records of `trainers.dat`."""

import json
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from batallas.variantes import CLASICA, VARIANTES
from entrenadores.archivos.citas import Identidad
from entrenadores.archivos.esquemas import Nivel
from entrenadores.models.cuentas import REGLA_DE_USUARIO, usuario_valido
from entrenadores.reglas import ELO_INICIAL, MONEDAS_INICIALES, NIVEL_INICIAL
from nucleo import nombres
from nucleo.archivos import Booleano, Entero, Esquema, Nombre, Texto, entre
from nucleo.archivos.esquema import en_blanco, entero, nombre, opcion, texto
from sobres.archivos import NombreDeSobre
from sobres.tienda import TIPO_DE_BIENVENIDA

MAXIMO_DE_COPIAS = 1000  # Of one count, as in `"sobres_pendientes": 2`.
_GRANDE = 2_000_000_000  # Fits a 32-bit column, with room to go on playing.
_ENORME = 10**18


def _usuario(valor: Any) -> str:
    usuario = nombres.plegar(texto(valor))
    if not usuario_valido(usuario):
        raise ValueError(REGLA_DE_USUARIO)
    return usuario


def _clave(valor: Any) -> str | None:
    """Its messages never show the value."""
    if valor is not None and type(valor) not in (str, int):
        raise ValueError("debe ser un texto entre comillas")
    return None if valor in (None, "") else texto(valor)


def referencia(valor: Any) -> int | str | None:
    """An id as other programs write it: `12`, `"#12"`, or any text."""
    if en_blanco(valor):
        return None
    try:
        return entero(valor.strip().removeprefix("#") if isinstance(valor, str) else valor)
    except ValueError:
        return texto(valor)


def _nombre_de_equipo(valor: Any) -> str:
    return nombre(valor) if valor != "" else ""


def _guardable(datos: Any) -> Any:
    try:
        escrito = texto(json.dumps(datos, ensure_ascii=False, allow_nan=False))
    except ValueError:
        escrito = None
    if escrito is None or datos is None or "\\u0000" in escrito:
        raise ValueError("tiene un valor que no se puede guardar")
    return datos


Referencia = Annotated[int | str | None, BeforeValidator(referencia)]
Coleccion = Annotated[Any, BeforeValidator(lambda v: None if en_blanco(v) else v)]
Contador = Annotated[Entero, entre(0, _GRANDE)]
Copias = Annotated[Entero, entre(0, MAXIMO_DE_COPIAS)]


class EntrenadorEscrito(Esquema):
    """Its collections are checked apart, so that one bad Pokémon need not cost the account."""

    SINONIMOS = {
        "usuario": ("nombre", "nombre_usuario", "entrenador", "username", "user", "name"),
        "id": ("identificador",),
        "clave": ("contrasena", "password", "pass", "clave_hash", "password_hash", "hash"),
        "elo": ("rating", "puntaje"),
        "monedas": ("monedas_actuales", "saldo", "dinero", "coins"),
        "victorias": ("ganadas", "batallas_ganadas", "wins"),
        "derrotas": ("perdidas", "batallas_perdidas", "losses"),
        "inventario": ("pokemon", "pokemons", "pokemones", "coleccion", "inventory"),
        "sobres_pendientes": ("sobres", "sobres_sin_abrir", "packs"),
        "equipos_guardados": ("equipos", "teams"),
    }
    ROTULADO = "usuario"
    usuario: Annotated[str, BeforeValidator(_usuario)]
    rotulo: Texto = ""
    id: Referencia = None
    identidad: Identidad = None
    clave: Annotated[str | None, BeforeValidator(_clave)] = None
    activo: Booleano = True
    elo: Annotated[Entero, entre(-_GRANDE, _GRANDE)] = ELO_INICIAL
    monedas: Annotated[Entero, entre(0, _ENORME)] = MONEDAS_INICIALES
    victorias: Contador = 0
    derrotas: Contador = 0
    revision: Annotated[Entero, entre(0, _ENORME)] | None = None
    inventario: Coleccion = None
    sobres_pendientes: Coleccion = None
    equipos_guardados: Coleccion = None
    rotulos_de_equipos: list[Texto] = []
    equipo_cargado: Coleccion = None
    pokedex: Coleccion = None
    logros: Coleccion = None
    variantes: Coleccion = None


class PokemonEscrito(Esquema):
    SINONIMOS = {
        "id": ("id_pokemon", "pokemon_id", "uuid"),
        "especie": ("nombre", "pokemon", "species", "name"),
        "nivel": ("level", "lvl"),
        "experiencia": ("xp", "exp", "experience"),
        "cantidad": ("copias",),
    }
    id: Referencia = None
    especie: Nombre
    nivel: Nivel = NIVEL_INICIAL
    experiencia: Contador = 0
    cantidad: Copias = 1

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        return {"especie": crudo} if isinstance(crudo, str) else crudo


class SobreGuardado(Esquema):
    SINONIMOS = {"id": ("id_sobre",), "tipo": ("tipo_sobre", "nombre", "type")}
    id: Referencia = None
    tipo: NombreDeSobre = TIPO_DE_BIENVENIDA
    gratis: Booleano = False
    cantidad: Copias = 1

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        if isinstance(crudo, str):
            return {"tipo": crudo}
        return {"id": crudo} if type(crudo) is int else crudo


class MiembroEscrito(Esquema):
    """An id or a species name. With `falta`, a Pokémon that the trainer no longer has."""

    SINONIMOS = {campo: PokemonEscrito.SINONIMOS[campo] for campo in ("id", "especie")}
    id: Referencia = None
    especie: Nombre | None = None
    falta: Booleano = False

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        return crudo if isinstance(crudo, dict) else {"id": crudo}


class EquipoEscrito(Esquema):
    SINONIMOS = {
        "nombre": ("name", "equipo"),
        "pokemon": ("pokemons", "pokemones", "miembros", "integrantes", "ids", "pokemon_ids"),
    }
    ROTULADO = "nombre"
    nombre: Annotated[str, Field(max_length=24), BeforeValidator(_nombre_de_equipo)] = ""
    rotulo: Texto = ""
    pokemon: Annotated[
        list[MiembroEscrito], BeforeValidator(lambda v: v.split(",") if isinstance(v, str) else v)
    ]

    @classmethod
    def reformar(cls, crudo: Any) -> Any:
        return {"pokemon": crudo} if isinstance(crudo, list) else crudo


def _variante(valor: Any) -> str:
    """The classic figures are the record's own."""
    return opcion(valor, [nombre for nombre in VARIANTES if nombre != CLASICA.nombre])


class PuntuacionEscrita(Esquema):
    variante: Annotated[str, BeforeValidator(_variante)]
    elo: Annotated[Entero, entre(-_GRANDE, _GRANDE)] = ELO_INICIAL
    victorias: Contador = 0
    derrotas: Contador = 0


class LogroEscrito(Esquema):
    juego: Annotated[Texto, Field(max_length=20)]
    clave: Annotated[Texto, Field(max_length=120)]
    datos: Annotated[Any, AfterValidator(_guardable)] = {}
