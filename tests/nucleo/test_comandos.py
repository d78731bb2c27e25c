import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nucleo import comandos
from nucleo.errores import ErrorDeJuego
from nucleo.limites import Cubeta
from nucleo.nombres import citar, identificador, numero, plegar
from nucleo.protocolo import MensajeInvalido, leer_peticion


def leer(linea):
    comando, resto = comandos.buscar(linea)
    return comando.nombre, *comando.leer(resto)


@pytest.mark.parametrize(
    ("linea", "esperado"),
    [
        ("  ATAQUE   Ráfaga ", ("ataque", ["Ráfaga"], {})),
        ("ataque pistola agua", ("ataque", ["pistola agua"], {})),
        ('ataque "pistola agua"', ("ataque", ["pistola agua"], {})),
        ("Clasificación", ("clasificacion", [], {})),
        ("abrir sobre último", ("abrir_sobre", ["último"], {})),
        ('conectar ana "mi clave"', ("conectar", ["ana", "mi clave"], {})),
        ('conectar ana " a ""b"" "', ("conectar", ["ana", ' a "b" '], {})),
        ("conectar ana d'Artagnan", ("conectar", ["ana", "d'Artagnan"], {})),
        ('conectar ana a"b=c\\', ("conectar", ["ana", 'a"b=c\\'], {})),
        ("crear_equipo x a, b , c", ("crear_equipo", ["x", "a, b , c"], {})),
        ("crear_sala Tiempo_Turno = 5", ("crear_sala", [], {"tiempo_turno": "5"})),
        ("inventario tipo=agua pika", ("inventario", ["pika"], {"tipo": "agua"})),
        ("conectar ana “mi clave”", ("conectar", ["ana", "mi clave"], {})),
        ('conectar ana "mi clave”', ("conectar", ["ana", "mi clave"], {})),
        ("conectar ana “suelta", ("conectar", ["ana", "“suelta"], {})),
        ('conectar ana "“dentro”"', ("conectar", ["ana", "“dentro”"], {})),
        ("ataque “pistola agua”", ("ataque", ["pistola agua"], {})),
        ('inventario de="a = b" tipo=“a b”', ("inventario", [], {"de": "a = b", "tipo": "a b"})),
        ('inventario "tipo=agua" "a=b"', ("inventario", ["a=b"], {"tipo": "agua"})),
    ],
)
def test_una_linea_se_lee_como_la_gente_la_escribe(linea, esperado):
    assert leer(linea) == esperado


@pytest.mark.parametrize(
    ("linea", "causa"),
    [
        ("conectar ana", "Falta <clave>. Uso: conectar <usuario> <clave>"),
        ("conectar ana mi secreto", "entre comillas dobles"),
        ('conectar ana "mi secreto', "Falta cerrar unas comillas"),
        ("crear_sala tiempo_truno=5", "¿Quisiste decir tiempo_turno?"),
        ("crear_sala modo=1v1 modo=1v1", "repetida"),
        ("conectr ana secreto", "¿Quisiste decir conectar?"),
        ("zzz", "ayuda"),
    ],
)
def test_un_error_da_la_causa_y_la_salida_sin_repetir_la_clave(linea, causa):
    with pytest.raises(ErrorDeJuego) as error:
        leer(linea)
    assert causa in error.value.mensaje
    assert "secreto" not in error.value.mensaje


@pytest.mark.parametrize(
    "resto", ['S 1001 modo="a b"', 'modo = "a b" S 1001', '"S 1001" modo=“a b”']
)
def test_el_resto_de_la_linea_no_se_traga_las_opciones(resto):
    orden = replace(comandos.buscar("unirse_sala")[0], opciones=("modo",))
    assert orden.leer(resto) == (["S 1001"], {"modo": "a b"})


@given(st.text())
def test_cualquier_valor_de_una_opcion_se_puede_escribir_entre_comillas(valor):
    escrito = valor.replace('"', '""')
    assert leer(f'inventario de="{escrito}" x')[1:] == (["x"], {"de": valor})


def test_el_ejemplo_de_cada_orden_se_lee_como_esa_orden():
    con_ejemplo = [comando for comando in comandos.COMANDOS.values() if comando.ejemplo]
    assert [leer(c.ejemplo)[0] for c in con_ejemplo] == [c.nombre for c in con_ejemplo]


_PIEZAS = st.one_of(st.sampled_from(['"', '""', "=", ",", " ", "#", "pagina", "\n"]), st.text())


@given(st.data(), st.lists(_PIEZAS, max_size=8))
def test_cualquier_linea_da_argumentos_que_caben_o_un_error_legible(datos, piezas):
    nombre = datos.draw(st.sampled_from(["", *sorted(comandos.COMANDOS)]))
    try:
        comando, resto = comandos.buscar(f"{nombre} {''.join(piezas)}")
        argumentos, opciones = comando.leer(resto)
    except ErrorDeJuego as error:
        assert error.codigo in ("orden_desconocida", "argumentos_invalidos")
        assert error.mensaje.isprintable()
    else:
        assert comando.obligatorios <= len(argumentos) <= len(comando.argumentos)
        assert set(opciones) <= set(comando.opciones)


@given(st.text(min_size=1))
def test_cualquier_clave_se_puede_escribir_entre_comillas(clave):
    escrita = clave.replace('"', '""')
    assert leer(f'conectar ana "{escrita}"')[1] == ["ana", clave]


@given(st.text())
def test_plegar_un_nombre_otra_vez_no_lo_cambia(texto):
    assert plegar(plegar(texto)) == plegar(texto)
    assert identificador(identificador(texto)) == identificador(texto)
    assert citar(texto).isprintable()


def test_los_nombres_raros_tienen_una_sola_forma():
    escritos = ["Mr. Mime", "Farfetch'd", "Nidoran♀", "nidoran m", "LÁTIGO-CEPA"]
    formas = ["mr_mime", "farfetchd", "nidoran_f", "nidoran_m", "latigo_cepa"]
    assert list(map(identificador, escritos)) == formas
    assert [numero(t) for t in ("#12", "12", "# 7", "1e3", "9" * 19, "")] == [
        12,
        12,
        7,
        *[None] * 3,
    ]


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda hijos: (
        st.lists(hijos) | st.dictionaries(st.sampled_from(["id", "orden", "turno", "unica"]), hijos)
    ),
    max_leaves=6,
)


@given(st.text() | _JSON.map(json.dumps))
def test_cualquier_mensaje_da_una_peticion_bien_tipada_o_mensaje_invalido(texto):
    try:
        peticion = leer_peticion(texto)
    except MensajeInvalido as error:
        assert type(error.id) in (int, str, type(None))
    else:
        assert isinstance(peticion.orden, str)
        assert type(peticion.turno) in (int, type(None))


def test_la_cubeta_admite_una_rafaga_y_luego_su_ritmo():
    cubeta = Cubeta(200, 100, ahora=0)
    assert sum(cubeta.admite(0) for _ in range(300)) == 200
    assert sum(cubeta.admite(0.5) for _ in range(300)) == 50
    assert sum(cubeta.admite(1000) for _ in range(300)) == 200
