"""Enrolling a list, from the terminal and from the page, and the cards that it gives."""

import csv
import io
import stat

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.test import Client

from aulas import grupos
from aulas.models import Acto, Alumno, Grupo
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego
from tests.apoyo.archivos import crear_entrenador, exportado_todo

LISTA = 'nombre;usuario;clave\n"Sanz, Olga";olga.s;007\nIván Rey;;\nIván Rey;;\n=Uno(A1);;\n'


@pytest.fixture
def lista(tmp_path):
    def guardar(texto=LISTA):
        (tmp_path / "lista.csv").write_text(texto, encoding="utf-8")
        return tmp_path / "lista.csv"

    return guardar


def api(ruta, **cuerpo):
    return Client().post(f"/api/{ruta}", cuerpo, content_type="application/json").json()


def tarjetas_de(respuesta):
    """By user name: each card's secret and password."""
    return {
        str(tarjeta["alumno"]): (tarjeta["enlace"].partition("?tarjeta=")[2], tarjeta["clave"])
        for tarjeta in respuesta.context["tarjetas"]
    }


def test_matricular_crea_el_grupo_y_entrega_las_claves_en_un_archivo_privado(
    catalogo, orden, lista, tmp_path
):
    profe, salida = crear_entrenador("profe"), tmp_path / "claves.csv"
    grupos.nombrar_docente(None, profe)
    dicho = orden("matricular", lista(), "--grupo", "1 A", "--docente", "Profe", "--salida", salida)

    (grupo,) = grupos.de(profe)
    filas = list(csv.DictReader(io.StringIO(salida.read_text(encoding="utf-8"))))
    assert grupo.codigo in dicho and not any(fila["clave"] in dicho for fila in filas[1:])
    assert [fila["nombre"] for fila in filas] == ["Sanz, Olga", "Iván Rey", "Iván Rey", "'=Uno(A1)"]
    assert len({fila["usuario"] for fila in filas}) == 4
    assert filas[0]["clave"] == "007" and stat.S_IMODE(salida.stat().st_mode) == 0o600
    for fila in filas[:2]:
        entrada = api("sesion", usuario=fila["usuario"], clave=fila["clave"])
        assert (entrada["nueva"], entrada["monedas"]) == (False, 100)
    assert grupo.alumnos.first().entrenador.sobres.count() == 1

    with pytest.raises(CommandError, match="Ya existe"):
        orden("matricular", lista("Nueva Alumna"), "--grupo", "1 A", "--salida", salida)
    assert len(salida.read_text(encoding="utf-8").splitlines()) == 5
    assert grupo.alumnos.count() == 4


def test_repetir_la_lista_no_cambia_nada_aunque_los_alumnos_hayan_cambiado(marta, orden, lista):
    orden("matricular", lista(), "--grupo", "2.º b")
    olga, ivan, otro_ivan, _ = Alumno.objects.order_by("pk")
    marta.hacer(f"alumnos/{olga.pk}/renombrar", usuario="olguita")
    marta.hacer(f"alumnos/{ivan.pk}/nombre", nombre="Iván Rey Paz")
    marta.hacer("mover", alumnos=[otro_ivan.pk], destino=grupos.crear(marta.cuenta, "Otro").pk)
    antes = exportado_todo(), Acto.objects.count()

    with pytest.raises(ErrorDeJuego, match=f"Fila 4.*como {otro_ivan}.*--con-filas 4"):
        orden("matricular", lista(), "--grupo", "2.º B")
    dicho = orden("matricular", lista(), "--grupo", "2.º B", "--sin-filas", "4")
    assert "0 cuentas nuevas, y 3" in dicho
    assert "1 cuenta nueva, y 3" in orden(
        "matricular", lista(), "--grupo", "2.º B", "--con-filas", "2-5", "--simular"
    )
    assert (exportado_todo(), Acto.objects.count()) == antes

    for nuevas in ("1 cuenta nueva", "0 cuentas nuevas"):
        assert nuevas in orden("matricular", lista(), "--grupo", "2.º B", "--con-filas", "4")


def test_matricular_no_elige_entre_dos_lecturas_y_dice_lo_que_deja_fuera(marta, orden, lista):
    ruta = lista("Zapata;Ana;ana@example.org\nÑúñez;Bea;bea\nAbad;Zoe;\nTotal: 3\nNuzzo;Leo;")
    with pytest.raises(ErrorDeJuego, match="--nombres"):
        orden("matricular", ruta, "--grupo", "2.º B")
    with pytest.raises(CommandError, match="no son filas"):
        orden("matricular", ruta, "--grupo", "2.º B", "--sin-filas", "3-1")
    banderas = "--apellidos", "A", "--nombres", "2", "--usuarios", "c"
    dicho = orden("matricular", ruta, "--grupo", "2.º B", *banderas)

    assert "Fila 4, «Total: 3»: queda fuera" in dicho and "«ana@example.org» no vale" in dicho
    en_orden = ["Zoe Abad", "Leo Nuzzo", "Bea Ñúñez", "Ana Zapata"]
    assert [alumno.nombre for alumno in grupos.alumnos(marta.grupo)] == en_orden
    hoja = marta.ver("resultados.csv")
    assert sorted(en_orden, key=hoja.index) == en_orden


