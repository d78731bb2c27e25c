"""People see names as they were typed. The protocol and the files keep them folded."""

import json

import pytest

from entrenadores import identidad, rotulos
from entrenadores.models import Entrenador, Movimiento
from nucleo.nombres import como_se_escribio
from tests.apoyo import archivos
from tests.apoyo.cluster import empezar


def test_el_protocolo_pliega_los_nombres_y_rotulos_dice_como_se_escribieron(simulado):
    tono, ana = simulado.jugador(0, "Toño"), simulado.jugador(1, "ana")
    simulado.dar(tono, "onix", "mew", "abra")
    assert tono("crear_equipo año1 onix,mew,abra")["equipo"]["nombre"] == "ano1"
    assert tono.usuario == "tono"
    assert tono("rotulos")["equipos"] == {"ano1": "año1"}
    assert ana("rotulos tono,ana,nadie")["usuarios"] == {"tono": "Toño"}

    simulado.jugador(0, "TOÑO")
    simulado.jugador(0, "ANA")
    assert simulado.visitante()("rotulos tono,ana")["usuarios"] == {"tono": "Toño"}
    identidad.renombrar(Entrenador.objects.get(username="tono").pk, "Íñigo")
    assert simulado.visitante()("rotulos tono,inigo")["usuarios"] == {"inigo": "Íñigo"}


def test_los_mensajes_dicen_los_nombres_como_se_escribieron(simulado):
    def negativa(jugador, orden):
        return jugador.pedir(orden)["mensaje"]

    tono, ana = simulado.jugador(0, "Toño"), simulado.jugador(1, "ana").preparar()
    onix, *_ = simulado.dar(tono, "onix", "mew", "abra", "abra")
    tono('crear_equipo "Los Niños 1" onix,mew,abra')

    assert "¿Quisiste decir Los Niños 1?" in negativa(tono, "usar_equipo ninos")
    assert "el equipo Los Niños 1" in tono(f"liberar #{onix} preguntar=si")["pregunta"]
    tono(f"liberar #{onix}")
    assert 'editar_equipo "Los Niños 1" <' in negativa(tono, "usar_equipo los_ninos_1")
    tono('editar_equipo "Los Niños 1" mew,abra,abra')
    assert "¿Quisiste decir Toño?" in negativa(ana, "retar tonno")
    assert "Toño no te ha retado" in negativa(ana, "aceptar tono")
    tono("bloquear ana")
    assert "Toño no quiere" in negativa(ana, "retar tono")


def test_un_sobre_conserva_sus_tildes_en_el_admin_los_archivos_y_el_juego(simulado, admin_client):
    datos = {"precio": 900, "minimo": 3, "maximo": 5, "comun": 100, "raro": 0, "epico": 0}
    admin_client.post(
        "/admin/sobres/tipodesobre/add/", {"tipo": "Edición Otoño", "en_venta": "on", **datos}
    )
    archivos.aceptado({"sobres": [{"tipo": "Sobre Mítico", **datos}]})
    assert not archivos.aceptado(archivos.exportado("tienda.dat")).cambios

    ana = simulado.jugador()
    assert ana("rotulos")["sobres"] == {"edicion_otono": "Edición Otoño", "mitico": "Mítico"}
    assert "un sobre Edición Otoño" in ana.pedir("comprar_sobre edicion_otono")["mensaje"]
    assert json.dumps("Edición Otoño") in admin_client.get("/jugar/").text


def test_una_cuenta_antigua_recupera_sus_tildes_al_entrar_con_ellas(simulado):
    simulado.jugador(0, "tono")
    assert simulado.jugador(0, "Toño")("rotulos")["usuarios"] == {"tono": "Toño"}


