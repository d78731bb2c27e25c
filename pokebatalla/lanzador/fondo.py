"""`servir --fondo`: a launcher that outlives the terminal, and writes to `servidor.log`."""

import time
from pathlib import Path

from django.core.management import CommandError

from pokebatalla.carpeta import programa
from pokebatalla.lanzador import anuncio, ficha, local
from pokebatalla.lanzador.servir import Opciones


def servir(carpeta: Path, opciones: Opciones) -> None:
    """Return once every node serves, having said what `servir` says."""
    argumentos = ["--host", opciones.host, "--nodos", str(opciones.nodos)]
    argumentos += ["--puerto", str(opciones.puerto or 0), *["--tls"] * opciones.tls]
    if opciones.apagar_tras:
        argumentos += ["--apagar-tras", str(opciones.apagar_tras)]
    lanzador, desde = local.lanzar_aparte(carpeta, *argumentos)
    try:
        while True:
            termino = lanzador.poll() is not None
            previo, listo, _ = local.registro_desde(carpeta, desde).partition(anuncio.EN_MARCHA)
            if listo and (actual := ficha.leer(carpeta)):
                break
            if termino:
                causa = previo.strip().removeprefix("CommandError: ") or "El servidor no arrancó."
                raise CommandError(causa, returncode=max(lanzador.returncode, 1))
            time.sleep(0.05)
    except KeyboardInterrupt:
        lanzador.terminate()
        raise
    huella = None
    if actual.nodos[0].https:
        from pokebatalla.lanzador import tls

        huella = tls.preparar(carpeta, []).huella
    if previo.strip():
        anuncio.decir(previo.strip())
    como_parar = (
        f"Sigue aunque cierres esta terminal, y escribe en {carpeta / local.REGISTRO}\n"
        f"Para detenerlo sin perder nada: {programa()} detener"
    )
    anuncio.bienvenida(carpeta, actual.nodos, opciones.host, huella, como_parar)
    if perdida := local.aviso_de_perdida(previo):  # Again, since it is off the screen by now.
        anuncio.decir(f"\n{perdida}")