def test_una_lista_mala_da_todas_sus_filas_y_no_deja_ni_grupo_ni_archivo(
    db, orden, lista, tmp_path
):
    crear_entrenador("ana")
    antes = exportado_todo()
    mala = "nombre,usuario\nBien,bien\nAna,Ana\n#N/A,\nEva,BIEN\nFalsa,аna\n,"

    with pytest.raises(ErrorDeJuego) as error:
        orden("matricular", lista(mala), "--grupo", "1 A", "--salida", tmp_path / "claves.csv")
    assert [problema[:34] for problema in error.value.problemas] == [
        "Fila 3: El usuario ana ya es de ot",
        "Fila 4: Una celda tiene el error d",
        "Fila 5: El usuario bien ya está en",
        "Fila 6: «аna» mezcla alfabetos (ci",
    ]
    with pytest.raises(CommandError, match="docente nadie"):
        orden("matricular", lista(), "--grupo", "1 A", "--docente", "nadie")
    assert exportado_todo() == antes and not Grupo.objects.exists()
    assert not (tmp_path / "claves.csv").exists()


def test_la_pagina_ensena_antes_lo_que_hara_y_un_doble_clic_da_las_mismas_tarjetas(marta):
    mala = marta.enviar("matricular/confirmar", texto="Olga\n<b>Mu?oz</b>")
    assert mala.context["malas"] == [2] and "<b>Mu" not in mala.content.decode()
    archivo = SimpleUploadedFile("lista.csv", LISTA.encode("cp1252"))
    previa = marta.enviar("matricular/", archivo=archivo)
    assert not Alumno.objects.exists()

    formulario = {"lista": previa.context["firmada"], "unica": "a" * 32}
    una, otra = (tarjetas_de(marta.enviar("matricular/confirmar", **formulario)) for _ in "12")
    assert una == otra and Alumno.objects.count() == len(una) == 4
    assert all(usuario in previa.content.decode() for usuario in una)
    ivan = Alumno.objects.filter(nombre="Iván Rey").first().entrenador.username
    secreto, clave = una[ivan]
    assert api("tarjeta", tarjeta=secreto)["usuario"] == ivan
    assert api("sesion", usuario=ivan, clave=clave)["nueva"] is False
    guardado = repr([exportado_todo(), list(marta.cuenta.recibo_set.values())])
    assert secreto not in guardado and clave not in guardado
    assert marta.enviar("matricular/confirmar", lista="retocada").status_code == 400


def test_la_primera_tarjeta_respeta_la_clave_y_la_siguiente_anula_la_anterior(marta):
    olga = marta.alumno("olga")
    primera = {"alumnos": [olga.pk], "unica": "a" * 32}
    perdida, sin_clave = tarjetas_de(marta.enviar("tarjetas", **primera))["olga"]
    token = api("tarjeta", tarjeta=perdida)["token"]
    assert sin_clave == "" and "token" in api("sesion", usuario="olga", clave="1234")

    nueva, clave = tarjetas_de(marta.enviar("tarjetas", alumnos=[olga.pk]))["olga"]
    assert tarjetas_de(marta.enviar("tarjetas", **primera)) == {}  # A stale tab revives nothing.
    assert api("tarjeta", tarjeta=perdida)["error"] == "tarjeta_invalida"
    assert api("tarjeta", tarjeta="")["error"] == "tarjeta_invalida"
    assert Client().get("/api/sesion", HTTP_AUTHORIZATION=f"Bearer {token}").status_code == 401
    assert api("sesion", usuario="olga", clave="1234")["error"] == "clave_incorrecta"
    assert "token" in api("sesion", usuario="olga", clave=clave)
    assert "token" in api("tarjeta", tarjeta=nueva)


def test_una_tarjeta_nunca_abre_la_cuenta_de_quien_administra(marta):
    olga = marta.alumno("olga")
    secreto, _ = tarjetas_de(marta.enviar("tarjetas", alumno=olga.pk))["olga"]
    Entrenador.objects.filter(pk=olga.pk).update(is_staff=True)
    antes = exportado_todo()

    assert api("tarjeta", tarjeta=secreto)["error"] == "tarjeta_invalida"
    assert "no puede tener tarjeta" in marta.hacer("tarjetas", alumno=olga.pk)
    for accion in ("silenciar", "renombrar", "ocultar", "desactivar"):
        assert "Solo un superusuario" in marta.hacer(f"alumnos/{olga.pk}/{accion}", usuario="otra")
    assert exportado_todo() == antes


def test_docente_crea_la_cuenta_sin_darle_la_administracion(db, orden, monkeypatch, client):
    monkeypatch.setattr("sys.stdin", io.StringIO("tiza\ntiza\n"))
    orden("docente", "Marta")

    entrada = client.post("/aulas/entrar/?next=//otro", {"usuario": "marta", "clave": "tiza"})
    assert entrada.url == "/aulas/" and client.get("/aulas/").status_code == 200
    assert client.get("/admin/").status_code == 302
    orden("docente", "marta", "--quitar")
    assert client.get("/aulas/").status_code == 302
