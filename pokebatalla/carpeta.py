"""Where the data folder and its backups are, and the secrets that are kept in it. No Django."""

import hashlib
import os
import secrets
from pathlib import Path

import platformdirs

_PAQUETE = Path(__file__).resolve().parent
_INSTALADO = (_PAQUETE / "catalogo").is_dir()

# The shipped catalogue: inside the wheel, or the checkout's tracked files.
CATALOGO = _PAQUETE / "catalogo" if _INSTALADO else _PAQUETE.parent / "data"
RESPALDOS = "respaldos"
# How the log's notice of a lost database begins. A blank line ends it.
BASE_NUEVA = "ATENCIÓN: la base de datos es nueva"


def carpeta_de_datos() -> Path:
    if elegida := os.environ.get("POKEBATALLA_DATOS"):
        return Path(elegida).expanduser().resolve()
    return _del_usuario() if _INSTALADO else CATALOGO


def carpeta_de_respaldos(datos: Path) -> Path:
    """Never in a checkout, where `git clean` or a fresh clone would take them with the data."""
    if elegida := os.environ.get("POKEBATALLA_RESPALDOS"):
        return Path(elegida).expanduser().resolve()
    for carpeta in (datos, *datos.parents):
        # A copy that came as a ZIP has no `.git`, and is thrown away as lightly.
        if (carpeta / ".git").exists() or (carpeta == _PAQUETE.parent and not _INSTALADO):
            return _del_usuario() / RESPALDOS / f"{carpeta.name}-{sena(datos)}"
    return datos / RESPALDOS


def _del_usuario() -> Path:
    return platformdirs.user_data_path("pokebatalla", appauthor=False)


def sena(lugar: Path | str) -> str:
    """A short name that no other place has."""
    return hashlib.sha256(os.fsencode(lugar)).hexdigest()[:12]


def cerrojo_de_trabajador(carpeta: Path, puesto: int) -> Path:
    """A server numbers its workers from 0."""
    return carpeta / f".trabajador{puesto or ''}.lock"


def ocupado(cerrojo: Path) -> bool:
    """Whether some process holds that lock file."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(cerrojo, blocking=False):
            return False
    except Timeout:
        return True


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
