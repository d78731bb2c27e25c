"""Set-up for the other scripts, with the standard library alone. It speaks only on stderr."""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

RAIZ = Path(__file__).resolve().parent.parent
VENV = RAIZ / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_PYTHON_MINIMO = (3, 11)

_EJECUTABLES = {
    "redis": ("redis-server", "valkey-server"),
    "tmux": ("tmux",),
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
    "postgresql": ("initdb",),
    "pgbouncer": ("pgbouncer", "/usr/sbin/pgbouncer"),
    "npm": ("npm",),
}
# Each manager's install command, and its package names where they differ from ours.
_GESTORES = {
    "apt-get": (
        "install -y -qq --no-install-recommends",
        {"redis": "redis-server", "chromium": "chromium-headless-shell", "firefox": "firefox-esr"},
    ),
    "dnf": ("install -y", {"postgresql": "postgresql-server"}),
    "pacman": ("-S --noconfirm", {"redis": "valkey"}),
    "zypper": ("install -y", {"postgresql": "postgresql-server", "firefox": "MozillaFirefox"}),
    "apk": ("add", {}),
    "brew": ("install", {"npm": "node"}),
}


def preparar(requisitos: str, programas: Sequence[str]) -> None:
    """Make `.venv` match `requisitos/<requisitos>.txt`, and install the missing programs."""
    if sys.version_info < _PYTHON_MINIMO:
        sys.exit(
            f"Pokebatalla necesita Python 3.11 o posterior, y este es {sys.version.split()[0]}."
        )
    lista = RAIZ / "requisitos" / f"{requisitos}.txt"
    sello = VENV / f"instalado-{requisitos}"
    huella = hashlib.sha256(lista.read_bytes()).hexdigest()

    def al_dia() -> bool:
        return PYTHON.exists() and sello.exists() and sello.read_text() == huella

    if al_dia() and not _faltan(programas):
        return
    try:
        with _de_uno_en_uno():
            if not al_dia():
                _instalar_dependencias(lista)
                sello.write_text(huella)
            _instalar_programas(_faltan(programas))
    except KeyboardInterrupt:
        sys.exit("Preparación interrumpida. Repite la orden para terminarla.")
    except OSError as error:
        sys.exit(f"No se pudo preparar {VENV}: {error}. Revisa sus permisos y el espacio libre.")


def preparar_node(*herramientas: str) -> list[str]:
    """Make `node_modules` match `package-lock.json`, and return the paths of those tools."""
    modulos = RAIZ / "node_modules"
    sello = modulos / "instalado"
    huella = hashlib.sha256((RAIZ / "package-lock.json").read_bytes()).hexdigest()
    if not (sello.exists() and sello.read_text() == huella):
        with _de_uno_en_uno():
            _instalar_programas(_faltan(["npm"]))  # Every system's npm brings Node.js with it.
        if (npm := shutil.which("npm")) is None:
            sys.exit("Para revisar el JavaScript hacen falta Node.js 18 o posterior y npm.")
        if not _correr(npm, "ci", "--prefix", RAIZ, "--ignore-scripts", "--no-audit", "--no-fund"):
            sys.exit("No se pudo instalar node_modules. Revisa la conexión y repite la orden.")
        sello.write_text(huella)
    extension = ".cmd" if os.name == "nt" else ""
    return [str(modulos / ".bin" / f"{nombre}{extension}") for nombre in herramientas]


def ejecutar(*argumentos: str) -> None:
    """Become the environment's Python, so that signals and the exit status are its own."""
    orden = [str(PYTHON), *argumentos]
    if os.name != "nt":
        os.execv(PYTHON, orden)
    proceso = subprocess.Popen(orden)
    while True:
        with suppress(KeyboardInterrupt):  # The child heard it too, and decides what it means.
            sys.exit(proceso.wait())


def _decir(texto: str) -> None:
    print(texto, file=sys.stderr, flush=True)


def _correr(*orden: str | Path, **entorno: str) -> bool:
    # Standard input may hold the player's piped commands, so it is left unread.
    hecho = subprocess.run(
        orden, stdin=subprocess.DEVNULL, stdout=sys.stderr, env={**os.environ, **entorno}
    )
    return hecho.returncode == 0


@contextmanager
def _de_uno_en_uno() -> Iterator[None]:
    """A newcomer starts two terminals at once. The second waits for the first's set-up."""
    VENV.mkdir(exist_ok=True)
    with (VENV / "preparando.lock").open("a") as cerrojo:
        if not _bloquear(cerrojo.fileno()):
            _decir("Otra terminal está preparando el juego. Esperando…")
            while not _bloquear(cerrojo.fileno()):
                time.sleep(0.2)
        yield


