"""mypy cannot see into SQL rows or stored JSON, so real messages are checked here."""

import re
from typing import get_args

import pytest

from nucleo import comandos
from nucleo.mensajes.eventos import Evento
from nucleo.mensajes.firma import nombre_de_evento
from nucleo.mensajes.forma import desajuste
from nucleo.mensajes.sobres import Tienda
from pokebatalla.consola import pintores
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import plasmar
from tests.apoyo.cluster import jugar_hasta_el_fin

EVENTOS = {nombre_de_evento(tipo): tipo for tipo in get_args(Evento)}
GUION = """
    ana: ayuda; tienda; comprar_sobre basico; abrir_sobre; inventario; inventario pagina=1; ver mew
    ana: pokedex pagina=1; perfil; clasificacion; nodos; jugadores; rotulos luis
    ana: ver rayo; ver proteccion; movimientos pagina=1
    ana: crear_equipo x magneton,mr_mime,victreebel; listar_equipos; usar_equipo x; borrar_equipo x
    ana: liberar mr_mime preguntar=si; liberar onix; intercambiar luis onix abra; intercambios
    luis: aceptar 1; retar ana
    ana: rechazar luis; buscar_batalla; cancelar; crear_sala; listar_salas; estado
    luis: unirse_sala 1001; decir hola; iniciar_batalla; batallas; cambiar 2; estado
    eva: espectar 1
    ana: pasar
    fin:
    ana: historial pagina=1; repeticion 1; revancha
    luis: aceptar ana; ataque 1; rendirse; practicar; rendirse; revancha; rendirse; perfil
    ana: laberinto listar; laberinto historial; duelo listar; cambiar_clave 1234 otra; desconectar
"""


@pytest.fixture
def mensajes(simulado):
    """Each reply, as its command and its data, and each event, as None and itself."""
    jugadores = {nombre: simulado.jugador(0, nombre) for nombre in ("ana", "luis", "eva")}
    simulado.dar(jugadores["ana"], "magneton", "mr_mime", "victreebel", "onix", "onix")
    simulado.dar(jugadores["luis"], "abra", "gengar", "snorlax", "eevee")
    jugadores["luis"]("seleccionar_equipo gengar,snorlax,eevee")
    vistos = []
    for renglon in GUION.strip().splitlines():
        quien, _, lineas = renglon.strip().partition(":")
        if quien == "fin":
            pareja = jugadores["ana"], jugadores["luis"]
            vistos += [(None, e) for j in pareja for e in j.recibidos(*EVENTOS)]
            vistos += [(None, evento) for evento in jugar_hasta_el_fin(*pareja)]
        for linea in filter(None, lineas.split(";")):
            vistos.append((comandos.buscar(linea)[0], jugadores[quien](linea)))
    return vistos + [(None, e) for j in jugadores.values() for e in j.recibidos(*EVENTOS)]


def test_cada_mensaje_tiene_su_tipo_y_se_dibuja_en_60_columnas_sin_partir_palabras(mensajes):
    def dibujar(orden, datos, ancho):
        contexto = Contexto("ana", "http://aula", ancho)
        if orden is None:
            return plasmar(pintores.pintar_evento(datos, contexto), ancho)
        return plasmar(pintores.pintar_respuesta(orden.nombre, datos, contexto), ancho)

    for orden, datos in mensajes:
        tipo = orden.responde.tipo if orden else EVENTOS[datos["evento"]]
        assert desajuste(datos, tipo, exacto=True) is None, tipo
        estrecho, amplio = dibujar(orden, datos, 60), dibujar(orden, datos, 200)
        assert pintores.SIN_FORMATO not in amplio
        palabras = set(re.findall(r"\w+", estrecho)) - set(re.findall(r"\w+", amplio))
        assert palabras == set(), estrecho
        if orden and orden.nombre in ("abrir_sobre", "inventario"):
            assert estrecho.count("\n") == amplio.count("\n"), estrecho
    assert {"inicio", "turno", "fin", "espectador", "sala", "reto", "intercambio", "mensaje"} <= {
        datos["evento"] for orden, datos in mensajes if orden is None
    }


def test_toda_orden_declara_su_respuesta_y_su_pintor_lee_ese_tipo():
    pintores._descubrir()
    for orden in comandos.COMANDOS.values():
        assert pintores._RESPUESTAS[orden.responde.nombre].tipo == orden.responde.tipo
    assert {nombre: pintor.tipo for nombre, pintor in pintores._EVENTOS.items()} == EVENTOS


@pytest.mark.parametrize(
    ("datos", "causa"),
    [
        ({"sobres": [], "monedas": None}, None),
        ({"sobres": []}, "falta datos.monedas"),
        ({"sobres": [], "monedas": True}, "datos.monedas es de otro tipo"),
        ({"sobres": [{}], "monedas": 1}, "falta datos.sobres[0].maximo"),
        ({"sobres": [], "monedas": 1, "otro": 1}, "sobra datos.otro"),
    ],
)
def test_un_desajuste_dice_donde_esta(datos, causa):
    assert desajuste(datos, Tienda, exacto=True) == causa
