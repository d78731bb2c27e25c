"""A player of the HTTP API, an author of the editor's, and the example's known ways."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

SOLUCION = [
    *("Ir a 2", "Agarrar piedra", "Ir a 0", "Ir a 1", "Agarrar llave mística", "Ir a 3"),
    *("Usar llave mística", "Ir a 4", "Ir a 7", "Agarrar madera", "Ir a 4", "Usar piedra"),
    *("Agarrar punta de pala", "Ir a 3", "Ir a 6", "Usar punta de pala", "Ir a 9", "Usar madera"),
    *("Ir a 8", "Salir del laberinto"),
]
TRAMPA = ["Ir a 1", "Agarrar llave mística", "Ir a 3", "Ir a 6", "Usar llave mística"]


def celda(**cambios):
    """A two-room maze, in the shape of the file."""
    puerta = {"usar": "llave", "habilita": {"ir": "Patio"}}
    return {
        "clave": "celda",
        "nombre": "La celda",
        "publicado": True,
        "inicial": "Celda",
        "final": "Patio",
        "habitaciones": [
            {"nombre": "Celda", "acciones": [{"agarrar": "llave"}, puerta]},
            {"nombre": "Patio"},
        ],
        **cambios,
    }


def circo():
    """Only the monkey, which is a room away, opens the way out."""
    cerrojo = {"usar": "mono", "habilita": {"ir": "Patio"}}
    return celda(
        habitaciones=[
            {"nombre": "Celda", "acciones": [{"agarrar": "moño"}, {"ir": "Jaula"}, cerrojo]},
            {"nombre": "Jaula", "acciones": [{"agarrar": "mono"}, {"ir": "Celda"}]},
            {"nombre": "Patio"},
        ]
    )


def foto(formato="PNG", tamano=(64, 36), color=(200, 30, 30), modo="RGB", **opciones):
    archivo = io.BytesIO()
    Image.new(modo, tamano, color).save(archivo, formato, **opciones)
    return archivo.getvalue()


class Jugador:
    def __init__(self, pedir):
        self._pedir = pedir
        self.partida = None

    def pedir(self, metodo, ruta, **cabeceras):
        return self._pedir(
            metodo, ruta.format(p=self.partida and self.partida["id_partida"]), cabeceras
        )

    def get(self, ruta):
        estado, cuerpo = self.pedir("GET", ruta)
        assert estado == 200, cuerpo
        return cuerpo

    def post(self, ruta, **cabeceras):
        estado, cuerpo = self.pedir("POST", ruta, **cabeceras)
        assert estado == 200, cuerpo
        self.partida = cuerpo
        return cuerpo

    def iniciar(self, nombre="Ejemplo"):
        [id] = [uno["id"] for uno in self.get("laberintos") if uno["nombre"] == nombre]
        return self.post(f"laberintos/{id}/iniciar")

    def accion(self, nombre, en=None):
        """The id of an action of the current room, or of the room named `en`."""
        campo, valor = ("nombre", en) if en else ("id", self.partida["habitacion_actual"])
        [sala] = [sala for sala in self.partida["habitaciones"] if sala[campo] == valor]
        return next(accion["id"] for accion in sala["acciones"] if accion["nombre"] == nombre)

    def hacer(self, *nombres):
        for nombre in nombres:
            self.post(f"partidas/{{p}}/acciones/{self.accion(nombre)}")
        return self.partida


class Autor:
    def __init__(self, cliente):
        self.cliente = cliente

    def enviar(self, metodo, ruta, **cuerpo):
        enviar = getattr(self.cliente, metodo)
        return enviar(f"/laberintos/editor/api/{ruta}", cuerpo, content_type="application/json")

    def ficha(self, clave):
        fichas = self.enviar("get", "laberintos").json()["laberintos"]
        return next((ficha for ficha in fichas if ficha["laberinto"]["clave"] == clave), None)

    def guardar(self, laberinto, version=""):
        return self.enviar("put", "laberintos", laberinto=laberinto, version=version)

    def cambiar(self, clave, /, **cambios):
        ficha = self.ficha(clave)
        respuesta = self.guardar({**ficha["laberinto"], **cambios}, ficha["version"])
        assert respuesta.status_code == 200, respuesta.json()

    def subir(self, ruta, contenido):
        archivo = SimpleUploadedFile("archivo", contenido)
        return self.cliente.post(f"/laberintos/editor/api/{ruta}", {"archivo": archivo})
