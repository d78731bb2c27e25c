import pytest

from batallas.models import Batalla, EnCurso, Nodo
from batallas.templatetags.pokemon import catalogo_de_pagina
from entrenadores.rotulos import jugador, rotulo
from tests.apoyo.cronicas import SEMILLA, empezar, terminar

pytestmark = pytest.mark.usefixtures("catalogo")


@pytest.mark.parametrize("ruta", ["/", "/batallas/", "/batallas/{}/", "/batallas/{}/cronica.json"])
def test_ninguna_pagina_revela_el_banquillo_la_jugada_pendiente_ni_la_semilla(
    client, catalogo, ruta
):
    batalla = empezar(
        equipos=(("onix", "lapras", "jynx"), ("zubat", "tauros", "ditto")), jugadas="pp"
    )
    sin_elegir = client.get(ruta.format(batalla.pk)).text
    EnCurso.objects.update(jugadas="ppb.")
    texto = client.get(ruta.format(batalla.pk)).text
    assert texto == sin_elegir
    # Every species is in the page's catalogue, which is the same for any battle.
    texto = texto.replace(catalogo_de_pagina(), "")
    assert "onix" in texto
    movimientos = [m.nombre for m in catalogo.especies["onix"].movimientos]
    for secreto in ("lapras", "jynx", "tauros", "ditto", SEMILLA, *movimientos):
        assert secreto not in texto.lower()


@pytest.mark.parametrize(
    ("desde", "turnos"),
    [("", [1, 2, 3]), ("2", [3]), ("9", []), ("-1", [1, 2, 3]), ("x", [1, 2, 3])],
)
def test_la_cronica_da_solo_los_turnos_que_faltan(client, desde, turnos):
    respuesta = client.get(f"/batallas/{empezar(jugadas='1111').pk}/cronica.json?desde={desde}")
    assert [turno["turno"] for turno in respuesta.json()["turnos"]] == turnos
    assert "no-store" in respuesta["Cache-Control"]


def test_los_nodos_se_ofrecen_como_los_alcanza_el_navegador(client, settings):
    Nodo.objects.create(id=1, nombre="nodo1", url="http://0.0.0.0:8001")
    Nodo.objects.create(id=2, nombre="nodo2", url="https://aula.invalid")
    ruta = f"/batallas/{empezar().pk}/cronica.json"
    respuesta = client.get(ruta, headers={"host": "localhost:8000"})
    assert respuesta.json()["nodos"] == ["http://localhost:8001", "https://aula.invalid"]
    settings.TRAS_PROXY = True
    assert client.get(ruta).json()["nodos"] == []


@pytest.mark.parametrize("numero", [0, 10**30])
def test_una_batalla_desconocida_es_un_404_que_se_explica(client, numero):
    pagina = client.get(f"/batallas/{numero}/")
    assert (pagina.status_code, f"No existe la batalla {numero}." in pagina.text) == (404, True)
    assert client.get(f"/batallas/{numero}/cronica.json").json()["error"] == "batalla_desconocida"


def test_una_batalla_sin_registro_no_se_ofrece_y_su_pagina_dice_por_que(client):
    batalla = terminar(empezar())
    ruta = f"/batallas/{batalla.pk}/"
    assert ruta in client.get("/batallas/").text
    Batalla.objects.update(instantanea="", semilla="")
    assert ruta not in client.get("/batallas/").text
    assert "solo queda el resultado" in client.get(ruta).text


def test_los_nombres_se_muestran_con_su_ortografia():
    nombres = ["latigo_cepa", "puno_dinamico", "mr_mime", "tijera_x", "especie_nueva"]
    esperados = ["Látigo cepa", "Puño dinámico", "Mr. Mime", "Tijera X", "Especie nueva"]
    assert list(map(rotulo, nombres)) == esperados
    assert [jugador(n) for n in ("bot:dificil", "bot_facil")] == [
        "Bot difícil",
        "bot_facil",
    ]