def test_las_paginas_muestran_los_nombres_como_se_escribieron(simulado, client):
    tono, ana = simulado.jugador(0, "Toño"), simulado.jugador(1).preparar()
    simulado.dar(tono, "charmander", "nidoran_m", "abra")
    tono("seleccionar_equipo charmander,Nidoran♂,abra")
    Movimiento.objects.filter(nombre="ascuas").update(rotulo="¡Ascuas!")
    empezar(tono, ana)
    tono("ataque ascuas")
    ana("pasar")
    ana("rendirse")
    enlace = tono.evento("fin")["enlace"]

    for ruta in ("/", "/clasificacion/", "/batallas/", enlace, "/entrenadores/@tono/"):
        assert "Toño" in client.get(ruta).text, ruta
    assert "Nidoran♂" in client.get("/entrenadores/@tono/").text
    assert json.dumps("¡Ascuas!") in client.get(enlace).text


def test_la_consola_muestra_los_nombres_como_se_escribieron(cluster):
    rival = cluster.jugador(1, "Begoña.R").preparar()
    cluster.dar(cluster.jugador(0, "Toño.R"), "nidoran_m", "ditto", "abra")
    lineas = ("conectar tono.r 1234", "crear_equipo año1 Nidoran♂,ditto,abra", "listar_equipos")
    lineas += ("jugadores", f"retar {rival.usuario}", "practicar facil", "1", "rendirse")
    cluster.sql("UPDATE entrenadores_especie SET rotulo = 'DiTTo' WHERE nombre = 'ditto'")
    try:
        fin = cluster.orden("consola", "--servidor", cluster.urls[0], entrada="\n".join(lineas))
    finally:
        cluster.sql("UPDATE entrenadores_especie SET rotulo = '' WHERE nombre = 'ditto'")

    for texto in ("de nuevo, Toño.R!", "Equipo año1", "Nidoran♂ Nv", "DiTTo Nv", "a Begoña.R."):
        assert texto in fin.stdout, fin.stdout + fin.stderr
    assert fin.stdout.count("Toño.R (tú)") >= 2
    dibujado = [linea for linea in fin.stdout.splitlines() if not linea.startswith(">")]
    assert [linea for linea in dibujado if "tono" in linea or "ano1" in linea] == []


@pytest.mark.parametrize(
    ("escrito", "rotulo"),
    [("Ton\u0303o", "Toño"), ("ⓣⓞⓝⓞ", ""), ("t\u0336o\u0336no", ""), ("Иван", "Иван")],
)
def test_un_rotulo_no_admite_adornos(escrito, rotulo):
    assert como_se_escribio(escrito) == rotulo


def test_el_admin_guarda_el_nombre_escrito_hasta_que_cambia(catalogo, admin_client):
    datos = {"nombre": "Cañonazo Ígneo", "tipo": "fuego", "poder": 90}
    admin_client.post("/admin/entrenadores/movimiento/add/", datos)
    movimiento = Movimiento.objects.get(nombre="canonazo_igneo", rotulo="Cañonazo Ígneo")
    ruta = f"/admin/entrenadores/movimiento/{movimiento.pk}/change/"
    assert 'value="Cañonazo Ígneo"' in admin_client.get(ruta).text
    admin_client.post(ruta, {**datos, "nombre": "bala"})
    assert Movimiento.objects.filter(nombre="bala", rotulo="").exists()


def test_los_archivos_conservan_como_se_escribio_cada_nombre(carpeta):
    bola = {"nombre": "Bola Ígnea", "tipo": "fuego", "poder": 50}
    archivos.aceptado({"especies": [{"especie": "Nidoran♂", "movimientos": [bola]}]})
    tono = {"usuario": "Toño", "clave": archivos.CLAVE_1234, "inventario": ["mew", "onix", "abra"]}
    archivos.aceptado([{**tono, "equipos": {"Año 1": ["mew", "onix", "abra"]}}])
    carpeta.sincronizar()
    assert not archivos.aceptado(carpeta.leer("pokemon.dat")).cambios
    assert '"nombre": "bola_ignea", "rotulo": "Bola Ígnea"' in " ".join(
        (carpeta / "pokemon.dat").read_text().split()
    )

    carpeta.perder_las_cuentas()
    carpeta.sincronizar()
    assert rotulos.de_usuarios(["tono"]) == {"tono": "Toño"}
    assert rotulos.de_equipos(Entrenador.objects.get().pk) == {"ano_1": "Año 1"}
    assert rotulos.del_catalogo("especies") == {"nidoran_m": "Nidoran♂"}
