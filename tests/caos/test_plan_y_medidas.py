import pytest

from nucleo.errores import ErrorDeJuego
from pokebatalla.caos import pausas
from pokebatalla.caos.auditoria.testimonios import Testimonios as Relato
from pokebatalla.caos.fallos import TIPOS, planear
from pokebatalla.caos.postgres import base_temporal


def test_la_semilla_fija_los_fallos_y_su_orden():
    assert planear(7, 100, list(TIPOS)) == planear(7, 100, list(TIPOS))
    assert planear(7, 100, list(TIPOS)) != planear(8, 100, list(TIPOS))


def test_un_ensayo_corto_causa_cada_tipo_de_fallo():
    assert set(planear(3, len(TIPOS), list(TIPOS))) == set(TIPOS.values())
    assert {tipo.nombre for tipo in planear(3, 30, ["redis", "nodo"])} == {"redis", "nodo"}


def vista(t, usuario, turno, evento="turno"):
    activo = {"id": 1, "especie": "pidgey", "salud_actual": 9}
    lado = {"activo": activo, "equipo": [activo], "restantes": 1}
    datos = {"evento": evento, "id_batalla": 1, "turno": turno, "propio": lado, "rival": lado}
    return {"t": t, "tipo": "evento", "usuario": usuario, "datos": datos}


def test_la_pausa_va_del_fallo_al_siguiente_turno_del_jugador_que_mas_espera():
    lineas = [
        vista(1, "ana", 1),
        vista(1, "luis", 1),
        {"t": 10, "tipo": "fallo", "nombre": "nodo"},
        vista(10.125, "ana", 2),  # It was already on its way.
        vista(11, "luis", 2),
        vista(12, "ana", 2, "estado"),  # Being back is not yet playing.
        vista(13, "luis", 3),
        vista(14.125, "ana", 3),
        {"t": 15, "tipo": "fallo", "nombre": "redis"},
        vista(16, "ana", 4),
        vista(17, "luis", 4),
        {"t": 18, "tipo": "tregua"},
        vista(18, "ana", 5),
        vista(30, "ana", 6),
    ]
    assert pausas.medir(Relato(lineas)) == {"nodo": [4], "redis": [2]}


def test_una_url_que_no_es_de_postgresql_se_explica():
    with pytest.raises(ErrorDeJuego, match="postgresql://"), base_temporal("x", conservar=False):
        pass
