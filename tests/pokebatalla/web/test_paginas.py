import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from batallas.models import Puntuacion
from entrenadores.models import Entrenador, Pokemon
from nucleo.web import portada
from pokebatalla.web import grafica
from tests.apoyo.cronicas import empezar, terminar
from tests.aulas.conftest import Docente

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana(catalogo):
    return Entrenador.objects.create(username="ana")


def dar(entrenador, catalogo, *especies, nivel=10):
    Pokemon.objects.bulk_create(
        Pokemon(entrenador=entrenador, especie_id=catalogo.especies[especie].id, nivel=nivel)
        for especie in especies
    )


def poblar(cuantos):
    cuentas = Entrenador.objects.bulk_create(
        Entrenador(username=f"e{n:02}") for n in range(cuantos)
    )
    Puntuacion.objects.bulk_create(
        Puntuacion(entrenador=cuenta, variante="clasica", elo=2000 - n, victorias=1)
        for n, cuenta in enumerate(cuentas)
    )


def usuarios(respuesta):
    return re.findall(r'<tr data-usuario="(.*?)"', respuesta.text)


def cromos(respuesta):
    return re.findall(r'<h3 class="cartel">(.*?)</h3>', respuesta.text)


def test_un_juego_que_se_anuncia_sale_en_la_portada_y_en_la_navegacion(client, monkeypatch):
    juego = portada.Juego("Ajedrez", "Jaque al rey.", "admin:index", "nucleo/icono.svg", 99)
    monkeypatch.setitem(portada.JUEGOS, juego.vista, juego)
    assert "Jaque al rey." in client.get("/").text
    assert '<a href="/admin/">Ajedrez</a>' in client.get("/clasificacion/").text


def test_la_portada_da_la_orden_para_unirse_a_este_servidor(client):
    texto = client.get("/", headers={"host": "localhost:8123"}).text
    assert "scripts/jugar consola --servidor http://localhost:8123" in texto


@pytest.mark.parametrize(
    ("ruta", "aviso"),
    [
        ("/", "Nadie ha combatido todavía"),
        ("/clasificacion/", "El primer puesto está libre"),
        ("/batallas/", "La arena está libre"),
    ],
)
def test_un_servidor_vacio_dice_como_empezar(client, ruta, aviso):
    assert aviso in client.get(ruta).text


@pytest.mark.parametrize(
    ("consulta", "primero", "filas"),
    [
        ("", "e00", 20),
        ("?pagina=2", "e20", 20),
        ("?pagina=999", "e40", 5),
        ("?pagina=dos", "e00", 20),
        ("?buscar=+É39", "e20", 20),
        ("?buscar=e40", "e40", 5),
        ("?buscar=e40&pagina=1", "e00", 20),
        ("?buscar=%00", "e00", 20),
    ],
)
def test_la_clasificacion_va_por_paginas_y_encuentra_la_de_un_nombre(
    client, consulta, primero, filas
):
    poblar(45)
    vistos = usuarios(client.get("/clasificacion/" + consulta))
    assert (vistos[0], len(vistos)) == (primero, filas)


@pytest.mark.parametrize(
    "ruta",
    ["/clasificacion/?buscar=<b>x", "/entrenadores/@<b>x/", '/entrenadores/@ana/?texto="><b>x'],
)
def test_lo_que_escribe_un_usuario_sigue_siendo_texto(client, ana, catalogo, ruta):
    dar(ana, catalogo, "pikachu")
    texto = client.get(ruta).text
    assert "&lt;b&gt;x" in texto
    assert "<b>x" not in texto


def test_un_entrenador_se_encuentra_con_mayusculas_y_acentos_y_uno_desconocido_es_404(client, ana):
    assert "<h1>ana</h1>" in client.get(reverse("entrenador", args=["ÁNA"])).text
    respuesta = client.get("/entrenadores/@nadie/")
    assert respuesta.status_code == 404
    assert "Nadie se llama «nadie»" in respuesta.text


