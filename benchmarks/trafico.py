"""What a turn sends to each player, with and without compression. See docs/performance.md.

python -m benchmarks.trafico
"""

import asyncio
from random import Random

import uvloop

from benchmarks.carga import medida
from benchmarks.carga.nuestro import Nuestro
from tests.apoyo.cluster import contar_bytes

TURNOS = 300


def main() -> None:
    print("| Variant | Plain, KB | permessage-deflate, KB |\n| --- | --- | --- |")
    for variante in ("clasica", "espejo"):
        with Nuestro(4, espejo=variante == "espejo") as servidor:
            llano = uvloop.run(_por_turno(servidor, 0, None))
            comprimido = uvloop.run(_por_turno(servidor, 1, "deflate"))
        print(f"| `{variante}` | {llano / 1000:.1f} | {comprimido / 1000:.1f} |")


async def _por_turno(servidor: Nuestro, numero: int, compresion: str | None) -> float:
    """All that one player's socket reads, over the turns: rooms, picks and endings included."""
    pareja, azar = servidor.pareja(numero), Random(1)
    pareja.compresion = compresion
    await pareja.conectar()
    leidos = contar_bytes(pareja.jugadores[0])
    await pareja.empezar()
    for _ in range(TURNOS):
        await medida.jugar_un_turno(pareja, azar, [])
        await asyncio.sleep(medida.PAUSA_MINIMA)
    await pareja.cerrar()
    return sum(leidos) / TURNOS


if __name__ == "__main__":
    main()
