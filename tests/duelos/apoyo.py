"""The shipped duels, and a player of the HTTP API."""

import json
from urllib.request import ProxyHandler, Request, build_opener

from django.test import Client

from duelos import campana
from duelos.reglas.elementos import Elemento, factor
from entrenadores.models import Entrenador
from nucleo.archivos.importacion import importar_contenido
from nucleo.bd import sql
from tests.apoyo.datos import de_serie

ETAPAS = [etapa["clave"] for etapa in de_serie("duelos.dat")["etapas"]]
CLAVE = "una clave larga"


def importar(documento, informe=None):
    return importar_contenido(json.dumps(documento).encode(), informe)


def cargar_duelos():
    assert importar(de_serie("duelos.dat")).problemas == []


def abrir_hasta(usuario, etapa):
    with sql.transaccion():
        for previa in ETAPAS[: ETAPAS.index(etapa)]:
            campana.premiar(Entrenador.objects.get(username=usuario).pk, previa)


def mejor_ataque(ataques, elementos, turno):
    """The place of the attack that beats those elements. With none shown, each in turn."""

    def fuerza(puesto):
        uno, *otro = (factor(Elemento(ataques[puesto]), Elemento(e)) for e in elementos)
        return uno * (otro[0] if otro else 1)

    return max(range(len(ataques)), key=fuerza) if elementos else turno % len(ataques)


def mejor_jugada(duelo):
    if duelo["enemigo"]["anunciado"]:
        return {"accion": "defender"}
    ataques = duelo["jugador"]["ataques"]
    turno = sum(s["quien"] == "jugador" and s["accion"] == "atacar" for s in duelo["sucesos"])
    puesto = mejor_ataque([a["elemento"] for a in ataques], duelo["enemigo"]["elementos"], turno)
    return {"accion": "atacar", "ataque": ataques[puesto]["nombre"]}


def api(url, token, ruta, cuerpo=None, unica=None):
    """A request that must succeed, to a server that is really listening."""
    cabeceras = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    cabeceras |= {"Idempotency-Key": unica} if unica else {}
    peticion = Request(f"{url}/api/{ruta}", cuerpo and json.dumps(cuerpo).encode(), cabeceras)
    with build_opener(ProxyHandler({})).open(peticion, timeout=60) as respuesta:
        return json.load(respuesta)


class Jugador:
    def __init__(self, usuario):
        self.usuario = usuario
        self.http = Client()
        token = self.post("sesion", {"usuario": usuario, "clave": CLAVE}).json()["token"]
        self.http = Client(headers={"Authorization": f"Bearer {token}"})

    def get(self, ruta):
        return self.http.get(f"/api/{ruta}")

    def post(self, ruta, cuerpo, unica=None):
        cabeceras = {"Idempotency-Key": unica} if unica else {}
        return self.http.post(f"/api/{ruta}", cuerpo, "application/json", headers=cabeceras)

    @property
    def monedas(self):
        return self.get("sesion").json()["monedas"]

    def iniciar(self, etapa="colonia", personaje="candela", **resto):
        respuesta = self.post("duelos", {"etapa": etapa, "personaje": personaje, **resto})
        assert respuesta.status_code == 200, respuesta.json()
        return respuesta.json()

    def actuar(self, duelo, jugada, unica=None):
        return self.post(f"duelos/{duelo['id']}/acciones", jugada, unica)

    def ver(self, duelo):
        return self.get(f"duelos/{duelo['id']}").json()

    def terminar(self, duelo):
        while duelo["estado"] == "en_curso":
            duelo = self.actuar(duelo, mejor_jugada(duelo)).json()
        return duelo
