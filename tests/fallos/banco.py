"""A cluster to do harm to, which is healed and audited after each test."""

import http.client
import itertools
import json
import signal
from contextlib import closing
from urllib.parse import urlsplit

import psutil

from pokebatalla.lanzador import ficha
from tests.apoyo.cluster import ESPERA, Cluster, esperar_a
from tests.fallos.tenaz import Tenaz

CON_TRAMPAS = {"DJANGO_SETTINGS_MODULE": "tests.fallos.ajustes"}
_numeros = itertools.count()


def pedir_http(url, metodo, ruta, cuerpo=None, *, cabeceras=None, **opciones):
    """The status and the body, which is parsed if it is JSON."""
    partes = urlsplit(url)
    clase = http.client.HTTPSConnection if partes.scheme == "https" else http.client.HTTPConnection
    with closing(clase(partes.netloc, timeout=ESPERA, **opciones)) as conexion:
        conexion.request(metodo, ruta, cuerpo and json.dumps(cuerpo), cabeceras or {})
        respuesta = conexion.getresponse()
        leer = json.loads if "json" in respuesta.getheader("Content-Type", "") else bytes.decode
        return respuesta.status, leer(respuesta.read())


class Trampa:
    """See `trampas.py`."""

    def __init__(self, carpeta, nodo, punto, accion):
        self._ruta = carpeta / "trampas" / f"{nodo}.{punto}.{next(_numeros)}.nueva"
        self._ruta.write_text(accion)
        self._ruta.rename(self._ruta.with_suffix(".armada"))

    def esperar(self):
        esperar_a(self._ruta.with_suffix(".saltada").exists)

    def soltar(self):
        self._ruta.with_suffix(".saltada").unlink()


class Banco(Cluster):
    def __init__(self, *args, entorno=None, **opciones):
        super().__init__(*args, entorno={**CON_TRAMPAS, **(entorno or {})}, **opciones)
        self.congelados = []
        self.trazas_previstas = False
        self._leido = 0

    def tenaz(self, nodo=0):
        """A new trainer with a team, on the console's own client."""
        self.abiertos.append(Tenaz(self.urls[nodo]))
        return self.abiertos[-1].registrarse().preparar()

    def proceso(self, nombre):
        """`redis`, or a node. The pid is one that this test's own launcher wrote."""
        pids = {"redis": self.ficha.redis} | {n.nombre: n.pid for n in self.ficha.nodos}
        return psutil.Process(pids[nombre])

    @property
    def acceso_a_redis(self):
        lineas = (self.carpeta / "redis.conf").read_text().splitlines()
        ajustes = dict(linea.split(maxsplit=1) for linea in lineas)
        return {"host": "127.0.0.1", "port": ajustes["port"], "password": ajustes["requirepass"]}

    def congelar(self, nombre):
        self.congelados.append(self.proceso(nombre))
        self.congelados[-1].suspend()
        return self.congelados[-1]

    def matarlo_todo(self):
        hijos = psutil.Process(self.lanzador.pid).children()
        for proceso in (self.lanzador, *hijos):  # Stopped first, so that none sees another die.
            proceso.send_signal(signal.SIGSTOP)
        for proceso in (*hijos, self.lanzador):
            proceso.kill()
        self.lanzador.wait()

    def armar(self, nodo, punto, accion):
        return Trampa(self.carpeta, nodo, punto, accion)

    def preguntar(self, nodo, nombre, **argumentos):
        ruta = self.carpeta / "trampas" / f"{nodo}.{nombre}.{next(_numeros)}.nueva"
        ruta.write_text(json.dumps(argumentos))
        ruta.rename(ruta.with_suffix(".pregunta"))
        esperar_a(ruta.with_suffix(".respuesta").exists)
        return json.loads(ruta.with_suffix(".respuesta").read_text())

    def salud(self, nodo):
        return ficha.salud(self.ficha.nodos[nodo], ESPERA)

    def valor(self, consulta, *valores):
        filas = self.sql(consulta, *valores)
        return filas[0][0] if filas else None

    def jugadas(self, batalla):
        """The battle's log, whether it is running or settled."""
        return self.valor(
            "SELECT jugadas FROM batallas_encurso WHERE batalla_id = ?"
            " UNION ALL SELECT jugadas FROM batallas_resultado WHERE batalla_id = ?",
            *[batalla["id_batalla"]] * 2,
        )

    def revivir(self):
        if self.lanzador.poll() is not None:
            self.arrancar()

    def sanar(self):
        """Leave every process running, and no player, administrator or battle behind."""
        for resto in list(self.carpeta.glob("**/trampas/*")):
            resto.unlink(missing_ok=True)
        while self.congelados:
            if (proceso := self.congelados.pop()).is_running():
                proceso.resume()
        self.cerrar_jugadores()
        self.revivir()
        self.esperar()
        while usuario := self.valor(
            "SELECT e.username FROM batallas_puesto p JOIN entrenadores_entrenador e"
            " ON e.id = p.entrenador_id WHERE p.batalla_id IS NOT NULL"
        ):
            self.jugador(0, usuario).pedir("rendirse")
        self.cerrar_jugadores()
        self.sql(
            "UPDATE entrenadores_entrenador SET is_staff = FALSE, is_superuser = FALSE"
            " WHERE is_staff AND username LIKE 'j________'"  # As `jugador` names them.
        )

    def auditar(self):
        registro = self.registro
        nuevo, self._leido = registro[self._leido :], len(registro)
        previstas, self.trazas_previstas = self.trazas_previstas, False
        print(nuevo)  # Shown if the test fails.
        assert previstas or "Traceback" not in nuevo
        assert not self.sql(
            "SELECT username FROM entrenadores_entrenador e WHERE monedas <>"
            " (SELECT sum(cantidad) FROM entrenadores_apunte WHERE entrenador_id = e.id)"
        )
