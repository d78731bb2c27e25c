"""Who may make an account, by the API here and by the console in `test_en_cluster`."""

import pytest

from aulas import grupos, inscripcion
from aulas.models import Alumno, Grupo
from entrenadores.models import Entrenador


@pytest.fixture
def entrar(client, db):
    def pedir(usuario, **campos):
        cuerpo = {"usuario": usuario, "clave": "1234", **campos}
        return client.post("/api/sesion", cuerpo, content_type="application/json").json()

    return pedir


@pytest.mark.parametrize(
    ("modo", "sin_codigo", "con_uno_malo", "con_el_bueno"),
    [
        ("abierta", None, "codigo_desconocido", None),
        ("codigo", "inscripcion_cerrada", "inscripcion_cerrada", None),
        ("cerrada", "inscripcion_cerrada", "inscripcion_cerrada", "inscripcion_cerrada"),
    ],
)
def test_la_inscripcion_decide_quien_crea_una_cuenta(
    client, entrar, modo, sin_codigo, con_uno_malo, con_el_bueno
):
    entrar("antigua")
    grupo = grupos.crear(None, "2 B")
    inscripcion.fijar(None, inscripcion.Modo(modo))
    como_se_teclea = f" {grupo.codigo[:4]}-{grupo.codigo[4:]} ".lower()

    assert client.get("/api/inscripcion").json() == {"inscripcion": modo}
    for usuario, codigo, error in (
        ("uno", None, sin_codigo),
        ("dos", "ZZZZ", con_uno_malo),
        ("tres", como_se_teclea, con_el_bueno),
    ):
        assert entrar(usuario, codigo=codigo).get("error") == error
        assert Entrenador.objects.filter(username=usuario).exists() == (error is None)
    assert [str(alumno) for alumno in grupo.alumnos.all()] == ([] if con_el_bueno else ["tres"])
    assert entrar("antigua")["nueva"] is False


def test_un_codigo_mete_en_un_grupo_pero_no_cambia_de_grupo_ni_vale_para_un_docente(entrar):
    entrar("olga"), entrar("profe")
    uno, otro = grupos.crear(None, "Uno"), grupos.crear(None, "Otro")
    profe = Entrenador.objects.get(username="profe")
    grupos.nombrar_docente(None, profe, cifrada=profe.password)

    assert "token" in entrar("olga", codigo=uno.codigo)
    assert "token" in entrar("olga", codigo=uno.codigo)
    assert entrar("olga", codigo=otro.codigo)["error"] == "ya_en_un_grupo"
    assert entrar("profe", codigo=uno.codigo)["error"] == "cuenta_de_personal"
    assert [(str(a), a.grupo) for a in Alumno.objects.all()] == [("olga", uno)]


def test_el_primer_grupo_pide_codigo_y_lo_dice_salvo_que_alguien_hubiera_elegido(client, entrar):
    assert entrar("profe")["nueva"]
    grupos.nombrar_docente(None, profe := Entrenador.objects.get())
    client.force_login(profe)

    def crear(nombre):
        return client.post("/aulas/crear", {"nombre": nombre}, follow=True).content.decode()

    assert "hace falta ahora su código" in crear("Uno")
    assert entrar("intruso")["error"] == entrar("profr")["error"] == "inscripcion_cerrada"
    assert "hace falta ahora" not in crear("Dos")

    Grupo.objects.all().delete()
    client.post("/aulas/inscripcion", {"modo": "abierta"})
    assert "hace falta ahora" not in crear("Tres") and entrar("invitada")["nueva"]


@pytest.mark.parametrize(
    ("escrito", "modo", "avisa"),
    [
        ({"formato": 1, "inscripcion": "abierta"}, "codigo", True),
        ({"formato": 1, "inscripcion": "cerrada"}, "cerrada", False),
        ({"formato": 2, "inscripcion": "abierta", "inscripcion_elegida": True}, "abierta", False),
    ],
)
def test_al_reconstruir_con_un_grupo_solo_sigue_abierta_si_se_eligio(
    carpeta_nueva, escrito, modo, avisa
):
    carpeta_nueva.guardar("aulas.dat", escrito | {"grupos": [{"nombre": "1 A"}]})
    carpeta_nueva.sincronizar()
    assert inscripcion.vigente() == carpeta_nueva.leer("aulas.dat")["inscripcion"] == modo
    assert ("su código" in carpeta_nueva.notas("aulas.dat")) == avisa


def test_editar_el_modo_en_el_archivo_es_elegirlo_y_anadir_un_grupo_no(carpeta):
    for cambio, modo in (
        ({"grupos": [{"nombre": "1 A"}]}, "codigo"),
        ({"inscripcion": "abierta"}, "abierta"),
    ):
        carpeta.guardar("aulas.dat", carpeta.leer("aulas.dat") | cambio)
        carpeta.sincronizar()
        assert inscripcion.vigente() == modo
