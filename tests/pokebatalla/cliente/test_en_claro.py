from pokebatalla.cliente import Cliente, Respuesta


async def test_la_clave_de_un_docente_no_sale_hacia_otro_equipo_por_http(monkeypatch):
    cliente, enviadas = Cliente("aula.test"), []

    async def servidor(linea, turno, unica):
        enviadas.append(linea)
        return Respuesta(False, error="https_requerido" if "marta" in linea else "clave_invalida")

    monkeypatch.setattr(cliente, "_enviar", servidor)

    assert (await cliente.pedir("Conectar marta tiza")).error == "https_requerido"
    await cliente.pedir("conectar olga 1234")

    assert enviadas == ['Conectar marta ""', 'conectar olga ""', "conectar olga 1234"]
