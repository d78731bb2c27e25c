"""Secrets, history and completion, over the commands that the server really declares."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nucleo import comandos
from nucleo.errores import ErrorDeJuego
from pokebatalla.consola import pintores
from pokebatalla.consola.completado import Completador
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.historial import MAXIMO, Historial
from pokebatalla.consola.ordenes import Ordenes

ORDENES = Ordenes(comando.describir() for comando in comandos.COMANDOS.values())


def pokemon(id, especie):
    return {"id": id, "especie": especie, "nivel": 10, "tipos": ["normal"]}


CONSULTAS = {
    "ayuda": {"ordenes": list(ORDENES.todas.values())},
    "inventario orden=nivel": {
        "pokemon": [pokemon(1, "pidgey"), pokemon(2, "pidgey"), pokemon(13, "pikachu")]
    },
    "inventario orden=nivel de=luis": {"pokemon": [pokemon(9, "onix")]},
    "movimientos": {"movimientos": [{"nombre": "placaje", "tipo": "normal", "poder": 40}]},
    "listar_equipos": {"equipos": [{"nombre": "rapido", "pokemon": []}]},
    "listar_salas": {"salas": [{"id_sala": "S-1001", "jugadores": []}]},
    "jugadores": {
        "jugadores": [{"usuario": u, "elo": 1000, "situacion": "libre"} for u in ("ana", "luis")]
    },
    "perfil": {"sobres_pendientes": [{"id": 4, "tipo": "basico"}]},
    "tienda": {"sobres": [{"tipo": "basico", "precio": 100}]},
    "batallas": {"batallas": [{"id_batalla": 7, "jugadores": ["eva", "leo"]}]},
}


async def completadas(linea):
    async def consultar(orden):
        return CONSULTAS.get(orden, {})

    escrito, candidatas = await Completador(ORDENES, Contexto("ana"), consultar).completar(linea)
    return [linea.removesuffix(escrito) + palabra for palabra, _ in candidatas]


@pytest.mark.parametrize(
    ("linea", "esperadas"),
    [
        ("ABRI", ["abrir_sobre "]),
        ("perf", ["perfil"]),
        ("ayuda rendi", ["ayuda rendirse"]),
        ("abrir sobre ", ["abrir sobre ultimo", "abrir sobre 4"]),
        ("comprar_sobre bá", ["comprar_sobre basico"]),
        ("ver pi", ["ver pidgey", "ver pikachu"]),
        ("ver p", ["ver pidgey", "ver pikachu", "ver placaje"]),
        ("ver #1", ["ver #1", "ver #13"]),
        ("crear_equipo x pidgey,pid", ["crear_equipo x pidgey,pidgey"]),
        ("crear_equipo x pidgey, pidgey, ", ["crear_equipo x pidgey, pidgey, pikachu"]),
        ("usar_equipo ", ["usar_equipo rapido"]),
        ("unirse_sala s", ["unirse_sala S-1001"]),
        (
            "crear_sala modo=1v1 ",
            ["crear_sala modo=1v1 tiempo_turno=", "crear_sala modo=1v1 variante="],
        ),
        ("inventario tipo=fu", ["inventario tipo=fuego"]),
        ("inventario de=", ["inventario de=luis"]),
        ("retar ", ["retar luis"]),
        ("intercambiar luis pikachu ", ["intercambiar luis pikachu onix"]),
        ("espectar ", ["espectar 7"]),
        ("practicar d", ["practicar dificil"]),
        ("buscar_batalla ", ["buscar_batalla cancelar", "buscar_batalla variante="]),
        ("conectar ana ", []),
        ("ataque ", []),
    ],
)
async def test_tab_completa_lo_que_toca_en_cada_lugar(linea, esperadas):
    assert await completadas(linea) == esperadas


def test_toda_orden_tiene_quien_la_dibuje_y_quien_la_complete():
    pintores._descubrir()
    for orden in ORDENES.todas.values():
        assert comandos.buscar(orden["nombre"])[0].nombre_de_respuesta in pintores._RESPUESTAS
        for clase in set(orden["completa"]) - {"", "clave", "ficha", "lista_de_pokemon"}:
            assert pintores.vocabulario(clase) or "|" in clase or f"[{clase}]" in orden["uso"]


lineas = st.lists(
    st.sampled_from([*ORDENES.todas, "abrir", "Sobre", "cambiar", "clave", "ÁTAQUE"]) | st.text(),
    max_size=4,
).map(" ".join)


@given(lineas)
def test_la_consola_reconoce_la_misma_orden_que_el_servidor(linea):
    try:
        del_servidor = comandos.buscar(linea)[0].nombre
    except ErrorDeJuego:
        del_servidor = None
    hallada = ORDENES.buscar(linea)
    assert (hallada and hallada[0]["nombre"]) == del_servidor


@given(lineas)
async def test_completar_cualquier_linea_solo_cambia_su_final(linea):
    assert all(nueva.split()[:1] for nueva in await completadas(linea))


@pytest.mark.parametrize(
    ("linea", "eco", "recuerdo"),
    [
        ("conectar ana secreto", "conectar ana ••••", "conectar ana "),
        ('CONECTAR ana "mi secreto"', "conectar ana ••••", "conectar ana "),
        ("conectar anasecreto", "conectar ••••", "conectar "),
        ("conetcar ana secreto", "conetcar ••••", ""),
        ("conectarana secreto", "conectarana ••••", ""),
        ("login ana secreto", "login ••••", ""),
        ("desconectar ana secreto", "desconectar ••••", "desconectar "),
        ("perfil ana secreto", "perfil ••••", "perfil "),
        ("desconectar secreto", "desconectar ••••", "desconectar "),
        ("reanudar secreto", "reanudar ••••", "reanudar "),
        ("cambiar clave secreto otro", "cambiar_clave ••••", "cambiar_clave "),
        ("cambiar contraseña secreto", "cambiar ••••", "cambiar "),
        ("cambiar_calve secreto otro", "cambiar_calve ••••", ""),
        ("secreto", "secreto", ""),
    ],
)
def test_una_clave_no_queda_en_la_pantalla_ni_en_el_historial(linea, eco, recuerdo):
    assert (ORDENES.eco(linea), ORDENES.recuerdo(linea)) == (eco, recuerdo)


@pytest.mark.parametrize(
    "linea", ["cambiar mr mime", "crear_equpo x a,b,c", "perfil", "perfil ana", "2"]
)
def test_lo_que_no_es_secreto_se_recuerda_entero(linea):
    assert ORDENES.eco(linea) == ORDENES.recuerdo(linea) == linea


def test_el_historial_dura_entre_sesiones_sin_secretos_y_sin_crecer(tmp_path):
    ruta = tmp_path / "consola" / "historial"
    Historial(ruta, ORDENES.recuerdo).append_string("conectar ana secreto\nperfil\nperfil")
    assert ruta.read_text() == "# formato 1\nconectar ana \nperfil\n"
    assert Historial(ruta, ORDENES.recuerdo).load_history_strings() == ["perfil", "conectar ana "]
    ruta.write_text("".join(f"ver #{n}\n" for n in range(3 * MAXIMO)))
    assert Historial(ruta, ORDENES.recuerdo).load_history_strings()[0] == f"ver #{3 * MAXIMO - 1}"
    assert len(ruta.read_text().splitlines()) == MAXIMO + 1


def test_sin_donde_guardarlo_el_historial_sigue_en_memoria(tmp_path):
    (tmp_path / "archivo").touch()
    historial = Historial(tmp_path / "archivo" / "historial", ORDENES.recuerdo)
    historial.append_string("perfil")
    assert historial.get_strings() == ["perfil"]
