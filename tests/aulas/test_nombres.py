"""A real name reaches only those who may see it, and nobody once its student is taken out.

The pages come from the URL table and the commands from their registry, so new ones are swept too.
"""

import json
import logging
import re
import stat
import zlib
from contextlib import suppress
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test import Client

from aulas import grupos
from aulas.models import Alumno, Reporte, Temporada
from entrenadores.models import Entrenador
from nucleo.comandos import COMANDOS
from pokebatalla.archivos import copias
from pokebatalla.archivos.respaldo.crear import respaldar
from tests.apoyo.archivos import Carpeta, crear_entrenador
from tests.apoyo.rutas import plantillas, rellenar
from tests.aulas.conftest import Docente
from torneos.models import Torneo

pytestmark = pytest.mark.lento(3)

GRUPO, COPA = "3 Berilo", "Copa Escondida"
REAL = re.compile("ximena|quispe|valentina|arango", re.IGNORECASE)
DEL_GRUPO = re.compile("berilo|escondida", re.IGNORECASE)


@pytest.fixture
def clase(simulado, settings, tmp_path, caplog):
    """Two students who have played a tournament, been reported and closed a season."""
    caplog.set_level(logging.DEBUG)
    settings.DATOS = tmp_path / "datos"
    settings.DATOS.mkdir()
    carpeta, marta = Carpeta(settings.DATOS), Docente("marta", GRUPO)
    ximena = marta.alumno("koala42", "Ximena Quispe")
    valentina = marta.alumno("puma73", "Valentina Arango")
    Alumno.objects.filter(pk=ximena.pk).update(apellidos="Quispe", matriculado_como="Quispe Ximena")
    carpeta.sincronizar()
    una, otra = simulado.jugador(0, "koala42"), simulado.jugador(1, "puma73")
    marta.hacer("organizar", nombre=COPA, apuntar="on", rondas="1")
    torneo = Torneo.objects.get().pk
    marta.hacer(f"torneos/{torneo}/iniciar")
    batalla = una.evento("inicio")["id_batalla"]
    otra("rendirse"), otra("reportar koala42 se ríe de mí")
    simulado.avanzar(20)
    marta.hacer("curso/cerrar-temporada", nombre="Primera")
    marta.enviar("tarjetas", alumnos=ximena.pk)
    carpeta.sincronizar()
    return SimpleNamespace(**locals())


def paginas(clase, cuenta=None, token=None, **otros):
    """What each address answers, to a GET and to a POST."""
    valores = {
        "grupo_id": clase.marta.grupo.pk,
        "alumno_id": clase.ximena.pk,
        "reporte_id": Reporte.objects.first().pk,
        "temporada_id": Temporada.objects.get().pk,
        "batalla_id": clase.batalla,
        "usuario": "koala42",
        **dict.fromkeys(("torneo_id", "id_torneo"), clase.torneo),
        **{"formato": "csv", "cambio": "iniciar", "accion": "silenciar", "grupo": GRUPO},
        **otros,
    }
    cliente = Client(headers={"Authorization": f"Bearer {token}"} if token else {})
    consulta = {"grupo": valores["grupo"], "nombres": "si"}
    cuerpo = {"nombre": "x", "usuario": "koala42", "cruce": 1, "ganador": "koala42"}
    vistas = {}
    for plantilla in plantillas():
        # The admin's pages have a test of their own, below.
        if plantilla.startswith("/admin/") or plantilla.endswith((".zip", "/salir", "/crear")):
            continue
        if cuenta and "_auth_user_id" not in cliente.session:
            cliente.force_login(cuenta)
        ruta = rellenar(plantilla, valores)
        respuestas = cliente.get(ruta, consulta), cliente.post(ruta, cuerpo, "application/json")
        vistas[plantilla] = [
            (r.status_code, r.getvalue().decode(errors="replace")) for r in respuestas
        ]
    return vistas


def ordenes(jugador, id, grupo):
    """What each command answers, given the tournament, a student and the group where they fit."""
    valores = {"id": id, "usuario": "koala42", "usuarios": "koala42", "ganador": "koala42"}
    dichas = {}
    for comando in COMANDOS.values():
        if comando.secreto or comando.nombre in ("salir", "desconectar"):
            continue
        argumentos = [
            str(valores.get(nombre, 1))
            for puesto, nombre in enumerate(comando.argumentos)
            if nombre in valores or puesto < comando.obligatorios
        ]
        opciones = {"grupo": f'grupo="{grupo}"', "de": "de=koala42"}
        argumentos += [opciones[opcion] for opcion in comando.opciones if opcion in opciones]
        dichas[comando.nombre] = jugador.pedir(" ".join([comando.nombre, *argumentos]))
    return dichas


