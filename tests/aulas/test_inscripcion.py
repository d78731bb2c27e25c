"""Who may make an account, by the API here and by the console in `test_en_cluster`."""

import pytest

from aulas import grupos, inscripcion
from aulas.models import Alumno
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
