"""The one exception that reaches players."""


class ErrorDeJuego(Exception):
    """A refusal, with a stable code and a Spanish message that gives the cause and the way out.

    Write the code as a literal: a test finds each one and checks that the docs list it.
    `estado` is the status that the HTTP API answers with.
    """

    def __init__(self, codigo: str, mensaje: str, estado: int = 400) -> None:
        super().__init__(codigo, mensaje, estado)
        self.codigo = codigo
        self.mensaje = mensaje
        self.estado = estado

    def __str__(self) -> str:
        return self.mensaje


def base_no_disponible(causa: BaseException) -> ErrorDeJuego:
    """For a database that cannot write: a full or read-only disk, or a lost connection."""
    texto = str(causa).lower()
    sintomas = ("full", "no space", "readonly", "read-only", "disk i/o")
    if any(sintoma in texto for sintoma in sintomas):
        motivo = "El disco del servidor está lleno o no admite escrituras"
    else:
        motivo = "La base de datos del servidor no responde"
    return ErrorDeJuego(
        "base_no_disponible",
        f"{motivo}, y la orden no se pudo confirmar. Avisa a quien lo administra y repítela.",
        503,
    )
