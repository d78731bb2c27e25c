"""The words that schools' systems use in a list's header and cells."""

import re
from enum import Enum, auto
from typing import NamedTuple

from nucleo.nombres import plegar


class Clase(Enum):
    """What a header says that its column holds."""

    COMPLETO = auto()
    NOMBRE = auto()
    APELLIDO = auto()
    USUARIO = auto()
    CLAVE = auto()
    AJENO = auto()  # Something of a parent's or a teacher's.
    ROL = auto()
    ESTADO = auto()
    BAJA = auto()  # Filled in for the withdrawn.
    ACTIVO = auto()  # `No` for the withdrawn.
    CORREO = auto()
    IDENTIDAD = auto()
    REUNION = auto()  # When someone joined a call, or for how long.
    MOMENTO = auto()
    GRUPO = auto()
    NOTAS = auto()
    OTRA = auto()
    DESCONOCIDA = auto()


DE_NOMBRE = (Clase.COMPLETO, Clase.NOMBRE, Clase.APELLIDO)


class Rotulo(NamedTuple):
    clase: Clase = Clase.DESCONOCIDA
    orden: int = 1  # 2 for a second name or surname.
    al_reves: bool = False  # A whole name, with the surnames first.


def _juego(texto: str) -> frozenset[str]:
    return frozenset(texto.split())


_NOMBRE = _juego("nombre nombres name names nom nome izena prenom firstname forename givenname")
_APELLIDO = _juego(
    "apellido apellidos apelido apelidos cognom cognoms llinatge llinatges sobrenome abizena "
    "abizenak surname surnames lastname familyname paterno materno pat mat ap ape apell"
)
_ANTES_DE_NAME = _juego("last family")  # They make `name` a surname.
_PRIMERO = _juego("1 primer primero primera first given pila paterno pat")
_SEGUNDO = _juego("2 3 segundo segon second tercer otro otros middle materno mat")
_ENTERO = _juego("completo completa complet completos full real display fullname")
ALUMNO = _juego(
    "alumno alumna alumnos alumnas alumnado alumne alumnes alumnat aluno alunos ikaslea estudiante "
    "estudiantes student students learner pupil participante participantes participant "
    "participants asistente asistentes attendee miembro member educando discente"
)
_NINO = _juego("nino nina hijo hija menor child jugador player")
_RELLENO = _juego("a as s e i o y de del do el la l d los las of the and er ro nd st legal")
_USUARIO = _juego("usuario usuari user username login nick apodo")
_CLAVE = _juego("clave contrasena contrasenia contrasenya password pass pin")
# Also people's names, so they make a header only beside another.
AMBIGUOS = _juego("nick pin paterno materno pat mat ap")
DOCENTE = _juego(
    "docente docentes profesor profesora profesores profesoras profesorado profe professor maestro "
    "maestra maestros tutor tutora tutores teacher teachers editingteacher instructor instructors "
    "ta assistant ayudante auxiliar organizer organizador organizadora coorganizer coorganizador "
    "host anfitrion owner propietario admin administrador administrator manager gestor designer "
    "observer observador coordinador coordinadora director directora staff"
)
_FAMILIA = _juego(
    "padre madre padres acudiente apoderado apoderada representante responsable encargado familiar "
    "contacto parent guardian mother father contact emergencia"
)
_BAJA = re.compile(
    r"\b(bajas?(?! california)|anulad|retir|traslad|cancelad|desert|desvinculad|suspendid|inactiv|"
    r"egresad|graduad|no (activ|matriculad)|withdr|dropped|suspended|unenrol|deleted|transferred)"
)
ALTA = re.compile(r"\b(activ|matriculad|alta\b|inscrit|vigente|regular|cursando|enrolled)")
NO = _juego("no n false falso 0")
_SIN_NOMBRE = NO | _juego(
    "si yes true verdadero x m f h masculino femenino hombre mujer male female presente ausente"
)
# The first whose words are in a header decides.
_OTRAS = {
    Clase.CORREO: _juego("correo email mail upn correu"),
    Clase.OTRA: _juego(
        "nacimiento nac birth edad sexo genero gender telefono direccion civil social preferred"
    ),
    Clase.BAJA: _juego("baja retiro retirado withdrawn withdrawal exit suspended"),
    Clase.ESTADO: _juego("estado status situacion estatus condicion estat"),
    Clase.ACTIVO: _juego("activo activa active enabled matriculado vigente"),
    Clase.ROL: _juego("rol role roles perfil cargo"),
    Clase.REUNION: _juego("join joined leave exited duration duracion unirse salida entrada"),
    Clase.GRUPO: _juego("grupo curso unidad seccion section clase class grado group letra"),
    Clase.IDENTIDAD: _juego(
        "id dni nie nia nif run rut doc documento cedula curp codigo cod matricula expediente "
        "identificacion"
    ),
    Clase.MOMENTO: _juego("fecha date hora time timestamp temporal sesion session"),
    Clase.NOTAS: _juego("observaciones observacion comentarios comentario novedad notes"),
}
_SUELTAS = _juego("n no num nro numero orden lista nota notas calificacion total firma tipo equipo")
_AJENOS = DOCENTE | _FAMILIA
_CONOCIDAS = _SUELTAS.union(
    _AJENOS, ALUMNO, _NOMBRE, _APELLIDO, _ENTERO, _USUARIO, _CLAVE, *_OTRAS.values()
)


