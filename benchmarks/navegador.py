"""The browser game's figures, with real nodes and Chromium: `python -m benchmarks.navegador`."""

import argparse
import asyncio
import os
import signal
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

import orjson
from playwright.sync_api import Browser, sync_playwright
from websockets.asyncio.client import connect

from benchmarks.carga.medida import Gasto
from tests.apoyo.cluster import Cluster, empezar
from tests.apoyo.jugar import MOVIL, EnNavegador
from tests.apoyo.navegador import SIN_RED, ruta_de_chromium

# As `seguimiento.js` has it: a viewer asks after this many seconds of silence.
_SILENCIO = 3
_ENTRE_TURNOS = 2
_CONEXIONES_DE_UN_NAVEGADOR = 6
# When, by the machine's clock, each turn is in the page, and painted: a task after the next frame.
_CRONOMETRO = """() => {
  window.escritos = {};
  window.pintados = {};
  const combate = document.querySelector(".combate-propio");
  new MutationObserver(() => {
    const { turno } = combate.dataset;
    escritos[turno] ??= Date.now();
    requestAnimationFrame(() => setTimeout(() => { pintados[turno] ??= Date.now(); }));
  }).observe(combate, { attributeFilter: ["data-turno"] });
}"""


@contextmanager
def _movil(chromium: Browser, cluster: Cluster) -> Iterator[Any]:
    with chromium.new_context(**MOVIL) as contexto:
        yield EnNavegador(contexto.new_page(), cluster.urls[0])


def _combatir(cluster: Cluster, ana: Any) -> Any:
    """Into a battle that is hers to host, against a rival on the other node, whom it returns."""
    cuenta, luis = cluster.pareja()
    empezar(cuenta, luis)
    ana.entrar(cuenta.usuario).esperar_turno(1)
    return luis


def _cambiar(jugador: Any) -> None:
    """A switch each turn makes a battle that never ends."""
    jugador(next(linea for linea in jugador.vista["acciones"] if linea.startswith("cambiar")))


def primera_carga(chromium: Browser, cluster: Cluster) -> str:
    with _movil(chromium, cluster) as otra:  # The node has served someone before.
        otra.entrar()
    with _movil(chromium, cluster) as ana:
        gasto = Gasto(cluster.ficha.lanzador)
        antes = gasto.cpu()
        red = ana.pagina.context.new_cdp_session(ana.pagina)
        red.send("Network.enable")
        recibidos: list[int] = []
        red.on("Network.loadingFinished", lambda fin: recibidos.append(fin["encodedDataLength"]))
        ana.entrar().ve("Tu primer sobre")
        ana.pagina.wait_for_load_state("networkidle")
        cpu = gasto.cpu() - antes
    return f"{sum(recibidos) / 1000:.0f} KB in {len(recibidos)} requests, {cpu:.2f} s of server CPU"


def _descargar(url: str, rutas: list[str]) -> None:
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=120)) as conexion:
        for ruta in rutas:
            conexion.request("GET", ruta, headers={"Accept-Encoding": "gzip, deflate"})
            respuesta = conexion.getresponse()
            assert respuesta.read() and respuesta.status == 200, (ruta, respuesta.status)


def toda_la_clase(chromium: Browser, cluster: Cluster, alumnos: int) -> str:
    """Chromium tells what a first load asks for. The other node, still cold, gets it from all."""
    rutas: list[str] = []
    with _movil(chromium, cluster) as ana:
        ana.pagina.on("request", lambda peticion: rutas.append(urlsplit(peticion.url).path))
        ana.pagina.goto(f"{ana.url}/jugar/", wait_until="networkidle")
    cuantas = _CONEXIONES_DE_UN_NAVEGADOR
    lotes = [rutas[n::cuantas] for n in range(cuantas)] * alumnos
    gasto, medidas = Gasto(cluster.ficha.lanzador), []
    for nodo in ("cold", "warm"):
        inicio, antes = time.monotonic(), gasto.cpu()
        with ThreadPoolExecutor(len(lotes)) as hilos:
            list(hilos.map(partial(_descargar, cluster.urls[1]), lotes))
        tiempo, cpu = time.monotonic() - inicio, gasto.cpu() - antes
        medidas.append(f"{nodo} node {tiempo:.1f} s, {cpu:.2f} s of server CPU")
    return f"{alumnos} × {len(rutas)} requests: {'; '.join(medidas)}"


