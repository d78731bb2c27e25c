"""A bot file. As a script it plays one practice: python ejemplos/bot.py [SERVER] [USER]"""

import asyncio
import os
import sys
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # With it, an editor completes and checks the fields of `vista`.
    from pokebatalla.cliente import Vista


def elegir(vista: "Vista") -> str:
    """The move that hits hardest, and otherwise the first thing allowed. Can you do better?"""
    danos = {f"ataque {opcion['nombre']}": opcion["dano_minimo"] for opcion in vista["opciones"]}
    return max(vista["acciones"], key=lambda accion: danos.get(accion, 0))


async def jugar(servidor: str = "localhost", usuario: str = "mi_bot", clave: str = "") -> None:
    from pokebatalla.cliente import Cliente

    clave = clave or os.environ.get("POKEBATALLA_CLAVE") or getpass("Clave: ")
    async with Cliente(servidor) as cliente:
        sesion = await cliente.conectar(usuario, clave)
        if sesion["nueva"]:
            await cliente.orden("abrir_sobre ultimo")
        if sesion["id_batalla"] is None:
            await cliente.orden("practicar normal")
        async for evento in cliente.eventos():
            match evento["evento"]:
                case "inicio" | "turno" | "estado" if evento["acciones"]:
                    await cliente.pedir(elegir(evento))
                case "fin":
                    print(f"Gana {evento['ganador']} en {evento['turnos']} turnos.")
                    break


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).resolve().parents[1]))  # A checkout is not installed.
    asyncio.run(jugar(*sys.argv[1:]))