def palabras(texto: str) -> list[str]:
    """`givenName` and `APELLIDO1` are two words each."""
    separado = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", texto[:200])
    return re.findall(r"[0-9]+|[^\W\d_]+", plegar(separado))


def rotulo(celda: str) -> Rotulo:
    todas = palabras(celda)
    if _CONOCIDAS.isdisjoint(todas):
        return Rotulo()
    if not _AJENOS.isdisjoint(todas):
        return Rotulo(Clase.AJENO)
    sin_aclaracion = palabras(re.sub(r"\[.*?\]|\(.*?\)", " ", celda[:200]))
    if propio := _del_alumno(todas) or _del_alumno(sin_aclaracion):
        return propio
    for clase, suyas in _OTRAS.items():
        if suyas.intersection(todas):
            return Rotulo(clase)
    return Rotulo(Clase.OTRA) if _SUELTAS.intersection(todas[:1]) else Rotulo()


def habla_de_nombres(celda: str) -> bool:
    return bool((_NOMBRE | _APELLIDO).intersection(palabras(celda)))


def es_rol(celda: str) -> bool:
    suyas = palabras(celda)
    return (
        0 < len(suyas) <= 4
        and (suyas[0] in ALUMNO or suyas[0] in DOCENTE)
        and not habla_de_nombres(celda)
    )


def es_baja(celda: str) -> bool:
    return bool(_BAJA.search(plegar(celda[:200])))


def parece_un_nombre(celda: str) -> bool:
    texto = plegar(celda[:200])
    if not re.fullmatch(r"[^\W\d_]{2}([^\W\d_]|[ ,'’-]|\.(?!\w))*", texto.replace("'", "")):
        return False
    return texto not in _SIN_NOMBRE and not es_rol(celda)


def _del_alumno(todas: list[str]) -> Rotulo | None:
    """A header that holds no word but those for a student's name, user name or password."""
    dichas = [palabra for palabra in todas if palabra not in _RELLENO]
    resto = set(dichas) - ALUMNO
    if resto & (_NOMBRE | _APELLIDO):  # Alone, `Niño` is a surname.
        resto -= _NINO | (_USUARIO if resto & _ENTERO else set())
    if resto & _USUARIO and resto <= _USUARIO | _NOMBRE:
        return Rotulo(Clase.USUARIO)
    if resto and resto <= _CLAVE:
        return Rotulo(Clase.CLAVE)
    if not resto <= _NOMBRE | _APELLIDO | _ANTES_DE_NAME | _PRIMERO | _SEGUNDO | _ENTERO:
        return None
    partes = [
        Clase.NOMBRE if palabra in _NOMBRE and antes not in _ANTES_DE_NAME else Clase.APELLIDO
        for antes, palabra in zip(["", *dichas], dichas, strict=False)
        if palabra in _NOMBRE | _APELLIDO
    ]
    if not partes:
        return Rotulo(Clase.COMPLETO) if dichas and resto <= {"fullname"} else None
    if {"first", "last"} <= resto:
        return Rotulo(Clase.COMPLETO, al_reves=dichas.index("last") < dichas.index("first"))
    if len(set(partes)) == 2:
        return Rotulo(Clase.COMPLETO, al_reves=partes[0] is Clase.APELLIDO)
    if partes[0] is Clase.NOMBRE and resto & _ENTERO:
        return Rotulo(Clase.COMPLETO)
    return Rotulo(partes[0], 2 if resto & _SEGUNDO and not resto & _PRIMERO else 1)
