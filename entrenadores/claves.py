"""Password hashing."""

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
