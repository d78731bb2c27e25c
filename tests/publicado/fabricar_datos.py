"""Has a release play a little and store it, for `test_datos.py` to open with today's code.

    .venv/bin/python tests/publicado/fabricar_datos.py ../publicado tests/publicado/COMMIT

It writes the three forms in which people keep a game: `carpeta.zip`, `archivos.zip` (no database)
and `respaldo.zip`. Then the release itself opens each, and `visitas.json` records its answers.
The passwords, tokens and secret key in them belong to no real server.
"""

import argparse
import csv
import io
import json
import os
import sys
import tempfile
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

CLAVES = {"ana": "1234", "jose": "añil y 2", "luis": "5678", "profe": "tiza-azul"}
ALUMNOS = {"eva": "Eva Ríos Paz", "ivan": "Iván Mora", "nuno": "Nuño de la Cruz"}
GRUPO = "3º A"
# Another start gives these other values, and the wording of a message is free to change.
VOLATILES = {"token", "nodo", "nodos", "segundos", "mensaje", "consejo"}
CELDA = {
    "clave": "celda",
    "nombre": "La celda de Toño",
    "imagen": "foto.png",
    "publicado": True,
    "inicial": "Celda",
    "final": "Patio",
    "habitaciones": [
        {
            "nombre": "Celda",
            "acciones": [{"agarrar": "llave"}, {"usar": "llave", "habilita": {"ir": "Patio"}}],
        },
        {"nombre": "Patio"},
    ],
}


def http(cluster, ruta, cuerpo=None, token=None):
    cabeceras = {"Authorization": f"Bearer {token}"} if token else {}
    peticion = Request(cluster.urls[0] + ruta, cuerpo and json.dumps(cuerpo).encode(), cabeceras)
    with build_opener(ProxyHandler({})).open(peticion, timeout=60) as respuesta:
        return respuesta.read()


def editar(ruta, cambio):
    documento = json.loads(ruta.read_bytes())
    cambio(documento)
    ruta.write_text(json.dumps(documento), encoding="utf-8")


def personalizar(cluster):
    """What a teacher adds: an admin, a species, a price, and a maze with a picture."""
    carpeta = cluster.carpeta
    cluster.entorno["DJANGO_SUPERUSER_PASSWORD"] = CLAVES["profe"]
    assert cluster.orden("createsuperuser", "--noinput", "--username", "profe").returncode == 0
    (carpeta / "imagenes").mkdir(exist_ok=True)
    Image.new("RGB", (64, 36), (200, 30, 30)).save(carpeta / "imagenes/foto.png")
    editar(carpeta / "laberintos.dat", lambda d: d["laberintos"].append(CELDA))
    editar(carpeta / "tienda.dat", lambda d: d["sobres"][0].update(precio=35))
    propia = {"especie": "tizamon", "numero": None, "evolucion_a": None, "nivel_evolucion": None}
    editar(carpeta / "pokemon.dat", lambda d: d["especies"].append(d["especies"][3] | propia))


def jugar(cluster, apoyo):
    """Leaves a battle running with ana's choice held. Returns the tokens."""
    ana, jose, luis = (
        cluster.jugador(0, nombre, f'"{CLAVES[usuario]}"').preparar()
        for usuario, nombre in (("ana", "ana"), ("jose", "José"), ("luis", "luis"))
    )
    apoyo.empezar(ana, jose)
    apoyo.jugar_hasta_el_fin(ana, jose)
    apoyo.empezar(jose, luis)
    apoyo.jugar_turno(jose, luis)
    luis("rendirse")
    jose.evento("fin")

    ids = cluster.dar(jose, "tizamon", "onix", "abra")
    jose("crear_equipo Montaña " + ",".join(f"#{id}" for id in ids))
    jose(f"liberar #{ids[2]}")  # It leaves a gap in the team.
    jose("comprar_sobre basico", unica="compra")
    profe = cluster.jugador(0, "profe", CLAVES["profe"])
    jose(f"intercambiar profe #{ids[1]} #{cluster.dar(profe, 'eevee')[0]}")
    for paso in ("jugar celda", "agarrar llave", "usar llave", "ir patio", "salir"):
        jose(f"laberinto {paso}")
    for paso in ("jugar ejemplo", "ir 2", "agarrar piedra"):
        jose(f"laberinto {paso}")
    jose("duelo iniciar")
    jose("duelo rendirse")

    for jugador in (ana, luis):
        jugador.eventos.clear()
        ids = cluster.dar(jugador, "snorlax", "lapras", "chansey", nivel=20)
        jugador("seleccionar_equipo " + ",".join(f"#{id}" for id in ids))
    apoyo.empezar(ana, luis)
    apoyo.jugar_turno(ana, luis)
    ana("ataque 2")
    web = json.loads(http(cluster, "/api/sesion", {"usuario": "ana", "clave": CLAVES["ana"]}))
    return {"ana": ana.token, "jose": jose.token, "luis": luis.token, "web": web["token"]}


