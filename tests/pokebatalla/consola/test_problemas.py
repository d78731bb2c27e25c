"""Problems in the console: a letter answers one, and never a battle."""

from academia.problemas import coleccion
from pokebatalla.consola import ensayo
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import plasmar
from tests.apoyo.azar import sufijo
from tests.batallas.tactica.test_pronostico import posiciones


def test_cada_letra_juega_lo_que_el_tablero_pone_a_su_lado(catalogo_puro):
    con_huecos = 0
    for combate in posiciones(catalogo_puro, 3):
        vista, contexto = combate.vista(0), Contexto("uno")
        dibujo = list(ensayo.plantear(vista, contexto, "Problema", "resolver 7"))
        assert [*contexto.respuestas.values()] == [f"resolver 7 {a}" for a in vista["acciones"]]
        if len(contexto.respuestas) == 7 or combate.estado.turno % 3:
            continue
        con_huecos += 1
        texto = plasmar(dibujo, 80).lower()
        for letra, linea in contexto.respuestas.items():
            eleccion = combate.presentador.accion(
                combate.estado, 0, combate.leer(0, linea.removeprefix("resolver 7 "))
            )
            que = eleccion.get("movimiento") or eleccion.get("pokemon")
            assert f" {letra} {que[:4]}" in texto if que else letra == "g"
    assert con_huecos


def letras(problema):
    """The right letter, and a wrong one."""
    respuesta = problema.respuesta
    if respuesta.movimiento is None:
        return "e", "a"
    return "abcd"[respuesta.movimiento], "g"


def test_un_novato_sigue_los_consejos_y_lo_que_tecleaba_no_cae_en_su_batalla(
    cluster, abrir_consola
):
    usuario, luis = "c" + sufijo(), cluster.jugador(1).preparar()
    ana = abrir_consola(cluster.entorno, "--servidor", cluster.urls[0])
    ana.esperar(r">\Z")
    ana.teclear(f"conectar {usuario} 1234", hasta=r"100 monedas >\Z")
    ana.teclear("abrir_sobre", hasta="agregados")
    ana.teclear("aprender", hasta="Lecciones")
    ana.seguir_el_consejo(r"aprender \w+")
    ana.seguir_el_consejo(r"problema \d+")
    id = int(ana.esperar(r"Posición 1 · .* · (\d+) ─")[1])
    buena, mala = letras(coleccion.todos()[id])
    ana.esperar("→ Escribe la letra de tu jugada: a")
    ana.teclear("1", hasta="Aquí se responde con una letra")
    ana.teclear(mala, hasta="No es la mejor")
    ana.teclear(buena, hasta="¡Correcto!")

    ana.esperar("→ La siguiente posición")
    ana.teclear(f"retar {luis.usuario}", hasta=r"^> retar")
    luis.evento("reto")
    ana.teclear("problema hoy", hasta="Problema del día")
    ana.escribir("ataque 1")
    ana.esperar(r"> ataque 1\Z")
    luis(f"aceptar {usuario}")
    ana.esperar(r"¡Empieza la batalla[\s\S]* s >\Z")
    ana.teclear("a", hasta="Estás en una batalla de verdad")
    assert "Eliges" not in ana.texto()
    ana.teclear("1", hasta="Eliges")
    luis("rendirse")
