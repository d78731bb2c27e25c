"""Password hashing."""

import hashlib
import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

MAXIMO_DE_CLAVE = 128
# One hash at a time per process bounds the memory and the cores that a wave of sign-ins takes.
_TURNO = threading.Lock()


class Argon2(Argon2PasswordHasher):
    """Argon2id with 19 MiB and two passes. Django's default takes 100 MiB and eight threads."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _TURNO:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _TURNO:
            return super().verify(password, encoded)


class Argon2SobreSha256(Argon2):
    """For imported accounts that came with a bare SHA-256, which is too weak to store as it is."""

    algorithm = "sha256_argon2"

    def envolver(self, resumen: str) -> str:
        """The stored form of a SHA-256 in lower-case hexadecimal."""
        return super().encode(resumen, self.salt())

    def encode(self, password: str, salt: str) -> str:
        return super().encode(hashlib.sha256(password.encode()).hexdigest(), salt)

    def verify(self, password: str, encoded: str) -> bool:
        resumen = hashlib.sha256(password.encode()).hexdigest()
        # What looked like a digest may have been the password itself.
        return super().verify(resumen, encoded) or (
            len(password) == len(resumen) and super().verify(password.lower(), encoded)
        )
