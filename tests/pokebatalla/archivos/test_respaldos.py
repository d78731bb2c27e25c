"""When a backup is made, where it goes, what it holds, and how long it stays."""

import errno
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.test import Client
from django.utils import timezone

from aulas.models import Docente
from entrenadores.models import Entrenador
from nodos.models import Nodo
from nucleo.bd import sql, wal
from nucleo.models import EstadoDeArchivo
from nucleo.trabajos import Trabajador
from pokebatalla.archivos.respaldo import automatico, crear, deposito, motores
from pokebatalla.archivos.respaldo.deposito import A_MANO, POR_CAMBIOS, POR_MIGRACION, Respaldo
from pokebatalla.carpeta import CATALOGO, carpeta_de_respaldos

pytestmark = pytest.mark.lento(0.3)

HOY = datetime(2031, 3, 14, 12, tzinfo=UTC)


def respaldo(hace, motivo=POR_CAMBIOS, nombre="", **campos):
    nombre = nombre or f"{deposito.PREFIJOS[motivo]}-{HOY - hace:%Y%m%d-%H%M%S}.zip"
    return Respaldo(Path(nombre), HOY - hace, motivo=motivo, **{"cuentas": 30, **campos})


def podados(respaldos, ahora=HOY):
    respaldos = sorted(respaldos, key=lambda r: r.fecha, reverse=True)
    sobran = deposito.sobrantes(respaldos, ahora)
    return [r for r in respaldos if r not in sobran]


@pytest.mark.parametrize("semilla", range(3))
def test_un_trimestre_de_respaldos_se_queda_en_una_docena_repartida_por_el_ultimo_mes(semilla):
    azar, quedan, hace = Random(semilla), [], timedelta(days=90)
    while (hace := hace - timedelta(minutes=azar.choice([45, 45, 45, 900]))) > timedelta():
        quedan = podados([*quedan, nuevo := respaldo(hace)], HOY - hace)
        assert quedan[0] == nuevo and len(quedan) <= 12
        assert nuevo.fecha - quedan[-1].fecha <= timedelta(days=35)
    assert len(quedan) >= 9 and HOY - quedan[-1].fecha > timedelta(days=21)


def test_pasados_35_dias_quedan_el_ultimo_el_previo_a_migrar_el_de_la_base_perdida_y_los_manuales():
    def de_hace(dias, *argumentos, **campos):
        return respaldo(timedelta(days=dias), *argumentos, **campos)

    eternos = [
        de_hace(40, base="actual"),
        de_hace(60, POR_MIGRACION, base="actual"),
        de_hace(100, base="perdida"),
        de_hace(200, A_MANO),
        de_hace(201, A_MANO, "automatico-20300101-000000.zip"),
        de_hace(202, nombre="fin-de-curso.zip", base="perdida"),
    ]
    viejos = [
        de_hace(41, base="actual"),
        de_hace(70, POR_MIGRACION, base="actual"),
        de_hace(90, base="vacia", cuentas=0),
        de_hace(101, base="perdida"),
    ]

    assert podados(eternos + viejos) == eternos


def test_una_migracion_que_falla_en_cada_arranque_no_desplaza_al_respaldo_de_antes():
    bueno = respaldo(timedelta(hours=1), POR_MIGRACION, migraciones=frozenset("a"))
    a_medias = [
        respaldo(timedelta(seconds=n), POR_MIGRACION, migraciones=frozenset("ab"))
        for n in range(30)
    ]

    assert podados([bueno, *a_medias]) == [*a_medias[:4], bueno]


def test_con_el_reloj_atrasado_no_se_borra_el_respaldo_recien_hecho():
    futuros = [respaldo(timedelta(weeks=-n)) for n in range(1, 8)]

    assert (nuevo := respaldo(timedelta())) in podados([*futuros, nuevo])


def test_los_respaldos_de_una_copia_del_proyecto_van_fuera_de_ella(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "usuario")
    (tmp_path / "copia" / ".git").mkdir(parents=True)
    dentro = [CATALOGO, tmp_path / "copia" / "data", tmp_path / "copia" / "otra" / "data"]

    lugares = set(map(carpeta_de_respaldos, dentro))

    assert len(lugares) == 3 and all(tmp_path / "usuario" in lugar.parents for lugar in lugares)
    assert carpeta_de_respaldos(tmp_path / "fuera") == tmp_path / "fuera" / "respaldos"
    monkeypatch.setenv("POKEBATALLA_RESPALDOS", str(tmp_path / "disco"))
    assert carpeta_de_respaldos(CATALOGO) == tmp_path / "disco"


class Servidor:
    """The agenda and its worker, on a clock that the test moves."""

    def __init__(self, viaje):
        self._viaje, self._agenda = viaje, automatico.Agenda("aqui")

    def pasar(self, minutos, trabajador="aqui"):
        """Gives how many jobs were run."""
        hechos = 0
        for _ in range(minutos):
            self._viaje.shift(60)
            self._agenda.mirar()
            hechos += Trabajador(trabajador).hacer_uno()
        return hechos


@pytest.fixture
def con_datos(transactional_db, settings, tmp_path):
    settings.DATOS = tmp_path
    EstadoDeArchivo.objects.create(nombre="trainers.dat")


@pytest.fixture
def servidor(con_datos):
    with time_machine.travel(timezone.now()) as viaje:
        yield Servidor(viaje)


