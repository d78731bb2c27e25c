"""PostgreSQL commits, and the connection drops before the node hears of it."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from pokebatalla.cliente import Cliente
from tests.apoyo.cluster import Cluster


class Cable:
    """A relay on loopback. It cuts the first commit that follows a statement with `senal` in it."""

    def __init__(self, puerto):
        self._puerto = puerto
        self.senal = None

    async def atender(self, del_nodo, al_nodo):
        de_la_base, a_la_base = await asyncio.open_connection("127.0.0.1", self._puerto)
        marcada = confirmando = False

        async def subir():
            nonlocal marcada, confirmando
            with suppress(ConnectionError):
                while trozo := await del_nodo.read(65536):
                    marcada |= self.senal is not None and self.senal in trozo
                    confirmando = marcada and b"COMMIT" in trozo
                    a_la_base.write(trozo)
            a_la_base.close()

        subida = asyncio.create_task(subir())
        with suppress(ConnectionError):
            while (trozo := await de_la_base.read(65536)) and not confirmando:
                al_nodo.write(trozo)
        if confirmando:
            self.senal = None
        al_nodo.close()
        await subida


async def test_el_jugador_oye_que_su_orden_se_hizo_y_se_hace_una_vez(postgres):
    url, cable = postgres.base_nueva(), Cable(postgres.puerto)
    rele = await asyncio.start_server(cable.atender, "127.0.0.1", 0)
    por_el_rele = url.replace(f":{urlsplit(url).port}/", f":{rele.sockets[0].getsockname()[1]}/")
    cluster = Cluster(nodos=1, entorno={"DATABASE_URL": por_el_rele})
    await asyncio.to_thread(cluster.__enter__)
    try:
        async with Cliente(cluster.urls[0]) as ana:
            await ana.conectar("ana", "1234")

            cable.senal = b'INSERT INTO "sobres_sobre"'
            assert (await ana.orden("comprar_sobre basico"))["monedas"] == 0
            assert cable.senal is None
            assert len((await ana.orden("perfil"))["sobres_pendientes"]) == 2

            cable.senal = b'SET "password"'
            await ana.orden("cambiar_clave 1234 nueva")
            assert cable.senal is None
            assert (await ana.orden(f"reanudar {ana.token}"))["usuario"] == "ana"
    finally:
        await asyncio.to_thread(cluster.__exit__, None, None, None)
        rele.close()
