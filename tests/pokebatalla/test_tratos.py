"""What a player agrees to is what happens, or it is refused."""

from entrenadores.models import Especie
from sobres.models import TipoDeSobre


def test_una_compra_con_otro_precio_se_rechaza_diciendo_el_nuevo(simulado):
    ana = simulado.jugador(0)
    TipoDeSobre.objects.filter(tipo="basico").update(precio=80)
    rechazo = ana.pedir("comprar_sobre basico precio=100")
    assert rechazo["error"] == "precio_cambiado" and "vale ahora 80" in rechazo["mensaje"]
    assert ana.error("comprar_sobre basico precio=cien") == "argumentos_invalidos"
    assert (ana("estado")["monedas"], ana("estado")["sobres"]) == (100, 1)
    assert ana("comprar_sobre basico precio=80")["monedas"] == 20


def test_liberar_paga_lo_que_dijo_su_pregunta_o_no_suelta_nada(simulado):
    ana = simulado.jugador(0)
    simulado.dar(ana, "mew", "onix", "onix", "onix")
    valor, pregunta = ana("ver mew")["valor"], ana("liberar mew preguntar=si")
    assert f"por {valor} monedas" in pregunta["pregunta"]
    Especie.objects.filter(nombre="mew").update(rareza="comun")
    assert ana.error(pregunta["si"]) == "precio_cambiado"
    assert (ana("estado")["monedas"], ana("estado")["pokemon"]) == (100, 4)


def test_la_misma_oferta_enviada_dos_veces_es_una(simulado):
    ana, luis = simulado.jugador(0), simulado.jugador(1)
    simulado.dar(ana, "onix"), simulado.dar(luis, "abra")
    una, otra = (ana(f"intercambiar {luis.usuario} onix abra") for _ in range(2))
    assert luis("intercambios")["recibidos"] == [una] == [otra]
    assert len(luis.recibidos("intercambio")) == 1
