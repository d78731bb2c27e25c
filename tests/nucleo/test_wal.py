"""No checkpoint meets a write, so SQLite's WAL-reset bug cannot happen."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

from django.db import connection

from nucleo.bd import sql, wal
from tests.apoyo.cluster import esperar_a

LASTRE = "INSERT INTO django_session VALUES ('lastre', zeroblob(5000000), '2000-01-01')"


def volcar():
    try:
        wal.volcar_si_crecio()
    finally:
        sql.cerrar()


def test_el_diario_de_sqlite_solo_se_vuelca_cuando_nadie_escribe(transactional_db):
    archivo = Path(connection.settings_dict["NAME"])
    with closing(wal.abrir()) as otra, ThreadPoolExecutor() as hilos:
        otra.executescript(f"PRAGMA wal_autocheckpoint=0; {LASTRE}; BEGIN IMMEDIATE")
        antes = archivo.stat().st_mtime_ns

        volcado = hilos.submit(volcar)

        assert not wait([volcado], 0.3).done and archivo.stat().st_mtime_ns == antes
        otra.rollback()
        volcado.result()
        assert archivo.stat().st_mtime_ns > antes


def test_un_servidor_no_deja_que_sqlite_vuelque_solo_y_su_diario_no_crece_sin_fin(cluster):
    guion = (
        "from nucleo.bd import sql;"
        f"sql.ejecutar({LASTRE!r});"
        "print([sql.valor(f'PRAGMA {p}') for p in ('wal_autocheckpoint', 'fullfsync')])"
    )

    def sal():
        with (cluster.carpeta / "pokebatalla.sqlite3-wal").open("rb") as diario:
            return diario.read(24)[16:]

    antes = sal()
    hecho = cluster.orden("shell", "-v", "0", "-c", guion)

    assert json.loads(hecho.stdout) == [0, 1]
    esperar_a(lambda: sal() != antes, 30)
    cluster.sql("DELETE FROM django_session WHERE session_key = 'lastre'")
