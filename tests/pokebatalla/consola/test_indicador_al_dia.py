"""The console's prompt follows what others change, and a line does what the screen said."""

import asyncio

from pokebatalla.cliente import Cliente
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.controlador import Controlador
from pokebatalla.consola.pantalla import Pantalla
from tests.apoyo.azar import sufijo

PRECIO = "UPDATE sobres_tipodesobre SET precio = ? WHERE tipo = 'basico'"


def test_sin_teclear_nada_el_indicador_cambia_y_no_se_cobra_un_precio_que_no_se_vio(
    cluster, abrir_consola
):
    usuario, luis = "c" + sufijo(), cluster.jugador(1)
    cluster.dar(luis, "onix", "abra", "mew", "mew")
    luis("seleccionar_equipo onix,abra,mew")
    ana = abrir_consola(cluster.entorno, "--servidor", cluster.urls[0])
    ana.esperar(r">\Z")
    ana.teclear(f"conectar {usuario} 1234", hasta=r"100 monedas >\Z")
    cluster.sql("UPDATE entrenadores_entrenador SET monedas = 500 WHERE username = ?", usuario)
    ana.esperar(r"500 monedas >\Z")

    ana.teclear("tienda", hasta="Tienes 500")
    try:
        cluster.sql(PRECIO, 180)
        ana.teclear("comprar_sobre basico", hasta=r"vale ahora 180, y no 100[\s\S]*Tienes 500")
        ana.teclear("comprar_sobre basico", hasta=r"320 monedas >\Z")
    finally:
        cluster.sql(PRECIO, 100)

    ana.teclear("abrir_sobre", hasta="agregados")
    ana.teclear(f"unirse_sala {luis('crear_sala')['id_sala']}", hasta="Te has unido")
    ana.seguir_el_consejo(r"seleccionar_equipo \S+")
    ana.esperar(r"¡Todo listo!.*\n.*>\Z")
    luis("liberar onix")
    ana.esperar(rf"Falta que {luis.usuario} elija.*\n(.*\n)?.*>\Z")
    luis("decir antes")
    ana.teclear("desconectar", hasta=r"pokebatalla >\Z")
    luis("decir mientras tanto")
    ana.teclear(f"conectar {usuario} 1234", hasta="dice: mientras tanto")
    assert "novedad" not in ana.texto()
    luis("salir_sala")


def test_aceptar_un_reto_no_acepta_otra_variante_que_la_que_se_mostro(cluster):
    luis, usuario, escrito = cluster.jugador(1).preparar(), "c" + sufijo(), []

    async def jugar():
        contexto = Contexto()
        async with (
            Cliente(cluster.urls[0]) as cliente,
            Controlador(cliente, Pantalla(escrito.append, contexto), contexto) as consola,
        ):
            for linea in (f"conectar {usuario} 1234", "abrir_sobre"):
                await consola.ejecutar(linea)
            luis(f"retar {usuario} variante=nivelada")
            while "te reta" not in "".join(escrito):
                await asyncio.sleep(0.01)
            await consola.ejecutar("estado")  # It runs after the event has been dealt with.
            # Behind the server's back, so that no event can get to the console first.
            cluster.sql(
                "UPDATE batallas_reto SET variante = 'espejo' WHERE retado_id ="
                " (SELECT id FROM entrenadores_entrenador WHERE username = ?)",
                usuario,
            )
            return await consola.ejecutar(f"aceptar {luis.usuario}")

    assert asyncio.run(jugar()).error == "otra_variante"
