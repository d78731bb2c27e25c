import pytest
from django.test import Client

from aulas import grupos
from entrenadores import cuentas
from tests.apoyo.archivos import crear_entrenador
from tests.apoyo.rutas import huecos, plantillas, rellenar

pytestmark = pytest.mark.lento(3)

ENORME = 2**63


def test_un_numero_que_no_cabe_en_la_base_nunca_es_un_fallo_del_servidor(catalogo):
    jefa = crear_entrenador("jefa", is_superuser=True, is_staff=True)
    grupo, alumna = grupos.crear(jefa, "1 A"), crear_entrenador("olga")
    grupos.unirse(alumna, grupo)
    credencial = cuentas.Credencial("jefa", jefa.password, False, "")
    token = cuentas.entrar(credencial, de_consola=False).token
    cliente = Client(raise_request_exception=False, headers={"Authorization": f"Bearer {token}"})
    cliente.force_login(jefa)
    buenos = {"grupo_id": grupo.pk, "alumno_id": alumna.pk, "accion": "silenciar"}
    buenos |= {"formato": "csv", "cambio": "iniciar"}
    rutas = {
        rellenar(plantilla, buenos | {hueco: ENORME})
        for plantilla in plantillas()
        for hueco in huecos(plantilla)
    }
    cuerpo = {"nombre": "x", "usuario": "olga", "cruce": 1, "ganador": "olga"}

    estados = {
        ruta: (
            cliente.get(ruta).status_code,
            cliente.post(ruta, cuerpo, "application/json").status_code,
        )
        for ruta in sorted(rutas)
    }
    assert f"/aulas/{grupo.pk}/alumnos/{ENORME}/" in estados
    assert [ruta for ruta, suyos in estados.items() if max(suyos) >= 500] == []
    for pagina in ("", "curso/", "reportes/", f"alumnos/{alumna.pk}/"):
        consulta = dict.fromkeys(("pagina", "torneos", "rival"), ENORME)
        assert cliente.get(f"/aulas/{grupo.pk}/{pagina}", consulta).status_code == 200
