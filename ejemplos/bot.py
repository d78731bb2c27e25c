"""A bot that plays one practice battle: python ejemplos/bot.py [SERVER] [USER] [PASSWORD]"""

import asyncio
import sys

from pokebatalla.cliente import Cliente, Datos


def elegir(vista: Datos) -> str:
    """The move that hits hardest. Can you do better?"""
    mejor = max(vista["opciones"], key=lambda opcion: opcion["dano_minimo"])
    return f"ataque {mejor['nombre']}"


async def jugar(servidor: str = "localhost", usuario: str = "mi_bot", clave: str = "1234") -> None:
    async with Cliente(servidor) as cliente:
        sesion = await cliente.conectar(usuario, clave)
        if sesion["nueva"]:
            await cliente.orden("abrir_sobre ultimo")
        if sesion["id_batalla"] is None:
            await cliente.orden("practicar normal")
        async for evento in cliente.eventos():
            if evento["evento"] in ("inicio", "turno", "estado") and not evento.get("elegido"):
                await cliente.pedir(elegir(evento))
            elif evento["evento"] == "fin":
                print(f"Gana {evento['ganador']} en {evento['turnos']} turnos.")
                break


asyncio.run(jugar(*sys.argv[1:]))
