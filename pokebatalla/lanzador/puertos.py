"""Finding ports, and telling daphne where to listen."""

import errno
import os
import random
import re
import socket
import ssl
from pathlib import Path

from nucleo.errores import ErrorDeJuego
from pokebatalla.carpeta import carpeta_de_datos, escribir_privado

PUERTO_HABITUAL = 8000
# Below the range that systems hand to outgoing connections, so that a restart finds it still free.
_AL_AZAR = range(12000, 30000)
_CERTIFICADO = re.compile(rb"-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----", re.DOTALL)


def exigir_libres(host: str, primero: int, cuantos: int) -> None:
    for puerto in range(primero, primero + cuantos):
        try:
            _probar(host, puerto)
        except OverflowError:
            causa = f"El puerto {puerto} no existe. Elige uno más bajo con --puerto."
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                ultimo, otro = primero + cuantos - 1, libres(host, cuantos, PUERTO_HABITUAL + 100)
                todos = f", y el servidor usa del {primero} al {ultimo}" if cuantos > 1 else ""
                causa = f"El puerto {puerto} está ocupado{todos}. Cierra el programa que lo usa, "
                causa += f"o elige otro con --puerto, como --puerto {otro}."
            elif error.errno == errno.EACCES:
                causa = f"No tienes permiso para usar el puerto {puerto}. Elige otro con --puerto."
            else:
                causa = f"«{host}» no es una dirección de esta máquina. Prueba con --host 0.0.0.0."
        else:
            continue
        raise ErrorDeJuego("puerto_ocupado", causa)


def libres(host: str, cuantos: int, desde: int | None = None) -> int:
    """The first of `cuantos` consecutive free ports: the lowest from `desde`, or any."""
    candidatos = range(desde, desde + 500) if desde else random.SystemRandom().sample(_AL_AZAR, 500)
    for primero in candidatos:
        try:
            for puerto in range(primero, primero + cuantos):
                _probar(host, puerto)
        except OSError:
            continue
        return primero
    raise ErrorDeJuego("puerto_ocupado", f"No hay puertos libres en «{host}». Revisa --host.")


def descripcion(host: str, puerto: int, certificado: Path | None, llave: Path | None) -> str:
    """A Twisted endpoint. Its default backlog of 50 is too short for a class reconnecting."""
    comun = f"port={puerto}:interface={_escapar(_ip(host))}:backlog=1024"
    if certificado is None:
        return f"tcp:{comun}"
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificado, llave, password="")
    except OSError as error:
        raise ErrorDeJuego(
            "certificado_invalido",
            f"No se puede usar el certificado {certificado} con la llave {llave} ({error}). "
            "Revisa --certificado y --llave: son archivos PEM, sin contraseña.",
        ) from None
    archivos = f"privateKey={_escapar(str(llave))}:certKey={_escapar(str(certificado))}"
    # Twisted reads a chain only from a file of plain ASCII with Unix line ends.
    if intermedios := _CERTIFICADO.findall(certificado.read_bytes())[1:]:
        cadena = carpeta_de_datos() / "tls" / f"cadena-{puerto}.pem"
        cadena.parent.mkdir(parents=True, exist_ok=True)
        escribir_privado(cadena, b"\n".join(intermedios).replace(b"\r", b""))
        archivos += f":extraCertChain={_escapar(str(cadena))}"
    return f"ssl:{comun}:{archivos}"


def _ip(host: str) -> str:
    return host.strip("[]") if ":" in host else socket.gethostbyname(host)


def _escapar(texto: str) -> str:
    return texto.replace("\\", "\\\\").replace(":", "\\:").replace("=", "\\=")


def _probar(host: str, puerto: int) -> None:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as enchufe:
        if os.name == "posix":  # As the servers do. On Windows it would allow a port that is taken.
            enchufe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        enchufe.bind((host.strip("[]"), puerto))
