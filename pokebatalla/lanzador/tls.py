"""The self-signed certificate of `servir`. It is kept, because consoles remember it."""

import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from pokebatalla.carpeta import escribir_privado

_VIGENCIA = timedelta(days=820)  # Apple's devices refuse more than 825.
_ANTELACION = timedelta(days=30)


@dataclass(frozen=True)
class Certificado:
    ruta: Path
    llave: Path
    huella: str


def preparar(carpeta: Path, nombres: Sequence[str]) -> Certificado:
    ruta, llave = carpeta / "tls" / "certificado.pem", carpeta / "tls" / "llave.pem"
    try:
        certificado = x509.load_pem_x509_certificate(ruta.read_bytes())
        sirve = llave.exists() and certificado.not_valid_after_utc > datetime.now(UTC) + _ANTELACION
    except (OSError, ValueError):
        sirve = False
    if not sirve:
        certificado = _emitir(ruta, llave, nombres)
    return Certificado(ruta, llave, certificado.fingerprint(hashes.SHA256()).hex(":").upper())


def _emitir(ruta: Path, ruta_de_llave: Path, nombres: Sequence[str]) -> x509.Certificate:
    llave, ahora = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    titular = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Pokebatalla")])
    todos = dict.fromkeys(["localhost", "127.0.0.1", *(n for n in nombres if n.isascii())])
    certificado = (
        x509.CertificateBuilder()
        .subject_name(titular)
        .issuer_name(titular)
        .public_key(llave.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(ahora - timedelta(days=1))
        .not_valid_after(ahora + _VIGENCIA)
        .add_extension(x509.SubjectAlternativeName(map(_nombre, todos)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(llave, hashes.SHA256())
    )
    pem, sin_cifrar = serialization.Encoding.PEM, serialization.NoEncryption()
    ruta.parent.mkdir(exist_ok=True)
    ruta.unlink(missing_ok=True)  # So that a crash cannot leave it beside another key.
    privada = llave.private_bytes(pem, serialization.PrivateFormat.PKCS8, sin_cifrar)
    escribir_privado(ruta_de_llave, privada)
    escribir_privado(ruta, certificado.public_bytes(pem))
    return certificado


def _nombre(nombre: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(nombre.strip("[]")))
    except ValueError:
        return x509.DNSName(nombre)