def como_docente(cluster, codigo):
    """Runs what a button of the teacher's pages would, on eva, and returns what it prints."""
    hecho = cluster.orden(
        "shell",
        "--verbosity=0",
        "-c",
        "from aulas import grupos, models, tarjetas; from aulas.moderacion import amanos\n"
        "from django.db import transaction\n"
        "eva = models.Alumno.objects.get(entrenador__username='eva')\n"
        f"with transaction.atomic(): {codigo}",
    )
    assert hecho.returncode == 0, hecho.stderr
    return hecho.stdout.strip()


def dar_clase(cluster):
    """Leaves a tournament running, in an `espejo` battle. Returns the tokens, and eva's card."""
    lista = cluster.carpeta.parent / "lista.csv"
    filas = [f"{nombre},{usuario},1234" for usuario, nombre in ALUMNOS.items()]
    lista.write_text("\n".join(["nombre,usuario,clave", *filas]), encoding="utf-8")
    for orden in (
        ["docente", "profe"],
        ["matricular", str(lista), "--grupo", GRUPO, "--docente", "profe"],
    ):
        assert cluster.orden(*orden).returncode == 0
    tarjeta = como_docente(cluster, "tarjetas.emitir(eva, ''); print(tarjetas.secreto_de(eva, ''))")
    profe = cluster.jugador(0, "profe", CLAVES["profe"])
    eva, ivan, nuno = alumnos = [cluster.jugador(0, usuario).preparar() for usuario in ALUMNOS]

    def elegir(*jugadores):
        (id,) = {jugador.evento("inicio")["id_batalla"] for jugador in jugadores}
        for jugador in jugadores:
            jugador("elegir 1,2,3")
        for jugador in jugadores:
            jugador.evento("turno")
        return id

    def ganar(ganador, perdedor):
        id = elegir(ganador, perdedor)
        perdedor("rendirse")
        for jugador in (ganador, perdedor):
            jugador.evento("fin")
        return id

    def retar(ganador, perdedor):
        ganador(f"retar {perdedor.usuario} variante=espejo")
        perdedor(f"aceptar {ganador.usuario} variante=espejo")
        return ganar(ganador, perdedor)

    def organizar(nombre, *jugadores):
        opciones = f'grupo="{GRUPO}" rondas=1 tiempo_turno=300'
        id = profe(f"crear_torneo {nombre} {opciones}")["id_torneo"]
        for jugador in jugadores:
            jugador(f"unirse_torneo {id}")
        profe(f"iniciar_torneo {id}")

    organizar("Otoño", *alumnos)
    ganar(ivan, eva)
    while eva.evento("torneo")["estado"] != "terminado":
        pass
    assert cluster.orden("cerrar_temporada", "Primera", "--grupo", GRUPO).returncode == 0
    retar(nuno, ivan)
    regalada = retar(eva, nuno)
    como_docente(cluster, f"amanos.anular(None, eva, [{regalada}], models.Grupo.objects.all())")
    nuno("bloquear luis")
    organizar("Invierno", eva, ivan)
    elegir(eva, ivan)
    eva("ataque 1")
    return {"tarjeta": tarjeta} | {alumno.usuario: alumno.token for alumno in alumnos}


def resultados(cluster, *opciones):
    """The group's sheet, by user name."""
    hoja = cluster.carpeta.parent / "resultados.csv"
    hoja.unlink(missing_ok=True)
    hecho = cluster.orden("resultados", str(hoja), "--grupo", GRUPO, *opciones)
    assert hecho.returncode == 0, hecho.stderr
    filas = csv.DictReader(hoja.read_text(encoding="utf-8-sig").splitlines())
    return {fila["usuario"]: fila for fila in filas}


def sin_volatiles(valor):
    if isinstance(valor, dict):
        return {k: sin_volatiles(v) for k, v in valor.items() if k not in VOLATILES}
    return [sin_volatiles(v) for v in valor] if isinstance(valor, list) else valor


