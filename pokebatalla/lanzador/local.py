"""The cluster of this machine's data folder: finding it, starting it for a console, stopping it."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from subprocess import Popen

import psutil

from nucleo.errores import ErrorDeJuego
from pokebatalla.carpeta import BASE_NUEVA, carpeta_de_datos, programa
from pokebatalla.lanzador import ficha, procesos, redis

SEGUNDOS_SIN_USO = 120
REGISTRO = "servidor.log"
YA_HAY_OTRO = 3  # The exit status of a `servir` whose data folder is being served.
_ESPERA_AL_ARRANCAR = 300  # A first start may be rebuilding a large database.
_ESPERA_AL_DETENER = 120  # A stop ends with a backup.
_TAMANO_DEL_REGISTRO = 1024 * 1024


def en_marcha(carpeta: Path, *, entero: bool = False) -> list[str]:
    """The URLs of the nodes that can serve, the emptiest first. With `entero`, all or none."""
    actual = ficha.leer(carpeta)
    if actual is None or not procesos.propio(actual.lanzador, carpeta, *procesos.LANZADORES):
        return []
    informes = [(ficha.salud(nodo, 0.5), nodo.url) for nodo in actual.nodos]
    # One that cannot write just now, as during an import, is still no reason to start another.
    sirve = "listo" if entero else "unido"
    listos = sorted((i["jugadores"], url) for i, url in informes if i and i.get(sirve, i["listo"]))
    return [] if entero and len(listos) < len(informes) else [url for _, url in listos]


def asegurar_cluster(avisar: Callable[[str], None]) -> list[str]:
    """The local cluster's URLs. If none is running, it is started in the background."""
    carpeta = carpeta_de_datos()
    if urls := en_marcha(carpeta):
        return urls
    avisar("No hay un servidor en marcha: arrancando uno…")
    if not redis.disponible():
        avisar(f"No hay Redis: el juego corre en un nodo. {redis.como_instalarlo()}")
    try:
        return _arrancar(carpeta, avisar)
    except OSError as error:
        raise ErrorDeJuego(
            "arranque_fallido",
            f"No se puede usar la carpeta de datos {carpeta} ({error.strerror}). Elige otra con "
            "POKEBATALLA_DATOS.",
        ) from None


def avisar_al_lanzador(carpeta: Path) -> psutil.Process | None:
    """Ask the folder's launcher, if it has one, to stop."""
    actual = ficha.leer(carpeta)
    if lanzador := actual and procesos.propio(actual.lanzador, carpeta, *procesos.LANZADORES):
        with suppress(psutil.Error):
            lanzador.terminate()
    return lanzador or None


def limpiar(carpeta: Path) -> bool:
    """Stop what a dead launcher left running. False if there was nothing."""
    restos = ficha.leer(carpeta)
    nodos = [procesos.propio(nodo.pid, carpeta, "nodo") for nodo in restos.nodos] if restos else []
    su_redis = procesos.propio(restos.redis, carpeta, *redis.PROGRAMAS) if restos else None
    pids = psutil.pids() if restos else []
    trabajadores = [procesos.propio(pid, carpeta, "--del-servidor") for pid in pids]
    procesos.detener(filter(None, [*nodos, *trabajadores]))
    procesos.detener(filter(None, [su_redis]))
    (carpeta / ficha.NOMBRE).unlink(missing_ok=True)
    return any([*nodos, *trabajadores, su_redis])


def detener(carpeta: Path) -> bool:
    """Stop the folder's cluster, and wait for it. False if there was none."""
    if lanzador := avisar_al_lanzador(carpeta):
        procesos.detener([lanzador], espera=_ESPERA_AL_DETENER)
    return limpiar(carpeta) or lanzador is not None


def lanzar_aparte(carpeta: Path, *argumentos: str) -> tuple[Popen[bytes], int]:
    """Start `servir` away from any terminal. Also gives where in the log it begins to write."""
    carpeta.mkdir(parents=True, exist_ok=True)
    ruta = carpeta / REGISTRO
    if ruta.exists() and ruta.stat().st_size > _TAMANO_DEL_REGISTRO and not en_marcha(carpeta):
        ruta.replace(ruta.with_suffix(".log.1"))
    orden, entorno = procesos.orden_propia("servir", *argumentos), procesos.entorno_propio(carpeta)
    with ruta.open("ab") as salida:
        desde = salida.tell()
        return procesos.lanzar(orden, carpeta, entorno, salida, aparte=True), desde


def registro_desde(carpeta: Path, desde: int) -> str:
    with (carpeta / REGISTRO).open("rb") as archivo:
        archivo.seek(desde)
        return archivo.read().decode(errors="replace")


def aviso_de_perdida(registro: str) -> str:
    """The part of a start's log that says how to get a lost database back, if it has one."""
    _, inicio, resto = registro.partition(BASE_NUEVA)
    return inicio + "\n".join(takewhile(bool, resto.splitlines()))


def _arrancar(carpeta: Path, avisar: Callable[[str], None]) -> list[str]:
    argumentos = "--puerto", "0", "--apagar-tras", str(SEGUNDOS_SIN_USO)
    limite, lanzador, desde = time.monotonic() + _ESPERA_AL_ARRANCAR, None, 0
    while time.monotonic() < limite:
        if urls := en_marcha(carpeta, entero=True):
            if lanzador and (actual := ficha.leer(carpeta)) and actual.lanzador != lanzador.pid:
                _retirar(lanzador.pid, actual.lanzador)
                urls.reverse()  # The console that won is about to take the first.
            if lanzador and (perdida := aviso_de_perdida(registro_desde(carpeta, desde))):
                avisar(perdida)
            return urls
        # Another console's launcher may have won. Ours tries again in case that one was stopping.
        if lanzador is None or lanzador.poll() == YA_HAY_OTRO:
            lanzador, desde = lanzar_aparte(carpeta, *argumentos)
        elif lanzador.poll() is not None:
            break
        time.sleep(0.05)
    ultimas = registro_desde(carpeta, desde).strip().splitlines()[-12:]
    raise ErrorDeJuego(
        "arranque_fallido",
        "\n".join(
            ["El servidor no arrancó.", *ultimas, f"Para verlo arrancar: {programa()} servir"]
        ),
    )


def _retirar(perdedor: int, ganador: int) -> None:
    """A launcher that lost the race must not take over later, when the winner is told to stop."""
    with suppress(psutil.Error):
        proceso = psutil.Process(perdedor)
        if ganador not in (hijo.pid for hijo in proceso.children()):  # Windows starts it by a stub.
            proceso.kill()