def _bloquear(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _instalar_dependencias(lista: Path) -> None:
    _decir("Instalando las dependencias en .venv. Solo pasa la primera vez…")
    if not (PYTHON.exists() and _correr(PYTHON, "-c", "import pip")):
        _crear_el_entorno()
    opciones = ["--disable-pip-version-check", "--require-hashes", "--no-deps"]
    if not sys.dont_write_bytecode:  # Python then compiles the few modules that are used.
        opciones.append("--no-compile")
    hecho = subprocess.run(
        [str(PYTHON), "-m", "pip", "install", *opciones, "-r", str(lista)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if hecho.returncode:
        _decir("\n".join(hecho.stdout.splitlines()[-12:]))
        sys.exit(f"No se pudieron instalar las dependencias. {causa_del_fallo(hecho.stdout)}")


def causa_del_fallo(salida: str) -> str:
    """From what pip printed, whose exit status is the same for every failure."""
    if "No space left" in salida:
        return "El disco está lleno. Libera espacio y repite la orden."
    sin_compilar = re.search(
        r"(?:Failed building wheel for|Could not build wheels for) ([\w.-]+)", salida
    )
    sin_version = re.search(r"requirement ([\w.-]+)==.*from versions: \d", salida)
    fuentes = re.findall(r"([\w.-]+)-\d[\w.]*\.tar\.gz", salida)
    sin_red = re.search("NewConnectionError|ProxyError|SSLError|timed out|versions: none", salida)
    if hallado := sin_compilar or sin_version:
        paquete = hallado[1]
    elif fuentes and "subprocess-exited-with-error" in salida:
        paquete = fuentes[-1]
    elif sin_red:
        return "No se llega al índice de paquetes. Revisa la conexión y repite la orden."
    else:
        return "Arriba está lo que dijo pip."
    return (
        f"No hay un {paquete} listo para Python {platform.python_version()} en {platform.system()} "
        f"({platform.machine()}), y no se pudo compilar. Borra {VENV} y repite la orden con un "
        "Python del 3.11 al 3.14."
    )


def _crear_el_entorno() -> None:
    # After a system upgrade the old links dangle, and `venv` will not replace them.
    shutil.rmtree(PYTHON.parent, ignore_errors=True)
    for sello in VENV.glob("instalado-*"):
        sello.unlink()
    crear = (sys.executable, "-m", "venv", str(VENV))
    # Debian and Ubuntu ship `venv` in a package of its own.
    if not _correr(*crear) and not (_instalar(["python3-venv"]) and _correr(*crear)):
        sys.exit("No se pudo crear .venv. En Debian o Ubuntu: sudo apt-get install python3-venv")


def _faltan(programas: Sequence[str]) -> list[str]:
    """Those that are not installed, and that nobody has been asked about yet."""
    debian = [str(ruta) for ruta in Path("/usr/lib/postgresql").glob("*/bin")]
    donde = os.pathsep.join([os.environ.get("PATH", ""), *debian])
    return [
        programa
        for programa in programas
        if not any(shutil.which(nombre, path=donde) for nombre in _EJECUTABLES[programa])
        and not (VENV / f"sin-{programa}").exists()
    ]


def _instalar_programas(programas: Sequence[str]) -> None:
    if programas and not _instalar(programas):
        _decir(f"Se sigue sin: {', '.join(programas)}.")
        for programa in programas:
            (VENV / f"sin-{programa}").touch()


def _instalar(programas: Sequence[str]) -> bool:
    """With the system's package manager: unasked as root, and otherwise if the user agrees."""
    gestor = next((gestor for gestor in _GESTORES if shutil.which(gestor)), None)
    if gestor is None or sys.platform == "win32":
        return False
    instalar, nombres = _GESTORES[gestor]
    paquetes = [nombres.get(programa, programa) for programa in programas]
    es_root = os.geteuid() == 0
    prefijo = [gestor] if es_root or gestor == "brew" else ["sudo", gestor]
    orden = [*prefijo, *instalar.split(), *paquetes]
    if not es_root and not (shutil.which(prefijo[0]) and _consiente(" ".join(orden))):
        _decir(f"Para instalarlo más tarde: {' '.join(orden)}")
        return False
    _decir(f"Instalando {', '.join(paquetes)}…")
    if gestor == "apt-get":
        _correr(*prefijo, "update", "-qq")
    return _correr(*orden, DEBIAN_FRONTEND="noninteractive")


def _consiente(orden: str) -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"Falta un programa. ¿Ejecuto «{orden}»? [S/n] ", end="", file=sys.stderr, flush=True)
    respuesta = sys.stdin.readline()
    return bool(respuesta) and respuesta.strip().lower() in ("", "s", "si", "sí", "y")
