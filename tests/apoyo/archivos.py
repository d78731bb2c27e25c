"""Importing documents, and a data folder kept in step with the test database."""

import json

import pytest
from django.db import connection

from batallas.models import Batalla, Participacion, Resultado
from entrenadores.models import Apunte, Entrenador, Equipo, Especie, Logro, Pokemon
from nucleo.archivos import Informe, importar_contenido, registrados
from nucleo.models import EstadoDeArchivo, Revision
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from sobres.models import Sobre

# The hash of `1234`, so that a test of something else does not pay for hashing.
CLAVE_1234 = (
    "argon2$argon2id$v=19$m=19456,t=2,p=1$VW1DN1VRWHBaQnJXRWtueVZUODFUNg"
    "$7wIfcLUdQyo2T03R2RJab7yNrOxqR58XIL4W389vjTw"
)


def importar(documento, **opciones):
    """`documento` is the file's bytes, or anything to be written as JSON."""
    contenido = documento if isinstance(documento, bytes) else json.dumps(documento).encode()
    return importar_contenido(contenido, Informe(**opciones))


def aceptado(documento, **opciones):
    informe = importar(documento, **opciones)
    assert informe.aceptado, informe.problemas
    return informe


def rechazado(documento, **opciones):
    """The problems of a file that must be refused, and must change nothing."""
    antes = exportado_todo()
    informe = importar(documento, **opciones)
    assert not informe.aceptado
    assert exportado_todo() == antes
    return "\n".join(informe.problemas)


def exportado(nombre):
    return json.loads(registrados()[nombre].exportar())


def exportado_todo():
    return {nombre: archivo.exportar() for nombre, archivo in registrados().items()}


def crear_entrenador(usuario, *especies, **campos):
    """With the welcome gifts, these Pokémon, and a team `base` if there are three or more."""
    cifras = {c: campos.pop(c) for c in ("elo", "victorias", "derrotas") if c in campos}
    entrenador = Entrenador.objects.create(username=usuario, password=CLAVE_1234, **campos)
    if cifras:
        entrenador.puntuaciones.create(variante="clasica", **cifras)
    miembros = [
        {"id": entrenador.inventario.create(especie=Especie.objects.get(nombre=n)).pk, "especie": n}
        for n in especies
    ]
    if len(miembros) >= 3:
        entrenador.equipos.create(nombre="base", miembros=miembros[:3])
    return entrenador


def crear_resultado(ganador, perdedor, elos=(1016, 984), **campos):
    batalla = Batalla.objects.create(jugador1=ganador.username, jugador2=perdedor.username)
    for lado, entrenador in enumerate((ganador, perdedor)):
        batalla.participaciones.create(entrenador=entrenador, lado=lado, elo=elos[lado])
    valores = {"motivo": "victoria", "nodo": "nodo1", "duracion": 12.5, "turnos": 9, **campos}
    return Resultado.objects.create(batalla=batalla, ganador=ganador.username, **valores)


def libro_cuadra():
    return all(
        sum(e.apuntes.values_list("cantidad", flat=True)) == e.monedas
        for e in Entrenador.objects.all()
    )


class Carpeta:
    def __init__(self, ruta):
        self.ruta, self.datos = ruta, CarpetaDeDatos(ruta)

    def __truediv__(self, nombre):
        return self.ruta / nombre

    def sincronizar(self):
        self.datos.sincronizar()

    def leer(self, nombre):
        return json.loads((self / nombre).read_bytes())

    def guardar(self, nombre, documento):
        (self / nombre).write_text(json.dumps(documento, indent=1))

    def cuenta(self, usuario):
        return next(e for e in self.leer("trainers.dat")["entrenadores"] if e["usuario"] == usuario)

    def notas(self, nombre):
        estado = EstadoDeArchivo.objects.get(pk=nombre)
        return "\n".join(estado.problemas + estado.avisos)

    def perder_las_cuentas(self):
        """Leave trainers and battles as a new database has them, ids included."""
        modelos = (
            Batalla,
            Resultado,
            Participacion,
            Entrenador,
            Pokemon,
            Sobre,
            Equipo,
            Logro,
            Apunte,
        )
        with connection.cursor() as cursor:
            for modelo in modelos:
                modelo.objects.all().delete()
                cursor.execute(
                    "DELETE FROM sqlite_sequence WHERE name = %s", [modelo._meta.db_table]
                )
        perdidos = ["trainers.dat", "battles.log"]
        Revision.objects.filter(archivo__in=perdidos).delete()
        EstadoDeArchivo.objects.filter(pk__in=perdidos).delete()
        self.datos = CarpetaDeDatos(self.ruta)


@pytest.fixture
def carpeta_nueva(db, settings, tmp_path):
    settings.DATOS = tmp_path
    return Carpeta(tmp_path)


@pytest.fixture
def carpeta(carpeta_nueva):
    """Filled from the shipped catalogue, and in step."""
    carpeta_nueva.sincronizar()
    return carpeta_nueva