def visitar(cluster, tokens, tarjeta):
    """Asks for all that was stored, and carries on with it. With no tokens, it was the files."""
    pasos, sockets = [], {usuario: cluster.visitante() for usuario in CLAVES | ALUMNOS}

    def orden(quien, linea, **campos):
        datos = sockets[quien](linea, **campos)
        pasos.append({"quien": quien, "orden": linea, **campos, "espera": sin_volatiles(datos)})
        return datos

    def evento(quien, nombre):
        datos = sockets[quien].evento(nombre)
        pasos.append({"quien": quien, "evento": nombre, "espera": sin_volatiles(datos)})
        return datos

    if tokens:
        for quien in ("ana", "luis", "jose", "eva", "ivan"):
            orden(quien, f"reanudar {tokens[quien]}")
        assert [evento(quien, "estado")["elegido"] for quien in ("ana", "luis")] == [True, False]
        orden("luis", "ataque 1")
        assert [evento(quien, "turno")["turno"] for quien in ("ana", "luis")] == [3, 3]
        orden("luis", "rendirse")
        evento("ana", "fin")
        assert [evento(quien, "estado")["elegido"] for quien in ("eva", "ivan")] == [True, False]
        orden("ivan", "ataque 1")
        assert [evento(quien, "turno")["turno"] for quien in ("eva", "ivan")] == [3, 3]
        orden("ivan", "torneo 2")
        orden("profe", f"conectar profe {CLAVES['profe']}")
        orden("profe", "cancelar_torneo 2")
        orden("ivan", "rendirse")
        evento("eva", "fin")
        cuenta = json.loads(http(cluster, "/api/sesion", token=tokens["web"]))
        pasos.append({"ruta": "/api/sesion", "token": tokens["web"], "espera": cuenta})
        orden("jose", "comprar_sobre basico", unica="compra")
    for quien, clave in CLAVES.items():
        sockets[quien] = cluster.visitante()
        assert not orden(quien, f'conectar {quien} "{clave}"')["nueva"]
        for linea in ("perfil", "inventario", "listar_equipos", "intercambios"):
            orden(quien, linea)
    for linea in ("historial", "clasificacion", "tienda", "ver tizamon", "laberinto historial"):
        orden("jose", linea)
    imagen = orden("jose", "laberinto listar")["laberintos"][-1]["imagen"]
    pasos.append({"imagen": imagen, "espera": Image.open(io.BytesIO(http(cluster, imagen))).size})
    if tokens:
        for linea in ("repeticion 1", "repeticion 2", "laberinto mirar", "laberinto ir 0"):
            orden("jose", linea)
        orden("profe", "aceptar 1")
        orden("profe", "inventario")
    for quien in ALUMNOS:
        sockets[quien] = cluster.visitante()
        for linea in (f"conectar {quien} 1234", "perfil", "bloqueados", "torneo 1"):
            orden(quien, linea)
    orden("nuno", "historial")
    orden("eva", "clasificacion grupo=mio variante=espejo")
    for opciones in ([], ["--temporada", "Primera"]):
        pasos.append({"resultados": opciones, "espera": resultados(cluster, *opciones)})
    cuenta = json.loads(http(cluster, "/api/tarjeta", {"tarjeta": tarjeta}))
    pasos.append({"tarjeta": tarjeta, "espera": sin_volatiles(cuenta)})
    return pasos


def comprimir(destino, carpeta, *patrones):
    with ZipFile(destino, "w", ZIP_DEFLATED) as zip:
        for ruta in sorted(ruta for patron in patrones for ruta in carpeta.glob(patron)):
            zip.write(ruta, ruta.relative_to(carpeta))


def fabricar(apoyo, temporal, destino):
    cluster = apoyo.Cluster(temporal / "original", nodos=1)
    personalizar(cluster)
    with cluster:
        tokens = jugar(cluster, apoyo) | dar_clase(cluster)
        tarjeta = tokens.pop("tarjeta")
        (destino / "respaldo.zip").unlink(missing_ok=True)
        assert cluster.orden("respaldar", str(destino / "respaldo.zip")).returncode == 0
        cluster.detener()  # While the players are still there, as at the end of a lesson.
    archivos = ("*.dat", "battles.log", "imagenes/*")
    comprimir(destino / "archivos.zip", cluster.carpeta, *archivos)
    comprimir(destino / "carpeta.zip", cluster.carpeta, *archivos, "*.sqlite3*", "secreto.key")

    visitas = {"fecha": datetime.now(UTC).isoformat(timespec="seconds")}
    for forma in ("carpeta", "archivos", "respaldo"):
        cluster = apoyo.Cluster(temporal / forma, nodos=1)
        if forma == "respaldo":
            assert cluster.orden("restaurar", str(destino / "respaldo.zip")).returncode == 0
        else:
            with ZipFile(destino / f"{forma}.zip") as zip:
                zip.extractall(cluster.carpeta)
        with cluster:
            visitas[forma] = visitar(cluster, None if forma == "archivos" else tokens, tarjeta)
    assert len(visitas.pop("respaldo")) == len(visitas["carpeta"])
    texto = json.dumps(visitas, ensure_ascii=False).replace('{"quien"', '\n{"quien"')
    (destino / "visitas.json").write_text(texto.replace(" \n", "\n") + "\n", encoding="utf-8")


def main():
    analizador = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    analizador.add_argument("copia", type=Path, help="a checkout of the release")
    analizador.add_argument("destino", type=Path, help="the folder for what it stores")
    argumentos = analizador.parse_args()
    argumentos.destino.mkdir(parents=True, exist_ok=True)
    # The release's own helpers start the release's own server.
    sys.path.insert(0, os.fspath(argumentos.copia.resolve()))
    apoyo = import_module("tests.apoyo.cluster")
    assert Path(apoyo.__file__).is_relative_to(sys.path[0])
    with tempfile.TemporaryDirectory() as temporal:
        fabricar(apoyo, Path(temporal), argumentos.destino.resolve())


if __name__ == "__main__":
    main()
