"""Reading a class list, as people save and paste one, and as a teacher corrects it."""

import csv
import io
import sys
import zipfile
from datetime import date
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font

from aulas import orden
from aulas.matricula import tabla
from aulas.matricula.columnas import Papel
from aulas.matricula.tabla import ListaInvalida
from nucleo.web import aparte
from tests.aulas.libros import comprimido, dudas, leer, libro, nombres

pytestmark = pytest.mark.lento(0.1)

DOS = ["Begoña Ibáñez Rey", "Joaquín del Río"]


@pytest.mark.parametrize("codificacion", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "texto",
    [
        "Begoña Ibáñez Rey\n\n  Joaquín\xa0 del Río  ",
        "1. Begoña Ibáñez Rey\r\n2) Joaquín del Río\r\n",
        "- Begoña Ibáñez Rey\r• Joaquín del Río",
        "1\tBegoña Ibáñez Rey\n2\tJoaquín del Río",
        "2º B\n1 Begoña Ibáñez Rey\n2 Joaquín del Río",
        "Nombre;\nBegoña Ibáñez Rey;\nJoaquín del Río;",
        "Lista de 2.º B\nBegoña Ibáñez Rey\nJoaquín del Río\nTotal: 2",
        "Alumnos\nNombre\nBegoña Ibáñez Rey\nJoaquín del Río",
        "Sur;;\n;;\nN.º;APELLIDOS;NOMBRES\n1;Ibáñez Rey;Begoña\n2;del Río;Joaquín\n3;;\nTotal;2",
        "sep=;\nNombre(s);Apellido(s)\nBegoña;Ibáñez Rey\nJoaquín;del Río",
        "Grupo,Nombre,Primer apellido,Segundo apellido\n"
        "Grupo A,Begoña,Ibáñez,Rey\nGrupo A,Joaquín,del Río,",
        'Alumno/a;Correo\n"Begoña Ibáñez Rey";b@example.org\nAlumno/a;Correo\nJoaquín del Río;',
        "First name,Last name,Nota\nBegoña,Ibáñez Rey,7\nJoaquín,del Río,9",
        "Nombre y apellidos del alumno\nBegoña Ibáñez Rey\nJoaquín del Río",
    ],
)
def test_una_lista_da_lo_mismo_como_quiera_que_se_guarde(texto, codificacion):
    assert nombres(texto.encode(codificacion)) == DOS


def test_una_sola_columna_se_toma_como_esta_escrita():
    esperados = ["Fuente Sanz, Olga", "de la Vega, Raúl", "O’Neill, Sa’id", "李明", "Alumno 7"]
    for cabecera in ("", "Apellidos y nombre\n"):
        assert nombres(cabecera + "\n".join(esperados)) == esperados


@pytest.mark.parametrize("texto", ["Olga\nNick\nZoe", "Nombre\nNick\nOlga\nZoe"])
def test_un_alumno_que_se_llama_como_una_columna_no_es_la_cabecera(texto):
    assert sorted(nombres(texto)) == ["Nick", "Olga", "Zoe"]
    assert leer("Nombre;Nick\nOlga;ola").alumnos[0].usuario == "ola"


def test_los_apellidos_se_apartan_si_lo_dice_la_cabecera_una_coma_o_el_docente():
    def apellidos(texto, **correcciones):
        return [renglon.apellidos for renglon in leer(texto, **correcciones).alumnos]

    filas = "QUISPE MAMANI ROSA\nDE LA VEGA SAN JUAN IVÁN\nRey Luz\nRíos, Eva Luz"
    aparte = ["QUISPE MAMANI", "DE LA VEGA SAN JUAN", "Rey", "Ríos"]
    assert apellidos(f"APELLIDOS Y NOMBRES\n{filas}") == apellidos(filas, al_reves=True) == aparte
    assert apellidos(filas) == ["", "", "", "Ríos"]
    assert apellidos("Nombre;Apellidos\nAna;Gil", nombres={2: "Ana Jil"}) == ["Jil"]
    assert apellidos("Nombre;Apellidos\nAna;Gil", nombres={2: "Ana Luz Gil Paz"}) == ["Gil Paz"]


def test_el_orden_es_el_de_los_apellidos_en_espanol():
    apellidos = ["Abad", "Álvarez", "del Río", "Gil", "Gil Paz", "Gila", "Nuzzo", "Ñúñez", "Ochoa"]
    alumnos = [(f"{'ZA'[n % 2]}na {apellido}", apellido) for n, apellido in enumerate(apellidos)]
    alumnos += [("Paz, Ana", ""), ("", "")]
    al_reves = alumnos[::-1]
    assert sorted(al_reves, key=lambda alumno: orden.por_apellidos(*alumno)) == alumnos


