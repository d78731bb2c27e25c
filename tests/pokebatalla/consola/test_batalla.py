"""The battle's painters, fed by the real engine and presenter."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from batallas.motor.estado import Accion
from batallas.presentacion import Presentador
from entrenadores.reglas import Ejemplar
from pokebatalla.bots.catalogo import leer_catalogo
from pokebatalla.consola import indicador, pintores
from pokebatalla.consola.consejos import siguiente_paso
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import plasmar
from pokebatalla.consola.marcador import Marcador
from tests.apoyo.combate import empezar, jugar

CATALOGO = leer_catalogo()
DE_ANA = ("charmander", "pikachu", "pidgey")
DE_LUIS = ("bulbasaur", "squirtle", "geodude")
RECOMPENSA = {
    "monedas": 100,
    "saldo": 200,
    "elo": 16,
    "elo_nuevo": 1016,
    "xp": 500,
    "sin_premio": None,
    "pokemon": [
        {
            "id": 12,
            "especie": "butterfree",
            "especie_anterior": "caterpie",
            "nivel": 11,
            "nivel_anterior": 10,
            "experiencia": 200,
            "evoluciones": ["metapod", "butterfree"],
        }
    ],
}


def eventos(mios=DE_ANA, suyos=DE_LUIS, jugadores=("ana", "luis"), nivel=10):
    """What the first player receives in a battle where both always use their first move."""
    equipos = [
        [Ejemplar.de(CATALOGO.especies[e], nivel, id) for id, e in enumerate(especies, 1)]
        for especies in (mios, suyos)
    ]
    pasos, _ = jugar(empezar(*equipos, CATALOGO.tabla), 1, lambda *_: Accion.ATAQUE_1)
    presentador = Presentador(pasos[0][0].instantanea, jugadores)
    todos = []
    for estado, sucesos in pasos:
        evento = {"id_batalla": 7, "sucesos": presentador.sucesos(sucesos)}
        if estado.desenlace:
            evento |= presentador.final(estado, estado.desenlace)
            evento |= {"evento": "fin", "nodo": "uno", "enlace": "/batallas/7/"}
            todos.append({**evento, "proposito": "libre", "recompensa": RECOMPENSA})
        else:
            evento |= {"evento": "turno", "segundos": 20}
            todos.append({**evento, **presentador.vista(estado, 0)})
    todos[0] = como_estado(todos[0], nodo="uno") | {"evento": "inicio"}
    return todos


def como_estado(evento, **campos):
    sin_elegir = {"nodo": "dos", "tiempo_turno": 20, "elegido": False, "eleccion": None}
    return {**evento, "evento": "estado", "proposito": "libre", **sin_elegir, **campos}


class Consola:
    def __init__(self, usuario="ana", ancho=80):
        self.hora = 0
        marcador = Marcador(lambda: self.hora)
        self.contexto = Contexto(usuario, "http://aula:8000", ancho, marcador=marcador)

    def ver(self, *varios):
        dibujos = [pintores.pintar_evento(evento, self.contexto) for evento in varios]
        texto = "".join(plasmar(dibujo, self.contexto.ancho) for dibujo in dibujos)
        assert pintores.SIN_FORMATO not in texto
        return texto

    @property
    def etiqueta(self):
        return indicador.etiqueta(self.contexto).plain


@pytest.fixture
def consola():
    return Consola()


def test_el_tablero_numera_los_movimientos_con_su_dano_y_su_eficacia(consola):
    texto = consola.ver(inicio := eventos()[0])
    numero = [opcion["nombre"] for opcion in inicio["opciones"]].index("ascuas") + 1
    assert re.search(rf"{numero} ascuas +fuego +daño 17-21 +×2 muy eficaz", texto)
    assert re.search(r"█{24} 69/69 +█{24} 75/75", texto)
    assert "Eres más veloz: atacas primero" in texto
    assert re.search(r"Banca: +Pikachu 65/65 +eléctrico +pega ×1, recibe ×1", texto)
    assert re.search(r"Pidgey 70/70 +normal/volador +pega ×2, recibe ×1", texto)


def test_la_cuenta_atras_sigue_al_reloj_y_vuelve_a_empezar_en_cada_turno(consola):
    inicio, segundo, *_ = eventos()
    consola.ver(inicio)
    consola.hora = 10
    assert consola.etiqueta == "ana · turno 1 █████░░░░░ 10 s >"
    consola.hora = 99
    assert consola.etiqueta == "ana · turno 1 ░░░░░░░░░░  0 s >"
    consola.ver(segundo)
    assert consola.etiqueta == "ana · turno 2 ██████████ 20 s >"


def test_con_limite_se_ve_lo_que_queda_y_una_pausa_lo_detiene(consola):
    reloj = {"limite": 300, "propio": 120, "rival": 90}
    inicio = {**eventos()[0], "reloj": reloj}
    assert "Dura como mucho 5:00" in consola.ver(inicio)
    consola.hora = 10
    assert consola.etiqueta.endswith("10 s · 4:50 · reserva 1:54 >")

    assert "en pausa" in consola.ver(como_estado(inicio, nodo="uno", parado="pausa", acciones=[]))
    consola.hora = 500
    assert consola.etiqueta.endswith("20 s · 5:00 · reserva 2:00 · en pausa >")
    assert "salir_torneo" in siguiente_paso(consola.contexto)
    assert re.search("La batalla sigue.*ascuas", consola.ver(como_estado(inicio, nodo="uno")), re.S)

    espera = {"evento": "reloj", "id_batalla": 7, "turno": 1, "segundos": 20}
    assert consola.ver({**espera, "parado": "espera"}, espera) == "", "That is no server's fault"
    fin = {**eventos()[-1], "ganador": "ana", "motivo": "tiempo", "por": "salud"}
    assert "por tiempo: tenía más salud que luis" in consola.ver(fin)


def test_el_final_cuenta_el_resultado_las_recompensas_y_cada_evolucion(consola):
    *turnos, fin = eventos(mios=("mewtwo", "mew", "zapdos"))
    consola.ver(*turnos)
    texto = consola.ver(fin)
    for parte in (
        "¡Victoria!",
        "Ganador: ana, contra luis",
        f"Turnos: {len(turnos)} · Nodo: uno",
        "Zapdos 120/120",
        "+100 monedas (tienes 200) · Elo +16 (1016 en clasica)",
        "#12 Caterpie +500 XP · ¡sube del nivel 10 al 11!",
        "¡Caterpie evoluciona a Metapod!",
        "¡Metapod evoluciona a Butterfree!",
        "Repetición: http://aula:8000/batallas/7/",
    ):
        assert parte in texto
    assert consola.etiqueta == "ana >"


def test_una_batalla_nula_no_anuncia_recompensas(consola):
    nula = {**eventos()[-1], "ganador": None, "motivo": "nula", "sobrevivientes": []}
    texto = consola.ver(nula)
    assert "Batalla nula" in texto
    assert "monedas" not in texto


@pytest.mark.parametrize("cae_el_propio", [True, False])
def test_la_caida_de_un_nodo_es_una_sola_linea(consola, cae_el_propio):
    consola.ver(inicio := eventos()[0])
    reconectado = {"evento": "reconectado", "url": "http://a:2", "anterior": "http://a:1"}
    reloj = {"evento": "reloj", "id_batalla": 7, "turno": 1, "segundos": 20}
    senales = [reconectado] * cae_el_propio + [como_estado(inicio), reloj, como_estado(inicio)]
    consola.hora = 15
    assert len(consola.ver(*senales).splitlines()) == 1
    assert consola.contexto.marcador.segundos == 20


def test_al_volver_se_ve_el_turno_perdido_y_solo_una_vez(consola):
    inicio, segundo, *_ = eventos()
    consola.ver(inicio)
    texto = consola.ver(como_estado(segundo, nodo="uno"), segundo, como_estado(inicio, nodo="uno"))
    assert (texto.count("Tu Charmander usa"), texto.count("Turno")) == (1, 1)
    assert consola.contexto.marcador.turno == 2


def test_quien_retoma_una_batalla_ve_lo_que_ya_habia_elegido(consola):
    eleccion = {"accion": "ataque", "movimiento": "ascuas"}
    texto = consola.ver(como_estado(eventos()[0], elegido=True, eleccion=eleccion))
    assert "Ya elegiste ascuas" in texto
    assert siguiente_paso(consola.contexto).startswith("Esperando a luis")


equipos = st.lists(st.sampled_from(sorted(CATALOGO.especies)), min_size=3, max_size=3)


@settings(max_examples=12)
@given(equipos, equipos, st.sampled_from([10, 50]), st.sampled_from([40, 76, 80]))
def test_toda_batalla_cabe_en_la_terminal_sin_recortes(mios, suyos, nivel, ancho):
    jugadores = "a" * 24, "b" * 24
    todos = eventos(mios, suyos, jugadores, nivel)
    texto = Consola(jugadores[0], ancho).ver(*todos[:4], todos[-1])
    assert max(map(len, texto.splitlines())) <= ancho
    assert "…" not in texto.replace("brillando…", "")


def test_quien_ya_tenia_el_nivel_maximo_no_muestra_experiencia(consola):
    *turnos, fin = eventos(mios=("mewtwo", "mew", "zapdos"))
    (novato,) = RECOMPENSA["pokemon"]
    veterano = novato | {"id": 13, "nivel_anterior": 50, "nivel": 50, "evoluciones": []}
    texto = consola.ver(*turnos, fin | {"recompensa": RECOMPENSA | {"pokemon": [novato, veterano]}})
    assert "#12 Caterpie +500 XP" in texto
    assert "#13 Caterpie · nivel 50" in texto


def test_una_oferta_avisa_solo_si_se_lleva_a_uno_del_equipo_cargado(consola):
    mio, suyo = (p | {"rareza": "comun"} for p in eventos()[0]["propio"]["equipo"][:2])
    oferta = {"evento": "intercambio", "id_intercambio": 1, "de": "eva", "para": "ana"}
    oferta |= {"ofrece": suyo, "pide": mio, "estado": "pendiente"}
    consola.contexto.situacion = {"usuario": "ana", "equipo": {"pokemon": [mio]}}
    assert "equipo cargado, que quedará incompleto" in consola.ver(oferta)
    assert "equipo cargado, que quedó incompleto" in consola.ver(oferta | {"estado": "aceptado"})
    assert "incompleto" not in consola.ver(oferta | {"ofrece": mio, "pide": suyo})


def test_ni_las_ofertas_ni_la_charla_sacan_el_tablero_de_la_pantalla(consola):
    consola.contexto.interactivo = True
    inicio = eventos()[0]
    tablero = consola.ver(inicio).partition("╭")[2]
    mio, suyo = inicio["propio"]["equipo"][:2]
    oferta = {"evento": "intercambio", "id_intercambio": 1, "de": "eva", "para": "ana"}
    oferta |= {"ofrece": suyo, "pide": mio, "estado": "pendiente"}
    reto = {"evento": "reto", "suceso": "retirado", "usuario": "eva"}
    consola.contexto.situacion = {"intercambios": 2}

    assert consola.ver(oferta, oferta, oferta | {"estado": "rechazado"}, reto) == ""
    assert consola.etiqueta.endswith("20 s · 2 ofertas >")
    pantalla = tablero
    for texto in ("hola", "¿qué tal?", "eh", "a" * 300, "eh"):
        pantalla += consola.ver({"evento": "mensaje", "de": "luis", "texto": texto})
        assert pantalla.rpartition(tablero)[2].count("\n") <= 2
    assert pantalla.count(tablero) == 3
