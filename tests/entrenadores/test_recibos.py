import asyncio
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from entrenadores import recibos
from entrenadores.models import Entrenador, Recibo
from nodos import servicios
from nucleo.bd.cola import ColaDeEscritura
from nucleo.errores import ErrorDeJuego


@pytest.fixture
def ana(transactional_db, monkeypatch):
    monkeypatch.setattr(recibos, "_ocupado", {})
    return Entrenador.objects.create(username="ana").pk


def test_pasado_el_cupo_se_rechaza_una_clave_nueva_y_no_se_pierde_ningun_recibo(ana, monkeypatch):
    monkeypatch.setattr(recibos, "CUPO", 11_000)
    accion = Mock(return_value={"relleno": "x" * 3000})
    for clave in "abcd":
        recibos.escribir(ana, clave, accion)

    for _ in ("en este proceso", "en otro, que lo cuenta en la base"):
        with pytest.raises(ErrorDeJuego, match="24 horas"):
            recibos.escribir(ana, "e", accion)
        recibos._ocupado.clear()

    assert recibos.escribir(ana, "a", accion) == accion.return_value
    assert (accion.call_count, Recibo.objects.count()) == (4, 4)
    assert recibos.escribir(ana, None, lambda: {"sin": "clave"}) == {"sin": "clave"}
    Recibo.objects.update(fecha=timezone.now() - timedelta(hours=25))
    recibos._ocupado.clear()
    assert recibos.escribir(ana, "e", dict) == {}


def test_un_reenvio_no_gasta_cupo(ana, monkeypatch):
    monkeypatch.setattr(recibos, "CUPO", 11_000)
    accion = Mock(return_value={"relleno": "x" * 3000})
    recibos.por_primera_vez(ana, "a", accion)

    for _ in range(3):
        with pytest.raises(ErrorDeJuego, match="ya se usó"):
            recibos.por_primera_vez(ana, "a", accion)

    assert all(recibos.por_primera_vez(ana, clave, accion)["ok"] for clave in "bcd")
    with pytest.raises(ErrorDeJuego, match="24 horas"):
        recibos.por_primera_vez(ana, "e", accion)


def test_la_purga_va_por_lotes_pequenos_y_deja_los_vigentes(ana, monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    monkeypatch.setattr(servicios, "_PAUSA_ENTRE_LOTES", 0)
    ayer = timezone.now() - timedelta(hours=25)
    Recibo.objects.bulk_create(Recibo(entrenador_id=ana, unica=n, fecha=ayer) for n in range(450))
    recibos.escribir(ana, "vigente", dict)
    lotes = []

    def borrar(maximo):
        lotes.append(recibos.purgar(maximo))
        return lotes[-1]

    async def purgar():
        await servicios.purga(Mock(base=ColaDeEscritura()), borrar).funcion()

    asyncio.run(purgar())
    assert lotes == [200, 200, 50]
    assert [recibo.unica for recibo in Recibo.objects.all()] == ["vigente"]


def test_un_recibo_http_del_formato_1_sigue_dando_su_respuesta(ana):
    for clave, respuesta in {
        "http:a": '{"cuerpo": {"n": 1}, "ruta": "/api/x"}',
        "http:b": '{"error": ["no_vale", "No vale.", 404], "ruta": "/api/x"}',
    }.items():
        Recibo.objects.create(entrenador_id=ana, unica=clave, respuesta=respuesta)

    assert recibos.escribir(ana, "http:a", pytest.fail, "/api/x") == {"n": 1}
    with pytest.raises(ErrorDeJuego) as rechazo:
        recibos.escribir(ana, "http:b", pytest.fail, "/api/x")
    assert rechazo.value.args == ("no_vale", "No vale.", 404)