@pytest.mark.parametrize(
    ("consulta", "esperados"),
    [
        ("", ["Pikachu", "Mewtwo", "Mr. Mime", "Pidgey"]),
        ("?orden=especie", ["Mewtwo", "Mr. Mime", "Pidgey", "Pikachu"]),
        ("?tipo=volador", ["Pidgey"]),
        ("?rareza=epico", ["Mewtwo"]),
        ("?texto=MR.+mí", ["Mr. Mime"]),
        ("?texto=pi&tipo=agua", []),
        (
            "?tipo=queso&orden=azar&pagina=-3&historial=x",
            ["Pikachu", "Mewtwo", "Mr. Mime", "Pidgey"],
        ),
    ],
)
def test_la_coleccion_se_filtra_y_se_ordena(client, ana, catalogo, consulta, esperados):
    dar(ana, catalogo, "pidgey", "mr_mime", "mewtwo")
    dar(ana, catalogo, "pikachu", nivel=50)
    assert cromos(client.get("/entrenadores/@ana/" + consulta)) == esperados


def test_mil_pokemon_van_por_paginas_que_conservan_el_filtro(client, ana, catalogo):
    dar(ana, catalogo, *["pidgey", "onix"] * 500)
    respuesta = client.get("/entrenadores/@ana/?tipo=roca&pagina=24")
    assert cromos(respuesta) == ["Onix"] * 20
    assert 'href="?tipo=roca&amp;pagina=25#coleccion" rel="next"' in respuesta.text


def test_la_clasificacion_de_un_grupo_no_existe_para_los_de_fuera(client, ana):
    docente = Docente("marta", "3 A")
    assert docente.get("/clasificacion/?grupo=3+A").status_code == 200
    assert client.get("/clasificacion/?grupo=3+A").status_code == 404
    assert Docente("pablo", "3 B").get("/clasificacion/?grupo=3+A").status_code == 404


def test_la_grafica_va_del_elo_inicial_al_actual_y_omite_las_practicas(client, ana):
    terminar(empezar(), elo=1016)
    terminar(empezar(("ana", "bot:facil")))
    terminar(empezar(), elo=1003)
    ana.puntuaciones.create(variante="clasica", elo=1200)
    texto = client.get("/entrenadores/@ana/").text
    assert re.findall(r'data-elo="(\d+)"', texto) == ["1000", "1016", "1003", "1200"]
    assert "left: 33.33%" in texto
    assert "<b><bdi>Bot fácil</bdi></b>" in texto


@given(st.lists(st.integers(-(2**31), 2**31) | st.integers(990, 1050), min_size=2, max_size=30))
def test_toda_serie_cabe_en_su_grafica_con_pocas_marcas(serie):
    trazada = grafica.trazar(serie)
    assert all(0 <= p.x <= 100 and 0 <= p.y <= 100 for p in trazada.puntos)
    assert 2 <= len(trazada.marcas) <= 5


@pytest.mark.parametrize(
    "ruta", ["/", "/clasificacion/", "/entrenadores/@ana/", "/batallas/", "/batallas/{}/"]
)
def test_las_consultas_de_una_pagina_no_crecen_con_los_datos(client, ana, catalogo, ruta):
    def jugar():
        dar(ana, catalogo, *list(catalogo.especies)[: Pokemon.objects.count() * 2 + 1])
        empezar(jugadas="11")
        return terminar(empezar(), elo=1010)

    def contar():
        with CaptureQueriesContext(connection) as consultas:
            assert client.get(ruta.format(batalla.pk)).status_code == 200
        return len(consultas)

    batalla = jugar()
    con_pocos = contar()
    poblar(30)
    for _ in range(5):
        jugar()
    assert contar() <= con_pocos <= 20


@pytest.mark.parametrize("buscado", ["maria", "José", "maria jose", "marai.jose"])
def test_la_busqueda_de_la_clasificacion_ofrece_los_nombres_parecidos(client, catalogo, buscado):
    for usuario in ("María.José", "pedro"):
        Entrenador.objects.create(username=usuario)
    pagina = client.get("/clasificacion/", {"buscar": buscado}).text
    assert re.findall(r'href="\?[^"]*buscar=([^"#&]*)#', pagina) == ["maria.jose"]
