"""Layouts that schools' systems export, with made-up people. Each is read right, or asked about."""

import pytest

from aulas.matricula.lista import al_derecho
from nucleo.nombres import plegar
from tests.aulas.libros import dudas, leer, libro, nombres

# In each of these, the students are Olga Sanz Gil and Raúl Vega Paz. A bar ends a row.
CLAROS = {
    "Moodle, participantes": 'Nombre,Apellido(s),"Dirección de correo",Grupos'
    "|Olga,Sanz Gil,o@example.org,2B|Raúl,Vega Paz,r@example.org,2B",
    "Moodle, pegado": "Nombre / Apellido(s)\tDirección de correo\tRoles\tGrupos\tEstatus"
    "|Olga Sanz Gil\to@example.org\tEstudiante\tNo hay grupos\tActivo"
    "|Inés Roca\ti@example.org\tProfesor sin permiso de edición\tNo hay grupos\tActivo"
    "|Raúl Vega Paz\tr@example.org\tEstudiante\tNo hay grupos\tActivo"
    "|Leo Cano\tl@example.org\tEstudiante\tNo hay grupos\tSuspendido",
    "Moodle, carga de usuarios": "username,password,firstname,lastname,email"
    ",course1,role1,suspended"
    "|osanz,x1,Olga,Sanz Gil,o@example.org,mat,student,0"
    "|rvega,x2,Raúl,Vega Paz,r@example.org,mat,student,0"
    "|lcano,x3,Leo,Cano,l@example.org,mat,student,1"
    "|iroca,x4,Inés,Roca,i@example.org,mat,editingteacher,0",
    "Séneca": "Alumno/a,Estado Matrícula,Nº Id. Escolar,Primer apellido,Segundo apellido,Nombre,"
    'Nombre Primer tutor|"Sanz Gil, Olga",,1,Sanz,Gil,Olga,Pedro'
    '|"Vega Paz, Raúl",,2,Vega,Paz,Raúl,Rosa'
    '|"Cano Rey, Leo",Trasladada,3,Cano,Rey,Leo,Juan',
    "SIGE": "Año;RBD;Desc Grado;Letra Curso;Run;Genero;Nombres;Apellido Paterno;Apellido Materno;"
    "Comuna Residencia;Fecha Incorporación Curso;Fecha Retiro"
    "|2026;9;2° medio;B;2101;F;OLGA;SANZ;GIL;MAIPU;2026-03-02;1900-01-01"
    "|2026;9;2° medio;B;2102;M;LEO;CANO;REY;RENCA;2026-03-02;2026-05-11"
    "|2026;9;2° medio;B;2103;M;RAUL;VEGA;PAZ;MACUL;2026-03-02;1900-01-01",
    "SIMAT": "ESTADO;INSTITUCION;DOC;APELLIDO1;APELLIDO2;NOMBRE1;NOMBRE2"
    "|MATRICULADO;IE SUR;1;SANZ;GIL;OLGA;|RETIRADO;IE SUR;2;CANO;REY;LEO;JOSE"
    "|MATRICULADO;IE SUR;3;VEGA;PAZ;RAUL;",
    "Additio": "2º B - Matemáticas;;;;|;;1.ª evaluación;;|Apellidos;Nombre;Examen;Cuaderno;Media"
    "|Sanz Gil;Olga;7;8;7,5|Vega Paz;Raúl;5;6;5,5|Media del grupo;;6;7;6,5",
    "Esfera": "Núm.;Primer cognom;Segon cognom;Nom|1;Sanz;Gil;Olga|2;Vega;Paz;Raúl",
    "apellidos en otro orden": "Ap. Materno;Ap. Paterno;Nombre(s)|Gil;Sanz;Olga|Paz;Vega;Raúl",
    "México": "No.;CURP;Nombre del alumno;Estado;Nombre del padre o tutor"
    "|1;SAGO10;Olga Sanz Gil;Baja California;Pedro Sanz|2;VEPR10;Raúl Vega Paz;Sonora;Rosa Paz"
    "|3;;;;",
    "Canvas": "Student,ID,SIS Login ID,Section,Quiz (8)|,,,,Manual Posting|   Points Possible,,,,5"
    '|"Sanz Gil, Olga",5,osanz,2B,4|"Vega Paz, Raúl",6,rvega,2B,3|"Student, Test",9,4f1c,2B,',
    "Classroom": "Apellidos,Nombre,Dirección de correo electrónico,,Tarea|Fecha,,,,2 mar"
    "|Puntos,,,,10|Promedio de la clase,,,70%,7|Sanz Gil,Olga,o@example.org,80%,8"
    "|Vega Paz,Raúl,r@example.org,60%,6",
    "Classroom, pegado": "Profesores|Inés Roca|Alumnos|2 alumnos|Olga Sanz Gil|Raúl Vega Paz",
    "Workspace": "First Name [Required],Last Name [Required],Password [Required],Status [READ ONLY]"
    "|Olga,Sanz Gil,****,Active|Raúl,Vega Paz,****,Active|Leo,Cano,****,Suspended",
    "Blackboard": "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access|Sanz Gil\tOlga\tos\t1\t"
    "|Roca_PreviewUser\tInés\tiroca_previewuser\t\t|Vega Paz\tRaúl\trv\t2\t",
    "OneRoster": "sourcedId,status,enabledUser,role,username,givenName,familyName,middleName"
    "|1,active,true,student,osanz,Olga,Sanz Gil,|2,active,true,teacher,iroca,Inés,Roca,"
    "|3,active,false,student,lcano,Leo,Cano,|4,active,true,student,rvega,Raúl,Vega Paz,",
    "Teams": "1. Resumen|Título de la reunión\tMates|Participantes que asistieron\t3|"
    "|2. Participantes"
    "|Nombre\tPrimera entrada\tDuración\tCorreo electrónico\tRol"
    "|Inés Roca\t8:00\t50 min\ti@example.org\tOrganizador"
    "|Olga Sanz Gil\t8:01\t49 min\to@example.org\tModerador"
    "|Raúl Vega Paz\t8:02\t9 min\tr@example.org\tModerador||3. Actividades de la reunión"
    "|Nombre\tHora de unirse\tCorreo electrónico|Inés Roca\t8:00\ti@example.org"
    "|Olga Sanz Gil\t8:01\to@example.org|Raúl Vega Paz\t8:02\tr@example.org"
    "|Raúl Vega Paz\t8:30\tr@example.org",
    "Zoom, con anfitrión": "Meeting ID,Topic,Start Time,Participants|812,Mates,03/02/2026,4|"
    "|Name (Original Name),User Email,Join Time,Duration (Minutes)"
    "|Inés Roca (Host),i@example.org,8:00,50"
    "|Olga Sanz Gil,,8:01,9|Raúl Vega Paz,,8:01,49|Olga Sanz Gil,,8:12,38",
    "formulario": "Marca temporal,Dirección de correo electrónico,Nombre y apellidos,¿Vienes?"
    "|2/3 8:01,o@example.org,Olga Sanz Gil,Sí|2/3 8:02,r@example.org,Raúl Vega Paz,No"
    "|3/3 8:01,o@example.org,olga sanz gil,Sí",
    "una fila por materia": "Alumno;Materia;Nota|Olga Sanz Gil;Lengua;7|Olga Sanz Gil;Física;8"
    "|Raúl Vega Paz;Lengua;5|Raúl Vega Paz;Física;6",
    "cabecera de dos filas": "N.º;Apellidos;;Nombres;Marzo;|;Primero;Segundo;;1;2"
    "|1;Sanz;Gil;Olga;P;P|2;Vega;Paz;Raúl;F;P",
    "cabecera combinada": "N.º;APELLIDOS Y NOMBRES;;;Nota|1;Sanz;Gil;Olga;7|2;Vega;Paz;Raúl;5",
    "cabecera sobre sus partes": "N.º;Nombre del alumno;;|;Paterno;Materno;Nombre(s)"
    "|1;Sanz;Gil;Olga|2;Vega;Paz;Raúl",
    "con su acudiente": "Datos del estudiante;;Datos del acudiente;"
    "|Nombres;Apellidos;Nombres;Apellidos"
    "|Olga;Sanz Gil;Pedro;Sanz|Raúl;Vega Paz;Rosa;Paz",
    "impreso con membrete": "Colegio del Sur;;|Nombre:;Taller de Robótica;|Docente:;Inés Roca;"
    "|N.º;Alumno;Firma|;NIÑAS;|1;Olga Sanz Gil;|Página 1 de 2;;|N.º;Alumno;Firma|;NIÑOS;"
    "|2;Raúl Vega Paz;||Profesora:;Inés Roca;",
    "con su leyenda": "ID;Nombres;01|;;NL|1;SANZ GIL, OLGA;A|2;VEGA PAZ, RAUL;B||;LEYENDA"
    "|;Logro destacado",
    "solo el primer apellido aparte": "Nombre completo;Nombre;Apellido|Olga Sanz Gil;Olga;Sanz"
    "|Raúl Vega Paz;Raúl;Vega",
    "alumno es un número": "Alumno;Nombre y apellidos|4411;Olga Sanz Gil|4412;Raúl Vega Paz",
    "roles sin cabecera": "Olga Sanz Gil;Estudiante|Inés Roca;Docente|Raúl Vega Paz;Estudiante",
    "otra palabra para el nombre": "Nr.;Schüler;E-Mail|1;Olga Sanz Gil;o@example.org"
    "|2;Raúl Vega Paz;r@example.org",
    "destinatarios": "Olga Sanz Gil <o@example.org>|Raúl Vega Paz <r@example.org>",
    "con otra tabla debajo": "N.º;Alumno|1;Olga Sanz Gil|2;Raúl Vega Paz||Sesión;Fecha;Tema"
    "|1;Lunes;Sumas",
    "por equipos": "Matemáticas Aplicadas|Equipo 1|Olga Sanz Gil|Equipo 2|Raúl Vega Paz"
    "|Inés Roca - Tutora|lunes, 2 de marzo de 2026",
    "taller": "Nombre de la madre;Nombre del niño|Ana Gil;Olga Sanz Gil|Rosa Paz;Raúl Vega Paz",
    "dos listas pegadas": "Nombre,Apellidos|Olga,Sanz Gil|Nombre,Apellidos|Raúl,Vega Paz|Total,2",
    "con estadísticas": "Student;Q1|Max Points;10|Due Date;3/2|Olga Sanz Gil;7|Raúl Vega Paz;5"
    "|Mediana;6|Desviación típica;1",
    "con huecos rellenos": "Nombre;Nombre 2;Apellidos|Olga;NULL;Sanz Gil|Raúl;--;Vega Paz",
    "título entre corchetes": "[3.º A]|Olga Sanz Gil|Raúl Vega Paz",
    "título sin cabecera": "3º A|1 Olga Sanz Gil|2 Raúl Vega Paz",
}
# Each with some words of the question that it raises.
DUDOSOS = {
    "Sanz Gil\tOlga|Vega Paz\tRaúl": "Ninguna cabecera",
    "SANZ;GIL;OLGA|SANZ;GIL;RAUL": "Ninguna cabecera",
    "Olga Sanz,olga.s,1234": "Ninguna cabecera",
    "Olga Sanz, Raúl Vega, Leo Cano": "Ninguna cabecera",
    "N.º;Nombre;N.º;Nombre|1;Olga Sanz;3;Leo Cano|2;Raúl Vega;4;Ada Rey": "dos listas",
    "Nombre;Linaje|Olga;Sanz|Raúl;Vega": "puede ser parte",
    "Nombre;Linaje|Olga Luz;Sanz Gil|Raúl José;Vega Paz": "puede ser parte",
    "Apellidos;Llamado|Sanz Gil;Olga|Vega Paz;Raúl": "puede ser parte",
    "Alumno;|Olga Sanz;Pedro Sanz|Raúl Vega;Rosa Paz": "no tiene cabecera",
    "Robótica|Olga Sanz|Raúl Vega": "un título",
    "Taller de Robótica|1. Olga Sanz|2. Raúl Vega": "un título",
    "Sala Azul||Olga Sanz|Raúl Vega": "un título",
    "TIGRES DEL SUR|Olga Sanz|Raúl Vega": "un título",
    "Cuarto Verde|Sanz, Olga|Vega, Raúl": "un título",
    "Taller de Robótica|Olga Sanz|Raúl Vega": "No parece el nombre",
    "Olga Sanz|Raúl Vega|Lic. Inés Roca": "No parece el nombre",
    "Olga Sanz|o@example.org|Raúl Vega|r@example.org": "No parece el nombre",
    "Alumno|OS|Olga Sanz|RV|Raúl Vega": "No parece el nombre",
    "Alumno|Maestro Gil, Eva|Sanz, Olga": "puede llamarse así",
    "Olga|Máximo|Raúl": "puede llamarse así",
    "Nombre;Apellido del padre;Apellido de la madre|Olga;Sanz;Gil": "puede ser parte",
    "Nombre 1;Nombre 2|Olga Sanz;Leo Cano|Raúl Vega;Ada Rey": "personas distintas",
    "Alumno;Rol|Olga Sanz;E|Raúl Vega;E|Inés Roca;P": "No figura como alumno",
    "Alumno;Es docente|Olga Sanz;No|Inés Roca;Sí": "docente",
    "Alumno;T1|Olga Sanz;7|Raúl Vega;5|Leo Cano;RETIRADO": "de baja",
    "Alumno;Situación|Olga Sanz;|Raúl Vega;|Leo Cano;Abandono": "de baja",
    "Olga Sanz|Raúl Vega|Profesores|Inés Roca": "debajo de «Profesores»",
    "Olga Sanz|Raúl Vega|Leo Cano|Nombre|Ada Rey": "encima de la cabecera",
    "40111222 Olga Sanz|40333444 Raúl Vega": "una cifra",
    "N.º;Alumno|1;Olga Sanz|2;Raúl Vega|3;Leo Cano||;Inés Roca": "una sola celda",
    "Alumno;Observaciones|Olga Sanz;|Raúl Vega;Se retiró en mayo": "de baja",
    "Alumno;Estado|Olga Sanz;A|Raúl Vega;B": "de baja",
    "Name,Enroll_Status|Olga Sanz,0|Raúl Vega,0|Leo Cano,2": "de baja",
    "Name,Role|Olga Sanz,Attendee|Inés Roca,Presenter": "No figura como alumno",
    "Fecha;Alumno|2/3;Olga Sanz|2/3;Raúl Vega|2/3;Leo Cano|3/3;Olga Sanz": "misma persona",
    "First name,Last name,Email,Duration|Inés,Roca,i@example.org,50 min"
    "|Olga,Sanz,o@example.org,9 min": "quién dio la clase",
    "Alumno;Nota|Olga Sanz;7|Raúl Vega;5||N.º;Nota;Alumno|1;6;Leo Cano": "otra tabla",
}


