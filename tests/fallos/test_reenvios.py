"""A resent key acts first and is then undone, so nothing of that second run may be left."""


def test_una_compra_reenviada_que_aun_se_puede_pagar_se_cobra_una_vez(banco):
    ana = banco.jugador()
    id = banco.valor("SELECT id FROM entrenadores_entrenador WHERE username = ?", ana.usuario)
    banco.sql("UPDATE entrenadores_entrenador SET monedas = 1000 WHERE id = ?", id)
    banco.sql("UPDATE entrenadores_apunte SET cantidad = 1000 WHERE entrenador_id = ?", id)
    primera = ana("comprar_sobre basico", unica="k")

    reenvios = [ana.enviar("comprar_sobre basico", unica="k") for _ in range(5)]

    assert [ana.respuesta(reenvio)["datos"] for reenvio in reenvios] == [primera] * 5
    perfil = ana("perfil")
    assert (perfil["monedas"], len(perfil["sobres_pendientes"])) == (primera["monedas"], 2)


def test_un_mensaje_reenviado_se_oye_una_vez(banco):
    ana, luis = banco.jugador(0), banco.jugador(1)
    luis(f"unirse_sala {ana('crear_sala')['id_sala']}")

    for texto in ("hola", "hola", "adiós"):
        ana(f"decir {texto}", unica=str(len(texto)))

    assert [luis.evento("mensaje")["texto"] for _ in range(2)] == ["hola", "adiós"]


def test_un_rechazo_se_repite_aunque_la_orden_ya_valga(banco):
    ana = banco.jugador()
    assert ana.error("salir_sala", unica="k") == "sin_sala"
    sala = ana("crear_sala")["id_sala"]

    assert ana.error("salir_sala", unica="k") == "sin_sala"
    assert ana("salir_sala")["id_sala"] == sala
