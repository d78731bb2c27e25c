import asyncio

import pytest

from pokebatalla.cliente import CertificadoRechazado, Cliente, ErrorDeJuego, enlace, sesion
from tests.apoyo.nodo_de_guion import NodoDeGuion, certificado_propio


@pytest.fixture
async def nodos():
    pareja = [await NodoDeGuion().abrir(), await NodoDeGuion().abrir()]
    for nodo in pareja:
        nodo.anunciados = [uno.url for uno in pareja]
    yield pareja
    for nodo in pareja:
        await nodo.morir()


@pytest.fixture
async def cliente(nodos):
    async with Cliente(nodos[0].url) as cliente:
        await cliente.conectar("ana", 'mi "clave"')
        yield cliente


async def test_la_clave_viaja_entera_entre_comillas(nodos, cliente):
    assert nodos[0].recibidas[0]["orden"] == 'conectar "ana" "mi ""clave"""'


async def test_lo_que_quedo_sin_respuesta_se_reenvia_igual_y_en_orden(nodos, cliente):
    await nodos[0].enviar(evento="turno", id_batalla=1, turno=3)
    await cliente.esperar("turno")
    pedidas = asyncio.gather(cliente.orden("ataque 1"), cliente.orden("perfil"))
    primeras = [await nodos[0].siguiente(), await nodos[0].siguiente()]
    await nodos[0].morir()
    for numero, primera in enumerate(primeras):
        assert await nodos[1].siguiente() == primera
        await nodos[1].responder(primera, numero=numero)
    assert await pedidas == [{"numero": 0}, {"numero": 1}]
    assert nodos[1].recibidas[0]["orden"] == "reanudar T"
    assert [p.get("turno") for p in primeras] == [3, 3]
    assert primeras[0]["unica"] != primeras[1]["unica"]
    assert (await cliente.esperar("reconectado"))["url"] == cliente.url == nodos[1].url


async def test_una_accion_responde_al_turno_leido_y_no_al_ultimo_llegado(nodos, cliente):
    await nodos[0].enviar(evento="turno", id_batalla=1, turno=3)
    await cliente.esperar("turno")
    await nodos[0].enviar(evento="turno", id_batalla=1, turno=4)
    await cliente.orden("ayuda")
    tardia = asyncio.create_task(cliente.orden("PASAR"))
    peticion = await nodos[0].siguiente()
    assert peticion["turno"] == 3
    await nodos[0].enviar(id=peticion["id"], ok=False, error="turno_vencido", mensaje="Tarde.")
    with pytest.raises(ErrorDeJuego, match="Tarde"):
        await tardia


async def test_un_nodo_congelado_se_abandona(nodos, monkeypatch):
    assert enlace.ENTRE_PINGS + enlace.ESPERA_DE_PONG + enlace.ESPERA_DE_CIERRE <= 5
    monkeypatch.setattr(enlace, "ENTRE_PINGS", 0.05)
    monkeypatch.setattr(enlace, "ESPERA_DE_PONG", 0.5)
    async with Cliente(nodos[0].url) as cliente:
        await cliente.conectar("ana", "x")
        nodos[0].conexiones[-1].transport.pause_reading()
        assert (await cliente.esperar("reconectado"))["url"] == nodos[1].url


async def test_un_fin_repetido_llega_una_vez(nodos, cliente):
    for id_batalla in (1, 1, 2):
        await nodos[0].enviar(evento="fin", id_batalla=id_batalla)
    assert [(await cliente.esperar("fin"))["id_batalla"] for _ in range(2)] == [1, 2]


async def test_un_desplazado_no_vuelve(nodos, cliente):
    await nodos[0].enviar(evento="desplazado")
    await nodos[0].morir()
    assert [evento["evento"] async for evento in cliente.eventos()] == ["desplazado"]
    with pytest.raises(ErrorDeJuego, match="cerrada"):
        await cliente.orden("perfil")
    assert not nodos[1].conexiones


async def test_con_el_token_muerto_sigue_conectado_y_sin_sesion(nodos, cliente):
    nodos[1].token_valido = False
    await nodos[0].morir()
    assert (await cliente.esperar("sin_sesion"))["mensaje"] == "Caducó."
    assert cliente.usuario == ""
    assert await cliente.orden("ayuda") == {"ordenes": []}


async def test_espera_a_que_todo_el_servidor_vuelva(nodos, cliente):
    for nodo in reversed(nodos):
        await nodo.morir()
    pedida = asyncio.create_task(cliente.orden("perfil"))
    await asyncio.wait([pedida], timeout=0.3)
    assert cliente.reconectando
    await nodos[1].abrir(nodos[1].puerto)
    await nodos[1].responder(await nodos[1].siguiente(), elo=1000)
    assert await pedida == {"elo": 1000}


