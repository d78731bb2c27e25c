"""Where the data folder is, and the secrets that are kept in it. No Django."""

import os
import secrets
from pathlib import Path

import platformdirs

_PAQUETE = Path(__file__).resolve().parent
_INSTALADO = (_PAQUETE / "catalogo").is_dir()

# The shipped catalogue: inside the wheel, or the checkout's tracked files.
CATALOGO = _PAQUETE / "catalogo" if _INSTALADO else _PAQUETE.parent / "data"


def carpeta_de_datos() -> Path:
    if elegida := os.environ.get("POKEBATALLA_DATOS"):
        return Path(elegida).expanduser().resolve()
    return platformdirs.user_data_path("pokebatalla", appauthor=False) if _INSTALADO else CATALOGO


def escribir_privado(ruta: Path, contenido: bytes) -> None:
    """Replace a file in one step, readable by its owner alone."""
    temporal = ruta.with_name(f".{ruta.name}.{os.getpid()}.tmp")
    try:
        with open(temporal, "wb", opener=lambda r, modo: os.open(r, modo, 0o600)) as archivo:
            archivo.write(contenido)
            archivo.flush()
            os.fsync(archivo.fileno())
        temporal.replace(ruta)
    finally:
        temporal.unlink(missing_ok=True)


def secreto(ruta: Path) -> str:
    """The secret in that file, made on first use. Processes that race get the same one."""
    if not ruta.exists():
        from filelock import FileLock  # Slow to import, and the console starts through here.

        with FileLock(ruta.with_name(".secretos.lock")):
            if not ruta.exists():
                escribir_privado(ruta, secrets.token_urlsafe(48).encode())
    return ruta.read_text(encoding="ascii").strip()


def programa() -> str:
    """What a user types to run this installation."""
    if _INSTALADO:
        return "pokebatalla"
    return "python scripts/jugar" if os.name == "nt" else "scripts/jugar"