def test_lo_que_queda_fuera_se_dice_con_su_motivo():
    leida = leer("Curso 2B\nAlumno;Tutor;Clave\nOlga Sanz;Luis Sanz;1\n;;\nTotal: 1")
    assert [(r.texto, r.motivo) for r in leida.renglones if not r.entra] == [
        ("Curso 2B", "Está encima de la cabecera."),
        ("Total: 1", "Es un título, un total o una nota."),
    ]
    assert list(leida.sin_usar) == [1, 2] and leida.alumnos[0].clave == ""


def test_cada_correccion_manda_sobre_lo_deducido_y_quita_su_duda():
    texto = "Sanz;Olga;o.sanz;77\nRey;Raúl;r.rey;88\nProfesora Paz;;;"
    assert dudas(leer(texto))
    columnas = {Papel.APELLIDOS: ["a"], Papel.NOMBRE: ["2"], Papel.USUARIO: [2], Papel.CLAVE: ["D"]}
    leida = leer(texto, columnas=columnas, filas={2: False, 3: True}, nombres={3: " Luz  Paz"})
    assert [(r.nombre, r.usuario, r.clave) for r in leida.alumnos] == [
        ("Olga Sanz", "o.sanz", "77"),
        ("Luz Paz", "", ""),
    ]
    assert dudas(leida) == []
    with pytest.raises(ListaInvalida, match="no es un libro"):
        leer(texto, hoja="2")
    with pytest.raises(ListaInvalida, match="son A, B, C y D"):
        leer(texto, columnas={Papel.CLAVE: ["x"]})


def test_un_libro_da_lo_que_se_ve_en_sus_celdas():
    def retocar(hoja):
        hoja["C3"].number_format = "0000"
        hoja.row_dimensions[5].hidden = True
        hoja["A6"].font = Font(strike=True)

    filas = [["2.º B"], ["Nombre", "Usuario", "Contraseña"], ["Olga", 77, 42], ["Raúl", None, 9.0]]
    filas += [["Oculta"], ["Tachado"], ["Luz", "luz", date(2010, 3, 1)], ["Eva", "eva", "****"]]
    leida = leer(libro([["Notas del centro"]], filas, retoque=retocar))
    assert [(r.nombre, r.usuario, r.clave) for r in leida.alumnos if not r.problema] == [
        ("Olga", "77", "0042"),
        ("Raúl", "", "9"),
        ("Eva", "eva", ""),
    ]
    oculta, tachada, con_fecha = leida.renglones[3:6]
    assert (oculta.motivo, tachada.motivo) == ("La fila está oculta.", "La fila está tachada.")
    assert "convirtió en fecha" in con_fecha.problema


@pytest.mark.parametrize(
    ("contenido", "causa"),
    [
        (b"", "ningún nombre"),
        (b"nombre,usuario\n", "ningún nombre"),
        (b"nombre,usuario,clave\nOlga,o,a\x1b[2Jb", "2: La clave tiene un carácter"),
        (b"nombre,nota\nOlga,1\nSanz, Raul,2", "3: Tiene más columnas"),
        (b"nombre,nota\nOlga,1\nSanz, Raul,", "3: Tiene más columnas"),
        (b"nombre,usuario,clave\nOlga,o,1\n\n,,2", "4: Falta el nombre"),
        (b'Olga\n"Raul\nEva\nLuz', "2: Una celda ocupa varias líneas"),
        (b"Olga\n#N/A", "2: Una celda tiene el error de fórmula"),
        (b"Olga\nMu?oz", "2: A «Mu?oz» le falta una letra"),
        (b"a" * 101, "1: El nombre pasa de 100"),
        (b"Olga\n" * 501, "caben 500"),
        ((b"Olga" + b";7" * 99 + b"\n") * 601, "Pasa de 60000 celdas"),
        (b"".join(b"Olga %d\n" % n for n in range(1001)), "más de 1000 alumnos"),
        (b"Olga\n" * 300_000, "Pasa de 1 MB"),
        *((n.encode("mac_roman"), "CSV UTF-8") for n in ("Inés", "García", "Raúl", "Álvaro Gil")),
        *((n.encode("cp850"), "CSV UTF-8") for n in ("Muñoz", "Iván Gil")),
        ("Muñoz".encode().decode("cp1252").encode(), "CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Excel antiguo"),
        (b"<html><table>", "HTML"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "No es un archivo de texto"),
        (comprimido({"content.xml": "<a/>"}), "no es un XLSX"),
        (comprimido({"a": bytes(11 << 20)}), "enorme"),
    ],
    ids=lambda valor: valor if isinstance(valor, str) else "",
)
def test_una_lista_mala_dice_la_fila_y_la_causa(contenido, causa):
    try:
        leida = leer(contenido)
        problemas = [f"{r.fila.numero}: {r.problema}" for r in leida.renglones if r.problema]
        problemas = problemas or [leida.problema]
    except ListaInvalida as error:
        problemas = error.problemas
    assert len(problemas) == 1 and causa in problemas[0]