def con(patron, vistas):
    return [cual for cual, vista in vistas.items() if patron.search(str(vista))]


def test_un_nombre_real_llega_solo_a_sus_docentes_y_un_grupo_solo_a_los_suyos(
    simulado, clase, caplog
):
    pablo = Docente("pablo", "4 C")
    ajenos = {None: simulado.visitante(), pablo.cuenta: simulado.jugador(0, "pablo")}

    for cuenta, jugador in (ajenos | {clase.valentina.entrenador: clase.otra}).items():
        vistas = paginas(clase, cuenta, jugador.token) | ordenes(jugador, clase.torneo, GRUPO)
        vistas["eventos"] = jugador.eventos
        assert con(REAL, vistas) == []
        if cuenta not in ajenos:
            assert {"torneo", "torneos", "/api/torneos/{id_torneo}"} <= {*con(DEL_GRUPO, vistas)}
            assert vistas["clasificacion"]["datos"]["total"] == 2
        else:  # These were asked for the group by name, and their refusals repeat it.
            assert set(con(DEL_GRUPO, vistas)) <= {"clasificacion", "crear_torneo", "ruta tabla"}

    suyas = con(REAL, paginas(clase, clase.marta.cuenta))
    assert {"/aulas/{grupo_id}/", "/clasificacion/", "/aulas/torneos/{torneo_id}/nombres"} <= set(
        suyas
    )
    assert not REAL.search(caplog.text)
    con_nombres = [r for r in clase.carpeta.ruta.iterdir() if REAL.search(r.read_text())]
    assert [(r.name, stat.S_IMODE(r.stat().st_mode)) for r in con_nombres] == [("aulas.dat", 0o600)]


def test_para_los_de_fuera_un_grupo_y_su_torneo_son_como_los_que_no_existen(simulado, clase):
    pablo = Docente("pablo", "4 C")
    Torneo.objects.filter(pk=clase.torneo).update(cerrado=None, estado="en_curso")
    inexistentes = dict.fromkeys(("grupo_id", "torneo_id", "id_torneo"), 77) | {"grupo": "3 Nadie"}

    def parecido(respuesta):
        return re.sub(
            r'\d+|Berilo|Nadie|value="[^"]*"', "", json.dumps(respuesta).replace("\\", "")
        )

    for cuenta, jugador in (
        (None, simulado.visitante()),
        (pablo.cuenta, simulado.jugador(0, "pablo")),
    ):
        oculto = paginas(clase, cuenta, jugador.token) | ordenes(jugador, clase.torneo, GRUPO)
        ninguno = paginas(clase, cuenta, jugador.token, **inexistentes)
        ninguno |= ordenes(jugador, 77, "3 Nadie")
        filas = [cual for cual in oculto if re.search("grupo_id|torneo|clasificacion", cual)]
        assert len(filas) > 30
        for cual in filas:
            assert parecido(oculto[cual]) == parecido(ninguno[cual]), cual
        assert oculto["clasificacion"]["error"] == "grupo_desconocido"
        assert "Berilo" not in jugador.pedir("clasificacion grupo=3")["mensaje"]


def test_el_enlace_que_proyecta_un_miembro_abre_su_torneo_y_no_da_nombres(simulado, clase, client):
    enlace = clase.otra(f"torneo {clase.torneo}")["proyector"]
    pase, visitante = enlace.partition("pase=")[2], simulado.visitante()
    clase.marta.hacer("organizar")
    segundo = Torneo.objects.first().pk

    pagina = client.get(f"{enlace}&nombres=si").content.decode()
    assert COPA in pagina and not REAL.search(pagina)
    assert visitante(f"torneo {clase.torneo} pase={pase}")["tu"] is None
    for pedido in (f"{segundo} pase={pase}", f"{clase.torneo} pase={pase[:-1]}", "1 pase=-"):
        assert visitante.error(f"torneo {pedido}") == "torneo_desconocido"
    simulado.suspender(14 * 3600)
    assert client.get(enlace).status_code == 404
    nuevo = simulado.jugador(0, "puma73")
    enlace = nuevo(f"torneo {clase.torneo}")["proyector"]
    assert client.get(enlace).status_code == 200
    nuevo("cambiar_clave 1234 5678")
    assert client.get(enlace).status_code == 404


