from batallas.models import Participacion
from pokebatalla.consola import pintores
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import plasmar
from tests.apoyo.cluster import empezar, jugar_hasta_el_fin


def dibujo(jugador, orden):
    return plasmar(pintores.pintar_respuesta(orden, jugador(orden), Contexto(jugador.usuario)))


def test_el_historial_da_lo_que_cambio_el_elo_en_cada_batalla(simulado):
    ana, luis = simulado.pareja()
    for pierde in (luis, ana):
        empezar(ana, luis)
        pierde("rendirse")
        ana.evento("fin")

    texto = dibujo(ana, "historial")

    assert [linea.split()[-1] for linea in texto.splitlines()[1:3]] == ["-17", "+16"]
    esperadas = [(999, -17), (1016, 16)]
    assert [(b["elo"], b["cambio_elo"]) for b in ana("historial")["batallas"]] == esperadas
    Participacion.objects.update(recompensa="")  # As after a rebuild from the files.
    assert [(b["elo"], b["cambio_elo"]) for b in ana("historial")["batallas"]] == esperadas


def test_el_perfil_cuenta_las_practicas_aparte(simulado):
    ana = simulado.jugador()
    simulado.dar(ana, "mewtwo", "mewtwo", "mewtwo", nivel=50)
    ana("practicar facil")
    ana.evento("inicio")
    gano = jugar_hasta_el_fin(ana)[0]["ganador"] == ana.usuario
    ana("practicar facil")
    ana("rendirse")

    assert "Prácticas" in dibujo(ana, "perfil")
    perfil = ana("perfil")
    assert perfil["practicas"] == {"victorias": int(gano), "derrotas": 2 - gano}
    assert (perfil["victorias"], perfil["derrotas"]) == (0, 0)
