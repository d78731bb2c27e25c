from django.db import connection

from entrenadores.models import Entrenador, Especie, Pokemon
from nodos import novedades
from nucleo.models import Novedad, Oyente
from sobres.models import TipoDeSobre
from tests.apoyo.cluster import empezar, jugar_turno


def temas(simulado, *jugadores):
    """What each one is told in the next second."""
    simulado.avanzar(1)
    return [{t for e in j.recibidos("novedad") for t in e["temas"]} for j in jugadores]


def atentos(simulado, *jugadores):
    for jugador in jugadores:
        jugador("novedades")
    return jugadores


def test_cualquier_escritura_avisa_a_su_dueno_y_solo_si_lo_pidio(simulado):
    ana, luis = atentos(simulado, *simulado.pareja())
    antigua = simulado.jugador(0)
    todos = ana, luis, antigua
    assert temas(simulado, *todos) == [set(), set(), set()]
    Entrenador.objects.exclude(username=luis.usuario).update(monedas=7)
    assert temas(simulado, *todos) == [{"cuenta"}, set(), set()]
    simulado.dar(luis, *["mew"] * 20)
    simulado.avanzar(1)
    assert luis.recibidos("novedad") == [{"evento": "novedad", "temas": ["cuenta"]}]
    Especie.objects.filter(nombre="mew").update(rotulo="MEW")
    TipoDeSobre.objects.update(precio=180)
    assert temas(simulado, *todos) == [{"catalogo", "tienda"}, {"catalogo", "tienda"}, set()]


def test_lo_que_se_ve_de_otro_tambien_avisa_pero_un_bloqueo_no(simulado):
    ana, luis = simulado.pareja()
    (mio,), (suyo,) = simulado.dar(ana, "mew"), simulado.dar(luis, "onix")
    luis(f"intercambiar {ana.usuario} #{suyo} #{mio}")
    atentos(simulado, ana)
    Pokemon.objects.filter(pk=suyo).update(nivel=11)
    assert temas(simulado, ana) == [{"cuenta"}]
    luis(f"unirse_sala {ana('crear_sala')['id_sala']}")
    temas(simulado, ana)
    luis(f"liberar #{luis('estado')['equipo']['pokemon'][0]['id']}")
    assert temas(simulado, ana) == [{"cuenta"}]
    eva = simulado.jugador(0)
    eva(f"bloquear {ana.usuario}")
    eva(f"reportar {ana.usuario} porque sí")
    assert temas(simulado, ana) == [set()]


def test_un_turno_no_escribe_ninguna_novedad(simulado):
    ana, luis = atentos(simulado, *simulado.pareja())
    empezar(ana, luis)
    assert temas(simulado, ana, luis) == [{"cuenta"}, {"cuenta"}]
    jugar_turno(ana, luis)
    assert temas(simulado, ana, luis) == [set(), set()]


def test_se_deja_de_oir_al_cambiar_de_cuenta_o_morir_el_token_y_no_queda_rastro(simulado, client):
    ana, luis = atentos(simulado, *simulado.pareja())
    cuenta = {"usuario": luis.usuario, "clave": "1234"}
    token = client.post("/api/sesion", cuenta, "application/json").json()["token"]
    pagina = simulado.visitante(0)
    assert pagina.error("novedades") == "sin_sesion"
    assert pagina.error("novedades falso") == "token_invalido"
    pagina(f"novedades {token}")
    ana.entrar("conectar otra 1234")
    Entrenador.objects.update(monedas=7)
    assert temas(simulado, ana, luis, pagina) == [set(), {"cuenta"}, {"cuenta"}]
    Entrenador.objects.update(password="otra")
    assert temas(simulado, pagina) == [{"cuenta"}]
    Entrenador.objects.update(monedas=8)
    assert temas(simulado, pagina) == [set()]

    simulado.detener(1)
    TipoDeSobre.objects.update(precio=180)
    simulado.avanzar(novedades.SEGUNDOS_ENTRE_LIMPIEZAS)
    assert list(Oyente.objects.values_list("entrenador", flat=True)) == [0]
    assert not Novedad.objects.exists()


def test_una_novedad_para_todos_sale_repartida_entre_latidos(simulado, monkeypatch):
    monkeypatch.setattr(novedades, "ENTRENADORES_POR_LATIDO", 1)
    ana, luis = atentos(simulado, simulado.jugador(0), simulado.jugador(0))
    TipoDeSobre.objects.update(precio=180)
    ana.evento("novedad")
    assert not luis.recibidos("novedad")
    assert temas(simulado, luis) == [{"tienda"}]


def test_las_tablas_de_un_turno_no_tienen_disparador(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'")
        vigiladas = {tabla for (tabla,) in cursor.fetchall()}
    assert "batallas_reto" in vigiladas
    assert not vigiladas & {"batallas_encurso", "laberintos_partida", "duelos_partida"}
