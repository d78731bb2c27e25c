"""`battles.log`."""

import errno
import json
import os

import pytest

from batallas import archivos
from batallas.models import Batalla, Resultado
from entrenadores.models import Entrenador
from pokebatalla.archivos import diario
from tests.apoyo.archivos import aceptado, crear_entrenador, crear_resultado, rechazado


@pytest.fixture
def jugar(carpeta, monkeypatch):
    monkeypatch.setattr(diario, "_LOTE", 2)
    ana, luis = crear_entrenador("ana"), crear_entrenador("luis")
    return lambda cuantas=1: [crear_resultado(ana, luis).batalla_id for _ in range(cuantas)]


def ids(carpeta):
    return [json.loads(linea)["id"] for linea in (carpeta / "battles.log").read_text().splitlines()]


def test_cada_batalla_anade_su_linea_sin_reescribir_el_archivo(carpeta, jugar):
    jugadas = jugar()
    carpeta.sincronizar()
    with (carpeta / "battles.log").open() as abierto:
        linea = json.loads(abierto.readline())
        jugadas += jugar(5)
        carpeta.sincronizar()
        assert len(abierto.readlines()) == 5
    assert ids(carpeta) == jugadas
    assert linea == {
        "formato": 1,
        "id": jugadas[0],
        "fecha": Resultado.objects.earliest("pk").fecha.isoformat(timespec="seconds"),
        "jugadores": ["ana", "luis"],
        "ganador": "ana",
        "motivo": "victoria",
        "nodo": "nodo1",
        "duracion": 12.5,
        "turnos": 9,
        "resumen": "",
        "elo": [1016, 984],
        "identidades": [cuenta.identidad for cuenta in Entrenador.objects.order_by("pk")],
    }


@pytest.mark.parametrize("escritos", [1, 250, None])
def test_morir_a_media_linea_o_antes_de_anotarla_ni_la_pierde_ni_la_repite(
    carpeta, jugar, escritos
):
    jugadas = jugar()
    carpeta.sincronizar()
    ultimo = Resultado.objects.get().pk
    jugadas += jugar(3)
    with (carpeta / "battles.log").open("ab") as archivo:
        archivo.write(archivos.lineas(ultimo, 2)[0][:escritos])
    carpeta.sincronizar()
    assert ids(carpeta) == jugadas
    assert not (carpeta / "battles.log.rechazado").exists()


@pytest.mark.parametrize("queda", [None, 0, 300])
def test_un_diario_borrado_o_recortado_se_repone(carpeta, jugar, queda):
    jugadas = jugar(5)
    carpeta.sincronizar()
    if queda is None:
        (carpeta / "battles.log").unlink()
    else:
        os.truncate(carpeta / "battles.log", queda)
    carpeta.sincronizar()
    jugadas += jugar()
    carpeta.sincronizar()
    assert ids(carpeta) == jugadas


def test_con_el_disco_lleno_no_queda_media_linea(carpeta, jugar, monkeypatch):
    def lleno(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    jugadas = jugar()
    with monkeypatch.context() as sin_sitio, pytest.raises(OSError):
        sin_sitio.setattr(os, "fsync", lleno)
        carpeta.sincronizar()
    assert ids(carpeta) == []
    carpeta.sincronizar()
    assert ids(carpeta) == jugadas


def test_ponerlo_al_dia_no_relee_las_batallas_anteriores(carpeta, jugar, monkeypatch):
    jugar(5)
    carpeta.sincronizar()
    ultimo, desde = Resultado.objects.latest("pk").pk, []
    lineas = archivos.lineas
    monkeypatch.setattr(archivos, "lineas", lambda t, n: desde.append(t) or lineas(t, n))
    os.utime(carpeta / "battles.log", (1, 1))  # As after copying the folder.
    jugar()
    carpeta.sincronizar()
    assert set(desde) == {ultimo}


def test_el_diario_de_otro_servidor_se_suma_una_sola_vez(carpeta, jugar):
    [propia] = jugar()
    ajena = {"id": propia, "fecha": "2024-05-01T10:00:00Z", "jugadores": ["eva", "Ana"]}
    for _ in range(2):
        aceptado([ajena | {"ganador": "ana"}])
    importada = Resultado.objects.exclude(batalla_id=propia).get()
    assert [(p.entrenador.username, p.lado) for p in importada.batalla.participaciones.all()] == [
        ("ana", 1)
    ]
    assert "ninguno de los dos" in rechazado([ajena | {"ganador": "nadie"}])


def test_cada_batalla_vuelve_del_diario_con_su_proposito(carpeta, jugar):
    clases = [("", "libre"), ("", "torneo"), ("facil", "practica"), ("facil", "ruta")]
    for id, (bot, proposito) in zip(jugar(4), clases, strict=True):
        Batalla.objects.filter(pk=id).update(bot=bot, proposito=proposito)
    lineas = [json.loads(linea) for linea in archivos.lineas(0, 9)[0].splitlines()]
    Batalla.objects.all().delete()

    aceptado(lineas)

    assert [linea["formato"] for linea in lineas] == [1, 1, 1, 3]
    assert list(Batalla.objects.order_by("pk").values_list("bot", "proposito")) == clases
