"""Reading a class list, as people save and paste one."""

import csv
import io
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from aulas.matricula import lista
from aulas.matricula.lista import Estudiante
from aulas.matricula.tabla import ListaInvalida

DOS = ["Begoña Ibáñez Rey", "Joaquín del Río"]


def nombres(contenido):
    leida = lista.leer(contenido.encode() if isinstance(contenido, str) else contenido)
    assert leida.problemas == []
    return [estudiante.nombre for estudiante in leida.estudiantes]


def libro(*hojas, retoque=None):
    nuevo = Workbook()
    for filas in hojas:
        hoja = nuevo.create_sheet()
        for fila in filas:
            hoja.append(fila)
    if retoque:
        retoque(hoja)
    contenido = io.BytesIO()
    nuevo.save(contenido)
    return contenido.getvalue()


def comprimido(nombre, contenido):
    archivo = io.BytesIO()
    with zipfile.ZipFile(archivo, "w", zipfile.ZIP_DEFLATED) as paquete:
        paquete.writestr(nombre, contenido)
    return archivo.getvalue()


@pytest.mark.parametrize("codificacion", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "texto",
    [
        "Begoña Ibáñez Rey\n\n  Joaquín\xa0 del Río  ",
        "1. Begoña Ibáñez Rey\r\n2) Joaquín del Río\r\n",
        "- Begoña Ibáñez Rey\r• Joaquín del Río",
        "1\tBegoña\tIbáñez Rey\n2\tJoaquín\tdel Río",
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


def test_los_apellidos_delante_con_su_coma_son_un_solo_nombre():
    esperados = ["Fuente Sanz, Olga", "de la Vega, Raúl"]
    for cabecera in ("", "Apellidos y nombre\n"):
        assert nombres(cabecera + "\n".join(esperados)) == esperados


@pytest.mark.parametrize(
    "texto", ["Olga\nNick\nZoe", "Nombre\nNick\nOlga\nZoe", "Olga;Sanz\nNick;Soto\nZoe;Paterno"]
)
def test_un_alumno_que_se_llama_como_una_columna_no_es_la_cabecera(texto):
    assert sorted(nombre.split()[0] for nombre in nombres(texto)) == ["Nick", "Olga", "Zoe"]
    assert lista.leer(b"Nombre;Nick\nOlga;ola").estudiantes == [Estudiante(2, "Olga", "ola")]


@pytest.mark.parametrize("cabecera", ["APELLIDOS Y NOMBRES", "Apellidos y nombre del alumno"])
def test_con_los_apellidos_delante_y_sin_coma_el_nombre_queda_como_se_escribio(cabecera):
    filas = ["QUISPE MAMANI ROSA", "DE LA VEGA SAN JUAN IVÁN", "Ríos, Eva Luz"]
    leidos = lista.leer("\n".join([cabecera, *filas]).encode()).estudiantes
    assert [leido.nombre for leido in leidos] == filas


def test_lo_que_se_salta_se_dice():
    leida = lista.leer(b"Curso 2B\nnombre\nOlga\nTotal: 1")
    assert [aviso[:18] for aviso in leida.avisos] == ["Fila 1: «Curso 2B»", "Fila 4: «Total: 1»"]


def test_un_libro_da_lo_que_se_ve_en_sus_celdas():
    def con_ceros(hoja):
        hoja["C3"].number_format = "0000"

    filas = [["2.º B"], ["Nombre", "Usuario", "Contraseña"], ["Olga", 77, 42], ["Raúl", None, 9.0]]
    leida = lista.leer(libro([["Notas del centro"]], filas, retoque=con_ceros))
    assert leida.estudiantes == [
        Estudiante(3, "Olga", "77", "0042"),
        Estudiante(4, "Raúl", "", "9"),
    ]


@pytest.mark.parametrize(
    ("contenido", "causa"),
    [
        (b"", "ningún nombre"),
        (b"nombre,usuario\n", "ningún nombre"),
        (b"Olga Sanz,olga.s,1234", "Fila 1: tiene varias columnas"),
        (b"Olga Sanz,olga", "Fila 1: tiene varias columnas"),
        (b"nombre,clave\nOlga,a\x1b[2Jb", "Fila 2: la clave tiene un carácter"),
        (b"nombre,nombres\na,b", "Fila 1: las columnas 1 y 2"),
        (b"nombre,clave\nOlga,1\nSanz, Raul,2", "Fila 3: tiene más columnas"),
        (b"nombre,clave\nOlga,1\n\n,2", "Fila 4: falta el nombre"),
        (b'Olga\n"Raul\nEva\nLuz', "Fila 2: una celda ocupa varias líneas"),
        (b"Olga\n12345", "Fila 2: «12345» no es un nombre"),
        (b"Olga\n#N/A", "Fila 2: una celda tiene el error de fórmula"),
        (b"a" * 101, "Fila 1: el nombre pasa de 100"),
        (b"Olga\n" * 501, "caben 500"),
        (b"Olga\n" * 300_000, "Pasa de 1 MB"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Excel antiguo"),
        (b"<html><table>", "HTML"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "No es un archivo de texto"),
        (comprimido("content.xml", "<a/>"), "no es un XLSX"),
        (comprimido("a", bytes(11 << 20)), "enorme"),
        (libro([["Olga"]])[:-200], "dañado"),
        (libro([["Olga"]], [["Raúl"]]), "2 hojas"),
        (libro([["nombre", "clave"], ["Olga", date(2010, 3, 1)]]), "Fila 2: la hoja convirtió"),
    ],
    ids=lambda valor: valor if isinstance(valor, str) else "",
)
def test_una_lista_mala_dice_la_fila_y_la_causa(contenido, causa):
    try:
        problemas = lista.leer(contenido).problemas
    except ListaInvalida as error:
        problemas = error.problemas
    assert len(problemas) == 1 and causa in problemas[0]


palabras = st.text("áéñüçkwxz'-", min_size=1, max_size=8).map("Q{}".format)


@given(
    st.lists(st.tuples(palabras, st.text('xz9,;"|=', max_size=6)), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_lo_que_escribe_csv_se_lee_igual(filas, separador, comillas):
    texto = io.StringIO()
    csv.writer(texto, delimiter=separador, quoting=comillas).writerows(
        [("nombre", "clave"), *filas]
    )
    leida = lista.leer(texto.getvalue().encode())
    assert [(e.nombre, e.clave) for e in leida.estudiantes] == filas


@given(st.one_of(st.binary(max_size=60), st.text('a,;"\t\n 1#', max_size=40).map(str.encode)))
def test_cualquier_contenido_da_alumnos_o_una_causa(contenido):
    try:
        leida = lista.leer(contenido)
    except ListaInvalida as error:
        assert error.problemas
    else:
        assert leida.estudiantes or leida.problemas
