"""Acting once on a choice, with no row and no query for each.

A running battle keeps a digest of each accepted choice's `unica` in its own row, with its turn. The
first reply is not stored, since the log gives it again. Settlement leaves each player's digests as
one receipt, so that a choice sent again cannot land in their next battle.
"""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import cast

import orjson

from batallas import reglamentos, sentencias
from batallas.models import Resultado
from batallas.motor.estado import Instantanea, Jugada, Posicion
from batallas.presentacion import PresentadorBase
from entrenadores import recibos
from nucleo import protocolo
from nucleo.mensajes.batalla import AccionElegida
from nucleo.protocolo import Respuesta

FORMATO = 1  # `digest=turn,` for each choice, and `|` between the two sides.
_DE_BATALLA = "\nbatalla "  # No request's key can start so: keys are printable.
_PRINCIPIO = re.compile(r"([0-9a-f]{8})[0-9a-f]{8}=")


def resumir(unica: str) -> str:
    return blake2b(unica.encode(), digest_size=8).hexdigest()


def anotar(unicas: str, lado: int, resumen: str, turno: int) -> str:
    if lado == 0:
        return f"{resumen}={turno},{unicas}"
    return f"{unicas if '|' in unicas else unicas + '|'}{resumen}={turno},"


def turno_de(unicas: str, lado: int, resumen: str) -> int | None:
    """The turn in which that side's key was accepted."""
    if resumen not in unicas:
        return None
    turno = _de_un_lado(unicas, lado).partition(f"{resumen}=")[2].partition(",")[0]
    return int(turno) if turno else None


def respuesta(
    batalla_id: int,
    presentador: PresentadorBase[Posicion],
    estado: Posicion,
    lado: int,
    jugada: Jugada,
) -> Respuesta:
    elegida = presentador.accion(estado, lado, jugada)
    datos: AccionElegida = {"id_batalla": batalla_id, "turno": estado.turno, **elegida}
    return protocolo.exito(datos)


def entonces(
    instantanea: Instantanea, semilla: str, jugadas: str, lado: int, turno: int
) -> tuple[Posicion, Jugada | None]:
    """The state in which a turn opened, and what that side chose in it."""
    estado = reglamentos.reconstruir(instantanea, semilla, jugadas[: 2 * (turno - 1)]).estado
    return estado, reglamentos.elecciones_de(jugadas, turno)[lado]


def archivar(batalla_id: int, entrenadores: Mapping[int, int], unicas: str) -> None:
    """From the settling transaction."""
    for lado, id in entrenadores.items():
        if suyas := _de_un_lado(unicas, lado):
            recibo = {"formato": FORMATO, "batalla": batalla_id, "lado": lado, "unicas": suyas}
            recibos.guardar(id, f"{_DE_BATALLA}{batalla_id}", recibo)


def buscar(entrenador_id: int, unica: str) -> Respuesta | None:
    """The first reply to a key, unless it belongs to a running battle. It may be slow."""
    if primera := recibos.buscar(entrenador_id, unica):
        return cast(Respuesta, primera)
    resumen = resumir(unica)
    guardado = sentencias.recibo_con(entrenador_id, _DE_BATALLA, f"{resumen}=")
    if guardado is None:
        return None
    recibo = orjson.loads(guardado)
    lado, turno = recibo["lado"], turno_de(recibo["unicas"], 0, resumen)
    resultado = Resultado.objects.select_related("batalla").get(batalla_id=recibo["batalla"])
    batalla = resultado.batalla
    instantanea = reglamentos.leer_instantanea(batalla.instantanea)
    jugadores = batalla.jugador1, batalla.jugador2
    assert turno
    estado, jugada = entonces(instantanea, batalla.semilla, resultado.jugadas, lado, turno)
    assert jugada
    presentador = reglamentos.de(instantanea).presentador(instantanea, jugadores)
    return respuesta(batalla.pk, presentador, estado, lado, jugada)


class Vistas:
    """The keys that a trainer may have used, by 32 bits of each digest. Others need no query."""

    __slots__ = ("_numeros", "nuevas")

    def __init__(self, principios: Iterable[str]) -> None:
        self._numeros = array("I", sorted(int(principio, 16) for principio in principios))
        self.nuevas = 0

    @classmethod
    def cargar(cls, entrenador_id: int) -> "Vistas":
        filas = sentencias.recibos_de(entrenador_id, _DE_BATALLA)
        return cls(
            principio
            for unica, de_batalla in filas
            for principio in (
                _PRINCIPIO.findall(de_batalla) if de_batalla else [resumir(unica)[:8]]
            )
        )

    def estrenar(self, resumen: str) -> bool:
        """Note a key's digest. True if it is certainly new."""
        numeros, numero = self._numeros, int(resumen[:8], 16)
        puesto = bisect_left(numeros, numero)
        if puesto < len(numeros) and numeros[puesto] == numero:
            return False
        numeros.insert(puesto, numero)
        self.nuevas += 1
        return True


def _de_un_lado(unicas: str, lado: int) -> str:
    return unicas.partition("|")[2 * lado]