@pytest.mark.parametrize("formato", CLAROS)
def test_un_formato_conocido_da_sus_alumnos_y_a_nadie_mas(formato):
    leidos = nombres(CLAROS[formato].replace("|", "\n"))
    assert [plegar(al_derecho(n)) for n in leidos] == ["olga sanz gil", "raul vega paz"]


@pytest.mark.parametrize("texto", DUDOSOS)
def test_con_dos_lecturas_posibles_se_pregunta(texto):
    assert DUDOSOS[texto] in " ".join(dudas(leer(texto.replace("|", "\n"))))


def test_sin_cabecera_se_dice_que_la_primera_fila_es_un_alumno():
    assert "la fila 1, «Tigres Azules», se toma" in leer("Tigres Azules\nOlga Sanz").avisos[0]
    assert leer("Nombre\nLeo Cano\nOlga Sanz").avisos == ()


def test_dos_tocayos_son_dos_alumnos_salvo_que_algo_diga_que_son_uno():
    for cabecera, uno, otro, cuantos in (
        ("Correo", "a@example.org", "b@example.org", 3),
        ("Correo", "a@example.org", "a@example.org", 2),
        ("Código del curso", "M2", "M2", 3),
        ("Nota", "7", "7", 3),
    ):
        texto = f"Alumno;{cabecera}\nLeo Cano;{uno}\nLeo Cano;{otro}\nAda Rey;M2"
        assert len(nombres(texto)) == cuantos


def test_de_un_libro_se_pregunta_la_hoja_solo_si_tienen_alumnos_distintos():
    portada, una = [["DATOS GENERALES"]], [["Nombres"], ["Olga Sanz"]]
    assert nombres(libro(portada, una, una)) == ["Olga Sanz"]
    dos_grupos = libro(una, [["Nombres"], ["Raúl Vega"]])
    assert "«Hoja 1» y «Hoja 2»" in leer(dos_grupos).duda_de_hoja
    elegida = leer(dos_grupos, hoja="hoja 2")
    assert elegida.alumnos[0].nombre == "Raúl Vega" and dudas(elegida) == []
