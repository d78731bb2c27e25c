"""docs/deployment.md on loopback: a folder stands for each machine, and nothing restarts a node."""

import re
import secrets
import ssl
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from pokebatalla.lanzador import ficha, procesos, puertos, redis, tls
from tests.apoyo.azar import sufijo
from tests.apoyo.cluster import esperar_a
from tests.fallos.banco import Banco, Trampa
from tests.fallos.tenaz import Tenaz

MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"
NODOS = ("nodo1", "nodo2")


def entorno_documentado():
    bloque = re.search(r"```ini\n(DATABASE_URL=.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    return dict(linea.split("=", 1) for linea in bloque.splitlines())


class Despliegue(Banco):
    """nodo1 holds the files, in `carpeta`."""

    def __init__(self, base):
        super().__init__()
        self._redis = redis.preparar(self.carpeta)
        self.entorno |= entorno_documentado() | {
            "DATABASE_URL": base,
            "REDIS_URL": self._redis.url,
            "POKEBATALLA_DATOS": str(self.carpeta),
            "POKEBATALLA_SECRETO": secrets.token_urlsafe(48),
        }
        self.carpetas = {"nodo1": self.carpeta, "nodo2": self.carpeta / "otra-maquina"}
        self.carpetas["nodo2"].mkdir()
        self.certificado = tls.preparar(self.carpeta, [])
        self.contexto = ssl.create_default_context(cafile=self.certificado.ruta)
        puerto = puertos.libres("127.0.0.1", 2)
        self.urls = [f"https://127.0.0.1:{puerto + numero}" for numero in (0, 1)]
        self.hijos = {}
        # A database user for each machine, so that one can be cut off.
        partes = urlsplit(base)
        self.usuarios = {nombre: nombre + sufijo() for nombre in NODOS}
        self._bases = {n: base.replace(partes.username, u, 1) for n, u in self.usuarios.items()}
        for usuario in self.usuarios.values():
            self.sql(f"CREATE USER {usuario} SUPERUSER PASSWORD '{partes.password}'")

    def arrancar(self):
        """Both at once, on an empty database."""
        self.hijos["redis"] = procesos.lanzar(
            self._redis.orden, self.carpeta, None, subprocess.DEVNULL
        )
        for nombre in NODOS:
            self.lanzar(nombre)
        self.esperar()

    def lanzar(self, nombre):
        url, carpeta = self.urls[NODOS.index(nombre)], self.carpetas[nombre]
        orden = procesos.orden_propia(
            *("nodo", "--nombre", nombre, "--puerto", url.rpartition(":")[2], "--url", url),
            *("--certificado", str(self.certificado.ruta), "--llave", str(self.certificado.llave)),
            *(["--sin-archivos"] if nombre == "nodo2" else []),
        )
        propio = {"POKEBATALLA_DATOS": str(carpeta), "DATABASE_URL": self._bases[nombre]}
        entorno = self.entorno | propio
        with (self.carpeta / "servidor.log").open("ab") as salida:
            self.hijos[nombre] = procesos.lanzar(orden, carpeta, entorno, salida)

    def esperar(self):
        def listo(nombre, url):
            assert self.hijos[nombre].poll() is None, self.registro
            informe = ficha.salud(ficha.NodoEnMarcha(nombre, url, self.hijos[nombre].pid))
            return informe and informe["listo"]

        esperar_a(lambda: all(map(listo, NODOS, self.urls)), 120)
        esperar_a(lambda: self.valor("SELECT count(*) FROM batallas_nodo") == 2)

    def revivir(self):
        for nombre in NODOS:
            if self.hijos[nombre].poll() is not None:
                self.lanzar(nombre)

    def detener(self):
        for hijo in self.hijos.values():
            hijo.kill()
            hijo.wait()

    def proceso(self, nombre):
        return psutil.Process(self.hijos[nombre].pid)

    def armar(self, nodo, punto, accion):
        return Trampa(self.carpetas[nodo], nodo, punto, accion)

    def visitante(self, nodo=0, **opciones):
        return super().visitante(nodo, ssl=self.contexto, **opciones)

    def tenaz(self, nodo=0):
        self.abiertos.append(Tenaz(self.urls[nodo], self.certificado.huella))
        return self.abiertos[-1].registrarse().preparar()
