"""Every route under /aulas/, as a visitor, a student, another group's teacher and its own."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags
from django.utils.timezone import now

from aulas import grupos, inscripcion, temporadas, torneos_del_grupo, urls
from aulas.bots import entregas
from aulas.models import Acto, Grupo, Reporte
from entrenadores.models import Entrenador
from tests.apoyo.archivos import crear_entrenador, crear_resultado, exportado_todo
from tests.apoyo.puntos import puntuar
from torneos import inscripciones

REAL = "Olga Quesada"
ACCIONES = {
    "moderar": "nombre silenciar dar-voz renombrar ocultar mostrar desactivar reactivar anular"
    " readmitir",
    "dirigir": "iniciar pausar terminar cancelar apuntar renombrar expulsar readmitir corregir",
    "mandar": "liga reintentar",
    "decidir": "aceptar asignar quitar",
    "ajustar": "cerrar-temporada renombrar cambiar-codigo compartir",
}


@pytest.fixture
def olga(marta):
    return marta.alumno("olga", REAL)


@pytest.fixture
def rutas(marta, olga):
    """Read from the URLconf, so that a new route cannot go untested."""
    luis = marta.alumno("luis").entrenador
    crear_resultado(olga.entrenador, luis)
    puntuar(olga.pk, victorias=1)
    torneo = torneos_del_grupo.organizar(marta.cuenta, marta.grupo)
    inscripciones.unirse(olga.pk, torneo.pk), inscripciones.unirse(luis.pk, torneo.pk)
    valores = {
        "torneo_id": torneo.pk,
        "alumno_id": olga.pk,
        "reporte_id": Reporte.objects.create(de=luis, contra=olga.entrenador, motivo="grita").pk,
        "temporada_id": temporadas.cerrar(None, marta.grupo, "Primera").pk,
        "tarea_id": marta.grupo.tareas.create(titulo="Un bot", clase="bot", vence=now()).pk,
        "formato": "csv",
    }
    valores["entrega_id"] = entregas.entregar(olga.pk, valores["tarea_id"], {"bot.py": ""}).pk
    puntuar(olga.pk, victorias=1)
    return [
        marta.ruta(re.sub(r"<\w+:(\w+)>", r"{\1}", str(ruta.pattern))).format(**valores, accion=a)
        for ruta in urls.urlpatterns[-1].url_patterns
        for a in ACCIONES.get(ruta.name, "-").split()
    ]


def formulario(olga):
    return {"unica": "u" * 32, "alumnos": olga.pk, "nombre": "pablo", "usuario": "otra"}


def test_nadie_mas_que_su_docente_ve_o_cambia_un_grupo(rutas, olga, pablo):
    alumna, personal = Client(), Client()
    alumna.force_login(olga.entrenador)
    personal.force_login(crear_entrenador("bedel", is_staff=True))
    antes = exportado_todo(), Acto.objects.count()

    assert len(rutas) > 25
    for ruta in rutas:
        for cliente, negativa in ((Client(), 302), (alumna, 302), (personal, 302), (pablo, 404)):
            respuestas = cliente.get(ruta), cliente.post(ruta, formulario(olga))
            assert {r.status_code for r in respuestas} - {405} == {negativa}, ruta
            assert all(
                r.get("Location", "/aulas/entrar/")[:14] == "/aulas/entrar/" for r in respuestas
            )
    for cliente in (Client(), alumna):
        for ruta in ("/aulas/crear", "/aulas/inscripcion"):
            cliente.post(ruta, {**formulario(olga), "modo": "cerrada"})
    assert (exportado_todo(), Acto.objects.count()) == antes


def test_un_docente_no_alcanza_a_un_alumno_ajeno_desde_su_propio_grupo(rutas, marta, olga, pablo):
    suyo = pablo.alumno("suyo")
    antes = exportado_todo(), Acto.objects.count()

    for ruta in rutas:
        if not re.search("/curso/|/organizar|/usuarios", ruta):
            desviada = ruta.replace(marta.ruta(), pablo.ruta())
            for respuesta in (pablo.get(desviada), pablo.post(desviada, formulario(olga))):
                assert REAL not in respuesta.content.decode(), ruta
    assert "Elige" in pablo.hacer("mover", alumnos=suyo.pk, destino=marta.grupo.pk)
    assert "otros docentes" in pablo.hacer("/aulas/inscripcion", modo="cerrada")
    assert "no es docente" in pablo.hacer("curso/compartir", nombre="suyo")
    assert marta.grupo.nombre not in pablo.ver("/aulas/")
    assert (exportado_todo(), Acto.objects.count()) == antes


def test_su_docente_y_un_superusuario_lo_abren_todo_y_nada_se_guarda_en_cache(rutas, marta, olga):
    jefa = Client()
    jefa.force_login(crear_entrenador("jefa", is_superuser=True))
    for cliente in (marta, jefa):
        paginas = {ruta: r for ruta in rutas if (r := cliente.get(ruta)).status_code != 405}
        assert {r.status_code for r in paginas.values()} == {200}
        assert all("no-store" in r["Cache-Control"] for r in paginas.values())
        sin_nombre = [ruta for ruta, r in paginas.items() if REAL not in r.content.decode()]
        assert [ruta.split("/")[3] for ruta in sin_nombre] == ["proyectar", "matricular", "curso"]


def test_un_formulario_necesita_su_sello_contra_falsificaciones(marta, olga):
    cliente = Client(enforce_csrf_checks=True)
    cliente.force_login(marta.cuenta)
    assert cliente.post(marta.ruta("sacar"), formulario(olga)).status_code == 403


def test_un_nombre_real_no_sale_en_ninguna_pagina_publica(rutas, client, olga):
    batalla = olga.entrenador.participaciones.get().batalla_id
    for ruta in (
        *("/", "/batallas/", f"/batallas/{batalla}/", "/entrenadores/@olga/"),
        *("/clasificacion/", "/clasificacion/?grupo=2.º B"),
    ):
        assert "Quesada" not in client.get(ruta).content.decode()


def test_solo_un_docente_entra_y_un_nombre_mal_escrito_no_crea_una_cuenta(client, olga):
    for usuario, clave, estado in (
        ("olga", "1234", 403),
        ("mrta", "1234", 403),
        ("marta", "x", 401),
    ):
        respuesta = client.post("/aulas/entrar/", {"usuario": usuario, "clave": clave})
        assert respuesta.status_code == estado
    assert Entrenador.objects.count() == 2 and client.get("/aulas/").status_code == 302


def test_cada_formulario_actua_una_vez_y_queda_anotado_con_su_autor(marta, olga):
    def dos_veces(ruta, **campos):
        antes = Acto.objects.count()
        una, otra = (marta.enviar(ruta, **campos, unica="u" * 32) for _ in "12")
        assert una.url == otra.url and Acto.objects.first().autor == "marta"
        return Acto.objects.count() - antes

    assert dos_veces("/aulas/crear", nombre="Taller") == 1
    assert dos_veces("/aulas/inscripcion", modo="codigo") == 1
    assert dos_veces("curso/cambiar-codigo") == 1
    assert dos_veces("curso/cerrar-temporada", nombre="Primera") == 1
    assert dos_veces(f"alumnos/{olga.pk}/silenciar") == 1
    taller = grupos.buscar("taller")
    assert dos_veces("mover", alumnos=[olga.pk, marta.alumno("luis").pk], destino=taller.pk) == 2
    assert taller.alumnos.count() == 2 and inscripcion.vigente() == "codigo"
    assert "Movió de 2.º B a Taller: olga y luis." in marta.ver("curso/")

    marta.grupo = taller
    assert f"Taller: {REAL} olga y luis." in strip_tags(marta.ver("curso/"))
    assert dos_veces("sacar", alumnos=olga.pk) == 1
    assert taller.alumnos.count() == 1 and Entrenador.objects.filter(pk=olga.pk).exists()


def test_solo_se_borra_un_grupo_sin_alumnos_ni_temporadas(marta, olga, pablo):
    assert "no se borra" in marta.hacer("curso/borrar")
    marta.hacer("curso/cerrar-temporada", nombre="Primera"), marta.hacer("sacar", alumnos=olga.pk)
    assert "no se borra" in marta.hacer("curso/borrar")
    assert pablo.hacer("curso/borrar") == "Borraste el grupo 4.º C."
    assert list(Grupo.objects.all()) == [marta.grupo] and Acto.objects.first().autor == "pablo"
