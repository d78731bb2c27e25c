"""A database of the run's own on a PostgreSQL server, so that no real data is ever touched."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from nucleo.errores import ErrorDeJuego


@contextmanager
def base_temporal(url: str, *, conservar: bool) -> Iterator[str]:
    """Create a new database on the server of `url`, yield its URL, and drop it."""
    nombre = f"pokebatalla_caos_{secrets.token_hex(4)}"
    if not url.startswith(("postgres://", "postgresql://")):
        raise _no_sirve("no es como postgresql://usuario:clave@equipo/base")
    _ejecutar(url, f"CREATE DATABASE {nombre} ENCODING 'UTF8' TEMPLATE template0")
    try:
        partes = urlsplit(url)  # Its `geturl` would drop the `//` before an empty host.
        yield f"{partes.scheme}://{partes.netloc}/{nombre}?{partes.query}".rstrip("?")
    finally:
        if not conservar:
            _ejecutar(url, f"DROP DATABASE {nombre} WITH (FORCE)")


def _ejecutar(url: str, sentencia: str) -> None:
    try:
        import psycopg  # An optional dependency.
    except ImportError:
        raise _no_sirve("falta psycopg; instálalo con: pip install 'psycopg[binary]'") from None
    try:
        with psycopg.connect(url, autocommit=True, connect_timeout=5) as conexion:
            conexion.execute(sentencia)
    except psycopg.Error as error:
        raise _no_sirve(" ".join(str(error).split())) from None


def _no_sirve(causa: str) -> ErrorDeJuego:
    return ErrorDeJuego(
        "base_no_disponible",
        f"No se puede usar la URL de --postgres ({causa}). Su usuario debe poder crear bases.",
    )
