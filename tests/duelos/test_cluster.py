"""Duels on real nodes, and in the real console."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from pokebatalla.carpeta import CATALOGO
from tests.duelos.apoyo import api


@pytest.mark.timeout(600)
@pytest.mark.largo
def test_el_duelo_y_el_avance_sobreviven_a_un_nodo_a_un_reinicio_y_a_la_base(cluster_propio):
    cluster = cluster_propio
    ana = cluster.jugador(0, "ana")
    duelo = ana("duelo iniciar colonia candela")
    ruta = f"duelos/{duelo['id']}"

    # The same request at the same instant, on both nodes.
    golpe = {"accion": "atacar", "ataque": "Brasa"}
    with ThreadPoolExecutor() as hilos:
        una, otra = hilos.map(
            lambda url: api(url, ana.token, f"{ruta}/acciones", golpe, "una"), cluster.urls
        )
    assert una == otra and 35 <= una["enemigo"]["vida"] <= 38

    [primero] = [nodo for nodo in cluster.ficha.nodos if nodo.url == cluster.urls[0]]
    psutil.Process(primero.pid).kill()
    visto = api(cluster.urls[1], ana.token, f"{ruta}/acciones", golpe)
    cluster.detener()
    cluster.arrancar()
    ana = cluster.jugador(0, "ana")
    assert ana("duelo estado")["sucesos"][: len(visto["sucesos"])] == visto["sucesos"]

    def ganar(jugador):
        duelo = jugador("duelo iniciar colonia candela")
        while duelo["estado"] == "en_curso":
            duelo = jugador("duelo atacar brasa")
        return duelo["estado"], duelo["premio"]

    # On a very slow restart the first duel may have run out, so the win is taken from a new one.
    assert ganar(ana)[0] == "victoria" and ana("perfil")["monedas"] == 150
    cluster.detener()
    for archivo in cluster.carpeta.glob("pokebatalla.sqlite3*"):
        archivo.unlink()
    cluster.arrancar()
    ana = cluster.jugador(1, "ana")
    assert [e["bloqueada"] for e in ana("duelo listar")["etapas"]] == [False] * 2 + [True] * 3
    assert (ganar(ana), ana("perfil")["monedas"]) == (("victoria", 0), 150)
    assert (cluster.carpeta / "duelos.dat").read_bytes() == (CATALOGO / "duelos.dat").read_bytes()
