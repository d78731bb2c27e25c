"""The one wallet that all the games share. Call these inside `sql.transaccion()`."""

from entrenadores import sentencias
from entrenadores.models import Logro
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, numero


def saldo(entrenador_id: int) -> int:
    return sentencias.saldo(entrenador_id)


def pagar(entrenador_id: int, cantidad: int, motivo: str, referencia: str = "") -> int:
    """Add coins, and return the new balance."""
    nuevo = _mover(entrenador_id, cantidad, motivo, referencia)
    assert nuevo is not None
    return nuevo


def cobrar(entrenador_id: int, precio: int, motivo: str, referencia: str, que: str) -> int:
    """Take coins, and return the new balance. `que` names the purchase in the refusal."""
    nuevo = _mover(entrenador_id, -precio, motivo, referencia)
    if nuevo is None:
        faltan = precio - saldo(entrenador_id)
        cuantas = "Te falta 1 moneda" if faltan == 1 else f"Te faltan {faltan} monedas"
        raise ErrorDeJuego(
            "saldo_insuficiente", f"{cuantas} para {que}. Gana batallas o prueba: practicar"
        )
    return nuevo


def exigir_precio(visto: str | None, precio: int, que: str) -> None:
    """Refuse a deal unless its price is still the one that the player saw, if they gave one."""
    if visto is None or numero(visto) == precio:
        return
    if numero(visto) is None:
        raise ErrorDeJuego(
            "argumentos_invalidos", f"precio debe ser un número entero, no {citar(visto)}."
        )
    raise ErrorDeJuego(
        "precio_cambiado",
        f"{que} vale ahora {precio}, y no {numero(visto)}. No se hizo nada. Si te sigue "
        "interesando, pídelo otra vez.",
        409,
    )


def fijar(entrenador_id: int, monedas: int, motivo: str, referencia: str = "") -> None:
    """Set the balance, for the admin and for imports. The ledger records the difference."""
    if diferencia := monedas - saldo(entrenador_id):
        pagar(entrenador_id, diferencia, motivo, referencia)


def premiar_una_vez(entrenador_id: int, juego: str, clave: str, monedas: int) -> bool:
    """Record a first win as a `Logro` and pay it. False, and no coins, if it was already won."""
    _, nuevo = Logro.objects.get_or_create(entrenador_id=entrenador_id, juego=juego, clave=clave)
    if nuevo:
        pagar(entrenador_id, monedas, juego, clave)
    return nuevo


def apuntar(entrenador_id: int, cantidad: int, motivo: str, referencia: str = "") -> None:
    """Write a ledger entry alone, for the coins that an account is created with."""
    sentencias.apuntar(entrenador_id, cantidad, motivo, referencia)


def _mover(entrenador_id: int, cantidad: int, motivo: str, referencia: str) -> int | None:
    nuevo = sentencias.mover_monedas(entrenador_id, cantidad)
    if nuevo is not None:
        apuntar(entrenador_id, cantidad, motivo, referencia)
    return nuevo