async def test_agotada_la_paciencia_fallan_la_orden_y_los_eventos(nodos):
    async with Cliente(nodos[0].url, paciencia=0.1) as cliente:
        pedida = asyncio.create_task(cliente.orden("perfil"))
        await nodos[0].siguiente()
        await nodos[0].morir()
        for espera in (pedida, cliente.esperar("fin")):
            with pytest.raises(ErrorDeJuego, match="ningún nodo responde"):
                await espera


async def test_si_no_queda_ningun_nodo_pregunta_por_otros(nodos, monkeypatch):
    monkeypatch.setattr(sesion, "ANTES_DE_REDESCUBRIR", 0)

    async def redescubrir():
        return [nodos[1].url]

    async with Cliente(nodos[0].url, redescubrir=redescubrir) as cliente:
        await nodos[0].morir()
        assert (await cliente.esperar("reconectado"))["url"] == nodos[1].url


async def test_una_orden_que_rompe_la_conexion_no_se_repite_sin_fin(nodos, cliente):
    pedida = asyncio.create_task(cliente.pedir("perfil"))
    for nodo in (nodos[0], nodos[1], nodos[0]):
        await nodo.siguiente()
        await nodo.conexiones[-1].close(1011)
    assert (await pedida).error == "error_interno"
    assert await cliente.orden("ayuda") == {"ordenes": []}


async def test_una_orden_enorme_se_rechaza_sin_enviarla(nodos, cliente):
    assert (await cliente.pedir("decir " + "ñ" * 9000)).error == "mensaje_invalido"
    assert len(nodos[0].recibidas) == 1


async def test_en_este_equipo_no_usa_el_proxy_ni_comprime(nodos, monkeypatch):
    for variable in ("http_proxy", "https_proxy", "ws_proxy"):
        monkeypatch.setenv(variable, nodos[1].url)
    for variable in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(variable, raising=False)
    async with Cliente(nodos[0].url) as cliente:
        await cliente.orden("ayuda")
    assert "Sec-WebSocket-Extensions" not in nodos[0].conexiones[0].request.headers


async def test_un_certificado_solo_se_acepta_por_su_huella(tmp_path, nodos):
    tls, huella = certificado_propio(tmp_path)
    nodo = await NodoDeGuion(tls).abrir()
    nodo.anunciados = [nodo.url, nodos[0].url]
    for fijada, codigo in ((None, "certificado_desconocido"), ("00" * 32, "certificado_cambiado")):
        with pytest.raises(CertificadoRechazado) as rechazo:
            await Cliente(nodo.url, huella=fijada).abrir()
        assert (rechazo.value.codigo, rechazo.value.huella) == (codigo, huella)
    async with Cliente(nodo.url, huella=huella.lower()) as cliente:
        await cliente.conectar("ana", "x")
        assert cliente.nodos == [nodo.url], "A node without TLS must never get the token"
    await nodo.morir()


async def test_repetir_una_orden_que_quedo_sin_confirmar_no_la_hace_dos_veces(
    nodos, cliente, monkeypatch
):
    monkeypatch.setattr(sesion, "PAUSAS_SIN_BASE", (0,), raising=False)

    async def comprar(*respuestas):
        pedida, unicas = asyncio.create_task(cliente.pedir("comprar_sobre basico")), set()
        for respuesta in respuestas:
            peticion = await nodos[0].siguiente()
            unicas.add(peticion["unica"])
            await nodos[0].enviar(id=peticion["id"], **respuesta)
        return await pedida, unicas

    averia = {"ok": False, "error": "base_no_disponible", "mensaje": "No responde."}
    hecha = {"ok": True, "orden": "comprar_sobre", "datos": {}}
    dudosa, primeras = await comprar(averia, averia)
    assert "no se hará dos veces" in dudosa.mensaje
    assert (await comprar(hecha))[1] == primeras and len(primeras) == 1
    assert (await comprar(hecha))[1] != primeras


async def test_si_la_sesion_muere_con_una_orden_sin_respuesta_no_se_dice_que_fallo(nodos, cliente):
    pedida = asyncio.create_task(cliente.pedir("cambiar_clave vieja nueva"))
    await nodos[0].siguiente()
    nodos[1].token_valido = False
    await nodos[0].morir()
    while "cambiar_clave" not in (repetida := await nodos[1].siguiente())["orden"]:
        pass
    await nodos[1].enviar(id=repetida["id"], ok=False, error="sin_sesion", mensaje="Entra.")
    assert (await asyncio.wait_for(pedida, 30)).error == "sin_sesion"
    assert "puede que se hiciera" in pedida.result().mensaje
