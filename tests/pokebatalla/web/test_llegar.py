"""How a player finds the game and gets it: `servir`'s words, the home page, and its files."""

import asyncio
import gzip
import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.asgi import get_asgi_application
from PIL import Image

from nucleo import direcciones
from pokebatalla.lanzador import anuncio
from pokebatalla.lanzador.ficha import NodoEnMarcha
from pokebatalla.servidor.paginas import Paginas
from pokebatalla.web import descarga

RAIZ = Path(__file__).parents[3]


def anunciado(capsys, host, esquema="http", salto=2):
    nodos = [
        NodoEnMarcha("n", f"{esquema}://127.0.0.1:{p}", 1, f"https://127.0.0.1:{p + salto}")
        for p in (8000, 8001)
    ]
    anuncio.bienvenida(Path("datos"), nodos, host, "AB:CD")
    return capsys.readouterr().out


def pedir(cluster, ruta, **cabeceras):
    with build_opener(ProxyHandler({})).open(Request(cluster.urls[0] + ruta, None, cabeceras)) as r:
        return r.headers, r.read()


def test_servir_a_la_red_da_la_direccion_del_juego_y_su_codigo(capsys, monkeypatch):
    monkeypatch.setattr(direcciones, "de_la_red", lambda: {"aula.test": "wlan0"})
    texto = anunciado(capsys, "0.0.0.0")
    assert "red: http://aula.test:8000/jugar/\n  Si no abre: http://aula.test:8001/jugar/" in texto
    assert texto.rstrip().endswith(anuncio._codigo_qr("http://aula.test:8000/jugar/").rstrip())
    assert "otro equipo: https://aula.test:8002/aulas/" in texto and "AB:CD" in texto
    assert "iPhone" in anunciado(capsys, "0.0.0.0", "https", salto=0)


@pytest.mark.parametrize(
    ("host", "consejo"), [("127.0.0.1", "--host 0.0.0.0"), ("0.0.0.0", "no está en ninguna red")]
)
def test_servir_no_da_un_codigo_que_ningun_telefono_abriria(capsys, monkeypatch, host, consejo):
    monkeypatch.setattr(direcciones, "de_la_red", dict)
    texto = anunciado(capsys, host)
    assert consejo in texto
    assert "█" not in texto


def test_la_consola_que_se_descarga_de_la_portada_entra_y_no_trae_los_datos(cluster, tmp_path):
    assert b'href="/pokebatalla.zip"' in pedir(cluster, "/")[1]
    with zipfile.ZipFile(io.BytesIO(pedir(cluster, "/pokebatalla.zip")[1])) as paquete:
        paquete.extractall(tmp_path)
    copia = tmp_path / "pokebatalla"
    assert {ruta.name for ruta in (copia / "data").iterdir()} == {"pokemon.dat", "tienda.dat"}
    for carpeta in ("requisitos", "scripts"):
        assert any((copia / carpeta).iterdir())
    entorno = {n: v for n, v in cluster.entorno.items() if not n.startswith(("PYTHON", "POKEB"))}
    hecho = subprocess.run(
        [sys.executable, "manage.py", "consola", "--servidor", cluster.urls[0]],
        input="conectar descargada 1234\nperfil\n",
        cwd=copia,
        env=entorno,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert hecho.returncode == 0, hecho.stderr
    assert cluster.sql("SELECT 1 FROM entrenadores_entrenador WHERE username = 'descargada'")


def test_la_descarga_no_lleva_lo_que_un_docente_deje_entre_el_programa(monkeypatch, tmp_path):
    propios = ["aulas/hojas.py", "aulas/templates/aulas/grupo.html", "requisitos/juego.txt"]
    ajenos = ["aulas/3b.txt", "aulas/tarjetas.html", "aulas/fotos/ana.png", "requisitos/claves.txt"]
    for ruta in (*propios, *ajenos, "entrenadores/trainers.json", "data/trainers.dat"):
        (tmp_path / ruta).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / ruta).touch()
    shutil.copy(RAIZ / "pyproject.toml", tmp_path)
    monkeypatch.setattr(descarga, "_RAIZ", tmp_path)
    with zipfile.ZipFile(io.BytesIO(descarga._empaquetar.__wrapped__())) as paquete:
        assert set(paquete.namelist()) == {f"pokebatalla/{r}" for r in (*propios, "pyproject.toml")}


def test_un_estatico_pasa_por_django_una_vez_aunque_lo_pida_toda_la_clase(db):
    django, pasaron = get_asgi_application(), []

    async def contando(scope, receive, send):
        pasaron.append(scope["path"])
        await django(scope, receive, send)

    async def traer(aplicacion, ruta, *cabeceras, **resto):
        scope = {"type": "http", "method": "GET", "scheme": "http", "query_string": b"", **resto}
        cabeceras = [(b"host", b"localhost"), (b"accept-encoding", b"gzip"), *cabeceras]
        cliente = ApplicationCommunicator(aplicacion, {**scope, "path": ruta, "headers": cabeceras})
        await cliente.send_input({"type": "http.request"})
        inicio = await cliente.receive_output(30)
        await cliente.wait(30)
        return inicio["status"], {nombre.lower(): valor for nombre, valor in inicio["headers"]}

    async def una_clase():
        paginas, ruta = Paginas(contando), "/static/jugar/principal.js"
        _, cabeceras = original = await traer(django, ruta)
        assert await asyncio.gather(*(traer(paginas, ruta) for _ in range(30))) == [original] * 30
        assert (await traer(paginas, ruta, (b"if-none-match", cabeceras[b"etag"])))[0] == 304
        assert await traer(paginas, ruta, (b"if-none-match", b'"de ayer"')) == original
        assert pasaron == [ruta]
        for _ in range(2):
            assert (await traer(paginas, "/static/nada.js"))[0] == 404
        assert len(pasaron) == 3, "What does not exist is not kept"
        otra = "/static/jugar/senal.js"
        await traer(paginas, otra, root_path=otra)
        assert b"javascript" in (await traer(paginas, otra))[1][b"content-type"]

    asyncio.run(una_clase())


def test_el_texto_estatico_va_comprimido_a_quien_lo_admite(cluster):
    ruta, comprimido = "/static/jugar/estilo/batalla.css", {"Accept-Encoding": "br, gzip"}
    original = (RAIZ / f"pokebatalla/jugar{ruta}").read_bytes()
    cabeceras, cuerpo = pedir(cluster, ruta, **comprimido)
    assert gzip.decompress(cuerpo) == original
    assert (cabeceras.get_content_type(), cabeceras["Vary"]) == ("text/css", "Accept-Encoding")
    assert pedir(cluster, ruta)[1] == original
    with pytest.raises(HTTPError, match="304"):
        pedir(cluster, ruta, **comprimido, **{"If-None-Match": cabeceras["ETag"]})
    assert pedir(cluster, ruta, Range="bytes=0-9", **comprimido)[1] == original[:10]


def test_el_manifiesto_tiene_lo_que_un_navegador_pide_para_instalar(client):
    manifiesto = client.get("/jugar/manifiesto.json").json()
    assert (manifiesto["start_url"], manifiesto["display"]) == ("/jugar/", "standalone")
    lados = set()
    for icono in manifiesto["icons"]:
        with Image.open(RAIZ / f"pokebatalla/jugar{icono['src']}") as imagen:
            assert icono["sizes"] == f"{imagen.width}x{imagen.height}"
            lados.add(imagen.width)
    assert lados == {192, 512}