def cambiar(texto):
    """In a table that no file follows."""
    Session.objects.update_or_create(pk="x", defaults={"session_data": texto, "expire_date": HOY})


def base_de(ruta):
    with ZipFile(ruta) as zip:
        return zip.read("base/base.sqlite3")


def test_cualquier_cambio_tiene_respaldo_en_una_hora_y_un_servidor_ocioso_no_hace_ninguno(servidor):
    for texto in ("primer cambio", "segundo cambio", "primer cambio"):
        cambiar(texto)
        assert servidor.pasar(55) == 1
        assert texto.encode() in base_de(deposito.listar()[0].ruta)

    Nodo.objects.create(id=1, nombre="nodo1", latidos=7)
    assert servidor.pasar(120) == 0
    automatico.al_terminar()
    assert len(deposito.listar()) == 3


def test_un_respaldo_periodico_resume_las_tablas_una_sola_vez(servidor, monkeypatch):
    veces, resumir = [], motores.resumir
    monkeypatch.setattr(motores, "resumir", lambda: veces.append(1) or resumir())
    cambiar("un cambio")
    assert servidor.pasar(55) == len(veces) == 1


def test_un_respaldo_que_falla_se_muestra_a_docentes_y_administradores_hasta_que_sale_bien(
    servidor, tmp_path, monkeypatch
):
    def avisados():
        visitas = {"docente": "/aulas/", "admin": "/admin/"}
        paginas = {quien: clientes[quien].get(ruta).text for quien, ruta in visitas.items()}
        publicas = ("/", "/admin/login/", "/aulas/entrar/")
        paginas["visitante"] = "".join(Client().get(ruta).text for ruta in publicas)
        return [quien for quien, pagina in paginas.items() if "automático falló" in pagina]

    clientes = {"docente": Client(), "admin": Client()}
    docente = Docente.objects.create(entrenador=Entrenador.objects.create(username="marta"))
    clientes["docente"].force_login(docente.entrenador)
    jefa = Entrenador.objects.create(username="jefa", is_staff=True, is_superuser=True)
    clientes["admin"].force_login(jefa)
    (tmp_path / "respaldos").write_text("Un archivo donde va la carpeta")

    servidor.pasar(46)
    assert avisados() == ["docente", "admin"]
    assert str(tmp_path / "respaldos") in clientes["docente"].get("/aulas/").text

    (tmp_path / "respaldos").unlink()
    servidor.pasar(6)
    assert avisados() == [] and len(deposito.listar()) == 1

    def ilegible():
        raise DatabaseError("database disk image is malformed")

    with monkeypatch.context() as parche:
        parche.setattr(motores, "resumir", ilegible)
        servidor.pasar(50)
    assert "está dañada" in clientes["docente"].get("/aulas/").text
    cambiar("Ya se puede leer")
    servidor.pasar(6)
    assert avisados() == []

    cambiar("El trabajador de esta máquina no arranca, y el de otra no debe hacerlo")
    assert servidor.pasar(55, trabajador="otra") == 0
    assert avisados() == ["docente", "admin"]


def test_un_trabajo_que_se_repite_tras_dejar_su_respaldo_no_hace_otro(con_datos):
    pedido = automatico.respaldo_periodico.enqueue()
    Trabajador("uno").hacer_uno()
    type(pedido.db_result).objects.update(status="RUNNING", finished_at=None)
    cambiar("después")

    assert Trabajador("uno").hacer_uno() and len(deposito.listar()) == 1


def test_un_respaldo_no_lleva_lo_borrado_ni_espera_a_quien_escribe(con_datos):
    with closing(wal.abrir()) as otra:
        otra.execute("PRAGMA secure_delete=OFF")  # As in a database from an earlier release.
        otra.execute("INSERT INTO django_session VALUES ('y', ?, '2031')", ["Zoe Arango " * 5000])
        otra.executescript("DELETE FROM django_session; BEGIN IMMEDIATE")

        assert b"Zoe Arango" not in base_de(crear.respaldar())


def test_un_disco_de_respaldos_lleno_se_nombra_y_no_cuesta_los_anteriores(
    con_datos, monkeypatch, caplog
):
    def lleno(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    automatico.al_terminar()
    anteriores = list(deposito.lugar().iterdir())
    cambiar("algo")
    monkeypatch.setattr(os, "fsync", lleno)

    automatico.al_terminar()

    assert f"lleno: no se puede escribir en {deposito.lugar()}." in caplog.text
    assert list(deposito.lugar().iterdir()) == anteriores != []


def test_un_respaldo_que_no_pasa_la_revision_no_se_guarda(con_datos, monkeypatch):
    cambiar("algo")
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as otra:
        otra.executescript(
            "CREATE TABLE rota (n CHECK (n > 0)); PRAGMA ignore_check_constraints=ON;"
            "INSERT INTO rota VALUES (0)"
        )
    try:
        with pytest.raises(CommandError, match=r"No se actualiza.*está dañada"):
            automatico.antes_de_migrar()
    finally:
        sql.ejecutar("DROP TABLE rota")
    monkeypatch.setattr(motores, "copiar_sqlite", lambda *_: None)
    with pytest.raises(CommandError, match="sale dañado"):
        crear.respaldar()

    assert list(deposito.lugar().iterdir()) == []