@pytest.mark.parametrize(
    ("parte", "cierre", "relleno", "veces"),
    [
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>", 1_900_000),
        ("xl/worksheets/sheet2.xml", b"</row>", b"<c/>", 2_400_000),
    ],
)
def test_un_libro_pequeno_que_cuesta_demasiado_leer_se_rechaza(parte, cierre, relleno, veces):
    sano = zipfile.ZipFile(io.BytesIO(libro([["Olga"]])))
    partes = {nombre: sano.read(nombre) for nombre in sano.namelist()}
    partes[parte] = partes[parte].replace(cierre, relleno * veces + cierre)
    with pytest.raises(ListaInvalida, match="enorme"):
        leer(comprimido(partes))


@pytest.mark.parametrize("sistema", sorted({sys.platform, "darwin"}))
def test_el_proceso_que_lee_tiene_un_tope_de_memoria(sistema, monkeypatch):
    def leer_json(contenido):
        return aparte.llamar("json:loads", contenido, topes=aparte.Topes(60, 30 << 20))

    monkeypatch.setattr(aparte, "sys", SimpleNamespace(**vars(sys) | {"platform": sistema}))
    assert leer_json(b"[1]") == [1]
    with pytest.raises(aparte.SinRespuesta):
        leer_json(b"[" + b"[]," * 3_000_000 + b"0]")


def test_un_texto_largo_se_lee_fuera_del_nodo(monkeypatch):
    monkeypatch.setattr(tabla, "del_texto", None)
    monkeypatch.setattr("aulas.matricula.cabecera.buscar", None)
    leida = leer("Alumno;Nota\n" + f"Olga Sanz;{'7' * 9000}\nRaúl Vega;5", filas={2: False})
    assert [renglon.nombre for renglon in leida.alumnos] == ["Raúl Vega"]


palabras = st.text("áéñüçkwxz'-", min_size=1, max_size=8).map("Qq{}".format)


@given(
    st.lists(st.tuples(palabras, st.text('xz9,;"|=', max_size=6)), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_lo_que_escribe_csv_se_lee_igual(filas, separador, comillas):
    texto = io.StringIO()
    csv.writer(texto, delimiter=separador, quoting=comillas).writerows(
        [("nombre", "usuario", "clave"), *((f[0], f"u{n}", f[1]) for n, f in enumerate(filas))]
    )
    assert [(r.nombre, r.clave) for r in leer(texto.getvalue()).alumnos] == filas


celdas = st.sampled_from(
    (
        *("", "", "1", "Nombre", "Apellidos", "Alumno", "Usuario", "Clave", "Rol", "Estado"),
        *("Tutor", "Eva", "Eva Ríos", "Ríos, Eva", "Profesor", "Baja", "a@b.es", "Total: 2", '"'),
    )
)
hojas = st.lists(st.lists(celdas, max_size=4).map(";".join), max_size=7).map("\n".join)
papeles = st.dictionaries(st.sampled_from(Papel), st.lists(st.integers(0, 3), max_size=2))


@settings(max_examples=300)
@given(st.one_of(st.binary(max_size=60), hojas, hojas), st.one_of(st.just({}), papeles))
def test_cada_fila_de_cualquier_lista_es_un_alumno_o_dice_por_que_no(contenido, columnas):
    try:
        leida = leer(contenido, columnas=columnas)
    except ListaInvalida as error:
        assert error.problemas
        return
    for renglon in leida.renglones:
        assert (renglon.nombre or renglon.problema) if renglon.entra else renglon.motivo
        assert renglon.apellidos in renglon.nombre