def turno_en_pantalla(chromium: Browser, cluster: Cluster, turnos: int) -> str:
    with _movil(chromium, cluster) as ana:
        luis = _combatir(cluster, ana)
        ana.pagina.evaluate(_CRONOMETRO)
        tiempos, escritos = [], []
        for turno in range(2, turnos + 2):
            ana.pagina.keyboard.press("5")
            ana.pagina.wait_for_timeout(300)
            enviada = 1000 * time.time()
            _cambiar(luis)
            luis.evento("turno")
            pintado = ana.pagina.wait_for_function(f"() => pintados[{turno}]", polling=200)
            tiempos.append(pintado.json_value() - enviada)
            escritos.append(ana.pagina.evaluate(f"escritos[{turno}]") - enviada)
        luis("rendirse")
    return (
        f"median {statistics.median(tiempos):.0f} ms, worst {max(tiempos):.0f} ms;"
        f" in the page before painting, median {statistics.median(escritos):.0f} ms"
    )


def cambio_de_nodo(chromium: Browser, cluster: Cluster, senal: signal.Signals) -> str:
    with _movil(chromium, cluster) as ana:
        luis = _combatir(cluster, ana)
        ana.pagina.evaluate(_CRONOMETRO)
        _cambiar(luis)
        (nodo,) = (nodo for nodo in cluster.ficha.nodos if nodo.url == cluster.urls[0])
        inicio = 1000 * time.time()
        os.kill(nodo.pid, senal)
        ana.pagina.keyboard.press("5")
        tiempo = ana.pagina.wait_for_function("() => pintados[2]").json_value() - inicio
        luis("rendirse")
    cluster.esperar()
    return f"{tiempo / 1000:.1f} s"


def primera_practica(chromium: Browser, cluster: Cluster) -> str:
    with _movil(chromium, cluster) as ana:
        inicio = time.monotonic()
        ana.estrenar()
        return f"{time.monotonic() - inicio:.0f} s. {ana.pagina.inner_text('#explicacion')}"


async def _mirar(url: str, batalla: int, llegados: list[None]) -> int:
    """What a battle's page does, until the battle ends. Returns how many turns it got."""
    turnos = 0
    async with connect(f"{url.replace('http', 'ws')}/ws/", proxy=None, ping_interval=None) as ws:
        await ws.send(orjson.dumps({"id": 1, "orden": f"seguir {batalla}"}).decode())
        while True:
            try:
                mensaje = orjson.loads(await asyncio.wait_for(ws.recv(), _SILENCIO))
            except TimeoutError:
                await ws.send("latido")
                continue
            if mensaje.get("ok"):
                llegados.append(None)
            turnos += len(mensaje.get("turnos", ()))
            if mensaje.get("fin"):
                return turnos


def espectadores(cluster: Cluster, cuantos: int, turnos: int) -> str:
    jugadores = cluster.pareja()
    batalla = empezar(*jugadores)["id_batalla"]
    llegados: list[None] = []

    async def mirar() -> list[int]:
        urls = (cluster.urls[n % 2] for n in range(cuantos))
        return await asyncio.gather(*(_mirar(url, batalla, llegados) for url in urls))

    with ThreadPoolExecutor() as hilos:
        vistos = hilos.submit(asyncio.run, mirar())
        while len(llegados) < cuantos and not vistos.done():
            time.sleep(0.1)
        gasto = Gasto(cluster.ficha.lanzador)
        inicio, antes = time.monotonic(), gasto.cpu()
        for _ in range(turnos):
            for jugador in jugadores:
                _cambiar(jugador)
            for jugador in jugadores:
                jugador.evento("turno")
            time.sleep(_ENTRE_TURNOS)
        nucleos = (gasto.cpu() - antes) / (time.monotonic() - inicio)
        jugadores[0]("rendirse")
        assert set(vistos.result()) == {turnos + 1}, "A viewer missed a turn"
    return f"{nucleos:.3f} of a core"


def main() -> None:
    lector = argparse.ArgumentParser(description=__doc__)
    lector.add_argument("--espectadores", type=int, default=200)
    lector.add_argument("--alumnos", type=int, default=30)
    lector.add_argument("--turnos", type=int, default=20)
    lector.add_argument("--solo", nargs="+", default=[], help="carga, turno, espectadores…")
    o = lector.parse_args()
    with (
        Cluster() as cluster,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=ruta_de_chromium(), args=SIN_RED) as chromium,
    ):
        medidas: dict[str, Callable[[], str]] = {
            "carga": lambda: primera_carga(chromium, cluster),
            "clase": lambda: toda_la_clase(chromium, cluster, o.alumnos),
            "turno": lambda: turno_en_pantalla(chromium, cluster, o.turnos),
            "espectadores": lambda: espectadores(cluster, o.espectadores, o.turnos),
            "novato": lambda: primera_practica(chromium, cluster),
            "muerto": lambda: cambio_de_nodo(chromium, cluster, signal.SIGKILL),
            "congelado": lambda: cambio_de_nodo(chromium, cluster, signal.SIGSTOP),
        }
        print("| Measure | Result |\n| --- | --- |")
        for nombre in o.solo or medidas:
            print(f"| `{nombre}` | {medidas[nombre]()} |", flush=True)


if __name__ == "__main__":
    main()
