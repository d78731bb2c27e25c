"""Two requests at the same instant, on different nodes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.apoyo.azar import sufijo
from tests.apoyo.cluster import empezar, esperar_a, jugar_turno
from tests.fallos.banco import pedir_http
from tests.fallos.duelo import (
    FUERTES,
    a_un_golpe_del_fin,
    con_equipo,
    exigir_un_solo_pago,
)


def a_la_vez(*pedidos):
    """Each is a player and an order. The replies, or None for a socket that was taken over."""
    ids = [(jugador, jugador.enviar(orden)) for jugador, orden in pedidos]
    return [_respuesta(*id) for id in ids]


def _respuesta(jugador, id):
    with suppress(ConnectionClosed):
        return jugador.respuesta(id)


def resultados(respuestas):
    return sorted(respuesta.get("error", "ok") for respuesta in respuestas)


def desde_dos_consolas(banco, ana, orden):
    """One account has one console, so the second request rides right behind a takeover."""
    otra = banco.visitante(1)
    primera = ana.enviar(orden)
    otra.enviar(f"reanudar {ana.token}")
    segunda = otra.enviar(orden)
    respuestas = [_respuesta(ana, primera), otra.respuesta(segunda)]
    return otra, [respuesta for respuesta in respuestas if respuesta]


def dueno(banco, pokemon):
    return banco.valor(
        "SELECT e.username FROM entrenadores_pokemon p"
        " JOIN entrenadores_entrenador e ON e.id = p.entrenador_id WHERE p.id = ?",
        pokemon,
    )


def test_un_sobre_abierto_dos_veces_da_un_solo_grupo_de_pokemon(banco):
    for _ in range(3):
        ana = banco.jugador()
        (sobre,) = ana("perfil")["sobres_pendientes"]

        ana, respuestas = desde_dos_consolas(banco, ana, f"abrir_sobre {sobre['id']}")

        assert resultados(respuestas) in (["ok", "sin_sobres"], ["ok"], ["sin_sobres"])
        ids = [pokemon["id"] for pokemon in ana("inventario")["pokemon"]]
        assert 3 <= len(ids) <= 5
        assert all([p["id"] for p in r["datos"]["pokemon"]] == ids for r in respuestas if r["ok"])


def test_las_mismas_monedas_compran_una_sola_vez(banco):
    for _ in range(3):
        ana, respuestas = desde_dos_consolas(banco, banco.jugador(), "comprar_sobre basico")

        assert resultados(respuestas).count("ok") <= 1
        assert set(resultados(respuestas)) <= {"ok", "saldo_insuficiente"}
        perfil = ana("perfil")
        assert (perfil["monedas"], len(perfil["sobres_pendientes"])) == (0, 2)


def test_una_compra_a_medio_confirmar_frena_a_la_del_otro_nodo(banco):
    """The same race, with the worst timing forced: the first has paid and not yet committed."""
    ana = banco.jugador()
    trampa = banco.armar("nodo1", "cobrado_sin_confirmar", "esperar")
    otra = banco.visitante(1)
    ana.enviar("comprar_sobre basico", unica="k")
    trampa.esperar()
    llega = banco.armar("nodo2", "antes_de_entrar", "seguir")
    otra.enviar(f"reanudar {ana.token}")
    repetida, nueva = (otra.enviar("comprar_sobre basico", unica=clave) for clave in "kx")
    llega.esperar()
    freno = "frenado_en_postgresql" if "DATABASE_URL" in banco.entorno else "frenado_en_sqlite"
    banco.armar("nodo2", freno, "seguir").esperar()

    trampa.soltar()

    assert otra.respuesta(repetida)["datos"]["monedas"] == 0
    assert otra.respuesta(nueva)["error"] == "saldo_insuficiente"
    assert len(otra("perfil")["sobres_pendientes"]) == 2


def test_dos_elecciones_en_el_mismo_instante_cuentan_las_dos(banco):
    ana, luis = banco.pareja()
    batalla = empezar(ana, luis)

    for turno in range(1, 21):
        puesto = 1 + turno % 2
        respuestas = a_la_vez((ana, f"cambiar {puesto}"), (luis, "pasar"))
        assert resultados(respuestas) == ["ok", "ok"]
        assert [jugador.evento("turno")["turno"] for jugador in (ana, luis)] == [turno + 1] * 2

    assert banco.jugadas(batalla) == "bpap" * 10


def test_de_dos_que_entran_a_una_sala_entra_uno(banco):
    ana, luis, eva = banco.jugador(0), banco.jugador(0), banco.jugador(1)
    for _ in range(5):
        sala = ana("crear_sala")["id_sala"]

        respuestas = a_la_vez((luis, f"unirse_sala {sala}"), (eva, f"unirse_sala {sala}"))

        assert resultados(respuestas) == ["ok", "sala_llena"]
        dentro = luis if respuestas[0]["ok"] else eva
        ocupantes = ana("estado")["sala"]["jugadores"]
        assert [o["usuario"] for o in ocupantes] == [ana.usuario, dentro.usuario]
        a_la_vez((ana, "salir_sala"), (dentro, "salir_sala"))
        assert ana.error(f"unirse_sala {sala}") == "sala_desconocida"


def test_no_empieza_una_batalla_con_quien_se_va_justo_antes_de_tomar_su_cerrojo(banco_postgres):
    banco = banco_postgres
    ana, luis = banco.jugador(0), banco.jugador(1)
    luis(f"unirse_sala {ana('crear_sala variante=espejo')['id_sala']} variante=espejo")
    presente = (
        "SELECT 1 FROM batallas_presencia p JOIN entrenadores_entrenador e"
        " ON e.id = p.entrenador_id WHERE e.username = ?"
    )
    trampa = banco.armar("nodo1", "sala_leida", "esperar")
    id = ana.enviar("iniciar_batalla")
    trampa.esperar()
    luis.cerrar()
    esperar_a(lambda: not banco.sql(presente, luis.usuario))
    trampa.soltar()
    assert ana.respuesta(id)["error"] == "rival_ausente"


def test_si_los_dos_inician_la_batalla_empieza_una(banco):
    ana, luis = banco.pareja()
    for ronda in range(1, 5):
        sala = ana("crear_sala")["id_sala"]
        luis(f"unirse_sala {sala}")

        respuestas = a_la_vez((ana, "iniciar_batalla"), (luis, "iniciar_batalla"))

        assert resultados(respuestas) == ["en_batalla", "ok"]
        assert ana.evento("inicio")["id_batalla"] == luis.evento("inicio")["id_batalla"]
        assert resultados(a_la_vez((ana, "rendirse"), (luis, "rendirse"))) == ["ok", "sin_batalla"]
        assert ana.evento("fin")["ganador"] == luis.evento("fin")["ganador"]
        assert ana("historial")["total"] == ronda


@pytest.mark.parametrize("via", ["consola", "api"])
def test_de_dos_que_registran_un_nombre_lo_consigue_uno(banco, via):
    nombre = "n" + sufijo()
    trampas = [banco.armar(nodo, "antes_de_cifrar", "esperar") for nodo in ("nodo1", "nodo2")]

    def segunda():
        if via == "consola":
            return banco.visitante(1).pedir(f"conectar {nombre.upper()} otra")
        credenciales = {"usuario": nombre.upper(), "clave": "otra"}
        return pedir_http(banco.urls[1], "POST", "/api/sesion", credenciales)[1]

    with ThreadPoolExecutor() as hilos:
        futuros = [hilos.submit(banco.visitante(0).pedir, f"conectar {nombre} una")]
        futuros.append(hilos.submit(segunda))
        for trampa in trampas:  # Both have now seen the name free.
            trampa.esperar()
        for trampa in trampas:
            trampa.soltar()
    respuestas = [futuro.result() for futuro in futuros]

    assert resultados(respuestas) == ["clave_incorrecta", "ok"]
    clave = "otra" if "error" in respuestas[0] else "una"
    perfil = banco.jugador(0, nombre, clave)("perfil")
    assert (perfil["monedas"], len(perfil["sobres_pendientes"])) == (100, 1)


def test_de_dos_entradas_a_la_vez_en_una_cuenta_queda_una(banco):
    usuario = banco.jugador().usuario
    consolas = [banco.visitante(0), banco.visitante(1)]

    a_la_vez(*((consola, f"conectar {usuario} 1234") for consola in consolas))

    nodo = banco.valor(
        "SELECT n.nombre FROM batallas_presencia p JOIN batallas_nodo n ON n.id = p.nodo_id"
        " JOIN entrenadores_entrenador e ON e.id = p.entrenador_id WHERE e.username = ?",
        usuario,
    )
    queda, sale = consolas if nodo == "nodo1" else reversed(consolas)
    assert sale.evento("desplazado")["motivo"] == "otra_sesion"
    assert queda("perfil")["usuario"] == usuario


def test_rendirse_mientras_se_liquida_el_ultimo_golpe_no_cambia_el_resultado(banco):
    ana, luis = banco.jugador(0), banco.jugador(1)
    batalla = a_un_golpe_del_fin(banco, ana, luis)
    # Whoever is on the other node surrenders, since on SQLite the settlement stops the battle's.
    mejor = max(ana.vista["opciones"], key=lambda opcion: opcion["dano_maximo"])
    ordenes = {ana: f"ataque {mejor['nombre']}", luis: "pasar"}
    ultimo, rendido, suyo = (
        (ana, luis, "nodo2") if batalla["nodo"] == "nodo1" else (luis, ana, "nodo1")
    )
    rendido(ordenes[rendido])
    trampa = banco.armar(batalla["nodo"], "liquidado_sin_confirmar", "esperar")
    ultimo.enviar(ordenes[ultimo])
    trampa.esperar()
    if "DATABASE_URL" in banco.entorno:
        llega = banco.armar(batalla["nodo"], "orden_en_el_buzon", "seguir")
    else:
        llega = banco.armar(suyo, "antes_de_pedir_a_otro_nodo", "seguir")
    rendicion = rendido.enviar("rendirse")
    llega.esperar()

    trampa.soltar()

    assert rendido.respuesta(rendicion)["error"] == "sin_batalla"
    assert [jugador.evento("fin")["motivo"] for jugador in (ana, luis)] == ["victoria"] * 2
    exigir_un_solo_pago(banco, batalla, ana, luis)


@pytest.fixture
def oferta(banco):
    """ana, whose loaded team is led by `suyo`, offers it to luis."""
    ana, luis = banco.jugador(0).preparar(), banco.jugador(1).preparar()
    suyo, *_ = con_equipo(banco, ana, FUERTES)
    (ajeno,) = banco.dar(luis, "ditto")
    id = ana(f"intercambiar {luis.usuario} #{suyo} #{ajeno}")["id_intercambio"]
    return ana, luis, suyo, ajeno, id


def test_un_pokemon_liberado_e_intercambiado_a_la_vez_corre_una_sola_suerte(banco, oferta):
    ana, luis, suyo, ajeno, id = oferta

    liberado, aceptado = a_la_vez((ana, f"liberar #{suyo}"), (luis, f"aceptar {id}"))

    assert liberado["ok"] != aceptado["ok"]
    duenos = (None, luis.usuario) if liberado["ok"] else (luis.usuario, ana.usuario)
    assert (dueno(banco, suyo), dueno(banco, ajeno)) == duenos
    assert (ana("perfil")["monedas"] > 100) == liberado["ok"]
    assert ana.error("practicar") == "equipo_incompleto"


def test_un_pokemon_ofrecido_a_dos_lo_recibe_uno(banco, oferta):
    ana, luis, suyo, ajeno, id = oferta
    eva = banco.jugador(0)
    (de_eva,) = banco.dar(eva, "ditto")
    otro_id = ana(f"intercambiar {eva.usuario} #{suyo} #{de_eva}")["id_intercambio"]

    respuestas = a_la_vez((luis, f"aceptar {id}"), (eva, f"aceptar {otro_id}"))

    assert resultados(respuestas) == ["intercambio_caducado", "ok"]
    duenos = (luis, ana, eva) if respuestas[0]["ok"] else (eva, luis, ana)
    assert [dueno(banco, p) for p in (suyo, ajeno, de_eva)] == [d.usuario for d in duenos]


def test_un_pokemon_que_se_va_no_sale_al_campo_y_uno_en_el_campo_no_se_va(banco, oferta):
    ana, luis, suyo, _, id = oferta

    batalla, aceptado = a_la_vez((ana, "practicar"), (luis, f"aceptar {id}"))

    if batalla["ok"]:
        assert aceptado["error"] == ana.error(f"liberar #{suyo}") == "pokemon_en_batalla"
        assert ana.evento("inicio")["propio"]["activo"]["id"] == suyo
        ana("rendirse")
        luis(f"aceptar {id}")
    else:
        assert (batalla["error"], aceptado["ok"]) == ("equipo_incompleto", True)
    assert dueno(banco, suyo) == luis.usuario
    assert ana.error("practicar") == "equipo_incompleto"


def test_una_revancha_con_quien_se_fue_se_rechaza_y_dos_a_la_vez_son_una_batalla(banco):
    ana, luis = banco.pareja()
    empezar(ana, luis)
    jugar_turno(ana, luis)
    luis("rendirse")

    respuestas = a_la_vez((ana, "revancha"), (luis, "revancha"))

    (id,) = filter(None, (respuesta["datos"]["id_batalla"] for respuesta in respuestas))
    assert [jugador.evento("inicio")["id_batalla"] for jugador in (ana, luis)] == [id, id]
    luis("rendirse")
    luis("revancha")

    aceptada, _ = a_la_vez((ana, "revancha"), (luis, "salir"))

    if aceptada["ok"]:  # It started first, and luis has his 15 seconds.
        assert aceptada["datos"]["id_batalla"]
        ana("rendirse")
    rechazo = ana.pedir("revancha")
    assert rechazo["error"] == "rival_ausente"
    assert luis.usuario in rechazo["mensaje"]
    assert ana("estado")["situacion"] == "libre"
