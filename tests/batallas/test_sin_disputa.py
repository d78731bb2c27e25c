"""A second account, or a bot, is no source of coins, XP or Elo."""

from batallas.models import Ajustes, Batalla
from batallas.partida import disputa
from tests.apoyo.cluster import empezar, jugar_hasta_el_fin, jugar_turno


def regalar(gana, pierde):
    empezar(gana, pierde)
    jugar_turno(gana, pierde)
    pierde("rendirse")
    return [jugador.evento("fin")["recompensa"] for jugador in (gana, pierde)]


def cifras(jugador):
    perfil = jugador("perfil")
    return [perfil[cifra] for cifra in ("monedas", "elo", "victorias", "derrotas")]


def test_solo_pagan_tres_batallas_sin_disputa_por_pareja_y_dia_y_las_jugadas_siempre(cluster):
    ana, luis = cluster.pareja()
    for gana, pierde in ((ana, luis), (luis, ana), (ana, luis)):
        assert [(r["monedas"], r["sin_premio"]) for r in regalar(gana, pierde)] == [
            (100, None),
            (30, None),
        ]
    antes = cifras(ana), cifras(luis)

    for recompensa in regalar(ana, luis):
        assert (recompensa["monedas"], recompensa["xp"], recompensa["elo"]) == (0, 0, 0)
        assert "sin disputa" in recompensa["sin_premio"]

    assert (cifras(ana), cifras(luis)) == antes
    assert len(ana("historial")["batallas"]) == 4
    assert regalar(ana, cluster.jugador().preparar())[0]["monedas"] == 100
    empezar(ana, luis)
    assert sorted(f["recompensa"]["monedas"] for f in jugar_hasta_el_fin(ana, luis)) == [30, 100]
    cluster.sql(
        "UPDATE batallas_sindisputa SET fecha = '2020-01-01 00:00:00' WHERE uno_id IN"
        " (SELECT id FROM entrenadores_entrenador WHERE username = ?)",
        ana.usuario,
    )
    assert regalar(ana, luis)[0]["monedas"] == 100


def test_una_practica_que_se_deja_o_en_la_que_no_se_ataca_no_da_monedas_ni_xp(cluster):
    ana = cluster.jugador().preparar()
    ana("practicar normal")
    ana.evento("inicio")
    jugar_turno(ana)
    ana("rendirse")
    dejada = ana.evento("fin")
    ana("practicar normal")
    evento = ana.evento("inicio")
    while evento["evento"] != "fin":
        ana("pasar")
        evento = ana.evento("turno", "fin")

    assert evento["motivo"] == "victoria"
    for recompensa in (dejada["recompensa"], evento["recompensa"]):
        assert (recompensa["monedas"], recompensa["xp"], recompensa["pokemon"]) == (0, 0, [])
        assert "hasta el final" in recompensa["sin_premio"]


def test_quien_administra_cambia_el_cupo_o_lo_quita(admin_client, django_user_model):
    pareja = [django_user_model.objects.create(username=nombre).pk for nombre in ("ana", "luis")]
    pagina = admin_client.get("/admin/batallas/ajustes/").url

    def paga():
        return disputa.anotar(Batalla.objects.create().pk, pareja)

    admin_client.post(pagina, {"sin_disputa_pagadas": "1"})
    assert [paga(), paga()] == [True, False]
    admin_client.post(pagina, {"sin_disputa_pagadas": ""})
    assert Ajustes.objects.get().sin_disputa_pagadas is None
    assert all(paga() for _ in range(5))
