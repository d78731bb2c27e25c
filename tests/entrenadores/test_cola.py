import asyncio

from entrenadores.cola import Cola


async def test_quien_entra_una_vez_pasa_delante_de_quienes_entran_sin_parar():
    cola, atendidos = Cola(), []

    async def entrar(usuario, veces):
        for _ in range(veces):
            async with cola.turno_en_el_bucle(usuario, "10.0.0.1"):
                atendidos.append(usuario)
                await asyncio.sleep(0)

    bucles = [asyncio.create_task(entrar(f"bucle{n % 6}", 3)) for n in range(60)]
    while len(atendidos) < 10:
        await asyncio.sleep(0)
    antes = len(atendidos)
    await asyncio.gather(entrar("Ana", 1), *bucles)

    assert atendidos.index("Ana") <= antes + 2
    assert len(atendidos) == 181


async def test_quien_se_va_de_la_cola_no_la_atasca():
    cola = Cola()

    async def entrar(usuario):
        async with cola.turno_en_el_bucle(usuario, ""):
            return usuario

    async with cola.turno_en_el_bucle("ana", ""):
        luis, eva = (asyncio.create_task(entrar(usuario)) for usuario in ("luis", "Eva"))
        await asyncio.sleep(0)
        assert cola.esta_entrando("eva")
        luis.cancel()

    assert await eva == "Eva"
    assert not cola.esta_entrando("luis")