def celdas():
    with connection.cursor() as cursor:
        for tabla in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{tabla}"')
            for celda in (celda for fila in cursor.fetchall() for celda in fila):
                if isinstance(celda, bytes):
                    with suppress(zlib.error):
                        celda = zlib.decompress(celda)
                yield tabla, str(celda)


@pytest.mark.parametrize("con_cuenta", [{}, {"con_cuenta": "on"}])
def test_el_nombre_de_quien_sale_no_queda_en_ninguna_tabla_archivo_ni_respaldo(
    simulado, clase, tmp_path, con_cuenta
):
    marta, carpeta, id = clase.marta, clase.carpeta, clase.valentina.pk
    suyo = re.compile("valentina|arango", re.IGNORECASE)
    for usuario in ("Arango", "arango.v"):  # As an earlier release made them up.
        marta.hacer(f"alumnos/{id}/renombrar", usuario=usuario)
        ella = simulado.jugador(1, usuario)
        (
            ella("bloquear koala42", unica=f"b{usuario[-1]}"),
            ella("perfil"),
            ella("crear_sala", unica=f"s{usuario[-1]}"),
        )
        ella("salir_sala"), ella("desbloquear koala42")
        carpeta.sincronizar()
    LogEntry.objects.log_actions(marta.cuenta.pk, Entrenador.objects.filter(pk=id), 2)
    marta.hacer(f"alumnos/{id}/silenciar")
    simulado.jugador(0, "marta")("reportar arango.v VALENTINA ARANGO grita", unica="r")
    abierto = carpeta.leer("aulas.dat")
    copias.guardar("aulas.dat", lambda copia: copia.write((carpeta / "aulas.dat").read_bytes()))
    roto = (carpeta / "aulas.dat").read_text().replace('"Ximena Quispe"', '"Ximena Quispe Paz', 1)
    (carpeta / "aulas.dat").write_text(roto, encoding="utf-16")
    carpeta.sincronizar()
    assert "Arango" in (carpeta / "aulas.dat.rechazado").read_text("utf-16")

    marta.hacer("sacar", alumnos=id, **con_cuenta)

    assert {tabla for tabla, celda in celdas() if "valentina" in celda.lower()} == set()
    carpeta.sincronizar()
    with ZipFile(respaldar(tmp_path / "despues.zip")) as respaldo:
        crudo = b"".join(map(respaldo.read, respaldo.namelist())).decode("latin-1")
    assert "Quispe" in crudo and not suyo.search(crudo)
    abierto["grupos"][0]["nombre"] = GRUPO  # An editor that was left open saves the old text.
    carpeta.guardar("aulas.dat", abierto)
    carpeta.sincronizar()
    textos = {
        ruta.name: ruta.read_bytes().replace(b"\0", b"").decode("latin-1")
        for ruta in tmp_path.rglob("*")
        if ruta.is_file() and ruta.suffix != ".zip"
    }
    assert con(suyo, textos) == [] and "Ximena Quispe Paz" in textos["aulas.dat.rechazado"]
    assert {tabla for tabla, celda in celdas() if suyo.search(celda)} == set()
    assert con(suyo, paginas(clase, marta.cuenta)) == []

    de_vuelta = simulado.visitante()
    if con_cuenta:
        de_vuelta.entrar("conectar arango.v 1234")
        assert de_vuelta.error("crear_torneo Copa") == "silenciado"
    else:
        assert de_vuelta.error("conectar arango.v 1234") == "cuenta_desactivada"


def test_la_administracion_no_ensena_nombres_reales(marta):
    olga, jefa = marta.alumno("koala42", "Ximena Quispe"), Client()
    Reporte.objects.create(de=marta.cuenta, contra=olga.entrenador, motivo="grita")
    grupos.poner_nombre_real(marta.cuenta, olga, "Ximena Quispe Paz")
    jefa.force_login(crear_entrenador("jefa", is_superuser=True, is_staff=True))
    de_cuentas = re.compile("/admin/(aulas|torneos|entrenadores/entrenador)/")

    vistas = {
        plantilla: jefa.get(rellenar(plantilla, {"object_id": olga.pk, "id": olga.pk})).content
        for plantilla in filter(de_cuentas.match, plantillas())
    }
    assert con(re.compile("koala42"), vistas) and con(REAL, vistas) == []
